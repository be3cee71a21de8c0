// The syntax tree. Patterns reuse the nodes of array and object literals, with an Assign for a default.
// A node's position is where an error in it is reported.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/parser/function-record.h"
#include "runtime/parser/scope.h"

namespace jsnap::parser {

// clang-format off
enum class NodeKind : uint8_t {
  Null, True, False, Super, Elision, ImportMeta,    // Node
  Number, String, BigInt, RegExp, Template,
  Identifier, This, NewTarget, PrivateName, Intrinsic,  // Identifier
  Array, Sequence, Object,                          // ListNode
  Property, Function, Class,
  Unary, Update, Spread, Await, Yield, YieldStar, OptionalChain,  // Unary
  Binary, Logical, Assign, Index, ImportCall, Declarator,         // Binary
  Member, PrivateMember,                            // Member
  Call, New, TaggedTemplate,                        // Call
  Conditional, If,                                  // Conditional
  Empty,                                            // Node
  ExpressionStatement, Return, Throw,               // Unary
  Break, Continue,                                  // Identifier, whose name may be null
  For, While, DoWhile,                              // Loop
  ForIn, ForOf, ForAwaitOf,                         // ForEach
  Declaration, FunctionDeclaration, Block, Labelled, Switch, Case, Try, With,
};
// clang-format on

struct Node {
  NodeKind kind;
  Token op;
  bool isParenthesized : 1;
  /// A link of an optional chain that is written with `?.`.
  bool isOptional : 1;
  /// An Update written before its operand.
  bool isPrefix : 1;
  /// A list with a Spread in it.
  bool hasSpread : 1;
  /// An Array or Object whose last element is followed by a comma.
  bool hasTrailingComma : 1;
  /// A String whose text differs from its value.
  bool hasEscape : 1;
  /// A span of a tagged template with an invalid escape.
  bool hasNoValue : 1;
  bool isDirectEval : 1;
  /// For a direct eval: what its code may contain.
  Permissions evalPermissions;
  uint32_t position;

  template <class T>
  T* as() {
    return static_cast<T*>(this);
  }
  bool is(NodeKind other) const { return kind == other; }
  bool isPattern() const { return kind == NodeKind::Array || kind == NodeKind::Object; }
};

using NodeList = std::span<Node*>;

struct Number : Node {
  double value;
};

/// A String or a BigInt: its text in the source, without quotes or suffix.
struct Literal : Node {
  uint32_t start;
  uint32_t end;
};

struct RegExp : Node {
  uint32_t flagsStart;
  uint32_t end;
};

struct Identifier : Node {
  Name* name;
};

/// A Template alternates Strings and substitutions, and begins and ends with a String.
struct ListNode : Node {
  NodeList items;
};

struct Unary : Node {
  /// Null in a bare `return` or `yield`.
  Node* operand;
};

/// An Assign's `op` is the plain operator. `right` is null in a Declarator without a value and in a short ImportCall.
struct Binary : Node {
  Node* left;
  Node* right;
};

struct Member : Node {
  Node* object;
  Name* name;
};

/// A TaggedTemplate has the Template as its only argument.
struct Call : Node {
  Node* callee;
  NodeList arguments;
};

struct Conditional : Node {
  Node* test;
  Node* consequent;
  Node* alternate;
};

enum class PropertyKind : uint8_t { Value, Shorthand, Prototype, Method, Getter, Setter, Field, StaticBlock };

struct Property : Node {
  PropertyKind propertyKind;
  bool isComputed;
  bool isStatic;
  /// If not computed: an Identifier (also for a quoted name), PrivateName, Number or BigInt.
  Node* key;
  /// For a Field or StaticBlock, a Function of kind Initializer, or null.
  Node* value;
  /// Holds the key of a computed Field.
  Variable* keyVariable;
};

struct Function : Node, FunctionHeader {
  Name* name;
  /// Null if the function was only checked: `record` is then all that is left of it.
  Scope* scope;
  Scope* bodyScope;
  NodeList parameters;
  NodeList body;
  uint32_t record;
  /// `arguments` is used other than to read an element or its length.
  bool argumentsEscape;
  bool indexesArguments;
};

struct Class : Node {
  Name* name;
  Scope* nameScope;
  Scope* bodyScope;
  Node* heritage;
  Function* constructor;
  NodeList members;
  uint32_t end;
};

enum class DeclarationKind : uint8_t { Var, Let, Const, Using, AwaitUsing };

struct Declaration : Node {
  DeclarationKind declarationKind;
  NodeList declarators;
};

struct FunctionDeclaration : Node {
  Name* name;
  Function* function;
  FunctionDeclaration* nextInScope;
  /// The var that also receives the function when the declaration is reached (Annex B.3.2).
  Variable* hoistedTo;
};

struct Block : Node {
  Scope* scope;
  NodeList body;
};

struct Loop : Node {
  Scope* scope;
  Node* init;
  Node* test;
  Node* update;
  Node* body;
};

struct ForEach : Node {
  Scope* scope;
  /// A Declaration or an assignment target.
  Node* target;
  Node* subject;
  Node* body;
};

struct Labelled : Node {
  Name* label;
  Node* body;
};

struct Case : Node {
  /// Null for `default`.
  Node* test;
  NodeList body;
};

struct Switch : Node {
  Scope* scope;
  Node* discriminant;
  NodeList cases;
};

struct Try : Node {
  Block* block;
  Scope* catchScope;
  Node* catchParameter;
  Block* handler;
  Block* finalizer;
};

struct With : Node {
  Scope* scope;
  Node* object;
  Node* body;
};

}  // namespace jsnap::parser

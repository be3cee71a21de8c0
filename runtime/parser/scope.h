// Scopes and variables, as the parser leaves them for the bytecode generator.
#pragma once

#include <cstdint>

#include "runtime/parser/names.h"

namespace jsnap::parser {

struct FunctionDeclaration;
struct Scope;

enum class VariableKind : uint8_t {
  Var,
  /// A var that exists only because a function in a block of sloppy code is hoisted (Annex B.3.2).
  HoistedVar,
  Parameter,
  /// A function at the top of a function, script or eval.
  Function,
  /// `this`, `new.target`, `arguments` and the like.
  Implicit,
  /// A function expression's own name.
  SelfName,
  /// A catch parameter that is a plain name, which a var may repeat.
  CatchParameter,
  /// A plain function in a block of sloppy code, which another may repeat.
  SloppyFunction,
  LexicalFunction,
  Let,
  Const,
  Import,
  PrivateField,
  PrivateMethod,
  PrivateGetter,
  PrivateSetter,
  PrivateAccessors,
};

inline bool isLexical(VariableKind kind) { return kind >= VariableKind::SloppyFunction; }

struct Variable {
  Name* name;
  Scope* scope;
  /// In the order of declaration.
  Variable* next;
  Variable* shadowed;
  uint32_t position;
  /// The id of the latest scope in which a var statement named it.
  uint32_t latestVarScope;
  VariableKind kind;
  /// An inner function or a direct eval may use it.
  bool isCaptured;
  /// It may be written after its initialisation.
  bool isAssigned;
  bool isExported;
  bool isStatic;

  // The rest belongs to the bytecode generator.
  enum class Home : uint8_t { Unallocated, Register, Context, Global, Arguments } home;
  enum class State : uint8_t { Uninitialized, Unknown, Initialized } state;
  bool startsAsHole;
  uint32_t index;
  /// How many contexts enclose it, its own included.
  uint32_t contextDepth;
};

enum class ScopeKind : uint8_t {
  Script,
  Module,
  Eval,
  Function,
  /// Apart from the parameters only if those contain expressions.
  FunctionBody,
  Block,
  Switch,
  Catch,
  With,
  ClassName,
  ClassBody,
};

struct Scope {
  Scope* parent;
  Variable* firstVariable;
  Variable* lastVariable;
  /// Created on entry, in the order of the source.
  FunctionDeclaration* firstFunction;
  FunctionDeclaration* lastFunction;
  /// Scopes are numbered as they open, so those inside this one have the ids after its own.
  uint32_t id;
  uint32_t functionScopeId;
  uint32_t firstHoistCandidate;
  ScopeKind kind;
  /// There is a direct eval in it, at any depth. Not set in a function that is parsed for the second time.
  bool containsEval;
  /// A sloppy direct eval may add vars to it.
  bool hasEvalVars;
  bool hasUsing;
  bool hasAwaitUsing;

  bool holdsVars() const { return kind <= ScopeKind::FunctionBody; }
};

/// Bindings that the language has but a program cannot declare. They are captured like any other.
struct ImplicitNames {
  explicit ImplicitNames(NameTable& names)
      : receiver(names.intern("this")),
        newTarget(names.intern("new.target")),
        callee(names.intern(".callee")),
        home(names.intern(".home")),
        arguments(names.intern("arguments")) {}

  Name* receiver;
  Name* newTarget;
  /// The constructor whose parent `super()` calls.
  Name* callee;
  /// The object whose prototype `super.x` reads.
  Name* home;
  Name* arguments;
};

}  // namespace jsnap::parser

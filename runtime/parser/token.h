// The kinds of token, and the words that are special in some places only.
#pragma once

#include <cstdint>

namespace jsnap::parser {

// clang-format off
/// Name, spelling, precedence. Each has an assignment form, in the same order.
#define JSNAP_COMPOUNDABLE_OPERATORS(V) \
  V(Coalesce, "??", 1) V(Or, "||", 2) V(And, "&&", 3) V(BitOr, "|", 4) V(BitXor, "^", 5) V(BitAnd, "&", 6) \
  V(ShiftLeft, "<<", 9) V(ShiftRight, ">>", 9) V(ShiftRightUnsigned, ">>>", 9) V(Plus, "+", 10) V(Minus, "-", 10) \
  V(Star, "*", 11) V(Slash, "/", 11) V(Percent, "%", 11) V(Power, "**", 12)

#define JSNAP_COMPARISON_OPERATORS(V) \
  V(Equal, "==", 7) V(NotEqual, "!=", 7) V(StrictEqual, "===", 7) V(StrictNotEqual, "!==", 7) \
  V(Less, "<", 8) V(Greater, ">", 8) V(LessEqual, "<=", 8) V(GreaterEqual, ">=", 8)

#define JSNAP_KEYWORDS(V) \
  V(In, "in") V(Instanceof, "instanceof") V(Break, "break") V(Case, "case") V(Catch, "catch") V(Class, "class") \
  V(Const, "const") V(Continue, "continue") V(Debugger, "debugger") V(Default, "default") V(Delete, "delete") \
  V(Do, "do") V(Else, "else") V(Enum, "enum") V(Export, "export") V(Extends, "extends") V(False, "false") \
  V(Finally, "finally") V(For, "for") V(Function, "function") V(If, "if") V(Import, "import") V(New, "new") \
  V(Null, "null") V(Return, "return") V(Super, "super") V(Switch, "switch") V(This, "this") V(Throw, "throw") \
  V(True, "true") V(Try, "try") V(Typeof, "typeof") V(Var, "var") V(Void, "void") V(While, "while") V(With, "with")

/// Those from Eval on need a check where they are used as identifiers; those from Let on are reserved in strict code.
#define JSNAP_WORDS(V) \
  V(As, "as") V(Async, "async") V(Constructor, "constructor") V(From, "from") V(Get, "get") V(Length, "length") \
  V(Meta, "meta") V(Of, "of") V(Proto, "__proto__") V(Prototype, "prototype") V(Set, "set") V(Target, "target") \
  V(Undefined, "undefined") V(Using, "using") V(Eval, "eval") V(Arguments, "arguments") V(Await, "await") \
  V(Let, "let") V(Yield, "yield") V(Static, "static") V(Implements, "implements") V(Interface, "interface") \
  V(Package, "package") V(Private, "private") V(Protected, "protected") V(Public, "public")

enum class Token : uint8_t {
  End, Number, BigInt, String, Backtick, PrivateName,
  LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
  Dot, Ellipsis, Semicolon, Comma, Colon, Question, QuestionDot, Arrow, Not, BitNot, Increment, Decrement,
  Assign,
#define V(name, ...) name##Assign,
  JSNAP_COMPOUNDABLE_OPERATORS(V)
#undef V
#define V(name, ...) name,
  JSNAP_COMPOUNDABLE_OPERATORS(V) JSNAP_COMPARISON_OPERATORS(V) JSNAP_KEYWORDS(V)
  EscapedKeyword, Identifier,
};

enum class Word : uint8_t { None, JSNAP_WORDS(V) };
#undef V
// clang-format on

/// Any word, reserved or not: what may follow a dot.
inline bool isIdentifierName(Token token) { return token >= Token::In; }
inline bool isAssignmentOperator(Token token) { return token >= Token::Assign && token <= Token::PowerAssign; }
inline bool isLogicalOperator(Token token) { return token >= Token::Coalesce && token <= Token::And; }
inline bool isBinaryOperator(Token token) { return token >= Token::Coalesce && token <= Token::Instanceof; }

/// Plus for PlusAssign; Assign for Assign.
inline Token operatorOfAssignment(Token token) {
  constexpr int kDistance = static_cast<int>(Token::Coalesce) - static_cast<int>(Token::CoalesceAssign);
  return token == Token::Assign ? token : static_cast<Token>(static_cast<int>(token) + kDistance);
}

/// Zero for a token that is not a binary operator.
inline int precedenceOf(Token token) {
#define V(name, spelling, precedence) precedence,
  static constexpr uint8_t kPrecedence[] = {JSNAP_COMPOUNDABLE_OPERATORS(V) JSNAP_COMPARISON_OPERATORS(V) 8, 8};
#undef V
  return isBinaryOperator(token) ? kPrecedence[static_cast<int>(token) - static_cast<int>(Token::Coalesce)] : 0;
}

}  // namespace jsnap::parser

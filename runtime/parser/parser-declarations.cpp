// var, let, const, using and class declarations.
#include "runtime/parser/parser.h"

namespace jsnap::parser {

bool Parser::atLetDeclaration() {
  if (!atWord(Word::Let)) return false;
  const Token following = lexer_.peek().type;
  return following == Token::Identifier || following == Token::LeftBracket || following == Token::LeftBrace;
}

bool Parser::atUsingDeclaration(bool inForHead) {
  const bool isAwait = state_->allowsAwait && atWord(Word::Await);
  if (!isAwait && !atWord(Word::Using)) return false;
  const Lexeme start = token_;
  if (isAwait) next();
  bool result = atWord(Word::Using) && !(isAwait && token_.newlineBefore);
  if (result) {
    next();
    result = at(Token::Identifier) && !token_.newlineBefore;
    // In `for (using of x)`, `using` is a variable.
    if (result && inForHead && !isAwait && atWord(Word::Of)) result = lexer_.peek().type == Token::Assign;
  }
  token_ = start;
  return result;
}

Declaration* Parser::parseDeclaration(bool inForHead) {
  auto* node = make<Declaration>(NodeKind::Declaration, token_.start);
  DeclarationKind& kind = node->declarationKind;
  if (at(Token::Identifier) && !atWord(Word::Let)) {
    kind = eatWord(Word::Await) ? DeclarationKind::AwaitUsing : DeclarationKind::Using;
    Scope* scope = scopes_.current();
    if (scope->kind == ScopeKind::Script || scope->kind == ScopeKind::Eval || scope->kind == ScopeKind::Switch) {
      fail(node->position, "A using declaration must be in a block, a function body or a module");
    }
    if (kind == DeclarationKind::AwaitUsing) noteAwait(node->position);
    scope->hasUsing = true;
    scope->hasAwaitUsing |= kind == DeclarationKind::AwaitUsing;
  } else {
    kind = at(Token::Var) ? DeclarationKind::Var : at(Token::Const) ? DeclarationKind::Const : DeclarationKind::Let;
  }
  next();

  const BindingKind binding = kind == DeclarationKind::Var   ? BindingKind::Var
                              : kind == DeclarationKind::Let ? BindingKind::Let
                                                             : BindingKind::Const;
  const size_t base = pending_.size();
  do {
    if (kind >= DeclarationKind::Using && !at(Token::Identifier)) failUnexpected();
    Node* target = parseBindingTarget(binding);
    Binary* declarator = makeBinary(NodeKind::Declarator, Token::Assign, target->position, target, nullptr);
    if (eat(Token::Assign)) {
      declarator->right = parseAssignment(inForHead ? AllowIn::No : AllowIn::Yes);
    } else if (!inForHead || !(at(Token::In) || atWord(Word::Of))) {
      if (target->isPattern()) fail(target->position, "Missing initializer in destructuring declaration");
      if (binding == BindingKind::Const) {
        fail(target->position, "Missing initializer in % declaration",
             Text::of(kind == DeclarationKind::Const ? "const" : "using"));
      }
    }
    pending_.push_back(declarator);
  } while (eat(Token::Comma));
  node->declarators = takeList(base);
  return node;
}

Node* Parser::parseDeclarationStatement() {
  Node* node = parseDeclaration(false);
  expectSemicolon();
  return node;
}

Node* Parser::makeLetDeclaration(Name* name, uint32_t position, Node* value) {
  scopes_.declareLexical(name, VariableKind::Let, position);
  auto* node = make<Declaration>(NodeKind::Declaration, position);
  node->declarationKind = DeclarationKind::Let;
  Node* target = makeIdentifier(NodeKind::Identifier, position, name);
  node->declarators = makeList(makeBinary(NodeKind::Declarator, Token::Assign, position, target, value));
  return node;
}

Node* Parser::parseClassDeclaration() {
  Class* node = parseClass(true);
  return makeLetDeclaration(node->name, node->nameScope->firstVariable->position, node);
}

}  // namespace jsnap::parser

// Import and export declarations.
#include <algorithm>

#include "runtime/base/unicode.h"
#include "runtime/parser/parser.h"

namespace jsnap::parser {
namespace {

bool isWellFormed(Text text) {
  for (uint32_t i = 0; i < text.length; i++) {
    if (!isSurrogate(text[i])) continue;
    if (isTrailSurrogate(text[i]) || ++i == text.length || !isTrailSurrogate(text[i])) return false;
  }
  return true;
}

}  // namespace

Node* Parser::parseModuleItem() {
  const uint32_t start = token_.start;
  if (at(Token::Export)) {
    if (Node* declaration = parseExportDeclaration()) return declaration;
  } else {
    if (!at(Token::Import)) return parseStatement(Place::List);
    const Token following = lexer_.peek().type;
    if (following == Token::LeftParen || following == Token::Dot) return parseStatement(Place::List);
    parseImportDeclaration();
  }
  expectSemicolon();
  return make(NodeKind::Empty, start);
}

Name* Parser::parseModuleExportName() {
  if (isIdentifierName(type())) {
    Name* name = token_.name;
    next();
    return name;
  }
  const uint32_t position = token_.start;
  Name* name = parseStringAsName();
  if (!isWellFormed(name->text)) fail(position, "Invalid module export name: contains unpaired surrogate");
  return name;
}

/// Reads a specifier with its attributes, and returns the index of the request.
uint32_t Parser::parseModuleRequest() {
  ModuleRequest request{parseStringAsName()};
  attributes_.clear();
  if (eat(Token::With)) {
    expect(Token::LeftBrace);
    while (!eat(Token::RightBrace)) {
      const uint32_t position = token_.start;
      Name* key = at(Token::String) ? parseStringAsName() : parseModuleExportName();
      for (const ImportAttribute& other : attributes_) {
        if (other.key == key) fail(position, "Import attributes have duplicate key '%'", key->text);
      }
      expect(Token::Colon);
      attributes_.push_back({key, parseStringAsName()});
      if (!at(Token::RightBrace)) expect(Token::Comma);
    }
  }
  request.attributes = parse_.arena.makeArray<ImportAttribute>(attributes_.size());
  std::copy(attributes_.begin(), attributes_.end(), request.attributes.begin());
  parse_.requests.push_back(request);
  return parse_.requests.size() - 1;
}

void Parser::parseImportBinding(Name* importName) {
  const Identifier* local = parseBindingName();
  scopes_.declareLexical(local->name, VariableKind::Import, local->position)->index = parse_.imports.size();
  // The request follows the bindings, and will be the next one.
  parse_.imports.push_back({static_cast<uint32_t>(parse_.requests.size()), importName, local->name, local->position});
}

void Parser::parseImportDeclaration() {
  next();
  if (!at(Token::String)) {
    const bool hasDefault = at(Token::Identifier);
    if (hasDefault) parseImportBinding(parse_.names.intern("default"));
    if (!hasDefault || eat(Token::Comma)) {
      if (eat(Token::Star)) {
        expectWord(Word::As);
        parseImportBinding(nullptr);
      } else {
        expect(Token::LeftBrace);
        while (!eat(Token::RightBrace)) {
          const bool isRenamed = !at(Token::Identifier) || isWord(lexer_.peek(), Word::As);
          Name* importName = isRenamed ? parseModuleExportName() : token_.name;
          if (isRenamed) expectWord(Word::As);
          parseImportBinding(importName);
          if (!at(Token::RightBrace)) expect(Token::Comma);
        }
      }
    }
    expectWord(Word::From);
  }
  parseModuleRequest();
}

void Parser::addExport(ExportEntry entry) {
  if (entry.exportName) {
    if (entry.exportName->isExportName) fail(entry.position, "Duplicate export of '%'", entry.exportName->text);
    entry.exportName->isExportName = true;
  }
  parse_.exports.push_back(entry);
}

void Parser::exportBoundNames(Node* target) {
  switch (target->kind) {
    case NodeKind::Identifier: {
      Name* name = target->as<Identifier>()->name;
      return addExport({.exportName = name, .localName = name, .position = target->position});
    }
    case NodeKind::Declaration:
      for (Node* declarator : target->as<Declaration>()->declarators) exportBoundNames(declarator);
      return;
    case NodeKind::Array:
    case NodeKind::Object:
      for (Node* item : target->as<ListNode>()->items) exportBoundNames(item);
      return;
    case NodeKind::FunctionDeclaration: {
      Name* name = target->as<FunctionDeclaration>()->name;
      return addExport({.exportName = name, .localName = name, .position = target->position});
    }
    case NodeKind::Declarator:
    case NodeKind::Assign: return exportBoundNames(target->as<Binary>()->left);
    case NodeKind::Property: return exportBoundNames(target->as<Property>()->value);
    case NodeKind::Spread: return exportBoundNames(target->as<Unary>()->operand);
    default: return;
  }
}

/// Returns null if the declaration only lists names.
Node* Parser::parseExportDeclaration() {
  const uint32_t position = token_.start;
  next();
  if (at(Token::Default)) return parseExportDefault();
  if (at(Token::LeftBrace)) {
    parseExportList();
    return nullptr;
  }
  if (eat(Token::Star)) {
    Name* exportName = eatWord(Word::As) ? parseModuleExportName() : nullptr;
    expectWord(Word::From);
    addExport({.exportName = exportName, .request = parseModuleRequest(), .position = position});
    return nullptr;
  }
  if (!at(Token::Var) && !at(Token::Const) && !at(Token::Class) && !at(Token::Function) && !atLetDeclaration() &&
      !atAsyncFunction()) {
    failUnexpected();
  }
  Node* declaration = parseStatement(Place::List);
  exportBoundNames(declaration);
  return declaration;
}

Node* Parser::parseExportDefault() {
  ExportEntry entry{.exportName = token_.name, .localName = parse_.names.intern("*default*"), .position = token_.start};
  next();
  if (at(Token::Function) || atAsyncFunction()) {
    Node* declaration = parseFunctionDeclaration(true);
    entry.localName = declaration->as<FunctionDeclaration>()->name;
    addExport(entry);
    return declaration;
  }
  Node* value = nullptr;
  if (at(Token::Class)) {
    value = parseClass(false);
    if (value->as<Class>()->name) entry.localName = value->as<Class>()->name;
  } else {
    value = parseAssignment();
    expectSemicolon();
  }
  addExport(entry);
  return makeLetDeclaration(entry.localName, entry.position, value);
}

void Parser::parseExportList() {
  const size_t first = parse_.exports.size();
  uint32_t firstNonIdentifier = kNowhere;
  next();
  while (!eat(Token::RightBrace)) {
    const uint32_t position = token_.start;
    if (!at(Token::Identifier)) firstNonIdentifier = std::min(firstNonIdentifier, position);
    Name* localName = parseModuleExportName();
    Name* exportName = eatWord(Word::As) ? parseModuleExportName() : localName;
    addExport({.exportName = exportName, .localName = localName, .position = position});
    if (!at(Token::RightBrace)) expect(Token::Comma);
  }
  if (!eatWord(Word::From)) {
    if (firstNonIdentifier != kNowhere) fail(firstNonIdentifier, "Invalid module export name without 'from' clause");
    return;
  }
  const uint32_t request = parseModuleRequest();
  for (ExportEntry& entry : std::span(parse_.exports).subspan(first)) {
    entry.request = request;
    entry.importName = entry.localName;
    entry.localName = nullptr;
  }
}

/// Marks the exported variables, and turns the export of an import into a direct re-export.
void Parser::resolveLocalExports() {
  for (ExportEntry& entry : parse_.exports) {
    if (!entry.localName) continue;
    Variable* variable = scopes_.findHere(entry.localName);
    if (!variable) fail(entry.position, "Export '%' is not defined in module", entry.localName->text);
    if (variable->kind != VariableKind::Import) {
      variable->isExported = true;
      continue;
    }
    const ImportEntry& import = parse_.imports[variable->index];
    entry.localName = nullptr;
    entry.request = import.request;
    entry.importName = import.importName;
  }
}

}  // namespace jsnap::parser

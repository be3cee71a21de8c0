#include "runtime/parser/scope-builder.h"

namespace jsnap::parser {

constexpr Finding kCaptured = 1;
constexpr Finding kAssigned = 2;

Scope* ScopeBuilder::open(ScopeKind kind) {
  auto* scope = arena_.make<Scope>();
  scope->parent = current_;
  scope->kind = kind;
  scope->id = nextScopeId_++;
  scope->functionScopeId = kind <= ScopeKind::Function ? scope->id : current_->functionScopeId;
  scope->firstHoistCandidate = hoistCandidates_.size();
  return current_ = scope;
}

void ScopeBuilder::close() {
  if (hoistCandidates_.size() > current_->firstHoistCandidate) cancelConflictingHoists();
  for (Variable* variable = current_->firstVariable; variable; variable = variable->next) {
    variable->name->binding = variable->shadowed;
    if (replay_) {
      Finding finding = replay_->nextFinding();
      variable->isCaptured = (finding & kCaptured) != 0;
      variable->isAssigned = (finding & kAssigned) != 0;
      continue;
    }
    claimUses(variable->name, variable);
    if (current_->containsEval) variable->isCaptured = variable->isAssigned = true;
    findings.push_back((variable->isCaptured ? kCaptured : 0) | (variable->isAssigned ? kAssigned : 0));
  }
  if (current_->containsEval && current_->parent) current_->parent->containsEval = true;
  current_ = current_->parent;
}

void ScopeBuilder::freeLastUse(Name* name) {
  Use* use = name->lastUse;
  name->lastUse = use->previous;
  use->previous = freeUses_;
  freeUses_ = use;
}

void ScopeBuilder::pushUse(Name* name) {
  // Two uses whose innermost open scope is the same will be claimed together. Merging them keeps the stack short.
  if (Use* last = name->lastUse; last && last->previous) {
    const Scope* enclosing = current_;
    while (enclosing->id > last->scopeId) enclosing = enclosing->parent;
    if (Use* previous = last->previous; previous->scopeId >= enclosing->id) {
      previous->isAssignment |= last->isAssignment;
      if (last->functionScopeId > previous->functionScopeId) previous->functionScopeId = last->functionScopeId;
      freeLastUse(name);
    }
  }
  Use* use = freeUses_ ? freeUses_ : useArena_.make<Use>();
  freeUses_ = use->previous;
  *use = {name->lastUse, current_->id, current_->functionScopeId, 0};
  name->lastUse = use;
}

void ScopeBuilder::claimUses(Name* name, Variable* variable) {
  while (name->lastUse && name->lastUse->scopeId >= current_->id) {
    if (variable) {
      variable->isCaptured |= name->lastUse->functionScopeId > current_->id;
      variable->isAssigned |= name->lastUse->isAssignment != 0;
    }
    freeLastUse(name);
  }
}

bool ScopeBuilder::isUsedHere(Name* name, bool otherwise) {
  if (replay_) return replay_->nextFinding() != 0;
  bool isUsed = otherwise || (name->lastUse && name->lastUse->scopeId >= current_->id);
  findings.push_back(isUsed ? 1 : 0);
  return isUsed;
}

void ScopeBuilder::noteDirectEval(bool isStrict) {
  current_->containsEval = true;
  Scope* scope = varScope();
  if (!isStrict && scope->kind >= ScopeKind::Function) scope->hasEvalVars = true;
}

Scope* ScopeBuilder::varScope() const {
  Scope* scope = current_;
  while (!scope->holdsVars()) scope = scope->parent;
  return scope;
}

Variable* ScopeBuilder::addTo(Scope* scope, Name* name, VariableKind kind, uint32_t position) {
  auto* variable = arena_.make<Variable>();
  variable->name = name;
  variable->scope = scope;
  variable->kind = kind;
  variable->position = position;
  (scope->lastVariable ? scope->lastVariable->next : scope->firstVariable) = variable;
  scope->lastVariable = variable;

  Variable** link = &name->binding;
  while (*link && (*link)->scope->id > scope->id) link = &(*link)->shadowed;
  variable->shadowed = *link;
  return *link = variable;
}

void ScopeBuilder::failRedeclared(Name* name, uint32_t position) {
  failure_.raise(position, "Identifier '%' has already been declared", name->text);
}

Variable* ScopeBuilder::declareLexical(Name* name, VariableKind kind, uint32_t position) {
  for (Variable* other = name->binding; other; other = other->shadowed) {
    const Scope* scope = other->scope;
    if (scope->id < current_->functionScopeId) break;
    if (scope == current_ && kind == VariableKind::SloppyFunction && other->kind == kind) return other;
    bool isOwnParameter =
        scope == current_->parent && (scope->kind == ScopeKind::Catch || current_->kind == ScopeKind::FunctionBody);
    if (scope == current_ || isOwnParameter || other->latestVarScope >= current_->id) failRedeclared(name, position);
  }
  return add(name, kind, position);
}

Variable* ScopeBuilder::declareVar(Name* name, VariableKind kind, uint32_t position) {
  Scope* scope = varScope();
  Variable* variable = name->binding;
  for (; variable && variable->scope->id >= scope->id; variable = variable->shadowed) {
    if (isLexical(variable->kind)) failRedeclared(name, position);
    if (variable->scope == scope) break;
  }
  if (!variable || variable->scope != scope) {
    variable = addTo(scope, name, kind, position);
  } else if (kind == VariableKind::Function) {
    variable->isAssigned = true;
    if (variable->kind == VariableKind::Var) variable->kind = kind;
  }
  if (current_->id > variable->latestVarScope) variable->latestVarScope = current_->id;
  return variable;
}

void ScopeBuilder::declareFunction(FunctionDeclaration* declaration, bool isStrict) {
  const Function* function = declaration->function;
  if (current_->holdsVars() && current_->kind != ScopeKind::Module) {
    declareVar(declaration->name, VariableKind::Function, declaration->position);
  } else if (isStrict || function->isAsync || function->isGenerator) {
    declareLexical(declaration->name, VariableKind::LexicalFunction, declaration->position);
  } else {
    Variable* variable = declareLexical(declaration->name, VariableKind::SloppyFunction, declaration->position);
    variable->isAssigned |= variable->position != declaration->position;
    hoistCandidates_.push_back({declaration, current_});
  }
  (current_->lastFunction ? current_->lastFunction->nextInScope : current_->firstFunction) = declaration;
  current_->lastFunction = declaration;
}

void ScopeBuilder::cancelConflictingHoists() {
  size_t kept = current_->firstHoistCandidate;
  for (size_t i = kept; i < hoistCandidates_.size(); i++) {
    HoistCandidate candidate = hoistCandidates_[i];
    const Variable* rival = findHere(candidate.declaration->name);
    if (candidate.block == current_ || !rival || !isLexical(rival->kind)) hoistCandidates_[kept++] = candidate;
  }
  hoistCandidates_.resize(kept);
}

void ScopeBuilder::hoistBlockFunctions() {
  if (hoistCandidates_.size() == current_->firstHoistCandidate) return;
  cancelConflictingHoists();
  for (size_t i = current_->firstHoistCandidate; i < hoistCandidates_.size(); i++) {
    FunctionDeclaration* declaration = hoistCandidates_[i].declaration;
    Name* name = declaration->name;
    bool isParameter = false;
    for (Variable* other = name->binding; other && other->scope->id >= current_->functionScopeId;
         other = other->shadowed) {
      isParameter |= other->kind == VariableKind::Parameter;
    }
    if (isParameter) continue;
    Variable* variable = findHere(name);
    declaration->hoistedTo = variable ? variable : add(name, VariableKind::HoistedVar, declaration->position);
    declaration->hoistedTo->isAssigned = true;
  }
  hoistCandidates_.resize(current_->firstHoistCandidate);
}

}  // namespace jsnap::parser

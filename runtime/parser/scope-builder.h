// Scope analysis, done while parsing: it finds conflicting declarations, and which variables are captured or assigned.
//
// Each name keeps a stack of its unclaimed uses. When a scope closes, each of its variables claims the uses that lie
// inside the scope. No reference is ever carried from scope to scope, and none needs the tree to stay.
// A second parse does not see inner functions, so it replays the first one's findings instead.
#pragma once

#include <vector>

#include "runtime/parser/ast.h"
#include "runtime/parser/failure.h"

namespace jsnap::parser {

struct Use {
  Use* previous;
  uint32_t scopeId;
  uint32_t functionScopeId : 31;
  uint32_t isAssignment : 1;
};

class ScopeBuilder {
 public:
  ScopeBuilder(Arena& arena, Failure& failure) : arena_(arena), failure_(failure) {}

  void replayFrom(FunctionRecordReader* record) { replay_ = record; }

  Scope* current() const { return current_; }
  Scope* open(ScopeKind kind);
  /// Declares the vars that block-level functions are hoisted to. It precedes the closing of a scope that holds vars.
  void hoistBlockFunctions();
  void close();

  void noteUse(Name* name, bool isAssignment = false) {
    if (replay_) return;
    if (!name->lastUse || name->lastUse->scopeId < current_->id) pushUse(name);
    name->lastUse->isAssignment |= isAssignment ? 1 : 0;
  }
  void noteDirectEval(bool isStrict);
  /// Whether the current scope or one inside it has an unclaimed use of the name, or `otherwise` holds.
  bool isUsedHere(Name* name, bool otherwise = false);
  /// Drops those uses.
  void forgetUses(Name* name) { claimUses(name, nullptr); }

  /// The variable of that name in the current scope, if any.
  Variable* findHere(Name* name) const {
    return name->binding && name->binding->scope == current_ ? name->binding : nullptr;
  }
  /// Declares without checking for conflicts.
  Variable* add(Name* name, VariableKind kind, uint32_t position) { return addTo(current_, name, kind, position); }
  Variable* declareLexical(Name* name, VariableKind kind, uint32_t position);
  Variable* declareVar(Name* name, VariableKind kind, uint32_t position);
  void declareFunction(FunctionDeclaration* declaration, bool isStrict);
  [[noreturn]] void failRedeclared(Name* name, uint32_t position);

  /// Of the functions that are still open, in the order in which a second parse will ask for them.
  std::vector<Finding> findings;

 private:
  struct HoistCandidate {
    FunctionDeclaration* declaration;
    Scope* block;
  };

  Variable* addTo(Scope* scope, Name* name, VariableKind kind, uint32_t position);
  Scope* varScope() const;
  void pushUse(Name* name);
  void freeLastUse(Name* name);
  void claimUses(Name* name, Variable* variable);
  void cancelConflictingHoists();

  Arena& arena_;
  Failure& failure_;
  Arena useArena_;
  Use* freeUses_ = nullptr;
  Scope* current_ = nullptr;
  uint32_t nextScopeId_ = 1;
  FunctionRecordReader* replay_ = nullptr;
  std::vector<HoistCandidate> hoistCandidates_;
};

}  // namespace jsnap::parser

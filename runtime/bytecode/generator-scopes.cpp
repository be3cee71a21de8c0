// Entering and leaving scopes: where each variable lives, and the contexts of those that are captured.
#include "runtime/bytecode/generator.h"
#include "runtime/bytecode/scope-info.h"

namespace jsnap::bytecode {
namespace {

using Home = Variable::Home;
using State = Variable::State;

/// A private method or accessor has its brand, its function or getter, and its setter.
uint32_t slotsOf(const Variable* variable) { return variable->kind > VariableKind::PrivateField ? 3 : 1; }

bool hasObject(const Scope* scope) { return scope->kind == ScopeKind::With || scope->hasEvalVars; }

}  // namespace

Generator::OpenScope Generator::enterScope(Scope* scope) {
  const OpenScope open = bindScope(scope);
  initializeScope(scope);
  return open;
}

void Generator::allocateRegister(Variable* variable) {
  variable->home = Home::Register;
  variable->index = temporary().index;
}

/// Makes the variables visible and gives each a home, unless it has one.
Generator::OpenScope Generator::bindScope(Scope* scope) {
  const OpenScope open{scope, top_, unit_.contexts.size()};
  bool needsContext = hasObject(scope);
  for (Variable* variable = scope->firstVariable; variable; variable = variable->next) {
    const VariableKind kind = variable->kind;
    variable->startsAsHole |= kind >= VariableKind::Let && kind <= VariableKind::Import;
    variable->state = variable->startsAsHole ? State::Uninitialized : State::Initialized;
    if (variable->home == Home::Global) continue;
    if (variable->name) {
      variable->shadowed = variable->name->binding;
      variable->name->binding = variable;
    }
    if (variable->isCaptured || kind >= VariableKind::PrivateField || top_ > kMostVariableRegisters) {
      if (variable->home != Home::Arguments) variable->home = Home::Context;
    } else if (variable->home == Home::Unallocated && scope->kind != ScopeKind::Module) {
      allocateRegister(variable);
    }
    needsContext |= variable->home == Home::Context;
  }
  if (needsContext) createContext(scope);
  for (Variable* variable = scope->firstVariable; variable; variable = variable->next) {
    variable->contextDepth = unit_.contexts.size();
  }
  return open;
}

void Generator::createContext(Scope* scope) {
  std::vector<Value> names;
  std::vector<SlotBinding> bindings;
  auto addSlots = [&](uint32_t count) {
    names.resize(names.size() + count);
    bindings.resize(names.size());
  };
  auto place = [&](Variable* variable, uint32_t slot) {
    variable->index = slot;
    if (variable->name) names[slot] = unit_.atomOf(variable->name);
    bindings[slot] = {variable->kind, variable->isAssigned, variable->isExported};
  };
  auto placeAll = [&](bool holes) {
    for (Variable* variable = scope->firstVariable; variable; variable = variable->next) {
      if (variable->home != Home::Context || variable->startsAsHole != holes) continue;
      if (mapsArguments_ && variable->kind == VariableKind::Parameter) {
        place(variable, variable->index - kFirstParameterRegister);
        continue;
      }
      addSlots(slotsOf(variable));
      place(variable, names.size() - slotsOf(variable));
    }
  };
  // A mapped arguments object finds parameter i in slot i.
  if (mapsArguments_ && scope == function_->scope) addSlots(function_->parameterCount);
  placeAll(false);
  if (hasObject(scope)) addSlots(1);
  const uint32_t firstHole = names.size();
  placeAll(true);

  ScopeInfo* info =
      ScopeInfo::create(names.size(), firstHole, unit_.contexts.empty() ? nullptr : unit_.contexts.back().scope);
  info->scopeKind = static_cast<uint8_t>(scope->kind);
  if (hasObject(scope)) {
    info->scopeFlags |= scope_flag::kHasObject;
    unit_.objectContexts++;
  }
  if (scope == function_->scope && function_->bodyScope) info->scopeFlags |= scope_flag::kParametersOnly;
  describeSlots(info, names, bindings);

  const uint32_t mark = top_;
  const Register parent = currentContext();
  const Register context = result({}, mark);
  emit(Op::CreateContext, {context, out_.addConstant(Value::internal(info)), parent});
  unit_.contexts.push_back({info, context});
  if (scope->hasEvalVars) {
    emit(Op::InitializeSlot, {context, firstHole - 1, callInternal("$createEvalVars", {})});
    top_ = mark + 1;
  }
}

/// Creates the scope's functions.
void Generator::initializeScope(Scope* scope) {
  if (scope->kind == ScopeKind::Switch) {
    // A clause can be entered without passing the declarations before it.
    for (Variable* variable = scope->firstVariable; variable; variable = variable->next) {
      if (variable->startsAsHole && variable->home == Home::Register) load(Value::hole(), {variable->index});
    }
  }
  for (FunctionDeclaration* declaration = scope->firstFunction; declaration; declaration = declaration->nextInScope) {
    const uint32_t mark = top_;
    Variable* variable = declaration->name->binding;
    if (!variable || variable->scope != scope) {
      storeInVarScope(declaration->name, createClosure(declaration->function), false);
    } else {
      const Register wanted = variable->home == Home::Register ? Register{variable->index} : Register{};
      const Register closure = createClosure(declaration->function, wanted);
      writeVariable(variable, closure, variable->isAssigned ? Binding::Assign : Binding::Initialize);
    }
    top_ = mark;
  }
}

void Generator::leaveScope(const OpenScope& open) {
  for (Variable* variable = open.scope->firstVariable; variable; variable = variable->next) {
    if (variable->name && variable->home != Home::Global) variable->name->binding = variable->shadowed;
  }
  if (hasObject(open.scope)) unit_.objectContexts--;
  unit_.contexts.resize(open.contextCount);
  top_ = open.registerTop;
}

Scope* Generator::makeScope() {
  auto* scope = unit_.parse.arena.make<Scope>();
  scope->kind = ScopeKind::Block;
  scope->functionScopeId = scopeId_;
  return scope;
}

/// A captured variable that the program did not declare. The scope is not entered yet.
Variable* Generator::addHiddenVariable(Scope* scope, Name* name, VariableKind kind) {
  auto* variable = unit_.parse.arena.make<Variable>();
  variable->name = name;
  variable->scope = scope;
  variable->kind = kind;
  variable->isCaptured = true;
  variable->next = scope->firstVariable;
  return scope->firstVariable = variable;
}

Register Generator::currentContext() {
  if (unit_.contexts.size() > outerContexts_) return unit_.contexts.back().holder;
  const Register context = temporary();
  emit(Op::LoadOuterContext, {context});
  return context;
}

Register Generator::loadSlot(uint32_t depth, uint32_t slot, Register wanted) {
  const Register target = result(wanted, top_);
  if (depth > outerContexts_) {
    emit(Op::LoadSlot, {target, unit_.contexts[depth - 1].holder, slot});
  } else {
    emit(Op::LoadOuterSlot, {target, outerContexts_ - depth, slot});
  }
  return target;
}

void Generator::storeSlot(uint32_t depth, uint32_t slot, Register value, Binding binding) {
  if (depth > outerContexts_) {
    const Op opcode = binding == Binding::Initialize ? Op::InitializeSlot : Op::StoreSlot;
    emit(opcode, {unit_.contexts[depth - 1].holder, slot, value});
  } else {
    emit(Op::StoreOuterSlot, {outerContexts_ - depth, slot, value});
  }
}

Register Generator::loadScopeObject(uint32_t depth) {
  return loadSlot(depth, unit_.contexts[depth - 1].scope->firstHole - 1);
}

}  // namespace jsnap::bytecode

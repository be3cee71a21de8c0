// Reading and writing variables.
//
// Code is generated in the order in which it runs, and no jump goes back over a declaration without entering its
// scope anew. So within its own function, and outside a switch, whether a variable is initialised is known here.
#include "runtime/bytecode/generator.h"
#include "runtime/bytecode/scope-info.h"
#include "runtime/objects/vm.h"

namespace jsnap::bytecode {
namespace {

using Home = Variable::Home;
using State = Variable::State;

bool isReadOnly(const Variable* variable) {
  const VariableKind kind = variable->kind;
  return kind == VariableKind::Const || kind == VariableKind::Import || kind == VariableKind::SelfName;
}

/// The depth from which contexts can hide it. A function's own name lies outside the vars that evals add to it.
uint32_t firstHidingDepth(const Variable* variable) {
  return variable->kind == VariableKind::SelfName && variable->home == Home::Context ? variable->contextDepth
                                                                                     : variable->contextDepth + 1;
}

}  // namespace

bool Generator::isInternal(const Variable* variable) const {
  return variable->home == Home::Global && isInternalName(variable->name);
}

/// Whether a `with` or an eval may give the name another meaning.
bool Generator::mayBeShadowed(const Variable* variable) const {
  if (unit_.objectContexts == 0) return false;
  for (size_t depth = unit_.contexts.size(); depth >= firstHidingDepth(variable); depth--) {
    if (unit_.contexts[depth - 1].scope->scopeFlags & scope_flag::kHasObject) return true;
  }
  return false;
}

/// Gives the innermost object that has the name, or undefined.
Register Generator::findBindingObject(Variable* variable) {
  const Register found = temporary();
  const Register name = loadName(variable->name);
  const Label done = out_.newLabel();
  for (size_t depth = unit_.contexts.size(); depth >= firstHidingDepth(variable); depth--) {
    if (!(unit_.contexts[depth - 1].scope->scopeFlags & scope_flag::kHasObject)) continue;
    callInternal("$findBinding", {loadScopeObject(depth), name}, found);
    jumpIfType(found, TypeTest::Undefined, false, done);
    top_ = name.index + 1;
  }
  out_.bind(done);
  top_ = found.index + 1;
  return found;
}

Register Generator::directRegister(Variable* variable, Binding binding) {
  if (variable->home != Home::Register) return {};
  if (binding == Binding::Initialize) return {variable->index, variable->scope->kind == ScopeKind::Switch};
  if (variable->state != State::Initialized || isReadOnly(variable) || mayBeShadowed(variable)) return {};
  return {variable->index, true};
}

Register Generator::loadUnchecked(Variable* variable, Register wanted) {
  if (variable->home == Home::Register) return deliver({variable->index, variable->isAssigned}, wanted);
  return loadSlot(variable->contextDepth, variable->index, wanted);
}

Register Generator::loadVariable(Variable* variable, Register wanted, bool inTypeof) {
  if (variable->home == Home::Global) {
    const Register target = result(wanted, top_);
    if (isInternal(variable) || isOriginalGlobal(variable->name)) {
      emit(Op::GetInternal, {target, constantFor(variable->name)});
    } else {
      emit(Op::GetGlobal, {target, constantFor(variable->name), inTypeof});
    }
    return target;
  }
  if (variable->state == State::Initialized) {
    // The host passes these lazily, because reading an absolute path ends a checkpoint.
    const bool isPath = variable->kind == VariableKind::Parameter && !unit_.isSelfHosted() &&
                        roots().mainRealm == unit_.realm &&
                        (variable->name->text.equals("__filename") || variable->name->text.equals("__dirname"));
    return isPath ? callInternal("$forcePath", {loadUnchecked(variable)}, wanted) : loadUnchecked(variable, wanted);
  }
  const bool isKnownHole = variable->state == State::Uninitialized && isOwn(variable);
  const Register value =
      isKnownHole ? load(Value::hole()) : loadUnchecked(variable, wanted.isMutable ? Register{} : wanted);
  emit(Op::CheckInitialized, {value, constantFor(variable->name)});
  return deliver(value, wanted);
}

void Generator::writeVariable(Variable* variable, Register value, Binding binding) {
  if (variable->home == Home::Register) {
    deliver(value, {variable->index});
    return;
  }
  storeSlot(variable->contextDepth, variable->index, value, binding);
  if (variable->isExported && function_->form != FunctionForm::Module) {
    const uint32_t mark = top_;
    callInternal("$publishExport", {loadModule(), loadInt(static_cast<int32_t>(variable->index)), value});
    top_ = mark;
  }
}

void Generator::storeVariable(Variable* variable, Register value, Binding binding) {
  const uint32_t mark = top_;
  if (variable->home == Home::Global) {
    if (binding == Binding::Initialize) {
      callInternal("$initializeGlobal", {loadName(variable->name), value});
    } else {
      const Label done = out_.newLabel();
      if (isStricterThanCode())
        emit(Op::JumpIfTruthy, {callInternal("$setGlobalStrictly", {loadName(variable->name), value}), true, done});
      emit(isInternal(variable) ? Op::SetInternal : Op::SetGlobal, {constantFor(variable->name), value});
      out_.bind(done);
    }
  } else if (binding == Binding::Initialize) {
    writeVariable(variable, value, binding);
    variable->state = State::Initialized;
  } else {
    if (variable->state != State::Initialized && variable->kind != VariableKind::Import) loadVariable(variable);
    if (!isReadOnly(variable)) {
      writeVariable(variable, value, binding);
    } else if (isStrict_ || variable->kind != VariableKind::SelfName) {
      throwError("$typeError", "Assignment to constant variable.");
    }
  }
  top_ = mark;
}

Register Generator::loadIdentifier(Identifier* node, Register wanted, bool inTypeof) {
  Variable* variable = unit_.resolve(node->name);
  if (variable->home != Home::Register || variable->state != State::Initialized) at(node);
  if (mayBeShadowed(variable)) return loadReference(prepareReference(node), wanted, inTypeof);
  return loadVariable(variable, wanted, inTypeof);
}

Register Generator::loadThis(Register wanted) {
  Variable* variable = unit_.resolve(implicit_.receiver);
  return variable->home == Home::Global ? callInternal("$globalThis", {}, wanted) : loadVariable(variable, wanted);
}

}  // namespace jsnap::bytecode

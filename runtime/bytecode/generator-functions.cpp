// A function's prologue and epilogue, and the making of closures.
#include <algorithm>

#include "runtime/bytecode/generator.h"

namespace jsnap::bytecode {
namespace {

using Home = Variable::Home;

FunctionKind kindOf(const Function* function) {
  if (function->form == FunctionForm::Module) return FunctionKind::Method;
  if (function->isGenerator) return function->isAsync ? FunctionKind::AsyncGenerator : FunctionKind::Generator;
  if (function->isAsync) return FunctionKind::Async;
  switch (function->form) {
    case FunctionForm::Normal: return FunctionKind::Normal;
    case FunctionForm::Arrow: return FunctionKind::Arrow;
    case FunctionForm::BaseConstructor: return FunctionKind::BaseConstructor;
    case FunctionForm::DerivedConstructor: return FunctionKind::DerivedConstructor;
    default: return FunctionKind::Method;
  }
}

Variable* findIn(const Scope* scope, const Name* name) {
  Variable* variable = scope->firstVariable;
  while (variable && variable->name != name) variable = variable->next;
  return variable;
}

}  // namespace

FunctionCode* createFunctionCode(Compilation& compilation, const Function* function) {
  FunctionCode* code = FunctionCode::create(kindOf(function));
  if (function->isStrict()) code->header |= FunctionCode::kStrict;
  code->realm = compilation.realm;
  code->source = compilation.source;
  code->name = compilation.atomOf(function->name ? function->name : compilation.nameOf(""));
  if (!compilation.contexts.empty()) code->outerScope = compilation.contexts.back().scope;
  code->parameterCount = function->parameterCount;
  code->length = function->length;
  code->expectedFields = std::min(function->expectedFields, Map::kMaxProperties);
  code->start = function->start;
  code->end = function->end;
  return code;
}

Register Generator::createClosure(Function* function, Register wanted, Register home, const Class* owner) {
  const Register target = result(wanted, top_);
  const uint32_t mark = top_;
  const std::optional<OpenScope> homeScope =
      function->usesHomeObject ? std::optional(enterHomeScope(home)) : std::nullopt;
  FunctionCode* code = createFunctionCode(unit_, function);
  if (owner) {
    code->start = owner->position;
    code->end = owner->end;
  }
  if (function->scope || (owner && !owner->constructor)) {
    if (hasStack()) Generator(unit_, function, code).generate();
  } else {
    code->parserData.field = unit_.records;
    code->cacheCount = function->record;
  }
  createClosureOf(code, target);
  if (homeScope) leaveScope(*homeScope);
  top_ = mark;
  return target;
}

Register Generator::createClosureOf(FunctionCode* code, Register wanted) {
  const uint32_t mark = top_;
  const Register context = currentContext();
  const Register target = result(wanted, mark);
  emit(Op::CreateClosure, {target, out_.addConstant(Value::internal(code)), context});
  return target;
}

/// A method that uses `super` finds its home object in a context of its own.
Generator::OpenScope Generator::enterHomeScope(Register home) {
  Scope* scope = makeScope();
  Variable* variable = addHiddenVariable(scope, implicit_.home);
  const OpenScope open = bindScope(scope);
  writeVariable(variable, home, Binding::Initialize);
  return open;
}

void Generator::generateFunction() {
  OpenScope open{};
  auto prologue = [&] {
    placeParameters();
    open = bindScope(function_->scope);
    if (code_->isConstructor() && function_->form != FunctionForm::Normal) requireNew();
    initializeImplicitVariables();
    if (function_->form == FunctionForm::BaseConstructor) initializeFields({kThisRegister});
    initializeParameters();
  };
  if (function_->isAsync || function_->isGenerator) {
    generateCoroutine(prologue, [&] { emitBody(); });
  } else {
    prologue();
    if (function_->form == FunctionForm::DerivedConstructor) {
      // The body may leave before it calls `super`.
      Variable* receiver = implicit_.receiver->binding;
      const Register value = emitWithEpilogue([&] { emitBody(); });
      receiver->state = Variable::State::Unknown;
      returnFromDerivedConstructor(value);
    } else {
      emitBody();
    }
  }
  leaveScope(open);
}

void Generator::requireNew() {
  const Register newTarget = temporary();
  const Label isConstructing = out_.newLabel();
  emit(Op::LoadNewTarget, {newTarget});
  jumpIfType(newTarget, TypeTest::Undefined, false, isConstructing);
  throwError(
      "$typeError",
      unit_.isSelfHosted() ? "Constructor % requires 'new'" : "Class constructor % cannot be invoked without 'new'",
      load(&*code_->name, newTarget));
  out_.bind(isConstructing);
  top_ = newTarget.index;
}

void Generator::generateDefaultConstructor() {
  requireNew();
  Register receiver{kThisRegister};
  if (function_->form == FunctionForm::DerivedConstructor) {
    const Register arguments = temporary();
    const Register newTarget = temporary();
    receiver = temporary();
    code_->header |= FunctionCode::kReadsArguments;
    emit(Op::CreateRest, {arguments, 0});
    emit(Op::LoadNewTarget, {newTarget});
    emit(Op::GetPrototype, {receiver, kCalleeRegister});
    emit(Op::ConstructSpread, {receiver, receiver, newTarget, arguments});
  }
  initializeFields(receiver);
  emit(Op::Return, {receiver});
}

/// Variables that arrive in registers stay there, unless they are captured.
void Generator::placeParameters() {
  const bool isDerived = function_->form == FunctionForm::DerivedConstructor;
  auto place = [](Variable* variable, uint32_t index) {
    variable->home = Home::Register;
    variable->index = index;
  };
  for (Variable* variable = function_->scope->firstVariable; variable; variable = variable->next) {
    if (variable->kind == VariableKind::Parameter) {
      variable->startsAsHole = function_->bodyScope != nullptr;
      // Until the scope is bound, so that the parameters below are found without a search.
      variable->shadowed = variable->name->binding;
      variable->name->binding = variable;
    } else if (variable->kind == VariableKind::SelfName || variable->name == implicit_.callee) {
      place(variable, kCalleeRegister);
    } else if (variable->name == implicit_.receiver) {
      variable->startsAsHole = isDerived;
      if (!isDerived) place(variable, kThisRegister);
    }
  }
  for (uint32_t i = 0; i < function_->parameterCount; i++) {
    Node* parameter = function_->parameters[i];
    if (parameter->is(NodeKind::Assign)) parameter = parameter->as<Binary>()->left;
    if (parameter->is(NodeKind::Identifier))
      place(parameter->as<Identifier>()->name->binding, kFirstParameterRegister + i);
  }
  for (Variable* variable = function_->scope->firstVariable; variable; variable = variable->next) {
    if (variable->kind == VariableKind::Parameter) variable->name->binding = variable->shadowed;
  }
  if (function_->usesArguments) placeArguments();
}

/// Chooses between no arguments object, a plain one, and one that is mapped to the parameters.
void Generator::placeArguments() {
  code_->header |= FunctionCode::kReadsArguments;
  Variable* arguments = findIn(function_->scope, implicit_.arguments);
  const bool isOnlyRead = !function_->argumentsEscape && !arguments->isCaptured && !arguments->isAssigned;
  for (const Variable* variable = function_->scope->firstVariable; variable; variable = variable->next) {
    assignsParameter_ |= variable->kind == VariableKind::Parameter && variable->isAssigned;
  }
  mapsArguments_ = !function_->isStrict() && function_->hasSimpleParameters && function_->parameterCount > 0 &&
                   (!isOnlyRead || (assignsParameter_ && function_->indexesArguments));
  if (mapsArguments_) {
    for (Variable* variable = function_->scope->firstVariable; variable; variable = variable->next) {
      if (variable->kind == VariableKind::Parameter) variable->isCaptured = variable->isAssigned = true;
    }
  } else if (isOnlyRead && !function_->isAsync && !function_->isGenerator) {
    arguments->home = Home::Arguments;
  }
}

void Generator::initializeImplicitVariables() {
  const uint32_t mark = top_;
  for (Variable* variable = function_->scope->firstVariable; variable; variable = variable->next) {
    const Register own = variable->home == Home::Register ? Register{variable->index} : Register{};
    Register value;
    if (variable->kind == VariableKind::SelfName || variable->name == implicit_.callee) {
      value = {kCalleeRegister};
    } else if (variable->name == implicit_.receiver && variable->startsAsHole) {
      variable->state = Variable::State::Unknown;
      if (own) load(Value::hole(), own);
    } else if (variable->name == implicit_.receiver) {
      if (!function_->isStrict()) emit(Op::CoerceThis);
      value = {kThisRegister};
    } else if (variable->name == implicit_.newTarget) {
      value = result(own, top_);
      frame_ ? void(load(Value::undefined(), value)) : emit(Op::LoadNewTarget, {value});
    } else if (variable->name == implicit_.arguments && function_->usesArguments && variable->home != Home::Arguments) {
      emit(Op::CreateArguments, {value = result(own, top_)});
      const auto count = static_cast<int32_t>(function_->parameterCount);
      if (mapsArguments_) {
        callInternal("$mapArguments",
                     {value, currentContext(), loadInt(count), load(Value::boolean(assignsParameter_))}, value);
      }
      if (!function_->isStrict() && !function_->hasSimpleParameters) callInternal("$restrictCallee", {value}, value);
    }
    if (value) writeVariable(variable, value, Binding::Initialize);
    top_ = mark;
  }
}

void Generator::initializeParameters() {
  const uint32_t mark = top_;
  for (uint32_t i = 0; i < function_->parameters.size(); i++) {
    Node* parameter = function_->parameters[i];
    const Register value{kFirstParameterRegister + i};
    if (parameter->is(NodeKind::Spread)) {
      Node* target = parameter->as<Unary>()->operand;
      const bool isName = target->is(NodeKind::Identifier);
      const Register rest =
          scratch(isName ? directRegister(target->as<Identifier>()->name->binding, Binding::Initialize) : Register{});
      code_->header |= FunctionCode::kReadsArguments;
      emit(Op::CreateRest, {rest, i});
      bindTarget(target, rest, Binding::Initialize);
    } else if (mapsArguments_) {
      storeSlot(unit_.contexts.size(), i, value, Binding::Initialize);
    } else if (function_->hasSimpleParameters) {
      // Of two with the same name the last one wins, so the store may be a second one.
      Variable* variable = parameter->as<Identifier>()->name->binding;
      if (variable->home == Home::Context)
        writeVariable(variable, value, isStrict_ ? Binding::Initialize : Binding::Assign);
    } else {
      bindElement(parameter, Binding::Initialize, value, [] {});
    }
    top_ = mark;
  }
}

void Generator::emitBody() {
  Scope* scope = function_->bodyScope ? function_->bodyScope : function_->scope;
  OpenScope open{};
  if (function_->bodyScope) {
    open = bindScope(scope);
    copyHiddenVars(scope);
  }
  initializeScope(scope);
  emitWithDisposal(scope, [&] {
    for (Node* statement : function_->body) {
      emitStatement(statement);
      if (!statement->is(NodeKind::ExpressionStatement)) continue;
      Node* expression = statement->as<Unary>()->operand;
      if (expression->is(NodeKind::Call) && expression->as<Call>()->callee->is(NodeKind::Super)) {
        if (function_->form == FunctionForm::DerivedConstructor)
          implicit_.receiver->binding->state = Variable::State::Initialized;
      }
    }
  });
  if (function_->bodyScope) leaveScope(open);
}

/// A var starts with the value of the parameter that it hides. Registers are no longer fresh here.
void Generator::copyHiddenVars(Scope* body) {
  const uint32_t mark = top_;
  for (Variable* variable = body->firstVariable; variable; variable = variable->next) {
    if (variable->kind > VariableKind::HoistedVar) continue;
    Variable* hidden = variable->shadowed;
    if (hidden && hidden->scope == function_->scope && hidden->kind != VariableKind::SelfName) {
      writeVariable(variable, loadVariable(hidden), Binding::Initialize);
    } else if (variable->home == Home::Register) {
      load(Value::undefined(), {variable->index});
    }
    top_ = mark;
  }
}

Register Generator::emitWithEpilogue(Emitter body) {
  Control exit;
  pushControl(exit, Control::Kind::Cleanup);
  body();
  if (out_.isReachable()) load(Value::undefined(), exit.value);
  popControl(exit);
  for (const Control::Exit& taken : exit.exits) out_.bind(taken.label);
  return exit.value;
}

void Generator::returnFromDerivedConstructor(Register value) {
  const Label usesThis = out_.newLabel();
  const Label isObject = out_.newLabel();
  out_.setPosition(function_->end - 1);
  jumpIfType(value, TypeTest::Undefined, true, usesThis);
  jumpIfType(value, TypeTest::Object, true, isObject);
  throwError("$callerTypeError", "Derived constructors may only return object or undefined");
  out_.bind(isObject);
  emit(Op::Return, {value});
  out_.bind(usesThis);
  emit(Op::Return, {loadThis()});
}

}  // namespace jsnap::bytecode

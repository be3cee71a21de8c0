// Registers, constants, and the small instruction sequences that every part of the generator uses.
#include "runtime/bytecode/generator.h"

#include "runtime/base/options.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/objects/vm.h"

namespace jsnap::bytecode {

Generator::Generator(Compilation& compilation, Function* function, FunctionCode* code)
    : unit_(compilation),
      function_(function),
      code_(code),
      implicit_(compilation.parse.implicit),
      ordinal_(++compilation.functionCount),
      scopeId_(function->scope ? function->scope->functionScopeId : 0),
      outerContexts_(compilation.contexts.size()),
      isStrict_(function->isStrict()),
      top_(kFirstParameterRegister + code->parameterCount),
      registerCount_(top_) {
  out_.setPosition(function->start);
}

void Generator::generate() {
  switch (function_->form) {
    case FunctionForm::Script:
    case FunctionForm::Eval: generateScript(); break;
    case FunctionForm::Module: generateModule(); break;
    default: function_->scope ? generateFunction() : generateDefaultConstructor();
  }
  finish();
}

void Generator::finish() {
  if (out_.isReachable()) emit(Op::Return, {load(Value::undefined())});
  if (registerCount_ > UINT16_MAX) unit_.failOverflow();
  if (unit_.hasFailed) return;
  code_->registerCount = registerCount_;
  out_.finish(code_);
  if (!options.printBytecode) return;
  const bool isWanted = options.filter ? code_->name->toUtf8() == options.filter : !unit_.isSelfHosted();
  if (isWanted) printBytecode(code_);
}

bool Generator::hasStack() {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) >= vm().stackLimit) return true;
  unit_.failOverflow();
  return false;
}

Register Generator::temporary() {
  if (top_ == registerCount_) registerCount_++;
  return {top_++};
}

Register Generator::deliver(Register value, Register wanted) {
  if (!wanted) return value;
  if (wanted.index != value.index) emit(Op::Move, {wanted, value});
  return wanted;
}

Register Generator::load(Value value, Register wanted) {
  const Register target = result(wanted, top_);
  if (value.isOddball()) {
    emit(Op::LoadOddball, {target, value.payload()});
  } else if (value.isInt32()) {
    emit(Op::LoadInt, {target, value.asInt32()});
  } else {
    emit(Op::LoadConstant, {target, out_.addConstant(value)});
  }
  return target;
}

Register Generator::loadName(Name* name, Register wanted) {
  const Register target = result(wanted, top_);
  emit(Op::LoadConstant, {target, constantFor(name)});
  return target;
}

uint32_t Generator::constantFor(Name* name) {
  if (name->constantOwner != ordinal_) {
    name->constantOwner = ordinal_;
    name->constantIndex = out_.addConstant(unit_.atomOf(name));
  }
  return name->constantIndex;
}

bool Generator::isInternalName(const Name* name) const {
  return unit_.isSelfHosted() && name->text.length > 1 && name->text[0] == '$';
}

uint32_t Generator::propertyConstant(Name* name) {
  return isInternalName(name) ? out_.addConstant(privateSlot(unit_.atomOf(name))) : constantFor(name);
}

Register Generator::getInternal(std::string_view name, Register wanted) {
  const Register target = result(wanted, top_);
  emit(Op::GetInternal, {target, constantFor(unit_.nameOf(name))});
  return target;
}

Register Generator::callInternal(std::string_view name, std::initializer_list<Register> arguments, Register wanted) {
  const uint32_t mark = top_;
  const Register function = getInternal(name);
  const Register target = result(wanted, mark);
  out_.emit(Op::CallFunction, {target, function}, {arguments.begin(), arguments.size()});
  return target;
}

Register Generator::getNamed(Register object, std::string_view name, Register wanted) {
  const Register target = result(wanted, top_);
  emit(Op::GetNamed, {target, object, constantFor(unit_.nameOf(name))});
  return target;
}

void Generator::jumpIfType(Register value, TypeTest test, bool sense, Label target) {
  emit(Op::JumpIfType, {value, test, sense, target});
}

void Generator::throwError(std::string_view internal, std::string_view message, Register detail) {
  const uint32_t mark = top_;
  const Register format = loadName(unit_.nameOf(message));
  emit(Op::Throw, {detail ? callInternal(internal, {format, detail}) : callInternal(internal, {format})});
  top_ = mark;
}

}  // namespace jsnap::bytecode

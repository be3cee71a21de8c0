#include "compiler/wasm/calls.h"

namespace jsnap::wasm {

using enum Condition;
using enum Width;

static_assert(ArgumentPlaces::kGeneralCount == lir::kMaxGeneralArguments &&
              ArgumentPlaces::kVectorCount == lir::kMaxFloatArguments);

void Calls::enter(Signature signature) {
  out_.checkStack(kStackLimit, t_.addSite({.trap = Trap::StackOverflow}));
  ArgumentPlaces places;
  for (const ValueType type : signature.parameters) {
    const auto [kind, index] = places.next(type);
    stack_.addLocal(kind == ArgumentPlaces::Overflow ? t_.load(storageOf(type), overflowSlot(index), classOf(type))
                                                     : out_.parameter(index, classOf(type)));
  }
  for (const ValueType type : t_.reader.locals().subspan(signature.parameters.size())) {
    stack_.addLocal(t_.copy(type.isReference() ? null() : imm(0), classOf(type)));
  }
}

void Calls::direct() {
  const uint32_t function = t_.instruction->index;
  const Signature signature = t_.module.signatureOf(function);
  if (function >= t_.module.importCount(ExternalKind::Function) && !isTailCall(t_.opcode().form))
    return call(signature);
  callRecord(t_.unary(Unary::ZeroExtend32, W64, store_.referenceTo(function)), signature);
}

void Calls::indirect() {
  const Reg record = t_.load(Storage::U32, store_.popElementAddress(t_.instruction->source));
  const uint32_t type = t_.instruction->index;
  t_.trapIf({NotEqual, W32, inCage(offsetof(FunctionRecord, typeId), record), imm(t_.module.types[type].id)},
            Trap::SignatureMismatch);
  callRecord(record, t_.module.signature(type));
}

void Calls::byReference() {
  store_.asNonNull();
  callRecord(t_.unary(Unary::ZeroExtend32, W64, stack_.pop()), t_.module.signature(t_.instruction->index));
}

void Calls::callRecord(Reg record, Signature signature) {
  const Reg target = t_.binary(Binary::Add, W64, t_.field(record, offsetof(FunctionRecord, code)), lir::kBaseRegister);
  out_.select(target, {NotEqual, W32, t_.instance(), inCage(offsetof(FunctionRecord, instance), record)},
              inCage(helperOffset(Helper::switchInstance)), target);
  call(signature, target, record);
}

void Calls::call(Signature signature, const Operand& target, Reg record) {
  std::vector<Operand> arguments;
  ArgumentPlaces places;
  const std::span given = stack_.top(signature.parameters.size());
  for (size_t i = 0; i < given.size(); i++) {
    const auto [kind, index] = places.next(signature.parameters[i]);
    if (kind == ArgumentPlaces::Overflow) {
      out_.store(storageOf(signature.parameters[i]), overflowSlot(index), given[i].operand);
    } else {
      arguments.push_back(kind == ArgumentPlaces::General ? given[i].operand
                                                          : t_.inRegister(given[i].operand, given[i].regClass));
    }
  }
  stack_.truncate(stack_.height() - given.size());
  lir::Call call{.target = target, .arguments = arguments, .closure = record, .isTail = isTailCall(t_.opcode().form)};
  if (call.isTail) {
    out_.call(call);
    return control_.endReachableCode();
  }
  if (!signature.results.empty()) call.result = out_.newReg(classOf(signature.results[0]));
  call.site = t_.addSite({.trap = Trap::None, .isDirectCall = !record, .catches = control_.isInTry()});
  out_.call(call);
  if (control_.isInTry()) control_.branchIfThrown();
  if (call.result) stack_.push(call.result);
  for (uint32_t i = 1; i < signature.results.size(); i++) {
    stack_.push(t_.load(storageOf(signature.results[i]), overflowSlot(i - 1), classOf(signature.results[i])));
  }
}

}  // namespace jsnap::wasm

// Lowers calls, and the start of a function.
#include "compiler/lowering/lowering.h"
#include "runtime/interpreter/native.h"

namespace jsnap::compiler {
namespace {

using lir::imm;

lir::Address plus(lir::Address address, int32_t values) {
  address.offset += values * kValueSize;
  return address;
}

}  // namespace

void Lowering::callPure(Helper helper, std::span<const Operand> arguments, Reg result) {
  out_.call({inCage(helperOffset(helper)), arguments, result, true});
}

void Lowering::lowerPureCall(Node* node) {
  std::vector<Operand> arguments;
  for (const Node* input : node->inputs) arguments.push_back(useWide(input));
  const Reg result = node->rep != Rep::None ? define(node) : Reg();
  callPure(node->detail<CallInfo>().helper, arguments, result);
  if (node->state != nullptr) branch(result, Condition::Equal, imm(Value::kHole), exitOf(node));
}

void Lowering::callWithState(const Node* node, Operand target, std::span<const Operand> arguments, Reg result) {
  const std::vector<Reg> state = stateRegisters(node->state);
  out_.call({target, arguments, result, false, records_.addSite(ExitReason::Call, node->origin, node->state), state});
  const CallInfo::OnThrow onThrow = node->detail<CallInfo>().onThrow;
  if (onThrow == CallInfo::OnThrow::Continue) return;
  branch(result, Condition::Equal, imm(Value::kException),
         onThrow == CallInfo::OnThrow::Exit ? exitOf(node, ExitReason::Exception) : throws_);
}

void Lowering::lowerHelperCall(Node* node) {
  std::vector<Operand> arguments;
  for (const Node* input : node->inputs) arguments.push_back(useWide(input));
  callWithState(node, inCage(helperOffset(node->detail<CallInfo>().helper)), arguments, define(node));
}

/// Each site has its own indirect call, for the branch predictor's sake. Machine code expects its own realm to be the
/// current one, so the helper calls a function of another.
lir::Reg Lowering::entryOf(const Node* callee) {
  const Reg function = useRegister(callee);
  const Reg entry = out_.newReg();
  const Label indirect = coldLabel();
  if (!callee->type.is(Type::kFunction)) {
    branch(function, Condition::AboveEqual, lir::kConstantRegister, indirect);
    branch(inCage(temporary(Storage::U32, inCage(function, 0)), offsetof(Map, flags)), Condition::Zero,
           imm(Map::kCallable), indirect, Width::W8);
  }
  const Reg code = temporary(Storage::U32, inCage(function, offsetof(Function, code)));
  branch(inCage(code, offsetof(FunctionCode, realm)), Condition::NotEqual,
         temporary(Storage::U32, inCage(cage::kVm + offsetof(Vm, realm))), indirect, Width::W32);
  out_.binary(Binary::Add, Width::W64, entry, temporary(Storage::U32, inCage(code, offsetof(FunctionCode, entry))),
              lir::kBaseRegister);
  outOfLine(indirect, [&] { out_.load(Storage::U64, entry, inCage(helperOffset(Helper::callWindow))); });
  return entry;
}

void Lowering::lowerCall(Node* node) {
  const std::span<Node* const> window = node->inputs.subspan(1);
  for (size_t i = 0; i < window.size(); i++)
    out_.store(Storage::U64, plus(outgoing_, static_cast<int32_t>(i)), use(window[i]));
  const Node* newTarget = (*node)[0];
  const int64_t count = std::ssize(window) - kValuesBeforeArguments;
  Operand countAndNewTarget = imm(newTarget->payload << 32 | count);
  if (!newTarget->isConstant())
    countAndNewTarget = temporary(Binary::Or, Width::W64,
                                  temporary(Binary::ShiftLeft, Width::W64, use(newTarget), imm(32)), imm(count));

  const auto& info = node->detail<CallInfo>();
  Operand target = inCage(helperOffset(info.helper));
  if (info.target == CallInfo::Target::Native) {
    target = Address{.base = temporary(Storage::U64, inCage(cage::kVm + offsetof(Vm, natives))),
                     .offset = static_cast<int32_t>(info.which * sizeof(NativeRow))};
  } else if (info.target == CallInfo::Target::Unknown && heat_ == lir::Heat::Normal) {
    target = entryOf((*node)[1]);
  } else if (info.target == CallInfo::Target::Code) {
    const uint32_t entry = info.which + offsetof(FunctionCode, entry);
    const Address place = entry <= INT32_MAX ? inCage(static_cast<int32_t>(entry))
                                             : inCage(temporary(Binary::Add, Width::W64, imm(0), imm(entry)), 0);
    target = temporary(Binary::Add, Width::W64, temporary(Storage::U32, place), lir::kBaseRegister);
  }
  const Reg values = out_.newReg();
  out_.loadAddress(values, plus(outgoing_, kValuesBeforeArguments));
  const Operand arguments[] = {values, countAndNewTarget};
  callWithState(node, target, arguments, define(node));
}

void Lowering::tick(const Node* node) {
  if (!compilation_.couldBeBetter && !(compilation_.isInterruptible && node != nullptr)) return;
  const Address ticks = inCage(cage::kVm + offsetof(Vm, ticks));
  const Label sample = coldLabel();
  const Reg count = temporary(Storage::U32, ticks);
  out_.checked(Binary::Add, count, count, imm(1), sample);
  out_.store(Storage::U32, ticks, count);
  outOfLine(sample, [&] {
    const Reg isGivenUp = out_.newReg();
    callPure(Helper::takeSample, {}, isGivenUp);
    if (node != nullptr) branch(isGivenUp, Condition::NotEqual, imm(0), exitOf(node), Width::W32);
  });
}

void Lowering::checkStack(Node* node) {
  // Helpers that can recurse check for themselves.
  if (!makesCalls_) return;
  const Label overflow = coldLabel();
  const Label done = label();
  branch(lir::kStackPointer, Condition::Below, inCage(cage::kVm + offsetof(Vm, stackLimit)), overflow);
  out_.jump(done);
  out_.bind(overflow);
  callWithState(node, inCage(helperOffset(Helper::overflowStack)), {}, out_.newReg());
  out_.unreachable();
  out_.bind(done);
  tick(nullptr);
}

void Lowering::padArguments(Node* node) {
  const Reg values = define(node);
  const Reg count = useRegister((*node)[1]);
  const Label tooFew = coldLabel();
  out_.move(values, use((*node)[0]));
  branch(count, Condition::Below, imm(node->payload), tooFew, Width::W32);
  outOfLine(tooFew, [&] {
    const Reg padded = out_.newReg();
    const Address area =
        plus(out_.stackArea((node->payload + kValuesBeforeArguments) * kValueSize), kValuesBeforeArguments);
    out_.loadAddress(padded, area);
    constexpr int64_t kMostCopiedInline = 4;
    if (compilation_.request.aheadOfTime || node->payload > kMostCopiedInline) {
      callPure(Helper::padArguments, {values, count, padded, imm(node->payload)}, Reg());
    } else {
      // What follows a call's arguments is on a stack too, so it can be read. The last one is surely missing.
      for (int32_t index = -kValuesBeforeArguments; index < node->payload - 1; index++) {
        const Reg value = temporary(Storage::U64, plus({.base = values}, index));
        if (index >= 0)
          out_.select(value, {Condition::Above, Width::W32, count, imm(index)}, value, imm(Value::kUndefined));
        out_.store(Storage::U64, plus(area, index), value);
      }
      out_.store(Storage::U64, plus(area, node->int32() - 1), imm(Value::kUndefined));
    }
    out_.move(values, padded);
  });
}

}  // namespace jsnap::compiler

// Machine code for calls between JavaScript and WebAssembly, one piece for each direction and function type. Each does
// what runtime/builtins/wasm/library/calls.cpp does, for the types and values that need no allocation.
#include "compiler/wasm/bridges.h"

#include "compiler/wasm/emitter.h"
#include "runtime/code/code-space.h"
#include "runtime/code/helpers.h"

namespace jsnap::wasm {
namespace {

using enum Binary;
using enum Condition;
using enum Width;

constexpr int32_t kValueSize = sizeof(Value);
constexpr int32_t kValuesBeforeArguments = 2;

bool hasBridges(Signature signature) {
  const auto isPlain = [](ValueType type) {
    return type == ValueType::I32 || type == ValueType::F32 || type == ValueType::F64 || type == kExternRef;
  };
  ArgumentPlaces places;
  const auto fits = [&](ValueType type) { return isPlain(type) && places.next(type).kind != ArgumentPlaces::Overflow; };
  return std::ranges::all_of(signature.parameters, fits) && signature.results.size() <= 1 &&
         std::ranges::all_of(signature.results, isPlain);
}

class BridgeWriter : Emitter {
 public:
  std::vector<uint8_t> fromJavaScript(Signature signature) {
    const Reg values = out.parameter(0);
    const Reg count = out.parameter(1);
    const Label inGeneral = coldLabel();
    // The area is empty in a process that has resumed a snapshot and called nothing yet.
    const Reg stub = load(Storage::U64, inCage(helperOffset(Helper::switchInstance)));
    out.branch({Equal, W64, stub, imm(0)}, inGeneral);
    out.branch({Below, W32, count, imm(std::ssize(signature.parameters))}, inGeneral);
    std::vector<Operand> arguments;
    for (const ValueType type : signature.parameters) {
      const Address place{.base = values, .offset = static_cast<int32_t>(kValueSize * arguments.size())};
      arguments.emplace_back(unboxed(load(Storage::U64, place), type, inGeneral));
    }
    const Reg callee = load(Storage::U32, {.base = values, .offset = -kValuesBeforeArguments * kValueSize});
    const Reg record = field(field(callee, offsetof(Function, context)), sizeof(Context));
    const Reg result = signature.results.empty() ? Reg() : out.newReg(classOf(signature.results[0]));
    out.call({.target = stub, .arguments = arguments, .result = result, .closure = record});
    const Label threw = coldLabel();
    out.branch({NotEqual, W32, unwinding(), imm(0)}, threw);
    out.ret(result ? boxed(result, signature.results[0]) : imm(Value::kUndefined));

    out.bind(threw);
    out.store(Storage::U32, unwinding(), imm(0));
    out.ret(imm(Value::kException));
    out.bind(inGeneral);
    const Operand same[] = {values, count};
    out.call({.target = inCage(jsnap::helperOffset(jsnap::Helper::invoke)), .arguments = same, .isTail = true});
    return out.compile().bytes;
  }

  std::vector<uint8_t> toJavaScript(Signature signature) {
    Address next = out.stackArea(kValueSize * (kValuesBeforeArguments + signature.parameters.size()));
    const Reg values = out.newReg();
    out.loadAddress(values, {.base = next.base, .offset = next.offset + kValuesBeforeArguments * kValueSize});
    const auto append = [&](const Operand& value) {
      out.store(Storage::U64, next, value);
      next.offset += kValueSize;
    };
    const Reg callee = field(out.closure(), offsetof(FunctionRecord, host));
    append(callee);
    append(imm(Value::kUndefined));
    ArgumentPlaces places;
    for (const ValueType type : signature.parameters)
      append(boxed(out.parameter(places.next(type).index, classOf(type)), type));

    const Reg code = field(callee, offsetof(Function, code));
    const Reg entry = field(code, offsetof(FunctionCode, entry));
    // The thunk enters the function's own realm.
    const Label chosen = out.newLabel();
    const Reg realm = field(code, offsetof(FunctionCode, realm));
    out.branch({Equal, W32, realm, inCage(cage::kVm + offsetof(Vm, realm))}, chosen);
    out.move(entry, imm(kCallThunk));
    out.bind(chosen);
    const Reg memory = copy(lir::kConstantRegister);
    const Reg value = out.newReg();
    const Operand arguments[] = {values, imm(std::ssize(signature.parameters))};
    out.setConstantRegister(imm(Value::kInt32Bits));
    out.call({binary(Add, W64, entry, lir::kBaseRegister), arguments, value});
    out.setConstantRegister(memory);
    const Label threw = coldLabel();
    out.branch({Equal, W64, value, imm(Value::kException)}, threw);
    if (signature.results.empty()) {
      out.ret({});
    } else {
      returnConverted(value, signature.results[0], threw);
    }
    out.bind(threw);
    out.call({.target = inCage(helperOffset(Helper::exit)), .isTail = true});
    return out.compile().bytes;
  }

 private:
  void returnConverted(Reg value, ValueType type, Label threw) {
    const Label isOther = coldLabel();
    const Label retry = out.newLabel();
    out.bind(retry);
    out.ret(unboxed(value, type, isOther));
    out.bind(isOther);
    const Operand arguments[] = {value, imm(type == ValueType::I32)};
    out.call({inCage(helperOffset(Helper::convertToNumber)), arguments, value});
    out.branch({Equal, W64, value, imm(Value::kException)}, threw);
    out.jump(retry);
  }

  Reg unboxed(Reg value, ValueType type, Label otherwise) {
    if (type == kExternRef) return value;
    const Reg tag = binary(ShiftRight, W64, value, imm(32));
    const Comparison isNoInt32{NotEqual, W32, tag, imm(static_cast<int>(Value::Tag::Int32))};
    const Reg result = out.newReg(classOf(type));
    const Label isOther = type == ValueType::I32 ? coldLabel() : out.newLabel();
    out.branch(isNoInt32, isOther);
    out.unary(type == ValueType::I32 ? Unary::ZeroExtend32 : Unary::IntToFloat, W32, result, value);
    outOfLine(isOther, [&](Label) {
      out.branch({Below, W32, tag, imm(Value::kDoubleBias >> 32)}, otherwise);
      const Reg number = copy(binary(Subtract, W64, value, imm(Value::kDoubleBias)), RegClass::Float);
      if (type != ValueType::I32) return out.move(result, number);
      const Reg whole = unary(Unary::FloatToInt, W64, number);
      out.branch({Equal, W64, whole, imm(INT64_MIN)}, otherwise);
      out.unary(Unary::ZeroExtend32, W64, result, whole);
    });
    return type == ValueType::F32 ? machine(RegClass::Float, "CVTSD2SSrr_Int", result, result) : result;
  }

  /// As Value::number.
  Operand boxed(Reg value, ValueType type) {
    if (type == kExternRef) return value;
    if (type == ValueType::I32) return binary(Or, W64, value, imm(Value::kInt32Bits));
    if (type == ValueType::F32) value = machine(RegClass::Float, "CVTSS2SDrr_Int", value, value);
    const Reg bits = copy(value);
    const Reg whole = unary(Unary::FloatToInt, W32, value);
    const Reg exact = out.newReg(RegClass::Float);
    out.unary(Unary::IntToFloat, W32, exact, whole);
    out.select(bits, {FloatUnordered, W64, value, value}, imm(Value::kCanonicalNaN), bits);
    const Reg result = binary(Add, W64, bits, imm(Value::kDoubleBias));
    out.select(result, {Equal, W64, bits, copy(exact)}, boxed(whole, ValueType::I32), result);
    return result;
  }
};

}  // namespace

std::vector<uint8_t> compileBridge(Signature signature, Bridge bridge) {
  if (!hasBridges(signature)) return {};
  return bridge == Bridge::FromJavaScript ? BridgeWriter().fromJavaScript(signature)
                                          : BridgeWriter().toJavaScript(signature);
}

}  // namespace jsnap::wasm

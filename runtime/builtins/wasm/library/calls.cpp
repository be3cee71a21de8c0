// Calls between JavaScript and WebAssembly. A conversion can run JavaScript or collect, and either may spoil
// Area::overflow, so values wait on the machine stack, where the collector sees them.
#include <alloca.h>

#include <utility>

#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/builtins/wasm/library/stubs.h"
#include "runtime/interpreter/calls.h"
#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"

#define STACK_ARRAY(Type, count) std::span(static_cast<Type*>(alloca(sizeof(Type) * (count))), count)

namespace jsnap::wasm {
namespace {

void write(Registers& registers, ArgumentPlaces::Place place, Slot value) {
  if (place.kind == ArgumentPlaces::General) {
    registers.general[place.index] = value.low;
  } else {
    (place.kind == ArgumentPlaces::Vector ? registers.vectors : area().overflow)[place.index].low = value.low;
  }
}

Slot read(const Registers& registers, ArgumentPlaces::Place place) {
  if (place.kind == ArgumentPlaces::General) return {registers.general[place.index]};
  return {(place.kind == ArgumentPlaces::Vector ? registers.vectors : area().overflow)[place.index].low};
}

ArgumentPlaces::Place placeOfResult(Types results, uint32_t index) {
  return index == 0 ? ArgumentPlaces().next(results[0]) : ArgumentPlaces::Place{ArgumentPlaces::Overflow, index - 1};
}

Result<Signature> signatureOf(const FunctionRecord* function) {
  TRY(checkStack());
  if (!function->signature->suitsJavaScript) return throwTypeError("type incompatibility when transforming from/to JS");
  return function->signature->signature();
}

/// Each value holds the bits of a Slot, and then what JavaScript sees.
Result<> convertInPlace(std::span<Value> values, Types types) {
  for (size_t i = 0; i < types.size(); i++) {
    values[i] = types[i] == ValueType::I32 ? Value::int32(values[i].asInt32())
                                           : TRY(toJavaScript({values[i].bits()}, types[i]));
  }
  return {};
}

Result<Slot> convert(Value value, ValueType type) {
  return type == ValueType::I32 && value.isInt32() ? Slot{value.payload()} : fromJavaScript(value, type);
}

Result<> returnSeveral(Registers& registers, Value iterable, Types types) {
  auto* values = TRY(call(realm()->internal("$listFromIterable"), Value::undefined(), {iterable})).as<Array>();
  if (values->length() != types.size()) return throwTypeError("multi-return length mismatch");
  const std::span slots = STACK_ARRAY(uint64_t, types.size());
  for (uint32_t i = 0; i < types.size(); i++) slots[i] = TRY(convert(values->elements->data()[i], types[i])).low;
  for (uint32_t i = 0; i < types.size(); i++) write(registers, placeOfResult(types, i), {slots[i]});
  return {};
}

Result<> callHost(Registers& registers, const FunctionRecord* function) {
  const auto [parameters, results] = TRY(signatureOf(function));
  const std::span window = STACK_ARRAY(Value, kFirstParameterRegister + parameters.size());
  window[kCalleeRegister] = function->host;
  window[kThisRegister] = Value::undefined();
  const std::span arguments = window.subspan(kFirstParameterRegister);
  ArgumentPlaces places;
  for (size_t i = 0; i < parameters.size(); i++)
    arguments[i] = Value::fromBits(read(registers, places.next(parameters[i])).low);
  TRY(convertInPlace(arguments, parameters));
  const Value result = TRY(invoke({arguments.data(), static_cast<uint32_t>(arguments.size())}));
  if (results.size() > 1) return returnSeveral(registers, result, results);
  if (!results.empty()) write(registers, placeOfResult(results, 0), TRY(convert(result, results[0])));
  return {};
}

}  // namespace

bool jsnapWasmCallHost(Registers* registers, uint32_t function) {
  auto* record = atOffset<FunctionRecord>(function);
  if (const uint32_t bridge = bridgeFor(record->signature.get(), Bridge::ToJavaScript))
    record->code = Value::number(bridge);
  if (!callHost(*registers, record).threw()) return true;
  startUnwinding();
  return false;
}

Result<Value> convertToNumber(Value value, bool toInt32) {
  const double number = TRY(toNumber(value));
  return toInt32 ? Value::int32(doubleToInt32(number)) : Value::number(number);
}

Result<Value> callExport(Args args) {
  auto* function = args.callee()->context->slots()[0].as<FunctionRecord>();
  if (const uint32_t bridge = bridgeFor(function->signature.get(), Bridge::FromJavaScript))
    args.callee()->code->entry = bridge;
  return callFunction(function, args);
}

Result<Value> callFunction(FunctionRecord* function, Args args) {
  const auto [parameters, results] = TRY(signatureOf(function));
  const std::span slots = STACK_ARRAY(uint64_t, parameters.size());
  for (uint32_t i = 0; i < parameters.size(); i++) slots[i] = TRY(convert(args[i], parameters[i])).low;
  Registers registers;
  ArgumentPlaces places;
  for (uint32_t i = 0; i < parameters.size(); i++) write(registers, places.next(parameters[i]), {slots[i]});
  jsnapWasmEnter(&registers, offsetOf(function), cageBase);
  if (std::exchange(area().unwinding, Unwinding::No) != Unwinding::No) return Thrown{};
  if (results.empty()) return Value::undefined();
  const std::span values = STACK_ARRAY(Value, results.size());
  for (uint32_t i = 0; i < results.size(); i++)
    values[i] = Value::fromBits(read(registers, placeOfResult(results, i)).low);
  TRY(convertInPlace(values, results));
  return results.size() == 1 ? values[0] : Value(Array::create(values));
}

}  // namespace jsnap::wasm

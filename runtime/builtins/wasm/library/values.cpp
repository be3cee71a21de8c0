// Values, types and records as JavaScript sees them.
#include "runtime/builtins/wasm/exported-function.h"
#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/objects/bigint-conversions.h"
#include "runtime/objects/conversions.h"

namespace jsnap::wasm {
namespace {

Thrown throwIncompatible() { return throwTypeError("type incompatibility when transforming from/to JS"); }

Result<Slot> referenceFromJavaScript(Value value, ValueType type) {
  if (type.family() == kExn) return throwIncompatible();
  if (value.isNull()) return type.hasDefault() ? Result<Slot>(slotOf(value)) : throwIncompatible();
  if (type.heapType() == kExtern) return slotOf(value);
  const FunctionRecord* function = recordOfFunction(value);
  if (function == nullptr || !ValueType(ValueType::Ref, function->typeId.payload()).isSubtypeOf(type)) {
    return throwIncompatible();
  }
  return slotOf(Value::internal(function));
}

}  // namespace

Result<Slot> fromJavaScript(Value value, ValueType type) {
  switch (type.kind()) {
    case ValueType::I32: return Slot{TRY(toUint32(value))};
    case ValueType::I64: return Slot{bigIntToUint64(TRY(toBigInt(value)))};
    case ValueType::F32: return Slot{std::bit_cast<uint32_t>(static_cast<float>(TRY(toNumber(value))))};
    case ValueType::F64: return Slot{std::bit_cast<uint64_t>(TRY(toNumber(value)))};
    case ValueType::Ref:
    case ValueType::NullableRef: return referenceFromJavaScript(value, type);
    case ValueType::V128:
    case ValueType::Bottom: return throwIncompatible();
  }
  UNREACHABLE();
}

Result<Value> toJavaScript(Slot slot, ValueType type) {
  switch (type.kind()) {
    case ValueType::I32: return Value::int32(static_cast<int32_t>(slot.low));
    case ValueType::I64: return BigInt::fromInt64(static_cast<int64_t>(slot.low));
    case ValueType::F32: return Value::number(double{std::bit_cast<float>(static_cast<uint32_t>(slot.low))});
    case ValueType::F64: return Value::number(std::bit_cast<double>(slot.low));
    case ValueType::Ref:
    case ValueType::NullableRef: {
      if (type.family() == kExn) break;
      const Value reference = referenceIn(slot);
      return reference.isInternal() ? wrapperOf(reference.as<FunctionRecord>()) : reference;
    }
    case ValueType::V128:
    case ValueType::Bottom: break;
  }
  return throwIncompatible();
}

Value wrapperOf(FunctionRecord* function) {
  if (function->wrapper.isUndefined()) function->wrapper = createExportedFunction(function);
  return function->wrapper;
}

void attachWrapper(HeapValue& wrapper, const Cell* record, Value object, AtomLiteral slot) {
  defineDirectly(object.asObject(), privateSlot(atom(slot)), Value::internal(record));
  wrapper = object;
}

Value wrapperOf(HeapValue& wrapper, const Cell* record, AtomLiteral prototype, AtomLiteral slot) {
  if (wrapper.isUndefined())
    attachWrapper(wrapper, record, Object::create(realm()->internal(prototype).asObject()), slot);
  return wrapper;
}

Value recordIn(Value value, AtomLiteral slot) {
  return value.isObject() ? peekOwn(value.asObject(), privateSlot(atom(slot))) : Value::undefined();
}

Limits limitsFrom(Value initial, Value maximum) {
  return {static_cast<uint32_t>(initial.asNumber()),
          maximum.isUndefined() ? UINT32_MAX : static_cast<uint32_t>(maximum.asNumber()), !maximum.isUndefined()};
}

ValueType typeNamed(Value name) {
  const std::string text = name.asString()->toUtf8();
  for (const ValueType type : {ValueType::I32, ValueType::I64, ValueType::F32, ValueType::F64}) {
    if (text == type.name()) return type;
  }
  return text == "externref" ? kExternRef : text == "anyfunc" ? kFuncRef : ValueType();
}

}  // namespace jsnap::wasm

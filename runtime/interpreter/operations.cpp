#include "runtime/interpreter/operations.h"

#include <algorithm>

#include "runtime/objects/prototype-elements.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

Result<> checkBrand(Value receiver, Name* name, const char* message) {
  if (receiver.isObject() && findNamed(receiver.asObject(), name)) return {};
  return throwTypeError(message, {name->toValue()});
}

bool isBrandChecked(PropertyKey key) { return !key.isIndex() && key.name()->has(Name::kBrandChecked); }

}  // namespace

Result<Value> applyUnary(Opcode opcode, Value value) {
  switch (opcode) {
    case Opcode::ToNumber: return value.isNumber() ? value : Value::number(TRY(toNumber(value)));
    case Opcode::ToString: return toString(value);
    case Opcode::ToPropertyKey: return TRY(toPropertyKey(value)).toValue();
    case Opcode::ToObject: return toObject(value);
    default: break;
  }
  value = TRY(toNumeric(value));
  const auto apply = [&](Arithmetic op, int32_t right) {
    return applyArithmetic(op, value, value.isBigInt() ? Value(BigInt::fromInt64(right)) : Value::int32(right));
  };
  switch (opcode) {
    case Opcode::Negate: return apply(Arithmetic::Multiply, -1);
    case Opcode::BitNot: return apply(Arithmetic::BitXor, -1);
    case Opcode::Increment: return apply(Arithmetic::Add, 1);
    case Opcode::Decrement: return apply(Arithmetic::Subtract, 1);
    default: return value;
  }
}

Result<bool> applyRelation(Relation relation, Value left, Value right) {
  if (relation == Relation::StrictEqual) return strictlyEqual(left, right);
  if (relation == Relation::Equal) return looselyEqual(left, right);
  const Ordering ordering = TRY(compareValues(left, right));
  if (ordering == Ordering::Equal) return relation == Relation::LessEqual || relation == Relation::GreaterEqual;
  return ordering == (relation <= Relation::LessEqual ? Ordering::Less : Ordering::Greater);
}

Result<bool> hasKey(Value key, Value object) {
  if (!object.isObject()) return throwTypeError("Cannot use 'in' operator to search for '%' in %", {key, object});
  return hasProperty(object.asObject(), TRY(toPropertyKey(key)));
}

Result<bool> hasKeyAndLearn(Cache* pair, Value keyValue, Value object) {
  if (!object.isObject() || (!keyValue.isString() && !keyValue.isSymbol())) return hasKey(keyValue, object);
  const PropertyKey key = PropertyKey::fromPrimitive(keyValue);
  if (!key.isIndex() && pair[0].kind != CacheKind::Megamorphic) {
    Cache& cache = cacheForKey(pair, key.name());
    Value value = loadCached(cache, object, key.name());
    if (value.isHole()) {
      const Lookup lookup = loadAndLearn(cache, object, key.name());
      if (lookup.kind == Lookup::Kind::Data) value = lookup.value;
    }
    if (!value.isHole() && !value.isUndefined()) return true;
  }
  return hasProperty(object.asObject(), key);
}

Value coerceThis(Value value) { return value.isNullish() ? &*realm()->globalThis : *toObject(value); }

Thrown throwUninitialized(Value name) {
  if (name.isString() && equal(name.asString(), atom("this"))) {
    return throwError(
        ErrorType::ReferenceError,
        "Must call super constructor in derived class before accessing 'this' or returning from derived constructor");
  }
  return throwError(ErrorType::ReferenceError, "Cannot access '%' before initialization", {name});
}

Result<Value> getProperty(Value holder, PropertyKey key, Value receiver) {
  if (isBrandChecked(key) && !holder.isNullish()) {
    // The brand that a class's private methods share is described by the end of the message.
    const bool isField = static_cast<Symbol*>(key.name())->description->at(0) == '#';
    TRY(checkBrand(
        holder, key.name(),
        isField ? "Cannot read private member % from an object whose class did not declare it" : "Receiver must be %"));
  }
  return holder.isObject() ? get(holder.asObject(), key, receiver) : getV(holder, key);
}

Result<> putProperty(Value receiver, PropertyKey key, Value value, StoreMode mode) {
  if (receiver.isNullish()) return throwTypeError("Cannot set properties of % (setting '%')", {receiver, key});
  if (mode == StoreMode::Define) {
    if (isBrandChecked(key) && findNamed(receiver.asObject(), key.name()))
      return throwTypeError("Cannot initialize % twice on the same object", {key});
    TRY(createDataProperty(receiver.asObject(), key, value));
    return {};
  }
  if (isBrandChecked(key))
    TRY(checkBrand(receiver, key.name(), "Cannot write private member % to an object whose class did not declare it"));
  const OnRefusal onRefusal = mode == StoreMode::Strict || key.isPrivate() ? OnRefusal::Throw : OnRefusal::ReturnFalse;
  TRY(set(*toObject(receiver), key, value, receiver, onRefusal));
  return {};
}

Result<Value> finishLoad(Lookup lookup, Value holder, Name* name, Value receiver) {
  if (lookup.kind == Lookup::Kind::Generic) return getProperty(holder, name, receiver);
  return lookup.kind == Lookup::Kind::Data || lookup.value.isUndefined() ? lookup.value : call(lookup.value, receiver);
}

Result<> finishStore(Lookup lookup, Value receiver, Name* name, Value value, StoreMode mode) {
  if (lookup.kind == Lookup::Kind::Data) return {};
  if (lookup.value.isUndefined()) return putProperty(receiver, name, value, mode);
  TRY(call(lookup.value, receiver, {value}));
  return {};
}

Result<PropertyKey> keyForAccess(Value receiver, Value key, bool storing) {
  if (!receiver.isNullish()) return toPropertyKey(key);
  return throwTypeError(
      storing ? "Cannot set properties of % (setting '%')" : "Cannot read properties of % (reading '%')",
      {receiver, key});
}

Result<bool> deleteKey(Value object, Value key, bool strict) {
  Object* target = TRY(toObject(object));
  return deleteProperty(target, TRY(toPropertyKey(key)), strict ? OnRefusal::Throw : OnRefusal::ReturnFalse);
}

Map* literalMap(Cache& cache, ValueArray* names, uint32_t expectedSlots) {
  if (cache.target) [[likely]]
    return static_cast<Map*>(&*cache.target);
  constexpr uint32_t kEmptyLiteralSlots = 4;
  Map* map =
      plainMap(expectedSlots == 0 && names->length == 0 ? kEmptyLiteralSlots : std::max(expectedSlots, names->length));
  for (const Value name : names->span()) map = map->transition(name.as<Name>(), attr::kDefault);
  cache.kind = CacheKind::Literal;
  cache.target = map;
  return map;
}

Context* cloneContext(Context* context) {
  Context* clone = Context::create(&*context->scope, context->parent.get());
  copyValues(clone->slots(), context->slots(), context->slotCount);
  return clone;
}

Object* createArguments(Args args) {
  const bool strict = args.callee()->code->isStrict();
  Object* thrower = intrinsic(Intrinsic::ThrowTypeError);
  const Value callee = strict ? Value::internal(Accessor::create(thrower, thrower)) : Value(args.callee());
  Elements* elements = args.count != 0 ? Elements::create(args.count) : nullptr;
#pragma clang loop vectorize(disable) unroll(disable)
  for (uint32_t i = 0; i < args.count; i++) elements->data()[elements->length++].init(args.values[i]);
  ValueArray* slots = ValueArray::create(3);
  slots->at(0).init(Value::number(args.count));
  slots->at(1).init(callee);
  slots->at(2).init(intrinsic(Intrinsic::ArrayValues));
  Object* arguments = Object::createRaw(&*roots().argumentsMaps[strict], intrinsic(Intrinsic::ObjectPrototype));
  arguments->properties.init(slots);
  arguments->elements.init(elements);
  return arguments;
}

Result<Value> readArgument(Args args, Value key) {
  if (key.isInt32() && key.asInt32() >= 0 && (key.payload() < args.count || builtinPrototypesLackElements()))
    return args[key.payload()];
  return get(createArguments(args), TRY(toPropertyKey(key)));
}

Array* createCoroutineFrame(uint32_t registerCount) {
  Array* frame = Array::create(kFrameHeader + registerCount);
  frame->elements->length = kFrameHeader + registerCount;
  return frame;
}

Result<Value> filterKey(Object* object, Value key) {
  const PropertyKey name = PropertyKey::fromPrimitive(key);
  Object* above = object;
  while (above != nullptr && above->objectClass() != ObjectClass::Proxy) above = above->prototype.get();
  if (above == nullptr) return TRY(hasProperty(object, name)) ? key : Value::undefined();
  // A proxy has listed all its keys, enumerable or not.
  for (uint32_t depth = 0; object != nullptr; depth++) {
    if (depth == kMaxProxyChain) return throwStackOverflow();
    PropertyDescriptor found;
    if (TRY(getOwnProperty(object, name, found))) return found.enumerable() ? key : Value::undefined();
    object = TRY(getPrototypeOf(object));
  }
  return Value::undefined();
}

}  // namespace jsnap

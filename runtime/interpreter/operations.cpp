#include "runtime/interpreter/operations.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "runtime/objects/property-cells.h"
#include "runtime/objects/prototype-elements.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

template <class Visit>
auto visitElementType(ElementType type, Visit visit) {
  switch (type) {
    case ElementType::Int8: return visit(int8_t{});
    case ElementType::Uint8:
    case ElementType::Uint8Clamped: return visit(uint8_t{});
    case ElementType::Int16: return visit(int16_t{});
    case ElementType::Uint16: return visit(uint16_t{});
    case ElementType::Int32: return visit(int32_t{});
    case ElementType::Uint32: return visit(uint32_t{});
    case ElementType::Float32: return visit(float{});
    default: return visit(double{});
  }
}

bool hasFastElement(TypedArray* array, uint32_t index) {
  return index < array->fastLength && array->type() <= ElementType::Float64 && holds(Protector::NoDetachedBuffers);
}

void storeTyped(TypedArray* array, uint32_t index, double number) {
  if (array->type() == ElementType::Uint8Clamped) number = number > 0 ? std::nearbyint(std::min(number, 255.0)) : 0;
  visitElementType(array->type(), [&]<class T>(T) {
    reinterpret_cast<T*>(array->fastData())[index] =
        std::is_integral_v<T> ? static_cast<T>(doubleToInt32(number)) : static_cast<T>(number);
  });
}

Result<> checkBrand(Value receiver, Name* name, const char* message) {
  if (receiver.isObject() && findNamed(receiver.asObject(), name)) return {};
  return throwTypeError(message, {name->toValue()});
}

bool isBrandChecked(PropertyKey key) { return !key.isIndex() && key.name()->has(Name::kBrandChecked); }

Thrown throwNotDefined(Name* name) {
  return throwError(ErrorType::ReferenceError, "% is not defined", {name->toValue()});
}

void cacheCell(Cache& cache, PropertyCell* cell) {
  cache.kind = cell != nullptr ? CacheKind::Global : CacheKind::Megamorphic;
  cache.target = cell;
}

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

Value loadElement(Value receiver, uint32_t index, uint8_t& seen) {
  if (receiver.isString()) {
    String* string = receiver.asString();
    if (index >= string->length && !builtinPrototypesLackElements()) return Value::hole();
    seen |= hint::kStringElement | (index < string->length ? 0 : hint::kAbsentElement);
    return index < string->length ? String::fromCodeUnit(string->at(index)) : Value::undefined();
  }
  if (!receiver.isObject()) return Value::hole();
  if (auto* array = dynamicCast<TypedArray>(receiver)) {
    if (!hasFastElement(array, index)) {
      if (!hasFastElement(array, 0)) return Value::hole();
      seen |= hint::kTypedElement | hint::kAbsentElement;
      return Value::undefined();
    }
    seen |= hint::kTypedElement;
    return visitElementType(array->type(),
                            [&]<class T>(T) { return Value::number(reinterpret_cast<T*>(array->fastData())[index]); });
  }
  Object* object = receiver.asObject();
  if (object->isExotic()) return Value::hole();
  const OwnProperty element = findElement(object, index);
  if (element ? element.isAccessor() : !prototypesLackElements(object)) return Value::hole();
  seen |= object->elements->isSparse() ? hint::kOther
          : element                    ? hint::kDenseElement
                                       : hint::kDenseElement | hint::kAbsentElement;
  return element ? element.value() : Value::undefined();
}

bool storeElement(Value receiver, uint32_t index, Value value, StoreMode mode, uint8_t& seen) {
  if (!receiver.isObject()) return false;
  if (auto* array = dynamicCast<TypedArray>(receiver)) {
    if (mode == StoreMode::Define || !value.isNumber() || !hasFastElement(array, 0)) return false;
    seen |= hint::kTypedElement | (index < array->fastLength ? 0 : hint::kAbsentElement);
    if (index < array->fastLength) storeTyped(array, index, value.asNumber());
    return true;
  }
  Object* object = receiver.asObject();
  if (object->isExotic() || (object->map()->flags & (Map::kNotExtensible | Map::kPrototype)) != 0) return false;
  const OwnProperty element = findElement(object, index);
  if (element ? element.attributes != attr::kDefault : !prototypesLackElements(object)) return false;
  const bool isSparse = object->elements->isSparse();
  if (!element && isSparse && object->objectClass() == ObjectClass::Array &&
      !findNamed(object, COMMON_ATOM(length)).isWritable())
    return false;
  seen |= isSparse || index > object->elements->length ? hint::kOther
          : element                                    ? hint::kDenseElement
                                                       : hint::kDenseElement | hint::kAbsentElement;
  putElement(object, index, value, attr::kDefault);
  return true;
}

Result<Value> loadGlobal(Cache& cache, Name* name, bool mayBeMissing) {
  if (const OwnProperty lexical = findNamed(&*realm()->lexicals, name)) {
    if (lexical.value().isHole()) return throwUninitialized(name->toValue());
    auto* cell = findPropertyCell(&*realm()->lexicals, name);
    cacheCell(cache, cell);
    return cell->value;
  }
  Object* global = &*realm()->global;
  PropertyCell* cell = findPropertyCell(global, name);
  const bool isMissing = cell != nullptr ? cell->state == PropertyCell::State::Absent : !TRY(hasProperty(global, name));
  if (isMissing && !mayBeMissing) return throwNotDefined(name);
  cacheCell(cache, cell);
  return isMissing ? Value::undefined() : get(global, name, &*realm()->globalThis);
}

Result<> storeGlobal(Cache& cache, Name* name, Value value, bool strict) {
  Object* holder = &*realm()->lexicals;
  if (const OwnProperty lexical = findNamed(holder, name)) {
    if (lexical.value().isHole()) return throwUninitialized(name->toValue());
    if (!lexical.isWritable()) return throwTypeError("Assignment to constant variable.");
    writeOwn(lexical, value);
  } else {
    holder = &*realm()->global;
    if (strict && !TRY(hasProperty(holder, name))) return throwNotDefined(name);
    TRY(set(holder, name, value, holder, strict ? OnRefusal::Throw : OnRefusal::ReturnFalse));
  }
  cacheCell(cache, findNamed(holder, name) ? findPropertyCell(holder, name) : nullptr);
  return {};
}

Result<Value> loadInternal(Cache& cache, Name* name) {
  PropertyCell* cell = findPropertyCell(&*realm()->internals, name);
  if (cell->state == PropertyCell::State::Absent) return throwNotDefined(name);
  cacheCell(cache, cell);
  return cell->value;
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
  Elements* elements = args.count != 0 ? Elements::create((args.count + 1) & ~1U) : nullptr;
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
  // A proxy has listed all its keys, enumerable or not, and can make the chain endless.
  constexpr uint32_t kMaxChain = 100000;
  for (uint32_t depth = 0; object != nullptr; depth++) {
    if (depth == kMaxChain) return throwStackOverflow();
    PropertyDescriptor found;
    if (TRY(getOwnProperty(object, name, found))) return found.enumerable() ? key : Value::undefined();
    object = TRY(getPrototypeOf(object));
  }
  return Value::undefined();
}

}  // namespace jsnap

// The helpers of machine code that run no JavaScript and cannot throw.
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <utility>

#include "runtime/code/code-space.h"
#include "runtime/code/value-kinds.h"
#include "runtime/heap/reservation.h"
#include "runtime/interpreter/calls.h"
#include "runtime/interpreter/machine-helpers.h"
#include "runtime/interpreter/tiering.h"
#include "runtime/objects/bigint-conversions.h"
#include "runtime/objects/element-search.h"
#include "runtime/objects/has-instance.h"
#include "runtime/objects/math-functions.h"
#include "runtime/objects/number-strings.h"
#include "runtime/objects/ordered-table.h"
#include "runtime/objects/prototype-elements.h"
#include "runtime/objects/ropes.h"
#include "runtime/objects/virtual-properties.h"

// A pure helper's fast path saves only the registers that it uses, provided that all it calls is pure too.
#define PURE [[clang::preserve_most, gnu::noinline]]

namespace jsnap {
namespace helpers {
namespace {

constexpr auto& floatFunction = applyMathFunction;
constexpr auto& floatRemainder = numberRemainder;
constexpr auto& floatPower = numberExponentiate;

/// Null where `allocate` would make a call.
template <class T>
[[gnu::always_inline]] inline T* allocateQuickly(size_t bytes) {
  auto* allocator = atOffset<Allocator>(allocatorOffset(bytes));
  return allocator->top != allocator->limit
             ? atOffset<T>(std::exchange(allocator->top, allocator->top + alignCell(bytes)))
             : nullptr;
}

[[gnu::always_inline]] inline Value denseElement(Value receiver, Value key) {
  if (!key.isInt32() || !receiver.isObjectOrOddball()) return Value::hole();
  Elements& elements = *receiver.asObject()->elements;
  return key.payload() < elements.length ? Value(elements.data()[key.payload()]) : Value::hole();
}

PURE uint64_t allocateBytes(uint32_t bytes) { return offsetOf(allocateSlowly(bytes)); }
PURE void reserveCells(Reservation reservation) { jsnap::reserveCells(reservation); }

PURE void padArguments(Args args, Value* padded, uint32_t count) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (uint32_t i = 0; i < count; i++) padded[i] = args[i];
  padded[-2] = args.callee();
  padded[-1] = args.thisValue();
}

PURE Value loadNamedSlowly(Value receiver, Name* name, Cache& cache) {
  const Lookup lookup = loadAndLearn(cache, receiver, name);
  return lookup.kind == Lookup::Kind::Data ? lookup.value : Value::hole();
}

PURE Value loadNamed(Value receiver, At<Name> name, At<Cache> cache) {
  const Value value = loadCached(*cache, receiver, name.get());
  return value.isHole() ? loadNamedSlowly(receiver, name.get(), *cache) : value;
}

PURE Value loadSharedSlowly(Value receiver, At<Name> name, At<Cache> cache) {
  Value value = Value::hole();
  if (receiver.isObjectOrOddball()) {
    value = loadByTables(receiver.asObject(), name.get());
  } else if (const PropertyCell* cell =
                 receiver.isString() ? knownInheritedCell(offsetOf(intrinsic(Intrinsic::StringPrototype)), name.get())
                                     : nullptr) {
    if (name.get() != COMMON_ATOM(length)) value = readCell(cell);
  }
  return value.isHole() ? loadNamedSlowly(receiver, name.get(), *cache) : value;
}

/// For a site with more shapes than its code checks for.
PURE Value loadShared(Value receiver, At<Name> name, At<Cache> cache) {
  const Value value = receiver.isObjectOrOddball() ? loadByShape(receiver.asObject(), name.get()) : Value::hole();
  return value.isHole() ? loadSharedSlowly(receiver, name, cache) : value;
}

PURE Value loadKeyedSlowly(Value receiver, Value keyValue, Cache* pair) {
  if (const Name* name = receiver.isObjectOrOddball() ? nameOf(keyValue) : nullptr) {
    if (const Value value = loadByTables(receiver.asObject(), name); !value.isHole()) return value;
  }
  if (!isSimpleKey(keyValue)) return Value::hole();
  const PropertyKey key = keyOf(keyValue);
  if (uint8_t seen = 0; key.isIndex()) return loadElement(receiver, key.asIndex(), seen);
  return loadNamed(receiver, {offsetOf(key.name())}, {offsetOf(&cacheForKey(pair, key.name()))});
}

PURE Value loadKeyed(Value receiver, Value key, At<Cache> pair) {
  if (const Value element = denseElement(receiver, key); !element.isHole()) return element;
  const Name* name = receiver.isObjectOrOddball() ? nameOf(key) : nullptr;
  Object* object = receiver.asObject();
  const Value value = name == nullptr                ? Value::hole()
                      : isOrdinaryDictionary(object) ? loadFromDictionary(object, name)
                                                     : loadByShape(object, name);
  return value.isHole() ? loadKeyedSlowly(receiver, key, pair.get()) : value;
}

PURE Value storeNamedSlowly(Value receiver, Name* name, Cache& cache, Value value, StoreMode mode, KeyOrigin origin) {
  return storeAndLearn(cache, receiver, name, value, mode, origin).kind == Lookup::Kind::Data ? Value::undefined()
                                                                                              : Value::hole();
}

PURE Value storeNamed(Value receiver, At<Name> name, At<Cache> cache, Value value, StoreMode mode) {
  if (storeCached(*cache, receiver, name.get(), value, mode)) return Value::undefined();
  return storeNamedSlowly(receiver, name.get(), *cache, value, mode, KeyOrigin::SourceText);
}

PURE Value storeKeyed(Value receiver, Value keyValue, At<Cache> pair, Value value, StoreMode mode) {
  if (!isSimpleKey(keyValue)) return Value::hole();
  const PropertyKey key = keyOf(keyValue);
  if (uint8_t seen = 0; key.isIndex())
    return storeElement(receiver, key.asIndex(), value, mode, seen) ? Value::undefined() : Value::hole();
  Cache& cache = cacheForKey(pair.get(), key.name());
  if (storeCached(cache, receiver, key.name(), value, mode)) return Value::undefined();
  return storeNamedSlowly(receiver, key.name(), cache, value, mode, KeyOrigin::Computed);
}

PURE Value hasOwn(Value object, Value keyValue) {
  if (!object.isObject() || object.asObject()->isExotic() || !isSimpleKey(keyValue)) return Value::hole();
  return Value::boolean(static_cast<bool>(findOwn(object.asObject(), keyOf(keyValue))));
}

/// For an array and a value on which `indexOf` and `includes` agree.
PURE Value indexOfValueSlowly(Value receiver, Value wanted) {
  const auto* array = dynamicCast<Array>(receiver);
  if (array == nullptr || array->elements->isSparse() || !prototypesLackElements(array) || wanted.isUndefined() ||
      (wanted.isDouble() && std::isnan(wanted.asDouble())))
    return Value::hole();
  const std::span<const Value> values = array->elements->span();
  const auto found = findStrictlyEqual(values.begin(), values.end(), wanted);
  return Value::int32(found != values.end() ? static_cast<int32_t>(found - values.begin()) : -1);
}

/// The bits decide, until an element is met that could be equal without them.
PURE Value indexOfValue(Value receiver, Value wanted) {
  const bool isSimple = wanted.isObject() || wanted.isInt32() || wanted.isString();
  if (!isSimple || !receiver.isObject() || roots().arrayMap != receiver.asObject()->map() ||
      !holds(Protector::NoPrototypeElements) || receiver.asObject()->elements->isSparse())
    return indexOfValueSlowly(receiver, wanted);
  const std::span<const Value> values = receiver.asObject()->elements->span();
  for (uint32_t index = 0; index < values.size(); index++) {
    const Value value = values[index];
    if (value == wanted) return Value::int32(static_cast<int32_t>(index));
    if (wanted.isString() ? value.isString() && mayBeEqual(value.asString(), wanted.asString())
                          : wanted.isInt32() && value.isDouble())
      return indexOfValueSlowly(receiver, wanted);
  }
  return Value::int32(-1);
}

template <uint32_t kWidth>
PURE HeapValue* findEntrySlowly(OrderedTable* table, Value key) {
  return table->find<kWidth>(key);
}
template <uint32_t kWidth>
[[gnu::always_inline]] inline HeapValue* findEntry(At<OrderedTable> table, Value key) {
  const std::optional<HeapValue*> entry = table.get()->findQuickly<kWidth>(key);
  return entry ? *entry : findEntrySlowly<kWidth>(table.get(), key);
}
PURE Value getFromMap(At<OrderedTable> map, Value key) {
  const HeapValue* entry = findEntry<2>(map, key);
  return entry != nullptr ? Value(entry[1]) : Value::undefined();
}
PURE uint64_t isInMap(At<OrderedTable> map, Value key) { return findEntry<2>(map, key) != nullptr; }
PURE uint64_t isInSet(At<OrderedTable> set, Value key) { return findEntry<1>(set, key) != nullptr; }

PURE uint64_t hasEntry(At<Dictionary> dictionary, At<Name> name) {
  return dictionary.get()->find(name.get()) != nullptr;
}

/// `in`, by own and inherited properties alike.
PURE Value hasAnywhereSlowly(Value receiver, Value keyValue) {
  if (!receiver.isObject() || !isSimpleKey(keyValue)) return Value::hole();
  const PropertyKey key = keyOf(keyValue);
  if (!key.isIndex() && !receiver.asObject()->map()->isDictionary()) {
    Cache teachesTables{.kind = CacheKind::Megamorphic};
    loadAndLearn(teachesTables, receiver, key.name());
  }
  for (Object* object = receiver.asObject(); object != nullptr;
       object = key.isPrivate() ? nullptr : object->prototype.get()) {
    if (object->isExotic()) return Value::hole();
    if (findOwn(object, key)) return Value::boolean(true);
  }
  return Value::boolean(false);
}

/// The value if the property is plainly there, else the hole.
[[gnu::always_inline]] inline Value presentValue(Value receiver, Value key) {
  const Name* name = receiver.isObjectOrOddball() ? nameOf(key) : nullptr;
  if (name == nullptr) return denseElement(receiver, key);
  const Value found = loadByTables(receiver.asObject(), name);
  return found.isUndefined() ? Value::hole() : found;
}
PURE Value peekKeyed(Value receiver, Value key) { return presentValue(receiver, key); }
PURE Value hasAnywhere(Value receiver, Value key) {
  if (!presentValue(receiver, key).isHole()) return Value::boolean(true);
  const Name* name = receiver.isObject() ? nameOf(key) : nullptr;
  const uint32_t handler = name != nullptr ? LookupCaches::handlerOf(receiver.asObject(), name) : 0;
  if (handler < cage::kCells) return handler != 0 ? Value::boolean(true) : hasAnywhereSlowly(receiver, key);
  const PropertyCell::State state = atOffset<PropertyCell>(handler)->state;
  return state != PropertyCell::State::Invalid ? Value::boolean(state != PropertyCell::State::Absent)
                                               : hasAnywhereSlowly(receiver, key);
}

/// What for-in visits, if the map has it ready.
PURE Value cachedKeys(Value receiver) {
  Object* object = receiver.asObject();
  if (!object->map()->enumeration || object->elements) return Value::hole();
  for (Field<Object> above = object->prototype; above; above.offset = above->prototype.offset) {
    if (above->dictionary()->enumerableCount != 0 || above->elements || above->isExotic()) return Value::hole();
  }
  return Value::internal(&*object->map()->enumeration);
}

PURE Value knownGetter(Value receiver, At<Name> name, At<Cache> cache) {
  return getterByEntries(*cache, receiver, name.get());
}

PURE uint64_t isInterceptedSlowly(Object* object, Name* name) { return interceptsAdd(object, name); }
PURE uint64_t isIntercepted(At<Object> prototype, At<Name> name) {
  Object heir{};
  heir.prototype.offset = prototype.offset;
  return mayInterceptAdd(&heir, name.get()) ? isInterceptedSlowly(&heir, name.get()) : 0;
}

PURE void addOutOfLine(At<Object> object, At<Map> map, Value value) { object.get()->addSlot(map.get(), value); }

/// Room for one more; the hole if the object cannot simply have it.
PURE Value growElementsSlowly(Value receiver) {
  if (!receiver.isObject()) return Value::hole();
  auto* object = receiver.as<Array>();
  if (!object->isDenseAndOpen() || object->isExotic() || object->elements->length >= Array::kMaxDenseLength)
    return Value::hole();
  reserveElements(object, object->elements->length + 1);
  return Value::undefined();
}

PURE Value growElements(Value receiver) {
  Object* object = receiver.asObject();
  const bool isNewArray = receiver.isObjectOrOddball() && roots().arrayMap == object->map() && !object->elements;
  auto* elements = isNewArray ? allocateQuickly<Elements>(sizeof(Elements) + kFirstCapacity * sizeof(Value)) : nullptr;
  if (elements == nullptr) return growElementsSlowly(receiver);
  elements->header = Cell::headerFor(CellKind::Elements);
  elements->capacity = kFirstCapacity;
  object->elements = elements;
  return Value::undefined();
}

PURE uint64_t truthy(Value value) { return toBoolean(value); }

PURE uint64_t strictEqualSlowly(Value left, Value right) { return strictlyEqual(left, right); }
PURE uint64_t strictEqual(Value left, Value right) {
  if (left.isString() && right.isString()) {
    if (left == right || !mayBeEqual(left.asString(), right.asString())) return left == right;
  } else if (!left.isDouble() && !right.isDouble() && !left.isBigInt()) {
    return left == right;
  }
  return strictEqualSlowly(left, right);
}

PURE uint64_t compareStrings(Value left, Value right) {
  return static_cast<uint32_t>(compare(left.asString(), right.asString()));
}
PURE Value concatSlowly(Value left, Value right) {
  if (left.asString()->length + right.asString()->length > String::kMaxLength) return Value::hole();
  return *concat(left.asString(), right.asString());
}
[[gnu::always_inline]] inline auto& joinedEntry(Value left, Value right) {
  return vm().joinedAtoms[(left.payload() * 3 + right.payload()) * 0x9e3779b1U >>
                          (32 - std::countr_zero(std::size(vm().joinedAtoms)))];
}
PURE Value joinAtoms(Value left, Value right) {
  const Value joined = concatSlowly(left, right);
  if (!joined.isHole()) joinedEntry(left, right) = {left.payload(), right.payload(), joined.payload()};
  return joined;
}
PURE Value concatStrings(Value left, Value right) {
  const auto* first = left.as<Name>();
  const auto* second = right.as<Name>();
  const uint32_t length = first->length + second->length;
  if (first->length == 0 || second->length == 0) return first->length == 0 ? right : left;
  if ((first->header & second->header & Name::kAtom) != 0) {
    const auto& known = joinedEntry(left, right);
    return known.left == left.payload() && known.right == right.payload() ? Value(Value::Tag::String, known.joined)
                                                                          : joinAtoms(left, right);
  }
  const bool isShort = length < kMinIndirectLength;
  const bool isPlain = isShort ? ((first->header | second->header) & Name::kWide) == 0 : length <= String::kMaxLength;
  auto* joined = isPlain ? allocateQuickly<IndirectString>(sizeof(IndirectString)) : nullptr;
  if (joined == nullptr) return concatSlowly(left, right);
  return isShort ? initializeShort(joined, left.asString(), right.asString())
                 : initializeRope(joined, left.asString(), right.asString());
}
PURE int32_t compareBigInts(Value left, Value right) { return BigInt::compare(left.asBigInt(), right.asBigInt()); }
/// For all but `**` and `>>>`.
PURE Value bigIntArithmetic(Value leftValue, Value rightValue, Arithmetic op) {
  constexpr uint32_t kSafeSize = 1 << 22;  // With so many limbs, or such a shift, the result is within the limit.
  BigInt* left = leftValue.asBigInt();
  BigInt* right = rightValue.asBigInt();
  const bool divides = op == Arithmetic::Divide || op == Arithmetic::Remainder;
  const bool shiftsFar = op >= Arithmetic::ShiftLeft && (!right->isUnsignedWord() || bigIntToUint64(right) > kSafeSize);
  if (left->limbCount + right->limbCount > kSafeSize || shiftsFar || (divides && right->isZero())) return Value::hole();
  return *BigInt::apply(op, left, right);
}
PURE Value substringSlowly(String* string, uint32_t start, uint32_t end) { return substring(string, start, end); }
[[gnu::no_sanitize_address]] PURE Value substringOf(Value value, uint32_t start, uint32_t end) {
  String* string = value.asString();
  const uint32_t length = end - start;
  const bool isShort = length > 1 && length < kMinIndirectLength && string->chars != 0 && !string->isWide();
  auto* part = isShort && length != string->length ? allocateQuickly<String>(sizeof(IndirectString)) : nullptr;
  return part != nullptr ? initializeShort(part, charsFrom(string, start), length)
                         : substringSlowly(string, start, end);
}
PURE uint64_t flattenString(Value string) { return string.asString()->flatten()->chars; }
PURE Value stringOfUnit(char16_t unit) { return String::fromCodeUnit(unit); }
PURE Value stringOfPrimitiveSlowly(Value value) {
  return value.isObject() || value.isSymbol() ? Value::hole() : Value(*toString(value));
}
PURE Value stringOfPrimitive(Value value) {
  const Value* cached = numberStringEntry(value.payload());
  return value.isInt32() && cached[0] == value ? cached[1] : stringOfPrimitiveSlowly(value);
}
PURE Value typeName(Value value) { return typeOf(value); }
PURE uint64_t isFastArray(Value value) { return isFastIterableArray(value); }
PURE Value prototypeProperty(Value function) { return prototypePropertyOf(function.as<Function>()); }
PURE uint64_t wrapDouble(uint64_t bits) { return static_cast<uint32_t>(doubleToInt32(std::bit_cast<double>(bits))); }
PURE Value coerceThis(Value value) { return jsnap::coerceThis(value); }
PURE uint64_t switchIndex(Value value, int32_t first, uint32_t count) {
  return jsnap::switchIndex(value, first, count);
}
PURE void appendValue(Value array, Value value) { appendElement(array.asObject(), value); }

PURE uint64_t equalsAtom(Value string, At<String> atom) {
  const auto* text = string.asString();
  if (text->chars == 0 || ((text->header | atom.get()->header) & Name::kWide) != 0)
    return strictEqualSlowly(string, atom.get());
  const auto* first = atOffset<uint8_t>(text->chars);
  const auto* second = atOffset<uint8_t>(atom.get()->chars);
  for (uint32_t i = 0; i < text->length; i++) {
    if (first[i] != second[i]) return 0;
  }
  return 1;
}

PURE Value primitivesEqual(Value left, Value right) { return Value::boolean(*looselyEqual(left, right)); }
PURE Value looseEqual(Value left, Value right) {
  if (left.isNullish() || right.isNullish()) return Value::boolean(left.isNullish() && right.isNullish());
  if (left.isObject() || right.isObject())
    return left.isObject() && right.isObject() ? Value::boolean(left == right) : Value::hole();
  return primitivesEqual(left, right);
}

/// Whether its `prototype` is its own field.
[[gnu::always_inline]] inline bool isPlainConstructor(Value value) {
  return value.isObjectOrOddball() && value.asObject()->objectClass() == ObjectClass::Function &&
         value.as<Function>()->code->isConstructor();
}

/// `instanceof`, while no prototype is exotic.
PURE Value inheritsFrom(Value value, Value constructor) {
  if (!constructor.isObjectOrOddball() || constructor.asObject()->objectClass() != ObjectClass::Function)
    return Value::hole();
  auto* function = constructor.as<Function>();
  const bool isUsual = function->prototype == intrinsic(Intrinsic::FunctionPrototype) &&
                       !function->code->has(FunctionCode::kHasInstanceOverridden);
  if (!function->code->isConstructor() || (!isUsual && overridesHasInstance(function))) return Value::hole();
  if (!value.isObject()) return Value::boolean(false);
  const Value prototype = function->prototypeProperty;
  // Nothing inherits from a prototype that was never made.
  if ((!prototype.isObject() && !prototype.isHole()) || hasExoticChain(value.asObject())) return Value::hole();
  uint32_t above = value.asObject()->prototype.offset;
  while (above != 0 && above != prototype.payload()) above = atOffset<Object>(above)->prototype.offset;
  return Value::boolean(above != 0);
}

PURE Value newObjectSlowly(Function* constructor) {
  return prototypePropertyOf(constructor).isObject() ? Value(*createReceiver(constructor)) : Value::hole();
}
PURE Value newObject(Value newTarget) {
  if (!isPlainConstructor(newTarget) || newTarget.as<Function>()->code->isNative()) return Value::hole();
  auto* constructor = newTarget.as<Function>();
  Map& map = *constructor->code->instanceMap;
  auto* object = constructor->prototypeProperty.isObject() ? allocateQuickly<Object>(map.instanceSize) : nullptr;
  if (object == nullptr) return newObjectSlowly(constructor);
  object->header = offsetOf(&map);
  object->prototype.init(constructor->prototypeProperty.asObject());
  return object;
}
PURE Value newArray(At<ValueArray> values) { return Array::create(values.get()->span()); }
PURE Value newHoles(Value length) {
  if (!length.isInt32() || length.asInt32() < 0) return Value::hole();
  return Array::createWithHoles(length.asInt32(), intrinsic(Intrinsic::ArrayPrototype));
}
PURE Value newRest(Args args, uint32_t first) { return Array::create(args.from(first)); }
PURE Value newArguments(Args args) { return createArguments(args); }
PURE uint64_t takeSample() { return countSample(machineCodeAt(offsetOf(__builtin_return_address(0)) - 1)); }

PURE void assertType(Value value, bool isUnboxedFloat, uint32_t kinds, int32_t min, int32_t max, uint32_t node) {
  if (value.bits() == Value::kException) return;
  // A NaN from a buffer wraps around when it is boxed as it is.
  if (isUnboxedFloat) value = Value::number(value.asDouble());
  const uint32_t kind = ValueKinds::kindOf(value);
  if ((kinds & kind) != 0 && (!value.isInt32() || (value.asInt32() >= min && value.asInt32() <= max))) return;
  std::fprintf(stderr, "v%u is %" PRIx64 ", of kind %x, but its type is %x, %d..%d\n", node, value.bits(), kind, kinds,
               min, max);
  checkFailed(__FILE_NAME__, __LINE__, "a value is outside the type that the compiler inferred");
}
PURE Value newFrame(uint32_t registerCount) { return createCoroutineFrame(registerCount); }

}  // namespace
}  // namespace helpers

void installPureHelpers() {
#define INSTALL_Full(name, operands)
#define INSTALL_Pure(name, operands) helpers::install<sizeof(operands) - 1>(Helper::name, helpers::name);
#define INSTALL_Fallible INSTALL_Pure
#define INSTALL_Float(name, operands) helpers::install<sizeof(operands) - 1>(Helper::name, helpers::name);
#define X(name, kind, operands, ...) INSTALL_##kind(name, operands)
  JSNAP_HELPERS(X)
#undef X
}

}  // namespace jsnap

#include "runtime/builtins/array/array-access.h"

#include <algorithm>
#include <bit>

#include "runtime/objects/own-properties.h"

namespace jsnap {

bool hasPlainSpecies(Object* object) {
  if (object->prototype != intrinsic(Intrinsic::ArrayPrototype) || !holds(Protector::ArraySpecies)) return false;
  if (roots().arrayMap == object->map()) return true;
  return object->objectClass() == ObjectClass::Array && !findNamed(object, COMMON_ATOM(constructor)) &&
         !findNamed(object, WELL_KNOWN(isConcatSpreadable));
}

/// Undefined for a plain array.
static Result<Value> arraySpecies(Object* original) {
  if (hasPlainSpecies(original) || !TRY(isArray(original))) return Value::undefined();
  const Value constructor = TRY(get(original, COMMON_ATOM(constructor)));
  if (!constructor.isObject()) return constructor;
  if (isConstructor(constructor)) {
    const Realm* home = TRY(realmOf(constructor.asObject()));
    if (home != realm() && constructor == home->internal("$Array")) return Value::undefined();
  }
  const Value species = TRY(get(constructor.asObject(), WELL_KNOWN(species)));
  return species.isNull() ? Value::undefined() : species;
}

Result<Object*> arraySpeciesCreate(Object* original, uint64_t length) {
  const Value species = TRY(arraySpecies(original));
  if (species.isUndefined()) {
    if (length > UINT32_MAX) return throwRangeError("Invalid array length");
    return Array::createWithHoles(length, intrinsic(Intrinsic::ArrayPrototype));
  }
  if (!isConstructor(species)) return throwTypeError("object.constructor[Symbol.species] is not a constructor");
  return TRY(construct(species, {Value::number(length)})).asObject();
}

Result<uint64_t> relativeIndex(Value value, uint64_t length, uint64_t ifUndefined) {
  if (value.isUndefined()) return ifUndefined;
  const double index = value.isInt32() ? value.asInt32() : TRY(toIntegerOrInfinity(value));
  const auto limit = static_cast<double>(length);
  return static_cast<int64_t>(index < 0 ? std::max(index + limit, 0.0) : std::min(index, limit));
}

Result<Value> getElementIfPresent(Object* object, uint64_t index) {
  const PropertyKey key = PropertyKey::fromInteger(index);
  if (!TRY(hasProperty(object, key))) return Value::hole();
  return get(object, key);
}

Result<> deleteElement(Object* object, uint64_t index) {
  TRY(deleteProperty(object, PropertyKey::fromInteger(index), OnRefusal::Throw));
  return {};
}

Result<> setOrDeleteElement(Object* object, uint64_t index, Value valueOrHole) {
  return valueOrHole.isHole() ? deleteElement(object, index) : setElement(object, index, valueOrHole);
}

/// Listing the elements costs about as much as so many single steps.
static uint64_t costOfListing(const Object* object) {
  constexpr uint64_t kStepsPerElement = 8;
  const Elements& elements = *object->elements;
  const uint64_t stored = elements.isSparse() ? static_cast<const SparseElements&>(elements).used : elements.length;
  return kStepsPerElement * (stored + 1);
}

static bool hasOnlyOwnElements(Object* object) { return !object->isExotic() && prototypesLackElements(object); }

/// Its indices, unless reading one may run code.
static std::optional<std::vector<uint32_t>> plainIndices(Object* object) {
  if (!hasOnlyOwnElements(object)) return {};
  std::vector<uint32_t> indices = elementIndices(object);
  const auto isAccessor = [object](uint32_t index) { return findElement(object, index).isAccessor(); };
  return std::ranges::none_of(indices, isAccessor) ? std::optional(std::move(indices)) : std::nullopt;
}

OccupiedSteps::OccupiedSteps(Object* object, uint64_t count, std::initializer_list<Cursor> cursors) {
  const auto meetsNames = [count](Cursor cursor) { return cursor.first + (cursor.descends ? 1 : count) > UINT32_MAX; };
  if (count <= costOfListing(object) || std::ranges::any_of(cursors, meetsNames)) return;
  const auto indices = plainIndices(object);
  if (!indices) return;
  for (const Cursor cursor : cursors) {
    for (const uint64_t index : *indices) {
      const uint64_t step = cursor.descends ? cursor.first - index : index - cursor.first;
      if (step < count) steps_.push_back(step);
    }
  }
  steps_.push_back(count);
  std::ranges::sort(steps_);
}

// (object, an absent index, 1 or -1): how far on that way all are absent, as far as it pays to tell. A callback may
// change the object at any element, so nothing is remembered.
NATIVE(lastAbsent, "$lastAbsent", 3, kPure) {
  Object* object = args[0].asObject();
  const auto index = static_cast<uint64_t>(args[1].asNumber());
  if (index >= UINT32_MAX || index % std::bit_ceil(costOfListing(object)) != 0 || !hasOnlyOwnElements(object))
    return args[1];
  const std::vector<uint32_t> indices = elementIndices(object);
  const auto above = std::ranges::upper_bound(indices, index);
  if (args[2].asNumber() < 0) return Value::number(above != indices.begin() ? above[-1] + 1.0 : 0);
  return Value::number((above != indices.end() ? *above : UINT32_MAX) - 1.0);
}

uint64_t IndexStepper::after(uint64_t index) {
  if (!present_ && ++steps_ > costOfListing(object_)) {
    steps_ = 0;
    present_ = plainIndices(object_);
  }
  // From UINT32_MAX on, an index is a name.
  if (!present_ || index >= UINT32_MAX) return index + 1;
  const auto next = std::ranges::upper_bound(*present_, index);
  return next != present_->end() ? *next : UINT32_MAX;
}

Result<> defineElementsFrom(Object* target, uint64_t to, Object* source, uint64_t from, uint64_t count) {
  IndexStepper stepper(source);
  for (uint64_t index = from; index < from + count; index = stepper.after(index)) {
    const Value value = TRY(getElementIfPresent(source, index));
    if (value.isHole()) continue;
    TRY(createDataProperty(target, PropertyKey::fromInteger(to + index - from), value));
    if (target->isExotic() || target == source || (target->map()->flags & Map::kPrototype) != 0) stepper.forget();
  }
  return {};
}

}  // namespace jsnap

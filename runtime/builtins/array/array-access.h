// What the methods of Array.prototype share: the tests that guard their fast paths, and access by 53-bit index.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "runtime/builtins/realm/core-operations.h"
#include "runtime/objects/prototype-elements.h"

namespace jsnap {

inline constexpr uint64_t kMaxSafeLength = (uint64_t{1} << 53) - 1;

/// A dense array whose holes are absent from its prototypes too, or null. Its elements may be read directly.
inline Array* readableArray(Value value) {
  auto* array = dynamicCast<Array>(value);
  if (array == nullptr || array->elements->isSparse()) return nullptr;
  return prototypesLackElements(array) ? array : nullptr;
}

/// The same for an array that may also be written, and grow by this much.
inline Array* writableArray(Value value, size_t growth = 0) {
  Array* array = readableArray(value);
  const bool fits = array != nullptr && array->elements->length + growth <= Array::kMaxDenseLength;
  return fits && array->isDenseAndOpen() ? array : nullptr;
}

/// An array for which ArraySpeciesCreate makes a plain one and Symbol.isConcatSpreadable is absent, unobservably.
bool hasPlainSpecies(Object* object);
Result<Object*> arraySpeciesCreate(Object* original, uint64_t length);

inline Value holeToUndefined(Value value) { return value.isHole() ? Value::undefined() : value; }

/// An index counted from the end when negative, clamped to 0..length.
Result<uint64_t> relativeIndex(Value value, uint64_t length, uint64_t ifUndefined);

inline Result<Value> getElement(Object* object, uint64_t index) { return get(object, PropertyKey::fromInteger(index)); }
/// The hole if there is no such property.
Result<Value> getElementIfPresent(Object* object, uint64_t index);
inline Result<> setElement(Object* object, uint64_t index, Value value) {
  return setOrThrow(object, PropertyKey::fromInteger(index), value);
}
Result<> deleteElement(Object* object, uint64_t index);
Result<> setOrDeleteElement(Object* object, uint64_t index, Value valueOrHole);
inline Result<> setLength(Object* object, uint64_t length) {
  return setOrThrow(object, COMMON_ATOM(length), Value::number(length));
}
/// Steps upward through an object's indices, and leaps over long runs of absent ones where nothing can tell.
class IndexStepper {
 public:
  explicit IndexStepper(Object* object) : object_(object) {}

  /// The next index that may be present.
  uint64_t after(uint64_t index);
  /// Call it when the program's code may have run, other than as one of the object's getters.
  void forget() {
    present_.reset();
    steps_ = 0;
  }

 private:
  Object* object_;
  uint64_t steps_ = 0;
  std::optional<std::vector<uint32_t>> present_;
};

/// The steps of a loop that can meet an element, where its body runs no code of the program's but the object's
/// accessors.
class OccupiedSteps {
 public:
  /// Step i looks at the index `first + i`, or `first - i`.
  struct Cursor {
    uint64_t first;
    bool descends = false;
  };
  OccupiedSteps(Object* object, uint64_t count, std::initializer_list<Cursor> cursors);

  /// The first from this one on.
  uint64_t from(uint64_t step) const {
    return steps_.empty() ? step : *std::lower_bound(steps_.begin(), steps_.end(), step);
  }

 private:
  std::vector<uint64_t> steps_;  // Empty where every step must be taken; otherwise the last is the count.
};

/// Defines in `target` those of `count` elements that `source` has.
Result<> defineElementsFrom(Object* target, uint64_t to, Object* source, uint64_t from, uint64_t count);

}  // namespace jsnap

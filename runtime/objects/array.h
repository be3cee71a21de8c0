// Arrays, and what changes the size of a dense element store.
#pragma once

#include "runtime/objects/vm.h"

namespace jsnap {

struct Array : Object {
  static constexpr ObjectClass kClass = ObjectClass::Array;
  /// Longer arrays are sparse.
  static constexpr uint32_t kMaxDenseLength = 1 << 27;

  /// Empty, in the current realm.
  static Array* create(uint32_t capacity = 0);
  static Array* create(std::span<const Value> values);
  /// Nothing else has these elements, which may be null.
  static Array* createAround(Elements* elements) {
    auto* array = static_cast<Array*>(createRaw(&*roots().arrayMap, intrinsic(Intrinsic::ArrayPrototype)));
    array->elements.init(elements);
    return array;
  }
  static Array* createWithHoles(uint32_t length, Object* prototype);

  uint32_t length() const {
    return elements->isSparse() ? static_cast<SparseElements&>(*elements).arrayLength : elements->length;
  }
  /// Dense and extensible: its Elements may be read, written and resized directly. Whether a hole
  /// is `undefined` is for Protector::NoPrototypeElements to say.
  bool isDenseAndOpen() const {
    return !elements->isSparse() && (map()->flags & (Map::kNotExtensible | Map::kPrototype)) == 0;
  }
};

/// A RangeError if no array can hold so many elements. Ask before making them, where their count is known.
Result<> checkElementCount(uint64_t count);

/// These need a dense store of an extensible object, and a length within kMaxDenseLength.
void reserveElements(Object* object, uint32_t capacity);
inline void appendElement(Object* object, Value value) {
  if (object->elements->length >= object->elements->capacity) [[unlikely]]
    reserveElements(object, object->elements->length + 1);
  Elements& elements = *object->elements;
  elements.data()[elements.length++] = value;
}
/// New places are holes.
void resizeElements(Object* object, uint32_t length);
/// Both take amortised constant time for each element. The places that open hold undefined.
void removeFrontElements(Object* object, uint32_t count);
void openFrontElements(Object* object, uint32_t count);

void makeSparse(Object* object);

/// An array of this realm for which iteration can be observed by nothing but reading its length and elements.
bool isFastIterableArray(Value value);

}  // namespace jsnap

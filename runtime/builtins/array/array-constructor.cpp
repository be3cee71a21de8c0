// Array, and the natives behind js/array*.js.
#include <algorithm>
#include <vector>

#include "runtime/builtins/array/array-access.h"

namespace jsnap {

NATIVE(arrayConstructor, "Array", 1, kPure | kConstructor) {
  const bool isPlain = args.newTarget().isUndefined() || args.newTarget() == Value(args.callee());
  Object* prototype = isPlain ? intrinsic(Intrinsic::ArrayPrototype)
                              : TRY(prototypeFromConstructor(args.newTarget(), "$ArrayPrototype"));
  if (args.count == 1 && args[0].isNumber()) {
    const auto length = static_cast<uint32_t>(doubleToInt32(args[0].asNumber()));
    if (length != args[0].asNumber()) return throwRangeError("Invalid array length");
    return Array::createWithHoles(length, prototype);
  }
  makePrototype(prototype);
  Array* array = Array::create(args.from(0));
  array->prototype = prototype;
  return array;
}

NATIVE(arrayIsArray, "Array.isArray", 1, kPure) { return Value::boolean(TRY(isArray(args[0]))); }

NATIVE(speciesCreate, "$arraySpeciesCreate", 2, kPure) {
  return arraySpeciesCreate(args[0].asObject(), static_cast<int64_t>(args[1].asNumber()));
}

NATIVE(requireElementCount, "$checkElementCount", 1, kPure) {
  TRY(checkElementCount(static_cast<uint64_t>(args[0].asNumber())));
  return args[0];
}

NATIVE(requireIteratedCount, "$checkIteratedCount", 1, kPure) {
  if (isFastIterableArray(args[0])) TRY(checkElementCount(args[0].as<Array>()->length()));
  return Value::undefined();
}

NATIVE(isTypedArrayObject, "$hasTypedElements", 1, kPure) {
  return Value::boolean(args[0].asObject()->objectClass() == ObjectClass::TypedArray);
}

/// The values that iterating over a plain array would give; undefined for anything else.
NATIVE(copyFastIterable, "$copyPlainArray", 1, kPure) {
  Array* source = readableArray(args[0]);
  if (source == nullptr || !isFastIterableArray(source)) return Value::undefined();
  Array* copy = Array::create(source->elements->length);
  for (const Value value : source->elements->span()) appendElement(copy, holeToUndefined(value));
  return copy;
}

/// The default order of `sort`, for an array of the engine's own with no holes and no undefined.
NATIVE(sortAsStrings, "$sortAsStrings", 1, kPure) {
  Elements& elements = *args[0].asObject()->elements;
  if (elements.length < 2) return args[0];
  struct Item {
    uint64_t prefix;  // Comparing these first keeps most comparisons out of the strings.
    uint32_t index;
  };
  ValueArray* texts = ValueArray::create(elements.length);
  std::vector<Item> items(elements.length);
  for (uint32_t i = 0; i < elements.length; i++) {
    String* text = TRY(toString(elements.data()[i]))->flatten();
    texts->at(i) = text;
    items[i].index = i;
    for (uint32_t at = 0; at < sizeof(uint64_t) / sizeof(char16_t); at++)
      items[i].prefix = items[i].prefix << 16 | (at < text->length ? text->at(at) : 0);
  }
  std::sort(items.begin(), items.end(), [texts](const Item& left, const Item& right) {
    if (left.prefix != right.prefix) return left.prefix < right.prefix;
    const int order = compare(texts->at(left.index).asString(), texts->at(right.index).asString());
    return order != 0 ? order < 0 : left.index < right.index;
  });
  Array* sorted = Array::create(elements.length);
  for (const Item& item : items) appendElement(sorted, elements.data()[item.index]);
  return sorted;
}

}  // namespace jsnap

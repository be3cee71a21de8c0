// The methods of Array.prototype that change their receiver and call no function of the caller's.
#include <algorithm>

#include "runtime/builtins/array/array-access.h"

namespace jsnap {
namespace {

Result<> moveElements(Object* object, uint64_t to, uint64_t from, uint64_t count, bool descends) {
  const uint64_t first = descends ? count - 1 : 0;
  const OccupiedSteps steps(object, count, {{from + first, descends}, {to + first, descends}});
  for (uint64_t done = steps.from(0); done < count; done = steps.from(done + 1)) {
    const uint64_t i = descends ? first - done : done;
    TRY(setOrDeleteElement(object, to + i, TRY(getElementIfPresent(object, from + i))));
  }
  return {};
}

/// Puts the items in the place of `count` elements, moving whichever side of them is shorter.
void replaceDenseRange(Array* array, uint32_t start, uint32_t count, std::span<const Value> items) {
  const uint32_t length = array->elements->length;
  const uint32_t after = length - start - count;
  const auto added = static_cast<uint32_t>(items.size());
  const auto at = [array](uint32_t index) { return array->elements->data() + index; };
  constexpr uint32_t kCheapToMove = 16;
  const bool movesFront = after > kCheapToMove && start < after;
  if (added > count && movesFront) {
    openFrontElements(array, added - count);
    copyValues(at(0), at(added - count), start);
  } else if (added < count && movesFront) {
    copyValues(at(count - added), at(0), start);
    removeFrontElements(array, count - added);
  } else if (added != count) {
    if (added > count) resizeElements(array, length + added - count);
    copyValues(at(start + added), at(start + count), after);
    array->elements->length = length + added - count;
  }
  copyValues(at(start), items.data(), added);
}

Result<> replaceRange(Object* object, uint64_t length, uint64_t start, uint64_t count, std::span<const Value> items) {
  const uint64_t newLength = length - count + items.size();
  if (newLength != length)
    TRY(moveElements(object, start + items.size(), start + count, length - start - count, newLength > length));
  const uint64_t excess = length - std::min(length, newLength);
  const OccupiedSteps steps(object, excess, {{length - 1, true}});
  for (uint64_t i = steps.from(0); i < excess; i = steps.from(i + 1)) TRY(deleteElement(object, length - 1 - i));
  for (const Value item : items) TRY(setElement(object, start++, item));
  return setLength(object, newLength);
}

Result<> checkGrowth(uint64_t length, size_t added) {
  if (length + added <= kMaxSafeLength) return {};
  return throwTypeError("Pushing % elements on an array-like of length % is disallowed, as the total surpasses 2**53-1",
                        {Value::number(added), Value::number(length)});
}

enum class End : bool { Front, Back };

[[gnu::noinline]] Result<Value> addAt(End end, Args args, const char* method) {
  Object* object = TRY(receiverObject(args, method));
  const uint64_t length = TRY(lengthOfArrayLike(object));
  TRY(checkGrowth(length, args.count));
  TRY(replaceRange(object, length, end == End::Front ? 0 : length, 0, args.from(0)));
  return Value::number(length + args.count);
}

[[gnu::noinline]] Result<Value> removeAt(End end, Args args, const char* method) {
  Object* object = TRY(receiverObject(args, method));
  const uint64_t length = TRY(lengthOfArrayLike(object));
  if (length == 0) {
    TRY(setLength(object, 0));
    return Value::undefined();
  }
  const uint64_t index = end == End::Front ? 0 : length - 1;
  const Value removed = TRY(getElement(object, index));
  TRY(replaceRange(object, length, index, 1, {}));
  return removed;
}

}  // namespace

NATIVE(arrayPush, "Array.prototype.push", 1, kPure) {
  Array* array = writableArray(args.thisValue(), args.count);
  if (array == nullptr) return addAt(End::Back, args, "Array.prototype.push");
  for (const Value value : args.from(0)) appendElement(array, value);
  return Value::number(array->elements->length);
}

NATIVE(arrayPop, "Array.prototype.pop", 0, kPure) {
  Array* array = writableArray(args.thisValue());
  if (array == nullptr) return removeAt(End::Back, args, "Array.prototype.pop");
  Elements& elements = *array->elements;
  return elements.length != 0 ? holeToUndefined(elements.data()[--elements.length]) : Value::undefined();
}

NATIVE(arrayShift, "Array.prototype.shift", 0, kPure) {
  Array* array = writableArray(args.thisValue());
  if (array == nullptr) return removeAt(End::Front, args, "Array.prototype.shift");
  if (array->elements->length == 0) return Value::undefined();
  const Value first = array->elements->data()[0];
  removeFrontElements(array, 1);
  return holeToUndefined(first);
}

NATIVE(arrayUnshift, "Array.prototype.unshift", 1, kPure) {
  Array* array = writableArray(args.thisValue(), args.count);
  if (array == nullptr) return addAt(End::Front, args, "Array.prototype.unshift");
  replaceDenseRange(array, 0, 0, args.from(0));
  return Value::number(array->elements->length);
}

NATIVE(arraySplice, "Array.prototype.splice", 2, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.splice"));
  const uint64_t length = TRY(lengthOfArrayLike(object));
  const uint64_t start = TRY(relativeIndex(args[0], length, 0));
  uint64_t count = args.count == 0 ? 0 : length - start;
  if (args.count > 1) count = std::min(count, TRY(toLength(args[1])));
  const std::span<const Value> items = args.from(2);

  if (Array* array = writableArray(object, items.size());
      array != nullptr && array->elements->length == length && hasPlainSpecies(array)) {
    Array* removed = Array::create(array->elements->span().subspan(start, count));
    replaceDenseRange(array, start, count, items);
    return removed;
  }
  TRY(checkGrowth(length - count, items.size()));
  Object* removed = TRY(arraySpeciesCreate(object, count));
  TRY(defineElementsFrom(removed, 0, object, start, count));
  TRY(setLength(removed, count));
  TRY(replaceRange(object, length, start, count, items));
  return removed;
}

NATIVE(arrayReverse, "Array.prototype.reverse", 0, kPure) {
  if (Array* array = writableArray(args.thisValue())) {
    Value* values = array->elements->data();
    std::reverse(values, values + array->elements->length);
    markCards(values, array->elements->length * sizeof(Value));
    return array;
  }
  Object* object = TRY(receiverObject(args, "Array.prototype.reverse"));
  const uint64_t length = TRY(lengthOfArrayLike(object));
  const OccupiedSteps steps(object, length / 2, {{0}, {length - 1, true}});
  for (uint64_t lower = steps.from(0); lower < length / 2; lower = steps.from(lower + 1)) {
    const uint64_t upper = length - 1 - lower;
    const Value lowerValue = TRY(getElementIfPresent(object, lower));
    const Value upperValue = TRY(getElementIfPresent(object, upper));
    if (lowerValue.isHole() && upperValue.isHole()) continue;
    TRY(setOrDeleteElement(object, lower, upperValue));
    TRY(setOrDeleteElement(object, upper, lowerValue));
  }
  return object;
}

NATIVE(arrayCopyWithin, "Array.prototype.copyWithin", 2, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.copyWithin"));
  const uint64_t length = TRY(lengthOfArrayLike(object));
  const uint64_t to = TRY(relativeIndex(args[0], length, 0));
  const uint64_t from = TRY(relativeIndex(args[1], length, 0));
  const uint64_t count = std::min(std::max(from, TRY(relativeIndex(args[2], length, length))) - from, length - to);
  if (Array* array = writableArray(object); array != nullptr && array->elements->length == length) {
    copyValues(array->elements->data() + to, array->elements->data() + from, count);
  } else {
    TRY(moveElements(object, to, from, count, from < to && to < from + count));
  }
  return object;
}

NATIVE(arrayFill, "Array.prototype.fill", 1, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.fill"));
  const uint64_t length = TRY(lengthOfArrayLike(object));
  const uint64_t start = TRY(relativeIndex(args[1], length, 0));
  const uint64_t end = std::max(start, TRY(relativeIndex(args[2], length, length)));
  if (Array* array = writableArray(object); array != nullptr && end <= array->elements->length) {
    Value* values = array->elements->data() + start;
    std::fill_n(values, end - start, args[0]);
    if (args[0].isCell()) markCards(values, (end - start) * sizeof(Value));
    return array;
  }
  if (!object->isExotic()) TRY(checkElementCount(end - start));
  for (uint64_t index = start; index < end; index++) TRY(setElement(object, index, args[0]));
  return object;
}

}  // namespace jsnap

// The methods of typed arrays that call nothing back. Converting an argument can resize or detach
// the buffer, so each reads the bytes only after all its conversions.
#include <utility>

#include "runtime/builtins/binary/buffer-operations.h"
#include "runtime/builtins/binary/typed-array.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

template <class Word>
std::span<Word> wordsOf(const TypedArray* array) {
  return {reinterpret_cast<Word*>(bytesOf(array).data()), currentLength(array)};
}

void reverseElements(const TypedArray* array) {
  visitWidth(array->type(), [&]<class Word>(Word) {
    const auto words = wordsOf<Word>(array);
    std::reverse(words.begin(), words.end());
  });
}

/// The index of the first or last element from `start` to before `end` that equals the value, or -1.
int64_t search(const TypedArray* array, Value wanted, uint32_t start, uint32_t end, bool backward, bool findsNaN) {
  const ElementType type = array->type();
  end = std::min(end, currentLength(array));
  if (start >= end || !(holdsBigInts(type) ? wanted.isBigInt() : wanted.isNumber())) return -1;
  const uint8_t* data = bytesOf(array).data();
  const auto scan = [&](auto matches) -> int64_t {
    for (uint32_t step = 0; step < end - start; step++) {
      const uint32_t index = backward ? end - 1 - step : start + step;
      if (matches(index)) return index;
    }
    return -1;
  };
  if (holdsFloats(type)) {
    const double number = wanted.asNumber();
    findsNaN &= std::isnan(number);
    return scan([&](uint32_t index) {
      const double element = numberFromBits(type, loadBits(type, data, index));
      return element == number || (findsNaN && std::isnan(element));
    });
  }
  return visitWidth(type, [&]<class Word>(Word) -> int64_t {
    const auto bits = static_cast<Word>(*bitsFromValue(type, wanted));
    if (!strictlyEqual(valueFromBits(type, bits), wanted)) return -1;
    if constexpr (sizeof(Word) == 1) {
      const void* found = backward ? memrchr(data + start, bits, end - start) : memchr(data + start, bits, end - start);
      return found != nullptr ? static_cast<const uint8_t*>(found) - data : -1;
    }
    return scan([&](uint32_t index) { return reinterpret_cast<const Word*>(data)[index] == bits; });
  });
}

template <class Word>
void sortWords(std::span<Word> words) {
  constexpr size_t kRadixSortFrom = 64 * sizeof(Word);
  if (words.size() < kRadixSortFrom) return std::sort(words.begin(), words.end());
  std::string scratch(words.size_bytes(), 0);
  Word* from = words.data();
  auto* to = reinterpret_cast<Word*>(scratch.data());
  for (unsigned shift = 0; shift < 8 * sizeof(Word); shift += 8) {
    uint32_t places[256] = {};
    for (size_t i = 0; i < words.size(); i++) places[from[i] >> shift & 0xff]++;
    if (places[from[0] >> shift & 0xff] == words.size()) continue;
    for (uint32_t next = 0; uint32_t& place : places) next += std::exchange(place, next);
    for (size_t i = 0; i < words.size(); i++) to[places[from[i] >> shift & 0xff]++] = from[i];
    std::swap(from, to);
  }
  if (from != words.data()) std::copy_n(from, words.size(), words.data());
}

/// Recodes the elements so that their order is that of unsigned integers, sorts those, and recodes back.
void sortElements(const TypedArray* array) {
  using enum ElementType;
  const ElementType type = array->type();
  visitWidth(type, [&]<class Word>(Word) {
    constexpr Word kSign = Word{1} << (8 * sizeof(Word) - 1);
    const auto words = wordsOf<Word>(array);
    if (!holdsFloats(type)) {
      const Word bias = type == Int8 || type == Int16 || type == Int32 || type == BigInt64 ? kSign : 0;
      for (Word& word : words) word ^= bias;
      sortWords(words);
      for (Word& word : words) word ^= bias;
      return;
    }
    for (Word& word : words) word = word >= kSign && !std::isnan(numberFromBits(type, word)) ? ~word : word | kSign;
    sortWords(words);
    for (Word& word : words) word = word >= kSign ? word ^ kSign : ~word;
  });
}

}  // namespace

NATIVE(typedCopyWithin, "$TypedArray.prototype.copyWithin", 2, kPure) {
  const char* const method = "%TypedArray%.prototype.copyWithin";
  TypedArray* array = TRY(validateTypedArray(args.thisValue(), method));
  const uint32_t length = currentLength(array);
  const int64_t to = TRY(toRelativeIndex(args[0], length, 0));
  const int64_t from = TRY(toRelativeIndex(args[1], length, 0));
  int64_t count = std::min(TRY(toRelativeIndex(args[2], length, length)) - from, length - to);
  if (count > 0) count = std::min(count, TRY(validLength(array, method)) - std::max(from, to));
  const unsigned shift = elementSizeLog2(array->type());
  uint8_t* data = bytesOf(array).data();
  if (count > 0) std::memmove(data + (to << shift), data + (from << shift), count << shift);
  return array;
}

NATIVE(typedFill, "$TypedArray.prototype.fill", 1, kPure) {
  const char* const method = "%TypedArray%.prototype.fill";
  TypedArray* array = TRY(validateTypedArray(args.thisValue(), method));
  const uint32_t length = currentLength(array);
  const uint64_t bits = TRY(bitsFromValue(array->type(), args[0]));
  const uint32_t start = TRY(toRelativeIndex(args[1], length, 0));
  const uint32_t wantedEnd = TRY(toRelativeIndex(args[2], length, length));
  const uint32_t end = std::min(wantedEnd, TRY(validLength(array, method)));
  if (start >= end) return array;
  visitWidth(array->type(), [&]<class Word>(Word) {
    std::fill_n(&wordsOf<Word>(array)[start], end - start, static_cast<Word>(bits));
  });
  return array;
}

NATIVE(typedIncludes, "$TypedArray.prototype.includes", 1, kPure) {
  const TypedArray* array = TRY(validateTypedArray(args.thisValue(), "%TypedArray%.prototype.includes"));
  const uint32_t length = currentLength(array);
  if (length == 0) return Value::boolean(false);
  const uint32_t start = TRY(toRelativeIndex(args[1], length, 0));
  if (args[0].isUndefined()) return Value::boolean(std::max(start, currentLength(array)) < length);
  return Value::boolean(search(array, args[0], start, length, false, true) >= 0);
}

NATIVE(typedIndexOf, "$TypedArray.prototype.indexOf", 1, kPure) {
  const TypedArray* array = TRY(validateTypedArray(args.thisValue(), "%TypedArray%.prototype.indexOf"));
  const uint32_t length = currentLength(array);
  if (length == 0) return Value::int32(-1);
  return Value::number(search(array, args[0], TRY(toRelativeIndex(args[1], length, 0)), length, false, false));
}

NATIVE(typedLastIndexOf, "$TypedArray.prototype.lastIndexOf", 1, kPure) {
  const TypedArray* array = TRY(validateTypedArray(args.thisValue(), "%TypedArray%.prototype.lastIndexOf"));
  const double length = currentLength(array);
  if (length == 0) return Value::int32(-1);
  const double last = args.count > 1 ? TRY(toIntegerOrInfinity(args[1])) : length;
  const auto end = static_cast<uint32_t>(std::clamp((last < 0 ? last + length : last) + 1, 0.0, length));
  return Value::number(search(array, args[0], 0, end, true, false));
}

NATIVE(typedJoin, "$TypedArray.prototype.join", 1, kPure) {
  const TypedArray* array = TRY(validateTypedArray(args.thisValue(), "%TypedArray%.prototype.join"));
  const uint32_t length = currentLength(array);
  String* separator = args[0].isUndefined() ? String::fromCodeUnit(',') : TRY(toString(args[0]));
  StringBuilder text;
  for (uint32_t i = 0; i < length && !text.overflowed(); i++) {
    if (i != 0) text.append(separator);
    if (const Value element = loadElement(array, i); !element.isUndefined()) text.append(TRY(toString(element)));
  }
  return text.finish();
}

NATIVE(typedReverse, "$TypedArray.prototype.reverse", 0, kPure) {
  reverseElements(TRY(validateTypedArray(args.thisValue(), "%TypedArray%.prototype.reverse")));
  return args.thisValue();
}

NATIVE(typedToReversed, "$TypedArray.prototype.toReversed", 0, kPure) {
  TypedArray* copy =
      TRY(cloneTypedArray(TRY(validateTypedArray(args.thisValue(), "%TypedArray%.prototype.toReversed"))));
  reverseElements(copy);
  return copy;
}

NATIVE(typedSet, "$TypedArray.prototype.set", 1, kPure) {
  const char* const method = "%TypedArray%.prototype.set";
  auto* target = dynamicCast<TypedArray>(args.thisValue());
  if (target == nullptr) return throwTypeError("this is not a typed array.");
  const double offset = args[1].isUndefined() ? 0 : TRY(toIntegerOrInfinity(args[1]));
  if (offset < 0) return throwRangeError("offset is out of bounds");
  const double room = TRY(validLength(target, method)) - offset;
  Object* source = TRY(toObject(args[0]));
  auto* typed = dynamicCast<TypedArray>(source);
  const uint64_t count = typed != nullptr ? TRY(validLength(typed, method)) : TRY(lengthOfArrayLike(source));
  if (typed != nullptr) TRY(requireSameContent(target->type(), typed->type()));
  if (static_cast<double>(count) > room) return throwRangeError("offset is out of bounds");
  const auto index = static_cast<uint32_t>(offset);
  TRY(typed != nullptr ? copyElements(target, index, typed) : copyFromArrayLike(target, index, source, count));
  return Value::undefined();
}

NATIVE(typedSlice, "$TypedArray.prototype.slice", 2, kPure) {
  const char* const method = "%TypedArray%.prototype.slice";
  TypedArray* array = TRY(validateTypedArray(args.thisValue(), method));
  const uint32_t length = currentLength(array);
  const uint32_t start = TRY(toRelativeIndex(args[0], length, 0));
  uint32_t end = std::max(start, TRY(toRelativeIndex(args[1], length, length)));
  TypedArray* result = TRY(createSpecies(array, end - start, method));
  if (start != end) end = std::min(end, TRY(validLength(array, method)));
  if (start >= end) return result;
  if (result->type() != array->type()) {
    for (uint32_t i = start; i < end; i++) TRY(storeElement(result, i - start, loadElement(array, i)));
    return result;
  }
  const unsigned shift = elementSizeLog2(array->type());
  const ByteSpan in = bytesOf(array).subspan(start << shift, (end - start) << shift);
  uint8_t* out = bytesOf(result).data();
  if (bufferOf(result) != bufferOf(array)) {
    std::memcpy(out, in.data(), in.size());
  } else {
    // Where the two overlap, the specification copies forward byte by byte.
    for (const uint8_t& byte : in) *out++ = byte;
  }
  return result;
}

NATIVE(typedWith, "$TypedArray.prototype.with", 2, kPure) {
  TypedArray* array = TRY(validateTypedArray(args.thisValue(), "%TypedArray%.prototype.with"));
  const ElementType type = array->type();
  const uint32_t length = currentLength(array);
  double index = TRY(toIntegerOrInfinity(args[0]));
  if (index < 0) index += length;
  const uint64_t bits = TRY(bitsFromValue(type, args[1]));
  if (index < 0 || index >= currentLength(array)) return throwRangeError("Invalid typed array index");
  TypedArray* copy = TRY(createTypedArray(type, length));
  std::memcpy(copy->fastData(), bytesOf(array).data(), std::min(bytesOf(array).size(), bytesOf(copy).size()));
  for (uint32_t i = currentLength(array); i < length; i++) TRY(storeElement(copy, i, Value::undefined()));
  if (index < length) storeBits(type, copy->fastData(), static_cast<size_t>(index), bits);
  return copy;
}

NATIVE(sortNumerically, "$sortNumerically", 1, kPure) {
  sortElements(TRY(validateTypedArray(args[0], "%TypedArray%.prototype.sort")));
  return args[0];
}

}  // namespace jsnap

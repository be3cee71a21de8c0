// A JavaScript value in 64 bits. The upper half is a small tag and the lower an int32 or a cage
// offset; anything from 2^36 up is a double plus 2^36. Objects have tag zero, so an object is its
// own offset, and zeroed memory is `undefined`.
#pragma once

#include <bit>
#include <type_traits>

#include "runtime/heap/cell.h"

namespace jsnap {

struct Object;
struct String;
struct Symbol;
struct BigInt;

class Value {
 public:
  enum class Tag : uint32_t { Object, Int32, String, Symbol, BigInt, Internal };
  /// With tag Object. The hole marks what is absent or uninitialised; Exception is never stored.
  enum Oddball : uint8_t { kUndefined, kNull, kFalse, kTrue, kHole, kException, kOddballCount };
  static constexpr uint64_t kInt32Bits = uint64_t{1} << 32;
  static constexpr uint64_t kDoubleBias = uint64_t{1} << 36;
  static constexpr uint64_t kCanonicalNaN = 0x7ff8000000000000;

  constexpr Value() = default;
  Value(const Object* object) : bits_(offsetOf(object)) {}
  Value(const String* string) : Value(Tag::String, offsetOf(string)) {}
  Value(const Symbol* symbol) : Value(Tag::Symbol, offsetOf(symbol)) {}
  Value(const BigInt* bigint) : Value(Tag::BigInt, offsetOf(bigint)) {}
  constexpr Value(Tag tag, uint32_t payload) : bits_(static_cast<uint64_t>(tag) << 32 | payload) {}

  static constexpr Value fromBits(uint64_t bits) { return std::bit_cast<Value>(bits); }
  static constexpr Value undefined() { return fromBits(kUndefined); }
  static constexpr Value null() { return fromBits(kNull); }
  static constexpr Value hole() { return fromBits(kHole); }
  static constexpr Value boolean(bool value) { return fromBits(kFalse + value); }
  static constexpr Value int32(int32_t value) { return {Tag::Int32, static_cast<uint32_t>(value)}; }
  /// A cell that programs never see as such.
  static Value internal(const Cell* cell) { return {Tag::Internal, offsetOf(cell)}; }
  static Value objectOrNull(const Object* object) { return object != nullptr ? Value(object) : null(); }
  /// Stays a double even if integral. A NaN must come from arithmetic, not from a buffer.
  static constexpr Value rawDouble(double value) { return fromBits(std::bit_cast<uint64_t>(value) + kDoubleBias); }
  /// An int32 where that is exact. Any NaN is safe here.
  static Value number(double value) {
    if (value >= INT32_MIN && value <= INT32_MAX) {
      const auto integer = static_cast<int32_t>(value);
      if (std::bit_cast<uint64_t>(static_cast<double>(integer)) == std::bit_cast<uint64_t>(value))
        return int32(integer);
    }
    return value == value ? rawDouble(value) : fromBits(kCanonicalNaN + kDoubleBias);
  }
  template <class T>
    requires std::is_integral_v<T>
  static constexpr Value number(T value) {
    const auto narrow = static_cast<int32_t>(value);
    const bool fits = static_cast<T>(narrow) == value && (std::is_signed_v<T> || narrow >= 0);
    return fits ? int32(narrow) : rawDouble(static_cast<double>(value));
  }

  constexpr uint64_t bits() const { return bits_; }
  constexpr uint32_t payload() const { return static_cast<uint32_t>(bits_); }
  constexpr Tag tag() const { return static_cast<Tag>(bits_ >> 32); }

  constexpr bool isUndefined() const { return bits_ == kUndefined; }
  constexpr bool isNull() const { return bits_ == kNull; }
  constexpr bool isNullish() const { return bits_ <= kNull; }
  constexpr bool isBoolean() const { return bits_ - kFalse <= 1; }
  constexpr bool isTrue() const { return bits_ == kTrue; }
  constexpr bool isHole() const { return bits_ == kHole; }
  constexpr bool isOddball() const { return bits_ < kOddballCount; }
  constexpr bool isObjectOrOddball() const { return bits_ < kInt32Bits; }
  constexpr bool isObject() const { return bits_ - kOddballCount < kInt32Bits - kOddballCount; }
  constexpr bool isInt32() const { return tag() == Tag::Int32; }
  /// A double may hold an integral value: machine code does not normalise.
  constexpr bool isDouble() const { return bits_ >= kDoubleBias; }
  constexpr bool isNumber() const { return isInt32() || isDouble(); }
  constexpr bool isString() const { return tag() == Tag::String; }
  constexpr bool isSymbol() const { return tag() == Tag::Symbol; }
  constexpr bool isBigInt() const { return tag() == Tag::BigInt; }
  constexpr bool isInternal() const { return tag() == Tag::Internal; }
  constexpr bool isCell() const { return !isOddball() && !isNumber(); }

  constexpr int32_t asInt32() const { return static_cast<int32_t>(bits_); }
  constexpr double asDouble() const { return std::bit_cast<double>(bits_ - kDoubleBias); }
  constexpr double asNumber() const { return isInt32() ? asInt32() : asDouble(); }
  template <class T>
  T* as() const {
    return atOffset<T>(payload());
  }
  Object* asObject() const { return as<Object>(); }
  String* asString() const { return as<String>(); }
  Symbol* asSymbol() const { return as<Symbol>(); }
  BigInt* asBigInt() const { return as<BigInt>(); }

  /// The same bits, which is not any of the language's equalities.
  constexpr bool operator==(const Value&) const = default;

 private:
  uint64_t bits_ = kUndefined;
};

/// A value inside a cell. Assignment runs the write barrier.
struct HeapValue : Value {
  HeapValue() = default;
  HeapValue(const HeapValue&) = default;
  HeapValue& operator=(const HeapValue& other) { return *this = static_cast<Value>(other); }
  HeapValue& operator=(Value value) {
    init(value);
    markCard(this);
    return *this;
  }
  /// Without the barrier: only when nothing was allocated since this field's own cell.
  void init(Value value) { Value::operator=(value); }
};

/// memmove with the write barrier.
inline void copyValues(HeapValue* to, const Value* from, size_t count) {
  __builtin_memmove(static_cast<void*>(to), from, count * sizeof(Value));
  markCards(to, count * sizeof(Value));
}

}  // namespace jsnap

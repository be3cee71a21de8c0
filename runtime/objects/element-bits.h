// Between values and the bits in a buffer.
#pragma once

#include <cmath>
#include <cstring>

#include "runtime/objects/bigint-conversions.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/typed-array.h"

namespace jsnap {

constexpr bool holdsBigInts(ElementType type) { return type >= ElementType::BigInt64; }
constexpr bool holdsFloats(ElementType type) { return type >= ElementType::Float32 && !holdsBigInts(type); }

/// Calls the visitor with a zero of the unsigned type that is as wide as an element.
template <class Visitor>
[[gnu::always_inline]] inline decltype(auto) visitWidth(ElementType type, Visitor&& visitor) {
  switch (elementSizeLog2(type)) {
    case 0: return visitor(uint8_t{});
    case 1: return visitor(uint16_t{});
    case 2: return visitor(uint32_t{});
    default: return visitor(uint64_t{});
  }
}

inline uint64_t loadBits(ElementType type, const uint8_t* data, size_t index) {
  return visitWidth(type, [&](auto bits) -> uint64_t {
    std::memcpy(&bits, data + index * sizeof bits, sizeof bits);
    return bits;
  });
}

inline void storeBits(ElementType type, uint8_t* data, size_t index, uint64_t bits) {
  visitWidth(type, [&](auto width) { std::memcpy(data + index * sizeof width, &bits, sizeof width); });
}

inline double numberFromBits(ElementType type, uint64_t bits) {
  switch (type) {
    case ElementType::Int8: return static_cast<int8_t>(bits);
    case ElementType::Int16: return static_cast<int16_t>(bits);
    case ElementType::Int32: return static_cast<int32_t>(bits);
    case ElementType::Float16: return std::bit_cast<_Float16>(static_cast<uint16_t>(bits));
    case ElementType::Float32: return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case ElementType::Float64: return std::bit_cast<double>(bits);
    default: return static_cast<uint32_t>(bits);
  }
}

/// Bits above the element's width have no meaning.
inline uint64_t bitsFromNumber(ElementType type, double number) {
  switch (type) {
    case ElementType::Uint8Clamped: return number > 0 ? static_cast<uint8_t>(std::rint(std::fmin(number, 255))) : 0;
    case ElementType::Float16: return std::bit_cast<uint16_t>(static_cast<_Float16>(number));
    case ElementType::Float32: return std::bit_cast<uint32_t>(static_cast<float>(number));
    case ElementType::Float64: return std::bit_cast<uint64_t>(number);
    default: return static_cast<uint32_t>(doubleToInt32(number));
  }
}

inline Value valueFromBits(ElementType type, uint64_t bits) {
  if (!holdsBigInts(type)) return Value::number(numberFromBits(type, bits));
  return type == ElementType::BigInt64 ? BigInt::fromInt64(static_cast<int64_t>(bits)) : bigIntFromUint64(bits);
}

}  // namespace jsnap

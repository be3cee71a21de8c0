// Big integers: immutable, as sign and magnitude.
#pragma once

#include "runtime/objects/string.h"

namespace jsnap {

enum class Arithmetic : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Exponentiate,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,
  ShiftRightUnsigned,
};

struct BigInt : Cell {
  static constexpr CellKind kKind = CellKind::BigInt;
  static constexpr uint32_t kNegative = 1 << 8;
  uint32_t limbCount;  // 64-bit limbs follow, least first. The last is not zero.

  static BigInt* fromInt64(int64_t value);
  static BigInt* fromLimbs(bool isNegative, std::span<const uint64_t> magnitude) {
    while (!magnitude.empty() && magnitude.back() == 0) magnitude = magnitude.first(magnitude.size() - 1);
    auto* made = allocateCell<BigInt>(magnitude.size_bytes());
    if (isNegative && !magnitude.empty()) made->header |= kNegative;
    made->limbCount = magnitude.size();
    for (size_t i = 0; i < magnitude.size(); i++) made->limbs()[i] = magnitude[i];
    return made;
  }
  /// StringToBigInt: null if the text is no integer.
  static BigInt* parse(String* text);
  static Result<BigInt*> apply(Arithmetic op, BigInt* left, BigInt* right);
  /// Negative, zero or positive. The double is not NaN.
  static int compare(BigInt* left, BigInt* right);
  static int compare(BigInt* left, double right);

  uint64_t* limbs() { return reinterpret_cast<uint64_t*>(this + 1); }
  bool isZero() const { return limbCount == 0; }
  bool isUnsignedWord() const { return limbCount <= 1 && !has(kNegative); }
  String* toString(unsigned radix = 10);
  double toDouble();
};

}  // namespace jsnap

// Arithmetic on natural numbers that are arrays of 64-bit limbs, least first. It knows nothing of the heap.
// A result may lie exactly over an operand only in the functions that are defined here.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace jsnap::limbs {

using Limb = uint64_t;
using Wide = unsigned __int128;
using Number = std::span<const Limb>;
inline constexpr unsigned kBits = 64;

inline Number trimmed(Number number) {
  while (!number.empty() && number.back() == 0) number = number.first(number.size() - 1);
  return number;
}

/// Of one length, or both trimmed.
inline int compare(Number left, Number right) {
  if (left.size() != right.size()) return left.size() < right.size() ? -1 : 1;
  for (size_t i = left.size(); i-- != 0;) {
    if (left[i] != right[i]) return left[i] < right[i] ? -1 : 1;
  }
  return 0;
}

/// `step` is one limb's addition or subtraction with carry.
template <class Step>
[[gnu::always_inline]] inline Limb ripple(Limb* out, Number left, Number right, Step step) {
  constexpr size_t kRun = 8;  // Within a run the carry stays in the processor's flag.
  Limb carry = 0;
  size_t i = 0;
  for (; i + kRun <= right.size(); i += kRun) {
#pragma unroll
    for (size_t j = 0; j < kRun; j++) out[i + j] = step(left[i + j], right[i + j], carry);
  }
  for (; i < right.size(); i++) out[i] = step(left[i], right[i], carry);
  for (; i < left.size() && carry != 0; i++) out[i] = step(left[i], 0, carry);
  if (out != left.data()) std::copy(left.begin() + static_cast<ptrdiff_t>(i), left.end(), out + i);
  return carry;
}

// These write as many limbs as `left` has, which `right` does not exceed, and give the carry or borrow.
inline Limb add(Limb* out, Number left, Number right) {
  return ripple(out, left, right, [](Limb a, Limb b, Limb& carry) { return __builtin_addcl(a, b, carry, &carry); });
}
inline Limb subtract(Limb* out, Number left, Number right) {
  return ripple(out, left, right, [](Limb a, Limb b, Limb& carry) { return __builtin_subcl(a, b, carry, &carry); });
}
inline Limb addTo(std::span<Limb> target, Number amount) { return add(target.data(), target, amount); }
inline Limb subtractFrom(std::span<Limb> target, Number amount) { return subtract(target.data(), target, amount); }
inline constexpr Limb kOne[] = {1};

/// number * factor + carry. Gives the limb above those written.
inline Limb multiplyByLimb(Limb* out, Number number, Limb factor, Limb carry = 0) {
  for (const Limb limb : number) {
    const Wide product = Wide{limb} * factor + carry;
    *out++ = static_cast<Limb>(product);
    carry = static_cast<Limb>(product >> kBits);
  }
  return carry;
}

/// Divides `high` and `low` together, where `high` is less than the divisor. It becomes the remainder.
inline Limb divideStep(Limb& high, Limb low, Limb divisor) {
  asm("divq %2" : "+a"(low), "+d"(high) : "r"(divisor) : "cc");
  return low;
}

/// Gives the remainder. `out` may be null.
inline Limb divideByLimb(Limb* out, Number number, Limb divisor) {
  Limb remainder = 0;
  for (size_t i = number.size(); i-- != 0;) {
    const Limb quotient = divideStep(remainder, number[i], divisor);
    if (out != nullptr) out[i] = quotient;
  }
  return remainder;
}

/// By less than a limb. Gives the bits that leave at the top.
Limb shiftLeft(Limb* out, Number number, unsigned bits);
void shiftRight(Limb* out, Number number, unsigned bits);

/// Writes as many limbs as the two have together.
void multiply(Limb* out, Number left, Number right);
/// The same by number-theoretic transforms, which pays for long numbers.
void multiplyByTransform(Limb* out, Number left, Number right);
/// Trimmed.
std::vector<Limb> product(Number left, Number right);

/// The divisor is trimmed, and no longer than the dividend. The quotient has one limb more than the difference of their
/// lengths, and the remainder as many as the divisor. Either may be null.
void divide(Limb* quotient, Limb* remainder, Number dividend, Number divisor);

/// The number is trimmed.
std::string toDigits(Number number, unsigned radix);
/// From the digits' values, the highest first.
std::vector<Limb> fromDigits(std::span<const uint8_t> digits, unsigned radix);

}  // namespace jsnap::limbs

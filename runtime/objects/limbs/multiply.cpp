// Shifts, and multiplication: by columns, by Karatsuba's method or by transforms, as the lengths grow.
#include <memory>

#include "runtime/objects/limbs/limbs.h"

namespace jsnap::limbs {
namespace {

constexpr size_t kKaratsubaFrom = 32;
constexpr size_t kTransformFrom = 900;

/// `right` is not the longer one.
void multiplyByColumns(Limb* out, Number left, Number right) {
  Limb low = 0;
  Limb middle = 0;
  for (size_t column = 0; column + 1 < left.size() + right.size(); column++) {
    Limb high = 0;
    const size_t end = std::min(column + 1, right.size());
#pragma unroll 4
    for (size_t i = column < left.size() ? 0 : column + 1 - left.size(); i < end; i++) {
      const Wide term = Wide{left[column - i]} * right[i];
      asm("addq %3, %0; adcq %4, %1; adcq $0, %2"
          : "+&r"(low), "+&r"(middle), "+r"(high)
          : "r"(static_cast<Limb>(term)), "r"(static_cast<Limb>(term >> kBits))
          : "cc");
    }
    *out++ = low;
    low = middle;
    middle = high;
  }
  *out = low;
}

/// Writes the distance, as long as `left`, and tells whether `right` is the greater.
bool distance(Limb* out, Number left, Number right) {
  const bool isNegative = compare(trimmed(left), trimmed(right)) < 0;
  if (!isNegative) return subtract(out, left, right) != 0;
  subtract(out, right, left.first(right.size()));
  std::fill(out + right.size(), out + left.size(), 0);
  return true;
}

/// `scratch` has room for scratchFor(the longer length).
void multiplyWith(Limb* scratch, Limb* out, Number left, Number right) {
  if (left.size() < right.size()) std::swap(left, right);
  if (right.size() < kKaratsubaFrom) return multiplyByColumns(out, left, right);
  const size_t half = (left.size() + 1) / 2;
  const size_t total = left.size() + right.size();
  const std::span<Limb> above(out + half, total - half);
  if (right.size() <= half) {
    multiplyWith(scratch, out, left.first(half), right);
    std::fill(out + half + right.size(), out + total, 0);
    multiplyWith(scratch + above.size(), scratch, left.subspan(half), right);
    addTo(above, {scratch, above.size()});
    return;
  }
  multiplyWith(scratch, out, left.first(half), right.first(half));
  multiplyWith(scratch, out + 2 * half, left.subspan(half), right.subspan(half));
  // The middle term is the two products just made, less that of the halves' differences.
  const std::span<Limb> cross(scratch, 2 * half);
  const std::span<Limb> middle(scratch + 2 * half, 2 * half + 1);
  const bool isNegative = distance(&middle[0], left.first(half), left.subspan(half)) !=
                          distance(&middle[half], right.first(half), right.subspan(half));
  multiplyWith(middle.data() + middle.size(), cross.data(), middle.first(half), middle.subspan(half, half));
  middle.back() = add(middle.data(), {out, 2 * half}, {out + 2 * half, total - 2 * half});
  isNegative ? addTo(middle, cross) : subtractFrom(middle, cross);
  addTo(above, trimmed(middle));
}

/// Each level takes four halves and a limb, and rounds its half up.
size_t scratchFor(size_t length) { return 4 * length + 5 * size_t{kBits}; }

}  // namespace

Limb shiftLeft(Limb* out, Number number, unsigned bits) {
  if (bits == 0 || number.empty()) {
    std::ranges::copy(number, out);
    return 0;
  }
  out[0] = number[0] << bits;
  for (size_t i = 1; i < number.size(); i++) out[i] = number[i] << bits | number[i - 1] >> (kBits - bits);
  return number.back() >> (kBits - bits);
}

void shiftRight(Limb* out, Number number, unsigned bits) {
  if (bits == 0 || number.empty()) {
    std::ranges::copy(number, out);
    return;
  }
  for (size_t i = 0; i + 1 < number.size(); i++) out[i] = number[i] >> bits | number[i + 1] << (kBits - bits);
  out[number.size() - 1] = number.back() >> bits;
}

void multiply(Limb* out, Number left, Number right) {
  if (left.size() < right.size()) std::swap(left, right);
  if (right.size() <= 1) {
    const Limb carry = multiplyByLimb(out, left, right.empty() ? 0 : right[0]);
    if (!right.empty()) out[left.size()] = carry;
  } else if (right.size() < kKaratsubaFrom) {
    multiplyByColumns(out, left, right);
  } else if (right.size() < kTransformFrom) {
    multiplyWith(std::make_unique_for_overwrite<Limb[]>(scratchFor(left.size())).get(), out, left, right);
  } else {
    multiplyByTransform(out, left, right);
  }
}

std::vector<Limb> product(Number left, Number right) {
  std::vector<Limb> result(left.size() + right.size());
  multiply(result.data(), left, right);
  result.resize(trimmed(result).size());
  return result;
}

}  // namespace jsnap::limbs

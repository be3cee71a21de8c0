// Multiplication in n log n steps. The limbs are convolved modulo three primes, whose product exceeds any column's sum,
// and the Chinese remainder theorem joins the results.
#include <array>
#include <bit>

#include "runtime/objects/limbs/limbs.h"

namespace jsnap::limbs {
namespace {

/// Montgomery arithmetic modulo a prime below 2^62. A value "in form" is multiplied by 2^64.
struct Field {
  Limb prime;
  Limb generator;
  Limb inverse = [this] {
    Limb found = prime;
    for (int step = 0; step < 5; step++) found *= 2 - prime * found;
    return found;
  }();

  /// a * b / 2^64, below twice the prime. The product is below the prime times 2^64.
  constexpr Limb times(Limb a, Limb b) const {
    const Wide whole = Wide{a} * b;
    return static_cast<Limb>(whole >> kBits) + prime -
           static_cast<Limb>(Wide{static_cast<Limb>(whole) * inverse} * prime >> kBits);
  }
  constexpr Limb belowTwice(Limb a) const { return std::min(a, a - 2 * prime); }
  constexpr Limb reduced(Limb a) const { return std::min(a, a - prime); }
  constexpr Limb inForm(Limb a) const { return static_cast<Limb>((Wide{a} << kBits) % prime); }
  /// Both in form.
  constexpr Limb power(Limb base, Limb exponent) const {
    Limb result = inForm(1);
    for (; exponent != 0; exponent >>= 1, base = reduced(times(base, base))) {
      if ((exponent & 1) != 0) result = reduced(times(result, base));
    }
    return result;
  }
  /// In form.
  constexpr Limb reciprocal(Limb a) const { return power(inForm(a), prime - 2); }
};

/// In increasing order.
constexpr Field kFields[] = {{(Limb{27} << 56) + 1, 5}, {(Limb{69} << 55) + 1, 5}, {(Limb{29} << 57) + 1, 3}};

/// The roots of unity in bit-reversed order: block k of any level is split by the k-th, into blocks 2k and 2k + 1.
void fillRoots(Field field, Limb generator, std::span<Limb> roots) {
  roots[0] = field.inForm(1);
  for (size_t filled = 1; filled < roots.size(); filled *= 2) {
    const Limb root = field.power(generator, (field.prime - 1) / (4 * filled));
    for (size_t i = 0; i < filled; i++) roots[filled + i] = field.reduced(field.times(roots[i], root));
  }
}

/// Up to here a block fits in the first cache, and is done a level at a time.
constexpr size_t kCachedLength = 1024;

/// Values stay below four times the prime.
void forward(Field field, const Limb* roots, Limb* values, size_t length, size_t block) {
  for (size_t half = length / 2, count = 1; half != 0; half /= 2, count *= 2) {
    for (size_t i = 0; i < count; i++) {
      const Limb root = roots[block * count + i];
      for (Limb *at = values + 2 * half * i, *end = at + half; at != end; at++) {
        const Limb kept = field.belowTwice(at[0]);
        const Limb turned = field.times(at[half], root);
        at[0] = kept + turned;
        at[half] = kept - turned + 2 * field.prime;
      }
    }
    if (length <= kCachedLength) continue;
    forward(field, roots, values, half, 2 * block);
    return forward(field, roots, values + half, half, 2 * block + 1);
  }
}

/// With the inverse roots. Values stay below twice the prime, and come out multiplied by the length.
void backward(Field field, const Limb* roots, Limb* values, size_t length, size_t block) {
  size_t half = 1;
  if (length > kCachedLength) {
    half = length / 2;
    backward(field, roots, values, half, 2 * block);
    backward(field, roots, values + half, half, 2 * block + 1);
  }
  for (size_t count = length / 2 / half; count != 0; half *= 2, count /= 2) {
    for (size_t i = 0; i < count; i++) {
      const Limb root = roots[block * count + i];
      for (Limb *at = values + 2 * half * i, *end = at + half; at != end; at++) {
        const Limb difference = at[0] - at[half] + 2 * field.prime;
        at[0] = field.belowTwice(at[0] + at[half]);
        at[half] = field.times(difference, root);
      }
    }
  }
}

/// Each column's sum, modulo the prime.
std::vector<Limb> convolve(Field field, Number left, Number right, size_t length) {
  std::vector<Limb> roots(length / 2);
  fillRoots(field, field.inForm(field.generator), roots);
  const auto transformed = [&](Number number) {
    std::vector<Limb> values(length);
    // In form, which the division by the length takes out again.
    const Limb factor = field.inForm(field.inForm(1));
    std::ranges::transform(number, values.begin(), [&](Limb limb) { return field.times(limb, factor); });
    forward(field, roots.data(), values.data(), length, 0);
    return values;
  };
  std::vector<Limb> values = transformed(left);
  const bool isSquare = left.data() == right.data() && left.size() == right.size();
  const std::vector<Limb> others = isSquare ? std::vector<Limb>() : transformed(right);
  for (size_t i = 0; i < length; i++)
    values[i] = field.times(field.belowTwice(values[i]), field.belowTwice(isSquare ? values[i] : others[i]));
  fillRoots(field, field.reciprocal(field.generator), roots);
  backward(field, roots.data(), values.data(), length, 0);
  const Limb scale = field.prime - (field.prime - 1) / length;
  for (Limb& value : values) value = field.reduced(field.times(value, scale));
  return values;
}

/// By Garner's method: the column is r0 + p0 * (x1 + p1 * x2).
void joinColumns(std::span<Limb> out, const std::array<std::vector<Limb>, 3>& residues) {
  constexpr Field kFirst = kFields[0];
  constexpr Field kSecond = kFields[1];
  constexpr Field kThird = kFields[2];
  constexpr Limb kOverFirstInSecond = kSecond.reciprocal(kFirst.prime);
  constexpr Limb kOverFirstInThird = kThird.reciprocal(kFirst.prime);
  constexpr Limb kOverSecondInThird = kThird.reciprocal(kSecond.prime);
  Wide carry = 0;
  for (size_t i = 0; i + 1 < out.size(); i++) {
    const Limb r0 = residues[0][i];
    const Limb x1 = kSecond.reduced(kSecond.times(residues[1][i] + kSecond.prime - r0, kOverFirstInSecond));
    const Limb quotient = kThird.times(residues[2][i] + kThird.prime - r0, kOverFirstInThird);
    const Limb x2 = kThird.reduced(kThird.times(quotient + kThird.prime - x1, kOverSecondInThird));
    const Wide upper = Wide{x2} * kSecond.prime + x1;
    const Wide low = Wide{static_cast<Limb>(upper)} * kFirst.prime + r0 + static_cast<Limb>(carry);
    out[i] = static_cast<Limb>(low);
    carry = (carry >> kBits) + (low >> kBits) + (upper >> kBits) * kFirst.prime;
  }
  out.back() = static_cast<Limb>(carry);
}

}  // namespace

void multiplyByTransform(Limb* out, Number left, Number right) {
  if (left.size() < right.size()) std::swap(left, right);
  const size_t total = left.size() + right.size();
  const size_t length = std::bit_ceil(total - 1);
  // Where much of the transform would be padding, fill one of half the length and multiply the rest apart.
  if (total < length / 4 * 3 && right.size() < length / 8 * 3) {
    const size_t fitting = length / 2 - right.size();
    multiply(out, left.first(fitting), right);
    std::fill(out + length / 2, out + total, 0);
    addTo({out + fitting, total - fitting}, product(left.subspan(fitting), right));
    return;
  }
  joinColumns({out, total}, {convolve(kFields[0], left, right, length), convolve(kFields[1], left, right, length),
                             convolve(kFields[2], left, right, length)});
}

}  // namespace jsnap::limbs

// Division: a limb at a time (Knuth's algorithm D), by halves (Burnikel and Ziegler), or by a reciprocal (Barrett).
#include <array>
#include <bit>

#include "runtime/objects/limbs/limbs.h"

namespace jsnap::limbs {
namespace {

constexpr size_t kHalvesFrom = 40;
constexpr size_t kReciprocalFrom = 6000;

/// Gives the borrow.
Limb subtractMultiple(Limb* target, Number number, Limb factor) {
  Limb borrow = 0;
#pragma unroll 4
  for (const Limb limb : number) {
    const Wide term = Wide{limb} * factor;
    Limb high = static_cast<Limb>(term >> kBits);
    // The borrow comes last, so that the next limb waits for little.
    asm("subq %2, %0; adcq $0, %1; subq %3, %0; adcq $0, %1"
        : "+&r"(*target++), "+&r"(high)
        : "r"(static_cast<Limb>(term)), "r"(borrow)
        : "cc");
    borrow = high;
  }
  return borrow;
}

/// Too large by one at most.
Limb estimateLimb(const Limb* top, Number divisor) {
  const Limb leading = divisor.back();
  if (top[0] == leading) return ~Limb{0};
  Limb rest = top[0];
  Limb estimate = divideStep(rest, top[-1], leading);
  while (Wide{estimate} * divisor.end()[-2] > (Wide{rest} << kBits | top[-2])) {
    estimate--;
    if (__builtin_add_overflow(rest, leading, &rest)) break;
  }
  return estimate;
}

// In the functions below the divisor has its top bit set, and two limbs or more. `rest` starts as the dividend, of as
// many limbs as the quotient and the divisor together, and ends with the remainder in its low limbs.

/// The dividend's top limbs are less than the divisor, so the quotient fits.
void divideFitting(std::span<Limb> quotient, Limb* rest, Number divisor);

void divideByLimbs(std::span<Limb> quotient, Limb* rest, Number divisor) {
  const size_t length = divisor.size();
  for (size_t i = quotient.size(); i-- != 0;) {
    Limb estimate = estimateLimb(&rest[i + length], divisor);
    Limb top = rest[i + length] - subtractMultiple(&rest[i], divisor, estimate);
    for (; top != 0; estimate--) top += addTo({&rest[i], length}, divisor);
    quotient[i] = estimate;
  }
}

/// Gives the quotient's bit that does not fit.
Limb divideAny(std::span<Limb> quotient, Limb* rest, Number divisor) {
  const std::span<Limb> top(rest + quotient.size(), divisor.size());
  const bool overflows = compare(top, divisor) >= 0;
  if (overflows) subtractFrom(top, divisor);
  divideFitting(quotient, rest, divisor);
  return overflows ? 1 : 0;
}

/// For a quotient shorter than the divisor: dividing by as many of its top limbs is nearly right.
void divideByTop(std::span<Limb> quotient, Limb* rest, Number divisor) {
  const Number ignored = divisor.first(divisor.size() - quotient.size());
  const Limb overflow = divideAny(quotient, rest + ignored.size(), divisor.last(quotient.size()));
  const std::span<Limb> remainder(rest, divisor.size());
  Limb borrow = subtractFrom(remainder, product(quotient, ignored));
  if (overflow != 0) borrow += subtractFrom(remainder.last(ignored.size()), ignored);
  while (borrow != 0) {
    subtractFrom(quotient, kOne);
    borrow -= addTo(remainder, divisor);
  }
}

/// B^2n / divisor for its n limbs, or a few units less, in n + 1 limbs. Newton's step doubles the limbs that are right.
std::vector<Limb> reciprocalOf(Number divisor) {
  const size_t length = divisor.size();
  std::vector<Limb> result(length + 1);
  if (length < kReciprocalFrom / 8) {
    std::vector<Limb> ones(2 * length, ~Limb{0});
    result.back() = divideAny({result.data(), length}, ones.data(), divisor);
    return result;
  }
  const size_t known = length / 2 + 2;
  std::vector<Limb> rough = reciprocalOf(divisor.last(known));
  // Now it is too small for the whole divisor too, whose further limbs make the reciprocal at most four units less.
  subtractFrom(rough, std::array{Limb{4}});
  std::vector<Limb> shortfall = product(divisor, rough);
  for (Limb& limb : shortfall) limb = ~limb;
  const std::vector<Limb> correction = product(rough, trimmed(Number(shortfall).subspan(known - 1)));
  std::ranges::copy(rough, result.end() - std::ssize(rough));
  if (correction.size() > known + 1) addTo(result, Number(correction).subspan(known + 1));
  return result;
}

/// In steps of half the divisor's length, which one reciprocal of that length serves.
void divideByReciprocal(std::span<Limb> quotient, Limb* rest, Number divisor) {
  const size_t step = divisor.size() / 2 + 1;
  std::vector<Limb> reciprocal = reciprocalOf(divisor.last(step));
  subtractFrom(reciprocal, std::array{Limb{4}});
  for (size_t end = quotient.size(); end != 0;) {
    const size_t count = std::min(end, step);
    end -= count;
    const std::span<Limb> part = quotient.subspan(end, count);
    const std::span<Limb> window(rest + end, count + divisor.size());
    // Never too large, and a few units too small at most.
    const std::vector<Limb> scaled = product(window.last(count), reciprocal);
    std::ranges::fill(part, 0);
    if (scaled.size() > step) std::ranges::copy(Number(scaled).subspan(step), part.begin());
    subtractFrom(window, product(part, divisor));
    while (compare(trimmed(window), divisor) >= 0) {
      subtractFrom(window, divisor);
      addTo(part, kOne);
    }
  }
}

void divideFitting(std::span<Limb> quotient, Limb* rest, Number divisor) {
  if (std::min(quotient.size(), divisor.size()) < kHalvesFrom) return divideByLimbs(quotient, rest, divisor);
  if (quotient.size() < divisor.size()) return divideByTop(quotient, rest, divisor);
  if (divisor.size() >= kReciprocalFrom) return divideByReciprocal(quotient, rest, divisor);
  const size_t low = quotient.size() / 2;
  divideFitting(quotient.subspan(low), rest + low, divisor);
  divideFitting(quotient.first(low), rest, divisor);
}

}  // namespace

void divide(Limb* quotient, Limb* remainder, Number dividend, Number divisor) {
  if (divisor.size() == 1) {
    const Limb rest = divideByLimb(quotient, dividend, divisor[0]);
    if (remainder != nullptr) *remainder = rest;
    return;
  }
  // Room for the two after a shift, and for a quotient. Most numbers are small enough for the stack.
  const size_t needed = 2 * (dividend.size() + 1);
  Limb small[256];
  std::vector<Limb> large(needed > std::size(small) ? needed : 0);
  Limb* rest = large.empty() ? small : large.data();
  Limb* shifted = rest + dividend.size() + 1;
  const unsigned bits = std::countl_zero(divisor.back());
  rest[dividend.size()] = shiftLeft(rest, dividend, bits);
  shiftLeft(shifted, divisor, bits);
  if (quotient == nullptr) quotient = shifted + divisor.size();
  divideFitting({quotient, dividend.size() + 1 - divisor.size()}, rest, {shifted, divisor.size()});
  if (remainder != nullptr) shiftRight(remainder, {rest, divisor.size()}, bits);
}

}  // namespace jsnap::limbs

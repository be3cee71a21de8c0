// Numbers to and from digits. A long one is cut in two at a power of the radix.
#include "runtime/base/digits.h"

#include <bit>

#include "runtime/objects/limbs/limbs.h"

namespace jsnap::limbs {
namespace {

constexpr size_t kCutFrom = 24;

/// The greatest power of a radix that a limb holds.
struct Chunk {
  Limb value = 1;
  size_t digits = 0;

  constexpr explicit Chunk(unsigned radix) {
    for (; value <= ~Limb{0} / radix; digits++) value *= radix;
  }
};

class Converter {
 public:
  explicit Converter(unsigned radix) : radix_(radix), chunk_(radix == 10 ? kDecimal : Chunk(radix)) {}

  /// Writes backwards from `end`, over zeros.
  void write(Number number, char* end) {
    if (number.size() < kCutFrom) return writeByChunks(number, end);
    const size_t level = std::bit_width(number.size() * 2 / 3) - 1;
    const Number divisor = power(level);
    std::vector<Limb> high(number.size() - divisor.size() + 1);
    std::vector<Limb> low(divisor.size());
    divide(high.data(), low.data(), number, divisor);
    write(trimmed(low), end);
    write(trimmed(high), end - (chunk_.digits << level));
  }

  std::vector<Limb> read(std::span<const uint8_t> digits) {
    const size_t chunks = digits.size() / chunk_.digits;
    if (chunks < 2 * kCutFrom) return readByChunks(digits);
    const size_t level = std::bit_width(chunks * 2 / 3) - 1;
    const size_t lowDigits = chunk_.digits << level;
    const std::vector<Limb> high = read(digits.first(digits.size() - lowDigits));
    std::vector<Limb> number = product(high, power(level));
    const std::vector<Limb> low = read(digits.last(lowDigits));
    number.resize(std::max(number.size(), low.size()) + 1);
    addTo(number, low);
    number.resize(trimmed(number).size());
    return number;
  }

  size_t mostDigits(Number number) const { return number.size() * (chunk_.digits + 1); }

 private:
  static constexpr Chunk kDecimal{10};

  /// The chunk to the power of 2^level.
  Number power(size_t level) {
    if (powers_.empty()) powers_.push_back({chunk_.value});
    while (powers_.size() <= level) powers_.push_back(product(powers_.back(), powers_.back()));
    return powers_[level];
  }

  void writeByChunks(Number number, char* end) const {
    Limb rest[kCutFrom];
    for (; !number.empty(); number = trimmed({rest, number.size()}), end -= chunk_.digits) {
      Limb chunk = divideByLimb(rest, number, chunk_.value);
      char* at = end;
      // Division by a constant is several times quicker.
      for (; chunk != 0 && radix_ == 10; chunk /= 10) *--at = kDigitCharacters[chunk % 10];
      for (; chunk != 0; chunk /= radix_) *--at = kDigitCharacters[chunk % radix_];
    }
  }

  std::vector<Limb> readByChunks(std::span<const uint8_t> digits) const {
    std::vector<Limb> number;
    number.reserve(digits.size() / chunk_.digits + 1);
    for (size_t count = digits.size() % chunk_.digits; !digits.empty(); count = chunk_.digits) {
      Limb chunk = 0;
      for (const uint8_t digit : digits.first(count)) chunk = chunk * radix_ + digit;
      digits = digits.subspan(count);
      if (const Limb carry = multiplyByLimb(number.data(), number, chunk_.value, chunk)) number.push_back(carry);
    }
    return number;
  }

  unsigned radix_;
  Chunk chunk_;
  std::vector<std::vector<Limb>> powers_;
};

std::string toBinaryDigits(Number number, unsigned width) {
  const size_t bits = number.size() * kBits - std::countl_zero(number.back());
  std::string text((bits + width - 1) / width, '0');
  size_t bit = 0;
  for (auto digit = text.rbegin(); digit != text.rend(); digit++, bit += width) {
    Limb window = number[bit / kBits] >> bit % kBits;
    if (bit % kBits + width > kBits && bit / kBits + 1 < number.size())
      window |= number[bit / kBits + 1] << (kBits - bit % kBits);
    *digit = kDigitCharacters[window & ((1U << width) - 1)];
  }
  return text;
}

std::vector<Limb> fromBinaryDigits(std::span<const uint8_t> digits, unsigned width) {
  std::vector<Limb> number;
  number.reserve(digits.size() * width / kBits + 1);
  Limb limb = 0;
  unsigned filled = 0;
  for (auto digit = digits.rbegin(); digit != digits.rend(); digit++) {
    limb |= Limb{*digit} << filled;
    filled += width;
    if (filled < kBits) continue;
    number.push_back(limb);
    filled -= kBits;
    limb = *digit >> (width - filled);
  }
  number.push_back(limb);
  return number;
}

}  // namespace

std::string toDigits(Number number, unsigned radix) {
  if (number.empty()) return "0";
  if (std::has_single_bit(radix)) return toBinaryDigits(number, std::countr_zero(radix));
  Converter converter(radix);
  std::string text(converter.mostDigits(number), '0');
  converter.write(number, text.data() + text.size());
  text.erase(0, text.find_first_not_of('0'));
  return text;
}

std::vector<Limb> fromDigits(std::span<const uint8_t> digits, unsigned radix) {
  return std::has_single_bit(radix) ? fromBinaryDigits(digits, std::countr_zero(radix)) : Converter(radix).read(digits);
}

}  // namespace jsnap::limbs

// Big integers: their signs and limits, over the arithmetic of limbs/.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "runtime/base/digits.h"
#include "runtime/objects/bigint-conversions.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/errors.h"
#include "runtime/objects/limbs/limbs.h"

namespace jsnap {
namespace {

using limbs::Limb;
using limbs::Wide;

constexpr uint64_t kLimbBits = limbs::kBits;
constexpr uint64_t kMaxBits = uint64_t{1} << 30;
constexpr uint64_t kMaxLimbs = kMaxBits / kLimbBits;

bool isNegative(const BigInt* value) { return value->has(BigInt::kNegative); }

std::span<Limb> magnitudeOf(BigInt* value) { return {value->limbs(), value->limbCount}; }

uint64_t bitLength(BigInt* value) {
  return value->isZero() ? 0 : value->limbCount * kLimbBits - std::countl_zero(value->limbs()[value->limbCount - 1]);
}

Thrown throwTooBig() { return throwRangeError("Maximum BigInt size exceeded"); }

BigInt* allocateLimbs(size_t count) {
  auto* value = allocateCell<BigInt>(count * sizeof(uint64_t));
  value->limbCount = count;
  return value;
}

BigInt* normalize(BigInt* value, bool negative) {
  while (value->limbCount != 0 && value->limbs()[value->limbCount - 1] == 0) value->limbCount--;
  if (negative && !value->isZero()) value->header |= BigInt::kNegative;
  return value;
}

Result<BigInt*> withinLimit(BigInt* value) {
  if (value->limbCount > kMaxLimbs) [[unlikely]]
    return throwTooBig();
  return value;
}

BigInt* fromMagnitude(Wide magnitude, bool negative) {
  const auto high = static_cast<Limb>(magnitude >> kLimbBits);
  BigInt* value = allocateLimbs(high != 0 ? 2 : 1);
  value->limbs()[0] = static_cast<Limb>(magnitude);
  if (high != 0) value->limbs()[1] = high;
  if (magnitude == 0) value->limbCount = 0;
  if (negative && magnitude != 0) value->header |= BigInt::kNegative;
  return value;
}

BigInt* fromLimbs(limbs::Number magnitude, bool negative) {
  BigInt* value = allocateLimbs(magnitude.size());
  std::ranges::copy(magnitude, value->limbs());
  return normalize(value, negative);
}

/// The value is not zero.
uint64_t trailingZeros(BigInt* value) {
  const Limb* lowest =
      std::find_if(value->limbs(), value->limbs() + value->limbCount, [](Limb limb) { return limb != 0; });
  return (lowest - value->limbs()) * kLimbBits + std::countr_zero(*lowest);
}

int compareMagnitudes(BigInt* left, BigInt* right) { return limbs::compare(magnitudeOf(left), magnitudeOf(right)); }

/// Turns a magnitude into the two's complement of its negative, and back.
void negate(std::span<Limb> number) {
  for (Limb& limb : number) limb = ~limb;
  limbs::addTo(number, limbs::kOne);
}

/// Reads a value's two's complement from the lowest limb on, without end.
class Complement {
 public:
  explicit Complement(BigInt* value)
      : rest_(magnitudeOf(value)), flip_(isNegative(value) ? ~Limb{0} : 0), carry_(flip_ & 1) {}

  Limb next() {
    Limb limb = 0;
    if (!rest_.empty()) {
      limb = rest_[0];
      rest_ = rest_.subspan(1);
    }
    carry_ = __builtin_add_overflow(limb ^ flip_, carry_, &limb) ? 1 : 0;
    return limb;
  }

 private:
  limbs::Number rest_;
  Limb flip_;
  Limb carry_;
};

template <class Integer>
Integer combineBits(Arithmetic op, Integer left, Integer right) {
  return op == Arithmetic::BitAnd ? left & right : op == Arithmetic::BitOr ? left | right : left ^ right;
}

/// Most BigInts are hashes, identifiers and times of one limb. Null where the general way is needed.
[[gnu::always_inline]] inline BigInt* applyToSingleLimbs(Arithmetic op, BigInt* left, BigInt* right) {
  const Limb a = left->isZero() ? 0 : left->limbs()[0];
  const Limb b = right->isZero() ? 0 : right->limbs()[0];
  const __int128 x = isNegative(left) ? -__int128{a} : a;
  const __int128 y = isNegative(right) ? -__int128{b} : b;
  const auto fromSigned = [](__int128 value) { return fromMagnitude(value < 0 ? -value : value, value < 0); };
  const bool signsDiffer = isNegative(left) != isNegative(right);
  const bool isShortShift = y >= 0 && b < kLimbBits;
  switch (op) {
    case Arithmetic::Add: return fromSigned(x + y);
    case Arithmetic::Subtract: return fromSigned(x - y);
    case Arithmetic::Multiply: return fromMagnitude(Wide{a} * b, signsDiffer);
    case Arithmetic::Divide: return b != 0 ? fromMagnitude(a / b, signsDiffer) : nullptr;
    case Arithmetic::Remainder: return b != 0 ? fromMagnitude(a % b, isNegative(left)) : nullptr;
    case Arithmetic::BitAnd:
    case Arithmetic::BitOr:
    case Arithmetic::BitXor: return fromSigned(combineBits(op, x, y));
    case Arithmetic::ShiftLeft: return isShortShift ? fromMagnitude(Wide{a} << b, isNegative(left)) : nullptr;
    case Arithmetic::ShiftRight: return isShortShift ? fromSigned(x >> b) : nullptr;
    case Arithmetic::Exponentiate:
    case Arithmetic::ShiftRightUnsigned: return nullptr;
  }
  UNREACHABLE();
}

Result<BigInt*> add(BigInt* left, BigInt* right, bool rightNegative) {
  if (right->isZero()) return left;
  bool negative = isNegative(left);
  const bool sameSign = negative == rightNegative;
  if (compareMagnitudes(left, right) < 0) {
    std::swap(left, right);
    negative = rightNegative;
  }
  const uint32_t count = left->limbCount;
  BigInt* sum = allocateLimbs(count + sameSign);
  if (sameSign) {
    sum->limbs()[count] = limbs::add(sum->limbs(), magnitudeOf(left), magnitudeOf(right));
  } else {
    limbs::subtract(sum->limbs(), magnitudeOf(left), magnitudeOf(right));
  }
  return withinLimit(normalize(sum, negative));
}

Result<BigInt*> multiply(BigInt* left, BigInt* right) {
  if (left->limbCount < right->limbCount) std::swap(left, right);
  if (right->isZero()) return right;
  if (left->limbCount + right->limbCount > kMaxLimbs + 1) return throwTooBig();
  BigInt* product = allocateLimbs(left->limbCount + right->limbCount);
  limbs::multiply(product->limbs(), magnitudeOf(left), magnitudeOf(right));
  return withinLimit(normalize(product, isNegative(left) != isNegative(right)));
}

Result<BigInt*> divide(BigInt* left, BigInt* right, bool wantsRemainder) {
  if (right->isZero()) return throwRangeError("Division by zero");
  if (left->limbCount < right->limbCount) return wantsRemainder ? left : allocateLimbs(0);
  const bool negative = isNegative(left) != (!wantsRemainder && isNegative(right));
  BigInt* result = allocateLimbs(wantsRemainder ? right->limbCount : left->limbCount - right->limbCount + 1);
  limbs::divide(wantsRemainder ? nullptr : result->limbs(), wantsRemainder ? result->limbs() : nullptr,
                magnitudeOf(left), magnitudeOf(right));
  return normalize(result, negative);
}

Result<BigInt*> bitwise(Arithmetic op, BigInt* left, BigInt* right) {
  if (left->limbCount < right->limbCount) std::swap(left, right);
  const bool negative = combineBits<int>(op, isNegative(left), isNegative(right)) != 0;
  const bool isMasked = op == Arithmetic::BitAnd && !isNegative(right);
  BigInt* result = allocateLimbs(isMasked ? right->limbCount : left->limbCount + negative);
  if (!isNegative(left) && !isNegative(right)) {
    for (uint32_t i = 0; i < right->limbCount; i++)
      result->limbs()[i] = combineBits(op, left->limbs()[i], right->limbs()[i]);
    if (!isMasked) std::ranges::copy(magnitudeOf(left).subspan(right->limbCount), result->limbs() + right->limbCount);
    return normalize(result, false);
  }
  Complement first(left);
  Complement second(right);
  for (Limb& limb : magnitudeOf(result)) limb = combineBits(op, first.next(), second.next());
  if (negative) negate(magnitudeOf(result));
  return withinLimit(normalize(result, negative));
}

Result<BigInt*> shiftLeft(BigInt* value, uint64_t bits) {
  if (bits > kMaxBits || bitLength(value) + bits > kMaxBits) return throwTooBig();
  BigInt* result = allocateLimbs(value->limbCount + bits / kLimbBits + 1);
  uint64_t* target = result->limbs() + bits / kLimbBits;
  target[value->limbCount] = limbs::shiftLeft(target, magnitudeOf(value), bits % kLimbBits);
  return normalize(result, isNegative(value));
}

BigInt* shiftRight(BigInt* value, uint64_t bits) {
  if (bits >= bitLength(value)) return BigInt::fromInt64(isNegative(value) ? -1 : 0);
  const uint32_t count = value->limbCount - bits / kLimbBits;
  const uint64_t* source = value->limbs() + bits / kLimbBits;
  // A negative number rounds away from zero when it loses a set bit.
  const bool roundsUp = isNegative(value) && trailingZeros(value) < bits;
  BigInt* result = allocateLimbs(count + roundsUp);
  limbs::shiftRight(result->limbs(), {source, count}, bits % kLimbBits);
  if (roundsUp) limbs::addTo(magnitudeOf(result), limbs::kOne);
  return normalize(result, isNegative(value));
}

Result<BigInt*> shift(BigInt* value, BigInt* amount, bool leftward) {
  if (value->isZero() || amount->isZero()) return value;
  const uint64_t bits = amount->limbCount > 1 ? UINT64_MAX : amount->limbs()[0];
  return leftward != isNegative(amount) ? shiftLeft(value, bits) : shiftRight(value, bits);
}

Result<BigInt*> exponentiate(BigInt* base, BigInt* exponent) {
  if (isNegative(exponent)) return throwRangeError("Exponent must be positive");
  if (exponent->isZero()) return fromMagnitude(1, false);
  if (base->isZero()) return base;
  const uint64_t power = exponent->limbs()[0];
  if (bitLength(base) == 1) return fromMagnitude(1, isNegative(base) && power % 2 == 1);
  const uint64_t dropped = bitLength(base) - std::min(bitLength(base), kLimbBits);
  const double baseBits = static_cast<double>(dropped) + std::log2(std::abs(shiftRight(base, dropped)->toDouble()));
  if (baseBits * exponent->toDouble() >= kMaxBits) return throwTooBig();
  // The factors of two are a shift.
  const uint64_t twos = trailingZeros(base);
  BigInt* odd = twos != 0 ? shiftRight(base, twos) : base;
  BigInt* result = odd;
  for (uint64_t bit = std::bit_floor(power) >> 1; bit != 0; bit >>= 1) {
    result = TRY(multiply(result, result));
    if ((power & bit) != 0) result = TRY(multiply(result, odd));
  }
  return twos != 0 ? shiftLeft(result, twos * power) : result;
}

/// From a table, since whether a digit is a letter cannot be predicted.
uint8_t valueOfDigit(char16_t c) {
  static constexpr auto kValues = [] {
    std::array<uint8_t, 256> values{};
    for (size_t i = 0; i < values.size(); i++) values[i] = radixDigitValue(i);
    return values;
  }();
  return c < kValues.size() ? kValues[c] : kMaxRadix;
}

template <class Char>
BigInt* parseChars(std::span<const Char> text) {
  text = skipLeadingSpace(text);
  while (!text.empty() && isWhiteSpaceOrLineTerminator(text.back())) text = text.first(text.size() - 1);
  unsigned radix = 10;
  bool negative = false;
  if (text.size() > 2 && text[0] == '0' && radixOfPrefix(text[1]) != 0) {
    radix = radixOfPrefix(text[1]);
    text = text.subspan(2);
  } else if (text.size() > 1 && (text[0] == '-' || text[0] == '+')) {
    negative = text[0] == '-';
    text = text.subspan(1);
  }
  if (std::any_of(text.begin(), text.end(), [&](Char c) { return valueOfDigit(c) >= radix; })) return nullptr;
  if (static_cast<double>(text.size()) * std::log2(radix) > kMaxBits + kLimbBits) return nullptr;
  return bigIntFromDigits(text, radix, negative);
}

}  // namespace

template <class Char>
BigInt* bigIntFromDigits(std::span<const Char> text, unsigned radix, bool negative) {
  while (!text.empty() && text[0] == '0') text = text.subspan(1);
  if (text.empty()) return allocateLimbs(0);
  if (text.size() * std::bit_width(radix - 1) <= 2 * kLimbBits) {
    Wide magnitude = 0;
    for (const Char digit : text) magnitude = magnitude * radix + valueOfDigit(digit);
    return fromMagnitude(magnitude, negative);
  }
  std::vector<uint8_t> digits(text.size());
  std::ranges::transform(text, digits.begin(), [](Char digit) { return valueOfDigit(digit); });
  return fromLimbs(limbs::fromDigits(digits, radix), negative);
}
template BigInt* bigIntFromDigits(Latin1Span, unsigned, bool);
template BigInt* bigIntFromDigits(WideSpan, unsigned, bool);

BigInt* BigInt::fromInt64(int64_t value) {
  return fromMagnitude(value < 0 ? -static_cast<uint64_t>(value) : value, value < 0);
}

BigInt* bigIntFromUint64(uint64_t value) { return fromMagnitude(value, false); }

BigInt* bigIntFromDouble(double value) {
  if (std::abs(value) < 0x1p63) return BigInt::fromInt64(static_cast<int64_t>(value));
  constexpr int kPrecision = std::numeric_limits<double>::digits;
  int exponent = 0;
  const double significand = std::ldexp(std::frexp(value, &exponent), kPrecision);
  return *shiftLeft(BigInt::fromInt64(static_cast<int64_t>(significand)), exponent - kPrecision);
}

BigInt* BigInt::parse(String* text) {
  return text->visitChars([](auto chars) { return parseChars(chars); });
}

Result<BigInt*> BigInt::apply(Arithmetic op, BigInt* left, BigInt* right) {
  if ((left->limbCount | right->limbCount) <= 1) {
    if (BigInt* result = applyToSingleLimbs(op, left, right)) return result;
  }
  switch (op) {
    case Arithmetic::Add: return add(left, right, isNegative(right));
    case Arithmetic::Subtract: return add(left, right, !isNegative(right));
    case Arithmetic::Multiply: return multiply(left, right);
    case Arithmetic::Divide: return divide(left, right, false);
    case Arithmetic::Remainder: return divide(left, right, true);
    case Arithmetic::Exponentiate: return exponentiate(left, right);
    case Arithmetic::BitAnd:
    case Arithmetic::BitOr:
    case Arithmetic::BitXor: return bitwise(op, left, right);
    case Arithmetic::ShiftLeft: return shift(left, right, true);
    case Arithmetic::ShiftRight: return shift(left, right, false);
    case Arithmetic::ShiftRightUnsigned: return throwTypeError("BigInts have no unsigned right shift, use >> instead");
  }
  UNREACHABLE();
}

int BigInt::compare(BigInt* left, BigInt* right) {
  if (isNegative(left) != isNegative(right)) return isNegative(left) ? -1 : 1;
  return isNegative(left) ? compareMagnitudes(right, left) : compareMagnitudes(left, right);
}

int BigInt::compare(BigInt* left, double right) {
  if (std::isinf(right)) return right < 0 ? 1 : -1;
  // Rounding keeps the order. Where it gives this very double, that is an integer, and is compared exactly.
  if (const double rounded = left->toDouble(); rounded != right) return rounded < right ? -1 : 1;
  Limb exact[std::numeric_limits<double>::max_exponent / kLimbBits] = {};
  double rest = std::abs(right);
  for (size_t i = std::min<size_t>(left->limbCount + 1, std::size(exact)); i-- != 0;) {
    const auto scale = static_cast<int>(i * kLimbBits);
    exact[i] = static_cast<Limb>(std::ldexp(rest, -scale));
    rest -= std::ldexp(static_cast<double>(exact[i]), scale);
  }
  const int order = limbs::compare(magnitudeOf(left), limbs::trimmed(exact));
  return isNegative(left) ? -order : order;
}

String* BigInt::toString(unsigned radix) {
  if (limbCount == 1) {
    char text[1 + kLimbBits] = "-";
    return String::fromLatin1(
        {text, std::to_chars(text + isNegative(this), std::end(text), limbs()[0], static_cast<int>(radix)).ptr});
  }
  std::string text = limbs::toDigits(magnitudeOf(this), radix);
  return String::fromLatin1(isNegative(this) ? text.insert(0, "-") : text);
}

double BigInt::toDouble() {
  if (isZero()) return 0;
  if (limbCount == 1) return isNegative(this) ? -static_cast<double>(limbs()[0]) : static_cast<double>(limbs()[0]);
  // The top two limbs and a sticky bit for the others round as the whole number does.
  const uint32_t below = limbCount - 2;
  const Wide top = Wide{limbs()[below + 1]} << kLimbBits | limbs()[below] | (trailingZeros(this) < below * kLimbBits);
  const double magnitude = std::ldexp(static_cast<double>(top), static_cast<int>(below * kLimbBits));
  return isNegative(this) ? -magnitude : magnitude;
}

Result<BigInt*> wrapBigInt(BigInt* value, uint64_t bits, bool isSigned) {
  if (bits == 0) return allocateLimbs(0);
  if (bitLength(value) < bits && (isSigned || !isNegative(value))) return value;
  if (bits <= kLimbBits) {
    const uint64_t unused = kLimbBits - bits;
    const uint64_t raised = bigIntToUint64(value) << unused;
    return isSigned ? BigInt::fromInt64(static_cast<int64_t>(raised) >> unused) : bigIntFromUint64(raised >> unused);
  }
  if (bits > kMaxBits) return throwTooBig();
  BigInt* result = allocateLimbs((bits + kLimbBits - 1) / kLimbBits);
  const std::span<Limb> magnitude = magnitudeOf(result);
  Complement source(value);
  for (Limb& limb : magnitude) limb = source.next();
  const Limb signBit = Limb{1} << (bits - 1) % kLimbBits;
  const bool negative = isSigned && (magnitude.back() & signBit) != 0;
  if (negative) negate(magnitude);
  magnitude.back() &= signBit | (signBit - 1);
  return normalize(result, negative);
}

Result<BigInt*> toBigInt(Value value) {
  if (value.isObject()) value = TRY(toPrimitive(value, PrimitiveHint::Number));
  if (value.isBigInt()) return value.asBigInt();
  if (value.isBoolean()) return BigInt::fromInt64(value.isTrue());
  if (!value.isString()) return throwTypeError("Cannot convert % to a BigInt", {value});
  BigInt* parsed = BigInt::parse(value.asString());
  if (parsed == nullptr) return throwError(ErrorType::SyntaxError, "Cannot convert % to a BigInt", {value});
  return parsed;
}

}  // namespace jsnap

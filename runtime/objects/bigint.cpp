// Big-integer arithmetic. GMP works on the limbs where they lie in the heap.
#include <gmp.h>

#include <algorithm>
#include <cmath>

#include "runtime/base/digits.h"
#include "runtime/objects/bigint-conversions.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/errors.h"

namespace jsnap {
namespace {

constexpr uint64_t kLimbBits = 64;
constexpr uint64_t kMaxBits = uint64_t{1} << 30;
constexpr uint64_t kMaxLimbs = kMaxBits / kLimbBits;

bool isNegative(const BigInt* value) { return value->has(BigInt::kNegative); }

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

BigInt* fromMagnitude(uint64_t magnitude, bool negative) {
  BigInt* value = allocateLimbs(1);
  value->limbs()[0] = magnitude;
  return normalize(value, negative);
}

/// Lets GMP's signed layer read a BigInt in place.
class Operand {
 public:
  explicit Operand(BigInt* value) {
    const mp_size_t size = value->limbCount;
    mpz_roinit_n(view_, value->limbs(), isNegative(value) ? -size : size);
  }
  operator mpz_srcptr() const { return view_; }

 private:
  mpz_t view_;
};

/// For what needs two's complement or scratch space: GMP computes apart, and the result is copied in.
template <class Compute>
BigInt* computeApart(Compute compute) {
  mpz_t result;
  mpz_init(result);
  compute(result);
  BigInt* value = allocateLimbs(mpz_size(result));
  std::copy_n(mpz_limbs_read(result), value->limbCount, value->limbs());
  normalize(value, mpz_sgn(result) < 0);
  mpz_clear(result);
  return value;
}

int compareMagnitudes(BigInt* left, BigInt* right) {
  if (left->limbCount != right->limbCount) return left->limbCount < right->limbCount ? -1 : 1;
  return mpn_cmp(left->limbs(), right->limbs(), left->limbCount);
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
    sum->limbs()[count] = mpn_add(sum->limbs(), left->limbs(), count, right->limbs(), right->limbCount);
  } else {
    mpn_sub(sum->limbs(), left->limbs(), count, right->limbs(), right->limbCount);
  }
  return withinLimit(normalize(sum, negative));
}

Result<BigInt*> multiply(BigInt* left, BigInt* right) {
  if (left->limbCount < right->limbCount) std::swap(left, right);
  if (right->isZero()) return right;
  if (left->limbCount + right->limbCount > kMaxLimbs + 1) return throwTooBig();
  BigInt* product = allocateLimbs(left->limbCount + right->limbCount);
  if (right->limbCount == 1) {
    product->limbs()[left->limbCount] = mpn_mul_1(product->limbs(), left->limbs(), left->limbCount, right->limbs()[0]);
  } else {
    mpn_mul(product->limbs(), left->limbs(), left->limbCount, right->limbs(), right->limbCount);
  }
  return withinLimit(normalize(product, isNegative(left) != isNegative(right)));
}

Result<BigInt*> divide(BigInt* left, BigInt* right, bool wantsRemainder) {
  if (right->isZero()) return throwRangeError("Division by zero");
  if (left->limbCount < right->limbCount) return wantsRemainder ? left : allocateLimbs(0);
  const bool negative = isNegative(left) != (!wantsRemainder && isNegative(right));
  if (left->limbCount == 1) {
    const uint64_t dividend = left->limbs()[0];
    return fromMagnitude(wantsRemainder ? dividend % right->limbs()[0] : dividend / right->limbs()[0], negative);
  }
  if (right->limbCount == 1 && wantsRemainder)
    return fromMagnitude(mpn_mod_1(left->limbs(), left->limbCount, right->limbs()[0]), negative);
  BigInt* quotient = allocateLimbs(left->limbCount - right->limbCount + 1);
  BigInt* remainder = allocateLimbs(right->limbCount);
  mpn_tdiv_qr(quotient->limbs(), remainder->limbs(), 0, left->limbs(), left->limbCount, right->limbs(),
              right->limbCount);
  return normalize(wantsRemainder ? remainder : quotient, negative);
}

Result<BigInt*> exponentiate(BigInt* base, BigInt* exponent) {
  if (isNegative(exponent)) return throwRangeError("Exponent must be positive");
  if (exponent->isZero()) return fromMagnitude(1, false);
  if (base->isZero()) return base;
  const uint64_t power = exponent->limbs()[0];
  if (bitLength(base) == 1) return fromMagnitude(1, isNegative(base) && power % 2 == 1);
  long scale = 0;
  const double fraction = std::abs(mpz_get_d_2exp(&scale, Operand(base)));
  const double bits = (static_cast<double>(scale) + std::log2(fraction)) * exponent->toDouble();
  if (bits >= kMaxBits) return throwTooBig();
  return withinLimit(computeApart([&](mpz_ptr result) { mpz_pow_ui(result, Operand(base), power); }));
}

Result<BigInt*> bitwise(Arithmetic op, BigInt* left, BigInt* right) {
  if (isNegative(left) || isNegative(right)) {
    const auto combine = op == Arithmetic::BitAnd ? mpz_and : op == Arithmetic::BitOr ? mpz_ior : mpz_xor;
    return withinLimit(computeApart([&](mpz_ptr result) { combine(result, Operand(left), Operand(right)); }));
  }
  if (left->limbCount < right->limbCount) std::swap(left, right);
  BigInt* result = allocateLimbs(op == Arithmetic::BitAnd ? right->limbCount : left->limbCount);
  for (uint32_t i = 0; i < result->limbCount; i++) {
    const uint64_t first = left->limbs()[i];
    const uint64_t second = i < right->limbCount ? right->limbs()[i] : 0;
    result->limbs()[i] = op == Arithmetic::BitAnd  ? first & second
                         : op == Arithmetic::BitOr ? first | second
                                                   : first ^ second;
  }
  return normalize(result, false);
}

Result<BigInt*> shiftLeft(BigInt* value, uint64_t bits) {
  if (bits > kMaxBits || bitLength(value) + bits > kMaxBits) return throwTooBig();
  BigInt* result = allocateLimbs(value->limbCount + bits / kLimbBits + 1);
  uint64_t* target = result->limbs() + bits / kLimbBits;
  if (bits % kLimbBits == 0) {
    std::copy_n(value->limbs(), value->limbCount, target);
  } else {
    target[value->limbCount] = mpn_lshift(target, value->limbs(), value->limbCount, bits % kLimbBits);
  }
  return normalize(result, isNegative(value));
}

BigInt* shiftRight(BigInt* value, uint64_t bits) {
  if (bits >= bitLength(value)) return BigInt::fromInt64(isNegative(value) ? -1 : 0);
  const uint32_t count = value->limbCount - bits / kLimbBits;
  const uint64_t* source = value->limbs() + bits / kLimbBits;
  // A negative number rounds away from zero when it loses a set bit.
  const bool roundsUp = isNegative(value) && mpn_scan1(value->limbs(), 0) < bits;
  BigInt* result = allocateLimbs(count + roundsUp);
  if (bits % kLimbBits == 0) {
    std::copy_n(source, count, result->limbs());
  } else {
    mpn_rshift(result->limbs(), source, count, bits % kLimbBits);
  }
  if (roundsUp) mpn_add_1(result->limbs(), result->limbs(), count + 1, 1);
  return normalize(result, isNegative(value));
}

Result<BigInt*> shift(BigInt* value, BigInt* amount, bool leftward) {
  if (value->isZero() || amount->isZero()) return value;
  const uint64_t bits = amount->limbCount > 1 ? UINT64_MAX : amount->limbs()[0];
  return leftward != isNegative(amount) ? shiftLeft(value, bits) : shiftRight(value, bits);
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
  if (std::any_of(text.begin(), text.end(), [&](Char c) { return radixDigitValue(c) >= radix; })) return nullptr;
  if (static_cast<double>(text.size()) * std::log2(radix) > kMaxBits + kLimbBits) return nullptr;
  return bigIntFromDigits(text, radix, negative);
}

}  // namespace

template <class Char>
BigInt* bigIntFromDigits(std::span<const Char> text, unsigned radix, bool negative) {
  while (!text.empty() && text[0] == '0') text = text.subspan(1);
  if (text.empty()) return allocateLimbs(0);
  std::string digits(text.size(), 0);
  std::transform(text.begin(), text.end(), digits.begin(), radixDigitValue);
  BigInt* value = allocateLimbs(text.size() * std::bit_width(radix - 1) / kLimbBits + 2);
  value->limbCount = mpn_set_str(value->limbs(), reinterpret_cast<const uint8_t*>(digits.data()), digits.size(),
                                 static_cast<int>(radix));
  return normalize(value, negative);
}
template BigInt* bigIntFromDigits(Latin1Span, unsigned, bool);
template BigInt* bigIntFromDigits(WideSpan, unsigned, bool);

BigInt* BigInt::fromInt64(int64_t value) {
  return fromMagnitude(value < 0 ? -static_cast<uint64_t>(value) : value, value < 0);
}

BigInt* bigIntFromUint64(uint64_t value) { return fromMagnitude(value, false); }

BigInt* bigIntFromDouble(double value) {
  if (std::abs(value) < 0x1p63) return BigInt::fromInt64(static_cast<int64_t>(value));
  return computeApart([&](mpz_ptr result) { mpz_set_d(result, value); });
}

BigInt* BigInt::parse(String* text) {
  return text->visitChars([](auto chars) { return parseChars(chars); });
}

Result<BigInt*> BigInt::apply(Arithmetic op, BigInt* left, BigInt* right) {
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

int BigInt::compare(BigInt* left, double right) { return mpz_cmp_d(Operand(left), right); }

String* BigInt::toString(unsigned radix) {
  const Operand self(this);
  const int base = static_cast<int>(radix);
  std::string text(mpz_sizeinbase(self, base) + 2, 0);
  return String::fromLatin1(mpz_get_str(text.data(), base, self));
}

double BigInt::toDouble() {
  if (isZero()) return 0;
  // The top two limbs and a sticky bit for the others round as the whole number does.
  unsigned __int128 top = limbs()[limbCount - 1];
  const uint32_t below = limbCount > 1 ? limbCount - 2 : 0;
  if (limbCount > 1) top = top << kLimbBits | limbs()[below] | (mpn_scan1(limbs(), 0) < below * kLimbBits);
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
  const Operand operand(value);
  const auto remainder = isSigned && mpz_tstbit(operand, bits - 1) != 0 ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp;
  return computeApart([&](mpz_ptr result) { remainder(result, operand, bits); });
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

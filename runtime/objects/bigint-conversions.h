// Between big integers and machine numbers, for the built-ins.
#pragma once

#include "runtime/objects/bigint.h"

namespace jsnap {

BigInt* bigIntFromUint64(uint64_t value);
/// The double is an integer.
BigInt* bigIntFromDouble(double value);
/// Every character is a digit of the radix.
template <class Char>
BigInt* bigIntFromDigits(std::span<const Char> text, unsigned radix, bool negative);
/// Modulo 2^64.
inline uint64_t bigIntToUint64(BigInt* value) {
  if (value->isZero()) return 0;
  return value->has(BigInt::kNegative) ? -value->limbs()[0] : value->limbs()[0];
}
/// BigInt.asIntN and BigInt.asUintN.
Result<BigInt*> wrapBigInt(BigInt* value, uint64_t bits, bool isSigned);
/// ToBigInt.
Result<BigInt*> toBigInt(Value value);

}  // namespace jsnap

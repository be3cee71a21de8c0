#include "tests/unit/mc-backend/semantics.h"

#include <array>
#include <bit>
#include <cmath>

namespace jsnap::lir::test {
namespace {

int bitsIn(Width width) { return 8 << static_cast<int>(width); }
uint64_t asUnsigned(uint64_t value, Width width) { return value & (UINT64_MAX >> (64 - bitsIn(width))); }
int64_t asSigned(uint64_t value, Width width) {
  return static_cast<int64_t>(value << (64 - bitsIn(width))) >> (64 - bitsIn(width));
}
double asFloat(uint64_t bits) { return std::bit_cast<double>(bits); }
uint64_t bitsOf(double value) { return std::bit_cast<uint64_t>(value); }

uint64_t truncateFloat(double value, Width width) {
  double limit = std::ldexp(1, bitsIn(width) - 1);
  double whole = std::trunc(value);
  return asUnsigned(static_cast<int64_t>(whole >= -limit && whole < limit ? whole : -limit), width);
}

uint64_t evaluateInteger(Binary op, Width width, uint64_t left, uint64_t right) {
  int count = static_cast<int>(right % bitsIn(width));
  switch (op) {
    case Binary::Add: return left + right;
    case Binary::Subtract: return left - right;
    case Binary::Multiply: return left * right;
    case Binary::And: return left & right;
    case Binary::Or: return left | right;
    case Binary::Xor: return left ^ right;
    case Binary::ShiftLeft: return left << count;
    case Binary::ShiftRight: return left >> count;
    case Binary::ShiftRightSigned: return asSigned(left, width) >> count;
    case Binary::RotateRight: return width == Width::W64 ? std::rotr(left, count) : std::rotr<uint32_t>(left, count);
    case Binary::Divide: return asSigned(left, width) / asSigned(right, width);
    case Binary::Remainder: return asSigned(left, width) % asSigned(right, width);
    case Binary::DivideUnsigned: return left / right;
    default: return left % right;
  }
}

}  // namespace

size_t sizeOf(Storage storage) { return std::array{1, 1, 2, 2, 4, 8, 4, 8}[static_cast<int>(storage)]; }

uint64_t afterLoad(Storage storage, uint64_t bits) {
  switch (storage) {
    case Storage::I8: return asUnsigned(asSigned(bits, Width::W8), Width::W32);
    case Storage::U8: return asUnsigned(bits, Width::W8);
    case Storage::I16: return asUnsigned(asSigned(bits, Width::W16), Width::W32);
    case Storage::U16: return asUnsigned(bits, Width::W16);
    case Storage::U32: return asUnsigned(bits, Width::W32);
    case Storage::F32: return bitsOf(std::bit_cast<float>(static_cast<uint32_t>(bits)));
    default: return bits;
  }
}

uint64_t beforeStore(Storage storage, uint64_t value) {
  return storage == Storage::F32 ? std::bit_cast<uint32_t>(static_cast<float>(asFloat(value))) : value;
}

uint64_t evaluate(Unary op, Width width, uint64_t value) {
  constexpr uint64_t kSign = uint64_t{1} << 63;
  switch (op) {
    case Unary::Negate: return asUnsigned(-value, width);
    case Unary::Not: return asUnsigned(~value, width);
    case Unary::CountLeadingZeros: return bitsIn(width) - std::bit_width(asUnsigned(value, width));
    case Unary::CountTrailingZeros: return std::min(std::countr_zero(value), bitsIn(width));
    case Unary::ZeroExtend32: return asUnsigned(value, Width::W32);
    case Unary::SignExtend32: return asSigned(value, Width::W32);
    case Unary::IntToFloat: return bitsOf(static_cast<double>(asSigned(value, width)));
    case Unary::FloatToInt: return truncateFloat(asFloat(value), width);
    case Unary::FloatToBits:
    case Unary::BitsToFloat: return value;
    case Unary::FloatNegate: return value ^ kSign;
    case Unary::FloatAbs: return value & ~kSign;
    case Unary::FloatSqrt: return bitsOf(std::sqrt(asFloat(value)));
    case Unary::FloatFloor: return bitsOf(std::floor(asFloat(value)));
    case Unary::FloatCeil: return bitsOf(std::ceil(asFloat(value)));
    case Unary::FloatTruncate: return bitsOf(std::trunc(asFloat(value)));
    case Unary::FloatRoundToSingle: break;
  }
  return afterLoad(Storage::F32, beforeStore(Storage::F32, value));
}

uint64_t evaluate(Binary op, Width width, uint64_t left, uint64_t right) {
  switch (op) {
    case Binary::FloatAdd: return bitsOf(asFloat(left) + asFloat(right));
    case Binary::FloatSubtract: return bitsOf(asFloat(left) - asFloat(right));
    case Binary::FloatMultiply: return bitsOf(asFloat(left) * asFloat(right));
    case Binary::FloatDivide: return bitsOf(asFloat(left) / asFloat(right));
    default: return asUnsigned(evaluateInteger(op, width, asUnsigned(left, width), asUnsigned(right, width)), width);
  }
}

std::optional<uint64_t> evaluateChecked(Binary op, uint64_t left, uint64_t right) {
  auto exact = static_cast<int64_t>(evaluate(op, Width::W64, asSigned(left, Width::W32), asSigned(right, Width::W32)));
  if (exact != asSigned(exact, Width::W32)) return std::nullopt;
  return asUnsigned(exact, Width::W32);
}

bool holds(Condition condition, Width width, uint64_t left, uint64_t right) {
  switch (condition) {
    case Condition::Equal: return asUnsigned(left, width) == asUnsigned(right, width);
    case Condition::Less: return asSigned(left, width) < asSigned(right, width);
    case Condition::LessEqual: return asSigned(left, width) <= asSigned(right, width);
    case Condition::Below: return asUnsigned(left, width) < asUnsigned(right, width);
    case Condition::BelowEqual: return asUnsigned(left, width) <= asUnsigned(right, width);
    case Condition::Zero: return asUnsigned(left & right, width) == 0;
    case Condition::FloatEqual: return asFloat(left) == asFloat(right);
    case Condition::FloatLess: return asFloat(left) < asFloat(right);
    case Condition::FloatLessEqual: return asFloat(left) <= asFloat(right);
    case Condition::FloatOrdered: return !std::isunordered(asFloat(left), asFloat(right));
    default: return !holds(negate(condition), width, left, right);
  }
}

}  // namespace jsnap::lir::test

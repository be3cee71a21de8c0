// Pure helpers that compare, convert and join values.
#pragma once

#include "runtime/interpreter/pure/pure.h"
#include "runtime/objects/bigint-conversions.h"
#include "runtime/objects/has-instance.h"
#include "runtime/objects/number-strings.h"
#include "runtime/objects/ropes.h"

namespace jsnap::helpers {

PURE uint64_t truthy(Value value) { return toBoolean(value); }

PURE uint64_t strictEqualSlowly(Value left, Value right) { return strictlyEqual(left, right); }
PURE uint64_t strictEqual(Value left, Value right) {
  if (left.isString() && right.isString()) {
    if (left == right || !mayBeEqual(left.asString(), right.asString())) return left == right;
  } else if (!left.isDouble() && !right.isDouble() && !left.isBigInt()) {
    return left == right;
  }
  return strictEqualSlowly(left, right);
}

PURE uint64_t compareStrings(Value left, Value right) {
  return static_cast<uint32_t>(compare(left.asString(), right.asString()));
}
PURE Value concatSlowly(Value left, Value right) {
  if (left.asString()->length + right.asString()->length > String::kMaxLength) return Value::hole();
  return *concat(left.asString(), right.asString());
}
[[gnu::always_inline]] inline auto& joinedEntry(Value left, Value right) {
  return vm().joinedAtoms[(left.payload() * 3 + right.payload()) * 0x9e3779b1U >>
                          (32 - std::countr_zero(std::size(vm().joinedAtoms)))];
}
PURE Value joinAtoms(Value left, Value right) {
  const Value joined = concatSlowly(left, right);
  if (!joined.isHole()) joinedEntry(left, right) = {left.payload(), right.payload(), joined.payload()};
  return joined;
}
PURE Value concatStrings(Value left, Value right) {
  const auto* first = left.as<Name>();
  const auto* second = right.as<Name>();
  const uint32_t length = first->length + second->length;
  if (first->length == 0 || second->length == 0) return first->length == 0 ? right : left;
  if ((first->header & second->header & Name::kAtom) != 0) {
    const auto& known = joinedEntry(left, right);
    return known.left == left.payload() && known.right == right.payload() ? Value(Value::Tag::String, known.joined)
                                                                          : joinAtoms(left, right);
  }
  const bool isShort = length < kMinIndirectLength;
  const bool isPlain = isShort ? ((first->header | second->header) & Name::kWide) == 0 : length <= String::kMaxLength;
  auto* joined = isPlain ? allocateQuickly<IndirectString>(sizeof(IndirectString)) : nullptr;
  if (joined == nullptr) return concatSlowly(left, right);
  return isShort ? initializeShort(joined, left.asString(), right.asString())
                 : initializeRope(joined, left.asString(), right.asString());
}
PURE int32_t compareBigInts(Value left, Value right) { return BigInt::compare(left.asBigInt(), right.asBigInt()); }
/// For all but `**` and `>>>`.
PURE Value bigIntArithmetic(Value leftValue, Value rightValue, Arithmetic op) {
  constexpr uint32_t kSafeSize = 1 << 22;  // With so many limbs, or such a shift, the result is within the limit.
  BigInt* left = leftValue.asBigInt();
  BigInt* right = rightValue.asBigInt();
  const bool divides = op == Arithmetic::Divide || op == Arithmetic::Remainder;
  const bool shiftsFar = op >= Arithmetic::ShiftLeft && (!right->isUnsignedWord() || bigIntToUint64(right) > kSafeSize);
  if (left->limbCount + right->limbCount > kSafeSize || shiftsFar || (divides && right->isZero())) return Value::hole();
  return *BigInt::apply(op, left, right);
}
PURE Value substringSlowly(String* string, uint32_t start, uint32_t end) { return substring(string, start, end); }
[[gnu::no_sanitize_address]] PURE Value substringOf(Value value, uint32_t start, uint32_t end) {
  String* string = value.asString();
  const uint32_t length = end - start;
  const bool isShort = length > 1 && length < kMinIndirectLength && string->chars != 0 && !string->isWide();
  auto* part = isShort && length != string->length ? allocateQuickly<String>(sizeof(IndirectString)) : nullptr;
  return part != nullptr ? initializeShort(part, charsFrom(string, start), length)
                         : substringSlowly(string, start, end);
}
PURE uint64_t flattenString(Value string) { return string.asString()->flatten()->chars; }
PURE Value stringOfUnit(char16_t unit) { return String::fromCodeUnit(unit); }
PURE Value stringOfPrimitiveSlowly(Value value) {
  return value.isObject() || value.isSymbol() ? Value::hole() : Value(*toString(value));
}
PURE Value stringOfPrimitive(Value value) {
  const Value* cached = numberStringEntry(value.payload());
  return value.isInt32() && cached[0] == value ? cached[1] : stringOfPrimitiveSlowly(value);
}
PURE Value typeName(Value value) { return typeOf(value); }
PURE uint64_t equalsAtom(Value string, At<String> atom) {
  const auto* text = string.asString();
  if (text->chars == 0 || ((text->header | atom.get()->header) & Name::kWide) != 0)
    return strictEqualSlowly(string, atom.get());
  const auto* first = atOffset<uint8_t>(text->chars);
  const auto* second = atOffset<uint8_t>(atom.get()->chars);
  for (uint32_t i = 0; i < text->length; i++) {
    if (first[i] != second[i]) return 0;
  }
  return 1;
}

PURE Value primitivesEqual(Value left, Value right) { return Value::boolean(*looselyEqual(left, right)); }
PURE Value looseEqual(Value left, Value right) {
  if (left.isNullish() || right.isNullish()) return Value::boolean(left.isNullish() && right.isNullish());
  if (left.isObject() || right.isObject())
    return left.isObject() && right.isObject() ? Value::boolean(left == right) : Value::hole();
  return primitivesEqual(left, right);
}

/// `instanceof`, while no prototype is exotic.
PURE Value inheritsFrom(Value value, Value constructor) {
  if (!constructor.isObjectOrOddball() || constructor.asObject()->objectClass() != ObjectClass::Function)
    return Value::hole();
  auto* function = constructor.as<Function>();
  const bool isUsual = function->prototype == intrinsic(Intrinsic::FunctionPrototype) &&
                       !function->code->has(FunctionCode::kHasInstanceOverridden);
  if (!function->code->isConstructor() || (!isUsual && overridesHasInstance(function))) return Value::hole();
  if (!value.isObject()) return Value::boolean(false);
  const Value prototype = function->prototypeProperty;
  // Nothing inherits from a prototype that was never made.
  if ((!prototype.isObject() && !prototype.isHole()) || hasExoticChain(value.asObject())) return Value::hole();
  uint32_t above = value.asObject()->prototype.offset;
  while (above != 0 && above != prototype.payload()) above = atOffset<Object>(above)->prototype.offset;
  return Value::boolean(above != 0);
}

}  // namespace jsnap::helpers

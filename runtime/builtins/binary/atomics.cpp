// Atomics. JavaScript runs on one thread, so plain accesses are atomic and nothing wakes a blocked wait.
#include <ctime>

#include <cerrno>

#include "runtime/builtins/binary/buffer-operations.h"
#include "runtime/builtins/binary/typed-array.h"
#include "runtime/builtins/number/number.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

constexpr char kInvalidIndex[] = "Invalid atomic access index";
constexpr char kMethod[] = "an atomic operation";

enum class Access : uint8_t { Plain, Notify, Wait };

/// One element of an integer array, checked when it is named and again when it is used.
struct Place {
  TypedArray* array;
  uint32_t index;

  Result<uint64_t> load() const {
    if (index >= TRY(validLength(array, kMethod))) return throwRangeError(kInvalidIndex);
    return loadBits(array->type(), bytesOf(array).data(), index);
  }
  void store(uint64_t bits) const { storeBits(array->type(), bytesOf(array).data(), index, bits); }
  bool sameBits(uint64_t left, uint64_t right) const {
    return (left ^ right) << (64 - (8 << elementSizeLog2(array->type()))) == 0;
  }
};

Result<Place> validateAccess(Args args, Access access) {
  using enum ElementType;
  auto* array = dynamicCast<TypedArray>(args[0]);
  if (access != Access::Plain && (array == nullptr || (array->type() != Int32 && array->type() != BigInt64)))
    return throwTypeError("% is not an int32 or BigInt64 typed array.", {args[0]});
  if (array == nullptr || holdsFloats(array->type()) || array->type() == Uint8Clamped)
    return throwTypeError("% is not an integer typed array.", {args[0]});
  const uint32_t length = TRY(validLength(array, kMethod));
  if (access == Access::Wait && !bufferOf(array)->isShared())
    return throwTypeError("% is not a shared typed array.", {args[0]});
  const uint64_t index = TRY(toIndex(args[1], kInvalidIndex));
  if (index >= length) return throwRangeError(kInvalidIndex);
  return Place{array, static_cast<uint32_t>(index)};
}

Result<Value> readModifyWrite(Args args, uint64_t (*combine)(uint64_t old, uint64_t operand)) {
  const Place place = TRY(validateAccess(args, Access::Plain));
  const uint64_t operand = TRY(bitsFromValue(place.array->type(), args[2]));
  const uint64_t old = TRY(place.load());
  place.store(combine(old, operand));
  return valueFromBits(place.array->type(), old);
}

/// The milliseconds to wait, or a negative number if the element is not the expected one.
Result<double> beginWait(Args args, Place place) {
  const uint64_t expected = TRY(bitsFromValue(place.array->type(), args[2]));
  const double timeout = TRY(toNumber(args[3]));
  if (!place.sameBits(TRY(place.load()), expected)) return -1;
  return std::isnan(timeout) ? INFINITY : std::max(timeout, 0.0);
}

/// The key of a waiter list.
Value positionOf(Place place) {
  return Value::number(place.array->byteOffset + (place.index << elementSizeLog2(place.array->type())));
}

}  // namespace

#define ATOMIC_UPDATE(name, expression)                                                                       \
  NATIVE(atomics_##name, "Atomics." #name, 3, kPure) {                                                        \
    return readModifyWrite(args, []([[maybe_unused]] uint64_t old, uint64_t operand) { return expression; }); \
  }

ATOMIC_UPDATE(add, old + operand)
ATOMIC_UPDATE(sub, old - operand)
ATOMIC_UPDATE(and, (old & operand))
ATOMIC_UPDATE(or, old | operand)
ATOMIC_UPDATE(xor, old ^ operand)
ATOMIC_UPDATE(exchange, operand)

NATIVE(atomicsLoad, "Atomics.load", 2, kPure) {
  const Place place = TRY(validateAccess(args, Access::Plain));
  return valueFromBits(place.array->type(), TRY(place.load()));
}

NATIVE(atomicsStore, "Atomics.store", 3, kPure) {
  const Place place = TRY(validateAccess(args, Access::Plain));
  const ElementType type = place.array->type();
  const Value value =
      holdsBigInts(type) ? Value(TRY(toBigInt(args[2]))) : Value::number(TRY(toIntegerOrInfinity(args[2])) + 0.0);
  TRY(place.load());
  place.store(TRY(bitsFromValue(type, value)));
  return value;
}

NATIVE(atomicsCompareExchange, "Atomics.compareExchange", 4, kPure) {
  const Place place = TRY(validateAccess(args, Access::Plain));
  const uint64_t expected = TRY(bitsFromValue(place.array->type(), args[2]));
  const uint64_t replacement = TRY(bitsFromValue(place.array->type(), args[3]));
  const uint64_t old = TRY(place.load());
  if (place.sameBits(old, expected)) place.store(replacement);
  return valueFromBits(place.array->type(), old);
}

NATIVE(atomicsIsLockFree, "Atomics.isLockFree", 1, kPure) {
  const double size = TRY(toIntegerOrInfinity(args[0]));
  return Value::boolean(size == 1 || size == 2 || size == 4 || size == 8);
}

NATIVE(atomicsPause, "Atomics.pause", 0, kPure) {
  if (args[0].isUndefined() || (args[0].isNumber() && isIntegral(args[0].asNumber()))) return Value::undefined();
  return throwTypeError("Atomics.pause: argument must be undefined or an integer");
}

NATIVE(atomicsWait, "Atomics.wait", 4, kLooks) {
  constexpr double kForever = 1e12;
  const double milliseconds = TRY(beginWait(args, TRY(validateAccess(args, Access::Wait))));
  if (milliseconds < 0) return atom("not-equal");
  double seconds = 0;
  const double fraction = std::modf(std::min(milliseconds / 1e3, kForever), &seconds);
  timespec left{static_cast<time_t>(seconds), static_cast<long>(fraction * 1e9)};
  while (nanosleep(&left, &left) != 0 && errno == EINTR) {
  }
  return atom("timed-out");
}

NATIVE(atomicsWaitAsync, "Atomics.waitAsync", 4, kPure) {
  const Place place = TRY(validateAccess(args, Access::Wait));
  const Value milliseconds = Value::number(TRY(beginWait(args, place)));
  return call(realm()->internal("$addWaiter"), {}, {bufferOf(place.array), positionOf(place), milliseconds});
}

NATIVE(atomicsNotify, "Atomics.notify", 3, kPure) {
  const Place place = TRY(validateAccess(args, Access::Notify));
  const Value count = Value::number(args[2].isUndefined() ? INFINITY : TRY(toIntegerOrInfinity(args[2])));
  return call(realm()->internal("$wakeWaiters"), {}, {bufferOf(place.array), positionOf(place), count});
}

}  // namespace jsnap

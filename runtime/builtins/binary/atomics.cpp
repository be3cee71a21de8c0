// Atomics.
#include <atomic>

#include "runtime/builtins/binary/buffer-operations.h"
#include "runtime/builtins/binary/typed-array.h"
#include "runtime/builtins/binary/waiters.h"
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

  Result<uint8_t*> address() const {
    if (index >= TRY(validLength(array, kMethod))) return throwRangeError(kInvalidIndex);
    return array->fastData() + (size_t{index} << elementSizeLog2(array->type()));
  }

  /// Gives the bits that the operation does, which gets the element as an unsigned std::atomic_ref.
  template <class Operation>
  Result<uint64_t> apply(Operation operation) const {
    uint8_t* element = TRY(address());
    const auto as = [&]<class T>(T) -> uint64_t {
      return operation(std::atomic_ref(*reinterpret_cast<T*>(element)), T{});
    };
    switch (elementSizeLog2(array->type())) {
      case 0: return as(uint8_t{});
      case 1: return as(uint16_t{});
      case 2: return as(uint32_t{});
      default: return as(uint64_t{});
    }
  }

  Result<bool> holds(uint64_t bits) const {
    return TRY(apply([&]<class T>(auto element, T) { return element.load() == static_cast<T>(bits); })) != 0;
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

template <class Update>
Result<Value> readModifyWrite(Args args, Update update) {
  const Place place = TRY(validateAccess(args, Access::Plain));
  const uint64_t operand = TRY(bitsFromValue(place.array->type(), args[2]));
  const auto operation = [&]<class T>(auto element, T) { return update(element, static_cast<T>(operand)); };
  return valueFromBits(place.array->type(), TRY(place.apply(operation)));
}

struct Wait {
  Place place;
  uint64_t expected;
  double milliseconds;
};

Result<Wait> readWait(Args args) {
  const Place place = TRY(validateAccess(args, Access::Wait));
  const uint64_t expected = TRY(bitsFromValue(place.array->type(), args[2]));
  const double timeout = TRY(toNumber(args[3]));
  return Wait{place, expected, std::isnan(timeout) ? INFINITY : std::max(timeout, 0.0)};
}

Object* waitResult(bool isAsync, Value value) {
  Object* result = createPlainObject(2);
  defineDirectly(result, atom("async"), Value::boolean(isAsync));
  defineDirectly(result, COMMON_ATOM(value), value);
  return result;
}

}  // namespace

#define ATOMIC_UPDATE(name, method)                                                                   \
  NATIVE(atomics_##name, "Atomics." #name, 3, kPure) {                                                \
    return readModifyWrite(args, [](auto element, auto operand) { return element.method(operand); }); \
  }

ATOMIC_UPDATE(add, fetch_add)
ATOMIC_UPDATE(sub, fetch_sub)
ATOMIC_UPDATE(and, fetch_and)
ATOMIC_UPDATE(or, fetch_or)
ATOMIC_UPDATE(xor, fetch_xor)
ATOMIC_UPDATE(exchange, exchange)

NATIVE(atomicsLoad, "Atomics.load", 2, kPure) {
  const Place place = TRY(validateAccess(args, Access::Plain));
  return valueFromBits(place.array->type(), TRY(place.apply([](auto element, auto) { return element.load(); })));
}

NATIVE(atomicsStore, "Atomics.store", 3, kPure) {
  const Place place = TRY(validateAccess(args, Access::Plain));
  const ElementType type = place.array->type();
  const Value value =
      holdsBigInts(type) ? Value(TRY(toBigInt(args[2]))) : Value::number(TRY(toIntegerOrInfinity(args[2])) + 0.0);
  const uint64_t bits = TRY(bitsFromValue(type, value));
  TRY(place.apply([&]<class T>(auto element, T) { return element.exchange(static_cast<T>(bits)); }));
  return value;
}

NATIVE(atomicsCompareExchange, "Atomics.compareExchange", 4, kPure) {
  const Place place = TRY(validateAccess(args, Access::Plain));
  const uint64_t expected = TRY(bitsFromValue(place.array->type(), args[2]));
  const uint64_t replacement = TRY(bitsFromValue(place.array->type(), args[3]));
  const auto exchange = [&]<class T>(auto element, T old) {
    old = static_cast<T>(expected);
    element.compare_exchange_strong(old, static_cast<T>(replacement));
    return old;
  };
  return valueFromBits(place.array->type(), TRY(place.apply(exchange)));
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
  const Wait wait = TRY(readWait(args));
  const uint8_t* address = TRY(wait.place.address());
  std::unique_lock lock(Waiter::mutex());
  const bool isEqual = *wait.place.holds(wait.expected);
  const bool isNotified = isEqual && waitAt(address, wait.milliseconds, lock);
  lock.unlock();
  TRY(checkStack());
  return !isEqual ? atom("not-equal") : isNotified ? atom("ok") : atom("timed-out");
}

NATIVE(atomicsWaitAsync, "Atomics.waitAsync", 4, kLooks) {
  const Wait wait = TRY(readWait(args));
  const uint8_t* address = TRY(wait.place.address());
  std::unique_lock lock(Waiter::mutex());
  const bool isEqual = *wait.place.holds(wait.expected);
  const Value waiter = isEqual && wait.milliseconds > 0 ? addAsyncWaiter(address) : Value::undefined();
  lock.unlock();
  if (waiter.isUndefined()) return waitResult(false, isEqual ? atom("timed-out") : atom("not-equal"));
  const Value await = peekOwn(&*roots().registry, atom("awaitWaiter"));
  return waitResult(
      true, TRY(call(await, {}, {waiter, Value::number(wait.milliseconds), args[0], realm()->internal("$Promise")})));
}

/// Before the first look nobody waits.
NATIVE(atomicsNotify, "Atomics.notify", 3, kPure) {
  const Place place = TRY(validateAccess(args, Access::Notify));
  const double most = args[2].isUndefined() ? INFINITY : TRY(toIntegerOrInfinity(args[2]));
  if (!bufferOf(place.array)->isShared()) return Value::int32(0);
  const uint8_t* address = TRY(place.address());
  const std::scoped_lock lock(Waiter::mutex());
  return Value::number(Waiter::notify(address, most));
}

}  // namespace jsnap

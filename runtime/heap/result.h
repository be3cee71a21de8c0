// The result of anything that can throw or run JavaScript. The exception itself waits in the Vm.
#pragma once

#include "runtime/heap/value.h"

namespace jsnap {

/// Converts to a failed Result of any type.
struct [[nodiscard]] Thrown {};

template <class T = void>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(value), threw_(false) {}
  Result(Thrown /*thrown*/) : value_(), threw_(true) {}
  bool threw() const { return threw_; }
  T operator*() const { return value_; }

 private:
  T value_;
  bool threw_;
};

/// One register, and the same bits that machine code tests.
template <>
class [[nodiscard]] Result<Value> {
 public:
  template <class T>
    requires std::is_convertible_v<T, Value>
  Result(T value) : value_(value) {}
  template <class T>
  Result(Result<T*> other) : Result(other.threw() ? Result(Thrown{}) : Result(*other)) {}
  Result(Thrown /*thrown*/) : value_(Value::fromBits(Value::kException)) {}
  bool threw() const { return value_.bits() == Value::kException; }
  Value operator*() const { return value_; }

 private:
  Value value_;
};

/// `return {};` is success.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Thrown /*thrown*/) : threw_(true) {}
  bool threw() const { return threw_; }
  void operator*() const {}

 private:
  bool threw_ = false;
};

}  // namespace jsnap

/// The expression's value, or returns its failure from the enclosing function.
#define TRY(...)                        \
  ({                                    \
    auto tryResult = (__VA_ARGS__);     \
    if (tryResult.threw()) [[unlikely]] \
      return ::jsnap::Thrown{};         \
    *tryResult;                         \
  })

// Throwing. Every function here leaves an exception in the Vm, and gives the Thrown to return.
#pragma once

#include <initializer_list>

#include "runtime/objects/vm.h"

namespace jsnap {

enum class ErrorType : uint8_t { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/// What replaces a `%` in a message. Values are shown as V8 shows them, with no side effect.
struct MessagePart {
  template <class T>
    requires std::is_convertible_v<T, Value>
  MessagePart(T part) : value(part) {}
  MessagePart(PropertyKey key) : value(key.toValue()) {}
  MessagePart(std::string_view utf8) : value(String::fromUtf8(utf8)) {}
  MessagePart(const char* utf8) : MessagePart(std::string_view(utf8)) {}
  MessagePart(const std::string& utf8) : MessagePart(std::string_view(utf8)) {}
  Value value;
};
using MessageParts = std::initializer_list<MessagePart>;

inline Thrown throwValue(Value exception) {
  vm().exception = exception;
  return {};
}
inline Value takeException() {
  const Value exception = vm().exception;
  vm().exception = Value::undefined();
  return exception;
}

/// Each `%` in the pattern takes the next part, while there is one.
[[gnu::cold]] Thrown throwError(ErrorType type, const char* pattern, MessageParts parts = {});
[[gnu::cold]] Thrown throwTypeError(const char* pattern, MessageParts parts = {});
[[gnu::cold]] Thrown throwRangeError(const char* pattern, MessageParts parts = {});
/// Or, while an interrupt stands, what no handler catches.
[[gnu::cold]] Thrown throwStackOverflow();
/// `false`, or the TypeError.
[[gnu::cold]] Result<bool> refuse(OnRefusal onRefusal, const char* pattern, MessageParts parts = {});
/// `#<Object>`, `Symbol(x)`, a function's text, a primitive's string.
String* describeValue(Value value);

/// For C++ that recurses on what a program gives it.
inline Result<> checkStack() {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < vm().stackLimit.load(std::memory_order_relaxed))
      [[unlikely]]
    return throwStackOverflow();
  return {};
}

}  // namespace jsnap

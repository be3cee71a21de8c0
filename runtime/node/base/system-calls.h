// What the natives on `$system` share. Their callers have validated the arguments, and turn a
// negative result, which is an error number, into Node's error.
#pragma once

#include <cerrno>

#include "runtime/builtins/binary/array-buffer.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"

namespace jsnap {

inline double numberOf(Value value) { return value.isNumber() ? value.asNumber() : 0; }
inline int intOf(Value value) { return doubleToInt32(numberOf(value)); }
inline int64_t int64Of(Value value) { return static_cast<int64_t>(numberOf(value)); }

/// A string in UTF-8, or the bytes of a view.
inline std::string textOf(Value value) {
  if (value.isString()) return value.asString()->toUtf8();
  const ByteSpan bytes = bytesOf(value).value_or(ByteSpan());
  return {bytes.begin(), bytes.end()};
}

inline Value stringOrUndefined(const char* utf8) {
  return utf8 != nullptr ? Value(String::fromUtf8(utf8)) : Value::undefined();
}

inline Value lastError() { return Value::int32(-errno); }
inline Value outcome(int64_t returned) { return returned < 0 ? lastError() : Value::number(returned); }

inline Array* arrayOf(std::initializer_list<Value> values) {
  return Array::create(std::span(values.begin(), values.size()));
}

/// Writes everything, waiting for a descriptor that does not block. Gives the size or -errno.
int64_t writeFully(int descriptor, std::span<const uint8_t> bytes);
/// Appends until the end of the file. Gives zero or -errno.
int readToEnd(int descriptor, std::string& contents);
/// As in Node, a write to a closed pipe fails instead of ending the process.
void ignoreBrokenPipes();

}  // namespace jsnap

/// `$system.name`, which looks at the outside world.
#define SYSTEM_NATIVE(name) NATIVE(name##Native, "$system." #name, 0, ::jsnap::kLooks)
/// One whose result depends only on its arguments and the heap, or that calls noteLook.
#define PURE_SYSTEM_NATIVE(name) NATIVE(name##Native, "$system." #name, 0, ::jsnap::kPure)

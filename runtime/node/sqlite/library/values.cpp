// Values, from SQLite to JavaScript and back.
#include "runtime/node/sqlite/library/connection.h"
#include "runtime/objects/bigint.h"

namespace jsnap::sqlite {

std::optional<int64_t> int64OfBigInt(Value bigInt) {
  BigInt* value = bigInt.asBigInt();
  const uint64_t magnitude = value->limbCount > 0 ? value->limbs()[0] : 0;
  const bool isNegative = value->has(BigInt::kNegative);
  if (value->limbCount > 1 || magnitude > uint64_t{INT64_MAX} + isNegative) return std::nullopt;
  return static_cast<int64_t>(isNegative ? 0 - magnitude : magnitude);
}

Result<Value> takeBytes(void* bytes, size_t size) {
  const std::unique_ptr<void, void (*)(void*)> owned(bytes, sqlite3_free);
  return createUint8Array({static_cast<const uint8_t*>(bytes), size});
}

Result<Value> Connection::toInteger(int64_t integer, bool wantsBigInt) {
  constexpr int64_t kLargestSafe = (int64_t{1} << 53) - 1;
  if (wantsBigInt) return BigInt::fromInt64(integer);
  if (integer >= -kLargestSafe && integer <= kLargestSafe) return Value::number(integer);
  return fail("ERR_OUT_OF_RANGE",
              "Value is too large to be represented as a JavaScript number: " + std::to_string(integer));
}

Result<Value> Connection::toValue(sqlite3_value* value, bool wantsBigInt) {
  switch (sqlite3_value_type(value)) {
    case SQLITE_INTEGER: return toInteger(sqlite3_value_int64(value), wantsBigInt);
    case SQLITE_FLOAT: return Value::number(sqlite3_value_double(value));
    case SQLITE_TEXT: {
      const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
      const size_t size = sqlite3_value_bytes(value);
      if (size > String::kMaxLength) return throwRangeError("Invalid string length");
      return String::fromUtf8({text, size});
    }
    case SQLITE_BLOB: {
      const auto* bytes = static_cast<const uint8_t*>(sqlite3_value_blob(value));
      return createUint8Array({bytes, static_cast<size_t>(sqlite3_value_bytes(value))});
    }
    default: return Value::null();
  }
}

Result<> Connection::setResult(sqlite3_context* context, Value value) {
  if (value.isNullish()) {
    sqlite3_result_null(context);
  } else if (value.isNumber()) {
    sqlite3_result_double(context, value.asNumber());
  } else if (value.isString()) {
    const std::string text = textOf(value);
    sqlite3_result_text64(context, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
  } else if (value.isBigInt()) {
    const std::optional<int64_t> integer = int64OfBigInt(value);
    if (!integer) return fail("ERR_OUT_OF_RANGE", "BigInt value is too large for SQLite");
    sqlite3_result_int64(context, *integer);
  } else if (const std::optional<ByteSpan> bytes = bytesOf(value)) {
    if (bytes->empty()) return sqlite3_result_zeroblob(context, 0), Result<>();
    sqlite3_result_blob64(context, bytes->data(), bytes->size(), SQLITE_TRANSIENT);
  } else if (value.isObject() && isCallable(TRY(get(value.asObject(), atom("then"))))) {
    return failWithStatus(SQLITE_ERROR, "Asynchronous user-defined functions are not supported");
  } else {
    return failWithStatus(SQLITE_ERROR, "Returned JavaScript value cannot be converted to a SQLite value");
  }
  return {};
}

}  // namespace jsnap::sqlite

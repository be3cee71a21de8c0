// Node-API: making, reading and converting primitives.
#include <cmath>

#include "runtime/node/addon/library/environment.h"
#include "runtime/node/buffer/encodings.h"

using namespace jsnap;
using namespace jsnap::addon;

namespace {

napi_status create(napi_env env, napi_value* result, Value value) {
  return plainly(env, {result}, [&] { return give(result, value); });
}

template <class T, class Convert>
napi_status readNumber(napi_env env, napi_value handle, T* result, Convert convert) {
  return plainly(env, {handle, result}, [&]() -> Status {
    const Value value = valueOf(handle);
    return value.isNumber() ? give(result, static_cast<T>(convert(value.asNumber()))) : napi_number_expected;
  });
}

int64_t saturate(double number) {
  if (!std::isfinite(number)) return 0;
  return number >= 0x1p63 ? INT64_MAX : number <= -0x1p63 ? INT64_MIN : static_cast<int64_t>(number);
}

String* fromUtf16(std::u16string_view text) { return String::create(WideSpan(text.data(), text.size())); }

template <auto kMake, bool kIsKey = false, class Char>
napi_status createString(napi_env env, const Char* chars, size_t length, napi_value* result) {
  return plainly(env, {result}, [&]() -> Status {
    const auto text = textAt(chars, length);
    if (!text) return napi_invalid_arg;
    if (text->size() > String::kMaxLength) return napi_generic_failure;
    return give(result, kIsKey ? atomize(kMake(*text)) : kMake(*text));
  });
}

/// Strings lie in the heap, so the text is always copied, as Node-API allows.
napi_status finishExternalString(napi_status status, napi_env env, void* text, napi_finalize finalize, void* hint,
                                 bool* copied) {
  if (status != napi_ok) return status;
  if (copied != nullptr) *copied = true;
  if (finalize != nullptr) finalize(env, text, hint);
  return napi_ok;
}

template <class Char>
napi_status readString(napi_env env, napi_value handle, Encoding encoding, Char* buffer, size_t size, size_t* result) {
  return plainly(env, {handle}, [&]() -> Status {
    if (!valueOf(handle).isString()) return napi_string_expected;
    String* string = valueOf(handle).asString();
    if (buffer == nullptr)
      return result != nullptr ? give(result, encodedLength(string, encoding) / sizeof(Char)) : napi_invalid_arg;
    if (size == 0) return giveIfWanted(result, 0);
    const size_t room = std::min<size_t>(size - 1, UINT32_MAX) * sizeof(Char);
    const size_t length = encodeInto(string, encoding, {reinterpret_cast<uint8_t*>(buffer), room}) / sizeof(Char);
    buffer[length] = 0;
    return giveIfWanted(result, length);
  });
}

template <class T>
napi_status readBigInt(napi_env env, napi_value handle, T* result, bool* isLossless) {
  return plainly(env, {handle, result, isLossless}, [&]() -> Status {
    if (!valueOf(handle).isBigInt()) return napi_bigint_expected;
    BigInt* bigint = valueOf(handle).asBigInt();
    const uint64_t low = bigint->isZero() ? 0 : bigint->limbs()[0];
    *result = static_cast<T>(bigint->has(BigInt::kNegative) ? 0 - low : low);
    *isLossless = bigint->limbCount <= 1 && std::cmp_less(*result, 0) == bigint->has(BigInt::kNegative);
    return napi_ok;
  });
}

template <class Convert>
napi_status coerce(napi_env env, napi_value handle, napi_value* result, napi_status failure, Convert convert) {
  return running(env, {handle, result}, [&] {
    const Result<Value> converted = convert(valueOf(handle));
    return converted.threw() ? Status::threwFor(failure) : give(result, *converted);
  });
}

napi_valuetype typeOfValue(Value value) {
  if (value.isNumber()) return napi_number;
  if (value.isString()) return napi_string;
  if (value.isObject()) {
    if (isCallable(value)) return napi_function;
    const bool isExternal = !value.asObject()->prototype && !peekOwn(value.asObject(), slot("$external")).isUndefined();
    return isExternal ? napi_external : napi_object;
  }
  if (value.isOddball()) return value.isBoolean() ? napi_boolean : value.isNull() ? napi_null : napi_undefined;
  return value.isSymbol() ? napi_symbol : napi_bigint;
}

}  // namespace

napi_status napi_get_undefined(napi_env env, napi_value* result) { return create(env, result, Value::undefined()); }
napi_status napi_get_null(napi_env env, napi_value* result) { return create(env, result, Value::null()); }
napi_status napi_get_boolean(napi_env env, bool value, napi_value* result) {
  return create(env, result, Value::boolean(value));
}
napi_status napi_create_double(napi_env env, double value, napi_value* result) {
  return create(env, result, Value::number(value));
}
napi_status napi_create_int32(napi_env env, int32_t value, napi_value* result) {
  return create(env, result, Value::int32(value));
}
napi_status napi_create_uint32(napi_env env, uint32_t value, napi_value* result) {
  return create(env, result, Value::number(value));
}
napi_status napi_create_int64(napi_env env, int64_t value, napi_value* result) {
  return create(env, result, Value::number(value));
}

napi_status napi_get_value_double(napi_env env, napi_value value, double* result) {
  return readNumber(env, value, result, std::identity());
}
napi_status napi_get_value_int32(napi_env env, napi_value value, int32_t* result) {
  return readNumber(env, value, result, doubleToInt32);
}
napi_status napi_get_value_uint32(napi_env env, napi_value value, uint32_t* result) {
  return readNumber(env, value, result, doubleToInt32);
}
napi_status napi_get_value_int64(napi_env env, napi_value value, int64_t* result) {
  return readNumber(env, value, result, saturate);
}
napi_status napi_get_value_bool(napi_env env, napi_value value, bool* result) {
  return plainly(env, {value, result}, [&] {
    return valueOf(value).isBoolean() ? give(result, valueOf(value).isTrue()) : napi_boolean_expected;
  });
}

napi_status napi_create_string_latin1(napi_env env, const char* text, size_t length, napi_value* result) {
  return createString<String::fromLatin1>(env, text, length, result);
}
napi_status napi_create_string_utf8(napi_env env, const char* text, size_t length, napi_value* result) {
  return createString<String::fromUtf8>(env, text, length, result);
}
napi_status napi_create_string_utf16(napi_env env, const char16_t* text, size_t length, napi_value* result) {
  return createString<fromUtf16>(env, text, length, result);
}
napi_status node_api_create_property_key_latin1(napi_env env, const char* text, size_t length, napi_value* result) {
  return createString<String::fromLatin1, true>(env, text, length, result);
}
napi_status node_api_create_property_key_utf8(napi_env env, const char* text, size_t length, napi_value* result) {
  return createString<String::fromUtf8, true>(env, text, length, result);
}
napi_status node_api_create_property_key_utf16(napi_env env, const char16_t* text, size_t length, napi_value* result) {
  return createString<fromUtf16, true>(env, text, length, result);
}
napi_status node_api_create_external_string_latin1(napi_env env, char* text, size_t length, napi_finalize finalize,
                                                   void* hint, napi_value* result, bool* copied) {
  return finishExternalString(napi_create_string_latin1(env, text, length, result), env, text, finalize, hint, copied);
}
napi_status node_api_create_external_string_utf16(napi_env env, char16_t* text, size_t length, napi_finalize finalize,
                                                  void* hint, napi_value* result, bool* copied) {
  return finishExternalString(napi_create_string_utf16(env, text, length, result), env, text, finalize, hint, copied);
}

napi_status napi_get_value_string_latin1(napi_env env, napi_value value, char* buffer, size_t size, size_t* result) {
  return readString(env, value, Encoding::Latin1, buffer, size, result);
}
napi_status napi_get_value_string_utf8(napi_env env, napi_value value, char* buffer, size_t size, size_t* result) {
  return readString(env, value, Encoding::Utf8, buffer, size, result);
}
napi_status napi_get_value_string_utf16(napi_env env, napi_value value, char16_t* buffer, size_t size, size_t* result) {
  return readString(env, value, Encoding::Utf16le, buffer, size, result);
}

napi_status napi_create_symbol(napi_env env, napi_value description, napi_value* result) {
  return plainly(env, {result}, [&]() -> Status {
    if (description != nullptr && !valueOf(description).isString()) return napi_string_expected;
    return give(result, Symbol::create(description != nullptr ? valueOf(description).asString() : nullptr));
  });
}

napi_status node_api_symbol_for(napi_env env, const char* description, size_t length, napi_value* result) {
  return plainly(env, {result}, [&]() -> Status {
    const auto text = textAt(description, length);
    return text ? give(result, TRY(callHook("symbolFor", {String::fromUtf8(*text)}))) : napi_invalid_arg;
  });
}

napi_status napi_create_bigint_int64(napi_env env, int64_t value, napi_value* result) {
  return plainly(env, {result}, [&] { return give(result, BigInt::fromInt64(value)); });
}
napi_status napi_create_bigint_uint64(napi_env env, uint64_t value, napi_value* result) {
  return plainly(env, {result}, [&] { return give(result, BigInt::fromLimbs(false, {&value, 1})); });
}
napi_status napi_create_bigint_words(napi_env env, int sign, size_t count, const uint64_t* words, napi_value* result) {
  constexpr size_t kMaxWords = (1 << 30) / 64;
  return running(env, {words, result}, [&]() -> Status {
    if (count > INT32_MAX) return napi_invalid_arg;
    if (count > kMaxWords) return throwRangeError("Maximum BigInt size exceeded");
    return give(result, BigInt::fromLimbs(sign % 2 != 0, {words, count}));
  });
}

napi_status napi_get_value_bigint_int64(napi_env env, napi_value value, int64_t* result, bool* isLossless) {
  return readBigInt(env, value, result, isLossless);
}
napi_status napi_get_value_bigint_uint64(napi_env env, napi_value value, uint64_t* result, bool* isLossless) {
  return readBigInt(env, value, result, isLossless);
}
napi_status napi_get_value_bigint_words(napi_env env, napi_value value, int* sign, size_t* count, uint64_t* words) {
  return plainly(env, {value, count}, [&]() -> Status {
    if (!valueOf(value).isBigInt()) return napi_bigint_expected;
    if ((sign == nullptr) != (words == nullptr)) return napi_invalid_arg;
    BigInt* bigint = valueOf(value).asBigInt();
    if (words != nullptr) {
      *sign = bigint->has(BigInt::kNegative);
      std::copy_n(bigint->limbs(), std::min<size_t>(*count, bigint->limbCount), words);
    }
    return give(count, bigint->limbCount);
  });
}

napi_status napi_coerce_to_bool(napi_env env, napi_value value, napi_value* result) {
  return running(env, {value, result}, [&] { return give(result, Value::boolean(toBoolean(valueOf(value)))); });
}
napi_status napi_coerce_to_number(napi_env env, napi_value value, napi_value* result) {
  return coerce(env, value, result, napi_number_expected,
                [](Value given) -> Result<Value> { return Value::number(TRY(toNumber(given))); });
}
napi_status napi_coerce_to_string(napi_env env, napi_value value, napi_value* result) {
  return coerce(env, value, result, napi_string_expected, toString);
}
napi_status napi_coerce_to_object(napi_env env, napi_value value, napi_value* result) {
  return coerce(env, value, result, napi_object_expected, toObject);
}

napi_status napi_typeof(napi_env env, napi_value value, napi_valuetype* result) {
  return plainly(env, {value, result}, [&] { return give(result, typeOfValue(valueOf(value))); });
}

napi_status napi_strict_equals(napi_env env, napi_value left, napi_value right, bool* result) {
  return running(env, {left, right, result},
                 [&] { return give(result, strictlyEqual(valueOf(left), valueOf(right))); });
}

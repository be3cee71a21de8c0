#include "runtime/builtins/intl/library/icu-support.h"

#include <unicode/uloc.h>

namespace jsnap {

Result<> requireSuccess(UErrorCode status) {
  if (U_SUCCESS(status)) return {};
  return throwRangeError("ICU cannot work with these arguments: %", {u_errorName(status)});
}

std::string cacheKey(std::span<const Value> primitives) {
  std::string key;
  for (const Value part : primitives) {
    key += part.isString() ? utf8Of(part) : std::to_string(part.isNumber() ? integerOf(part) : part.payload());
    key += '\0';
  }
  return key;
}

std::string localeId(std::string_view tag) {
  const std::string terminated(tag);
  return readIcuText<char>([&](char* out, int32_t capacity, UErrorCode* status) {
    return uloc_forLanguageTag(terminated.c_str(), out, capacity, nullptr, status);
  });
}

Array* listOf(UEnumeration* values, const char* key) {
  const IcuPointer<UEnumeration> owner(values, uenum_close);
  Array* list = Array::create();
  UErrorCode status = U_ZERO_ERROR;
  while (const char* value = uenum_next(values, nullptr, &status)) {
    if (key != nullptr) value = uloc_toUnicodeLocaleType(key, value);
    if (value != nullptr) appendElement(list, String::fromLatin1(value));
  }
  return list;
}

void appendField(Array* list, int32_t category, int32_t field, int32_t start, int32_t end) {
  for (const int32_t number : {category, field, start, end}) appendElement(list, Value::int32(number));
}

Result<Value> describeFormatted(const UFormattedValue* formatted, bool withFields, UErrorCode status) {
  int32_t length = 0;
  const char16_t* chars = ufmtval_getString(formatted, &length, &status);
  TRY(requireSuccess(status));
  String* text = fromUtf16({chars, static_cast<size_t>(length)});
  if (!withFields) return text;
  Array* list = Array::create();
  appendElement(list, text);
  const IcuPointer<UConstrainedFieldPosition> position(ucfpos_open(&status), ucfpos_close);
  while (ufmtval_nextPosition(formatted, position.get(), &status)) {
    int32_t start = 0;
    int32_t end = 0;
    ucfpos_getIndexes(position.get(), &start, &end, &status);
    appendField(list, ucfpos_getCategory(position.get(), &status), ucfpos_getField(position.get(), &status), start,
                end);
  }
  return list;
}

}  // namespace jsnap

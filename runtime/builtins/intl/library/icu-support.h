// What the natives behind Intl share. The classes are in ../intl-*.js and keep only strings and
// numbers, so they survive a snapshot; ICU's objects are opened from those on demand, and cached here.
#pragma once

#include <unicode/uenum.h>
#include <unicode/uformattedvalue.h>

#include <algorithm>
#include <array>
#include <memory>

#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"

namespace jsnap {

template <class T>
using IcuPointer = std::unique_ptr<T, void (*)(T*)>;

inline String* fromUtf16(std::u16string_view text) { return String::create(WideSpan(text)); }
inline std::u16string utf16Of(Value string) { return string.asString()->toUtf16(); }
inline std::string utf8Of(Value string) { return string.asString()->toUtf8(); }
inline int32_t integerOf(Value number) { return static_cast<int32_t>(number.asNumber()); }
inline int32_t lengthOf(const std::u16string& text) { return static_cast<int32_t>(text.size()); }

/// A RangeError that names ICU's failure.
Result<> requireSuccess(UErrorCode status);

/// Runs `fill(buffer, capacity, &status)` until the buffer is large enough. Empty if it fails.
template <class Char, class Fill>
std::basic_string<Char> readIcuText(Fill fill) {
  constexpr size_t kUsualLength = 96;
  std::basic_string<Char> text(kUsualLength, 0);
  for (;;) {
    UErrorCode status = U_ZERO_ERROR;
    const auto capacity = static_cast<int32_t>(text.size());
    const int32_t length = fill(text.data(), capacity, &status);
    if (status != U_BUFFER_OVERFLOW_ERROR) return text.substr(0, U_SUCCESS(status) ? length : 0);
    text.resize(std::max(length + 1, 2 * capacity));
  }
}

std::string cacheKey(std::span<const Value> primitives);

/// The object that `open(&status)` makes for these settings. Each caller keeps its last few.
template <class T, class Open>
Result<T*> openCached(std::span<const Value> settings, void (*close)(T*), Open open) {
  struct Entry {
    std::string key;
    IcuPointer<T> object{nullptr, nullptr};
  };
  constexpr size_t kKept = 16;
  struct Cache {
    std::array<Entry, kKept> entries;
    size_t opened = 0;
  };
  // A pointer, since a library has little room for threads' variables.
  static thread_local const auto cache = std::make_unique<Cache>();
  auto& [entries, opened] = *cache;
  std::string key = cacheKey(settings);
  for (const Entry& entry : entries) {
    if (entry.key == key) return entry.object.get();
  }
  UErrorCode status = U_ZERO_ERROR;
  IcuPointer<T> object(open(&status), close);
  TRY(requireSuccess(status));
  Entry& oldest = entries[opened++ % kKept];
  oldest = {std::move(key), std::move(object)};
  return oldest.object.get();
}

/// ICU's name for a language tag.
std::string localeId(std::string_view tag);
inline std::string localeId(Value tag) { return localeId(utf8Of(tag)); }

/// Closes the enumeration. With a key, such as "calendar", the values get their BCP 47 names.
Array* listOf(UEnumeration* values, const char* key = nullptr);

/// Formatted text: its string, or with `withFields` that and then each field's category, id, start and end.
Result<Value> describeFormatted(const UFormattedValue* formatted, bool withFields, UErrorCode status);
void appendField(Array* list, int32_t category, int32_t field, int32_t start, int32_t end);

}  // namespace jsnap

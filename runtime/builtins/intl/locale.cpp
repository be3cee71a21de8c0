#include "runtime/builtins/intl/locale.h"

#include <zstd.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <vector>

#include "runtime/base/unicode.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

/// "de_DE.UTF-8" is "de-DE".
std::string tagFromEnvironment() {
  const char* setting = nullptr;
  for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (setting == nullptr) setting = std::getenv(name);
  }
  std::string tag = setting != nullptr ? setting : "C";
  tag.resize(std::min(tag.size(), tag.find_first_of(".@")));
  if (tag == "C" || tag == "POSIX") return "en-US";
  const size_t languageLength = std::min(tag.size(), tag.find_first_of("_-"));
  if (languageLength < 2 || languageLength > 3 || !std::all_of(tag.data(), &tag[languageLength], isAsciiLetter))
    return "und";
  std::replace(tag.begin(), tag.end(), '_', '-');
  return tag;
}

}  // namespace

const std::string& defaultLocale() {
  noteLook("the locale");
  static const auto* tag = new std::string(tagFromEnvironment());
  return *tag;
}

const LocaleRow* findLocale(std::string_view tag) {
  const auto rows = localeRows();
  const auto found =
      std::ranges::lower_bound(rows, tag, {}, [](const LocaleRow& row) { return std::string_view(row.tag); });
  return found != rows.end() && found->tag == tag ? &*found : nullptr;
}

std::span<const std::string_view> unpackList(ListPlace place, size_t count) {
  struct List {
    std::string bytes;
    std::vector<std::string_view> texts;
  };
  static thread_local std::map<std::pair<uint32_t, uint32_t>, List> unpacked;
  auto& [bytes, texts] = unpacked[{place.frameStart, place.listStart}];
  if (!texts.empty()) return texts;
  const std::string_view packed = packedLists().substr(place.frameStart);
  std::string lists(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
  const size_t frameSize = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
  CHECK(ZSTD_decompress(lists.data(), lists.size(), packed.data(), frameSize) == lists.size());
  size_t end = place.listStart;
  for (size_t i = 0; i < count; i++) end = lists.find('\0', end) + 1;
  bytes = lists.substr(place.listStart, end - place.listStart);
  texts.reserve(count);
  for (const char* next = bytes.data(); texts.size() < count; next += texts.back().size() + 1) texts.emplace_back(next);
  return texts;
}

NATIVE(readDefaultLocale, "$defaultLocale", 0, kPure) { return String::fromLatin1(defaultLocale()); }

// (tag, whether it must be canonical too).
NATIVE(isAvailableLocale, "$isAvailableLocale", 2, kPure) {
  const LocaleRow* row = findLocale(args[0].asString()->toUtf8());
  return Value::boolean(row != nullptr && (row->isCanonical || !args[1].isTrue()));
}

}  // namespace jsnap

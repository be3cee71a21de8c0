// Percent-encoding: the URI functions, escape and unescape.
#include <algorithm>

#include "runtime/base/unicode.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/conversions.h"

namespace jsnap {
namespace {

class AsciiSet {
 public:
  consteval AsciiSet(std::string_view members, bool withWordCharacters) {
    for (unsigned c = 0; c < kSize; c++) {
      if (members.find(static_cast<char>(c)) != members.npos || (withWordCharacters && isAsciiWordCharacter(c)))
        bits_[c / 64] |= uint64_t{1} << c % 64;
    }
  }
  bool contains(char32_t c) const { return c < kSize && (bits_[c / 64] >> c % 64 & 1) != 0; }

 private:
  static constexpr unsigned kSize = 128;
  uint64_t bits_[2] = {};
};

constexpr AsciiSet kKeptInComponent("-.!~*'()", true);
constexpr AsciiSet kKeptInUri("-.!~*'();/?:@&=+$,#", true);
constexpr AsciiSet kKeptByEscape("@*+-./", true);
constexpr AsciiSet kReserved(";/?:@&=+$,#", false);
constexpr AsciiSet kNothing("", false);

Thrown throwMalformed() { return throwError(ErrorType::URIError, "URI malformed"); }

void appendHex(StringBuilder& out, std::string_view prefix, unsigned value, int digits) {
  for (const char c : prefix) out.append(c);
  while (digits-- > 0) out.append("0123456789ABCDEF"[value >> 4 * digits & 15]);
}

/// The number that these hexadecimal digits spell, or -1.
template <class Char>
int readHex(std::span<const Char> text, size_t start, size_t digits) {
  if (start + digits > text.size()) return -1;
  int value = 0;
  for (const Char c : text.subspan(start, digits)) {
    if (hexDigitValue(c) < 0) return -1;
    value = value << 4 | hexDigitValue(c);
  }
  return value;
}

/// Copies the characters that `keeps`; `rewrite` handles each other one, and says how many it took, or zero.
template <class Keeps, class Rewrite>
Result<String*> rewriteString(Value input, Keeps keeps, Rewrite rewrite) {
  String* string = TRY(toString(input));
  return string->visitChars([&](auto text) -> Result<String*> {
    if (std::all_of(text.begin(), text.end(), keeps)) return string;
    StringBuilder out;
    while (!text.empty()) {
      size_t taken = 1;
      if (keeps(text[0])) {
        out.append(text[0]);
      } else if ((taken = rewrite(text, out)) == 0) {
        return throwMalformed();
      }
      text = text.subspan(taken);
    }
    return out.finish();
  });
}

Result<String*> encode(Value input, AsciiSet kept) {
  const auto keeps = [&](char16_t c) { return kept.contains(c); };
  return rewriteString(input, keeps, [](auto text, StringBuilder& out) -> size_t {
    char32_t c = text[0];
    if (isLeadSurrogate(c) && text.size() > 1 && isTrailSurrogate(text[1])) c = combineSurrogates(c, text[1]);
    if (isSurrogate(c)) return 0;
    int trailing = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    appendHex(out, "%", trailing == 0 ? c : 0xff80 >> trailing | c >> 6 * trailing, 2);
    while (trailing-- > 0) appendHex(out, "%", 0x80 | (c >> 6 * trailing & 0x3f), 2);
    return codeUnitCount(c);
  });
}

bool isNotPercent(char16_t c) { return c != '%'; }

Result<String*> decode(Value input, AsciiSet leftEncoded) {
  return rewriteString(input, isNotPercent, [&](auto text, StringBuilder& out) -> size_t {
    const int lead = readHex(text, 1, 2);
    if (lead < 0) return 0;
    if (lead < 0x80) {
      leftEncoded.contains(lead) ? out.append(text.first(3)) : out.append(static_cast<char16_t>(lead));
      return 3;
    }
    const size_t count = std::countl_one(static_cast<uint8_t>(lead));
    if (count < 2 || count > 4) return 0;
    char32_t c = lead & 0x7f >> count;
    for (size_t i = 1; i < count; i++) {
      const int next = readHex(text, 3 * i + 1, 2);
      if (next < 0x80 || next > 0xbf || text[3 * i] != '%') return 0;
      c = c << 6 | (next & 0x3f);
    }
    constexpr char32_t kLeast[] = {0x80, 0x800, 0x10000};
    if (c < kLeast[count - 2] || c > kMaxCodePoint || isSurrogate(c)) return 0;
    out.appendCodePoint(c);
    return 3 * count;
  });
}

}  // namespace

NATIVE(decodeUri, "decodeURI", 1, kPure) { return decode(args[0], kReserved); }
NATIVE(decodeUriComponent, "decodeURIComponent", 1, kPure) { return decode(args[0], kNothing); }
NATIVE(encodeUri, "encodeURI", 1, kPure) { return encode(args[0], kKeptInUri); }
NATIVE(encodeUriComponent, "encodeURIComponent", 1, kPure) { return encode(args[0], kKeptInComponent); }

NATIVE(globalEscape, "escape", 1, kPure) {
  const auto keeps = [](char16_t c) { return kKeptByEscape.contains(c); };
  return rewriteString(args[0], keeps, [](auto text, StringBuilder& out) -> size_t {
    const unsigned unit = text[0];
    unit <= 0xff ? appendHex(out, "%", unit, 2) : appendHex(out, "%u", unit, 4);
    return 1;
  });
}

NATIVE(globalUnescape, "unescape", 1, kPure) {
  return rewriteString(args[0], isNotPercent, [](auto text, StringBuilder& out) -> size_t {
    const bool wide = text.size() > 1 && text[1] == 'u';
    const int unit = wide ? readHex(text, 2, 4) : readHex(text, 1, 2);
    out.append(static_cast<char16_t>(unit < 0 ? '%' : unit));
    if (unit < 0) return 1;
    return wide ? 6 : 3;
  });
}

}  // namespace jsnap

// Strings, symbols, and the property keys made of them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/heap/heap.h"
#include "runtime/heap/result.h"

namespace jsnap {

using Latin1Span = std::span<const uint8_t>;
using WideSpan = std::span<const char16_t>;

/// A string or a symbol. As a property name it is an atom or a symbol, compared by address.
struct Name : Cell {
  enum : uint32_t {
    kWide = 1 << 8,
    kAtom = 1 << 9,
    kForwarded = 1 << 10,         // `hash` holds the offset of the equal atom.
    kIndex = 1 << 11,             // An atom that spells an array index, and so is no property name.
    kInterceptsStores = 1 << 12,  // Some prototype has had a setter or a read-only property of this name.
    kPrivate = 1 << 13,           // A symbol that reflection, proxies and prototypes never see.
    kBrandChecked = 1 << 14,      // A class's #name: using an absent one throws, as does defining it twice.
    kRegistered = 1 << 15,        // From Symbol.for.
    kTakenForConstant = 1 << 16,  // See constant-fields.h.
  };
  uint32_t length;
  uint32_t hash;  // Of a string: zero until needed.

  bool isSymbol() const { return is(CellKind::Symbol); }
  Value toValue() const { return {isSymbol() ? Value::Tag::Symbol : Value::Tag::String, offsetOf(this)}; }
};

/// The same for equal text in either width, and never zero.
template <class Char>
constexpr uint32_t hashChars(const Char* chars, size_t length) {
  uint64_t state = length;
  const auto at = [=](size_t i) -> uint64_t { return static_cast<std::make_unsigned_t<Char>>(chars[i]); };
  const auto mix = [&](uint64_t bits) { state = (std::rotl(state, 23) ^ bits) * 0x9e3779b97f4a7c15; };
  size_t i = 0;
  // The last goes by itself, since a product carries the upper ones of four no further down.
  if constexpr (sizeof(Char) <= sizeof(char16_t)) {
    for (; i + 4 < length; i += 4) mix(at(i) | at(i + 1) << 16 | at(i + 2) << 32 | at(i + 3) << 48);
  }
  for (; i < length; i++) mix(at(i));
  return static_cast<uint32_t>(state >> 32) | 0x80000000;
}

/// Latin-1 or UTF-16. A flat string's characters follow it. A wide string may hold only Latin-1 text.
struct String : Name {
  static constexpr CellKind kKind = CellKind::FlatString;
  static constexpr uint32_t kMaxLength = (1 << 29) - 24;
  uint32_t chars;  // The cage offset of the characters; zero in a rope.

  /// Zeroed, for the caller to fill through mutableChars. The length is at most kMaxLength.
  static String* createUninitialized(uint32_t length, bool wide) {
    auto* string = allocateCell<String>(size_t{length} << wide);
    if (wide) string->header |= kWide;
    string->length = length;
    string->chars = offsetOf(string + 1);
    return string;
  }
  static String* create(Latin1Span text);
  /// Narrows where it can.
  static String* create(WideSpan text);
  static String* fromLatin1(std::string_view text) {
    return create(Latin1Span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
  }
  /// Invalid sequences become U+FFFD, as the Encoding Standard says.
  static String* fromUtf8(std::string_view text);
  static String* fromCodeUnit(char16_t unit);

  bool isWide() const { return has(kWide); }
  bool isAtom() const { return has(kAtom); }
  String* flatten() {
    if (chars == 0) [[unlikely]]
      flattenRope();
    return this;
  }
  /// These flatten. The characters stay where they are while the span or the string is held.
  Latin1Span latin1() { return {atOffset<uint8_t>(flatten()->chars), length}; }
  WideSpan wide() { return {atOffset<char16_t>(flatten()->chars), length}; }
  char16_t at(uint32_t index) { return isWide() ? wide()[index] : latin1()[index]; }
  template <class Visitor>
  decltype(auto) visitChars(Visitor&& visitor) {
    if (isWide()) return visitor(wide());
    return visitor(latin1());
  }
  template <class Char>
  Char* mutableChars() {
    return atOffset<Char>(chars);
  }

  uint32_t contentHash();
  /// Lone surrogates become U+FFFD.
  std::string toUtf8();
  std::u16string toUtf16();

 private:
  void flattenRope();
};

/// A rope is left + right. A slice's characters lie inside the flat string `left`. Flattening turns
/// a rope into a slice of a new string.
struct IndirectString : String {
  Field<String> left;
  Field<String> right;
};

Result<String*> concat(String* left, String* right);
String* substring(String* string, uint32_t start, uint32_t end);
bool equalContents(String* left, String* right);
/// Of two that are not the same cell.
inline bool mayBeEqual(const String* left, const String* right) {
  return left->length == right->length && (left->header & right->header & Name::kAtom) == 0;
}
inline bool equal(String* left, String* right) {
  return left == right || (mayBeEqual(left, right) && equalContents(left, right));
}
/// By code units: negative, zero or positive.
int compare(String* left, String* right);

String* atomize(Latin1Span text);
String* atomize(WideSpan text);
String* atomizeSlowly(String* string);
inline String* atomize(String* string) {
  if (string->isAtom()) return string;
  return string->has(Name::kForwarded) ? atOffset<String>(string->hash) : atomizeSlowly(string);
}

/// A Latin-1 literal, hashed at compile time.
struct AtomLiteral {
  consteval AtomLiteral(const char* literal)
      : chars(literal), length(std::string_view(literal).size()), hash(hashChars(literal, length)) {}
  const char* chars;
  uint32_t length;
  uint32_t hash;
};
/// One table probe, a few nanoseconds.
String* atom(AtomLiteral literal);

struct Symbol : Name {
  static constexpr CellKind kKind = CellKind::Symbol;
  Field<String> description;

  static Symbol* create(String* description, uint32_t flags = 0);
};

/// The private symbol behind `x.$name` in self-hosted code. `name` is an atom, with its `$`.
Symbol* privateSlot(String* name);

/// An array index (below 2^32 - 1) or a name.
class PropertyKey {
 public:
  static constexpr uint32_t kMaxIndex = 0xfffffffe;

  PropertyKey() = default;
  /// The name is a symbol, or an atom that is no index.
  PropertyKey(const Name* name) : payload_(offsetOf(name)) {}
  static PropertyKey index(uint32_t index) { return {index, true}; }
  static PropertyKey fromString(String* string) {
    String* name = atomize(string);
    return name->has(Name::kIndex) ? parseIndex(name) : PropertyKey(name);
  }
  static PropertyKey fromInteger(uint64_t integer);
  /// From a string, a symbol or a number.
  static PropertyKey fromPrimitive(Value value);

  bool isIndex() const { return isIndex_ != 0; }
  bool isSymbol() const { return !isIndex() && name()->isSymbol(); }
  bool isPrivate() const { return !isIndex() && name()->has(Name::kPrivate); }
  uint32_t asIndex() const { return payload_; }
  Name* name() const { return atOffset<Name>(payload_); }
  /// A string or a symbol.
  Value toValue() const;
  bool operator==(const PropertyKey&) const = default;

 private:
  PropertyKey(uint32_t payload, bool isIndex) : payload_(payload), isIndex_(isIndex) {}
  static PropertyKey parseIndex(String* digits);

  uint32_t payload_ = 0;
  uint32_t isIndex_ = 0;
};

/// Collects text, as Latin-1 for as long as it can.
class StringBuilder {
 public:
  StringBuilder() = default;
  StringBuilder(const StringBuilder&) = delete;
  StringBuilder& operator=(const StringBuilder&) = delete;
  ~StringBuilder();

  void append(char16_t unit) {
    if (length_ < capacity_ && unit <= 0xff && !wide_) [[likely]] {
      buffer_[length_++] = static_cast<uint8_t>(unit);
    } else {
      append(WideSpan(&unit, 1));
    }
  }
  void append(Latin1Span text);
  void append(WideSpan text);
  void append(std::string_view latin1) {
    append(Latin1Span(reinterpret_cast<const uint8_t*>(latin1.data()), latin1.size()));
  }
  void append(String* string) { append(string, 0, string->length); }
  void append(String* string, uint32_t start, uint32_t end);
  void appendCodePoint(char32_t codePoint);
  size_t length() const { return length_; }
  void truncate(size_t length) { length_ = length; }
  /// Past String::kMaxLength text is dropped, and finish throws a RangeError.
  bool overflowed() const { return overflowed_; }
  Result<String*> finish();

 private:
  static constexpr size_t kInlineBytes = 256;
  bool reserve(size_t extra, bool wide);

  alignas(char16_t) uint8_t inline_[kInlineBytes];
  uint8_t* buffer_ = inline_;
  size_t length_ = 0;
  size_t capacity_ = kInlineBytes;  // In characters.
  bool wide_ = false;
  bool overflowed_ = false;
};

}  // namespace jsnap

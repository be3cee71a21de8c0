// Reads JSON. An object's members are collected first, so that it is made once, at its final size.
// Each place in the text remembers the map of the last object read there: the next one usually has
// the same keys, which then cost one comparison each and no look-up.
#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/base/unicode.h"
#include "runtime/builtins/json/json.h"
#include "runtime/objects/array.h"
#include "runtime/objects/errors.h"
#include "runtime/objects/transition-budget.h"

namespace jsnap {
namespace {

String* asString(Name* key) { return static_cast<String*>(key); }

/// Keys that have not been seen to repeat may be data, and must leave some transitions for records and for the program.
constexpr uint32_t kMaxUnprovenTransitions = kMaxComputedTransitions / 2;

uint32_t hashOfKeys(std::span<const Value> members) {
  uint32_t hash = 0;
  for (size_t i = 0; i < members.size(); i += 2) hash = hash * 31 + members[i].asString()->hash;
  return hash;
}

/// Null if these keys and values need more than inline slots, or more transitions than are left.
Map* mapForMembers(std::span<const Value> members, uint32_t transitionLimit) {
  if (members.size() / 2 > Map::kMaxInlineSlots) return nullptr;
  Map* map = plainMap(members.size() / 2);
  for (size_t i = 0; i < members.size(); i += 2) {
    String* key = members[i].asString();
    if (key->has(Name::kIndex)) return nullptr;
    Map* next = map->findTransition(key, attr::kDefault);
    if (next == nullptr && (map->find(key) >= 0 || !spendTransition(transitionLimit))) return nullptr;
    map = next != nullptr ? next : map->transition(key, attr::kDefault);
  }
  return map;
}

Result<> defineMembers(Object* object, std::span<const Value> members) {
  const bool mayBeTable = !members.empty() && vm().saved.computedTransitions >= kMaxUnprovenTransitions;
  if (mayBeTable || members.size() / 2 > Map::kMaxProperties) makeDictionary(object);
  for (size_t i = 0; i < members.size(); i += 2)
    TRY(createDataProperty(object, PropertyKey::fromString(members[i].asString()), members[i + 1]));
  return {};
}

Value makeRecord(Value value, Value detail) { return Value::internal(ValueArray::copyOf(std::array{value, detail})); }

template <class Char>
class JsonParser {
 public:
  JsonParser(String* source, std::span<const Char> text, bool keepsRecords)
      : source_(source), start_(text.data()), at_(start_), end_(start_ + text.size()), keepsRecords_(keepsRecords) {}

  Result<Value> parse() {
    const Value value = TRY(parseItem(0));
    if (skipSpace() != kEnd) return failHere("Unexpected non-whitespace character after JSON");
    return value;
  }

 private:
  static constexpr int kEnd = -1;
  static constexpr size_t kPlaces = 64;

  int peek() const { return at_ != end_ ? *at_ : kEnd; }
  bool atDigit() const { return at_ != end_ && isAsciiDigit(*at_); }
  bool skip(char c) { return peek() == c && ++at_ != nullptr; }

  int skipSpace() {
    for (const Char* at = at_; at != end_; at++) {
      if (*at > ' ' || (*at != ' ' && *at != '\n' && *at != '\t' && *at != '\r')) return *(at_ = at);
    }
    at_ = end_;
    return kEnd;
  }

  /// A value, or its record.
  [[gnu::always_inline]] Result<Value> parseItem(uint32_t place) {
    const int first = skipSpace();
    if (first == '{') return parseObject(place);
    if (first == '[') return parseArray(place);
    const uint32_t start = position();
    const Value value = TRY(parsePrimitive(first));
    return keepsRecords_ ? makeRecord(value, substring(source_, start, position())) : value;
  }

  Result<Value> parsePrimitive(int first) {
    switch (first) {
      case '"': return parseString(false);
      case 't': return parseWord("true", Value::boolean(true));
      case 'f': return parseWord("false", Value::boolean(false));
      case 'n': return parseWord("null", Value::null());
      default: return first == '-' || atDigit() ? parseNumber() : failUnexpected();
    }
  }

  Result<Value> parseWord(std::string_view word, Value value) {
    for (const char c : word) {
      if (!skip(c)) return failUnexpected();
    }
    return value;
  }

  bool skipDigits() {
    const Char* first = at_;
    while (atDigit()) at_++;
    return at_ != first;
  }

  Result<Value> parseNumber() {
    const Char* start = at_;
    const bool negative = skip('-');
    uint64_t whole = 0;
    if (skip('0')) {
      if (atDigit()) return failUnexpected();
    } else {
      if (!atDigit()) return failHere("No number after minus sign in JSON");
      for (; atDigit(); at_++) whole = whole * 10 + (*at_ - '0');
    }
    constexpr ptrdiff_t kExactDigits = 15;
    if (peek() != '.' && (peek() | 0x20) != 'e' && at_ - start <= kExactDigits)
      return negative ? Value::number(-static_cast<double>(whole)) : Value::number(whole);
    if (skip('.') && !skipDigits()) return failHere("Unterminated fractional number in JSON");
    if (skip('e') || skip('E')) {
      if (!skip('+')) skip('-');
      if (!skipDigits()) return failHere("Exponent part is missing a number in JSON");
    }
    double number = 0;
    if constexpr (sizeof(Char) == 1) {
      fast_float::from_chars(reinterpret_cast<const char*>(start), reinterpret_cast<const char*>(at_), number);
    } else {
      const std::string narrow(start, at_);
      fast_float::from_chars(narrow.data(), narrow.data() + narrow.size(), number);
    }
    return Value::number(number);
  }

  Result<Value> parseString(bool isKey) {
    const Char* first = at_ + 1;
    at_ = findJsonSpecial(first, end_);
    if (peek() == '"') [[likely]] {
      const std::span<const Char> text(first, at_++);
      return isKey ? atomize(text) : String::create(text);
    }
    String* string = TRY(parseEscapedString(first));
    escapedKeys_ += isKey;
    return isKey ? atomize(string) : string;
  }

  [[gnu::noinline]] Result<String*> parseEscapedString(const Char* run) {
    StringBuilder text;
    for (;; run = at_, at_ = findJsonSpecial(at_, end_)) {
      text.append(std::span<const Char>(run, at_));
      if (skip('"')) return text.finish();
      if (at_ == end_) return failHere("Unterminated string in JSON");
      if (!skip('\\')) return failHere("Bad control character in string literal in JSON");
      text.append(TRY(parseEscape()));
    }
  }

  Result<char16_t> parseEscape() {
    if (skip('u')) {
      char16_t unit = 0;
      for (int i = 0; i < 4; i++) {
        if (hexDigitValue(peek()) < 0) return failHere("Bad Unicode escape in JSON");
        unit = unit << 4 | hexDigitValue(*at_++);
      }
      return unit;
    }
    constexpr std::string_view kLetters = "n\"\\/bfrt";
    for (size_t i = 0; i < kLetters.size(); i++) {
      if (skip(kLetters[i])) return u"\n\"\\/\b\f\r\t"[i];
    }
    return at_ == end_ || peek() > 0xff ? failUnexpected() : failHere("Bad escaped character in JSON");
  }

  /// Moves past the quoted key if it is this one, which was once read without escapes.
  bool skipKey(String* key) {
    const uint32_t length = key->length;
    if (end_ - at_ <= length + 1 || at_[length + 1] != '"' || key->isWide()) return false;
    const uint8_t* chars = key->latin1().data();
    for (uint32_t i = 0; i < length; i++) {
      if (at_[i + 1] != chars[i]) return false;
    }
    at_ += length + 2;
    return true;
  }

  Result<Value> parseObject(uint32_t place) {
    TRY(checkStack());
    const uint32_t base = pending_.size();
    const uint32_t escapedBefore = escapedKeys_;
    Map* const expected = lastMaps_[place];
    const uint32_t expectedCount = expected != nullptr ? expected->propertyCount : 0;
    uint32_t count = 0;
    uint32_t matched = 0;
    at_++;
    if (skipSpace() != '"' && peek() != '}') return failHere("Expected property name or '}' in JSON");
    while (peek() != '}') {
      const bool foreseen = count < expectedCount && skipKey(asString(expected->keyAt(count)));
      String* key = foreseen ? asString(expected->keyAt(count)) : TRY(parseString(true)).asString();
      matched += foreseen;
      count++;
      pending_.push(key);
      if (skipSpace() != ':') return failHere("Expected ':' after property name in JSON");
      at_++;
      pending_.push(TRY(parseItem(key->hash % kPlaces)));
      if (skipSpace() == '}') break;
      if (!skip(',')) return failHere("Expected ',' or '}' after property value in JSON");
      if (skipSpace() != '"') return failHere("Expected double-quoted property name in JSON");
    }
    at_++;
    const std::span<const Value> members = pending_.span().subspan(base);
    Object* records = keepsRecords_ ? Object::create(nullptr) : nullptr;
    if (keepsRecords_) {
      TRY(defineMembers(records, members));
      replaceRecordsByValues(base + 1, 2);
    }
    Map* map = count == matched && count == expectedCount ? expected : nullptr;
    if (map == nullptr && count != 0) {
      const uint32_t hash = hashOfKeys(members);
      const bool repeats = std::exchange(lastKeyHashes_[place], hash) == hash;
      map = mapForMembers(members, repeats ? kMaxComputedTransitions : kMaxUnprovenTransitions);
    }
    Object* object =
        map != nullptr ? Object::createRaw(map, intrinsic(Intrinsic::ObjectPrototype)) : createPlainObject();
    if (map != nullptr) {
      for (uint32_t i = 0; i < count; i++) object->inlineSlots()[i].init(members[2 * i + 1]);
      if (escapedKeys_ == escapedBefore) lastMaps_[place] = map;
    } else {
      TRY(defineMembers(object, members));
    }
    pending_.truncate(base);
    return keepsRecords_ ? makeRecord(object, records) : object;
  }

  Result<Value> parseArray(uint32_t place) {
    TRY(checkStack());
    const uint32_t base = pending_.size();
    at_++;
    if (skipSpace() != ']') {
      do {
        pending_.push(TRY(parseItem(place)));
      } while (skipSpace() == ',' && skip(','));
    }
    if (!skip(']')) return failHere("Expected ',' or ']' after array element in JSON");
    const std::span<const Value> items = pending_.span().subspan(base);
    if (items.size() > Array::kMaxDenseLength) return throwRangeError("Invalid array length");
    Array* records = keepsRecords_ ? Array::create(items) : nullptr;
    if (keepsRecords_) replaceRecordsByValues(base, 1);
    Array* array = Array::create(items);
    pending_.truncate(base);
    return keepsRecords_ ? makeRecord(array, records) : array;
  }

  void replaceRecordsByValues(uint32_t first, uint32_t stride) {
    for (uint32_t i = first; i < pending_.size(); i += stride)
      pending_[i] = pending_[i].as<ValueArray>()->at(json_record::kValue);
  }

  uint32_t position() const { return at_ - start_; }

  [[gnu::cold]] Thrown failHere(const char* problem) const {
    uint32_t line = 1;
    const Char* lineStart = start_;
    for (const Char* at = start_; at != at_; at++) {
      if (*at != '\n' && (*at != '\r' || (at + 1 != at_ && at[1] == '\n'))) continue;
      line++;
      lineStart = at + 1;
    }
    return throwError(ErrorType::SyntaxError, "% at position % (line % column %)",
                      {problem, Value::number(position()), Value::number(line), Value::number(at_ - lineStart + 1)});
  }

  [[gnu::cold]] Thrown failUnexpected() const {
    if (at_ == end_) return throwError(ErrorType::SyntaxError, "Unexpected end of JSON input");
    if (peek() == '"') return failHere("Unexpected string in JSON");
    if (peek() == '-' || atDigit()) return failHere("Unexpected number in JSON");
    for (const std::string_view mistake : {"NaN", "Infinity", "undefined", "[object Object]"}) {
      if (std::equal(start_, end_, mistake.begin(), mistake.end()))
        return throwError(ErrorType::SyntaxError, "\"%\" is not valid JSON", {source_});
    }
    constexpr uint32_t kContext = 10;
    const uint32_t length = source_->length;
    const bool cutsStart = length > 2 * kContext && position() >= kContext;
    const bool cutsEnd = length > 2 * kContext && position() + kContext < length;
    String* excerpt =
        substring(source_, cutsStart ? position() - kContext : 0, cutsEnd ? position() + kContext : length);
    return throwError(ErrorType::SyntaxError, "Unexpected token '%', %\"%\"% is not valid JSON",
                      {String::fromCodeUnit(*at_), cutsStart ? "..." : "", excerpt, cutsEnd ? "..." : ""});
  }

  String* source_;
  const Char* start_;
  const Char* at_;
  const Char* end_;
  bool keepsRecords_;
  uint32_t escapedKeys_ = 0;
  ValueList pending_;            // The members of every open object and array.
  Map* lastMaps_[kPlaces] = {};  // By the hash of the key that the objects were under.
  uint32_t lastKeyHashes_[kPlaces] = {};
};

Result<Value> parseText(String* source, bool keepsRecords) {
  return source->visitChars([&](auto text) { return JsonParser(source, text, keepsRecords).parse(); });
}

}  // namespace

Result<Value> parseJson(String* text) { return parseText(text, false); }
Result<Value> parseJsonWithRecords(String* text) { return parseText(text, true); }

}  // namespace jsnap

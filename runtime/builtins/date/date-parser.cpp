// Reads dates as V8 does: the standard format for as long as the text follows it, and then anything
// made of numbers, month names and zones, each part going to the first field that can take it.
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "runtime/base/unicode.h"
#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/date.h"
#include "runtime/builtins/date/time-zone.h"

namespace jsnap {
namespace {

struct Token {
  enum Kind : uint8_t { End, Number, Symbol, Space, Comment, Word, Month, Meridiem, Zone, TimeMark };
  Kind kind;
  int value = 0;
  uint32_t length = 0;

  bool is(char symbol) const { return kind == Symbol && value == symbol; }
  bool isSign() const { return is('+') || is('-'); }
  int sign() const { return is('-') ? -1 : 1; }
  bool isZ() const { return kind == Zone && length == 1; }
  bool hasDigits(uint32_t count, int least, int most) const {
    return kind == Number && length == count && value >= least && value <= most;
  }
};

/// Only a month may be longer than its first three letters.
Token classifyWord(std::string_view start, uint32_t length) {
  constexpr std::string_view kMonths = "jan feb mar apr may jun jul aug sep oct nov dec";
  if (const size_t at = kMonths.find(start); start.size() == 3 && at != kMonths.npos && at % 4 == 0)
    return {Token::Month, static_cast<int>(at / 4 + 1), length};
  static constexpr struct {
    char text[4];
    Token::Kind kind;
    int8_t value;
  } kWords[] = {
      {"am", Token::Meridiem, 0}, {"pm", Token::Meridiem, 12}, {"t", Token::TimeMark, 0}, {"z", Token::Zone, 0},
      {"ut", Token::Zone, 0},     {"utc", Token::Zone, 0},     {"gmt", Token::Zone, 0},   {"edt", Token::Zone, -4},
      {"est", Token::Zone, -5},   {"cdt", Token::Zone, -5},    {"cst", Token::Zone, -6},  {"mdt", Token::Zone, -6},
      {"mst", Token::Zone, -7},   {"pdt", Token::Zone, -7},    {"pst", Token::Zone, -8},
  };
  for (const auto& word : kWords) {
    if (length <= 3 && start == word.text) return {word.kind, word.value, length};
  }
  return {Token::Word, 0, length};
}

class Scanner {
 public:
  explicit Scanner(String* text) : text_(text), ahead_(scan()) {}
  const Token& peek() const { return ahead_; }
  Token next() { return std::exchange(ahead_, scan()); }
  bool skip(char symbol) { return ahead_.is(symbol) && next().is(symbol); }

 private:
  char16_t current() const { return position_ < text_->length ? text_->at(position_) : 0; }

  Token scan() {
    const uint32_t start = position_;
    const char16_t first = current();
    if (first == 0) return {Token::End};
    if (isAsciiDigit(first)) {
      constexpr int kNineDigits = 100'000'000;
      int value = 0;
      for (; isAsciiDigit(current()); position_++) value = value < kNineDigits ? value * 10 + (current() - '0') : value;
      return {Token::Number, value, position_ - start};
    }
    if (first >= 'A' && !isWhiteSpace(first)) {
      std::string letters;
      for (; current() >= 'A' && !isWhiteSpace(current()); position_++) {
        if (letters.size() < 3) letters.push_back(isAsciiLetter(current()) ? static_cast<char>(current() | 0x20) : '?');
      }
      return classifyWord(letters, position_ - start);
    }
    position_++;
    if (first != '(') return {isWhiteSpaceOrLineTerminator(first) ? Token::Space : Token::Symbol, first};
    for (int depth = 1; depth > 0 && current() != 0; position_++) depth += (current() == '(') - (current() == ')');
    return {Token::Comment};
  }

  String* text_;
  uint32_t position_ = 0;
  Token ahead_;
};

/// The first three digits of a fraction.
int toMilliseconds(Token fraction) {
  constexpr uint32_t kSignificantDigits = 9;
  int value = fraction.value;
  for (uint32_t digits = fraction.length; digits < 3; digits++) value *= 10;
  for (uint32_t digits = std::min(fraction.length, kSignificantDigits); digits > 3; digits--) value /= 10;
  return value;
}

/// Numbers in the order read.
template <size_t kCapacity>
struct Parts {
  std::array<int, kCapacity> values;
  size_t count = 0;

  bool add(int value) {
    if (count == kCapacity) return false;
    values[count++] = value;
    return true;
  }
  void close() { count = kCapacity; }
};

class DateParser {
 public:
  explicit DateParser(String* text) : scanner_(text) {}

  double parse() {
    Token token = readStandardDate();
    if (token.kind == Token::TimeMark && standard_) return readStandardTime() ? finish() : NAN;
    if (standard_) zoneSign_ = 1;
    sawNumber_ = date_.count != 0;
    for (; token.kind != Token::End; token = scanner_.next()) {
      if (!readLoosely(token)) return NAN;
    }
    return finish();
  }

 private:
  /// Gives the first token that is no part of the date.
  Token readStandardDate() {
    if (scanner_.peek().isSign()) {
      const Token sign = scanner_.next();
      if (!scanner_.peek().hasDigits(6, 0, INT32_MAX)) return sign;
      const int year = scanner_.next().value;
      if (year == 0 && sign.is('-')) return sign;
      date_.add(sign.sign() * year);
    } else if (scanner_.peek().hasDigits(4, 0, INT32_MAX)) {
      date_.add(scanner_.next().value);
    } else {
      return scanner_.next();
    }
    for (const int most : {12, 31}) {
      if (!scanner_.skip('-')) break;
      if (!scanner_.peek().hasDigits(2, 1, most)) return scanner_.next();
      date_.add(scanner_.next().value);
    }
    standard_ = scanner_.peek().kind == Token::TimeMark || scanner_.peek().kind == Token::End;
    return scanner_.next();
  }

  bool readTwoDigits(int most, int& into) {
    into = scanner_.peek().value;
    return scanner_.next().hasDigits(2, 0, most);
  }

  bool readStandardTime() {
    auto& [hour, minute, second, millisecond] = time_.values;
    if (!readTwoDigits(24, hour) || !scanner_.skip(':') || !readTwoDigits(59, minute)) return false;
    if (scanner_.skip(':')) {
      if (!readTwoDigits(59, second)) return false;
      if (scanner_.skip('.')) {
        if (scanner_.peek().kind != Token::Number) return false;
        millisecond = toMilliseconds(scanner_.next());
      }
    }
    const Token mark = scanner_.next();
    if (!mark.isZ() && !mark.isSign()) return mark.kind == Token::End;
    zoneSign_ = mark.sign();
    if (mark.isSign() && scanner_.peek().hasDigits(4, 0, 2359)) {
      zoneHour_ = scanner_.peek().value / 100;
      zoneMinute_ = scanner_.next().value % 100;
    } else if (mark.isSign()) {
      if (!readTwoDigits(23, zoneHour_) || !scanner_.skip(':') || !readTwoDigits(59, zoneMinute_)) return false;
    }
    return zoneMinute_ <= 59 && scanner_.peek().kind == Token::End;
  }

  bool readLoosely(Token token) {
    if (token.kind == Token::Number) return readNumber(token.value);
    if (token.kind >= Token::Word) return readWord(token);
    const bool inUtc = zoneSign_ != 0 && zoneHour_ == 0 && zoneMinute_ == 0 && !awaitsZoneMinute_;
    if (token.isSign() && (inUtc || time_.count != 0)) return readOffset(token.sign());
    return !sawNumber_ || !(token.isSign() || token.is(')'));
  }

  bool timeTakes(int number) const {
    return ((time_.count == 1 || time_.count == 2) && number < 60) || (time_.count == 3 && number < 1000);
  }

  bool readNumber(int number) {
    sawNumber_ = true;
    if (scanner_.skip(':')) {
      if (scanner_.skip(':')) return time_.count == 0 && time_.add(number) && time_.add(0);
      scanner_.skip('.');
      return time_.add(number);
    }
    if (scanner_.skip('.') && timeTakes(number)) {
      time_.add(number);
      if (scanner_.peek().kind != Token::Number) return false;
      time_.add(toMilliseconds(scanner_.next()));
      time_.close();
    } else if (awaitsZoneMinute_ && number < 60) {
      zoneMinute_ = number;
      awaitsZoneMinute_ = false;
    } else if (timeTakes(number)) {
      time_.add(number);
      time_.close();
      const Token& next = scanner_.peek();
      return next.kind == Token::End || next.kind == Token::Space || next.isZ() || next.isSign();
    } else {
      scanner_.skip('-');
      return date_.add(number);
    }
    return true;
  }

  bool readWord(Token word) {
    if (word.kind == Token::Meridiem && time_.count != 0) {
      meridiem_ = word.value;
    } else if (word.kind == Token::Month) {
      namedMonth_ = word.value;
      scanner_.skip('-');
    } else if (word.kind == Token::Zone && sawNumber_) {
      setZone(word.value < 0 ? -1 : 1, std::abs(word.value), 0);
    } else {
      return !sawNumber_ && scanner_.peek().kind != Token::Number;
    }
    return true;
  }

  bool readOffset(int sign) {
    sawNumber_ = true;
    const Token digits = scanner_.peek().kind == Token::Number ? scanner_.next() : Token{Token::Number};
    const bool minuteFollows = scanner_.peek().is(':');
    if (minuteFollows || digits.length <= 2) {
      setZone(sign, digits.value, 0);
    } else {
      setZone(sign, digits.value / 100, digits.value % 100);
    }
    awaitsZoneMinute_ = minuteFollows;
    return minuteFollows || (digits.length >= 1 && digits.length <= 4);
  }

  void setZone(int sign, int hour, int minute) {
    zoneSign_ = sign;
    zoneHour_ = hour;
    zoneMinute_ = minute;
    awaitsZoneMinute_ = false;
  }

  /// Year, month from one, and day.
  std::array<int, 3> orderDate() const {
    const auto [first, second, third] = date_.values;
    const bool yearLeads = standard_ || first < 1 || first > 31;
    if (namedMonth_ != 0) return {yearLeads ? first : second, namedMonth_, yearLeads ? second : first};
    return yearLeads ? std::array{first, second, third} : std::array{third, first, second};
  }

  double finish() const {
    auto [year, month, day] = orderDate();
    if (date_.count == 0 || month < 1 || month > 12 || day < 1 || day > 31) return NAN;
    if (!standard_ && year >= 0 && year < 100) year += year < 50 ? 2000 : 1900;
    auto [hour, minute, second, millisecond] = time_.values;
    if (meridiem_ && hour > 12) return NAN;
    if (meridiem_) hour = hour % 12 + *meridiem_;
    const bool endOfDay = hour == 24 && (minute | second | millisecond) == 0;
    if (!endOfDay && (hour > 23 || minute > 59 || second > 59 || millisecond > 999)) return NAN;
    TimeFields fields;
    std::copy_n(std::array{year, month - 1, day, hour, minute, second, millisecond}.data(), fields.size(),
                fields.data());
    const double time = joinTime(fields);
    if (zoneSign_ == 0) return clipTime(localToUtc(time));
    const double minutes = zoneHour_ * 60.0 + zoneMinute_;
    return minutes * 60 <= INT32_MAX ? clipTime(time - zoneSign_ * minutes * kMsPerMinute) : NAN;
  }

  Scanner scanner_;
  Parts<3> date_{{1, 1, 1}};
  Parts<4> time_{};
  int namedMonth_ = 0;
  std::optional<int> meridiem_;
  int zoneSign_ = 0;  // Zero for local time.
  int zoneHour_ = 0;
  int zoneMinute_ = 0;
  bool awaitsZoneMinute_ = false;
  bool standard_ = false;
  bool sawNumber_ = false;
};

}  // namespace

double parseDate(String* text) { return DateParser(text).parse(); }

}  // namespace jsnap

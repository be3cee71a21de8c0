#include "runtime/node/module/source-tokens.h"

#include <algorithm>

namespace jsnap {
namespace {

using Kind = RoughToken::Kind;

bool isWordCharacter(char character) {
  const auto unit = static_cast<uint8_t>(character);
  return static_cast<uint8_t>((unit | 0x20) - 'a') < 26 || static_cast<uint8_t>(unit - '0') < 10 || unit == '_' ||
         unit == '$' || unit == '#' || unit == '\\' || unit >= 0x80;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

class Splitter {
 public:
  explicit Splitter(std::string_view text) : text_(text) {}

  std::vector<RoughToken> split() {
    constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
    if (text_.starts_with(kByteOrderMark)) at_ = kByteOrderMark.size();
    if (text_.substr(at_).starts_with("#!")) skipPast("\n");
    while (at_ < text_.size()) scanToken();
    return std::move(tokens_);
  }

 private:
  enum class Opener : uint8_t { Expression, Statement, Substitution };

  char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void skipPast(std::string_view end) { at_ = std::min(text_.find(end, at_), text_.size() - end.size()) + end.size(); }
  void add(Kind kind, size_t start, size_t end) {
    tokens_.push_back({kind, static_cast<uint32_t>(start), static_cast<uint32_t>(std::min(end, text_.size()))});
  }
  /// Empty for a literal.
  std::string_view previous(size_t back = 1) const {
    if (tokens_.size() < back) return ";";
    const RoughToken& token = tokens_[tokens_.size() - back];
    return token.kind == Kind::Word || token.kind == Kind::Punctuation
               ? text_.substr(token.start, token.end - token.start)
               : "";
  }

  void scanToken() {
    const size_t start = at_;
    const char first = text_[at_++];
    if (static_cast<uint8_t>(first) <= ' ') return;
    if (isWordCharacter(first)) {
      while (isWordCharacter(peek())) at_++;
      return add(Kind::Word, start, at_);
    }
    if (first == '"' || first == '\'') return scanString(first);
    if (first == '`') return scanTemplate(Kind::Text);
    if (first == '/' && peek() == '/') return skipPast("\n");
    if (first == '/' && peek() == '*') return at_++, skipPast("*/");
    if (first == '/' && allowsRegExp()) return scanRegExp();
    if (first == '(') open(isOneOf(previous(), {"if", "while", "for", "with"}) && previous(2) != ".");
    if (first == '{') open(isOneOf(previous(), {")", ";", "{", "}", "=>", "else", "do", "try", "finally"}));
    if ((first == ')' || first == '}') && !openers_.empty()) {
      closed_ = openers_.back();
      openers_.pop_back();
      if (closed_ == Opener::Substitution) return scanTemplate(Kind::Other);
    }
    while (continuesOperator(first, peek())) at_++;
    add(Kind::Punctuation, start, at_);
  }

  static bool continuesOperator(char first, char next) {
    if (first == '=') return next == '=' || next == '>';
    return next == first && (first == '+' || first == '-' || first == '.');
  }

  void open(bool isStatement) { openers_.push_back(isStatement ? Opener::Statement : Opener::Expression); }

  bool allowsRegExp() const {
    const std::string_view before = previous();
    if (before.empty())
      return !tokens_.empty() && text_[tokens_.back().end - 1] == '{' && tokens_.back().kind == Kind::Other;
    if (before == ")" || before == "}") return closed_ == Opener::Statement;
    if (!isWordCharacter(before[0])) return !isOneOf(before, {"]", "++", "--"});
    return previous(2) != "." && isOneOf(before, {"return", "typeof", "case", "do", "else", "in", "of", "instanceof",
                                                  "new", "delete", "void", "throw", "yield", "await", "default"});
  }

  // Strings and regular expressions end with their line, which confines a wrong guess.
  void scanString(char quote) {
    const size_t start = at_;
    while (at_ < text_.size() && peek() != quote && peek() != '\n') {
      if (text_[at_++] == '\\') at_ += text_.substr(std::min(at_, text_.size())).starts_with("\r\n") ? 2 : 1;
    }
    add(Kind::Text, start, at_++);
  }

  void scanRegExp() {
    const size_t start = at_ - 1;
    bool inClass = false;
    while (at_ < text_.size() && peek() != '\n' && (inClass || peek() != '/')) {
      const char character = text_[at_++];
      if (character == '\\') at_++;
      inClass = character == '[' || (inClass && character != ']');
    }
    add(Kind::Other, start, ++at_);
  }

  void scanTemplate(Kind kind) {
    const size_t start = at_;
    while (at_ < text_.size() && peek() != '`') {
      const char character = text_[at_++];
      if (character == '\\') at_++;
      if (character == '$' && peek() == '{') {
        openers_.push_back(Opener::Substitution);
        return add(Kind::Other, start, ++at_);
      }
    }
    add(kind, start, at_ + (kind == Kind::Other ? 1 : 0));
    at_++;
  }

  std::string_view text_;
  size_t at_ = 0;
  std::vector<RoughToken> tokens_;
  std::vector<Opener> openers_;
  Opener closed_ = Opener::Expression;
};

}  // namespace

std::vector<RoughToken> roughTokens(std::string_view utf8) { return Splitter(utf8).split(); }

}  // namespace jsnap

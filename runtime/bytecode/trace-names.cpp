#include "runtime/bytecode/trace-names.h"

#include <algorithm>
#include <string>

#include "runtime/base/unicode.h"
#include "runtime/bytecode/source.h"

namespace jsnap {
namespace {

constexpr uint32_t kLongestTargets = 256;

std::u16string copyText(Source* source, uint32_t start, uint32_t end) {
  std::u16string text;
  bytecode::loadText(source, start, end).slice(start, end).appendTo(text);
  return text;
}

/// Reads backward through `a.b = c[d] =`.
class TargetReader {
 public:
  explicit TargetReader(std::u16string_view text) : rest_(text) {}

  std::u16string read() {
    while (skipAssignment()) readTarget();
    return name_;
  }

 private:
  bool skip(char16_t unit) {
    while (!rest_.empty() && isWhiteSpaceOrLineTerminator(rest_.back())) rest_.remove_suffix(1);
    if (!rest_.ends_with(unit)) return false;
    rest_.remove_suffix(1);
    return true;
  }

  bool skipAssignment() { return skip('=') && !rest_.ends_with('=') && !rest_.ends_with('!'); }

  std::u16string_view readWord() {
    skip(' ');
    size_t start = rest_.size();
    while (start > 0 && (isIdContinue(rest_[start - 1]) || rest_[start - 1] == '#')) start--;
    const std::u16string_view word = rest_.substr(start);
    rest_.remove_suffix(word.size());
    return word;
  }

  std::u16string_view readSubscript() {
    const size_t end = rest_.size();
    const std::u16string_view whole = rest_;
    for (int depth = 1; depth > 0 && !rest_.empty(); rest_.remove_suffix(1))
      depth += rest_.back() == ']' ? 1 : rest_.back() == '[' ? -1 : 0;
    const std::u16string_view key = whole.substr(std::min(rest_.size() + 1, end));
    const bool isString = key.size() > 2 && (key[0] == '"' || key[0] == '\'') && key.find(key[0], 1) == key.size() - 1;
    return isString ? key.substr(1, key.size() - 2) : u"<computed>";
  }

  void readTarget() {
    for (bool isLast = true;; isLast = false) {
      const bool isSubscript = skip(']');
      const std::u16string_view part = isSubscript ? readSubscript() : readWord();
      const bool continues = isSubscript || skip('.');
      const bool isLoneVariable = isLast && !continues;
      const bool isSkipped = part.empty() || isLoneVariable || part == u"prototype" || part == u"this";
      if (!isSkipped) name_ = name_.empty() ? std::u16string(part) : std::u16string(part) + u'.' + name_;
      if (!continues) return;
    }
  }

  std::u16string_view rest_;
  std::u16string name_;
};

}  // namespace

String* inferredNameOf(FunctionCode* code) {
  const std::u16string before =
      copyText(&*code->source, code->start - std::min(code->start, kLongestTargets), code->start);
  return String::create(WideSpan(TargetReader(before).read()));
}

String* sourceUrlOf(Source* source, uint32_t reach) {
  constexpr std::u16string_view kMarker = u"//# sourceURL=";
  const std::u16string tail = copyText(source, source->length - std::min(source->length, reach), source->length);
  const size_t marker = tail.rfind(kMarker);
  if (marker == std::u16string::npos) return nullptr;
  const auto start = tail.begin() + static_cast<ptrdiff_t>(marker + kMarker.size());
  const auto lineEnd = std::find_if(start, tail.end(), isLineTerminator);
  const auto end = std::find_if(start, lineEnd, isWhiteSpaceOrLineTerminator);
  // A quote tells that the marker lies in a string.
  const bool isValid =
      start != end && std::all_of(end, lineEnd, isWhiteSpaceOrLineTerminator) &&
      std::none_of(start, end, [](char16_t unit) { return unit == '"' || unit == '\'' || unit == '`'; });
  return isValid ? String::create(WideSpan(&*start, end - start)) : nullptr;
}

}  // namespace jsnap

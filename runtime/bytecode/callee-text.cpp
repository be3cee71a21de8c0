// Names what a failed call tried to call, from the source around the call's position.
#include <algorithm>
#include <string>

#include "runtime/base/unicode.h"
#include "runtime/bytecode/compile.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/bytecode/source.h"

namespace jsnap {
namespace {

constexpr std::u16string_view kIntermediate = u"(intermediate value)";

/// Reads a chain of names, calls and subscripts backward.
class ChainReader {
 public:
  ChainReader(parser::Text text, uint32_t floor, uint32_t end) : text_(text), floor_(floor), cursor_(end) {}

  std::u16string read() {
    for (;;) {
      skipSpace();
      if (last() == ')' || last() == ']') {
        if (!readBrackets()) return result_.insert(0, kIntermediate);
        if (last() != '.') continue;
      } else if (!readName() && !readString()) {
        return result_.insert(0, kIntermediate);
      }
      skipSpace();
      if (last() != '.' || (cursor_ > floor_ + 1 && text_[cursor_ - 2] == '.')) return result_;
      const uint32_t end = cursor_--;
      if (last() == '?') cursor_--;
      prepend(end);
    }
  }

 private:
  char16_t last() const { return cursor_ > floor_ ? text_[cursor_ - 1] : 0; }
  void skipSpace() {
    while (isWhiteSpaceOrLineTerminator(last())) cursor_--;
  }
  void prepend(uint32_t end) {
    std::u16string piece;
    text_.slice(cursor_, end).appendTo(piece);
    result_.insert(0, piece);
  }

  bool readName() {
    const uint32_t end = cursor_;
    while (isIdContinue(last()) || last() == '#') cursor_--;
    prepend(end);
    return cursor_ != end;
  }

  bool readString() {
    const char16_t quote = last();
    if (quote != '"' && quote != '\'') return false;
    const uint32_t end = cursor_--;
    while (cursor_ > floor_ && last() != quote) cursor_--;
    if (cursor_ > floor_) cursor_--;
    prepend(end);
    return true;
  }

  /// False if they group or make a literal, rather than follow something.
  bool readBrackets() {
    const uint32_t end = cursor_;
    const char16_t closer = last();
    const char16_t opener = closer == ')' ? '(' : '[';
    for (int depth = 0; cursor_ > floor_;) {
      const char16_t unit = text_[--cursor_];
      depth += unit == closer ? 1 : unit == opener ? -1 : 0;
      if (depth == 0) break;
    }
    if (!isIdContinue(last()) && last() != ')' && last() != ']' && last() != '.') return false;
    if (closer == ')') {
      result_.insert(0, u"(...)");
    } else {
      prepend(end);
    }
    return true;
  }

  parser::Text text_;
  uint32_t floor_;
  uint32_t cursor_;
  std::u16string result_;
};

}  // namespace

String* describeCallee(FunctionCode* code, uint32_t bytecodeOffset) {
  if (!code->source || code->source->has(Source::kHidden)) return nullptr;
  const parser::Text text = bytecode::loadText(&*code->source, code->start, code->end);
  const Opcode opcode = Instruction{code->bytecode.load()->data() + bytecodeOffset}.opcode();
  const bool constructs = opcode == Opcode::Construct || opcode == Opcode::ConstructSpread;

  // A call stands at its last name or else at its parenthesis; a construction at its `new`.
  uint32_t end = sourcePositionAt(code, bytecodeOffset);
  if (constructs) {
    if (!text.slice(end, std::min(end + 3, code->end)).equals("new")) return nullptr;
    for (end += 3; end < code->end && isWhiteSpaceOrLineTerminator(text[end]);) end++;
  }
  const uint32_t start = end;
  while (end < code->end && (isIdContinue(text[end]) || (constructs && text[end] == '.'))) end++;
  if (constructs && end == start) return nullptr;

  // The usual way to call a function without its receiver.
  if (end == start && end > code->start && text[end - 1] == ')') {
    const std::u16string inner = ChainReader(text, code->start, end - 1).read();
    for (std::u16string_view prefix : {u"(0, ", u"(0,"}) {
      std::u16string written;
      const auto length = static_cast<uint32_t>(prefix.size() + inner.size() + 1);
      if (end >= code->start + length) text.slice(end - length, end - 1).appendTo(written);
      if (written == std::u16string(prefix) + inner) return String::create(WideSpan(u"(0 , " + inner + u")"));
    }
  }
  return String::create(WideSpan(ChainReader(text, code->start, end).read()));
}

}  // namespace jsnap

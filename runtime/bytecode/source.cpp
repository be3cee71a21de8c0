#include "runtime/bytecode/source.h"

#include <xxhash.h>

#include <algorithm>
#include <vector>

#include "runtime/base/unicode.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/compile.h"
#include "runtime/objects/array.h"
#include "runtime/parser/unit-blocks.h"

namespace jsnap {
namespace {

template <class Char>
std::vector<uint32_t> findLineStarts(const Char* units, uint32_t length) {
  std::vector<uint32_t> starts{0};
  const Char* end = units + length;
  for (const Char* cursor = units;; cursor++) {
    cursor = parser::skipUntil(cursor, end, [](parser::UnitBlock block) { return block.mayEndLine(); });
    if (cursor == end) return starts;
    const bool precedesLineFeed = *cursor == '\r' && cursor + 1 < end && cursor[1] == '\n';
    if (isLineTerminator(*cursor) && !precedesLineFeed) starts.push_back(cursor + 1 - units);
  }
}

std::span<uint32_t> lineStartsOf(Source* source) {
  if (!source->lineStarts) {
    const parser::Text text = bytecode::loadText(source, 0, source->length);
    const std::vector<uint32_t> starts =
        text.isWide ? findLineStarts(text.wide(), text.length) : findLineStarts(text.narrow(), text.length);
    source->lineStarts.field = Bytes::copyOf(starts.data(), starts.size() * sizeof(uint32_t));
  }
  return source->lineStarts.load()->span<uint32_t>();
}

}  // namespace

parser::Text bytecode::loadText(Source* source, uint32_t start, uint32_t end) {
  const bool isWide = source->has(Source::kWide);
  return {source->text.loadRange(start << isWide, end << isWide), source->length, isWide};
}

Source* createSource(String* text, uint32_t flags) {
  const parser::Text units = bytecode::textOf(text);
  Bytes* copy = Bytes::copyOf(units.data, size_t{units.length} << units.isWide);
  auto* source = allocateCell<Source>();
  source->header |= flags | (units.isWide ? Source::kWide : 0);
  source->length = units.length;
  source->text.field = copy;
  return source;
}

String* sourceText(Source* source, uint32_t start, uint32_t end) {
  return bytecode::stringOf(bytecode::loadText(source, start, end).slice(start, end));
}

uint64_t sourceHash(Source* source) {
  if (source->hash == 0) {
    Bytes* text = source->text.load();
    source->hash = XXH3_64bits_withSeed(text->data(), text->length, source->header & bytecode::kCompilationBits) | 1;
  }
  return source->hash;
}

LineAndColumn locate(Source* source, uint32_t position) {
  const std::span<uint32_t> starts = lineStartsOf(source);
  const auto line = static_cast<uint32_t>(std::upper_bound(starts.begin(), starts.end(), position) - starts.begin());
  return {line + source->lineOffset, position - starts[line - 1] + 1 + (line == 1 ? source->columnOffset : 0)};
}

void setSyntaxLocation(Object* error, Source* source, uint32_t position) {
  const LineAndColumn place = locate(source, position);
  const parser::Text text = bytecode::loadText(source, 0, source->length);
  const uint32_t start = lineStartsOf(source)[place.line - source->lineOffset - 1];
  uint32_t end = start;
  while (end < text.length && !isLineTerminator(text[end])) end++;
  // In place of a name, the text of an eval has its origin.
  const Value name = source->name.isInternal() ? Value(atom("<anonymous>")) : Value(source->name);
  const Value parts[] = {name, Value::int32(static_cast<int32_t>(place.line)),
                         Value::int32(static_cast<int32_t>(place.column)), sourceText(source, start, end)};
  defineDirectly(error, privateSlot(atom("$syntaxLocation")), Array::create(parts));
}

}  // namespace jsnap

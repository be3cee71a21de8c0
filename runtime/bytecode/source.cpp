#include "runtime/bytecode/source.h"

#include <xxhash.h>

#include <algorithm>
#include <vector>

#include "runtime/base/unicode.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/compile.h"
#include "runtime/objects/array.h"

namespace jsnap {
namespace {

std::span<uint32_t> lineStartsOf(Source* source) {
  if (!source->lineStarts) {
    const parser::Text text = bytecode::loadText(source, 0, source->length);
    std::vector<uint32_t> starts{0};
    for (uint32_t i = 0; i < text.length; i++) {
      if (!isLineTerminator(text[i])) continue;
      if (text[i] != '\r' || i + 1 == text.length || text[i + 1] != '\n') starts.push_back(i + 1);
    }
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
  const Value parts[] = {source->name, Value::int32(static_cast<int32_t>(place.line)),
                         Value::int32(static_cast<int32_t>(place.column)), sourceText(source, start, end)};
  defineDirectly(error, privateSlot(atom("$syntaxLocation")), Array::create(parts));
}

}  // namespace jsnap

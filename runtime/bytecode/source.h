// Between the heap's sources and strings and the parser's view of text.
#pragma once

#include "runtime/objects/function.h"
#include "runtime/parser/text.h"

namespace jsnap::bytecode {

/// A Source's header keeps a digest of how it was compiled from this bit up, for sourceHash.
inline constexpr unsigned kHowCompiledShift = 16;
inline constexpr uint32_t kCompilationBits = 0x7FFFFF00;

/// The whole text, of which only this range may be read: the rest may still be compressed.
parser::Text loadText(Source* source, uint32_t start, uint32_t end);

inline parser::Text textOf(String* string) {
  return {atOffset<void>(string->flatten()->chars), string->length, string->isWide()};
}

inline String* stringOf(parser::Text text) {
  return text.isWide ? String::create(WideSpan(text.wide(), text.length))
                     : String::create(Latin1Span(text.narrow(), text.length));
}

}  // namespace jsnap::bytecode

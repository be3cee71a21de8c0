// llhttp 8 ends lines more loosely than RFC 9112 allows, and where two parsers differ on that, a request can hide in
// another. So every byte that is not of a body passes here too: a line ends in CRLF, and is not folded.
#pragma once

#include <optional>

namespace jsnap {

struct ParseFailure {
  const char* code;
  const char* reason;
  const char* position;
};

class LineGuard {
 public:
  std::optional<ParseFailure> check(const char* from, const char* to) {
    for (const char* at = from; at < to; previous_ = *at++) {
      if (*at > ' ' && previous_ >= ' ') [[likely]]
        continue;
      if (previous_ == kChunk && *at != '\r') return {{"HPE_STRICT", "Expected LF after chunk data", at}};
      if (previous_ == '\r' && *at != '\n') return {{"HPE_LF_EXPECTED", "Missing expected LF after CR", at}};
      if (previous_ != '\r' && *at == '\n') return {{"HPE_CR_EXPECTED", "Missing expected CR before LF", at}};
      if (previous_ == '\n' && (*at == ' ' || *at == '\t')) {
        return {{"HPE_INVALID_HEADER_TOKEN", "Unexpected whitespace after header value", at}};
      }
    }
    return std::nullopt;
  }

  void beginMessage() { previous_ = ' '; }
  void passChunk() { previous_ = kChunk; }

 private:
  static constexpr int kChunk = -1000;
  int previous_ = ' ';
};

}  // namespace jsnap

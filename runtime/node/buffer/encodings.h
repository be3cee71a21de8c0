// Text to bytes and back, in the encodings of Node's Buffer.
#pragma once

#include "runtime/objects/string.h"

namespace jsnap {

/// In the order of js/modules/internal/buffer/encodings.js.
enum class Encoding : uint8_t { Utf8, Latin1, Ascii, Utf16le, Hex, Base64, Base64url };

/// Exact, except for malformed hex and base64, which give fewer bytes.
size_t encodedLength(String* text, Encoding encoding);
/// Writes whole characters while they fit, and gives the number of bytes.
size_t encodeInto(String* text, Encoding encoding, std::span<uint8_t> out);
Result<String*> decodeBytes(std::span<const uint8_t> bytes, Encoding encoding);

bool isAscii(std::span<const uint8_t> bytes);
bool isUtf8(std::span<const uint8_t> bytes);

}  // namespace jsnap

// Writes bytes as base64 or hexadecimal digits, for Uint8Array and for Buffer.
#pragma once

#include <cstdint>
#include <span>

namespace jsnap {

inline constexpr char kBase64Digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
inline constexpr char kBase64UrlDigits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

constexpr size_t base64Size(size_t byteCount, bool padded) {
  return padded ? (byteCount + 2) / 3 * 4 : (byteCount * 4 + 2) / 3;
}

/// `text` has the length that base64Size gives. What the digits leave of it is padding.
void writeBase64(std::span<const uint8_t> bytes, const char* digits, std::span<char> text);
/// Two digits for each byte.
void writeHex(std::span<const uint8_t> bytes, char* out);

}  // namespace jsnap

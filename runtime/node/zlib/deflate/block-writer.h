// Gathers literals and matches, and writes them as RFC 1951's blocks, each in its shortest form.
#pragma once

#include <bit>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/node/zlib/deflate/huffman.h"

namespace jsnap::flate {

using Bytes = std::span<const uint8_t>;

inline constexpr unsigned kShortestMatch = 3;
inline constexpr unsigned kLongestMatch = 258;
inline constexpr unsigned kLongestStoredBlock = 0xffff;

/// A length or a distance as the format writes it: a symbol, and the low bits that it leaves open.
struct Bucket {
  unsigned symbol;
  unsigned extraBits;
};

class BlockWriter {
 public:
  explicit BlockWriter(unsigned tokensPerBlock);

  void addLiteral(uint8_t byte) {
    tokens_[tokenCount_++] = {0, byte};
    literalCounts_[byte]++;
  }
  void addMatch(unsigned distance, unsigned length) {
    tokens_[tokenCount_++] = {static_cast<uint16_t>(distance), static_cast<uint8_t>(length - kShortestMatch)};
    const Bucket ofLength = lengthBucket(length - kShortestMatch);
    const Bucket ofDistance = distanceBucket(distance - 1);
    literalCounts_[ofLength.symbol]++;
    distanceCounts_[ofDistance.symbol]++;
    extraBits_ += ofLength.extraBits + ofDistance.extraBits;
  }
  bool isEmpty() const { return tokenCount_ == 0; }
  bool isFull() const { return tokenCount_ == tokensPerBlock_; }

  /// `plain` is what the tokens stand for, if that is still at hand.
  void writeBlock(std::optional<Bytes> plain, bool onlyFixedCodes, bool isLast);
  void writeStored(Bytes plain, bool isLast);
  /// Starts at a whole byte.
  void writeBytes(Bytes bytes);

  bool hasOutput() const { return taken_ < written_; }
  /// Moves whole bytes to `out`, and leaves in it the room that remains.
  void drain(std::span<uint8_t>& out);

 private:
  static constexpr unsigned kEndOfBlock = 256;

  struct Token {
    uint16_t distance;  // 0 for a literal.
    uint8_t literalOrLength;
  };
  enum Form : uint8_t { kStored, kFixed, kDynamic };
  class CodeDescription;

  /// Each power of two is cut into 2^`precision` buckets.
  static Bucket bucketOf(unsigned value, unsigned precision) {
    const unsigned extraBits = std::bit_width(value >> (precision + 1));
    return {(extraBits << precision) + (value >> extraBits), extraBits};
  }
  static Bucket distanceBucket(unsigned value) { return bucketOf(value, 1); }
  static Bucket lengthBucket(unsigned value) {
    const Bucket bucket = value == kLongestMatch - kShortestMatch ? Bucket{28, 0} : bucketOf(value, 2);
    return {kEndOfBlock + 1 + bucket.symbol, bucket.extraBits};
  }

  void reserve(size_t bytes);
  void put(uint64_t bits, unsigned count);
  void putTokens(const HuffmanCode& literals, const HuffmanCode& distances);

  std::unique_ptr<Token[]> tokens_;
  unsigned tokensPerBlock_;
  unsigned tokenCount_ = 0;
  uint64_t extraBits_ = 0;
  std::array<uint32_t, 286> literalCounts_{};
  std::array<uint32_t, 30> distanceCounts_{};

  std::vector<uint8_t> output_;
  size_t taken_ = 0;
  size_t written_ = 0;
  uint64_t partialByte_ = 0;
  unsigned partialBits_ = 0;
};

}  // namespace jsnap::flate

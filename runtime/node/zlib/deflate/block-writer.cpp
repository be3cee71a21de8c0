#include "runtime/node/zlib/deflate/block-writer.h"

#include <algorithm>
#include <cstring>

namespace jsnap::flate {
namespace {

constexpr HuffmanCode kFixedLiterals = [] {
  HuffmanCode code{.size = 288};
  for (unsigned symbol = 0; symbol < code.size; symbol++)
    code.lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7;
  code.number();
  return code;
}();

constexpr HuffmanCode kFixedDistances = [] {
  HuffmanCode code{.size = 30};
  std::fill_n(code.lengths.begin(), code.size, 5);
  code.number();
  return code;
}();

constexpr unsigned kHeaderBits = 3;

uint64_t lowBits(uint64_t value, unsigned count) { return value & ((uint64_t{1} << count) - 1); }

}  // namespace

/// How a dynamic block tells its two codes: their lengths, with runs shortened, in a third code.
class BlockWriter::CodeDescription {
 public:
  CodeDescription(const HuffmanCode& literals, const HuffmanCode& distances)
      : literalCount_(literals.size), distanceCount_(distances.size) {
    addLengths(literals);
    addLengths(distances);
    code_ = HuffmanCode::forCounts(counts_, 7);
    while (listed_ > 4 && code_.lengths[kOrder[listed_ - 1]] == 0) listed_--;
  }

  uint64_t cost() const { return 5 + 5 + 4 + 3 * listed_ + code_.cost(counts_) + extraBits_; }

  void writeTo(BlockWriter& writer) const {
    writer.put(literalCount_ - 257, 5);
    writer.put(distanceCount_ - 1, 5);
    writer.put(listed_ - 4, 4);
    for (unsigned i = 0; i < listed_; i++) writer.put(code_.lengths[kOrder[i]], 3);
    for (const Item& item : std::span(items_).first(itemCount_)) {
      writer.put(code_.bits[item.symbol], code_.lengths[item.symbol]);
      writer.put(item.extra, item.extraBits);
    }
  }

 private:
  static constexpr uint8_t kOrder[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  enum : uint8_t { kRepeat = 16, kFewZeros, kManyZeros };
  struct Item {
    uint8_t symbol, extra, extraBits;
  };

  void add(uint8_t symbol, uint8_t extra = 0, uint8_t extraBits = 0) {
    items_[itemCount_++] = {symbol, extra, extraBits};
    counts_[symbol]++;
    extraBits_ += extraBits;
  }

  void addLengths(const HuffmanCode& code) {
    for (unsigned start = 0, end = 0; start < code.size; start = end) {
      const uint8_t length = code.lengths[start];
      while (end < code.size && code.lengths[end] == length) end++;
      unsigned left = end - start;
      if (length != 0) add(length), left--;
      for (unsigned run = 0; left >= 3; left -= run) {
        run = std::min(left, length == 0 ? 138U : 6U);
        if (length != 0) {
          add(kRepeat, run - 3, 2);
        } else if (run <= 10) {
          add(kFewZeros, run - 3, 3);
        } else {
          add(kManyZeros, run - 11, 7);
        }
      }
      for (; left > 0; left--) add(length);
    }
  }

  unsigned literalCount_;
  unsigned distanceCount_;
  std::array<Item, 286 + 30> items_;
  unsigned itemCount_ = 0;
  unsigned extraBits_ = 0;
  std::array<uint32_t, std::size(kOrder)> counts_{};
  HuffmanCode code_;
  unsigned listed_ = std::size(kOrder);
};

BlockWriter::BlockWriter(unsigned tokensPerBlock)
    : tokens_(std::make_unique_for_overwrite<Token[]>(tokensPerBlock)), tokensPerBlock_(tokensPerBlock) {}

/// With room for `put`, which stores a word at a time.
void BlockWriter::reserve(size_t bytes) {
  output_.resize(std::max(output_.size(), written_ + bytes + 2 * sizeof partialByte_));
}

/// At most 56 bits.
inline void BlockWriter::put(uint64_t bits, unsigned count) {
  const uint64_t word = partialByte_ | bits << partialBits_;
  const unsigned total = partialBits_ + count;
  std::memcpy(&output_[written_], &word, sizeof word);
  written_ += total / 8;
  partialByte_ = word >> (total & ~7U);
  partialBits_ = total % 8;
}

void BlockWriter::putTokens(const HuffmanCode& literals, const HuffmanCode& distances) {
  for (const Token token : std::span(tokens_.get(), tokenCount_)) {
    if (token.distance == 0) {
      put(literals.bits[token.literalOrLength], literals.lengths[token.literalOrLength]);
      continue;
    }
    uint64_t bits = 0;
    unsigned count = 0;
    const auto append = [&](const HuffmanCode& code, Bucket bucket, unsigned value) {
      bits |= (code.bits[bucket.symbol] | lowBits(value, bucket.extraBits) << code.lengths[bucket.symbol]) << count;
      count += code.lengths[bucket.symbol] + bucket.extraBits;
    };
    append(literals, lengthBucket(token.literalOrLength), token.literalOrLength);
    append(distances, distanceBucket(token.distance - 1), token.distance - 1);
    put(bits, count);
  }
  put(literals.bits[kEndOfBlock], literals.lengths[kEndOfBlock]);
}

void BlockWriter::writeBlock(std::optional<Bytes> plain, bool onlyFixedCodes, bool isLast) {
  literalCounts_[kEndOfBlock] = 1;
  const HuffmanCode literals = HuffmanCode::forCounts(literalCounts_, 15);
  const HuffmanCode distances = HuffmanCode::forCounts(distanceCounts_, 15);
  const CodeDescription description(literals, distances);
  const auto bytesWith = [&](const HuffmanCode& first, const HuffmanCode& second, uint64_t prefixBits) {
    return (kHeaderBits + prefixBits + first.cost(literalCounts_) + second.cost(distanceCounts_) + extraBits_ + 7) / 8;
  };
  const uint64_t fixedBytes = bytesWith(kFixedLiterals, kFixedDistances, 0);
  const uint64_t dynamicBytes = bytesWith(literals, distances, description.cost());
  const bool isFixed = onlyFixedCodes || fixedBytes <= dynamicBytes;
  const uint64_t codedBytes = isFixed ? fixedBytes : dynamicBytes;

  if (plain && plain->size() + 4 <= codedBytes && plain->size() <= kLongestStoredBlock) {
    writeStored(*plain, isLast);
  } else {
    reserve(codedBytes);
    put((isFixed ? kFixed : kDynamic) << 1 | isLast, kHeaderBits);
    if (!isFixed) description.writeTo(*this);
    putTokens(isFixed ? kFixedLiterals : literals, isFixed ? kFixedDistances : distances);
  }
  tokenCount_ = extraBits_ = 0;
  literalCounts_ = {};
  distanceCounts_ = {};
}

void BlockWriter::writeStored(Bytes plain, bool isLast) {
  reserve(4);
  put(kStored << 1 | isLast, kHeaderBits);
  put(0, -partialBits_ % 8);
  put(plain.size() | (plain.size() ^ 0xffff) << 16, 32);
  writeBytes(plain);
}

void BlockWriter::writeBytes(Bytes bytes) {
  reserve(bytes.size());
  put(0, -partialBits_ % 8);
  std::ranges::copy(bytes, &output_[written_]);
  written_ += bytes.size();
}

void BlockWriter::drain(std::span<uint8_t>& out) {
  const size_t count = std::min(out.size(), written_ - taken_);
  std::copy_n(output_.data() + taken_, count, out.data());
  out = out.subspan(count);
  taken_ += count;
  if (taken_ == written_) taken_ = written_ = 0;
}

}  // namespace jsnap::flate

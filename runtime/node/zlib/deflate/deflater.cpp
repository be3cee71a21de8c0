#include "runtime/node/zlib/deflate/deflater.h"

#include "runtime/node/zlib/deflate/window.h"

namespace jsnap::flate {
namespace {

constexpr Effort kEfforts[] = {{},
                               {4, 4, 8, 4},
                               {4, 5, 16, 8},
                               {4, 6, 32, 32},
                               {4, 4, 16, 16},
                               {8, 16, 32, 32},
                               {8, 16, 128, 128},
                               {8, 32, 128, 256},
                               {32, 128, 258, 1024},
                               {32, 258, 258, 4096}};
constexpr int kFirstLazyLevel = 4;
constexpr int kDefaultLevel = 6;
/// From farther away, the shortest match costs more than its literals.
constexpr unsigned kNear = 4096;

/// Z_BLOCK is the weakest flush, although its number is the highest.
int strengthOf(int flush) { return flush == Z_BLOCK ? 1 : 2 * flush; }

class Deflater final : public Codec {
 public:
  Deflater(CodecMode mode, DeflateSettings settings, Bytes dictionary)
      : mode_(mode),
        window_(std::max(settings.windowBits, 9), std::max(settings.memoryLevel + 7, 15)),
        writer_((1U << (settings.memoryLevel + 6)) - 1),
        checksum_(mode == CodecMode::Gzip ? 0 : 1) {
    choose(settings.level, settings.strategy);
    if (dictionary.empty() || mode == CodecMode::Gzip) return;
    dictionaryChecksum_ = adler32_z(1, dictionary.data(), dictionary.size());
    window_.prime(dictionary);
  }

  std::optional<CodecError> run(int flush, ByteSpan& in, ByteSpan& out) override {
    if (!std::exchange(hasBegun_, true)) writeHeader();
    for (writer_.drain(out); !writer_.hasOutput() && !hasEnded_; writer_.drain(out)) {
      if (in.empty() && strengthOf(flush) <= flushed_) {
        flushed_ = strengthOf(flush);
        break;
      }
      Bytes rest = in;
      const bool isSpent = compress(rest, flush != Z_NO_FLUSH);
      count(in.first(in.size() - rest.size()));
      in = in.last(rest.size());
      flushed_ = isSpent ? strengthOf(flush) : -1;
      if (isSpent && flush != Z_NO_FLUSH) endFlush(flush);
    }
    return std::nullopt;
  }

  bool setParameter(int level, int strategy, ByteSpan& out) override {
    if (mode_ == CodecMode::Gzip) return true;  // As in Node.
    ByteSpan nothing;
    if (hasBegun_) run(Z_BLOCK, nothing, out);
    if (writer_.hasOutput()) return false;
    choose(level, strategy);
    return true;
  }

 private:
  void choose(int level, int strategy) {
    level_ = level == Z_DEFAULT_COMPRESSION ? kDefaultLevel : level;
    strategy_ = strategy;
  }

  void writeWord(uint32_t word) { writer_.writeBytes(std::bit_cast<std::array<uint8_t, 4>>(word)); }

  void writeHeader() {
    const bool isHasty = level_ < 2 || strategy_ >= Z_HUFFMAN_ONLY;
    if (mode_ == CodecMode::Gzip) {
      constexpr uint8_t kUnix = 3;
      const uint8_t hint = level_ == Z_BEST_COMPRESSION ? 2 : isHasty ? 4 : 0;
      writer_.writeBytes({{0x1f, 0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, hint, kUnix}});
    } else if (mode_ == CodecMode::Deflate) {
      const unsigned hint = isHasty ? 0 : level_ < kDefaultLevel ? 1 : level_ == kDefaultLevel ? 2 : 3;
      const uint8_t method = Z_DEFLATED | (std::countr_zero(window_.size()) - 8) << 4;
      const unsigned flags = hint << 6 | dictionaryChecksum_.has_value() << 5;
      writer_.writeBytes({{method, static_cast<uint8_t>(flags + 31 - (method << 8 | flags) % 31)}});
      if (dictionaryChecksum_) writeWord(__builtin_bswap32(*dictionaryChecksum_));
    }
  }

  void writeTrailer() {
    writer_.writeBytes({});
    if (mode_ == CodecMode::Deflate) writeWord(__builtin_bswap32(checksum_));
    if (mode_ != CodecMode::Gzip) return;
    writeWord(checksum_);
    writeWord(inputSize_);
  }

  void count(Bytes input) {
    inputSize_ += input.size();
    if (input.empty() || mode_ == CodecMode::DeflateRaw) return;
    checksum_ = (mode_ == CodecMode::Gzip ? crc32_z : adler32_z)(checksum_, input.data(), input.size());
  }

  /// Goes on until a block is written, or is true when it has done what it can with the input.
  bool compress(Bytes& in, bool isFlushing) {
    if (level_ == 0) return store(in, isFlushing);
    if (strategy_ == Z_HUFFMAN_ONLY) return parse<&Deflater::takeLiteral, 1>(in, isFlushing);
    if (strategy_ == Z_RLE) return parse<&Deflater::takeRun, kLongestMatch + 1>(in, isFlushing);
    if (level_ < kFirstLazyLevel) return parse<&Deflater::takeGreedily, Window::kFullView>(in, isFlushing);
    return parse<&Deflater::takeLazily, Window::kFullView>(in, isFlushing);
  }

  /// `take` makes at most one token, and wants to see `view` bytes.
  template <void (Deflater::*take)(), unsigned view>
  bool parse(Bytes& in, bool isFlushing) {
    while (!writer_.isFull()) {
      if (window_.ahead() < view) {
        window_.fill(in);
        if (window_.ahead() < (isFlushing ? 1 : view)) return true;
      }
      (this->*take)();
    }
    writeBlock(false);
    return false;
  }

  bool store(Bytes& in, bool isFlushing) {
    const size_t count = std::min(in.size(), kLongestStoredBlock - stored_.size());
    stored_.insert(stored_.end(), in.begin(), in.begin() + static_cast<ptrdiff_t>(count));
    in = in.subspan(count);
    // These bytes pass the window by, so distances into it would be wrong at another level.
    if (count > 0 && stored_.size() == count) window_.forget();
    if (!in.empty() || (!isFlushing && stored_.size() >= window_.size())) writeBlock(false);
    return in.empty();
  }

  void takeLiteral() {
    writer_.addLiteral(window_.byteAt(0));
    window_.advance(1);
  }

  void takeRun() {
    const unsigned length = window_.repeats();
    if (length < kShortestMatch) return takeLiteral();
    writer_.addMatch(1, length);
    window_.advance(length);
  }

  unsigned indexHere() { return window_.ahead() >= kShortestMatch ? window_.index(0) : 0; }

  void takeGreedily() {
    const Effort& effort = kEfforts[level_];
    const unsigned earlier = indexHere();
    const Match match = window_.reaches(earlier) ? window_.search(earlier, Match().length, effort) : Match();
    if (match.length < kShortestMatch) return takeLiteral();
    writer_.addMatch(match.distance, match.length);
    if (match.length <= effort.lazyLength && window_.ahead() - match.length >= kShortestMatch)
      for (unsigned inside = 1; inside < match.length; inside++) window_.index(static_cast<int>(inside));
    window_.advance(match.length);
  }

  /// Holds each match back for a byte, in case a longer one starts there.
  void takeLazily() {
    const Effort& effort = kEfforts[level_];
    const Match held = held_.value_or(Match());
    const unsigned earlier = indexHere();
    Match match;
    if (held.length < effort.lazyLength && window_.reaches(earlier)) {
      match = window_.search(earlier, held.length, effort);
      const bool isPoor =
          strategy_ == Z_FILTERED ? match.length <= 5 : match.length == kShortestMatch && match.distance > kNear;
      if (isPoor) match = {};
    }
    if (held.length >= kShortestMatch && held.length >= match.length) {
      writer_.addMatch(held.distance, held.length);
      const unsigned indexable =
          std::min(held.length - 1, window_.ahead() - std::min(window_.ahead(), kShortestMatch - 1));
      for (unsigned inside = 1; inside < indexable; inside++) window_.index(static_cast<int>(inside));
      window_.advance(held.length - 1);
      held_.reset();
    } else {
      if (held_) writer_.addLiteral(window_.byteAt(-1));
      window_.advance(1);
      held_ = match;
    }
  }

  void writeBlock(bool isLast) {
    if (level_ > 0) return writer_.writeBlock(window_.takeBlock(held_.has_value()), strategy_ == Z_FIXED, isLast);
    writer_.writeStored(stored_, isLast);
    stored_.clear();
  }

  void endFlush(int flush) {
    if (std::exchange(held_, std::nullopt)) writer_.addLiteral(window_.byteAt(-1));
    hasEnded_ = flush == Z_FINISH;
    if (hasEnded_ || !writer_.isEmpty() || !stored_.empty()) writeBlock(hasEnded_);
    window_.pause();
    if (hasEnded_) writeTrailer();
    if (flush == Z_PARTIAL_FLUSH) writer_.writeBlock(std::nullopt, true, false);
    if (flush == Z_SYNC_FLUSH || flush == Z_FULL_FLUSH) writer_.writeStored({}, false);
    if (flush == Z_FULL_FLUSH) window_.forget();
  }

  CodecMode mode_;
  int level_ = 0;
  int strategy_ = 0;
  Window window_;
  BlockWriter writer_;
  std::optional<Match> held_;  // What starts at the byte before here, which has no token yet.
  std::vector<uint8_t> stored_;
  std::optional<uint32_t> dictionaryChecksum_;
  uint32_t checksum_;
  uint32_t inputSize_ = 0;  // Modulo 2^32.
  int flushed_ = 0;         // Of the last flush, or -1 while there is work left.
  bool hasBegun_ = false;
  bool hasEnded_ = false;
};

}  // namespace

std::unique_ptr<Codec> createDeflater(CodecMode mode, DeflateSettings settings, ByteSpan dictionary) {
  return std::make_unique<Deflater>(mode, settings, dictionary);
}

}  // namespace jsnap::flate

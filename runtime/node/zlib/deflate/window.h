// The input that a compressor can see, and chains that lead from four bytes to the earlier places that may hold them.
#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/node/zlib/deflate/block-writer.h"

namespace jsnap::flate {

/// How hard a level searches.
struct Effort {
  uint16_t goodLength;    // After a match this long, the next place gets a quarter of the tries.
  uint16_t lazyLength;    // A match this long is taken at once. Greedy levels index the inside of none that is longer.
  uint16_t enoughLength;  // A search ends at a match this long.
  uint16_t tries;
};

struct Match {
  unsigned length = kShortestMatch - 1;
  unsigned distance = 0;
};

class Window {
 public:
  /// With this much ahead, more input cannot change a match.
  static constexpr unsigned kFullView = kLongestMatch + kShortestMatch + 1;

  Window(unsigned sizeBits, unsigned hashBits);

  unsigned size() const { return size_; }
  unsigned ahead() const { return end_ - position_; }
  uint8_t byteAt(int offset) const { return bytes_[position_ + offset]; }
  void advance(unsigned count) { position_ += count; }
  /// Takes from `in` until there is a full view.
  void fill(Bytes& in);
  /// Makes `text` what came before the input.
  void prime(Bytes text);
  /// No later match reaches back past here.
  void forget();
  /// The input pauses here, so the last places are indexed when more has come.
  void pause() { unindexed_ = std::min(position_, kShortestMatch - 1); }

  /// Indexes the place at `offset` from here, and gives the last one with its hash, or 0.
  unsigned index(int offset) {
    const unsigned place = position_ + offset;
    uint16_t& head = heads_[((load<uint32_t>(place) + 1) * 66521 >> 16) & hashMask_];
    return links_[place & (size_ - 1)] = std::exchange(head, place);
  }
  bool reaches(unsigned place) const { return place != 0 && position_ - place <= reach(); }
  /// The best match on the chain from `place` on, if it is longer than `toBeat`.
  Match search(unsigned place, unsigned toBeat, const Effort& effort) const;
  /// How often the byte before here repeats.
  unsigned repeats() const { return position_ == 0 ? 0 : std::min(commonLength(position_ - 1), ahead()); }

  /// The bytes since the last call, less the `heldBack` last ones; nothing if they have slid out.
  std::optional<Bytes> takeBlock(unsigned heldBack = 0);

 private:
  template <class Word>
  Word load(unsigned place) const {
    Word word;
    std::memcpy(&word, &bytes_[place], sizeof word);
    return word;
  }
  unsigned reach() const { return size_ - kFullView; }
  unsigned commonLength(unsigned place) const;
  void slide();

  unsigned size_;
  unsigned hashMask_;
  std::vector<uint8_t> bytes_;  // Twice the size.
  std::vector<uint16_t> heads_;
  std::unique_ptr<uint16_t[]> links_;
  unsigned position_ = 0;
  unsigned end_ = 0;
  unsigned unindexed_ = 0;
  int64_t blockStart_ = 0;
};

}  // namespace jsnap::flate

#include "runtime/node/zlib/deflate/window.h"

namespace jsnap::flate {

Window::Window(unsigned sizeBits, unsigned hashBits)
    : size_(1U << sizeBits),
      hashMask_((1U << hashBits) - 1),
      bytes_(2 * size_ + 2 * sizeof(uint64_t)),
      heads_(hashMask_ + 1),
      links_(std::make_unique_for_overwrite<uint16_t[]>(size_)) {}

void Window::slide() {
  std::memcpy(bytes_.data(), &bytes_[size_], end_ - size_);
  position_ -= size_;
  end_ -= size_;
  blockStart_ -= size_;
  unindexed_ = std::min(unindexed_, position_);
  const auto lower = [size = static_cast<uint16_t>(size_)](std::span<uint16_t> places) {
    for (uint16_t& place : places) place = std::max(place, size) - size;
  };
  lower(heads_);
  lower({links_.get(), size_});
}

void Window::fill(Bytes& in) {
  do {
    if (position_ >= size_ + reach()) slide();
    if (in.empty()) return;
    const size_t count = std::min<size_t>(in.size(), 2 * size_ - end_);
    std::memcpy(&bytes_[end_], in.data(), count);
    in = in.subspan(count);
    end_ += count;
    for (; unindexed_ > 0 && ahead() + unindexed_ > kShortestMatch; unindexed_--) index(-static_cast<int>(unindexed_));
  } while (ahead() < kFullView && !in.empty());
}

void Window::prime(Bytes text) {
  text = text.last(std::min<size_t>(text.size(), size_));
  fill(text);
  for (; ahead() >= kShortestMatch; advance(1)) index(0);
  unindexed_ = ahead();
  blockStart_ = position_ = end_;
}

void Window::forget() {
  std::ranges::fill(heads_, 0);
  blockStart_ = position_ = end_ = unindexed_ = 0;
}

/// It may run past the end of the input.
unsigned Window::commonLength(unsigned place) const {
  for (unsigned length = 0; length < kLongestMatch; length += sizeof(uint64_t)) {
    if (const uint64_t difference = load<uint64_t>(place + length) ^ load<uint64_t>(position_ + length))
      return std::min(length + std::countr_zero(difference) / 8, kLongestMatch);
  }
  return kLongestMatch;
}

Match Window::search(unsigned place, unsigned toBeat, const Effort& effort) const {
  const unsigned farthest = position_ > reach() ? position_ - reach() : 0;
  const unsigned enough = std::min<unsigned>(effort.enoughLength, ahead());
  unsigned tries = toBeat >= effort.goodLength ? effort.tries / 4 : effort.tries;
  Match best{toBeat};
  // Only a place that agrees where the best match ends can beat it.
  auto ending = load<uint16_t>(position_ + best.length - 1);
  do {
    if (load<uint16_t>(place + best.length - 1) == ending) {
      const unsigned length = commonLength(place);
      if (length > best.length) {
        best = {length, position_ - place};
        if (length >= enough) break;
        ending = load<uint16_t>(position_ + length - 1);
      }
    }
    place = links_[place & (size_ - 1)];
  } while (place > farthest && --tries > 0);
  best.length = std::min(best.length, ahead());
  return best;
}

std::optional<Bytes> Window::takeBlock(unsigned heldBack) {
  const int64_t start = std::exchange(blockStart_, position_ - heldBack);
  if (start < 0) return std::nullopt;
  return Bytes(bytes_).subspan(start, blockStart_ - start);
}

}  // namespace jsnap::flate

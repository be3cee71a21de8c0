#include "runtime/node/zlib/deflate/huffman.h"

#include <algorithm>

namespace jsnap::flate {
namespace {

constexpr unsigned kMostNodes = 2 * HuffmanCode::kMostSymbols;

struct Subtree {
  uint32_t
      weight;  // The count, and below it the height in 8 bits: of two equally frequent trees the flatter is lighter.
  uint16_t node;
};

/// A binary heap. std::priority_queue would order equal weights otherwise, and so give other codes.
class Forest {
 public:
  unsigned size() const { return size_; }
  const Subtree& lightest() const { return trees_[0]; }
  void add(Subtree tree) { trees_[size_++] = tree; }
  void order() {
    for (unsigned place = size_ / 2; place-- > 0;) sink(place, trees_[place]);
  }
  void dropLightest() { sink(0, trees_[--size_]); }
  void replaceLightest(Subtree tree) { sink(0, tree); }

 private:
  void sink(unsigned place, Subtree tree) {
    for (unsigned child = 2 * place + 1; child < size_; place = child, child = 2 * place + 1) {
      child += child + 1 < size_ && trees_[child + 1].weight <= trees_[child].weight;
      if (tree.weight <= trees_[child].weight) break;
      trees_[place] = trees_[child];
    }
    trees_[place] = tree;
  }

  std::array<Subtree, HuffmanCode::kMostSymbols> trees_;
  unsigned size_ = 0;
};

bool isLeaf(uint16_t node) { return node < HuffmanCode::kMostSymbols; }

/// Makes room for the nodes that were lifted to `longest`, by lowering shorter codes; the rarest symbols get the
/// longest.
void makeRoom(HuffmanCode& code, std::span<const uint16_t> rarestFirst, unsigned longest, int lifted) {
  std::array<unsigned, 16> leavesAt{};
  for (const uint8_t length : code.lengths) leavesAt[length]++;
  for (; lifted > 0; lifted -= 2) {
    unsigned length = longest - 1;
    while (leavesAt[length] == 0) length--;
    leavesAt[length]--;
    leavesAt[length + 1] += 2;
    leavesAt[longest]--;
  }
  unsigned length = longest;
  for (const uint16_t node : rarestFirst) {
    if (!isLeaf(node)) continue;
    while (leavesAt[length] == 0) length--;
    leavesAt[length]--;
    code.lengths[node] = length;
  }
}

}  // namespace

HuffmanCode HuffmanCode::forCounts(std::span<const uint32_t> counts, unsigned longest) {
  HuffmanCode code;
  Forest forest;
  for (unsigned symbol = 0; symbol < counts.size(); symbol++) {
    if (counts[symbol] == 0) continue;
    forest.add({counts[symbol] << 8, static_cast<uint16_t>(symbol)});
    code.size = symbol + 1;
  }
  // Some readers refuse a code with fewer than two symbols.
  while (forest.size() < 2) forest.add({1 << 8, static_cast<uint16_t>(code.size < 3 ? code.size++ : 0)});
  forest.order();

  std::array<uint16_t, kMostNodes> joined;  // Nodes 2n and 2n + 1 of these are the children of inner node n.
  unsigned count = 0;
  while (forest.size() > 1) {
    const Subtree first = forest.lightest();
    forest.dropLightest();
    const Subtree second = forest.lightest();
    const uint32_t height = std::max(first.weight & 0xff, second.weight & 0xff) + 1;
    const uint32_t weight = (first.weight & ~0xffU) + (second.weight & ~0xffU) + height;
    forest.replaceLightest({weight, static_cast<uint16_t>(kMostSymbols + count / 2)});
    joined[count++] = first.node;
    joined[count++] = second.node;
  }

  std::array<uint8_t, kMostSymbols> innerDepths{};
  int lifted = 0;
  for (unsigned place = count; place-- > 0;) {
    const unsigned depth = innerDepths[place / 2] + 1;
    lifted += depth > longest;
    const uint16_t node = joined[place];
    (isLeaf(node) ? code.lengths[node] : innerDepths[node - kMostSymbols]) = std::min(depth, longest);
  }
  if (lifted > 0) makeRoom(code, std::span(joined).first(count), longest, lifted);
  code.number();
  return code;
}

uint64_t HuffmanCode::cost(std::span<const uint32_t> counts) const {
  uint64_t total = 0;
  for (unsigned symbol = 0; symbol < counts.size(); symbol++) total += uint64_t{counts[symbol]} * lengths[symbol];
  return total;
}

}  // namespace jsnap::flate

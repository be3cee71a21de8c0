// A character that every match contains. Where almost anything can start a match, looking for that is much quicker.
#include <algorithm>
#include <string_view>

#include "runtime/regexp/tree.h"

namespace jsnap::regexp {
namespace {

/// Higher for what ordinary text has less of.
int rarityOf(uint32_t unit) {
  const auto c = static_cast<int>(unit);
  if (c == ' ' || c == '\n' || (c >= 'a' && c <= 'z')) return 1;
  return std::string_view("0123456789.,:;/-_=()\"'").find(static_cast<char>(c)) != std::string_view::npos ? 2 : 3;
}

void visit(const Node& node, uint64_t maxOffset, std::optional<RequiredUnit>& best) {
  if (node.kind == NodeKind::Unit && node.value < kWideSymbol && (!best || rarityOf(node.value) > rarityOf(best->unit)))
    best = {static_cast<uint8_t>(node.value), static_cast<uint32_t>(std::min<uint64_t>(maxOffset, kUnbounded))};
  const bool runsEveryChild = node.kind == NodeKind::Sequence || node.kind == NodeKind::Capture ||
                              (node.kind == NodeKind::Repeat && node.min > 0);
  if (!runsEveryChild) return;
  for (const Node* child : node.children) {
    visit(*child, maxOffset, best);
    maxOffset += child->facts.maxLength;
  }
}

}  // namespace

std::optional<RequiredUnit> findRequiredUnit(const Node& root) {
  constexpr unsigned kMostStartsToScanFor = 8;
  unsigned starts = 0;
  root.facts.first(Filter::all()).forEach([&](unsigned /*symbol*/) { starts++; });
  std::optional<RequiredUnit> best;
  if (starts > kMostStartsToScanFor) visit(root, 0, best);
  return best;
}

}  // namespace jsnap::regexp

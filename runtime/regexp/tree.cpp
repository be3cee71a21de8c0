#include "runtime/regexp/tree.h"

#include "runtime/base/unicode.h"

namespace jsnap::regexp {

bool Node::readsCodePoints() const {
  return (flags & kEitherUnicode) && (set.intersects(0xD800, 0xDFFF) || set.intersects(0x10000, kMaxCodePoint));
}

Node* Tree::addSet(CharSet set, Flags flags) {
  const auto ranges = set.ranges();
  if (ranges.size() == 1 && ranges[0].first == ranges[0].last && !isSurrogate(ranges[0].first) &&
      ranges[0].first <= 0xFFFF) {
    return addCharacter(ranges[0].first, flags & ~kIgnoreCase);
  }
  Node* node = add(NodeKind::Set, flags);
  node->set = std::move(set);
  return node;
}

Node* Tree::addCharacter(char32_t c, Flags flags) {
  const auto addUnit = [&](char32_t unit) {
    Node* node = add(NodeKind::Unit, flags);
    node->value = unit;
    return node;
  };
  const bool mayHaveCases = (flags & kIgnoreCase) && (c >= 0x80 || isAsciiLetter(c));
  // A lone surrogate must not match half of a pair, which only a set checks.
  if (mayHaveCases || ((flags & kEitherUnicode) && isSurrogate(c))) {
    CharSet cases;
    cases.add(c, c);
    cases.closeOverCase(flags);
    Node* node = addSet(std::move(cases), flags);
    if (node->kind == NodeKind::Set) node->value = node->set.ranges()[0].first;
    return node;
  }
  if (c <= 0xFFFF) return addUnit(c);
  return add(NodeKind::Sequence, flags, {addUnit(leadSurrogate(c)), addUnit(trailSurrogate(c))});
}

Node* Tree::addSequence(std::vector<Node*> terms, Flags flags) {
  return terms.size() == 1 ? terms[0] : add(NodeKind::Sequence, flags, std::move(terms));
}

}  // namespace jsnap::regexp

// Canonical forms: no sequence holds a sequence and no alternation an alternation; neighbouring alternatives of
// one character are one set; neighbouring alternatives that start with literals form a trie.
#include <algorithm>
#include <map>

#include "runtime/base/unicode.h"
#include "runtime/regexp/tree.h"

namespace jsnap::regexp {
namespace {

/// Bounds the nesting that tries add to the tree.
constexpr unsigned kMaxTrieDepth = 16;

using Nodes = std::vector<Node*>;

std::span<Node* const> termsOf(Node* const& node) {
  return node->kind == NodeKind::Sequence ? std::span<Node* const>(node->children) : std::span(&node, 1);
}

bool isLiteral(const Node& node) { return node.kind == NodeKind::Unit || (node.kind == NodeKind::Set && node.value); }

bool isSameLiteral(const Node& a, const Node& b) { return isLiteral(a) && a.kind == b.kind && a.value == b.value; }

bool isOneCharacter(const Node& node) {
  if (node.kind != NodeKind::Unit) return node.kind == NodeKind::Set;
  return !(node.flags & kEitherUnicode) || !isSurrogate(node.value);
}

class Simplifier {
 public:
  explicit Simplifier(Tree& tree) : tree_(tree) {}

  Node* visit(Node* node, bool backward) {
    if (node->kind == NodeKind::Lookahead || node->kind == NodeKind::Lookbehind) {
      backward = node->kind == NodeKind::Lookbehind;
    }
    for (Node*& child : node->children) child = visit(child, backward);
    if (node->kind == NodeKind::Sequence || node->kind == NodeKind::Alternation) flatten(*node);
    if (node->kind != NodeKind::Alternation) return node;
    return alternationOf(std::move(node->children), node->flags, backward ? 0 : kMaxTrieDepth);
  }

 private:
  static void flatten(Node& node) {
    const auto isNested = [&](const Node* child) { return child->kind == node.kind; };
    if (std::none_of(node.children.begin(), node.children.end(), isNested)) return;
    Nodes flat;
    for (Node* child : node.children) {
      if (isNested(child)) {
        flat.insert(flat.end(), child->children.begin(), child->children.end());
      } else {
        flat.push_back(child);
      }
    }
    node.children = std::move(flat);
  }

  Node* alternationOf(Nodes choices, Flags flags, unsigned trieDepth) {
    if (trieDepth > 0) choices = sharePrefixes(std::move(choices), flags, trieDepth);
    choices = mergeCharacters(choices, flags);
    return choices.size() == 1 ? choices[0] : tree_.add(NodeKind::Alternation, flags, std::move(choices));
  }

  Nodes mergeCharacters(const Nodes& choices, Flags flags) {
    Nodes merged;
    for (size_t i = 0, end = 0; i < choices.size(); i = end) {
      for (end = i; end < choices.size() && isOneCharacter(*choices[end]);) end++;
      if (end - i < 2) {
        merged.push_back(choices[i]);
        end = i + 1;
        continue;
      }
      CharSet set;
      for (const Node* choice : std::span(choices).subspan(i, end - i)) {
        if (choice->kind == NodeKind::Unit) set.add(choice->value, choice->value);
        set.add(choice->set.ranges());
      }
      merged.push_back(tree_.addSet(std::move(set), flags));
    }
    return merged;
  }

  /// Different literals of one kind exclude each other, so alternatives that start with them may change places.
  Nodes sharePrefixes(Nodes choices, Flags flags, unsigned trieDepth) {
    const auto head = [](Node* const& choice) -> const Node* {
      const auto terms = termsOf(choice);
      return !terms.empty() && isLiteral(*terms[0]) ? terms[0] : nullptr;
    };
    Nodes shared;
    for (auto run = choices.begin(); run != choices.end();) {
      const Node* first = head(*run);
      if (!first) {
        shared.push_back(*run++);
        continue;
      }
      std::map<uint32_t, Nodes> groups;
      for (; run != choices.end() && head(*run) && head(*run)->kind == first->kind; ++run) {
        groups[head(*run)->value].push_back(*run);
      }
      for (auto& [letter, group] : groups)
        shared.push_back(group.size() == 1 ? group[0] : factor(group, flags, trieDepth));
    }
    return shared;
  }

  /// ab|ac becomes a(?:b|c).
  Node* factor(std::span<Node*> group, Flags flags, unsigned trieDepth) {
    const auto model = termsOf(group[0]);
    size_t common = model.size();
    for (Node* const& choice : group) {
      const auto terms = termsOf(choice);
      size_t same = 0;
      while (same < std::min(common, terms.size()) && isSameLiteral(*model[same], *terms[same])) same++;
      common = same;
    }
    Nodes tails;
    for (Node* const& choice : group) {
      const auto tail = termsOf(choice).subspan(common);
      tails.push_back(tree_.addSequence({tail.begin(), tail.end()}, flags));
    }
    Nodes terms(model.begin(), model.begin() + static_cast<ptrdiff_t>(common));
    terms.push_back(alternationOf(std::move(tails), flags, trieDepth - 1));
    return tree_.addSequence(std::move(terms), flags);
  }

  Tree& tree_;
};

}  // namespace

void simplify(Tree& tree) { tree.root = Simplifier(tree).visit(tree.root, false); }

}  // namespace jsnap::regexp

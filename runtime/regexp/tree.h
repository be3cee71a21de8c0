// The syntax tree of a pattern. Flags and modifiers are already applied to its nodes.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "runtime/regexp/char-set.h"
#include "runtime/regexp/filter.h"

namespace jsnap::regexp {

/// No subject is this long, so greater counts and lengths are cut down to it.
inline constexpr uint32_t kUnbounded = INT32_MAX;

enum class NodeKind : uint8_t {
  Unit,         // The code unit `value`.
  Set,          // One member of `set`. If they are the cases of one letter, `value` names the letter.
  Sequence,     // All of `children`, which may be none.
  Alternation,  // The first of `children` that leads to a match.
  Repeat,       // body(), from `min` to `max` times.
  Capture,      // body(), as group number `value`.
  Lookahead,    // body(), or with `negated` its absence.
  Lookbehind,
  Backreference,  // To group number `value`.
  InputStart,
  InputEnd,
  LineStart,
  LineEnd,
  WordBoundary,  // Or with `negated` the lack of one.
};

/// What analyze() finds out about a node.
struct Facts {
  Filter consumes;     // The symbols with which a match that is not empty can start.
  Filter passes;       // The symbols in front of which it can match the empty string.
  uint32_t minLength;  // In code units.
  uint32_t maxLength;
  uint32_t size;  // The number of nodes, with this one.
  bool alwaysMatches;
  bool hasCaptures;

  /// The symbols at which the node can match, when what follows it can match at `follow`.
  Filter first(const Filter& follow) const { return consumes | (passes & follow); }
};

struct Node {
  NodeKind kind;
  Flags flags = 0;  // Those in force at this place.
  bool negated = false;
  bool lazy = false;
  uint32_t value = 0;
  uint32_t min = 0;
  uint32_t max = 0;
  std::vector<Node*> children;
  CharSet set;
  Facts facts = {};

  Node& body() const { return *children[0]; }
  /// Whether a Set must read surrogate pairs as one character.
  bool readsCodePoints() const;
};

struct GroupName {
  std::u16string name;
  uint32_t group;
};

class Tree {
 public:
  Node* add(NodeKind kind, Flags flags, std::vector<Node*> children = {}) {
    return &nodes_.emplace_back(Node{.kind = kind, .flags = flags, .children = std::move(children)});
  }
  Node* addSet(CharSet set, Flags flags);
  /// A literal code point, in all its cases if the flags say so.
  Node* addCharacter(char32_t c, Flags flags);
  /// A sequence of one node is that node.
  Node* addSequence(std::vector<Node*> terms, Flags flags);

  Node* root = nullptr;
  uint32_t groupCount = 1;  // Group 0 is the whole match.
  bool hasBackreferences = false;
  std::vector<GroupName> names;

 private:
  std::deque<Node> nodes_;
};

/// Rewrites alternations so that they backtrack less.
void simplify(Tree& tree);
/// Fills in the facts of a node and of all below it.
void analyze(Node& node);
struct RequiredUnit {
  uint8_t unit;
  uint32_t maxOffset;  // From the start of the match.
};
/// Of an analysed tree; nothing where a scan for the first character does as well.
std::optional<RequiredUnit> findRequiredUnit(const Node& root);
/// The symbols with which members of the set start.
Filter filterOf(const CharSet& set);

}  // namespace jsnap::regexp

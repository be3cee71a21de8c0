#include "runtime/regexp/parser.h"

#include <algorithm>

#include "runtime/regexp/class-parser.h"

namespace jsnap::regexp {
namespace {

constexpr size_t kMaxPatternLength = 1'000'000;
constexpr uint32_t kMaxGroups = 1 << 14;
constexpr const char* kNothingToRepeat = "Nothing to repeat";

class Parser {
 public:
  Parser(std::u16string_view pattern, Flags flags, Tree* tree)
      : reader_(pattern, flags), classes_(reader_, tree), tree_(tree) {}

  const char* parse() {
    Node* root = parseDisjunction();
    if (!reader_.atEnd()) reader_.fail("Unmatched ')'");
    for (const NamedReference& reference : namedReferences_) resolve(reference);
    if (tree_) {
      tree_->root = root;
      tree_->groupCount = groupCount_;
      tree_->names = std::move(names_);
    }
    return reader_.error;
  }

 private:
  struct Quantifier {
    uint64_t min;
    uint64_t max;
  };
  struct Atom {
    Node* node;
    bool quantifiable = true;
  };
  struct NamedReference {
    std::u16string name;
    Node* sequence;
  };
  /// An open disjunction. Groups in its finished alternatives never take part in a match with those to come.
  struct Disjunction {
    const Disjunction* outer;
    uint32_t firstGroup;
    uint32_t firstGroupOfAlternative;
  };

  Node* add(NodeKind kind, Node* body = nullptr) {
    if (!tree_) return nullptr;
    return tree_->add(kind, reader_.flags, body ? std::vector{body} : std::vector<Node*>());
  }

  Node* addCharacter(char32_t c) { return tree_ ? tree_->addCharacter(c, reader_.flags) : nullptr; }

  Node* addBackreference(uint32_t group, Flags flags) {
    if (!tree_) return nullptr;
    tree_->hasBackreferences = true;
    Node* node = tree_->add(NodeKind::Backreference, flags);
    node->value = group;
    return node;
  }

  /// Of the groups that share a name at most one is set, and the others match the empty string.
  void resolve(const NamedReference& reference) {
    bool found = false;
    for (const GroupName& named : names_) {
      if (named.name != reference.name) continue;
      found = true;
      if (tree_) reference.sequence->children.push_back(addBackreference(named.group, reference.sequence->flags));
    }
    if (!found) reader_.fail("Invalid named capture referenced");
  }

  Node* parseDisjunction() {
    if (++reader_.depth > PatternReader::kMaxDepth) reader_.fail("Regular expression too large");
    Disjunction disjunction{disjunction_, groupCount_, groupCount_};
    disjunction_ = &disjunction;
    Node* result = parseAlternative();
    if (reader_.peek() == '|') result = add(NodeKind::Alternation, result);
    while (reader_.eat('|')) {
      disjunction.firstGroupOfAlternative = groupCount_;
      if (Node* choice = parseAlternative()) result->children.push_back(choice);
    }
    disjunction_ = disjunction.outer;
    reader_.depth--;
    return result;
  }

  Node* parseAlternative() {
    std::vector<Node*> terms;
    while (!reader_.atEnd() && reader_.peek() != '|' && reader_.peek() != ')') {
      if (Node* term = parseTerm()) terms.push_back(term);
    }
    return tree_ ? tree_->addSequence(std::move(terms), reader_.flags) : nullptr;
  }

  Node* parseTerm() {
    const Atom atom = parseAtom();
    const auto quantifier = atom.quantifiable ? readQuantifier() : std::nullopt;
    if (!quantifier) return atom.node;
    if (quantifier->min > quantifier->max) reader_.fail("numbers out of order in {} quantifier");
    const bool lazy = reader_.eat('?');
    Node* node = add(NodeKind::Repeat, atom.node);
    if (node) {
      node->min = static_cast<uint32_t>(std::min<uint64_t>(quantifier->min, kUnbounded));
      node->max = static_cast<uint32_t>(std::min<uint64_t>(quantifier->max, kUnbounded));
      node->lazy = lazy;
    }
    return node;
  }

  std::optional<Quantifier> readQuantifier() {
    if (reader_.eat('*')) return Quantifier{0, UINT64_MAX};
    if (reader_.eat('+')) return Quantifier{1, UINT64_MAX};
    if (reader_.eat('?')) return Quantifier{0, 1};
    if (reader_.peek() != '{') return std::nullopt;
    const auto interval = readInterval();
    if (!interval && reader_.isUnicode()) reader_.fail("Incomplete quantifier");
    return interval;
  }

  /// {n}, {n,} or {n,m}; anything else is left unread.
  std::optional<Quantifier> readInterval() {
    const size_t start = reader_.position++;
    if (isAsciiDigit(reader_.peek())) {
      const uint64_t min = reader_.readDecimal();
      uint64_t max = min;
      if (reader_.eat(',')) max = isAsciiDigit(reader_.peek()) ? reader_.readDecimal() : UINT64_MAX;
      if (reader_.eat('}')) return Quantifier{min, max};
    }
    reader_.position = start;
    return std::nullopt;
  }

  Atom parseAtom() {
    const bool multiline = reader_.flags & kMultiline;
    switch (reader_.peek()) {
      case '\\': return parseEscape();
      case '(': reader_.position++; return parseGroup();
      case '[': reader_.position++; return {classes_.parseClass()};
      case '.': reader_.position++; return {tree_ ? tree_->addSet(dotSet(reader_.flags), reader_.flags) : nullptr};
      case '^': reader_.position++; return {add(multiline ? NodeKind::LineStart : NodeKind::InputStart), false};
      case '$': reader_.position++; return {add(multiline ? NodeKind::LineEnd : NodeKind::InputEnd), false};
      case '*':
      case '+':
      case '?': reader_.fail(kNothingToRepeat); break;
      case '{':
        if (readInterval()) reader_.fail(kNothingToRepeat);
        [[fallthrough]];
      case '}':
      case ']':
        if (reader_.isUnicode()) reader_.fail("Lone quantifier brackets");
        break;
      default: break;
    }
    return {reader_.error ? nullptr : addCharacter(reader_.next())};
  }

  Atom parseEscape() {
    if (classes_.atSetEscape()) return {classes_.parseSetEscape()};
    const size_t start = ++reader_.position;
    const char32_t c = reader_.peek();
    if (reader_.eat('b') || reader_.eat('B')) {
      Node* node = add(NodeKind::WordBoundary);
      if (node) node->negated = c == 'B';
      return {node, false};
    }
    if (c == 'k' && (reader_.isUnicode() || reader_.hasNamedGroups())) {
      reader_.position++;
      if (!reader_.eat('<')) reader_.fail("Invalid named reference");
      namedReferences_.push_back({reader_.readGroupName(), add(NodeKind::Sequence)});
      return {namedReferences_.back().sequence};
    }
    if (isAsciiDigit(c) && c != '0') {
      const uint64_t group = reader_.readDecimal();
      if (group <= reader_.totalGroups()) return {addBackreference(static_cast<uint32_t>(group), reader_.flags)};
      reader_.position = start;
      if (reader_.isUnicode()) reader_.fail("Invalid escape");
    }
    return {addCharacter(reader_.readCharacterEscape(false))};
  }

  Atom parseGroup() {
    if (!reader_.eat('?')) return {parseCapture()};
    const bool behind = reader_.eat('<');
    const bool negated = reader_.eat('!');
    if (negated || reader_.eat('=')) {
      Node* node = add(behind ? NodeKind::Lookbehind : NodeKind::Lookahead, parseGroupBody());
      if (node) node->negated = negated;
      return {node, !behind && !reader_.isUnicode()};
    }
    if (behind) {
      declareName();
      return {parseCapture()};
    }
    const Flags outer = reader_.flags;
    readModifiers();
    Node* body = parseGroupBody();
    reader_.flags = outer;
    return {body};
  }

  Node* parseGroupBody() {
    Node* body = parseDisjunction();
    if (!reader_.eat(')')) reader_.fail("Unterminated group");
    return body;
  }

  Node* parseCapture() {
    const uint32_t group = groupCount_++;
    if (group >= kMaxGroups) reader_.fail("Too many captures");
    Node* node = add(NodeKind::Capture, parseGroupBody());
    if (node) node->value = group;
    return node;
  }

  void declareName() {
    std::u16string name = reader_.readGroupName();
    for (const GroupName& earlier : names_) {
      if (earlier.name == name && !isInOtherAlternative(earlier.group)) reader_.fail("Duplicate capture group name");
    }
    names_.push_back({std::move(name), groupCount_});
  }

  bool isInOtherAlternative(uint32_t group) const {
    for (const Disjunction* open = disjunction_; open; open = open->outer) {
      if (group >= open->firstGroup) return group < open->firstGroupOfAlternative;
    }
    return false;
  }

  /// The `ims-ims:` after `(?`.
  void readModifiers() {
    Flags seen = 0;
    bool removing = false;
    while (!reader_.error && !reader_.eat(':')) {
      if (reader_.eat('-')) {
        if (removing) reader_.fail("Multiple dashes in flag group");
        removing = true;
        continue;
      }
      const Flags flag = flagOf(reader_.peek()) & (kIgnoreCase | kMultiline | kDotAll);
      if (!flag) return reader_.fail("Invalid group");
      if (seen & flag) return reader_.fail("Repeated flag in flag group");
      reader_.position++;
      seen |= flag;
      reader_.flags = removing ? reader_.flags & ~flag : reader_.flags | flag;
    }
    if (removing && !seen) reader_.fail("Invalid flag group");
  }

  PatternReader reader_;
  ClassParser classes_;
  Tree* tree_;
  uint32_t groupCount_ = 1;
  const Disjunction* disjunction_ = nullptr;
  std::vector<GroupName> names_;
  std::vector<NamedReference> namedReferences_;
};

}  // namespace

const char* parse(std::u16string_view pattern, Flags flags, Tree* tree) {
  return pattern.size() > kMaxPatternLength ? "Regular expression too large" : Parser(pattern, flags, tree).parse();
}

}  // namespace jsnap::regexp

namespace jsnap {

const char* checkRegExpSyntax(std::u16string_view pattern, std::u16string_view flags) {
  const auto parsed = regexp::parseFlags(flags);
  return parsed ? regexp::parse(pattern, *parsed, nullptr) : "Invalid regular expression flags";
}

}  // namespace jsnap

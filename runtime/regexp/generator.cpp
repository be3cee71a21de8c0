// Every choice first looks at the next symbol, and pushes only if more than one way can go on from it. So a pattern
// that needs one character of lookahead runs without the backtrack stack.
#include "runtime/regexp/generator.h"

#include <algorithm>

#include "runtime/base/check.h"
#include "runtime/base/unicode.h"
#include "runtime/regexp/parser.h"
#include "runtime/regexp/program-builder.h"

namespace jsnap::regexp {
namespace {

using Label = ProgramBuilder::Label;
constexpr Label kFail = ProgramBuilder::kFail;

constexpr size_t kMinSwitchChoices = 6;
/// Counted loops are written out up to this many nodes.
constexpr uint64_t kMaxUnrolledSize = 12;

/// Where a node stands in the pattern.
struct Context {
  Filter follow = Filter::all();  // The symbols at which the rest can match.
  bool certain = true;            // The rest always matches, so nothing backtracks into the node.
  bool backward = false;
  bool optional = false;  // A match may do without the node.
  bool repeated = false;  // A match may go through the node more than once.
};

/// What is known about the symbol at the position.
struct Knowledge {
  Filter possible = Filter::all();
  bool loaded = false;
};

bool isAnchored(const Node& node, NodeKind anchor) {
  const bool atEnd = anchor == NodeKind::InputEnd;
  switch (node.kind) {
    case NodeKind::Capture: return isAnchored(node.body(), anchor);
    case NodeKind::Sequence:
      return !node.children.empty() && isAnchored(atEnd ? *node.children.back() : *node.children.front(), anchor);
    case NodeKind::Alternation:
      return std::all_of(node.children.begin(), node.children.end(),
                         [&](Node* child) { return isAnchored(*child, anchor); });
    default: return node.kind == anchor || (anchor == NodeKind::LineStart && node.kind == NodeKind::InputStart);
  }
}

CharSet setOfCharacter(const Node& node) {
  CharSet set = node.set;
  if (node.kind == NodeKind::Unit) set.add(node.value, node.value);
  return set;
}

class Generator {
 public:
  explicit Generator(const Tree& tree) : tree_(tree), out_(tree.groupCount) {}

  std::vector<uint8_t> generate(Flags flags) {
    const Node& root = *tree_.root;
    known_ = {root.facts.first(Filter::all()), true};
    const bool endsAtEnd = !(flags & kSticky) && isAnchored(root, NodeKind::InputEnd);
    Program header{
        .minLength = root.facts.minLength,
        .tailLength = endsAtEnd ? root.facts.maxLength : kNoLimit,
        .groupCount = static_cast<uint16_t>(tree_.groupCount),
        .firstSet = out_.setOf(known_.possible),
        .unicode = (flags & kEitherUnicode) != 0,
        .triesOnce = (flags & kSticky) || isAnchored(root, NodeKind::InputStart),
        .startsAtLine = isAnchored(root, NodeKind::LineStart),
    };
    if (const std::optional<RequiredUnit> required = header.triesOnce ? std::nullopt : findRequiredUnit(root)) {
      header.hasRequiredUnit = true;
      header.requiredUnit = required->unit;
      header.requiredOffset = required->maxOffset;
    }
    visit(root, {});
    out_.emit({Op::Match});
    header.skipsStarts = skipsStarts_;
    return out_.isTooLarge() ? std::vector<uint8_t>() : out_.finish(header, tree_.names);
  }

 private:
  void visit(const Node& node, const Context& context) {
    if (out_.isTooLarge()) return;
    switch (node.kind) {
      case NodeKind::Unit:
      case NodeKind::Set: return visitCharacter(node, context.backward);
      case NodeKind::Sequence: return visitSequence(node.children, context);
      case NodeKind::Alternation: return visitAlternation(node, context);
      case NodeKind::Repeat: return visitRepeat(node, context);
      case NodeKind::Capture: return visitCapture(node, context);
      case NodeKind::Lookahead:
      case NodeKind::Lookbehind: return visitLookaround(node, context);
      case NodeKind::Backreference: {
        const int mode = (context.backward ? kBackward : 0) | (node.flags & kIgnoreCase ? kAnyCase : 0) |
                         (node.flags & kEitherUnicode ? kCodePoints : 0);
        return consume({Op::Backreference, static_cast<uint8_t>(mode), static_cast<uint16_t>(node.value)});
      }
      case NodeKind::InputStart: return out_.emit({Op::InputStart});
      case NodeKind::LineStart: return out_.emit({Op::LineStart});
      case NodeKind::InputEnd: return out_.emit({Op::InputEnd});
      case NodeKind::LineEnd: return out_.emit({Op::LineEnd});
      case NodeKind::WordBoundary:
        return out_.emit(
            {Op::WordBoundary, modeIf(node.negated, kNegated), out_.setOf(classEscapeSet('w', node.flags))});
    }
  }

  static uint8_t modeIf(bool condition, Mode mode) { return condition ? mode : 0; }

  void consume(const Instruction& instruction) {
    out_.emit(instruction);
    known_ = {};
  }

  void jump(Label target) { out_.emit({.op = Op::Jump, .target = target}); }

  void bind(Label label, const Knowledge& known = {}) {
    out_.bind(label);
    known_ = known;
  }

  void peek() {
    if (!known_.loaded) out_.emit({Op::Peek});
    known_.loaded = true;
  }

  void guard(const Filter& wanted, Label otherwise) {
    if (wanted.covers(known_.possible)) return;
    peek();
    out_.emit({.op = Op::Guard, .index = out_.setOf(wanted), .target = otherwise});
    known_.possible = known_.possible & wanted;
  }

  /// Returns whether there is a choice left to push.
  bool fork(const Filter& viable, Label other) {
    if ((viable & known_.possible).isEmpty()) return false;
    const bool always = viable.covers(known_.possible);
    if (!always) peek();
    out_.emit({Op::Fork, modeIf(known_.loaded, kKeepsSymbol), always ? kAnySet : out_.setOf(viable), 0, other});
    return true;
  }

  /// Goes on here at the symbols `first`, and failing that at `other`. Returns what is known there.
  Knowledge choose(const Filter& first, const Filter& otherFirst, Label other) {
    const Filter before = known_.possible;
    guard(first, other);
    const bool forked = fork(otherFirst, other);
    return {forked ? before : before & ~first, known_.loaded};
  }

  /// Facts describe matching forwards.
  static Filter firstOf(const Node& node, const Context& context) {
    return context.backward ? Filter::all() : node.facts.first(context.follow);
  }

  void visitCharacter(const Node& node, bool backward) {
    if (!backward && !known_.possible.has(kWideSymbol) && node.facts.consumes.covers(known_.possible)) {
      return consume({Op::Advance});
    }
    const uint8_t direction = modeIf(backward, kBackward);
    if (node.kind == NodeKind::Unit) return consume({Op::Unit, direction, static_cast<uint16_t>(node.value)});
    consume(
        {Op::Set, static_cast<uint8_t>(direction | modeIf(node.readsCodePoints(), kCodePoints)), out_.setOf(node.set)});
  }

  void visitSequence(std::span<Node* const> terms, const Context& context) {
    if (context.backward) {
      for (size_t i = terms.size(); i-- > 0;) visit(*terms[i], context);
      return;
    }
    std::vector<Context> contexts(terms.size(), context);
    for (size_t i = terms.size(); i-- > 1;) {
      contexts[i - 1].follow = terms[i]->facts.first(contexts[i].follow);
      contexts[i - 1].certain = contexts[i].certain && terms[i]->facts.alwaysMatches;
    }
    for (size_t i = 0; i < terms.size(); i++) visit(*terms[i], contexts[i]);
  }

  /// Jumps to the first choice that is viable at the symbol. Returns each choice's entry, or none.
  std::vector<Label> dispatch(std::span<Node* const> choices, const Context& context) {
    if (context.backward || choices.size() < kMinSwitchChoices) return {};
    ProgramBuilder::SwitchTable table = {};
    std::vector<Label> entries;
    std::vector<Label> targets = {kFail};
    Filter left = known_.possible;
    for (const Node* choice : choices) {
      entries.push_back(out_.newLabel());
      const Filter taken = left & firstOf(*choice, context);
      if (taken.isEmpty()) continue;
      taken.forEach([&](unsigned symbol) { table[symbol] = static_cast<uint8_t>(targets.size()); });
      targets.push_back(entries.back());
      left = left & ~taken;
    }
    if (targets.size() <= kMinSwitchChoices || targets.size() > UINT8_MAX) return {};
    peek();
    out_.emitSwitch(table, targets);
    return entries;
  }

  void visitAlternation(const Node& node, Context context) {
    context.optional = true;
    const std::span<Node* const> choices = node.children;
    std::vector<Filter> laterFirst(choices.size());
    for (size_t i = choices.size(); i-- > 1;) laterFirst[i - 1] = laterFirst[i] | firstOf(*choices[i], context);

    const Label done = out_.newLabel();
    const std::vector<Label> entries = dispatch(choices, context);
    // After a Switch, a choice needs its guard only once an earlier choice can fail over to it.
    bool chained = entries.empty();
    for (size_t i = 0; i < choices.size(); i++) {
      const bool isLast = i + 1 == choices.size();
      const Label next = isLast ? kFail : out_.newLabel();
      const Filter first = firstOf(*choices[i], context);
      const Filter before = known_.possible;
      if (chained && !(isLast && entries.empty())) guard(first, next);
      if (!entries.empty()) bind(entries[i], {before & first, true});
      const bool forked = fork(laterFirst[i], next);
      const Knowledge atNext{forked ? before : before & ~first, known_.loaded};
      chained |= forked;
      visit(*choices[i], context);
      if (isLast) break;
      jump(done);
      bind(next, atNext);
    }
    bind(done);
  }

  /// The register that a group writes last, and so the one that says whether it took part.
  static uint16_t closingRegister(const Node& group, bool backward) {
    return static_cast<uint16_t>(2 * group.value + (backward ? 0 : 1));
  }

  /// A write needs no undoing if every match writes the register again before anything reads it.
  void visitCapture(const Node& node, const Context& context) {
    const uint16_t closing = closingRegister(node, context.backward);
    const bool mayStayStale = context.optional || context.repeated || tree_.hasBackreferences;
    out_.emit({.op = context.repeated ? Op::Save : Op::Mark, .index = static_cast<uint16_t>(closing ^ 1)});
    visit(node.body(), context);
    out_.emit({.op = mayStayStale ? Op::Save : Op::Mark, .index = closing});
  }

  /// Calls visitGroup(group, its closing register, whether a match of `node` may skip it).
  template <typename VisitGroup>
  static void forEachGroup(const Node& node, bool backward, bool optional, VisitGroup visitGroup) {
    if (!node.facts.hasCaptures) return;
    if (node.kind == NodeKind::Capture) visitGroup(closingRegister(node, backward), optional);
    if (node.kind == NodeKind::Lookahead || node.kind == NodeKind::Lookbehind)
      backward = node.kind == NodeKind::Lookbehind;
    optional |= node.kind == NodeKind::Alternation || (node.kind == NodeKind::Repeat && node.min == 0);
    for (const Node* child : node.children) forEachGroup(*child, backward, optional, visitGroup);
  }

  void visitLookaround(const Node& node, const Context& context) {
    const bool behind = node.kind == NodeKind::Lookbehind;
    // The end of a lookaround drops what its body pushed, so its groups are put on the stack beforehand.
    forEachGroup(node, false, false, [&](uint16_t closing, bool) {
      out_.emit({.op = Op::Add, .index = closing});
      if (context.repeated) out_.emit({.op = Op::Add, .index = static_cast<uint16_t>(closing ^ 1)});
    });
    const Filter before = known_.possible;
    const uint8_t mode = modeIf(node.negated, kNegated);
    const uint16_t registers = out_.newRegisters(2);
    const Label after = out_.newLabel();
    out_.emit({Op::Look, mode, registers, 0, after});
    visit(node.body(), {.certain = !behind,
                        .backward = behind,
                        .optional = context.optional || node.negated,
                        .repeated = context.repeated});
    out_.emit({Op::LookEnd, mode, registers});
    bind(after, {before, false});
  }

  void visitRepeat(const Node& node, const Context& context) {
    const Node& body = node.body();
    // Optional iterations must consume something.
    if (node.max == 0 || body.facts.maxLength == 0) {
      if (node.min > 0) visit(body, context);
      return;
    }
    const bool isCharacter = body.kind == NodeKind::Unit || body.kind == NodeKind::Set;
    const bool isShort = node.min == node.max && uint64_t{node.min} * body.facts.size <= kMaxUnrolledSize;
    if (isShort && !body.facts.hasCaptures && !hasRepeat(body)) {
      return visitSequence(std::vector<Node*>(node.min, node.children[0]), context);
    }
    if (isCharacter && !context.backward && visitCharacterRepeat(node, context)) return;
    visitLoop(node, context);
  }

  static bool hasRepeat(const Node& node) {
    return node.kind == NodeKind::Repeat ||
           std::any_of(node.children.begin(), node.children.end(), [](const Node* child) { return hasRepeat(*child); });
  }

  void span(const CharSet& set, uint8_t mode, uint32_t min, uint32_t max) {
    consume({Op::Span, mode, out_.setOf(set), static_cast<int32_t>(min), max});
  }

  /// Whether nothing has been tested yet, so that what follows does not depend on where the attempt started.
  bool isAtStart(const Context& context) const {
    const auto code = out_.emitted();
    return !context.repeated && !tree_.hasBackreferences &&
           std::all_of(code.begin(), code.end(), [](const Instruction& earlier) { return earlier.op == Op::Mark; });
  }

  /// Repeats one character with at most one stack entry. Returns false if this takes a general loop.
  bool visitCharacterRepeat(const Node& node, const Context& context) {
    const Node& body = node.body();
    const uint8_t mode = modeIf(body.readsCodePoints(), kCodePoints);
    const bool unbounded = node.max == kUnbounded;
    if (mode && !(unbounded && node.min <= 1)) return false;  // Spans count code units.
    const CharSet set = setOfCharacter(body);
    // If the rest cannot start with a member, the loop can only end where the members do.
    const bool hasOneEnd = node.min == node.max || (body.facts.consumes & context.follow).isEmpty();
    if (node.lazy && !hasOneEnd) {
      if (unbounded) visitLazySpan(node, set, mode, context);
      return unbounded;
    }
    const bool skipsStarts = unbounded && isAtStart(context);
    skipsStarts_ |= skipsStarts;
    span(set, mode | modeIf(skipsStarts, kSkipsStarts), node.min, node.max);
    if (!hasOneEnd && !context.certain) out_.emit({Op::GiveBack, mode, out_.setOf(context.follow)});
    return true;
  }

  /// Runs on to the next symbol at which the rest can match, and tries it there.
  void visitLazySpan(const Node& node, CharSet set, uint8_t mode, const Context& context) {
    if (node.min == 1) visitCharacter(node.body(), false);
    if (node.min > 1) span(set, mode, node.min, node.min);
    const Label more = out_.newLabel();
    const Label skip = out_.newLabel();
    jump(skip);
    bind(more);
    visitCharacter(node.body(), false);
    bind(skip);
    CharSet stops;
    context.follow.forEach([&](unsigned symbol) {
      if (symbol != kEndSymbol) stops.add(symbol, symbol == kWideSymbol ? kMaxCodePoint : symbol);
    });
    set.subtract(std::move(stops));
    if (!set.ranges().empty()) span(set, mode, 0, kUnbounded);
    out_.emit({.op = Op::Fork, .index = kAnySet, .target = more});
  }

  void jumpIfBelow(uint16_t counter, uint32_t limit, Label target) {
    out_.emit({.op = Op::JumpIfBelow, .index = counter, .value = static_cast<int32_t>(limit), .target = target});
  }

  /// The specification's RepeatMatcher.
  void visitLoop(const Node& node, const Context& context) {
    const Node& body = node.body();
    const bool mayBeEmpty = body.facts.minLength == 0;
    const bool loops = node.max > 1;
    const bool counts = (loops && node.max != kUnbounded) || node.min > 1 || (node.min == 1 && (mayBeEmpty || !loops));
    const Filter bodyFirst = context.backward ? Filter::all() : body.facts.consumes;
    const uint16_t counter = counts ? out_.newRegisters(1) : 0;
    const Label top = out_.newLabel();
    const Label iterate = out_.newLabel();
    const Label done = out_.newLabel();

    if (counts) out_.emit({.op = Op::Store, .index = counter});
    if (!counts && node.min == 1) {
      guard(bodyFirst, kFail);
      if (!context.backward) peek();
      jump(iterate);
    }
    if (loops || counts) bind(top);
    if (counts && node.min > 0) jumpIfBelow(counter, node.min, iterate);
    if (counts && node.max != kUnbounded) {
      const Label mayIterate = out_.newLabel();
      jumpIfBelow(counter, node.max, mayIterate);
      jump(done);
      bind(mayIterate);
    }
    Knowledge atDone;
    if (node.lazy) {
      choose(context.follow, bodyFirst, iterate);
      jump(done);
      known_ = {};
    } else {
      atDone = choose(bodyFirst, context.follow, done);
    }
    bind(iterate, counts ? Knowledge() : known_);

    const uint16_t start = mayBeEmpty ? out_.newRegisters(1) : 0;
    if (mayBeEmpty) out_.emit({.op = loops || context.repeated ? Op::Save : Op::Mark, .index = start});
    if (loops) clearGroups(body, context.backward);
    Context inner = context;
    if (loops) inner.follow = context.follow | bodyFirst;
    inner.certain &= node.min <= 1 && !mayBeEmpty;
    inner.optional |= node.min == 0;
    inner.repeated |= loops;
    visit(body, inner);
    if (mayBeEmpty) {
      const Label required = out_.newLabel();
      if (node.min > 0) jumpIfBelow(counter, node.min, required);
      out_.emit({.op = Op::Progress, .index = start});
      bind(required);
    }
    if (counts) out_.emit({.op = Op::Add, .index = counter, .value = 1});
    if (loops || counts) out_.emit({.op = Op::Loop, .target = top});
    bind(done, loops && !counts ? atDone : Knowledge());
  }

  /// An iteration starts with its groups unset. That only shows in those it may skip or refer to.
  void clearGroups(const Node& body, bool backward) {
    forEachGroup(body, backward, tree_.hasBackreferences, [&](uint16_t closing, bool optional) {
      if (optional) out_.emit({.op = Op::Store, .index = closing, .value = -1});
    });
  }

  const Tree& tree_;
  ProgramBuilder out_;
  Knowledge known_;
  bool skipsStarts_ = false;
};

}  // namespace

std::vector<uint8_t> generateProgram(std::u16string_view pattern, Flags flags) {
  Tree tree;
  const char* error = parse(pattern, flags, &tree);
  CHECK(!error);
  simplify(tree);
  analyze(*tree.root);
  return Generator(tree).generate(flags);
}

}  // namespace jsnap::regexp

#include "tests/unit/regexp/reference-matcher.h"

#include <functional>

#include "runtime/base/unicode.h"

namespace jsnap::regexp {
namespace {

struct State {
  int32_t position;
  Groups groups;
};
using Continuation = std::function<bool(const State&)>;

void clearGroups(const Node& node, Groups& groups) {
  if (node.kind == NodeKind::Capture) groups[2UL * node.value] = groups[2UL * node.value + 1] = -1;
  for (const Node* child : node.children) clearGroups(*child, groups);
}

class Reference {
 public:
  Reference(std::u16string_view subject, bool unicode)
      : subject_(subject), length_(static_cast<int32_t>(subject.size())), unicode_(unicode) {}

  bool gaveUp() const { return steps_ > 20'000; }

  bool match(const Node& node, int direction, const State& state, const Continuation& next) {
    steps_++;
    if (gaveUp()) return false;
    const int32_t at = state.position;
    switch (node.kind) {
      case NodeKind::Unit: {
        const int32_t to = at + direction;
        return to >= 0 && to <= length_ && subject_[std::min(at, to)] == node.value && next({to, state.groups});
      }
      case NodeKind::Set: {
        int32_t to = at;
        const auto c = read(to, direction);
        return c && node.set.intersects(*c, *c) && next({to, state.groups});
      }
      case NodeKind::Sequence: return matchTerms(node.children, direction, state, next);
      case NodeKind::Alternation:
        return std::any_of(node.children.begin(), node.children.end(),
                           [&](const Node* choice) { return match(*choice, direction, state, next); });
      case NodeKind::Repeat: return repeat(node, 0, direction, state, next);
      case NodeKind::Capture:
        return match(node.body(), direction, state, [&](State after) {
          after.groups[2UL * node.value] = std::min(at, after.position);
          after.groups[2UL * node.value + 1] = std::max(at, after.position);
          return next(after);
        });
      case NodeKind::Lookahead:
      case NodeKind::Lookbehind: {
        Groups groups = state.groups;
        const bool found =
            match(node.body(), node.kind == NodeKind::Lookahead ? 1 : -1, state, [&](const State& after) {
              groups = after.groups;
              return true;
            });
        return found != node.negated && next({at, groups});
      }
      case NodeKind::Backreference: return matchBackreference(node, direction, state, next);
      case NodeKind::InputStart: return at == 0 && next(state);
      case NodeKind::InputEnd: return at == length_ && next(state);
      case NodeKind::LineStart: return (at == 0 || isLineTerminator(subject_[at - 1])) && next(state);
      case NodeKind::LineEnd: return (at == length_ || isLineTerminator(subject_[at])) && next(state);
      case NodeKind::WordBoundary:
        return (isWord(at - 1, node.flags) != isWord(at, node.flags)) != node.negated && next(state);
    }
    return false;
  }

  std::optional<char32_t> read(int32_t& position, int direction) const {
    if (position == (direction > 0 ? length_ : 0)) return std::nullopt;
    char32_t c = subject_[direction > 0 ? position : position - 1];
    if (unicode_) c = direction > 0 ? codePointAt(subject_, position) : codePointBefore(subject_, position);
    position += direction * static_cast<int32_t>(codeUnitCount(c));
    return c;
  }

 private:
  bool isWord(int32_t index, Flags flags) const {
    return index >= 0 && index < length_ && classEscapeSet('w', flags).intersects(subject_[index], subject_[index]);
  }

  bool matchTerms(std::span<Node* const> terms, int direction, const State& state, const Continuation& next) {
    if (terms.empty()) return next(state);
    const auto rest = terms.subspan(direction > 0 ? 1 : 0, terms.size() - 1);
    return match(direction > 0 ? *terms.front() : *terms.back(), direction, state,
                 [&](const State& after) { return matchTerms(rest, direction, after, next); });
  }

  bool repeat(const Node& node, uint32_t done, int direction, const State& state, const Continuation& next) {
    if (done == node.max) return next(state);
    const auto iterate = [&] {
      State cleared = state;
      clearGroups(node, cleared.groups);
      return match(node.body(), direction, cleared, [&](const State& after) {
        return (done < node.min || after.position != state.position) && repeat(node, done + 1, direction, after, next);
      });
    };
    if (done < node.min) return iterate();
    return node.lazy ? next(state) || iterate() : iterate() || next(state);
  }

  bool matchBackreference(const Node& node, int direction, const State& state, const Continuation& next) {
    int32_t from = state.groups[2UL * node.value + (direction > 0 ? 0 : 1)];
    const int32_t to = state.groups[2UL * node.value + (direction > 0 ? 1 : 0)];
    const auto canonical = [&](char32_t c) { return node.flags & kIgnoreCase ? canonicalize(c, node.flags) : c; };
    int32_t position = state.position;
    while (from != to) {
      const auto wanted = read(from, direction);
      const auto found = read(position, direction);
      if (!wanted || !found || canonical(*wanted) != canonical(*found)) return false;
    }
    return next({position, state.groups});
  }

  std::u16string_view subject_;
  int32_t length_;
  bool unicode_;
  int steps_ = 0;
};

}  // namespace

std::optional<Groups> referenceSearch(const Tree& tree, Flags flags, std::u16string_view subject, int32_t start) {
  const bool unicode = flags & kEitherUnicode;
  if (unicode && start > 0 && codePointAt(subject, start - 1) > 0xFFFF) start--;
  Reference reference(subject, unicode);
  Groups found;
  const auto accept = [&](const State& end) {
    found = end.groups;
    found[0] = start;
    found[1] = end.position;
    return true;
  };
  while (!reference.match(*tree.root, 1, {start, Groups(2UL * tree.groupCount, -1)}, accept)) {
    if ((flags & kSticky) || !reference.read(start, 1)) break;
  }
  return reference.gaveUp() ? std::nullopt : std::optional(found);
}

}  // namespace jsnap::regexp

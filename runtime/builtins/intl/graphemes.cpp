// Extended grapheme clusters (UAX #29). Tools measure their output with them, so they need no ICU.
#include <vector>

#include "runtime/base/text-tables.h"
#include "runtime/base/unicode.h"
#include "runtime/builtins/intl/segment-ends.h"
#include "runtime/interpreter/native.h"

namespace jsnap {
namespace {

using enum unicode::GraphemeClass;
using Class = unicode::GraphemeClass;

Class classOf(char32_t c) {
  return c >= ' ' && c <= '~' ? Other : static_cast<Class>(unicode::valueIn(unicode::graphemeClasses(), c));
}

template <class... Classes>
bool isOneOf(Class found, Classes... classes) {
  return ((found == classes) || ...);
}

/// What the rules must know of the text so far.
class Cluster {
 public:
  bool isContinuedBy(Class next) const {
    if (isOneOf(last_, Cr, Lf, Control) || isOneOf(next, Cr, Lf, Control)) return last_ == Cr && next == Lf;
    if (last_ == Prepend || isOneOf(next, Extend, ConjunctExtend, Linker, Joiner, SpacingMark)) return true;
    if (last_ == L) return isOneOf(next, L, V, Lv, Lvt);
    if (isOneOf(last_, Lv, V)) return isOneOf(next, V, T);
    if (isOneOf(last_, Lvt, T)) return next == T;
    if (next == Consonant) return inConjunct_ && isLinked_;
    if (next == Pictographic) return isJoinedEmoji_;
    return next == RegionalIndicator && isHalfFlag_;
  }

  void add(Class next) {
    isJoinedEmoji_ = inEmoji_ && next == Joiner;
    inEmoji_ = next == Pictographic || (inEmoji_ && isOneOf(next, Extend, ConjunctExtend, Linker));
    inConjunct_ = next == Consonant || (inConjunct_ && isOneOf(next, ConjunctExtend, Linker, Joiner));
    isLinked_ = next == Linker || (isLinked_ && next != Consonant);
    isHalfFlag_ = next == RegionalIndicator && !isHalfFlag_;
    last_ = next;
  }

 private:
  Class last_ = Control;
  bool inEmoji_ = false;
  bool isJoinedEmoji_ = false;
  bool inConjunct_ = false;
  bool isLinked_ = false;
  bool isHalfFlag_ = false;
};

}  // namespace

// Where each one of the text ends.
NATIVE(graphemeEnds, "$graphemeEnds", 1, kPure) {
  const std::u16string text = args[0].asString()->toUtf16();
  std::vector<int32_t> ends;
  Cluster cluster;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = codePointAt(text, at);
    const Class next = classOf(c);
    if (!cluster.isContinuedBy(next)) ends.emplace_back();
    cluster.add(next);
    at += codeUnitCount(c);
    ends.back() = static_cast<int32_t>(at);
  }
  return listSegmentEnds(ends);
}

}  // namespace jsnap

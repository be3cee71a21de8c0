// A compiled regular expression: one block of bytes without pointers, for subjects of either width.
// The interpreter runs it, and compiler/regexp translates it to machine code.
//
// The machine has a position, a `symbol` (see filter.h), numbered registers and a backtrack stack. An instruction
// that fails pops the stack, which undoes register writes until it reaches a choice to resume.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/base/unicode-tables.h"
#include "runtime/regexp/filter.h"
#include "runtime/regexp/flags.h"

namespace jsnap::regexp {

/// Each row has the name, whether `target` is an instruction, and whether it may push.
#define JSNAP_REGEXP_OPS(V)                                                                                       \
  V(Fail, false, false)                                                                                           \
  V(Match, false, false)                                                                                          \
  V(Unit, false, false)          /* Consumes the code unit `index`. */                                            \
  V(Set, false, false)           /* Consumes a member of set `index`. */                                          \
  V(Advance, false, false)       /* Consumes a code unit that is known to match. */                               \
  V(Span, false, false)          /* Consumes from `value` to `target` members of set `index`. */                  \
  V(GiveBack, false, true)       /* After a Span: on failure, steps back to a symbol of set `index`. */           \
  V(Backreference, false, false) /* Consumes the text of group `index`. */                                        \
  V(InputStart, false, false)                                                                                     \
  V(InputEnd, false, false)                                                                                       \
  V(LineStart, false, false)                                                                                      \
  V(LineEnd, false, false)                                                                                        \
  V(WordBoundary, false, false) /* Set `index` has the word characters. */                                        \
  V(Peek, false, false)         /* Loads the symbol at the position. */                                           \
  V(Guard, true, false)         /* Jumps unless the symbol is in set `index`. */                                  \
  V(Switch, false, false)       /* Takes one of the `index` Jumps that follow, by the table at byte `value`. */   \
  V(Fork, true, true)           /* On failure, resumes at `target`. Can be skipped for symbols not in `index`. */ \
  V(Jump, true, false)                                                                                            \
  V(Loop, true, false)        /* Jumps back, and checks that the stack has room. */                               \
  V(JumpIfBelow, true, false) /* If register `index` is below `value`. */                                         \
  V(Mark, false, false)       /* Stores the position in register `index`, for good. */                            \
  V(Save, false, true)        /* The same, until backtracking undoes it, as it does the next two. */              \
  V(Store, false, true)       /* Stores `value` in register `index`. */                                           \
  V(Add, false, true)         /* Adds `value` to register `index`. */                                             \
  V(Progress, false, false)   /* Fails if the position is that in register `index`. */                            \
  V(Look, true, true)         /* Starts a lookaround that ends before `target`, in registers `index` and next. */ \
  V(LookEnd, false, false)

enum class Op : uint8_t {
#define V(name, jumps, pushes) name,
  JSNAP_REGEXP_OPS(V)
#undef V
};

struct OpTraits {
  bool jumps;
  bool pushes;
};

constexpr OpTraits traitsOf(Op op) {
  constexpr OpTraits kTraits[] = {
#define V(name, jumps, pushes) {jumps, pushes},
      JSNAP_REGEXP_OPS(V)
#undef V
  };
  return kTraits[static_cast<uint8_t>(op)];
}

enum Mode : uint8_t {
  kBackward = 1 << 0,     // Unit, Set, Backreference: consumes what comes before the position.
  kCodePoints = 1 << 1,   // Set, Span, GiveBack, Backreference: a surrogate pair is one character.
  kNegated = 1 << 2,      // WordBoundary, Look, LookEnd.
  kAnyCase = 1 << 3,      // Backreference.
  kKeepsSymbol = 1 << 4,  // Fork: its target reads the symbol.
  kSkipsStarts = 1 << 5,  // Span: if this attempt fails, so would one that starts inside the span.
};

struct Instruction {
  Op op;
  uint8_t mode = 0;
  uint16_t index = 0;
  int32_t value = 0;
  uint32_t target = 0;

  bool has(Mode bit) const { return mode & bit; }
};

inline constexpr uint32_t kFailPc = 0;
inline constexpr uint32_t kEntryPc = 1;
inline constexpr uint32_t kMaxInstructions = 1 << 20;
inline constexpr uint32_t kNoLimit = INT32_MAX;
/// The set of every symbol.
inline constexpr uint16_t kAnySet = 0;
/// Eight sets share a table that has a byte for each symbol.
inline constexpr uint32_t kTableSize = 260;

/// A run of elements, by byte offset from the start of the program.
struct Extent {
  uint32_t offset;
  uint32_t count;
};

struct NamedGroup {
  Extent name;
  uint32_t group;
};

/// An attempt starts at kEntryPc, with the symbol loaded and in `firstSet`. Group g is in registers 2g and 2g + 1,
/// and took no part if either is negative.
struct Program {
  uint32_t byteSize;
  uint32_t minLength;
  uint32_t tailLength;  // No match starts further from the end than this.
  uint16_t groupCount;
  uint16_t registerCount;
  uint16_t firstSet;
  bool unicode;
  bool triesOnce;    // Sticky, or anchored at the start.
  bool skipsStarts;  // After a failed attempt, register 1 has the last start that it ruled out.
  bool startsAtLine;
  bool hasRequiredUnit;
  uint8_t requiredUnit;  // Every match has it, at most `requiredOffset` from its start.
  uint32_t requiredOffset;
  Extent code;
  Extent wideRanges;  // For each set, the Extent of its ranges above Latin-1.
  Extent names;
  // The tables follow.

  static constexpr uint32_t tableOffset(uint16_t set) { return sizeof(Program) + set / 8 * kTableSize; }
  static constexpr uint8_t maskOf(uint16_t set) { return 1 << (set % 8); }

  const uint8_t* bytes() const { return reinterpret_cast<const uint8_t*>(this); }
  template <typename T>
  std::span<const T> view(Extent extent) const {
    return {reinterpret_cast<const T*>(bytes() + extent.offset), extent.count};
  }

  std::span<const Instruction> instructions() const { return view<Instruction>(code); }
  std::span<const NamedGroup> namedGroups() const { return view<NamedGroup>(names); }
  std::u16string_view nameOf(const NamedGroup& named) const {
    return {view<char16_t>(named.name).data(), named.name.count};
  }
  std::span<const unicode::Range> wideRangesOf(uint16_t set) const {
    return view<unicode::Range>(view<Extent>(wideRanges)[set]);
  }
  bool hasSymbol(uint16_t set, unsigned symbol) const { return bytes()[tableOffset(set) + symbol] & maskOf(set); }
};

}  // namespace jsnap::regexp

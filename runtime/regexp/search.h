// Runs a program on a subject, in the interpreter or as machine code.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstring>

#include "runtime/base/unicode.h"
#include "runtime/regexp/program.h"

namespace jsnap::regexp {

enum class Outcome : int32_t { StackOverflow = -1, NoMatch = 0, Match = 1 };

struct Subject {
  const void* units;  // The 16 bytes before these are readable, as they are in any string cell.
  uint32_t length;
  bool wide;  // UTF-16, not Latin-1.
};

/// An entry of the backtrack stack.
struct Backtrack {
  uintptr_t resume;  // An instruction, or an address in machine code.
  int32_t first;
  int32_t second;
};

/// What a search needs besides its arguments. Machine code reaches the runtime only through this.
struct Environment {
  Backtrack* stack;
  /// Checked by Loop only: beyond it there is room for an entry for each instruction.
  /// An interrupt makes it null, from another thread.
  std::atomic<Backtrack*> stackLimit;
  /// Runs a Set instruction on UTF-16 where the next code unit is above Latin-1. Returns the new position, or -1.
  int32_t(__attribute__((preserve_most)) * consumeWide)(const char16_t* units, int32_t length, int32_t position,
                                                        const Program* program, uint32_t set, uint32_t mode);
  /// Runs a Backreference instruction on Latin-1 or on UTF-16. Returns the new position, or -1.
  int32_t (*matchBackreference[2])(const void* units, int32_t length, int32_t position, const int32_t* group,
                                   uint32_t mode);
};

/// Finds the first match from `start` on. The registers of the groups are negative on entry.
using Matcher = Outcome (*)(const void* units, uint64_t length, uint64_t start, int32_t* registers,
                            const Program* program, const Environment* environment);

inline bool splitsPair(const char16_t* units, uint32_t length, uint32_t position) {
  return position > 0 && position < length && isTrailSurrogate(units[position]) && isLeadSurrogate(units[position - 1]);
}

/// The interpreter for subjects of one width.
Matcher interpreterFor(bool wide);
/// The instructions of its latest search, and the characters that their spans passed.
constinit inline thread_local uint64_t lastInterpretedSteps = 0;

/// So many are reset at once, with no loop.
inline constexpr size_t kMinRegisters = 16;

/// Until the first search has reserved the stack, `stack` is null.
extern constinit thread_local Environment sharedEnvironment;

/// For the first search of a process, and for one that has outgrown the usual stack.
[[gnu::cold]] Outcome searchSlowly(const Program& program, Matcher matcher, Subject subject, uint32_t start,
                                   int32_t* registers);

inline Outcome runMatcher(const Program& program, Matcher matcher, Subject subject, uint32_t start, int32_t* registers,
                          const Environment& environment) {
  constexpr size_t kFewGroups = kMinRegisters / 2;
  if (program.groupCount > kFewGroups) {
    std::fill_n(registers, size_t{2} * program.groupCount, -1);
  } else if (program.groupCount > 1) {
    std::fill_n(registers, 2 * kFewGroups, -1);
  }
  return matcher(subject.units, subject.length, start, registers, &program, &environment);
}

/// The subject's length if it is not there.
inline uint32_t findUnit(Subject subject, uint32_t start, uint8_t unit) {
  const auto* bytes = static_cast<const uint8_t*>(subject.units);
  const size_t size = size_t{subject.length} << subject.wide;
  for (size_t at = size_t{start} << subject.wide;; at++) {
    const auto* found = static_cast<const uint8_t*>(std::memchr(bytes + at, unit, size - at));
    if (found == nullptr) return subject.length;
    at = found - bytes;
    if (!subject.wide || (at % 2 == 0 && found[1] == 0)) return at >> subject.wide;
  }
}

/// `registers` has room for all those of the program, and for kMinRegisters.
[[gnu::always_inline]] inline Outcome search(const Program& program, Matcher matcher, Subject subject, uint32_t start,
                                             int32_t* registers) {
  if (subject.length - start > program.tailLength) start = subject.length - program.tailLength;
  if (program.hasRequiredUnit) {
    const uint32_t found = findUnit(subject, start, program.requiredUnit);
    if (found == subject.length) return Outcome::NoMatch;
    if (found - start > program.requiredOffset) start = found - program.requiredOffset;
  }
  if (program.unicode && subject.wide && splitsPair(static_cast<const char16_t*>(subject.units), subject.length, start))
    start--;
  if (subject.length - start < program.minLength) return Outcome::NoMatch;
  if (sharedEnvironment.stack) [[likely]] {
    const Outcome outcome = runMatcher(program, matcher, subject, start, registers, sharedEnvironment);
    if (outcome != Outcome::StackOverflow) [[likely]]
      return outcome;
  }
  return searchSlowly(program, matcher, subject, start, registers);
}

}  // namespace jsnap::regexp

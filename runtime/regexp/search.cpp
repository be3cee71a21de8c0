#include "runtime/regexp/search.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "runtime/base/check.h"
#include "runtime/base/unicode.h"
#include "runtime/objects/vm.h"
#include "runtime/regexp/char-set.h"

namespace jsnap::regexp {
namespace {

/// A search that outgrows the usual stack starts again on the whole of it, which is then given back to the system.
constexpr size_t kUsualEntries = 1 << 18;
constexpr size_t kMaxEntries = 1 << 25;

[[clang::preserve_most]] int32_t consumeWide(const char16_t* units, int32_t length, int32_t position,
                                             const Program* program, uint32_t set, uint32_t mode) {
  int32_t next = mode & kBackward ? position - 1 : position + 1;
  char32_t c = units[std::min(position, next)];
  if ((mode & kCodePoints) && splitsPair(units, length, next)) {
    c = combineSurrogates(units[next - 1], units[next]);
    next += next - position;
  }
  const auto ranges = program->wideRangesOf(static_cast<uint16_t>(set));
  const auto found = std::partition_point(ranges.begin(), ranges.end(), [c](Range range) { return range.last < c; });
  return found != ranges.end() && found->first <= c ? next : -1;
}

template <typename Unit>
bool equalInAnyCase(const Unit* a, const Unit* b, size_t length, Flags flags) {
  const auto characterAt = [&](const Unit* units, size_t index) -> char32_t {
    if constexpr (sizeof(Unit) == 2) {
      if (flags & kEitherUnicode) return codePointAt({units, length}, index);
    }
    return units[index];
  };
  for (size_t i = 0; i < length; i += codeUnitCount(characterAt(a, i))) {
    if (canonicalize(characterAt(a, i), flags) != canonicalize(characterAt(b, i), flags)) return false;
  }
  return true;
}

template <typename Unit>
int32_t matchBackreference(const void* subject, int32_t length, int32_t position, const int32_t* group, uint32_t mode) {
  if ((group[0] | group[1]) < 0) return position;
  const auto* units = static_cast<const Unit*>(subject);
  const int32_t count = group[1] - group[0];
  const int32_t end = mode & kBackward ? position - count : position + count;
  if (end < 0 || end > length) return -1;
  if constexpr (sizeof(Unit) == 2) {
    if ((mode & kCodePoints) && splitsPair(units, length, end)) return -1;
  }
  const Unit* text = units + std::min(position, end);
  if (std::memcmp(text, units + group[0], count * sizeof(Unit)) == 0) return end;
  return (mode & kAnyCase) && equalInAnyCase(text, units + group[0], count, mode & kCodePoints ? kUnicode : 0) ? end
                                                                                                               : -1;
}

constexpr size_t bytesFor(size_t entries) { return (entries + kMaxInstructions + 1) * sizeof(Backtrack); }

void commitStack(void* stack, size_t entries) {
  if (mprotect(stack, bytesFor(entries), PROT_READ | PROT_WRITE) != 0) fatal("out of memory for regular expressions");
}

void reserveStack() {
  constexpr size_t size = bytesFor(kMaxEntries);
  void* memory = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) fatal("out of address space for regular expressions");
  thread_local const std::unique_ptr<void, decltype([](void* stack) { munmap(stack, size); })> owner(memory);
  commitStack(memory, kUsualEntries);
  madvise(memory, size, MADV_NOHUGEPAGE);  // Most processes use one page of it.
  sharedEnvironment.stack = static_cast<Backtrack*>(memory);
  sharedEnvironment.stackLimit = sharedEnvironment.stack + kUsualEntries;
}

}  // namespace

constinit thread_local Environment sharedEnvironment = {
    nullptr, nullptr, consumeWide, {matchBackreference<uint8_t>, matchBackreference<char16_t>}};

Outcome searchSlowly(const Program& program, Matcher matcher, Subject subject, uint32_t start, int32_t* registers) {
  if (!sharedEnvironment.stack) {
    reserveStack();
    return search(program, matcher, subject, start, registers);
  }
  commitStack(sharedEnvironment.stack, kMaxEntries);
  sharedEnvironment.stackLimit = sharedEnvironment.stack + kMaxEntries;
  const Outcome outcome = vm().interrupts != 0
                              ? Outcome::StackOverflow
                              : runMatcher(program, matcher, subject, start, registers, sharedEnvironment);
  sharedEnvironment.stackLimit = sharedEnvironment.stack + kUsualEntries;
  madvise(sharedEnvironment.stackLimit, (kMaxEntries - kUsualEntries) * sizeof(Backtrack), MADV_DONTNEED);
  return outcome;
}

}  // namespace jsnap::regexp

// Runs the engine's matchers so that their results compare with the reference's.
#pragma once

#include "runtime/regexp/search.h"
#include "tests/unit/regexp/reference-matcher.h"

namespace jsnap::regexp {

/// Machine code, outside the cage.
class MappedMatcher {
 public:
  explicit MappedMatcher(const std::vector<uint8_t>& bytes);
  MappedMatcher(const MappedMatcher&) = delete;
  MappedMatcher& operator=(const MappedMatcher&) = delete;
  ~MappedMatcher();

  Matcher matcher() const { return reinterpret_cast<Matcher>(memory_); }

 private:
  size_t size_;
  void* memory_;
};

/// Text that would change many results lies on both sides of the subject, to show any read outside it.
Groups engineSearch(const Program& program, Matcher matcher, const std::u16string& subject, bool wide, uint32_t start);

}  // namespace jsnap::regexp

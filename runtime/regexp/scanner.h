// Searches of one subject for one pattern, and the groups of the latest match.
#pragma once

#include "runtime/regexp/pattern.h"

namespace jsnap::regexp {

class Scanner {
 public:
  Scanner(Pattern* pattern, String* subject) : pattern_(pattern), subject_(subject->flatten()) {}
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;

  /// Finds the first match from `index` on, which is at most the subject's length, and makes it the last match.
  Result<bool> find(uint32_t index);
  /// The match after the present one, as a global regexp finds it.
  Result<bool> findNext() {
    const uint32_t next = end() > start() ? end() : advance(end());
    return next <= subject_->length ? find(next) : false;
  }
  /// AdvanceStringIndex.
  uint32_t advance(uint32_t index) const;

  Pattern* pattern() const { return pattern_; }
  String* subject() const { return subject_; }
  /// With group 0, the whole match.
  uint32_t groupCount() const { return pattern_->program().groupCount; }
  bool isSet(uint32_t group) const { return static_cast<int32_t>(start(group) | end(group)) >= 0; }
  uint32_t start(uint32_t group = 0) const { return registers_[size_t{2} * group]; }
  uint32_t end(uint32_t group = 0) const { return registers_[size_t{2} * group + 1]; }
  /// A string, or undefined.
  Value text(uint32_t group) const {
    return isSet(group) ? Value(substring(subject_, start(group), end(group))) : Value::undefined();
  }

 private:
  static constexpr uint32_t kInlineRegisters = 192;

  Result<Outcome> interpret(Subject subject, uint32_t index);
  Outcome run(Matcher matcher, Subject subject, uint32_t index);

  Pattern* pattern_;
  String* subject_;
  int32_t* registers_ = inlineRegisters_;
  int32_t inlineRegisters_[kInlineRegisters];
};

}  // namespace jsnap::regexp

// For snapshots: which regular expressions a training run used, and compiling those ahead of time.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/regexp/flags.h"

namespace jsnap::regexp {

struct Use {
  enum Widths : uint8_t { kLatin1 = 1, kUtf16 = 2 };
  std::u16string source;
  Flags flags;
  uint8_t widths;  // Of the subjects searched; none if the regexp was only created.
};

/// Searches that run as machine code are not recorded.
void startRecording();
/// In order of first use.
std::vector<Use> recordedUses();

/// Makes sure that a process which resumes this heap neither parses nor compiles these, nor any regexp that exists
/// already. A regexp may be named more than once.
void precompile(std::span<const Use> uses);

}  // namespace jsnap::regexp

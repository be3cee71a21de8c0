// Text that a program compiles while it runs: modules read from disk, `eval`, `new Function`. A training
// run records it, the build compiles it into the snapshot, and a later run finds it there by its hash.
#pragma once

#include <string>
#include <vector>

#include "runtime/bytecode/compile-source.h"

namespace jsnap {

struct RecordedCompile {
  std::string recipe;  // The text, and how it was compiled.
  FunctionCode* topLevel;
};

void startRecordingCompiles();
std::vector<RecordedCompile> recordedCompiles();

/// Compiles now what a later compile of the same text can claim, once. Null if that fails.
FunctionCode* precompile(std::string_view recipe);

// For compileTopLevel.
/// Null if there is none. Its own Source takes over the name, host and position of this one.
FunctionCode* claimPrecompiled(Source* source, const TopLevel& how);
void noteCompiled(FunctionCode* topLevel, const TopLevel& how);

}  // namespace jsnap

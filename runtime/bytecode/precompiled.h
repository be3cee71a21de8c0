// Text that a program compiles while it runs: `eval`, `new Function`, `vm`. A profile records it, the build
// compiles it into the snapshot, and a later run finds it there by its hash.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/bytecode/compile-source.h"

namespace jsnap {

struct RecordedCompile {
  std::string how;
  FunctionCode* topLevel;  // It is kept alive.
  bool isFile;             // A module, named by its path.
  bool isInPackage;
};

void startRecordingCompiles();
std::span<const RecordedCompile> recordedCompiles();
/// The text, and how it was compiled.
std::string recipeOf(const RecordedCompile& compiled);
/// What a recipe tells of the program: its parameters and its text. Nothing if it is malformed.
std::optional<std::u16string> textOfRecipe(std::string_view recipe);

/// Compiles now what a later compile of the same text can claim, once. Null if that fails.
FunctionCode* precompile(std::string_view recipe);

// For compileTopLevel.
/// Null if there is none. Its own Source takes over the name, host and position of this one.
FunctionCode* claimPrecompiled(Source* source, const TopLevel& how);
void noteCompiled(FunctionCode* topLevel, const TopLevel& how);

}  // namespace jsnap

// Running a program from the sources that its snapshot carries.
#pragma once

#include <string>
#include <vector>

#include "runtime/heap/result.h"
#include "schema/snapshot_generated.h"

namespace jsnap {

class SnapshotFile;
struct Source;

struct EmbeddedProgram {
  std::string manifest;
  std::vector<std::string> files;
  format::TreeT tree;
};

EmbeddedProgram readEmbeddedProgram(const SnapshotFile& file);
/// Makes `$main` run it, in a heap that holds no program yet. With no files, each is read when it is loaded.
void installProgram(const EmbeddedProgram& program);

/// An embedded module's path, relative to the snapshot, or another source's name. It does not look.
std::string sourceLabel(Source* source);

/// Ends the process, with the pending exception on stderr.
[[noreturn]] void failWithException();

}  // namespace jsnap

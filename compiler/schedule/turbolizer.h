// The file that --trace-turbo writes for V8's Turbolizer: the sources, and the graph after each pass.
#pragma once

#include <string>

#include "compiler/compilation.h"
#include "compiler/schedule/scheduler.h"

namespace jsnap::compiler {

class TurbolizerFile {
 public:
  explicit TurbolizerFile(const Compilation& compilation) : compilation_(compilation) {}

  void addPhase(std::string_view name, const Schedule& schedule);
  /// As turbo-FUNCTION-N.json in the working folder.
  void write() const;

 private:
  /// Turbolizer's number for a function: -1 for the compiled one.
  int sourceIdOf(Origin origin) const;
  std::string positionOf(Origin origin) const;
  std::string describe(const Node* node) const;

  const Compilation& compilation_;
  std::string phases_;
  std::map<int, Origin> inlinedAt_;  // By source: an instruction of the compiled function.
};

}  // namespace jsnap::compiler

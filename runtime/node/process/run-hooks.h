// What a tool that learns from a run is told about it, besides its exit.
#pragma once

#include <string>

namespace jsnap {

struct RunHooks {
  /// The program has stopped listening for a signal, which has its default action again.
  void (*signalReleased)();
  /// The program is about to die of an error that says what jsrun lacks.
  void (*diesOfMissing)(const std::string& what);
};
constinit inline RunHooks runHooks{};

}  // namespace jsnap

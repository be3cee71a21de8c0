// Where the jsnap command and training take part in a run, besides its exit.
#pragma once

#include <string>

namespace jsnap {

struct RunHooks {
  /// The program has stopped listening for a signal, which has its default action again.
  void (*signalReleased)();
  /// The program is about to die of an error that says what jsrun lacks.
  void (*diesOfMissing)(const std::string& what);
  /// Set if the entry is to be scanned for that before its first line. It may not return.
  void (*foreseesMissing)(const std::string& what);
  /// On the worker's thread, while it has its heap.
  void (*workerBegins)();
  void (*workerEnds)();
  /// While a checkpoint is sought: true if a guard now says that this descriptor is no terminal.
  bool (*assumeNoTerminal)(int descriptor);
  /// Set in a build whose modules cannot move: where this embedded one lies, which is then no look.
  std::string (*fixedPath)(const std::string& relative);
  /// In place of the executable's path, as process.execPath.
  const char* enginePath;
};
constinit inline RunHooks runHooks{};

}  // namespace jsnap

// jsrun's options. The parser is a library of its own, so that a run without options pays nothing for it.
#pragma once

#include <string>
#include <vector>

#include "runtime/base/options.h"

namespace jsnap {

struct RunCommand {
  Options engine;
  std::vector<std::string> requirePreloads;
  std::vector<std::string> importPreloads;
  std::vector<std::string> nodeOptions;
  /// An option that only Node can honour, if there is one; and the options to give Node then.
  std::string needsNodeFor;
  std::vector<std::string> optionsForNode;
  std::string code;
  bool evaluate = false;
  bool print = false;
  bool sourceMaps = false;
  bool requireSnapshot = false;
  bool onlyProbe = false;  // --can-resume.
  bool printsNotices = false;
  bool cpuProfile = false;
  std::string cpuProfilePath;
  uint32_t cpuProfileMicroseconds = 250;
  /// For a training run: where its profile goes, and the path that the snapshot will have.
  std::string profilePath;
  std::string finalPath;
  /// How many of the words were options.
  size_t optionCount = 0;
};

/// `words` follow the program's name; the others are JSRUN_OPTIONS and NODE_OPTIONS. Exits for help and for mistakes.
extern "C" RunCommand* parseRunCommand(const char* const* words, size_t count, const char* environment,
                                       const char* nodeOptions);

}  // namespace jsnap

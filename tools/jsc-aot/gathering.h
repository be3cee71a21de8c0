// Collecting the files that a snapshot embeds: those that the sources name, and those that training loads.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>

#include "snapshot/embedded-program.h"
#include "tools/jsc-aot/commands.h"

namespace jsnap {

class Gathering {
 public:
  /// The heap has run nothing. `folder` is the snapshot's real one, and `outputs` are all that the build writes.
  Gathering(const BuildCommand& command, std::filesystem::path folder, std::vector<std::string> outputs,
            format::ReportT& report);

  const EmbeddedProgram& program() const { return program_; }
  /// Makes the runs tell which files they use.
  void watch(std::vector<TrainingRun>& runs);
  /// Adds the packages' files that they loaded, and those that the command's profiles name.
  void addTrainedFiles();
  /// The paths of the packages' files that they used, embedded or not.
  const std::vector<std::string>& packageFiles() const { return packageFiles_; }
  /// Lines of the summary.
  const std::string& whatIsNotHeld() const { return notHeld_; }

 private:
  void scan(const std::vector<const char*>& fileUses);
  void addFiles(const nlohmann::json& files);
  void addEntry(const nlohmann::json& entry);

  const BuildCommand& command_;
  std::filesystem::path folder_;
  std::vector<std::string> outputs_;
  format::ReportT& report_;
  EmbeddedProgram program_;
  std::string lastScan_;
  /// Of the tree, by path.
  std::map<std::string, uint32_t> entries_;
  uint64_t bytes_ = 0;
  int log_ = -1;
  int64_t trainingStart_;
  std::string notHeld_;
  std::vector<std::string> packageFiles_;
};

}  // namespace jsnap

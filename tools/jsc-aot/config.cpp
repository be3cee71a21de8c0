// jsnap.json. Its paths are relative to its own folder.
#include <err.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "snapshot/files.h"
#include "tools/jsc-aot/commands.h"

namespace jsnap {
namespace {

using Json = nlohmann::json;
using Strings = std::vector<std::string>;

class ConfigReader {
 public:
  explicit ConfigReader(BuildCommand& command)
      : command_(command), folder_(std::filesystem::absolute(command.config).parent_path()) {}

  void read() {
    try {
      const std::string text = readWholeFile(command_.config);
      if (text.find('\0') != std::string::npos) fail("it seems to be UTF-16; save it as UTF-8");
      const Json config = Json::parse(text, nullptr, true, /*ignore_comments=*/true);
      if (!config.is_object()) fail("it must hold an object");
      for (const auto& [key, value] : config.items()) {
        key_ = key;
        readSetting(value);
      }
    } catch (const Json::exception& error) {
      const std::string message = error.what();
      fail(message.substr(message.find("] ") + 2));
    }
  }

 private:
  [[noreturn]] void fail(const std::string& problem) const {
    errx(1, "%s: %s%s", command_.config.c_str(), key_.empty() ? "" : ('"' + key_ + "\": ").c_str(), problem.c_str());
  }

  std::string path(const Json& value) const { return (folder_ / value.get<std::string>()).lexically_normal(); }

  /// A specifier that starts with a dot is a path; others name packages.
  void addSpecifiers(Strings& list, const Json& value) const {
    for (const std::string& name : value.get<Strings>()) list.push_back(name.starts_with('.') ? path(name) : name);
  }

  static void setDefault(std::string& setting, const std::string& value) {
    if (setting.empty()) setting = value;
  }

  void readSetting(const Json& value) {
    if (key_ == "entry") return setDefault(command_.entry, path(value));
    if (key_ == "output") return setDefault(command_.output, path(value));
    if (key_ == "depfile") return setDefault(command_.depfile, path(value));
    if (key_ == "launcher") return setDefault(command_.launcher, path(value));
    if (key_ == "compress") return setDefault(command_.compress, value.get<std::string>());
    if (key_ == "external") return addSpecifiers(command_.externals, value);
    if (key_ == "require") return addSpecifiers(command_.requirePreloads, value);
    if (key_ == "import") return addSpecifiers(command_.importPreloads, value);
    if (key_ == "env") return addVariables(value);
    if (key_ == "train") {
      for (const Json& run : value.get<std::vector<Json>>()) command_.training.push_back(readRun(run));
    } else if (key_ == "include") {
      command_.configIncludes = value.get<Strings>();
    } else if (key_ == "freeze") {
      for (const std::string& source : value.get<Strings>()) command_.freeze.push_back(source);
    } else if (key_ == "profile") {
      command_.usesLearntProfile |= value.get<bool>();
    } else if (key_ == "exe") {
      command_.executable |= value.get<bool>();
    } else if (key_ == "sealed") {
      command_.sealed |= value.get<bool>();
    } else if (key_ == "enableSourceMaps") {
      command_.sourceMaps |= value.get<bool>();
    } else if (key_ == "maxSteps") {
      if (!value.is_number_unsigned()) fail("it must be a whole number, and not negative");
      command_.maxSteps = command_.maxSteps.value_or(value.get<uint64_t>());
    } else {
      fail("there is no such setting");
    }
  }

  /// Null is `--env NAME`.
  void addVariables(const Json& variables) {
    for (const auto& [name, value] : variables.get<std::map<std::string, Json>>()) {
      if (command_.variables.contains(name) || command_.changingVariables.contains(name)) continue;
      if (value.is_null()) {
        command_.changingVariables.insert(name);
      } else {
        command_.variables[name] = value.get<std::string>();
      }
    }
  }

  static Strings readArguments(const Json& value) {
    return value.is_string() ? splitWords(value.get<std::string>()) : value.get<Strings>();
  }

  TrainingRun readRun(const Json& description) {
    key_ = "train";
    TrainingRun run{.folder = folder_};
    if (!description.is_object()) {
      run.arguments = readArguments(description);
      return run;
    }
    for (const auto& [key, value] : description.items()) {
      key_ = "train." + key;
      if (key == "args") {
        run.arguments = readArguments(value);
      } else if (key == "stdin") {
        run.standardInput = value.get<std::string>();
      } else if (key == "stdinFile") {
        run.standardInput = readWholeFile(path(value));
      } else if (key == "cwd") {
        run.folder = path(value);
      } else if (key == "env") {
        run.environment = value.get<Environment>();
      } else if (key == "drive") {
        run.driver = value.get<std::string>();
      } else if (key == "status") {
        run.exitStatus = value.get<int>();
      } else {
        fail("a run has no such setting");
      }
    }
    return run;
  }

  BuildCommand& command_;
  std::filesystem::path folder_;
  std::string key_;
};

}  // namespace

void readConfig(BuildCommand& command) { ConfigReader(command).read(); }

}  // namespace jsnap

// jsc-aot's command line.
#include <err.h>
#include <unistd.h>

#include <charconv>
#include <csignal>

#include "tools/jsc-aot/commands.h"
#include "tools/jsnap/builder/cache-commands.h"
#include "tools/suggestion.h"

namespace jsnap {
namespace {

constexpr const char* kDefaultConfig = "jsnap.json";

void addList(CLI::App& app, const char* name, std::vector<std::string>& list, const char* type, const char* help) {
  app.add_option(name, list, help)->allow_extra_args(false)->type_name(type);
}

void addRepeatable(CLI::App& app, const char* name, const char* type, const char* help,
                   const std::function<void(const std::string&)>& add) {
  app.add_option(name)->description(help)->type_name(type)->take_all()->each(add);
}

void addTraining(CLI::App& app, std::vector<TrainingRun>& training) {
  // In the order of the command line, since the other two belong to the --train before them.
  const auto addInOrder = [&](const char* name, const char* type, const char* help, auto add) {
    app.add_option_function<std::string>(name, add, help)->type_name(type)->trigger_on_parse();
  };
  const auto lastRun = [&training](const char* option) -> TrainingRun& {
    if (training.empty()) errx(kUsageStatus, "%s must follow the --train that it belongs to", option);
    return training.back();
  };
  addInOrder("--train", "ARGS", "Really run the program once with these arguments; repeatable",
             [&training](const std::string& words) { training.push_back({splitWords(words)}); });
  addInOrder("--status", "N", "The exit status of the --train before it, if not 0", [lastRun](const std::string& text) {
    uint8_t status = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), status);
    if (error != std::errc() || *end != 0) errx(kUsageStatus, "--status takes 0 to 255, not %s", text.c_str());
    lastRun("--status").exitStatus = status;
  });
  addInOrder("--drive", "COMMAND", "Run this beside the --train before it, and then stop that run",
             [lastRun](const std::string& command) { lastRun("--drive").driver = command; });
}

CLI::App* addBuild(CLI::App& parent, BuildCommand& command) {
  CLI::App& app = *parent.add_subcommand("build", "Make a snapshot of a program and all that it imports");
  app.add_option("entry", command.entry, "A CommonJS or ES module")->type_name("FILE");
  app.add_option("-o,--output", command.output, "By default the entry's name, with .jsnap")->type_name("FILE");
  addTraining(app, command.training);
  app.add_flag("--profile", command.usesLearntProfile, "Train on what the jsnap command has learnt about the entry");
  app.add_option("--config", command.config, "Read options and training runs from JSON; with no entry, jsnap.json")
      ->type_name("FILE");
  const auto addVariable = [&command](const std::string& text) {
    const size_t equals = text.find('=');
    if (equals == 0 || text.empty()) errx(kUsageStatus, "--env takes NAME=VALUE or NAME, not %s", text.c_str());
    if (equals == std::string::npos) return void(command.changingVariables.insert(text));
    command.variables[text.substr(0, equals)] = text.substr(equals + 1);
  };
  addRepeatable(app, "--env", "NAME[=VALUE]", "Expect this value at run time; with none, assume nothing", addVariable);
  app.add_option("--freeze", command.freeze, "Keep build-time values of these; the program may then behave differently")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("random,clock");
  addList(app, "--include", command.includes, "GLOB", "Embed further modules and data files");
  addList(app, "--external", command.externals, "NAME", "Leave a package or file on disk");
  addList(app, "-r,--require", command.requirePreloads, "MODULE", "Require this module first");
  addList(app, "--import", command.importPreloads, "MODULE", "Import this module first");
  app.add_flag("--enable-source-maps", command.sourceMaps, "Show original positions in stack traces");
  app.add_option("--compress", command.compress, "auto compresses what the training runs did not touch")
      ->type_name("auto|all|none");
  app.add_option_function<uint64_t>(
      "--max-steps", [&command](uint64_t steps) { command.maxSteps = steps; },
      "Take the checkpoint after this many bytecodes at the latest");
  app.add_flag("--exe", command.executable, "Write one executable in place of a .jsnap");
  app.add_flag("--sealed", command.sealed, "Run the embedded files, and never look for the sources on disk");
  app.add_option("--launcher", command.launcher, "Also write a script that runs the snapshot where it can, else node")
      ->type_name("FILE");
  app.add_option("--depfile", command.depfile, "List the embedded files for Make or Ninja")->type_name("FILE");
  app.add_flag("-q,--quiet", command.quiet, "Print only warnings and errors");
  return app.footer(R"(Examples:
  jsc-aot build app.js --train "sample.md" --train "--help"
  jsc-aot build app.js --exe -o app --env NODE_ENV=production
  jsc-aot build --config jsnap.json --launcher bin/app)");
}

CLI::App* addInspect(CLI::App& parent, InspectCommand& command) {
  CLI::App& app = *parent.add_subcommand("inspect", "Show what a snapshot holds, and where its checkpoint stopped");
  app.add_option("snapshot", command.snapshot)->required()->type_name("FILE");
  app.add_flag("--json", command.json, "Print everything, as JSON");
  app.add_option("--disassemble", command.disassemble, "Print this function's machine code")->type_name("NAME");
  return app.footer("Examples:\n  jsc-aot inspect app.jsnap\n  jsc-aot inspect app.jsnap --disassemble parse");
}

CLI::App* addCompare(CLI::App& parent, CompareCommand& command) {
  CLI::App& app = *parent.add_subcommand("compare", "Time a program with and without its snapshot");
  app.add_option("program", command.program, "A module, or its snapshot")->required()->type_name("FILE");
  addTraining(app, command.training);
  app.add_option("--runs", command.runs, "Times to run each; by default what fits a few seconds")
      ->check(CLI::Range(1, 100000));
  app.add_option("--request", command.request, "For a server: time it to its first answer to this, and stop it")
      ->type_name("URL");
  app.add_option("--json", command.json, "Write the results as JSON")->type_name("FILE");
  app.add_option("--html", command.html, "Write the results as one page")->type_name("FILE");
  return app.footer(R"(The program's arguments follow --. Without --train, they are the training run too.

Example:
  jsc-aot compare app.js --train "sample.md" -- other.md)");
}

int runCommandLine(std::vector<std::string> words) {
  if (!words.empty() && words[0] == "cache") return runCacheCommand(std::span(words).subspan(1));
  CLI::App app("Precompiles JavaScript programs into snapshots that jsrun starts at once.", "jsc-aot");
  app.set_version_flag("-v,--version", JSNAP_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  BuildCommand building;
  InspectCommand inspecting;
  CompareCommand comparing;
  std::string checked;
  CLI::App* buildApp = addBuild(app, building);
  CLI::App* inspectApp = addInspect(app, inspecting);
  CLI::App* checkApp = app.add_subcommand("check", "Fail if the sources on disk have changed since the build");
  checkApp->add_option("snapshot", checked)->required()->type_name("FILE");
  checkApp->footer("Example:\n  jsc-aot check app.jsnap || jsc-aot build app.js");
  CLI::App* compareApp = addCompare(app, comparing);
  app.footer("Example:\n  jsc-aot build app.js --train \"sample.md\" && jsrun app.jsnap other.md");

  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (dashes != words.end() && words[0] == "compare") {
    comparing.arguments.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    errx(kUsageStatus, "%s", error.what());
  }
  for (const CLI::App* parsed : {&app, buildApp, inspectApp, checkApp, compareApp}) {
    if (parsed->remaining_size() != 0)
      errx(kUsageStatus, "%s", describeUnknownWord(*parsed, parsed->remaining()[0]).c_str());
  }

  if (*buildApp) {
    if (building.entry.empty() && building.config.empty() && access(kDefaultConfig, F_OK) == 0)
      building.config = kDefaultConfig;
    if (!building.config.empty()) readConfig(building);
    return build(building);
  }
  if (*inspectApp) return inspect(inspecting);
  if (*checkApp) return check(checked);
  if (*compareApp) return compare(comparing);
  std::cerr << app.help();
  return kUsageStatus;
}

}  // namespace
}  // namespace jsnap

int main(int argc, char** argv) {
  // If it is inherited as ignored, no child can be waited for.
  std::signal(SIGCHLD, SIG_DFL);
  return jsnap::runCommandLine({argv + 1, argv + argc});
}

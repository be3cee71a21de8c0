#include "tools/jsrun/command-line.h"

#include <err.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "tools/jsrun/node-options.h"
#include "tools/suggestion.h"

namespace jsnap {
namespace {

constexpr int kUsageStatus = 9;  // As Node's.
constexpr const char* kEngineGroup = "Engine";
constexpr const char* kDebugGroup = "Debugging the engine";

constexpr const char* kFooter = R"(Usage: jsrun [OPTIONS] app.js|app.jsnap|- [ARGS]

Options are also read from JSRUN_OPTIONS and NODE_OPTIONS.

Examples:
  jsrun app.js input.md              run from source, as node would
  jsrun app.jsnap input.md           run a snapshot made by jsc-aot
  jsrun --stats app.jsnap input.md   and tell what ran as machine code
  jsrun --cpu-prof app.js input.md   find where the time goes
  jsrun -p '6 * 7'
  jsrun                              open a REPL)";

class UsageFormatter : public CLI::Formatter {
 public:
  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override { return {}; }
};

void addText(CLI::App& app, const char* name, const char*& target, const char* help) {
  app.add_option_function<std::string>(
      name, [&target](const std::string& text) { target = strdup(text.c_str()); }, help);
}

void addProgramOptions(CLI::App& app, RunCommand& command) {
  const auto addCode = [&](const char* name, bool& flag, const char* help) {
    app.add_option_function<std::string>(
           name,
           [&](const std::string& code) {
             flag = true;
             command.code = code;
           },
           help)
        ->type_name("CODE");
  };
  addCode("-e,--eval", command.evaluate, "Run this code");
  addCode("-p,--print", command.print, "Run this code and print its value");
  app.add_option("-r,--require", command.requirePreloads, "Require this module first")
      ->take_all()
      ->allow_extra_args(false);
  app.add_option("--import", command.importPreloads, "Import this module first")->take_all()->allow_extra_args(false);
  app.add_flag("--enable-source-maps", command.sourceMaps, "Show original positions in stack traces");
  app.add_flag("--require-snapshot", command.requireSnapshot, "Fail where a snapshot would run from its sources");
  app.add_flag("--can-resume", command.onlyProbe, "Run nothing; fail where a snapshot would run from its sources");
  app.add_flag("--cpu-prof", command.cpuProfile, "Write a profile that Chrome's DevTools open");
  app.add_option("--cpu-prof-name", command.cpuProfilePath, "The profile's file")
      ->type_name("FILE")
      ->needs("--cpu-prof");
  app.add_option("--cpu-prof-interval", command.cpuProfileMicroseconds, "Microseconds between its samples")
      ->check(CLI::Range(50, 1'000'000))
      ->needs("--cpu-prof");
  app.add_option_function<uint64_t>(
      "--max-heap,--max-old-space-size,--max_old_space_size",
      [&](uint64_t mebibytes) { command.engine.maxHeapBytes = mebibytes << 20; }, "Limit the heap to this many MiB");
  app.add_option("--record-profile", command.profilePath)->group("");
  app.add_option("--final-path", command.finalPath)->group("");
}

void addEngineOptions(CLI::App& app, Options& engine) {
  app.option_defaults()->group(kEngineGroup);
  app.add_flag("--stats", engine.stats, "End with one line of JSON on stderr");
  app.add_flag_callback(
      "--no-jit", [&] { engine.jit = false; }, "Use the snapshot's machine code, and compile nothing");
  app.add_flag_callback("--no-opt", [&] { engine.jit = engine.machineCode = false; }, "Only interpret");
  app.add_flag("--perf-map", engine.perfMap, "Name machine code for perf, in /tmp/perf-PID.map");

  app.option_defaults()->group(kDebugGroup);
  app.add_flag("--trace-opt", engine.traceOpt, "Tell each compilation");
  app.add_flag("--trace-deopt", engine.traceDeopt, "Tell each exit from machine code");
  app.add_flag("--trace-ic", engine.traceIc, "Tell each change of an inline cache");
  app.add_flag("--trace-gc", engine.traceGc, "Tell each collection");
  app.add_flag("--trace-for-in", engine.traceForIn, "Tell how each for-in gets its keys");
  app.add_flag("--trace-turbo", engine.traceTurbo, "Tell each pass of the optimizer");
  app.add_flag("--print-bytecode", engine.printBytecode, "Print each function's bytecode");
  app.add_flag("--print-flow-graph{final}")
      ->description("Print the scheduled graph; with =PASS or =all, the graph after passes")
      ->each([&](const std::string& pass) { engine.printFlowGraph = pass == "final" ? "" : strdup(pass.c_str()); });
  app.add_flag("--print-code", engine.printCode, "Print machine code");
  addText(app, "--filter", engine.filter, "Print and trace only functions of this name");
  app.add_flag("--allow-natives-syntax", engine.allowNativesSyntax,
               "Allow calls such as %OptimizeFunctionOnNextCall(f)");
  app.add_flag("--verify", engine.verify, "Check the heap and the graphs");
  app.add_option_function<std::vector<std::string>>(
         "--stress",
         [&](const std::vector<std::string>& parts) {
           for (const std::string& part : parts) {
             (part == "gc" ? engine.stressGc : part == "opt" ? engine.stressOpt : engine.stressDeopt) = true;
           }
         },
         "Collect, optimise or deoptimise far more often")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"gc", "opt", "deopt"}));
}

using Words = std::vector<std::string>;

/// Node has hundreds, and declaring one takes time: so only those that the words mention.
void addNodeOptions(CLI::App& app, RunCommand& command, const Words& words) {
  for (const std::string& word : words) {
    const std::string typed = word.substr(0, word.find('='));
    if (!typed.starts_with('-') || !std::ranges::all_of(typed, CLI::detail::valid_later_char<char>)) continue;
    std::string name = typed == "-C" ? "--conditions" : typed;
    std::ranges::replace(name, '_', '-');
    std::optional<NodeOption> known = findNodeOption(name);
    // The test runner has a watch mode of its own.
    if (name == "--watch" && std::ranges::count(words, "--test") > 0) known->treatment = NodeOption::Treatment::Applied;
    if (!known || app.get_option_no_throw(typed) != nullptr) continue;
    const auto take = [&command, name, known](const std::string& value) {
      if (known->treatment == NodeOption::Treatment::HandedOver) command.needsNodeFor = name;
      if (known->treatment == NodeOption::Treatment::Applied)
        command.nodeOptions.push_back(known->takesValue ? name + "=" + value : name);
    };
    CLI::Option* option = known->takesValue ? app.add_option(typed) : app.add_flag(typed);
    option->each(take)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->group("");
  }
}

/// Of the words that were options, those that Node knows.
Words withoutOwnOptions(const CLI::App& app, std::span<const std::string> words) {
  Words kept;
  for (size_t index = 0; index < words.size(); index++) {
    const std::string name = words[index].substr(0, words[index].find('='));
    const CLI::Option* option = name.starts_with("--") ? app.get_option_no_throw(name) : nullptr;
    if (option == nullptr ||
        !(option->get_group() == kEngineGroup || option->get_group() == kDebugGroup || name == "--max-heap")) {
      kept.push_back(words[index]);
    } else if (option->get_expected_min() > 0 && name == words[index]) {
      index++;
    }
  }
  return kept;
}

/// Gives how many of the words were options.
size_t parseOptions(RunCommand& command, const Words& words) {
  CLI::App app("Runs JavaScript programs and their snapshots.", "jsrun");
  app.formatter(std::make_shared<UsageFormatter>());
  app.footer(kFooter)->prefix_command();
  // Launchers such as gulp ask the engine which flags are its own.
  app.set_help_all_flag("--v8-options", "The same as --help");
  app.set_version_flag("-v,--version", JSNAP_VERSION);
  app.add_flag("--notices", command.printsNotices, "Print the notices of the third parties' work in jsnap");
  addProgramOptions(app, command);
  addEngineOptions(app, command.engine);
  addNodeOptions(app, command, words);
  Words reversed(words.rbegin(), words.rend());
  // Node's spelling of -p, which would otherwise print `e`.
  std::ranges::replace(reversed, std::string("-pe"), std::string("-p"));
  // Before -e, -p takes no code of its own.
  app.add_flag("--print-result", command.print)->group("");
  for (size_t index = 1; index < reversed.size(); index++) {
    const std::string next = reversed[index - 1].substr(0, reversed[index - 1].find('='));
    if ((reversed[index] == "-p" || reversed[index] == "--print") && (next == "-e" || next == "--eval"))
      reversed[index] = "--print-result";
  }
  try {
    app.parse(reversed);
  } catch (const CLI::Success& request) {
    std::exit(app.exit(request));
  } catch (const CLI::ParseError& error) {
    errx(kUsageStatus, "%s", error.what());
  }
  const Words rest = app.remaining();
  const bool hasSeparator = !rest.empty() && rest[0] == "--";
  if (!rest.empty() && !hasSeparator && rest[0] != "-" && rest[0].starts_with('-') && command.needsNodeFor.empty())
    errx(kUsageStatus, "%s", describeUnknownWord(app, rest[0]).c_str());
  const size_t count = words.size() - rest.size() + (hasSeparator ? 1 : 0);
  command.optionsForNode = withoutOwnOptions(app, std::span(words).first(count));
  return count;
}

/// Node splits it at spaces outside double quotes, in which a backslash escapes.
Words splitVariable(std::string_view text) {
  Words words;
  bool isQuoted = false;
  bool startsWord = true;
  for (size_t index = 0; index < text.size(); index++) {
    if (text[index] == ' ' && !isQuoted) {
      startsWord = true;
      continue;
    }
    if (std::exchange(startsWord, false)) words.emplace_back();
    if (text[index] == '"') {
      isQuoted = !isQuoted;
      continue;
    }
    if (isQuoted && text[index] == '\\' && index + 1 < text.size()) index++;
    words.back() += text[index];
  }
  return words;
}

/// What jsrun does not know here is for Node to judge.
void readNodeVariable(RunCommand& command, std::string_view text) {
  const Words words = splitVariable(text);
  RunCommand given;
  CLI::App app;
  app.allow_extras()->option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  addProgramOptions(app, given);
  addNodeOptions(app, given, words);
  try {
    app.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    errx(kUsageStatus, "NODE_OPTIONS: %s", error.what());
  }
  for (const std::string& word : app.remaining()) {
    if (word.starts_with('-')) given.needsNodeFor = word;
  }
  if (given.cpuProfile) given.needsNodeFor = "--cpu-prof in NODE_OPTIONS";
  if (command.needsNodeFor.empty()) command.needsNodeFor = given.needsNodeFor;
  for (const auto list : {&RunCommand::requirePreloads, &RunCommand::importPreloads, &RunCommand::nodeOptions}) {
    (command.*list).insert((command.*list).begin(), (given.*list).begin(), (given.*list).end());
  }
  command.sourceMaps |= given.sourceMaps;
  if (command.engine.maxHeapBytes == Options().maxHeapBytes) command.engine.maxHeapBytes = given.engine.maxHeapBytes;
}

}  // namespace

[[gnu::visibility("default")]] RunCommand* parseRunCommand(const char* const* words, size_t count,
                                                           const char* environment, const char* nodeOptions) {
  auto* command = new RunCommand;
  if (environment != nullptr) {
    const Words given = splitVariable(environment);
    if (parseOptions(*command, given) != given.size()) errx(kUsageStatus, "JSRUN_OPTIONS may hold only options");
  }
  const Words fromVariable = command->optionsForNode;
  command->optionCount = parseOptions(*command, Words(words, words + count));
  command->optionsForNode.insert(command->optionsForNode.begin(), fromVariable.begin(), fromVariable.end());
  // A training run must use its snapshot, which an option could forbid.
  if (nodeOptions != nullptr && command->profilePath.empty()) readNodeVariable(*command, nodeOptions);
  return command;
}

}  // namespace jsnap

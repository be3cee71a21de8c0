#include "tools/jsc-aot/gathering.h"

#include <err.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <set>

#include "runtime/node/module/program-files.h"
#include "runtime/node/node.h"
#include "snapshot/base-snapshot.h"
#include "snapshot/files.h"
#include "snapshot/tree.h"
#include "tools/jsc-aot/summary.h"

namespace jsnap {
namespace {

namespace fs = std::filesystem;
using format::PathKind;
using Json = nlohmann::json;

/// Positions in the file have 32 bits, and the heap needs its share of them.
constexpr uint64_t kMaxEmbeddedBytes = uint64_t{1} << 30;

std::vector<const char*> textsOf(const std::vector<std::string>& strings) {
  std::vector<const char*> texts(strings.size());
  std::ranges::transform(strings, texts.begin(), &std::string::c_str);
  return texts;
}

PathKind kindNamed(const std::string& name) {
  return *std::ranges::find(format::EnumValuesPathKind(), name, format::EnumNamePathKind);
}

int64_t nanosecondsOf(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

/// Whatever has been written has an earlier change time than this, and whatever will be has none.
int64_t nextTimeOfFiles() {
  const int64_t now = nanosecondsOf(CLOCK_REALTIME);
  while (nanosecondsOf(CLOCK_REALTIME_COARSE) <= now) usleep(500);
  return nanosecondsOf(CLOCK_REALTIME_COARSE);
}

std::string listSome(const char* verb, const char* noun, const char* rest, const std::set<std::string>& paths) {
  constexpr size_t kShown = 5;
  if (paths.empty()) return {};
  std::string text = verb + formatCount(paths.size(), noun) + rest;
  size_t shown = 0;
  for (const std::string& path : paths) {
    if (shown++ < kShown) text += "    " + path + '\n';
  }
  return paths.size() > kShown ? text + "    and " + std::to_string(paths.size() - kShown) + " more\n" : text;
}

std::string describeNotHeld(const Json& notHeld) {
  const std::string text =
      listSome("Training loaded ", "module", " that the file does not hold:\n", notHeld.at("modules")) +
      listSome("Training read ", "file", " of packages that the file does not hold:\n", notHeld.at("data"));
  return text.empty() ? text : text + "  They are read from disk at run time; --include embeds them\n";
}

/// For a run that goes to Node. A path starts with "./".
std::vector<std::string> optionsForNode(const Json& manifest) {
  std::vector<std::string> words;
  if (manifest.at("sourceMaps")) words.emplace_back("--enable-source-maps");
  for (const std::string option : {"require", "import"}) {
    for (std::string specifier : manifest.at(option + "Preloads")) {
      for (const Json& stored : manifest.at("preloader").at(option + 's')) {
        if (stored[0] == specifier) specifier = "./" + manifest.at("files")[stored[1].get<size_t>()].value("path", "");
      }
      words.insert(words.end(), {"--" + option, specifier});
    }
  }
  return words;
}

}  // namespace

Gathering::Gathering(const BuildCommand& command, fs::path folder, std::vector<std::string> outputs,
                     format::ReportT& report)
    : command_(command),
      folder_(std::move(folder)),
      outputs_(std::move(outputs)),
      report_(report),
      trainingStart_(INT64_MAX) {
  scan({});
  const Json manifest = Json::parse(program_.manifest);
  format::TreeT& tree = program_.tree;
  report.entry_path = report.file_paths[0];
  tree.entry_file = manifest.at("entryFile");
  tree.entry_argument = manifest.at("entryArgument");
  tree.entry_grounds = manifest.at("entryGrounds").get<std::vector<uint32_t>>();
  tree.entry_grounds.insert(tree.entry_grounds.begin(), entries_.at(report.entry_path));
  tree.package_name = manifest.value("packageName", "");
  tree.sealed = command.sealed;
  tree.node_options = optionsForNode(manifest);
}

void Gathering::scan(const std::vector<const char*>& fileUses) {
  std::vector<std::string> includes;
  for (const std::string& glob : command_.includes) includes.insert(includes.end(), {"", glob});
  for (const std::string& glob : command_.configIncludes)
    includes.insert(includes.end(), {fs::path(command_.config).parent_path(), glob});
  lastScan_ = scanProgram({command_.entry.c_str(), folder_.c_str(), textsOf(includes), textsOf(command_.externals),
                           textsOf(command_.requirePreloads), textsOf(command_.importPreloads), command_.sourceMaps,
                           lastScan_.c_str(), fileUses, trainingStart_, command_.executable || command_.sealed});
  Json manifest = Json::parse(lastScan_);
  report_.warnings = manifest.at("warnings");
  addFiles(manifest.at("files"));
  const Json& entries = manifest.at("tree");
  while (program_.tree.entries.size() < entries.size()) addEntry(entries[program_.tree.entries.size()]);
  if (manifest.contains("notHeld")) notHeld_ = describeNotHeld(manifest.at("notHeld"));
  if (manifest.contains("packageFiles")) packageFiles_ = manifest.at("packageFiles");
  for (const char* key : {"tree", "notHeld", "packageFiles", "warnings"}) manifest.erase(key);
  program_.manifest = manifest.dump();
}

void Gathering::addFiles(const Json& files) {
  std::vector<fs::path> paths;
  for (size_t index = program_.files.size(); index < files.size(); index++) {
    const std::string& name = report_.file_paths.emplace_back(files[index].at("path"));
    const fs::path& path = paths.emplace_back((folder_ / name).lexically_normal());
    std::error_code error;
    for (const std::string& output : outputs_) {
      if (fs::equivalent(output, path, error))
        errx(1, "the output would overwrite %s, which is part of the program", path.c_str());
    }
    const uint64_t size = fs::file_size(path, error);
    bytes_ += error ? 0 : size;
    if (bytes_ > kMaxEmbeddedBytes) {
      errx(1, "%s is too large: with its %s, the embedded files pass the limit of %s", name.c_str(),
           formatBytes(size).c_str(), formatBytes(kMaxEmbeddedBytes).c_str());
    }
  }
  for (const fs::path& path : paths) program_.files.push_back(readWholeFile(path));
}

void Gathering::addEntry(const Json& entry) {
  format::TreeT& tree = program_.tree;
  const std::string path = entry.at("path");
  const PathKind kind = kindNamed(entry.at("kind"));
  const bool hasParent = kind != PathKind::AbsentAbove && path.find('/') != std::string::npos;
  const auto parent = hasParent ? entries_.find(std::string(folderOf(path))) : entries_.end();
  const uint32_t name = addText(tree, path);
  const uint32_t detail = kind == PathKind::Link ? addText(tree, entry.value("target", "")) : entry.value("file", 0);
  const std::string_view bytes = kind == PathKind::File ? program_.files[detail] : std::string_view();
  struct stat status{};
  const bool isExecutable =
      kind == PathKind::File && stat((folder_ / path).c_str(), &status) == 0 && (status.st_mode & S_IXUSR) != 0;
  tree.entries.emplace_back(contentHash(bytes), name, parent != entries_.end() ? parent->second : kNoParent, detail,
                            bytes.size(), kind, isExecutable);
  entries_.emplace(path, tree.entries.size() - 1);
}

void Gathering::watch(std::vector<TrainingRun>& runs) {
  if (runs.empty()) return;
  log_ = createMemoryFile();
  fcntl(log_, F_SETFD, FD_CLOEXEC);
  for (TrainingRun& run : runs)
    run.environment[kFileUseLogVariable] = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(log_);
  trainingStart_ = nextTimeOfFiles();
}

void Gathering::addTrainedFiles() {
  std::string log = log_ >= 0 ? readAll(log_, "the list of used files") : "";
  const Profile earlier = parseProfiles(command_.profiles, buildId()).value_or(Profile());
  for (const std::string& use : earlier.file_uses) log.append(use).append(1, '\0');
  // Sorted, since the order of children's lines varies.
  std::set<std::string_view> lines;
  for (size_t start = 0; start < log.size(); start += std::strlen(&log[start]) + 1) lines.emplace(&log[start]);
  if (lines.empty()) return;
  std::vector<const char*> uses(lines.size());
  std::ranges::transform(lines, uses.begin(), &std::string_view::data);
  const size_t before = program_.files.size();
  scan(uses);
  report_.trained_files = program_.files.size() - before;
}

}  // namespace jsnap

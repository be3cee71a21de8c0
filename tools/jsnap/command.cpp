#include "tools/jsnap/command.h"

#include <err.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "runtime/node/node.h"
#include "runtime/node/process/run-hooks.h"
#include "snapshot/hand-over.h"
#include "snapshot/tree.h"
#include "tools/jsnap/find-command.h"
#include "tools/jsnap/project.h"

namespace jsnap {
namespace {

constexpr int kUsageStatus = 2;
constexpr int kCannotExecuteStatus = 126;  // As a shell's.
constexpr std::string_view kOwnNode = "/lib/jsnap/node";

constexpr const char* kHelp = R"(Runs a Node program from a snapshot that it makes and renews by itself.

Usage: jsnap FILE|COMMAND [ARGS]

Options:
  --list          Show what the cache holds, and why a program is not hot yet
  --wait          Wait for the builds in the background
  --clear         Empty the cache
  -v, --version   Print the version

Variables:
  JSNAP_CACHE=FOLDER    In place of ~/.cache/jsnap
  JSNAP_CACHE_MIB=N     The cache's limit, in place of 1024
  JSNAP_NO_NODE=1       Refuse a run that would be handed over to Node

Examples:
  jsnap eslint src
  jsnap npm test
)";

std::string installation() { return std::string(folderOf(folderOf(executablePath()))); }

std::string folderOfOwnNode() { return installation() + std::string(folderOf(kOwnNode)); }

void removeOwnNodeFromPath() {
  const char* folders = std::getenv("PATH");
  if (folders == nullptr) return;
  const std::string own = ':' + folderOfOwnNode() + ':';
  std::string list = ':' + std::string(folders) + ':';
  for (size_t place = 0; (place = list.find(own)) != std::string::npos;) list.replace(place, own.size(), ":");
  setenv("PATH", list.substr(1, list.size() - 2).c_str(), 1);
}

[[noreturn]] void execute(std::vector<const char*> words) {
  words.push_back(nullptr);
  execv(words[0], const_cast<char* const*>(words.data()));
  err(kCannotExecuteStatus, "cannot run %s", words[0]);
}

[[noreturn]] void runOwnOption(std::span<const char* const> words) {
  const std::string_view option = words.empty() ? "" : words[0];
  if (words.size() == 1 && (option == "--list" || option == "--wait" || option == "--clear"))
    execute({builderPath().c_str(), "cache", words[0]});
  if (option == "-v" || option == "--version") std::exit(std::puts(JSNAP_VERSION) < 0 ? 1 : 0);
  if (!words.empty() && option != "-h" && option != "--help")
    errx(kUsageStatus, "%s is not an option of jsnap, or takes nothing after it; see jsnap --help", words[0]);
  std::fputs(kHelp, words.empty() ? stderr : stdout);
  std::exit(words.empty() ? kUsageStatus : 0);
}

void announceHandOver(const std::string& cause) {
  if (!findRealNode().empty()) std::fprintf(stderr, "jsnap: running with Node, since %s\n", cause.c_str());
}

}  // namespace

Role findRole() {
  // A parent may give any argv[0]. The npm package, which can hold no link, gives it through a small program.
  for (const char* name : {invokedPath(), static_cast<const char*>(program_invocation_name)}) {
    const std::string_view path = name != nullptr ? name : "";
    if (path == "jsnap" || path.ends_with("/jsnap")) return Role::Jsnap;
    if (path.ends_with(kOwnNode)) return Role::Node;
  }
  return Role::Jsrun;
}

std::span<const char* const> startJsnapCommand(std::span<const char* const> words) {
  if (words.empty() || words[0][0] == '-') runOwnOption(words);
  static const auto& found = *new FoundCommand(findCommand(words[0]));
  static auto& all = *new std::vector<const char*>;
  for (const std::string& word : found.words) all.push_back(word.c_str());
  all.insert(all.end(), words.begin() + 1, words.end());
  removeOwnNodeFromPath();
  if (const std::string cause = whyProjectNeedsNode(); cause.empty()) {
    prependToList("PATH", folderOfOwnNode());
  } else if (found.isForNode) {
    giveToNode(all, cause, true);
  } else {
    announceHandOver(cause);
  }
  if (!found.isForNode) execute(all);
  return all;
}

std::span<const char* const> actAsNode(std::span<const char* const> words) {
  runHooks.enginePath = strdup((installation() + std::string(kOwnNode)).c_str());
  // Scripts ask `node` for Node's version, not for jsnap's.
  static constexpr const char* kPrintVersion[] = {"-p", "process.version"};
  const std::string_view first = words.empty() ? "" : words[0];
  return first == "-v" || first == "--version" ? kPrintVersion : words;
}

void giveToNode(std::span<const char* const> words, const std::string& cause, bool forChildrenToo) {
  if (forChildrenToo) removeOwnNodeFromPath();
  announceHandOver(cause);
  handOverToNode({words.begin(), words.end()}, cause);
}

std::string builderPath() { return installation() + "/bin/jsc-aot"; }

}  // namespace jsnap

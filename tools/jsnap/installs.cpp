#include "tools/jsnap/installs.h"

#include <algorithm>

namespace jsnap {
namespace {

using Names = std::initializer_list<std::string_view>;

bool isOneOf(std::string_view word, Names names) { return std::ranges::find(names, word) != names.end(); }

bool isInstallVerb(std::string_view word) {
  return isOneOf(word, {"add",
                        "ci",
                        "cit",
                        "clean-install",
                        "dedupe",
                        "deploy",
                        "dlx",
                        "global",
                        "i",
                        "ic",
                        "in",
                        "ins",
                        "inst",
                        "insta",
                        "instal",
                        "install",
                        "install-ci-test",
                        "install-clean",
                        "install-test",
                        "isnt",
                        "isntall",
                        "it",
                        "link",
                        "ln",
                        "r",
                        "rb",
                        "rebuild",
                        "remove",
                        "rm",
                        "un",
                        "uninstall",
                        "up",
                        "update",
                        "upgrade",
                        "approve-builds"});
}

}  // namespace

bool isInstall(std::string_view realEntry, std::span<const char* const> arguments) {
  const std::string_view file = realEntry.substr(realEntry.rfind('/') + 1);
  const std::string_view name = file.substr(0, file.find('.'));
  if (isOneOf(name, {"node-gyp", "node-pre-gyp"}) || realEntry.ends_with("/prebuild-install/bin.js")) return true;
  const bool isYarn =
      isOneOf(name, {"yarn", "yarnpkg"}) || realEntry.find("/.yarn/releases/") != std::string_view::npos;
  if (!isYarn && !isOneOf(name, {"npm", "npm-cli", "pnpm"})) return false;
  bool mayBeValue = false;
  bool mayHaveVerb = false;
  for (const std::string_view word : arguments) {
    if (isOneOf(word, {"--", "-v", "--version", "-h", "--help", "run", "run-script", "exec"})) return false;
    if (isInstallVerb(word)) return true;
    if (!word.starts_with('-') && !mayBeValue) return false;
    mayHaveVerb |= !word.starts_with('-');
    mayBeValue = word.starts_with('-') && word.find('=') == std::string_view::npos;
  }
  // With no verb, Yarn installs.
  return isYarn && !mayHaveVerb;
}

}  // namespace jsnap

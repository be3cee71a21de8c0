#include "tools/jsc-aot/launcher.h"

namespace jsnap {
namespace {

// npm links a package's commands into node_modules/.bin, hence readlink. Without a link it starts no process.
constexpr const char* kPrologue = R"sh(#!/bin/sh
# Written by jsc-aot. Runs the snapshot where jsrun can resume it, and the sources with node elsewhere.
self=$0
[ -L "$self" ] && self=$(readlink -f -- "$self")
case $self in /*) ;; *) self=$PWD/$self ;; esac
here=${self%/*}
)sh";

constexpr const char* kChoice = R"sh(
jsrun=jsrun
folder=$self
while [ -n "$folder" ]; do
  folder=${folder%/*}
  if [ -x "$folder/node_modules/jsnap/bin/jsrun" ]; then
    jsrun=$folder/node_modules/jsnap/bin/jsrun
    break
  fi
done

if "$jsrun" --can-resume "$snapshot" "$@" 2>/dev/null; then
  exec "$jsrun" "$snapshot" "$@"
fi
)sh";

std::string quoteForShell(const std::string& text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return word + '\'';
}

}  // namespace

std::string makeLauncher(const std::string& snapshot, const std::string& entry, bool sourceMaps) {
  return kPrologue + ("snapshot=$here/" + quoteForShell(snapshot)) + "\nentry=$here/" + quoteForShell(entry) + '\n' +
         kChoice + "exec node " + (sourceMaps ? "--enable-source-maps " : "") + "\"$entry\" \"$@\"\n";
}

}  // namespace jsnap

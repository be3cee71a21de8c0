// The `jsnap` command, and the `node` that it puts on the PATH. Both are jsrun under another name, so that a run
// costs one exec.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace jsnap {

enum class Role : uint8_t { Jsrun, Jsnap, Node };
Role findRole();

/// Gives the words that jsnap's `node` would get. It does not return for an option of jsnap's own, a command that is no
/// script, or a project that needs the real Node.
std::span<const char* const> startJsnapCommand(std::span<const char* const> words);

/// Makes process.execPath jsnap's `node`, so that children start from the cache too. Gives the words for jsrun.
std::span<const char* const> actAsNode(std::span<const char* const> words);

/// Says why in one line, and becomes the real Node. With `forChildrenToo`, they will not find jsnap's.
[[noreturn]] void giveToNode(std::span<const char* const> words, const std::string& cause, bool forChildrenToo);

/// Of jsc-aot, which builds and looks after the cache.
std::string builderPath();

}  // namespace jsnap

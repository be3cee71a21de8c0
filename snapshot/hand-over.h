// Giving a run that jsrun cannot honour to the real Node, before the program's first line.
#pragma once

#include <string>
#include <vector>

namespace jsnap {

/// The first `node` on the PATH that is not jsnap's own. Empty if there is none, or if JSNAP_NO_NODE is set.
std::string findRealNode();

/// Becomes Node, with these words after its name. Where it cannot, it exits with 1 and names the cause, which
/// reads as in "jsrun does not have --permission".
[[noreturn]] void handOverToNode(const std::vector<std::string>& words, const std::string& cause);

}  // namespace jsnap

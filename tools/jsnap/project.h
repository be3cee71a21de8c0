// What the project around the working folder says about its commands and its Node.
#pragma once

#include <string>

namespace jsnap {

/// The file that its package.json gives for this name under `bin`, or nothing.
std::string projectsOwnCommand(const std::string& name);

/// As in "package.json asks for Node ^20", or nothing if the project takes the Node that jsrun stands for.
std::string whyProjectNeedsNode();

}  // namespace jsnap

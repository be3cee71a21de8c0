// Showing and checking graphs.
#pragma once

#include <string>

#include "compiler/compilation.h"
#include "compiler/schedule/scheduler.h"

namespace jsnap::compiler {

/// A Check is named for what it tests, as in CheckMaps.
const char* operatorNameOf(const Node* node);
/// The operator and its payload.
std::string titleOf(const Node* node);
std::string describeNode(const Compilation& compilation, const Node* node);
/// Block by block, with pure nodes where they would be scheduled.
std::string printGraph(const Compilation& compilation, const Schedule& schedule);
/// Ends the process if an input has the wrong representation or does not dominate its use.
void verifyGraph(const Compilation& compilation, const Schedule& schedule, std::string_view phase);

}  // namespace jsnap::compiler

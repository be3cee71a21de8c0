// Jump threading. An inlined predicate or a polymorphic load leaves a phi of constants that is tested at once,
// and two inlined functions often ask the same in turn.
#pragma once

#include "compiler/schedule/control-flow.h"

namespace jsnap::compiler {

/// Sets Block::shortcut. The pure nodes have been placed.
void findShortcuts(Graph& graph, ControlFlow& flow);
/// The blocks in order, but that the target of only one shortcut follows it, with the blocks that it dominates.
std::vector<const Block*> orderForCode(const ControlFlow& flow);

}  // namespace jsnap::compiler

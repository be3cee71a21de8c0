// Jump threading. An inlined predicate or a polymorphic load leaves a phi of constants that is tested at once,
// and two inlined functions often ask the same in turn.
#pragma once

#include "compiler/schedule/control-flow.h"

namespace jsnap::compiler {

/// Sets Block::shortcut. The pure nodes have been placed.
void findShortcuts(Graph& graph, ControlFlow& flow);

}  // namespace jsnap::compiler

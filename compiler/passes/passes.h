// The passes over the graph. Each leaves forwarding pointers for the next sweep to follow.
#pragma once

#include "compiler/graph/graph.h"

namespace jsnap::compiler {

/// Folds and numbers nodes, and drops checks, phis, loads and control that are not needed, to a fixpoint.
void reduce(Graph& graph);
/// Finds the least types of phis, and with them the ranges of induction variables.
void inferTypes(Graph& graph);
/// Makes phis hold unboxed numbers and bits.
void selectRepresentations(Graph& graph);
/// Replaces cells that nothing but their own loads and stores and exits see by their fields.
void removeAllocations(Graph& graph);
/// Drops the checks, branches and loads that earlier ones make needless; gives whether there were any.
bool removeRedundancy(Graph& graph);
/// Moves checks and loads that a loop does not affect to before it.
void hoistInvariants(Graph& graph);
/// Drops a test for the hole where the next test of the value covers it.
void removeHoleChecks(Graph& graph);
/// Makes neighbouring allocations share one test for room.
void foldAllocations(Graph& graph);
/// Lets exits box values themselves.
void unboxStates(Graph& graph);

}  // namespace jsnap::compiler

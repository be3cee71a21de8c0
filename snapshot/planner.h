// Deciding what a snapshot compiles, and where it keeps each cell.
#pragma once

#include "runtime/code/jit.h"
#include "snapshot/compactor.h"
#include "snapshot/trained-program.h"

namespace jsnap {

/// Makes the counts of calls and iterations tell only what happens from now on.
void resetCounters();

/// For a program without training: what has run so far stays ready to run.
LayoutPlan planWithoutTraining();
/// Functions that training did not reach lose their caches. LayoutPlan::tracked has `trained.functions`.
LayoutPlan planFromTraining(const TrainedProgram& trained);

/// Whole functions first: a loop gets its own entry if its function turns out to be too large.
std::vector<CompileRequest> chooseFunctions(std::span<const TrainedFunction> functions);
std::vector<CompileRequest> chooseLoops(std::span<const TrainedFunction> functions);

}  // namespace jsnap

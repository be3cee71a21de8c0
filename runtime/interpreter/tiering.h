// When functions and loops are compiled, and when their code is given up.
#pragma once

#include "runtime/code/deopt-records.h"
#include "runtime/objects/caches.h"

namespace jsnap {

/// The interpreter asks about compiling once in this many calls of a function, or turns of a loop.
inline constexpr uint32_t kCallsPerCheck = 64;
inline constexpr uint32_t kIterationsPerCheck = 256;

inline bool countCall(FunctionCode* code) { return ++code->caches->calls % kCallsPerCheck == 0; }

/// `prepare`, for a call that is about to happen.
Result<> prepareToRun(FunctionCode* code);
void considerCompiling(FunctionCode* code);
/// `loop` is the cache of the Loop instruction at this offset, and may have code afterwards.
void considerCompilingLoop(FunctionCode* code, uint32_t offset, Cache& loop);
/// Compiles it however cold it is. The code is given up at its first failed speculation.
Result<> compileAtOnce(FunctionCode* code);
/// Snapshot code is cautious, and quick code is simple. Both are sampled, and what is hot is compiled again.
void startTicks();
/// Whether a frame should leave the code. It may collect, and invalidates nothing.
bool countSample(MachineCode* code);

void countExit(MachineCode* code, ExitReason reason, FunctionCode* origin, uint32_t originOffset);

/// Every exit so far, by its ExitReason.
std::span<const uint64_t> exitCounts();

/// From this FunctionCode::generation on, code speculates on nothing.
inline constexpr uint32_t kMaxGeneration = 12;

}  // namespace jsnap

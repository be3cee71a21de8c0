// The snapshot of a fresh engine, with its built-ins and Node's modules, that is linked into the programs.
#pragma once

#include <cstdint>

namespace jsnap {

/// Reserves the cage, and finds the embedded files. See reserveCage for what its caller may not do.
void startProcess();
/// Into the empty cage, once in a process.
void loadBaseSnapshot();
/// Both of those.
void startFromBaseSnapshot();

/// The same in the programs of one build, and different in any other.
uint64_t buildId();

}  // namespace jsnap

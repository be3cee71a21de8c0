// The switches of the running engine and its counters. The tools fill the first and print the second.
#pragma once

#include <cstdint>

namespace jsnap {

struct Options {
  bool jit = true;           // Compile what gets hot.
  bool machineCode = true;   // Use the snapshot's code.
  bool isBuilding = false;   // This process makes a snapshot, or a profile for one.
  bool defersDates = false;  // See DateObject.
  bool stats = false;
  bool stressGc = false;
  bool stressOpt = false;
  bool stressDeopt = false;
  bool traceOpt = false;
  bool traceDeopt = false;
  bool traceIc = false;
  bool traceGc = false;
  bool traceForIn = false;
  bool traceTurbo = false;
  bool printBytecode = false;
  bool printCode = false;
  bool allowNativesSyntax = false;
#ifdef JSNAP_CHECKS
  bool verify = true;
#else
  bool verify = false;  // Run the heap and graph verifiers.
#endif
  bool perfMap = false;
  const char* printFlowGraph = nullptr;  // A pass name, "all", or "" for the final schedule.
  const char* filter = nullptr;          // Print and trace only functions of this name.
  uint64_t maxHeapBytes = 0;             // Zero: whatever fits in the cage.
};

struct Stats {
  uint64_t interpretedBytecodes = 0;
  uint64_t snapshotFunctions = 0;
  uint64_t jitFunctions = 0;
  uint64_t jitNanoseconds = 0;
  uint64_t deopts = 0;
  uint64_t invalidations = 0;
  uint64_t cacheMisses = 0;
  uint64_t collections = 0;
  uint64_t collectorNanoseconds = 0;
};

constinit inline Options options;
constinit inline thread_local Stats stats;

}  // namespace jsnap

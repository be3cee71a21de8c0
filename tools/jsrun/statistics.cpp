#include "tools/jsrun/statistics.h"

#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <string>
#include <vector>

#include "runtime/base/options.h"
#include "runtime/bytecode/compile.h"
#include "runtime/heap/blocks.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/tiering.h"
#include "runtime/objects/caches.h"
#include "snapshot/embedded-program.h"
#include "snapshot/files.h"
#include "snapshot/sources.h"
#include "tools/jsrun/json-text.h"

namespace jsnap {
namespace {

struct RunFacts {
  double started;
  double loaded;
  const char* mode;
  const char* fallbackReason;
  Sources* sources = nullptr;
  /// The snapshot's functions that ran here but not in training.
  std::vector<FunctionCode*>* untrained;
};
constinit RunFacts facts{};

double milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// getrusage would count what the parent process had before exec.
uint64_t peakMemoryBytes() {
  constexpr std::string_view kLabel = "VmHWM:";
  const std::string status = readWholeFile("/proc/self/status");
  return std::strtoull(&status[status.find(kLabel) + kLabel.size()], nullptr, 10) * 1024;
}

void noteFirstRun(FunctionCode* code) {
  if (offsetOf(code) < heapBlocks.start) facts.untrained->push_back(code);
}

std::string listBusiest(std::vector<FunctionCode*>& functions) {
  constexpr size_t kListed = 10;
  const auto work = [](const FunctionCode* code) { return uint64_t{code->caches->calls} + code->caches->iterations; };
  std::erase_if(functions, [](const FunctionCode* code) { return code->source->has(Source::kSelfHosted); });
  std::sort(functions.begin(), functions.end(), [&](auto* left, auto* right) { return work(left) > work(right); });
  std::string list;
  for (FunctionCode* code : std::span(functions).first(std::min(kListed, functions.size()))) {
    const std::string place =
        sourceLabel(code->source.get()) + ':' + std::to_string(locate(code->source.get(), code->start).line);
    list +=
        (list.empty() ? "" : ",") + quoted(code->name->length != 0 ? code->name->toUtf8() + " (" + place + ')' : place);
  }
  return '[' + list + ']';
}

std::string listExits() {
  std::string list;
  for (size_t reason = 0; reason < exitCounts().size(); reason++) {
    if (exitCounts()[reason] == 0) continue;
    list += (list.empty() ? "" : ",") + quoted(describe(static_cast<ExitReason>(reason))) + ':' +
            std::to_string(exitCounts()[reason]);
  }
  return '{' + list + '}';
}

std::string describeSources(Sources& sources) {
  if (sources.isSealed()) return R"(,"files":"sealed")";
  std::string list;
  for (const std::string& difference : sources.differences()) list += (list.empty() ? "" : ",") + quoted(difference);
  return R"(,"files":"home","changes":[)" + list + ']';
}

}  // namespace

void startStatistics() { facts.started = milliseconds(); }

void noteProgramStart(const char* mode, std::string_view fallbackReason) {
  facts.loaded = milliseconds();
  facts.mode = mode;
  if (std::string_view(mode) == "snapshot") {
    facts.untrained = new std::vector<FunctionCode*>;
    firstRunHook = noteFirstRun;
  }
  if (!fallbackReason.empty()) facts.fallbackReason = strdup(quoted(fallbackReason).c_str());
}

void noteSources(Sources& sources) { facts.sources = &sources; }

void printStatistics() {
  const double now = milliseconds();
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::string line = "{\"mode\":" + quoted(facts.mode);
  if (facts.fallbackReason != nullptr) line.append(",\"fallback_reason\":").append(facts.fallbackReason);
  const auto count = [&](const char* key, uint64_t value) { line += ',' + quoted(key) + ':' + std::to_string(value); };
  const auto time = [&](const char* key, double value) { line += ',' + quoted(key) + ':' + std::to_string(value); };
  count("snapshot_functions", options.machineCode ? stats.snapshotFunctions : 0);
  count("jit_functions", stats.jitFunctions);
  count("deopts", stats.deopts);
  line += ",\"exits\":" + listExits();
  count("invalidations", stats.invalidations);
  count("interpreted_bytecodes", stats.interpretedBytecodes);
  count("cache_misses", stats.cacheMisses);
  count("collections", stats.collections);
  count("heap_bytes", heapUsage().reservedBytes);
  count("page_faults", usage.ru_minflt + usage.ru_majflt);
  count("peak_memory_bytes", peakMemoryBytes());
  time("load_ms", facts.loaded - facts.started);
  time("run_ms", now - facts.loaded);
  time("jit_ms", static_cast<double>(stats.jitNanoseconds) / 1e6);
  time("collector_ms", static_cast<double>(stats.collectorNanoseconds) / 1e6);
  if (facts.untrained != nullptr) {
    count("untrained_functions", facts.untrained->size());
    line += ",\"busiest_untrained\":" + listBusiest(*facts.untrained);
  }
  if (facts.sources != nullptr) line += describeSources(*facts.sources);
  std::fprintf(stderr, "%s}\n", line.c_str());
}

}  // namespace jsnap

#include "tools/jsc-aot/summary.h"

#include <cstdio>

namespace jsnap {
namespace {

struct Advice {
  const char* keyword;  // In the name of what was read.
  const char* byOption;
  const char* byEdit;
};

constexpr Advice kAdvice[] = {
    {"the environment variable ", "give its value with --env NAME=VALUE", "read it later"},
    {"Math.random", "accept the build's values with --freeze random", "call it later"},
    {"clock", "accept the build's time with --freeze clock", "read the time later"},
    {"argv", "", "load modules and build tables before reading the arguments"},
    {"limit on steps", "raise --max-steps", ""},
    {"the end of the program", "", ""},
    {"", "", "load modules and build tables before this point"},
};

/// Nobody edits a dependency.
std::string adviceFor(const format::ReportT& report) {
  const Advice* advice = kAdvice;
  while (report.stopped_by.find(advice->keyword) == std::string::npos) advice++;
  const bool canEdit = !report.stack.empty() && report.stack[0]->file.find("node_modules/") == std::string::npos;
  std::string text = advice->byOption;
  if (canEdit && *advice->byEdit != '\0') text += (text.empty() ? "" : ", or ") + std::string(advice->byEdit);
  return text.empty() ? text : "  To move it: " + text + '\n';
}

}  // namespace

std::string formatBytes(size_t bytes) {
  const bool large = bytes >= 1 << 20;
  char text[32];
  std::snprintf(text, sizeof text, "%.1f %s", static_cast<double>(bytes) / (large ? 1 << 20 : 1 << 10),
                large ? "MiB" : "KiB");
  return text;
}

std::string formatCount(uint64_t count, const char* noun) {
  std::string digits = std::to_string(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits + ' ' + noun + (count == 1 ? "" : "s");
}

std::string describeCheckpoint(const format::ReportT& report, size_t maxFrames) {
  std::string text = "What stops the checkpoint: " + report.stopped_by + "\n";
  for (size_t index = 0; index < std::min(maxFrames, report.stack.size()); index++) {
    const format::ReportFrameT& frame = *report.stack[index];
    const std::string place = frame.file + ':' + std::to_string(frame.line) + ':' + std::to_string(frame.column);
    text += "    at " + (frame.function.empty() ? place : frame.function + " (" + place + ')') + '\n';
  }
  text += "  " + formatCount(report.steps_before_checkpoint, "bytecode") + " ran before it";
  // Only a training run counts them.
  if (report.steps_after_checkpoint != 0)
    text += "; " + formatCount(report.steps_after_checkpoint, "bytecode") + " after it, in the first training run";
  return text + '\n' + adviceFor(report);
}

}  // namespace jsnap

#include <err.h>

#include <nlohmann/json.hpp>

#include "mc-backend/lir.h"
#include "runtime/bytecode/compile.h"
#include "runtime/code/code-space.h"
#include "runtime/objects/caches.h"
#include "runtime/objects/vm.h"
#include "snapshot/base-snapshot.h"
#include "snapshot/embedded-program.h"
#include "snapshot/executable.h"
#include "snapshot/loader.h"
#include "tools/jsc-aot/commands.h"
#include "tools/jsc-aot/inspect-wasm.h"
#include "tools/jsc-aot/summary.h"

namespace jsnap {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t kShownRows = 12;

Json describeSections(const SnapshotFile& file) {
  Json sections = Json::array();
  const auto add = [&](const char* name, size_t size, size_t stored) {
    sections.push_back({{"name", name}, {"bytes", size}, {"stored_bytes", stored}});
  };
  const format::Image& image = file.image();
  add("machine code", image.code()->size(), image.code()->stored_size());
  add("mapped heap", image.mapped()->size(), image.mapped()->stored_size());
  add("copied heap", image.written()->size(), image.written()->stored_size());
  size_t size = 0;
  size_t stored = 0;
  for (const format::Extent* chunk : *file.directory().chunks()) {
    size += chunk->size();
    stored += chunk->stored_size();
  }
  add("cold chunks", size, stored);
  if (const auto start = file.startImage()) add("start image", start->size(), start->size());
  return sections;
}

Json largestFirst(const std::vector<Json>& rows) {
  std::multimap<size_t, const Json*, std::greater<>> sorted;
  for (const Json& row : rows) sorted.emplace(row.at("bytes").get<size_t>(), &row);
  Json result = Json::array();
  for (const auto& [size, row] : sorted) result.push_back(*row);
  return result;
}

Json describeFiles(const SnapshotFile& file, const format::ReportT& report) {
  std::vector<Json> rows;
  for (const format::Blob* blob : *file.directory().files()) {
    rows.push_back({{"path", report.file_paths[rows.size()]},
                    {"bytes", blob->size()},
                    {"from_training", rows.size() + report.trained_files >= report.file_paths.size()}});
  }
  return largestFirst(rows);
}

Json describeCode(MachineCode* code) {
  FunctionCode& function = *code->function;
  return {{"name", function.name ? function.name->toUtf8() : ""},
          {"file", sourceLabel(function.source.get())},
          {"line", locate(function.source.get(), function.start).line},
          {"loop_entry", code->loopOffset != MachineCode::kWholeFunction},
          {"bytes", code->size}};
}

std::string labelOf(const Json& function) {
  const std::string name = function.at("name");
  return (name.empty() ? "<anonymous>" : name) + " (" + function.at("file").get<std::string>() + ':' +
         function.at("line").dump() + (function.at("loop_entry") ? "), from a loop" : ")");
}

Json describeGuards(const format::Image& image) {
  Json guards = Json::array();
  for (const format::VariableGuard* guard : *image.variable_guards()) {
    guards.push_back({{"variable", guard->name()->str()},
                      {"value", guard->value() != nullptr ? Json(guard->value()->str()) : Json()}});
  }
  for (const flatbuffers::String* argument : *image.absent_arguments())
    guards.push_back({{"absent_argument", argument->str()}});
  for (uint32_t index = 0; image.missing_modules() != nullptr && index < image.missing_modules()->size(); index++) {
    const format::MissingModule& missing = *image.missing_modules()->Get(index);
    guards.push_back({{"missing_module", missing.specifier()->str()}, {"importer", missing.importer()->str()}});
  }
  return guards;
}

Json describeCheckpointAsJson(const format::ReportT& report) {
  Json stack = Json::array();
  for (const auto& frame : report.stack) {
    stack.push_back(
        {{"function", frame->function}, {"file", frame->file}, {"line", frame->line}, {"column", frame->column}});
  }
  return {{"stopped_by", report.stopped_by},
          {"stack", stack},
          {"bytecodes_before", report.steps_before_checkpoint},
          {"bytecodes_after", report.training_runs != 0 ? Json(report.steps_after_checkpoint) : Json()}};
}

void printLargest(const Json& rows, const char* heading, std::string (*label)(const Json&)) {
  std::printf("\n%s: %zu\n", heading, rows.size());
  for (size_t index = 0; index < std::min(kShownRows, rows.size()); index++) {
    std::printf("  %10s  %s\n", formatBytes(rows[index].at("bytes")).c_str(), label(rows[index]).c_str());
  }
  if (rows.size() > kShownRows) std::printf("  and smaller ones; --json lists all\n");
}

void printDescription(const std::string& path, const Json& all, const format::ReportT& report) {
  std::printf("%s: %s, %s\n", path.c_str(), formatBytes(all.at("bytes")).c_str(),
              formatCount(report.training_runs, "training run").c_str());
  if (!all.at("same_build"))
    std::printf("It was written by another build of jsnap, so this jsrun would run it from its sources.\n");
  std::printf("\nSections            stored    unpacked\n");
  for (const Json& section : all.at("sections")) {
    std::printf("  %-12s  %10s  %10s\n", section.at("name").get<std::string>().c_str(),
                formatBytes(section.at("stored_bytes")).c_str(), formatBytes(section.at("bytes")).c_str());
  }
  printLargest(all.at("files"), "Files", [](const Json& row) { return row.at("path").get<std::string>(); });
  if (report.trained_files != 0) std::printf("\nFiles that only training named: %u\n", report.trained_files);
  for (size_t index = report.file_paths.size() - report.trained_files; index < report.file_paths.size(); index++)
    std::printf("  %s\n", report.file_paths[index].c_str());
  if (all.at("same_build")) printLargest(all.at("functions"), "Compiled functions and loops", labelOf);
  printWasm(all.at("webassembly"));
  std::printf("\nGuards: %zu\n", all.at("guards").size());
  for (const Json& guard : all.at("guards")) {
    if (guard.contains("absent_argument")) {
      std::printf("  no argument is %s\n", guard.at("absent_argument").get<std::string>().c_str());
    } else if (guard.contains("missing_module")) {
      std::printf("  %s finds no %s\n", guard.at("importer").get<std::string>().c_str(),
                  guard.at("missing_module").get<std::string>().c_str());
    } else {
      const Json& value = guard.at("value");
      std::printf("  %s is %s\n", guard.at("variable").get<std::string>().c_str(),
                  value.is_null() ? "unset" : value.get<std::string>().c_str());
    }
  }
  std::printf("\n%s", describeCheckpoint(report, report.stack.size()).c_str());
}

void disassembleFunction(const std::string& name) {
  bool found = disassembleWasm(name);
  for (MachineCode* code : allMachineCode()) {
    if (!code->function->name || code->function->name->toUtf8() != name) continue;
    found = true;
    std::printf("%s\n%s\n", labelOf(describeCode(code)).c_str(),
                lir::disassemble({atOffset<uint8_t>(code->start), code->size}).c_str());
  }
  if (!found) errx(1, "no function named %s has machine code in this snapshot", name.c_str());
}

[[gnu::noinline]] void inspectInThisHeap(const InspectCommand& command) {
  const SnapshotFile file = openSnapshotOrExecutable(command.snapshot.c_str());
  const bool sameBuild = file.image().build_id() == buildId();
  if (sameBuild) loadImage(file);
  if (!command.disassemble.empty()) {
    if (!sameBuild) errx(1, "%s was written by another build of jsnap", command.snapshot.c_str());
    return disassembleFunction(command.disassemble);
  }
  std::vector<Json> functions;
  for (MachineCode* code : allMachineCode()) functions.push_back(describeCode(code));
  const format::ReportT report = file.report();
  const Json all{{"bytes", file.size()},
                 {"same_build", sameBuild},
                 {"training_runs", report.training_runs},
                 {"sections", describeSections(file)},
                 {"files", describeFiles(file, report)},
                 {"functions", largestFirst(functions)},
                 {"compiled_regexps", report.compiled_regexps},
                 {"precompiled_sources", report.precompiled_sources},
                 {"webassembly", describeWasm(file.image(), sameBuild)},
                 {"guards", describeGuards(file.image())},
                 {"checkpoint", describeCheckpointAsJson(report)},
                 {"warnings", report.warnings}};
  if (!command.json) return printDescription(command.snapshot, all, report);
  std::puts(all.dump(2, ' ', false, Json::error_handler_t::replace).c_str());
}

}  // namespace

int inspect(const InspectCommand& command) {
  startProcess();
  inspectInThisHeap(command);
  return 0;
}

}  // namespace jsnap

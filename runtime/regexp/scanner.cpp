#include "runtime/regexp/scanner.h"

#include <algorithm>
#include <cstdio>

#include "runtime/base/options.h"
#include "runtime/base/unicode.h"
#include "runtime/objects/errors.h"
#include "runtime/regexp/pattern-reader.h"

namespace jsnap::regexp {
namespace {

// Heat counts the characters passed over, or the steps of a search that looks ahead or goes back. Machine code is worth
// making once interpreting has cost about as much as compiling would, and the first compile of a process also pays for
// opening the compiler.
constexpr uint64_t kHeatPerSearch = 16;
constexpr uint64_t kHeatPerCompile = 20'000;
constexpr uint64_t kHeatPerInstruction = 500;
constexpr uint64_t kHeatToOpenCompiler = 400'000;

uint64_t heatToCompile(const Program& program) {
  if (options.stressOpt) return 0;
  return kHeatPerCompile + kHeatPerInstruction * program.code.count + (stats.jitFunctions ? 0 : kHeatToOpenCompiler);
}

/// Generating recurses into groups, which may take more of the machine stack than is kept in reserve for natives.
Result<> generate(Pattern* pattern) {
  constexpr size_t kStackPerGroup = 4096;
  constexpr size_t kGroupsInReserve = 32;
  const size_t groups =
      pattern->source()->visitChars([](auto text) { return std::count(text.begin(), text.end(), '('); });
  const size_t beyondReserve =
      std::clamp<size_t>(groups, kGroupsInReserve, PatternReader::kMaxDepth) - kGroupsInReserve;
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (beyondReserve > 0 && here - beyondReserve * kStackPerGroup < vm().stackLimit) return throwStackOverflow();
  if (pattern->generate()) return {};
  return throwError(ErrorType::SyntaxError, "Invalid regular expression: /%/: Regular expression too large",
                    {pattern->source()});
}

Matcher machineCodeOf(const Pattern* pattern, bool wide) {
  const uint32_t offset = pattern->code[wide].payload();
  return offset != 0 && options.machineCode ? reinterpret_cast<Matcher>(cageBase + offset) : nullptr;
}

}  // namespace

[[gnu::always_inline]] inline Outcome Scanner::run(Matcher matcher, Subject subject, uint32_t index) {
  const Program& program = pattern_->program();
  if (program.registerCount > kInlineRegisters && registers_ == inlineRegisters_) [[unlikely]] {
    registers_ = Bytes::create(program.registerCount * sizeof(int32_t))->data<int32_t>();
  }
  return search(program, matcher, subject, index, registers_);
}

[[gnu::noinline]] Result<Outcome> Scanner::interpret(Subject subject, uint32_t index) {
  if (!pattern_->hasProgram()) TRY(generate(pattern_));
  if (useHook) useHook(pattern_, subject.wide);
  HeapValue& heat = pattern_->heat[subject.wide];
  if (!options.jit || heat.isNull()) return run(interpreterFor(subject.wide), subject, index);

  const bool scans = !pattern_->program().triesOnce;
  const uint32_t remaining = scans ? subject.length - index : 0;
  if (uint64_t{heat.payload()} + remaining >= heatToCompile(pattern_->program())) {
    if (options.traceOpt) std::fprintf(stderr, "[compiling regexp /%s/]\n", pattern_->source()->toUtf8().c_str());
    pattern_->compileToMachineCode(subject.wide);
    const Matcher compiled = machineCodeOf(pattern_, subject.wide);
    return run(compiled ? compiled : interpreterFor(subject.wide), subject, index);
  }
  lastInterpretedSteps = 0;
  const Outcome outcome = run(interpreterFor(subject.wide), subject, index);
  const uint32_t passed = outcome == Outcome::Match ? std::max(end(), index) - index : remaining;
  heat = Value::number(heat.payload() + kHeatPerSearch +
                       std::max<uint64_t>(passed, std::min<uint64_t>(lastInterpretedSteps / 2, kHeatToOpenCompiler)));
  return outcome;
}

Result<bool> Scanner::find(uint32_t index) {
  const Subject subject{atOffset<void>(subject_->chars), subject_->length, subject_->isWide()};
  const Matcher compiled = machineCodeOf(pattern_, subject.wide);
  const Outcome outcome = compiled ? run(compiled, subject, index) : TRY(interpret(subject, index));
  if (outcome == Outcome::NoMatch) return false;
  if (outcome == Outcome::StackOverflow) return throwStackOverflow();
  State& shared = state();
  shared.lastPattern = Value::internal(pattern_);
  shared.lastSubject = subject_;
  shared.lastInput = subject_;
  shared.lastStart.init(Value::int32(registers_[0]));
  return true;
}

uint32_t Scanner::advance(uint32_t index) const {
  if (!(pattern_->flags() & kEitherUnicode) || !subject_->isWide() || index >= subject_->length) return index + 1;
  return index + codeUnitCount(codePointAt({subject_->wide().data(), subject_->length}, index));
}

}  // namespace jsnap::regexp

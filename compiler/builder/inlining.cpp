// Whether to inline a call.
#include "compiler/builder/function-builder.h"
#include "runtime/code/machine-frames.h"

namespace jsnap::compiler {
namespace {

// Sizes are in bytes of bytecode, about nine to an instruction.
constexpr uint32_t kTinyFunction = 110;
constexpr uint32_t kSmallFunction = 330;
constexpr uint32_t kQuickBudget = 300;
/// Code that runs from cold caches gains from inlining only where the call is repeated.
constexpr uint32_t kRepeatedCalls = 100;
constexpr uint32_t kBusyCalls = 3000;

bool isCoroutine(const FunctionCode* code) {
  return code->functionKind >= FunctionKind::Generator && !code->isNative();
}

/// Whether it can be inlined at all.
bool hasFeedback(FunctionCode* code) {
  return !code->isNative() && code->caches && code->bytecode && !isCoroutine(code) &&
         !code->has(FunctionCode::kNeverOptimize);
}

/// A closure that is passed in, or called at once, can be inlined in turn, and need not be made.
bool sparesClosure(const CallSite& site) {
  return site.callee->is(Op::Allocate) || std::ranges::any_of(site.arguments, [](const Node* argument) {
           return argument->is(Op::Allocate) && argument->type.is(Type::kFunction);
         });
}

}  // namespace

uint32_t inliningBudget(const Compilation& compilation) {
  constexpr uint32_t kSnapshotBudget = 3600;
  return compilation.request.aheadOfTime ? kSnapshotBudget : 2 * kSnapshotBudget;
}

uint32_t FunctionBuilder::callCount(const CallSite& site, const FunctionCode* target) const {
  if (site.feedback != nullptr) return site.feedback->index;
  return std::min(target->caches->calls, code_->caches->calls + code_->caches->iterations);
}

float FunctionBuilder::frequencyOf(const CallSite& site, const FunctionCode* target) const {
  const uint32_t entries = std::clamp<uint32_t>(code_->caches->calls, 1, UINT16_MAX);
  return frequency_ * static_cast<float>(callCount(site, target)) / static_cast<float>(entries);
}

uint64_t FunctionBuilder::siteIdentity(const FunctionCode* target) const {
  uint64_t identity = offsetOf(target);
  for (const FunctionBuilder* frame = this; frame != nullptr; frame = frame->caller_)
    identity = (identity * 1000003 + offsetOf(frame->code_)) * 1000003 + frame->offset_;
  return identity;
}

bool FunctionBuilder::mayInline(const CallSite& site, FunctionCode* target) const {
  if (!hasFeedback(target) || !g_.compilation.speculates || depth_ + 2 >= SiteReader::kMaxFrames || g_.isCold())
    return false;
  if (target->caches->calls == 0 && !g_.compilation.isEager) return false;
  if (target->has(FunctionCode::kReadsArguments) &&
      (g_.compilation.request.function->generation > 2 || site.arguments.size() > kMaxSpreadArguments))
    return false;
  uint32_t recursions = 0;
  for (const FunctionBuilder* frame = this; frame != nullptr; frame = frame->caller_)
    recursions += frame->code_ == target;
  const uint32_t size = target->bytecode.load()->length;
  return size <= kLargestInlined && recursions <= (size <= kSmallFunction && !isAheadOfTime() ? 1 : 0);
}

bool FunctionBuilder::paysToInline(const CallSite& site, FunctionCode* target) const {
  const bool isSmall = target->bytecode.load()->length <= kSmallFunction;
  const uint32_t count = callCount(site, target);
  if (isAheadOfTime())
    return isSmall || sparesClosure(site) ? count >= kRepeatedCalls : count >= kBusyCalls && loopDepth_ > 0;
  return sparesClosure(site) || count * (isSmall ? 8 : 2) >= std::min<uint32_t>(code_->caches->calls, UINT16_MAX);
}

bool FunctionBuilder::shouldInline(const CallSite& site, FunctionCode* target) const {
  if (!mayInline(site, target)) return false;
  const uint32_t size = target->bytecode.load()->length;
  const uint32_t budget = inliningBudget(g_.compilation);
  if (size <= kTinyFunction)
    return g_.inlinedBytes < 2 * budget && (g_.inlinedBytes + size <= 2 * kQuickBudget || g_.mayBeThorough());
  if (!paysToInline(site, target) || (g_.inlinedBytes + size > kQuickBudget && !g_.mayBeThorough())) return false;
  constexpr float kWorthOfClosure = 4;
  const float value =
      frequencyOf(site, target) * (sparesClosure(site) ? kWorthOfClosure : 1) / static_cast<float>(size);
  return g_.compilation.inlining.admits(siteIdentity(target), {value, size, g_.plannedBytes + size <= budget});
}

Node* FunctionBuilder::inlineCall(const CallSite& site, FunctionCode* target) {
  const uint32_t size = target->bytecode.load()->length;
  g_.inlinedBytes += size;
  if (size > kTinyFunction || isAheadOfTime()) g_.plannedBytes += size;
  g_.compilation.inlinedCalls++;
  FunctionBuilder inlined(g_, target, this);
  inlined.frequency_ = frequencyOf(site, target);
  return inlined.buildInlined(site, stateDuring());
}

}  // namespace jsnap::compiler

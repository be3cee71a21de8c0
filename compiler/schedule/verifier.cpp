#include <cstdio>

#include "compiler/schedule/printer.h"

namespace jsnap::compiler {
namespace {

Rep repOf(char letter) {
  return letter == 'i' ? Rep::Int32 : letter == 'f' ? Rep::Float64 : letter == 'b' ? Rep::Bit : Rep::Tagged;
}

const char* faultOfInputs(const Node* node) {
  const std::string_view wanted = infoOf(node->op).inputs;
  if (node->is(Op::Phi) || node->is(Op::EffectPhi)) {
    if (node->inputs.size() != node->control->inputs.size()) return "its merge has another number of inputs";
    return node->is(Op::Phi) &&
                   !std::ranges::all_of(node->inputs, [&](const Node* input) { return input->rep == node->rep; })
               ? "an input has another representation"
               : nullptr;
  }
  if (node->is(Op::Store) || node->is(Op::StoreIndexed))
    return node->inputs.back()->rep != node->field().rep ? "the value does not suit the field" : nullptr;
  if (node->is(Op::Call))
    return std::ranges::all_of(node->inputs, [](const Node* input) { return input->rep == Rep::Tagged; })
               ? nullptr
               : "an argument is not tagged";
  if (wanted == "*") return nullptr;
  if (wanted.size() != node->inputs.size()) return "the number of inputs is wrong";
  for (size_t i = 0; i < wanted.size(); i++) {
    if ((*node)[i]->rep != repOf(wanted[i])) return "an input has the wrong representation";
  }
  return nullptr;
}

const char* faultOf(const Schedule& schedule, const Node* node) {
  if (node->removed) return "it was removed";
  if (node->has(kEffect | kTerminator) &&
      (node->effect == nullptr || node->control == nullptr || !node->control->has(kHead)))
    return "it lacks its effect or control";
  if (node->has(kExits | kCalls) && node->state == nullptr) return "it lacks its state";
  if (const char* fault = faultOfInputs(node)) return fault;
  Block* block = schedule.blockOf(node);
  if (block == nullptr || node->has(kHead)) return nullptr;
  for (size_t i = 0; i < node->inputs.size(); i++) {
    Block* use = node->is(Op::Phi) || node->is(Op::EffectPhi) ? block->predecessors[i] : block;
    Block* definition = schedule.blockOf((*node)[i]);
    if (definition == nullptr || commonDominator(definition, use) != definition) return "an input does not dominate it";
  }
  return nullptr;
}

}  // namespace

void verifyGraph(const Compilation& compilation, const Schedule& schedule, std::string_view phase) {
  for (const Node* node : schedule.nodes()) {
    const char* fault = faultOf(schedule, node);
    if (fault == nullptr) continue;
    std::fprintf(stderr, "%s\nin %s after %s: %s\n", printGraph(compilation, schedule).c_str(),
                 compilation.name.c_str(), std::string(phase).c_str(), describeNode(compilation, node).c_str());
    checkFailed(__FILE_NAME__, __LINE__, fault);
  }
}

}  // namespace jsnap::compiler

#include "compiler/schedule/printer.h"

#include <cinttypes>
#include <cstdio>

#include "compiler/graph/callees.h"

namespace jsnap::compiler {
namespace {

std::string hex(uint64_t number) {
  char text[20];
  std::snprintf(text, sizeof text, "0x%" PRIx64, number);
  return text;
}

std::string describeConstant(const Node* node) {
  if (node->rep == Rep::Float64) return std::to_string(node->float64());
  if (node->rep != Rep::Tagged) return std::to_string(node->int32());
  if (node->type.is(Type::kOddball)) return node->type.describe();
  return node->type.is(Type::kInt32) ? "#" + std::to_string(node->int32()) : hex(node->payload);
}

std::string nameOf(const Node* node) {
  return node->isConstant() ? describeConstant(node) : "v" + std::to_string(node->id);
}

std::string describeOrigin(const Compilation& compilation, Origin origin) {
  const auto function = std::ranges::find(compilation.functions, origin.function, &ListedFunction::code);
  const std::string offset = "@" + std::to_string(origin.offset);
  if (function == compilation.functions.end()) return offset;
  const auto place = function->places.find(origin.offset);
  if (place == function->places.end()) return function->name + offset;
  return function->name + offset + " " + std::to_string(place->second.line) + ":" +
         std::to_string(place->second.column);
}

std::string describePayload(const Node* node) {
  switch (node->op) {
    case Op::Load:
    case Op::LoadIndexed:
    case Op::Store:
    case Op::StoreIndexed: return "+" + std::to_string(node->field().offset);
    case Op::CallOptional:
    case Op::CallPure:
    case Op::CallHelper:
    case Op::Call: {
      const auto& info = node->detail<CallInfo>();
      return info.target == CallInfo::Target::Helper   ? std::string(calleeOf(info.helper).name)
             : info.target == CallInfo::Target::Code   ? "direct"
             : info.target == CallInfo::Target::Native ? "native"
                                                       : "unknown";
    }
    case Op::Constant: return describeConstant(node);
    case Op::IsType: return Type(node->payload).describe();
    case Op::Reserve:
    case Op::FrameState:
    case Op::VirtualObject:
    case Op::CheckStack: return "";
    default:
      return node->payload != 0 || node->is(Op::Argument) || node->is(Op::Case) ? std::to_string(node->payload) : "";
  }
}

void printWithInputs(const Compilation& compilation, const Node* node, std::vector<bool>& printed, std::string& text) {
  if (printed[node->id] || node->isConstant()) return;
  printed[node->id] = true;
  for (const Node* input : node->inputs) {
    if (input->control == nullptr && !input->has(kHead) && !node->is(Op::Phi))
      printWithInputs(compilation, input, printed, text);
  }
  if (node->state != nullptr) printWithInputs(compilation, node->state, printed, text);
  text += "  " + describeNode(compilation, node) + "\n";
}

}  // namespace

const char* operatorNameOf(const Node* node) {
  constexpr const char* kChecks[] = {
#define X(name, counts, check, text) "Check" #check,
      JSNAP_EXIT_REASONS(X)
#undef X
  };
  return node->is(Op::Check) ? kChecks[static_cast<size_t>(node->reason)] : infoOf(node->op).name;
}

std::string titleOf(const Node* node) {
  const std::string payload = describePayload(node);
  return operatorNameOf(node) + (payload.empty() ? "" : "[" + payload + "]");
}

std::string describeNode(const Compilation& compilation, const Node* node) {
  std::string text = nameOf(node) + " = " + titleOf(node);
  for (const Node* input : node->inputs) text += " " + nameOf(input);
  if (node->state != nullptr) text += " state " + nameOf(node->state);
  if (node->rep != Rep::None && node->rep != Rep::Bit) text += " : " + node->type.describe();
  if (node->origin.function != 0) text += "  ; " + describeOrigin(compilation, node->origin);
  if (node->state != nullptr && node->reason != ExitReason::Call && !node->is(Op::LoopEntry))
    text += std::string(", exits if ") + describe(node->reason);
  return text;
}

std::string printGraph(const Compilation& compilation, const Schedule& schedule) {
  std::string text;
  std::vector<bool> printed(compilation.graph->nodeCount());
  const auto listBlocks = [&](const char* arrow, const std::vector<Block*>& blocks) {
    if (!blocks.empty()) text += arrow;
    for (const Block* block : blocks) text += " B" + std::to_string(block->index);
  };
  for (const Block& block : schedule.blocks()) {
    text += "B" + std::to_string(block.index) + " " + titleOf(block.head) + (block.head->isCold ? " cold" : "");
    listBlocks(" <-", block.predecessors);
    if (block.shortcut != nullptr) text += " (skips to B" + std::to_string(block.shortcut->index) + ")";
    listBlocks(" ->", block.successors);
    text += "\n";
    for (const NodeList* nodes : {&block.phis, &block.effects, &block.floating}) {
      for (const Node* node : *nodes) printWithInputs(compilation, node, printed, text);
    }
    if (block.terminator != nullptr) printWithInputs(compilation, block.terminator, printed, text);
  }
  return text;
}

}  // namespace jsnap::compiler

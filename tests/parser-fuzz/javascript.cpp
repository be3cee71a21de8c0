// Compiles a source and every function in it, and checks the bytecode. Nothing is run.
#include <vector>

#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/compile.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/objects/errors.h"
#include "tests/parser-fuzz/targets.h"
#include "tests/parser-fuzz/widen.h"

namespace jsnap::fuzz {
namespace {

/// What the interpreter takes on trust; see opcodes.h.
class BytecodeChecker {
 public:
  explicit BytecodeChecker(FunctionCode* code) : code_(code), bytes_(code->bytecode.load()->span()) {}

  void check() {
    std::vector<uint32_t> offsets;
    uint32_t end = 0;
    for (; end < bytes_.size(); end += at(end).size()) {
      CHECK(at(end).opcode() < Opcode::Count);
      offsets.push_back(end);
    }
    CHECK(end == bytes_.size() && end != 0);
    const Opcode last = at(offsets.back()).opcode();
    CHECK(last == Opcode::Return || last == Opcode::Throw || last == Opcode::Jump || last == Opcode::Loop);
    isStart_.resize(end);
    for (const uint32_t offset : offsets) isStart_[offset] = true;
    for (const uint32_t offset : offsets) checkInstruction(offset);
    for (const ExceptionHandler& entry : code_->handlers->span<ExceptionHandler>()) {
      CHECK(entry.start <= entry.end && entry.end <= entry.handler && isInstruction(entry.handler));
      CHECK(entry.exceptionRegister < code_->registerCount);
    }
  }

 private:
  Instruction at(uint32_t offset) const { return {&bytes_[offset]}; }
  bool isInstruction(uint32_t offset) const { return offset < isStart_.size() && isStart_[offset]; }

  void checkInstruction(uint32_t offset) const {
    const Instruction instruction = at(offset);
    const Opcode opcode = instruction.opcode();
    const char* kinds = operandsOf(opcode);
    for (unsigned index = 0; kinds[index] != 0; index++) checkOperand(offset, kinds[index], instruction.operand(index));
    for (unsigned item = 0; item < instruction.listSize(); item++)
      checkOperand(offset, 's', instruction.listItem(item));
    if (opcode >= Opcode::Call && opcode <= Opcode::ConstructSpread) {
      CHECK(sourcePositionAt(code_, offset) <= code_->source->length);
      describeCallee(code_, offset);
    }
  }

  void checkOperand(uint32_t offset, char kind, uint32_t operand) const {
    if (kind == 'd' || kind == 's') CHECK(operand < code_->registerCount);
    if (kind == 'k') CHECK(operand < code_->constants->length);
    if (kind == 'c' || kind == 'C') CHECK(operand + (kind == 'C') < code_->cacheCount);
    if (kind != 'j') return;
    const uint32_t target = offset + operand;
    CHECK(isInstruction(target));
    CHECK(at(offset).opcode() == Opcode::Loop ? at(target).opcode() == Opcode::LoopHeader : target > offset);
  }

  FunctionCode* code_;
  std::span<uint8_t> bytes_;
  std::vector<bool> isStart_;
};

void compileEverything(FunctionCode* topLevel) {
  ValueList pending;
  pending.push(Value::internal(topLevel));
  while (!pending.empty()) {
    auto* code = pending.pop().as<FunctionCode>();
    if (ensureBytecode(code).threw()) {
      // A function that was accepted as part of its source can only be too deep.
      const Value message = peekOwn(takeException().asObject(), atom("message"));
      CHECK(message.asString()->toUtf8() == "Maximum call stack size exceeded");
      continue;
    }
    BytecodeChecker(code).check();
    for (const Value constant : code->constants->span()) {
      if (constant.isInternal() && constant.as<Cell>()->is(CellKind::FunctionCode)) pending.push(constant);
    }
  }
}

Result<FunctionCode*> compile(std::string_view text, char mode) {
  const auto sourceOf = [mode](std::string_view utf8) {
    String* string = String::fromUtf8(utf8);
    return createSource(mode & kWide ? widen(string) : string);
  };
  switch (static_cast<Goal>((mode & kGoalMask) % kGoalCount)) {
    case kEval: return compileTopLevel(sourceOf(text), {TopLevel::Goal::IndirectEval});
    case kModule: return compileTopLevel(sourceOf(text), {TopLevel::Goal::Module});
    case kDirectEval: return compileDirectEval(sourceOf(text), nullptr, 0);
    case kCommonJs: {
      const Value parameters[] = {atom("exports"), atom("require"), atom("module")};
      return compileTopLevel(sourceOf(text), {TopLevel::Goal::FunctionBody, parameters});
    }
    case kDynamicFunction: {
      // The first line is the parameters.
      const size_t split = std::min(text.find('\n'), text.size());
      const std::string head = "function anonymous(" + std::string(text.substr(0, split)) + "\n";
      const TopLevel how{.goal = TopLevel::Goal::DynamicFunction, .parametersEnd = String::fromUtf8(head)->length};
      return compileTopLevel(sourceOf(head + ") {\n" + std::string(text.substr(split)) + "\n}"), how);
    }
    default: return compileTopLevel(sourceOf(text), {TopLevel::Goal::Script});
  }
}

}  // namespace

bool javaScript(std::string_view input) {
  if (input.empty()) return false;
  const Result<FunctionCode*> code = compile(input.substr(1), input[0]);
  if (code.threw()) {
    CHECK(takeException().isObject());
    return false;
  }
  compileEverything(*code);
  return true;
}

}  // namespace jsnap::fuzz

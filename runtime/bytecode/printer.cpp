// --print-bytecode.
#include <cstdio>
#include <string>

#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/compile.h"
#include "runtime/bytecode/instruction.h"
#include "runtime/objects/errors.h"

namespace jsnap {
namespace {

constexpr char kOpcodeNames[][20] = {
#define X(name, operands) #name,
    JSNAP_OPCODES(X)
#undef X
};

std::string nameOf(FunctionCode* code) {
  return code->name && code->name->length ? code->name->toUtf8() : "<anonymous>";
}

std::string describeConstant(Value value) {
  constexpr uint32_t kLongestShown = 40;
  if (value.isString()) {
    String* string = value.asString();
    return '"' + (string->length > kLongestShown ? substring(string, 0, kLongestShown) : string)->toUtf8() + '"';
  }
  if (!value.isInternal()) return describeValue(value)->toUtf8();
  switch (value.as<Cell>()->kind()) {
    case CellKind::FunctionCode: return "<function " + nameOf(value.as<FunctionCode>()) + ">";
    case CellKind::ScopeInfo: return "<scope of " + std::to_string(value.as<ScopeInfo>()->slotCount) + ">";
    default: return "<list of " + std::to_string(value.as<ValueArray>()->length) + ">";
  }
}

void printOperands(FunctionCode* code, Instruction instruction, uint32_t offset) {
  const char* kinds = operandsOf(instruction.opcode());
  for (unsigned index = 0; kinds[index] != 0; index++) {
    const int32_t operand = instruction.operand(index);
    switch (kinds[index]) {
      case 'd':
      case 's': std::printf(" r%d", operand); break;
      case 'k': std::printf(" %s", describeConstant(code->constants->at(operand)).c_str()); break;
      case 'c':
      case 'C': std::printf(" [%d]", operand); break;
      case 'j': std::printf(" @%u", offset + operand); break;
      case 'l':
        std::printf(" (");
        for (unsigned item = 0; item < instruction.listSize(); item++) {
          std::printf(item == 0 ? "r%u" : " r%u", instruction.listItem(item));
        }
        std::printf(")");
        break;
      default: std::printf(" %d", operand);
    }
  }
}

}  // namespace

const char* opcodeName(uint8_t opcode) { return kOpcodeNames[opcode]; }

void printBytecode(FunctionCode* code) {
  Bytes* bytes = code->bytecode.load();
  const LineAndColumn place = locate(&*code->source, code->start);
  std::printf("bytecode of %s at %u:%u: %u parameters, %u registers, %u bytes\n", nameOf(code).c_str(), place.line,
              place.column, code->parameterCount, code->registerCount, bytes->length);
  for (uint32_t offset = 0; offset < bytes->length;) {
    const Instruction instruction{bytes->data() + offset};
    std::printf("%6u  %-18s", offset, opcodeName(static_cast<uint8_t>(instruction.opcode())));
    printOperands(code, instruction, offset);
    std::printf("\n");
    offset += instruction.size();
  }
  for (const ExceptionHandler& entry : code->handlers->span<ExceptionHandler>()) {
    std::printf("  try @%u to @%u, catch in r%u at @%u\n", entry.start, entry.end, entry.exceptionRegister,
                entry.handler);
  }
  std::fflush(stdout);
}

}  // namespace jsnap

// From source text to functions. An inner function gets its bytecode when it is first needed.
#pragma once

#include "runtime/objects/function.h"

namespace jsnap {

/// Fills bytecode, constants, handlers, positions, registerCount and cacheCount, if they are missing.
/// Fails only when the stack runs out. The same text always gives the same bytecode.
Result<> ensureBytecode(FunctionCode* code);

/// The source offset that a stack trace shows for this instruction.
uint32_t sourcePositionAt(FunctionCode* code, uint32_t bytecodeOffset);

struct LineAndColumn {
  uint32_t line;  // Both count from one.
  uint32_t column;
};
LineAndColumn locate(Source* source, uint32_t position);
uint64_t sourceHash(Source* source);

/// The `a.b` of "a.b is not a function", for the call or construction at this offset; or null.
String* describeCallee(FunctionCode* code, uint32_t bytecodeOffset);

const char* opcodeName(uint8_t opcode);

}  // namespace jsnap

// The part of a stack trace that is not on the stack: the async functions that wait for the running job.
#pragma once

#include "runtime/interpreter/interpreter.h"

namespace jsnap {

/// Innermost first, until `visit` returns false. In place of an offset a frame has its resume point, or
/// for Promise.all the element's index.
void walkAwaiters(bool (*visit)(const StackFrame& frame, void* state), void* state);

uint32_t offsetOfResumePoint(FunctionCode* code, uint32_t resumePoint);

}  // namespace jsnap

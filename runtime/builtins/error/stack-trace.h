// Capturing a stack, which is cheap and no look. stack-trace.js formats it when it is read.
#pragma once

#include "runtime/heap/value.h"

namespace jsnap {

/// An array of (function, receiver, bytecode offset, constructing) for each frame, or undefined if
/// Error.stackTraceLimit is no number. If `top` is a function written in JavaScript, only its callers count.
Value captureTrace(Value top);

}  // namespace jsnap

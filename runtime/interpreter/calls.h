// Calling functions of every kind, for the interpreter, for machine code and for C++.
#pragma once

#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/native.h"

namespace jsnap {

/// The callee is callable, and for `new` any receiver has been made.
Result<Value> invoke(Args args);
/// These check the callee, and `constructWindow` writes the receiver over `this`.
Result<Value> callWindow(Args args);
Result<Value> constructWindow(Args args);

/// For `new`: checks the callee, and makes the receiver if its kind asks for one.
Result<> prepareConstruct(Args args);
inline Value constructResult(Value result, Value receiver) { return result.isObject() ? result : receiver; }

/// Rewrites a written call of a bound function, `call` or `apply` into the call that it makes.
Result<> redirectCall(Frame* frame);
/// Replaces a written call's arguments by those of an array-like.
Result<> spreadArguments(Frame* frame, Value list);

[[gnu::cold]] Thrown throwNotCallable(Value callee, bool constructing);

inline Result<Value> callNative(const FunctionCode* code, Args args) {
  const NativeRow& row = static_cast<const NativeRow*>(vm().natives)[code->nativeIndex];
  if (code->has(FunctionCode::kLooks)) [[unlikely]]
    noteLook(row.info->path);
  return row.function(args);
}

}  // namespace jsnap

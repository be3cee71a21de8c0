// Calling functions of every kind, for the interpreter, for machine code and for C++.
#pragma once

#include "runtime/code/stubs.h"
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

/// A call with few arguments, written on the machine stack.
class SmallCall {
 public:
  SmallCall(Value callee, Value thisValue) {
    window_[kCalleeRegister] = callee;
    window_[kThisRegister] = thisValue;
  }
  /// These fail if there are too many, or the list is not plainly an array or `arguments`.
  bool append(std::span<const Value> values) {
    if (values.size() > kMaxArguments - count_) return false;
    for (const Value value : values) {
      if (value.isHole()) return false;
      window_[kFirstParameterRegister + count_++] = value;
    }
    return true;
  }
  bool appendList(Value list) {
    if (!list.isObject()) return false;
    Object* object = list.asObject();
    const bool isArguments = roots().argumentsMaps[0] == object->map() || roots().argumentsMaps[1] == object->map();
    const bool isPlain = isArguments ? object->slot(0) == Value::number(object->elements->length)
                                     : object->objectClass() == ObjectClass::Array;
    return isPlain && !object->elements->isSparse() && append(object->elements->span());
  }
  Args args() const { return {window_ + kFirstParameterRegister, count_}; }

 private:
  static constexpr uint32_t kMaxArguments = 12;
  union {  // Left uninitialised.
    Value window_[kFirstParameterRegister + kMaxArguments];
  };
  uint32_t count_ = 0;
};

[[gnu::cold]] Thrown throwNotCallable(Value callee, bool constructing);

/// Code that calls only helpers does not check the stack, though they may lead back here.
inline Result<Value> enterMachineCode(const FunctionCode* code, Args args) {
  TRY(checkStack());
  return jsnapEnterCode(args, nullptr, code->entry);
}

inline Result<Value> callNative(const FunctionCode* code, Args args) {
  const NativeRow& row = static_cast<const NativeRow*>(vm().natives)[code->nativeIndex];
  if (code->has(FunctionCode::kLooks)) [[unlikely]]
    noteLook(row.info->path);
  return row.function(args);
}

}  // namespace jsnap

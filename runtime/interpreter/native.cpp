#include "runtime/interpreter/native.h"

#include "runtime/interpreter/calls.h"

// The linker names the ends of a section whose name is an identifier.
extern "C" const jsnap::NativeRow firstNative[] asm("__start_jsnap_natives");
extern "C" const jsnap::NativeRow endOfNatives[] asm("__stop_jsnap_natives");

namespace jsnap {

// Calls of these three are redirected by their Dispatch, and so is anything that reaches the body.
NATIVE(functionCall, "Function.prototype.call", 1, kPure) { return invoke(args); }
NATIVE(functionApply, "Function.prototype.apply", 2, kPure) { return invoke(args); }
NATIVE(reflectApply, "Reflect.apply", 3, kPure) { return invoke(args); }

namespace {

/// "get Map.prototype.size" is named "get size", and "Date.prototype.@@toPrimitive" "[Symbol.toPrimitive]".
String* nameOf(std::string_view path) {
  if (path.starts_with('-')) path.remove_prefix(1);
  const size_t prefix = path.find(' ') + 1;
  std::string name(path.substr(0, prefix));
  std::string_view last = path.substr(std::max(prefix, path.rfind('.') + 1));
  if (last.starts_with('$')) last.remove_prefix(1);
  name += last.starts_with("@@") ? "[Symbol." + std::string(last.substr(2)) + "]" : std::string(last);
  return atomize(String::fromLatin1(name));
}

Dispatch dispatchOf(const NativeRow& row) {
  if (&row == &functionCallRow) return Dispatch::FunctionCall;
  if (&row == &functionApplyRow) return Dispatch::FunctionApply;
  return &row == &reflectApplyRow ? Dispatch::ReflectApply : Dispatch::Native;
}

}  // namespace

std::span<const NativeRow> allNatives() { return {firstNative, endOfNatives}; }

Function* createNativeFunction(const NativeRow& row, std::span<const Value> data) {
  const NativeInfo& info = *row.info;
  FunctionCode* code =
      FunctionCode::create((info.flags & kConstructor) != 0 ? FunctionKind::NativeConstructor : FunctionKind::Native);
  code->header |= FunctionCode::kStrict | ((info.flags & kPure) != 0 ? 0 : uint32_t{FunctionCode::kLooks});
  code->dispatch = dispatchOf(row);
  code->nativeIndex = &row - firstNative;
  code->length = info.length;
  code->name = nameOf(info.path);
  Context* context = nullptr;
  if (!data.empty()) {
    context = allocateCell<Context>(data.size_bytes());
    context->slotCount = data.size();
    copyValues(context->slots(), data.data(), data.size());
  }
  return Function::create(code, context);
}

}  // namespace jsnap

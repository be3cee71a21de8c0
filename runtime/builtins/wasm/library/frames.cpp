// What stack traces and profiles call a function.
#include <cstdio>

#include "runtime/builtins/realm/realm-setup.h"
#include "runtime/builtins/wasm/kept-modules.h"
#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/objects/array.h"

namespace jsnap::wasm {
namespace {

String* urlOf(const Module& module) {
  constexpr size_t kBytesHashed = 1 << 14;
  const uint32_t hash =
      hashChars(module.bytes.data(), std::min(module.bytes.size(), kBytesHashed)) + module.bytes.size();
  char digits[9];
  std::snprintf(digits, sizeof digits, "%08x", hash);
  const std::string name(moduleName(module));
  return String::fromUtf8("wasm://wasm/" + (name.empty() ? "" : name + "-") + digits);
}

FunctionCode* createStandIn(const Module& module, uint32_t index) {
  const std::string_view name = functionName(module, index);
  FunctionCode* code = FunctionCode::create(FunctionKind::Method);
  code->name = String::fromUtf8(name.empty() ? labelOfFunction(index) : name);
  code->source = createSource(roots().emptyString.get());
  code->source->name = urlOf(module);
  return code;
}

}  // namespace

FunctionCode* standInAt(uint32_t offset) {
  for (const Value kept : keptModules()) {
    const CompiledFunction* function = kept.as<ModuleRecord>()->functionAt(offset);
    if (function == nullptr) continue;
    Object* known = sharedDictionary("wasmStandIns");
    const PropertyKey key = PropertyKey::fromPrimitive(Value::number(function->start));
    if (peekOwn(known, key).isUndefined()) {
      defineDirectly(known, key, Value::internal(createStandIn(kept.as<ModuleRecord>()->view(), function->index)));
    }
    return peekOwn(known, key).as<FunctionCode>();
  }
  return nullptr;
}

/// (module, index): its URL, the names of the module and the function, and where that starts.
NATIVE(describeFunction, "describeFunction", 2, kPure) {
  const Module module = args[0].as<ModuleRecord>()->view();
  const uint32_t index = args[1].payload();
  const Value fields[] = {urlOf(module), String::fromUtf8(moduleName(module)),
                          String::fromUtf8(functionName(module, index)),
                          Value::number(module.functions[index].body.start)};
  return Array::create(fields);
}

}  // namespace jsnap::wasm

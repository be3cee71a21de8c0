// Calls of natives. What is known of memory holds across one that runs no JavaScript.
#include "compiler/builder/function-builder.h"
#include "compiler/graph/callees.h"
#include "runtime/interpreter/native.h"

namespace jsnap::compiler {

Node* FunctionBuilder::callNative(const CallSite& site, const FunctionCode* native) {
  using enum CalleeEffects::Converts;
  // No machine code runs before a checkpoint, so a look need not be noted.
  CallInfo info{CallInfo::Target::Native, Helper::invoke, native->nativeIndex};
  const std::string_view path = allNatives()[native->nativeIndex].info->path;
  const Callee* callee = std::ranges::lower_bound(kNatives, path, {}, &Callee::name);
  if (callee == std::end(kNatives) || callee->name != path) return emitCall(site, info);
  const auto mayBeObject = [&](const Node* value) { return g_.typeOf(value).maybe(Type::kObject); };
  const bool mayConvert = (callee->effects.converts != Nothing && std::ranges::any_of(site.arguments, mayBeObject)) ||
                          (callee->effects.converts == ThisAndArguments && mayBeObject(site.receiver));
  if (!mayConvert) info.writes = callee->effects.writes;
  return emitCall(site, info, callee->result.type);
}

}  // namespace jsnap::compiler

#include "compiler/builder/intrinsics/intrinsics.h"

#include "runtime/interpreter/native.h"

namespace jsnap::compiler {
namespace {

const IntrinsicRow* findRow(std::string_view path) {
  for (const auto rows :
       {stringIntrinsics(), arrayIntrinsics(), numberIntrinsics(), objectIntrinsics(), binaryIntrinsics()}) {
    if (const auto row = std::ranges::find(rows, path, &IntrinsicRow::path); row != rows.end()) return &*row;
  }
  return nullptr;
}

}  // namespace

Node* FunctionBuilder::callIntrinsic(const CallSite& site, const FunctionCode* native) {
  const IntrinsicRow* row = findRow(allNatives()[native->nativeIndex].info->path);
  if (row == nullptr || !g_.compilation.speculates || (g_.isCold() && isAheadOfTime())) return nullptr;
  const bool hasHint = instruction_.opcode() == Opcode::Call || instruction_.opcode() == Opcode::CallFunction;
  FastPath path(g_, hasHint && hint() != 0 && mayExit());
  Node* result = row->build({*this, g_, site, path, hasHint ? hint() : uint8_t{0}});
  if (result == nullptr) return nullptr;
  path.finish(g_.box(result));
  if (path.enterSlowPath()) path.finish(callNative(site, native));
  return path.result();
}

}  // namespace jsnap::compiler

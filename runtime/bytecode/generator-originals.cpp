// Makes Node's modules and Intl use the built-ins as they were before the program ran, from the tables of
// node/start/originals.js. So they are plain JavaScript, and still outlive any polyfill.
#include <algorithm>

#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/generator.h"
#include "runtime/objects/vm.h"

namespace jsnap::bytecode {
namespace {

constexpr size_t kMostComparisons = 4;

}  // namespace

/// Only the main realm has the tables, once its built-ins are set up.
bool Generator::usesOriginals() const {
  return unit_.source->has(kHostSource) && unit_.realm->internal("$originalMethods").isObject();
}

Value Generator::findOriginal(AtomLiteral table, Name* name) {
  if (!usesOriginals()) return Value::undefined();
  return peekOwn(unit_.realm->internal(table).asObject(), unit_.atomOf(name));
}

bool Generator::isOriginalGlobal(Name* name) { return !findOriginal("$originalGlobals", name).isUndefined(); }

/// Such as `Number.isInteger` or `Map.prototype.entries`.
bool Generator::readsFromBuiltin(Node* access) {
  if (!usesOriginals() || !access->is(NodeKind::Member)) return false;
  Node* holder = access->as<Member>()->object;
  if (holder->is(NodeKind::Member)) return holder->as<Member>()->name->text.equals("prototype");
  return holder->is(NodeKind::Identifier) && isOriginalGlobal(holder->as<Identifier>()->name);
}

void Generator::restoreOriginalMethod(Callee callee, Name* name) {
  const Value list = findOriginal("$originalMethods", name);
  if (list.isUndefined()) return;
  const std::span<const Value> pairs = list.asObject()->elements->span();
  const uint32_t mark = top_;
  const Register candidate = temporary();
  const Label done = out_.newLabel();
  for (size_t i = 0; i < std::min(pairs.size() / 2, kMostComparisons); i++) {
    emit(Op::JumpIfStrictEqual, {callee.function, load(pairs[2 * i + 1], candidate), true, done});
  }
  callInternal("$originalMethod", {callee.function, callee.receiver, loadName(name), load(list)}, callee.function);
  out_.bind(done);
  top_ = mark;
}

std::string Generator::iterationInternal(std::string_view name) const {
  return std::string(name) + (usesOriginals() ? "Originally" : "");
}

}  // namespace jsnap::bytecode

#include "runtime/bytecode/compilation.h"

#include <algorithm>

#include "runtime/bytecode/scope-info.h"
#include "runtime/bytecode/source.h"
#include "runtime/parser/escapes.h"

namespace jsnap::bytecode {

Compilation::Compilation(Parse& parse, Source* source, Bytes* records, ScopeInfo* outerScope, Realm* realm)
    : parse(parse), source(source), records(records), realm(realm) {
  contexts.reserve(8);
  for (ScopeInfo* scope = outerScope; scope != nullptr; scope = scope->parent.get()) {
    contexts.push_back({scope});
    if (scope->scopeFlags & scope_flag::kHasObject) objectContexts++;
  }
  std::reverse(contexts.begin(), contexts.end());
  outerContexts_ = contexts.size();
}

String* Compilation::atomOf(Name* name) {
  if (name->atom == 0) {
    const Text text = name->text;
    name->atom = offsetOf(text.isWide ? atomize(WideSpan(text.wide(), text.length))
                                      : atomize(Latin1Span(text.narrow(), text.length)));
  }
  return atOffset<String>(name->atom);
}

Name* Compilation::concatenate(std::string_view prefix, Text text) {
  buffer_.assign(prefix.begin(), prefix.end());
  text.appendTo(buffer_);
  return parse.names.intern(Text::of(buffer_));
}

Variable* Compilation::resolveOutside(Name* name) {
  auto* variable = parse.arena.make<Variable>();
  variable->name = name;
  variable->home = Variable::Home::Global;
  variable->state = Variable::State::Initialized;
  for (uint32_t depth = outerContexts_; depth > 0; depth--) {
    ScopeInfo* scope = contexts[depth - 1].scope;
    const std::optional<uint32_t> slot = findSlot(scope, atomOf(name));
    if (!slot) continue;
    const SlotBinding binding = bindingOf(scope, *slot);
    variable->kind = binding.kind;
    variable->isAssigned = binding.isAssigned;
    variable->isExported = binding.isExported;
    variable->home = Variable::Home::Context;
    variable->index = *slot;
    variable->contextDepth = depth;
    if (*slot >= scope->firstHole) variable->state = Variable::State::Unknown;
    break;
  }
  return name->binding = variable;
}

Text Compilation::cookedText(const Literal* literal) {
  const Text text = parse.source.slice(literal->start, literal->end);
  if (!literal->hasEscape) return text;
  buffer_.clear();
  appendCooked(buffer_, text);
  return Text::of(buffer_);
}

Value Compilation::stringValue(Text text) {
  // Longer text is data, and is not worth hashing.
  constexpr uint32_t kLongestAtom = 256;
  return text.length > kLongestAtom ? stringOf(text) : atomOf(parse.names.intern(text));
}

void Compilation::fail(uint32_t position, std::string_view message, Text detail) {
  if (hasFailed) return;
  hasFailed = true;
  parse.error.describe(position, message, {&detail, 1});
}

}  // namespace jsnap::bytecode

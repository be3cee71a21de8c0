// What a ScopeInfo tells a function that is compiled later about the variables around it.
#pragma once

#include <optional>
#include <span>

#include "runtime/objects/function.h"
#include "runtime/parser/scope.h"

namespace jsnap::bytecode {

namespace scope_flag {
/// Its last slot before the holes has the object of a `with`, or the vars that evals have added.
inline constexpr uint16_t kHasObject = 1;
/// It has the parameters of a function whose body has a scope of its own.
inline constexpr uint16_t kParametersOnly = 2;
}  // namespace scope_flag

struct SlotBinding {
  parser::VariableKind kind;
  bool isAssigned : 1;
  bool isExported : 1;
};

/// Slots whose name is undefined cannot be found.
void describeSlots(ScopeInfo* scope, std::span<const Value> names, std::span<const SlotBinding> bindings);
std::optional<uint32_t> findSlot(ScopeInfo* scope, String* name);
inline SlotBinding bindingOf(ScopeInfo* scope, uint32_t slot) { return scope->bindings->data<SlotBinding>()[slot]; }

}  // namespace jsnap::bytecode

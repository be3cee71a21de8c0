// What the bodies of the helpers share. code/helpers.h lists them.
#pragma once

#include "runtime/interpreter/operations.h"

namespace jsnap {

/// Together these fill Vm::helpers.
void installFullHelpers();
void installPureHelpers();

namespace helpers {

template <class Function>
struct OperandCount;
template <class Result, class... Operands>
struct OperandCount<Result(Operands...)> : std::integral_constant<size_t, (0 + ... + (sizeof(Operands) > 8 ? 2 : 1))> {
};
template <class Result, class... Operands>
struct OperandCount<Result __attribute__((preserve_most)) (Operands...)> : OperandCount<Result(Operands...)> {};

template <size_t kOperands, class Function>
void install(Helper helper, Function& body) {
  static_assert(OperandCount<Function>::value == kOperands, "a helper takes the operands that its row lists");
  vm().helpers[static_cast<size_t>(helper)] = reinterpret_cast<const void*>(&body);
}

/// A cage offset, as machine code passes it.
template <class T>
struct At {
  uint32_t offset;
  T* get() const { return atOffset<T>(offset); }
  T& operator*() const { return *get(); }
};

[[gnu::always_inline]] inline bool storeCached(const Cache& cache, Value receiver, const Name* name, Value value,
                                               StoreMode mode) {
  return storeQuickly(cache, receiver, name, value, mode) || storePolymorphically(cache, receiver, name, value, mode);
}

/// The name that the key is known to be without a search, or null.
[[gnu::always_inline]] inline Name* nameOf(Value key) {
  auto* name = key.as<Name>();
  if (!key.isString()) return key.isSymbol() ? name : nullptr;
  if (name->has(Name::kForwarded)) name = atOffset<Name>(name->hash);
  return (name->header & (Name::kAtom | Name::kIndex)) == Name::kAtom ? name : nullptr;
}

[[gnu::always_inline]] inline PropertyKey keyOf(Value key) {
  if (key.isInt32() && key.asInt32() >= 0) return PropertyKey::index(key.payload());
  const Name* name = nameOf(key);
  return name != nullptr ? name : PropertyKey::fromPrimitive(key);
}

inline bool isSimpleKey(Value key) { return key.isString() || key.isNumber() || key.isSymbol(); }

}  // namespace helpers
}  // namespace jsnap

// Functions written in C++. Each is one row, next to its body:
//
//   NATIVE(arrayPush, "Array.prototype.push", 1, kPure) { ... args[0] ... return Value::int32(n); }
//
// The path says where bootstrapping installs it, making what is missing on the way: "parseInt",
// "Math.abs", "get Map.prototype.size", "Date.prototype.@@toPrimitive", "$anInternal". A constructor
// gets a `prototype` object. A path that starts with "-" is not installed; see createNativeFunction.
#pragma once

#include "runtime/objects/upcalls.h"
#include "runtime/objects/vm.h"

namespace jsnap {

using NativeFunction = Result<Value> (*)(Args args);

enum NativeFlags : uint8_t {
  /// Reads or touches the outside world, so that a checkpoint stops before it.
  kLooks = 0,
  /// Depends on nothing but its arguments and the heap, or calls noteLook where it does.
  kPure = 1,
  kConstructor = 2,
};

struct NativeInfo {
  uint8_t length;
  uint8_t flags;
  char path[78];
};

struct NativeRow {
  NativeFunction function;
  const NativeInfo* info;
};

template <NativeFunction body>
Result<Value> look(Args args) {
  const Result<Value> result = body(args);
  hasMetOutside = true;
  return result;
}

template <NativeFunction body, uint8_t flags>
consteval NativeFunction entryOf() {
  if constexpr ((flags & kPure) != 0)
    return body;
  else
    return look<body>;
}

/// In link order, which is the same in every program of one build. Functions name natives by index.
std::span<const NativeRow> allNatives();

/// Its name is the path's last part. `data` becomes its context's slots: args.callee()->context->slots().
Function* createNativeFunction(const NativeRow& row, std::span<const Value> data = {});

/// GetPrototypeFromConstructor. The fallback is an internal's name, such as "$MapPrototype":
/// bootstrapping defines `$X` and `$XPrototype` for every native constructor X.
Result<Object*> prototypeFromConstructor(Value newTarget, AtomLiteral fallback);

}  // namespace jsnap

/// Also defines `id##Row`, local to its file.
#define NATIVE(id, path, length, flags)                                                                           \
  static ::jsnap::Result<::jsnap::Value> id(::jsnap::Args args);                                                  \
  static constexpr ::jsnap::NativeInfo id##Info{length, flags, path};                                             \
  [[gnu::used, gnu::retain, gnu::section("jsnap_natives"),                                                        \
    gnu::no_sanitize_address]] static const ::jsnap::NativeRow id##Row{::jsnap::entryOf<id, flags>(), &id##Info}; \
  static ::jsnap::Result<::jsnap::Value> id([[maybe_unused]] ::jsnap::Args args)

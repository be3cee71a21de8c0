// What objects need from the layers above them, which define these.
#pragma once

#include "runtime/objects/errors.h"

namespace jsnap {

// The interpreter's. A TypeError if the callee cannot be called so.
Result<Value> call(Value callee, Value thisValue, std::span<const Value> arguments);
inline Result<Value> call(Value callee, Value thisValue, std::initializer_list<Value> arguments = {}) {
  return call(callee, thisValue, std::span(arguments.begin(), arguments.size()));
}
Result<Value> construct(Value callee, std::span<const Value> arguments, Value newTarget);
inline Result<Value> construct(Value callee, std::initializer_list<Value> arguments = {}) {
  return construct(callee, std::span(arguments.begin(), arguments.size()), callee);
}

/// A fact that machine code may rely on: a cell's offset and a part of it, or a Protector.
struct Assumption {
  /// Of a ScopeInfo, a slot or kOnlyInstance. Of a PropertyCell, kValue or kState. Of a Name, kNeverOverwritten, or
  /// zero for Name::kInterceptsStores. Of a FunctionCode, zero.
  uint32_t part;
  uint32_t holder;  // Zero for a Protector, which is then the part.
  static constexpr uint32_t kOnlyInstance = UINT32_MAX;
  static constexpr uint32_t kValue = 0;
  static constexpr uint32_t kState = 1;
  static constexpr uint32_t kNeverOverwritten = 1;
  /// The header flag of a holder that some code relies on.
  static constexpr uint32_t kReliedOn = 1U << 31;
};
// The code layer's. Call it when the fact has stopped being true.
void invalidate(Assumption assumption);
/// Of every machine frame on the stack.
void invalidateRunningCode();

// The built-ins'.
/// Of the current realm, with the stack captured.
Object* createError(ErrorType type, String* message);
Result<Value> formatErrorStack(ErrorObject* error);
/// GetFunctionRealm.
Result<Realm*> realmOf(Object* function);
String* functionText(Function* function);
extern const ExoticOps kStringWrapperOps, kMappedArgumentsOps, kTypedArrayOps, kModuleNamespaceOps, kProxyOps,
    kContextGlobalOps;
/// Of the map of a vm context's global object, whose class is Proxy.
inline constexpr uint8_t kContextGlobalVariant = 1;

}  // namespace jsnap

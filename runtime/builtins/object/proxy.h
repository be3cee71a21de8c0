// Proxies. A callable one is a Function that keeps the target and the handler in its context.
#pragma once

#include "runtime/objects/errors.h"

namespace jsnap {

inline bool isProxy(Value value) { return value.isObject() && value.asObject()->objectClass() == ObjectClass::Proxy; }

inline HeapValue* proxyFields(Object* proxy) {
  return proxy->isCallable() ? static_cast<Function*>(proxy)->context->slots() : proxy->inlineSlots();
}
/// Both are null once the proxy is revoked.
inline HeapValue& proxyTarget(Object* proxy) { return proxyFields(proxy)[0]; }
inline HeapValue& proxyHandler(Object* proxy) { return proxyFields(proxy)[1]; }

[[gnu::cold]] Thrown throwRevokedProxy(MessagePart operation);

}  // namespace jsnap

// Abstract operations that several families of built-ins share.
#pragma once

#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"

namespace jsnap {

/// IsArray, which sees through proxies.
Result<bool> isArray(Value value);
/// ToObject of a method's receiver, naming the method when that fails.
Result<Object*> receiverObject(Args args, const char* method);
[[gnu::cold]] Thrown throwIncompatibleReceiver(const char* method, Value receiver);
[[gnu::cold]] Thrown throwNotCallable(Value value);
/// What a constructor that must be called with `new` makes its instance inherit from.
Result<Object*> prototypeForNew(Args args, AtomLiteral fallback);

template <class T>
[[gnu::always_inline]] inline Result<T*> thisObject(Args args, const char* method) {
  if (T* object = dynamicCast<T>(args.thisValue())) [[likely]]
    return object;
  return throwIncompatibleReceiver(method, args.thisValue());
}

/// A Map, a Set or a weak one. `fill` names the internal that adds what the argument yields.
template <class T>
Result<Value> constructCollection(Args args, AtomLiteral fallback, AtomLiteral fill) {
  T* collection = createObject<T>(TRY(prototypeForNew(args, fallback)));
  if (!args[0].isNullish()) TRY(call(realm()->internal(fill), Value::undefined(), {collection, args[0]}));
  return collection;
}

Result<PropertyDescriptor> toPropertyDescriptor(Value value);
Object* fromPropertyDescriptor(const PropertyDescriptor& descriptor);
/// An own property's descriptor object, or undefined.
Result<Value> describeOwnProperty(Object* object, PropertyKey key);
/// Whether the own property exists and is enumerable.
Result<bool> isOwnEnumerable(Object* object, PropertyKey key);

/// A dictionary with no prototype.
Object* createTable();

/// The keys of an ordinary object without its indices, which can be very many.
ValueArray* ownNames(Object* object);

/// The argument of Object.create and the like: null for null.
Result<Object*> toPrototype(Value value);

}  // namespace jsnap

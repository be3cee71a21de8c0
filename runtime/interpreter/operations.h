// What bytecodes do beyond their fast paths. The interpreter and machine code both come here.
#pragma once

#include "runtime/bytecode/instruction.h"
#include "runtime/interpreter/inline-caches.h"
#include "runtime/objects/typed-array.h"

namespace jsnap {

inline bool testType(Value value, TypeTest test) {
  switch (test) {
    case TypeTest::Undefined: return value.isUndefined();
    case TypeTest::Null: return value.isNull();
    case TypeTest::Nullish: return value.isNullish();
    case TypeTest::Hole: return value.isHole();
    case TypeTest::Boolean: return value.isBoolean();
    case TypeTest::Number: return value.isNumber();
    case TypeTest::String: return value.isString();
    case TypeTest::Symbol: return value.isSymbol();
    case TypeTest::BigInt: return value.isBigInt();
    case TypeTest::Callable: return isCallable(value);
    case TypeTest::Object: return value.isObject();
    case TypeTest::TypeofObject: return value.isNull() || (value.isObject() && !value.asObject()->isCallable());
    case TypeTest::FastArray: return isFastIterableArray(value);
  }
  __builtin_unreachable();
}

/// Which of a Switch's jumps the value takes.
inline uint32_t switchIndex(Value value, int32_t first, uint32_t count) {
  if (value.isDouble()) value = Value::number(value.asDouble() + 0.0);
  return value.isInt32() ? std::min(value.payload() - first, count) : count;
}

/// Negate up to ToObject.
Result<Value> applyUnary(Opcode opcode, Value value);
Result<bool> applyRelation(Relation relation, Value left, Value right);
Result<bool> hasKey(Value key, Value object);
/// The same, at a site whose caches learn as those of a keyed load do.
Result<bool> hasKeyAndLearn(Cache* pair, Value keyValue, Value object);
Value coerceThis(Value value);
[[gnu::cold]] Thrown throwUninitialized(Value name);

/// Finishes a lookup that gave an accessor or nothing.
Result<Value> finishLoad(Lookup lookup, Value holder, Name* name, Value receiver);
Result<> finishStore(Lookup lookup, Value receiver, Name* name, Value value, StoreMode mode);
Result<Value> getProperty(Value holder, PropertyKey key, Value receiver);
Result<> putProperty(Value receiver, PropertyKey key, Value value, StoreMode mode);
/// Fails first for a receiver that is null or undefined.
Result<PropertyKey> keyForAccess(Value receiver, Value key, bool storing);
Result<bool> deleteKey(Value object, Value key, bool strict);

/// An element that a dense store, a typed array or a string has or plainly lacks; else the hole.
/// `seen` gains the hint for it.
Value loadElement(Value receiver, uint32_t index, uint8_t& seen);
bool storeElement(Value receiver, uint32_t index, Value value, StoreMode mode, uint8_t& seen);

Result<Value> loadGlobal(Cache& cache, Name* name, bool mayBeMissing);
Result<> storeGlobal(Cache& cache, Name* name, Value value, bool strict);
Result<Value> loadInternal(Cache& cache, Name* name);

Map* literalMap(Cache& cache, ValueArray* names, uint32_t expectedSlots);
Context* cloneContext(Context* context);
Object* createArguments(Args args);
Result<Value> readArgument(Args args, Value key);
Array* createCoroutineFrame(uint32_t registerCount);
/// ForInKey, for an object whose map does not vouch for the keys.
Result<Value> filterKey(Object* object, Value key);

}  // namespace jsnap

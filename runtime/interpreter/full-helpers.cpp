// The helpers of machine code that may run JavaScript or throw.
#include "runtime/code/stubs.h"
#include "runtime/interpreter/calls.h"
#include "runtime/interpreter/machine-helpers.h"

namespace jsnap {
namespace helpers {
namespace {

using jsnap::callWindow;
using jsnap::constructWindow;
using jsnap::invoke;
constexpr auto& exitStub = jsnapExitStub;

Result<Value> spread(Value callee, Value thisValue, Value list, Value newTarget) {
  TRY(checkStack());
  Value* top = vm().stackTop;
  if (!hasRoomFor(top, 0)) return throwStackOverflow();
  Frame* frame = writeCall(callee, thisValue, {}, newTarget.payload());
  TRY(spreadArguments(frame, list));
  vm().stackTop = frame->registers() + kFirstParameterRegister + frame->argumentCount;
  const Result<Value> result = newTarget.isUndefined() ? callWindow(frame->window()) : constructWindow(frame->window());
  vm().stackTop = top;
  return result;
}

Result<Value> callSpread(Value callee, Value thisValue, Value list) {
  if (SmallCall call(callee, thisValue); isCallable(callee) && call.appendList(list)) return callWindow(call.args());
  return spread(callee, thisValue, list, Value::undefined());
}
Result<Value> constructSpread(Value callee, Value newTarget, Value list) {
  return newTarget.isObject() ? spread(callee, Value::undefined(), list, newTarget) : throwNotCallable(callee, true);
}
Result<Value> overflowStack() { return throwStackOverflow(); }
Result<Value> raise(Value exception) { return throwValue(exception); }
Result<Value> arithmetic(Value left, Value right, Arithmetic op) { return applyArithmetic(op, left, right); }
Result<Value> unary(Value value, Opcode opcode) {
  if (opcode != Opcode::CheckInitialized) return applyUnary(opcode, value);
  return throwUninitialized(value);
}
Result<Value> relation(Value left, Value right, Relation which) {
  return Value::boolean(TRY(applyRelation(which, left, right)));
}
Result<Value> testInstance(Value value, Value target) { return Value::boolean(TRY(instanceOf(value, target))); }
Result<Value> testIn(Value key, Value object) { return Value::boolean(TRY(hasKey(key, object))); }

Result<Value> getSuper(Value holder, At<Name> name, At<Cache> cache, Value receiver) {
  if (const Value value = loadCached(*cache, holder, name.get()); !value.isHole()) return value;
  return finishLoad(loadAndLearn(*cache, holder, name.get()), holder, name.get(), receiver);
}
Result<Value> getNamed(Value receiver, At<Name> name, At<Cache> cache) {
  return getSuper(receiver, name, cache, receiver);
}

Result<Value> putName(Value receiver, Name* name, Cache& cache, Value value, StoreMode mode, KeyOrigin origin) {
  if (storeCached(cache, receiver, name, value, mode)) return Value::undefined();
  TRY(finishStore(storeAndLearn(cache, receiver, name, value, mode, origin), receiver, name, value, mode));
  return Value::undefined();
}
Result<Value> putNamed(Value receiver, At<Name> name, At<Cache> cache, Value value, StoreMode mode) {
  return putName(receiver, name.get(), *cache, value, mode, KeyOrigin::SourceText);
}

Result<Value> getKeyed(Value receiver, Value keyValue, At<Cache> pair) {
  const PropertyKey key = isSimpleKey(keyValue) ? keyOf(keyValue) : TRY(keyForAccess(receiver, keyValue, false));
  if (!key.isIndex())
    return getNamed(receiver, {offsetOf(key.name())}, {offsetOf(&cacheForKey(pair.get(), key.name()))});
  uint8_t seen = 0;
  const Value element = loadElement(receiver, key.asIndex(), seen);
  return element.isHole() ? getV(receiver, key) : element;
}

Result<Value> putKeyed(Value receiver, Value keyValue, At<Cache> pair, Value value, StoreMode mode) {
  const PropertyKey key = isSimpleKey(keyValue) ? keyOf(keyValue) : TRY(keyForAccess(receiver, keyValue, true));
  if (!key.isIndex())
    return putName(receiver, key.name(), cacheForKey(pair.get(), key.name()), value, mode, KeyOrigin::Computed);
  if (uint8_t seen = 0; !storeElement(receiver, key.asIndex(), value, mode, seen))
    TRY(putProperty(receiver, key, value, mode));
  return Value::undefined();
}

Result<Value> deleteKeyed(Value object, Value key, bool strict) {
  return Value::boolean(TRY(deleteKey(object, key, strict)));
}

Result<Value> getGlobal(At<Name> name, At<Cache> cache, bool mayBeMissing) {
  const Value value = cache.get()->target ? readCell(static_cast<PropertyCell*>(&*cache.get()->target)) : Value::hole();
  return value.isHole() ? loadGlobal(*cache, name.get(), mayBeMissing) : value;
}
Result<Value> setGlobal(At<Name> name, At<Cache> cache, Value value, bool strict) {
  TRY(storeGlobal(*cache, name.get(), value, strict));
  return Value::undefined();
}
Result<Value> getInternal(At<Name> name, At<Cache> cache) { return loadInternal(*cache, name.get()); }
Result<Value> setInternal(At<Name> name, Value value) {
  defineDirectly(&*realm()->internals, name.get(), value);
  return Value::undefined();
}
Result<Value> newContext(At<ScopeInfo> scope, At<Context> parent, At<Context> original) {
  return Value::internal(original.offset != 0 ? jsnap::cloneContext(original.get())
                                              : Context::create(scope.get(), parent.get()));
}
Result<Value> forInKeys(Value object) { return Value::internal(TRY(enumerate(object.asObject()))); }
Result<Value> forInKey(Value object, Value key) { return filterKey(object.asObject(), key); }
Result<Value> getArgument(Args args, Value key) { return readArgument(args, key); }

}  // namespace
}  // namespace helpers

void installFullHelpers() {
#define INSTALL_Full(name, operands) helpers::install<sizeof(operands) - 1>(Helper::name, helpers::name);
#define INSTALL_Pure(name, operands)
#define INSTALL_Fallible INSTALL_Pure
#define INSTALL_Float(name, operands)
#define X(name, kind, operands, ...) INSTALL_##kind(name, operands)
  JSNAP_HELPERS(X)
#undef X
}

}  // namespace jsnap

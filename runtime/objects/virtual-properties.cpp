#include "runtime/objects/virtual-properties.h"

#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/own-properties.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

/// These are virtual only if the target's were, when it was bound, and it is not bound itself.
Value readBoundProperty(Function* bound, Name* name) {
  const FunctionCode& target = *bound->context->slots()[0].as<Function>()->code;
  const auto argumentCount = static_cast<int32_t>(bound->context->slotCount - 2);
  if (name == COMMON_ATOM(length)) return Value::int32(std::max(0, target.length - argumentCount));
  return target.name ? *concat(atom("bound "), &*target.name) : atom("bound ");
}

Value readFunctionProperty(Function* function, Name* name) {
  if (name == COMMON_ATOM(prototype)) return prototypePropertyOf(function);
  if (function->code->dispatch == Dispatch::Bound) return readBoundProperty(function, name);
  if (name == COMMON_ATOM(length)) return Value::int32(function->code->length);
  return function->code->name ? &*function->code->name : &*roots().emptyString;
}

Result<Value> readStack(ErrorObject* error) {
  if (error->stack.isHole()) error->stack = TRY(formatErrorStack(error));
  return error->stack;
}

}  // namespace

Value createPrototypeProperty(Function* function) {
  const FunctionKind kind = function->code->functionKind;
  const Intrinsic parent = kind == FunctionKind::Generator        ? Intrinsic::GeneratorPrototype
                           : kind == FunctionKind::AsyncGenerator ? Intrinsic::AsyncGeneratorPrototype
                                                                  : Intrinsic::ObjectPrototype;
  Object* prototype = Object::create(function->code->realm->intrinsic(parent), 0);
  makePrototype(prototype);
  if (parent == Intrinsic::ObjectPrototype) addNamed(prototype, COMMON_ATOM(constructor), function, attr::kHidden);
  return function->prototypeProperty = prototype;
}

Result<uint32_t> toArrayLength(Value value) {
  const uint32_t length = TRY(toUint32(value));
  if (length != TRY(toNumber(value))) return throwRangeError("Invalid array length");
  return length;
}

Result<Value> readVirtual(Object* object, Name* name) {
  switch (object->objectClass()) {
    case ObjectClass::Array: return Value::number(static_cast<Array*>(object)->length());
    case ObjectClass::Error: return readStack(static_cast<ErrorObject*>(object));
    case ObjectClass::RegExp: return static_cast<RegExpBase*>(object)->lastIndex;
    default: return readFunctionProperty(static_cast<Function*>(object), name);
  }
}

Result<bool> writeVirtual(Object* object, Name* name, Value value, OnRefusal onRefusal) {
  switch (object->objectClass()) {
    case ObjectClass::Array: {
      const uint32_t length = TRY(toArrayLength(value));
      // Converting the value may have frozen the array.
      if (!findNamed(object, name).isWritable() && length != static_cast<Array*>(object)->length()) {
        return refuseReadOnly(onRefusal, name, object);
      }
      return setArrayLength(static_cast<Array*>(object), length, onRefusal);
    }
    case ObjectClass::Error: static_cast<ErrorObject*>(object)->stack = value; break;
    case ObjectClass::RegExp: static_cast<RegExpBase*>(object)->lastIndex = value; break;
    default:
      if (value.isObject()) makePrototype(value.asObject());
      static_cast<Function*>(object)->noteReshaping();
      static_cast<Function*>(object)->prototypeProperty = value;
  }
  return true;
}

bool staysVirtual(Object* object, Name* name) {
  return object->isCallable() ? name == COMMON_ATOM(prototype) : object->objectClass() != ObjectClass::Error;
}

}  // namespace jsnap

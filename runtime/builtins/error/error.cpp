// The error constructors.
#include "runtime/builtins/error/stack-trace.h"
#include "runtime/builtins/realm/core-operations.h"

namespace jsnap {
namespace {

ErrorObject* allocateError(Object* prototype, Value top) {
  const Value trace = captureTrace(top);
  ErrorObject* error = ErrorObject::create(prototype);
  error->trace = trace;
  error->stack = trace.isUndefined() ? Value::undefined() : Value::hole();
  return error;
}

Result<Object*> constructError(Args args, AtomLiteral fallback, Value message, Value options) {
  const Value newTarget = args.newTarget().isUndefined() ? Value(args.callee()) : args.newTarget();
  ErrorObject* error = allocateError(TRY(prototypeFromConstructor(newTarget, fallback)), newTarget);
  if (!message.isUndefined()) defineDirectly(error, atom("message"), TRY(toString(message)), attr::kHidden);
  if (options.isObject() && TRY(hasProperty(options.asObject(), atom("cause"))))
    defineDirectly(error, atom("cause"), TRY(get(options.asObject(), atom("cause"))), attr::kHidden);
  return error;
}

Value errorPrototype(ErrorType type) {
  switch (type) {
    case ErrorType::Error: return realm()->internal("$ErrorPrototype");
    case ErrorType::EvalError: return realm()->internal("$EvalErrorPrototype");
    case ErrorType::RangeError: return realm()->internal("$RangeErrorPrototype");
    case ErrorType::ReferenceError: return realm()->internal("$ReferenceErrorPrototype");
    case ErrorType::SyntaxError: return realm()->internal("$SyntaxErrorPrototype");
    case ErrorType::TypeError: return realm()->internal("$TypeErrorPrototype");
    case ErrorType::URIError: return realm()->internal("$URIErrorPrototype");
  }
  UNREACHABLE();
}

}  // namespace

Object* createError(ErrorType type, String* message) {
  ErrorObject* error = allocateError(errorPrototype(type).asObject(), Value::undefined());
  defineDirectly(error, atom("message"), message, attr::kHidden);
  return error;
}

Result<Value> formatErrorStack(ErrorObject* error) {
  // An error that stops the set-up of a realm is printed before the formatter exists.
  const Value format = realm()->internal("$formatStack");
  if (format.isUndefined()) return peekOwn(error, atom("message"));
  return call(format, Value::undefined(), {error, error->trace});
}

#define ERROR_CONSTRUCTOR(Type)                                           \
  NATIVE(construct##Type##Object, #Type, 1, kPure | kConstructor) {       \
    return constructError(args, "$" #Type "Prototype", args[0], args[1]); \
  }
ERROR_CONSTRUCTOR(Error)
ERROR_CONSTRUCTOR(EvalError)
ERROR_CONSTRUCTOR(RangeError)
ERROR_CONSTRUCTOR(ReferenceError)
ERROR_CONSTRUCTOR(SyntaxError)
ERROR_CONSTRUCTOR(TypeError)
ERROR_CONSTRUCTOR(URIError)
#undef ERROR_CONSTRUCTOR

NATIVE(constructAggregateError, "AggregateError", 2, kPure | kConstructor) {
  Object* error = TRY(constructError(args, "$AggregateErrorPrototype", args[1], args[2]));
  const Value errors = TRY(call(realm()->internal("$listFromIterable"), Value::undefined(), {args[0]}));
  defineDirectly(error, atom("errors"), errors, attr::kHidden);
  return error;
}

NATIVE(constructSuppressedError, "SuppressedError", 3, kPure | kConstructor) {
  Object* error = TRY(constructError(args, "$SuppressedErrorPrototype", args[2], Value::undefined()));
  defineDirectly(error, atom("error"), args[0], attr::kHidden);
  defineDirectly(error, atom("suppressed"), args[1], attr::kHidden);
  return error;
}

NATIVE(errorIsError, "Error.isError", 1, kPure) { return Value::boolean(dynamicCast<ErrorObject>(args[0]) != nullptr); }

NATIVE(errorToString, "Error.prototype.toString", 0, kPure) {
  if (!args.thisValue().isObject()) return throwIncompatibleReceiver("Error.prototype.toString", args.thisValue());
  Object* error = args.thisValue().asObject();
  const Value nameValue = TRY(get(error, COMMON_ATOM(name)));
  String* name = nameValue.isUndefined() ? atom("Error") : TRY(toString(nameValue));
  const Value messageValue = TRY(get(error, atom("message")));
  if (messageValue.isUndefined()) return name;
  String* message = TRY(toString(messageValue));
  if (name->length == 0) return message;
  if (message->length == 0) return name;
  return concat(TRY(concat(name, atom(": "))), message);
}

}  // namespace jsnap

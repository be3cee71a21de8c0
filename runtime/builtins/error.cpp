// The error constructors, and capturing stacks. js/stack-trace.js formats them.
#include "runtime/builtins/core-operations.h"
#include "runtime/bytecode/compile.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

/// An array of (function, receiver, bytecode offset, constructing) for each frame, or undefined if
/// Error.stackTraceLimit is no number. If `top` is a function, only its callers count.
Value captureTrace(Value top) {
  const Value constructor = realm()->internal("$Error");
  const Value limit = constructor.isObject() ? peekOwn(constructor.asObject(), atom("stackTraceLimit")) : Value();
  if (!limit.isNumber()) return Value::undefined();
  constexpr uint32_t kValuesPerFrame = 4;
  constexpr uint32_t kUsualLimit = 10;
  struct Capture {
    Value top;
    double remaining;
    Array* trace;
  } capture{top, limit.asNumber(), Array::create(limit.asNumber() >= 1 ? kUsualLimit * kValuesPerFrame : 0)};
  walkStack(
      [](const StackFrame& frame, void* state) {
        auto& capture = *static_cast<Capture*>(state);
        if (!(capture.remaining >= 1)) return false;
        if (!capture.top.isUndefined()) {
          if (capture.top == Value(frame.function)) capture.top = Value::undefined();
          return true;
        }
        if (frame.function->code->source->has(Source::kHidden)) return true;
        // A derived constructor has no receiver before `super` returns.
        const Value receiver = frame.receiver.isHole() ? Value::undefined() : frame.receiver;
        for (const Value part :
             {Value(frame.function), receiver, Value::number(frame.bytecodeOffset), Value::boolean(frame.constructing)})
          appendElement(capture.trace, part);
        capture.remaining--;
        return true;
      },
      &capture);
  return capture.trace;
}

/// Undefined unless it is a function that can be on the stack.
Value topFrameFunction(Value value) {
  const Function* function = dynamicCast<Function>(value);
  return function != nullptr && function->code->source ? value : Value::undefined();
}

ErrorObject* allocateError(Object* prototype, Value top) {
  const Value trace = captureTrace(topFrameFunction(top));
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

NATIVE(captureTraceAbove, "$captureTrace", 1, kPure) { return captureTrace(topFrameFunction(args[0])); }

/// Gives an error a new trace, unless its `stack` has been redefined.
NATIVE(replaceTrace, "$replaceTrace", 2, kPure) {
  auto* error = dynamicCast<ErrorObject>(args[0]);
  if (error == nullptr) return Value::boolean(false);
  const OwnProperty stack = findNamed(error, COMMON_ATOM(stack));
  if (!stack.isVirtual() || (stack.attributes & attr::kConfigurable) == 0) return Value::boolean(false);
  error->trace = args[1];
  error->stack = args[1].isUndefined() ? Value::undefined() : Value::hole();
  return Value::boolean(true);
}

/// For a function and a bytecode offset in it: [name, strict, position, line, column, the function's own line and
/// column].
NATIVE(describeFrame, "$describeFrame", 2, kPure) {
  FunctionCode* code = args[0].as<Function>()->code.get();
  const uint32_t position = sourcePositionAt(code, static_cast<uint32_t>(args[1].asNumber()));
  const LineAndColumn place = locate(code->source.get(), position);
  const LineAndColumn start = locate(code->source.get(), code->start);
  const Value fields[] = {code->name ? code->name.get() : roots().emptyString.get(),
                          Value::boolean(code->isStrict()),
                          Value::number(position),
                          Value::number(place.line),
                          Value::number(place.column),
                          Value::number(start.line),
                          Value::number(start.column)};
  return Array::create(fields);
}

NATIVE(sourceNameOf, "$sourceNameOf", 1, kPure) {
  const Source& source = *args[0].as<Function>()->code->source;
  if (!source.has(Source::kSelfHosted) && !source.name.isUndefined()) noteLook("a file name in a stack trace");
  return source.name;
}

/// The first data property of this name along the prototype chain, with no side effect.
NATIVE(peekProperty, "$peekProperty", 2, kPure) {
  const PropertyKey key = PropertyKey::fromPrimitive(args[1]);
  for (Object* object = args[0].asObject(); object != nullptr; object = object->prototype.get()) {
    if (const Value value = peekOwn(object, key); !value.isUndefined()) return value;
  }
  return Value::undefined();
}

/// The one name under which the object or its prototypes hold this function; undefined for none or several.
NATIVE(methodNameOf, "$methodNameOf", 2, kPure) {
  Value found;
  for (Object* object = args[0].asObject(); object != nullptr && !object->isExotic();
       object = object->prototype.get()) {
    for (const Value name : ownNames(object)->span()) {
      if (!name.isString() || peekOwn(object, name.asString()) != args[1]) continue;
      if (!found.isUndefined() && found != name) return Value::undefined();
      found = name;
    }
  }
  return found;
}

}  // namespace jsnap

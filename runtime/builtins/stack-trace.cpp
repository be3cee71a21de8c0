#include "runtime/builtins/stack-trace.h"

#include "runtime/builtins/core-operations.h"
#include "runtime/builtins/realm-setup.h"
#include "runtime/bytecode/compile.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

/// As against the arrows and plain functions that built-ins and generated code use internally.
bool isBuiltinMethod(const FunctionCode& code) {
  return code.source->has(kBuiltinSource) && code.name->length != 0 &&
         (code.functionKind == FunctionKind::Method || code.functionKind == FunctionKind::DerivedConstructor);
}

/// Of hidden frames, a trace shows only a built-in method that the program itself called.
class TraceBuilder {
 public:
  TraceBuilder(Function* top, double limit)
      : top_(top), remaining_(limit), trace_(Array::create(limit >= 1 ? kUsualLimit * kValuesPerFrame : 0)) {}

  bool visit(const StackFrame& frame) {
    const FunctionCode& code = *frame.function->code;
    if (top_ != nullptr) {
      if (top_ == frame.function) top_ = nullptr;
    } else if (code.source->has(Source::kHidden)) {
      calledBuiltin_ = isBuiltinMethod(code) ? frame : StackFrame{};
    } else {
      if (calledBuiltin_.function != nullptr) add(calledBuiltin_);
      calledBuiltin_ = {};
      add(frame);
    }
    return remaining_ >= 1;
  }
  Array* trace() const { return trace_; }

 private:
  static constexpr uint32_t kValuesPerFrame = 4;
  static constexpr uint32_t kUsualLimit = 10;

  void add(const StackFrame& frame) {
    if (!(remaining_-- >= 1)) return;
    appendElement(trace_, frame.function);
    // A derived constructor has no receiver before `super` returns.
    appendElement(trace_, frame.receiver.isHole() ? Value::undefined() : frame.receiver);
    appendElement(trace_, Value::number(frame.bytecodeOffset));
    appendElement(trace_, Value::boolean(frame.constructing));
  }

  Function* top_;
  double remaining_;
  Array* trace_;
  StackFrame calledBuiltin_{};
};

bool canBeOnStack(Value value) { return isCallable(value) && value.as<Function>()->code->source; }

}  // namespace

Value captureTrace(Value top) {
  const Value constructor = realm()->internal("$Error");
  const Value limit = constructor.isObject() ? peekOwn(constructor.asObject(), atom("stackTraceLimit")) : Value();
  if (!limit.isNumber()) return Value::undefined();
  TraceBuilder builder(canBeOnStack(top) ? top.as<Function>() : nullptr, limit.asNumber());
  walkStack([](const StackFrame& frame, void* state) { return static_cast<TraceBuilder*>(state)->visit(frame); },
            &builder);
  return builder.trace();
}

/// Above the first argument if that can be on the stack, else above the second.
NATIVE(captureTraceAbove, "$captureTrace", 2, kPure) { return captureTrace(canBeOnStack(args[0]) ? args[0] : args[1]); }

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
/// column]. The numbers of a built-in are null.
NATIVE(describeFrame, "$describeFrame", 2, kPure) {
  FunctionCode* code = args[0].as<Function>()->code.get();
  String* name = code->name ? code->name.get() : roots().emptyString.get();
  if (code->source->has(kBuiltinSource)) {
    const Value none = Value::null();
    const Value fields[] = {name, Value::boolean(true), none, none, none, none, none};
    return Array::create(fields);
  }
  const uint32_t position = sourcePositionAt(code, static_cast<uint32_t>(args[1].asNumber()));
  const LineAndColumn place = locate(code->source.get(), position);
  const LineAndColumn start = locate(code->source.get(), code->start);
  const Value fields[] = {name,
                          Value::boolean(code->isStrict()),
                          Value::number(position),
                          Value::number(place.line),
                          Value::number(place.column),
                          Value::number(start.line),
                          Value::number(start.column)};
  return Array::create(fields);
}

/// Null for a built-in, and undefined for the text of an eval.
NATIVE(sourceNameOf, "$sourceNameOf", 1, kPure) {
  const Source& source = *args[0].as<Function>()->code->source;
  if (source.has(kBuiltinSource)) return Value::null();
  if (source.name == Value(atom("<anonymous>"))) return Value::undefined();
  noteLook("a file name in a stack trace");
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

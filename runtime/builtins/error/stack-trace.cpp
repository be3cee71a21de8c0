#include "runtime/builtins/error/stack-trace.h"

#include "runtime/builtins/error/async-stack.h"
#include "runtime/builtins/language/eval-cache.h"
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/builtins/realm/realm-setup.h"
#include "runtime/builtins/wasm/frame-finder.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/compile.h"
#include "runtime/bytecode/trace-names.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

/// As against the arrows and plain functions that built-ins and generated code use internally.
bool isBuiltinMethod(const FunctionCode& code) {
  return code.source->has(kBuiltinSource) && code.name->length != 0 &&
         (code.functionKind == FunctionKind::Method || code.functionKind == FunctionKind::DerivedConstructor);
}

/// A frame is its function, receiver and bytecode offset, and whether it constructs: null if it awaits.
/// Of hidden frames, a trace shows only a built-in method that the program itself called, and such a function of
/// Node's if it led back into the program. By that frame, proxy agents tell `https.request` from `http.request`.
class TraceBuilder {
 public:
  TraceBuilder(Function* top, double limit)
      : top_(top), remaining_(limit), trace_(Array::create(limit >= 1 ? kUsualLimit * kValuesPerFrame : 0)) {}

  bool visit(const StackFrame& frame) {
    const FunctionCode& code = *frame.function->code;
    if (top_ != nullptr) {
      if (top_ == frame.function) top_ = nullptr;
    } else if (code.source->has(Source::kHidden)) {
      const bool isShown = isBuiltinMethod(code) || (hasProgramFrame_ && code.source->has(kPublicModule));
      calledBuiltin_ = isShown ? frame : StackFrame{};
    } else {
      if (calledBuiltin_.function != nullptr) add(calledBuiltin_);
      calledBuiltin_ = {};
      hasProgramFrame_ = true;
      add(frame);
    }
    return remaining_ >= 1;
  }
  /// A frame of WebAssembly is its function's index, its module and its position.
  bool visitOther(const FrameLink* link) {
    const std::optional<wasm::WasmFrame> frame = wasmFrames_.above(link);
    if (frame && top_ == nullptr && remaining_-- >= 1) {
      for (const Value field :
           {Value::number(frame->function), Value::internal(frame->module), Value::number(frame->position), Value()})
        appendElement(trace_, field);
    }
    return remaining_ >= 1;
  }
  bool visitAwaiter(const StackFrame& frame) {
    const Source& source = *frame.function->code->source;
    if (!source.has(Source::kHidden) || frame.function == realm()->internal("$promiseAll").as<Function>())
      add(frame, true);
    return remaining_ >= 1;
  }
  bool wantsAwaiters() const { return remaining_ >= 1 && top_ == nullptr; }
  Array* trace() const { return trace_; }

 private:
  static constexpr uint32_t kValuesPerFrame = 4;
  static constexpr uint32_t kUsualLimit = 10;

  void add(const StackFrame& frame, bool awaits = false) {
    if (!(remaining_-- >= 1)) return;
    appendElement(trace_, frame.function);
    // A derived constructor has no receiver before `super` returns.
    appendElement(trace_, frame.receiver.isHole() ? Value::undefined() : frame.receiver);
    appendElement(trace_, Value::number(frame.bytecodeOffset));
    appendElement(trace_, awaits ? Value::null() : Value::boolean(frame.constructing));
  }

  Function* top_;
  double remaining_;
  Array* trace_;
  StackFrame calledBuiltin_{};
  bool hasProgramFrame_ = false;
  wasm::FrameFinder wasmFrames_;
};

bool isEval(const Source& source) { return source.name.isInternal() || source.name == Value(atom("<anonymous>")); }

String* nameInTraces(FunctionCode* code) {
  if (code->name && code->name->length != 0) return &*code->name;
  return code->source->has(Source::kHidden) ? roots().emptyString.get() : inferredNameOf(code);
}

Value nameInTraces(const Source& source) {
  if (source.has(kBuiltinSource)) return Value::null();
  if (isEval(source)) return Value::undefined();
  if (!source.has(kPublicModule)) noteLook("a file name in a stack trace");
  return source.name;
}

/// A file's text may be large and still compressed, so only its end is searched, and in vain only once.
Value urlInTraces(Source* source) {
  constexpr uint32_t kFileEnding = 512;
  if (source->has(Source::kHidden) || source->has(kLacksUrl)) return Value::undefined();
  String* url = sourceUrlOf(source, kFileEnding);
  if (url == nullptr && isEval(*source)) url = sourceUrlOf(source, source->length);
  if (url == nullptr) source->header |= kLacksUrl;
  return url != nullptr ? Value(url) : Value::undefined();
}

bool canBeOnStack(Value value) { return isCallable(value) && value.as<Function>()->code->source; }

}  // namespace

Value captureTrace(Value top) {
  const Value constructor = realm()->internal("$Error");
  const Value limit = constructor.isObject() ? peekOwn(constructor.asObject(), atom("stackTraceLimit")) : Value();
  if (!limit.isNumber()) return Value::undefined();
  TraceBuilder builder(canBeOnStack(top) ? top.as<Function>() : nullptr, limit.asNumber());
  walkStack([](const StackFrame& frame, void* state) { return static_cast<TraceBuilder*>(state)->visit(frame); },
            &builder,
            [](const FrameLink* link, void* state) { return static_cast<TraceBuilder*>(state)->visitOther(link); });
  if (builder.wantsAwaiters()) {
    walkAwaiters(
        [](const StackFrame& frame, void* state) { return static_cast<TraceBuilder*>(state)->visitAwaiter(frame); },
        &builder);
  }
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

/// [name, strict]
NATIVE(describeCode, "$describeCode", 1, kPure) {
  FunctionCode* code = args[0].as<Function>()->code.get();
  const Value fields[] = {nameInTraces(code), Value::boolean(code->isStrict())};
  return Array::create(fields);
}

/// For a frame's function, its offset and whether it awaits: [position, line, column, the function's own line and
/// column]. Those of a built-in are null.
NATIVE(locateFrame, "$locateFrame", 3, kPure) {
  FunctionCode* code = args[0].as<Function>()->code.get();
  if (code->source->has(kBuiltinSource)) {
    const Value none = Value::null();
    const Value fields[] = {none, none, none, none, none};
    return Array::create(fields);
  }
  const auto offset = static_cast<uint32_t>(args[1].asNumber());
  const uint32_t position = sourcePositionAt(code, toBoolean(args[2]) ? offsetOfResumePoint(code, offset) : offset);
  const LineAndColumn place = locate(code->source.get(), position);
  const LineAndColumn start = locate(code->source.get(), code->start);
  const Value fields[] = {Value::number(position), Value::number(place.line), Value::number(place.column),
                          Value::number(start.line), Value::number(start.column)};
  return Array::create(fields);
}

/// Null for a built-in, and undefined for the text of an eval.
NATIVE(sourceNameOf, "$sourceNameOf", 1, kPure) { return nameInTraces(*args[0].as<Function>()->code->source); }

NATIVE(isEvalFunction, "$isEvalFunction", 1, kPure) {
  return Value::boolean(isEval(*args[0].as<Function>()->code->source));
}

NATIVE(sourceUrlOfFunction, "$sourceUrlOf", 1, kPure) { return urlInTraces(&*args[0].as<Function>()->code->source); }

/// For each eval that led to the function, innermost first: the caller's name, its source's name, and the line and
/// column of the call.
NATIVE(evalOriginsOf, "$evalOriginsOf", 1, kPure) {
  Array* origins = Array::create();
  EvalOrigin origin = EvalOrigin::of(*args[0].as<Function>()->code->source);
  for (; origin.caller != nullptr; origin = EvalOrigin::of(*origin.caller->source)) {
    Source* source = &*origin.caller->source;
    const LineAndColumn place = locate(source, sourcePositionAt(origin.caller, origin.bytecodeOffset));
    const Value fields[] = {nameInTraces(origin.caller), nameInTraces(*source), Value::number(place.line),
                            Value::number(place.column)};
    appendElement(origins, Array::create(fields));
  }
  return origins;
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

// Function.prototype, but for `call` and `apply`, which the interpreter dispatches itself.
#include <algorithm>

#include "runtime/builtins/object/proxy.h"
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {

Result<Realm*> realmOf(Object* function) {
  for (;;) {
    if (isProxy(function)) {
      const Value target = proxyTarget(function);
      if (target.isNull()) return throwRevokedProxy("GetFunctionRealm");
      function = target.asObject();
    } else if (!function->isCallable()) {
      return realm();
    } else if (auto* closure = static_cast<Function*>(function); closure->code->dispatch == Dispatch::Bound) {
      function = closure->context->slots()[0].asObject();
    } else {
      return closure->code->realm.get();
    }
  }
}

String* functionText(Function* function) {
  FunctionCode& code = *function->code;
  Source* source = code.source.get();
  if (source != nullptr && !source->has(Source::kHidden)) {
    const size_t length = code.end - code.start;
    if (!source->has(Source::kWide))
      return String::create(Latin1Span(source->text.loadRange(code.start, code.end) + code.start, length));
    const auto* text = reinterpret_cast<const char16_t*>(source->text.loadRange(code.start * 2, code.end * 2));
    return String::create(WideSpan(text + code.start, length));
  }
  StringBuilder text;
  text.append("function ");
  if (code.name && code.dispatch != Dispatch::Bound && !isProxy(function)) text.append(code.name.get());
  text.append("() { [native code] }");
  return *text.finish();
}

NATIVE(functionToString, "Function.prototype.toString", 0, kPure) {
  if (!isCallable(args.thisValue()))
    return throwTypeError("Function.prototype.toString requires that 'this' be a Function");
  return functionText(args.thisValue().as<Function>());
}

static Result<double> boundLength(Function* target, size_t boundCount) {
  if (!TRY(hasOwnProperty(target, COMMON_ATOM(length)))) return 0;
  const Value length = TRY(get(target, COMMON_ATOM(length)));
  if (!length.isNumber()) return 0;
  return std::max(0.0, TRY(toIntegerOrInfinity(length)) - static_cast<double>(boundCount));
}

static bool hasOriginalLengthAndName(Function* function) {
  if (function->code->dispatch == Dispatch::Bound) return false;
  return roots().functionMaps[static_cast<size_t>(function->code->functionKind)] == function->map() ||
         (findNamed(function, COMMON_ATOM(length)).isVirtual() && findNamed(function, COMMON_ATOM(name)).isVirtual());
}

NATIVE(functionBind, "Function.prototype.bind", 1, kPure) {
  if (!isCallable(args.thisValue())) return throwTypeError("Bind must be called on a function");
  auto* target = args.thisValue().as<Function>();
  Function* bound = Function::createBound(target, TRY(getPrototypeOf(target)), args[0], args.from(1));
  if (hasOriginalLengthAndName(target)) {
    bound->setMap(plainlyBoundMap(target->map()));
    return bound;
  }
  const Value length = Value::number(TRY(boundLength(target, args.from(1).size())));
  defineDirectly(bound, COMMON_ATOM(length), length, attr::kConfigurable);
  const Value targetName = TRY(get(target, COMMON_ATOM(name)));
  String* name = targetName.isString() ? TRY(concat(atom("bound "), targetName.asString())) : atom("bound ");
  defineDirectly(bound, COMMON_ATOM(name), name, attr::kConfigurable);
  return bound;
}

NATIVE(functionHasInstance, "Function.prototype.@@hasInstance", 1, kPure) {
  return Value::boolean(TRY(ordinaryHasInstance(args.thisValue(), args[0])));
}

NATIVE(throwRestricted, "$throwRestricted", 0, kPure) {
  return throwTypeError(
      "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments "
      "objects for calls to them");
}

/// For the `arguments` of a sloppy function whose parameters are not simple.
NATIVE(restrictCallee, "$restrictCallee", 1, kPure) {
  Object* thrower = intrinsic(Intrinsic::ThrowTypeError);
  Object* arguments = args[0].asObject();
  const int slot = arguments->map()->find(COMMON_ATOM(callee));
  arguments->slot(slot) = Value::internal(Accessor::create(thrower, thrower));
  arguments->setMap(roots().argumentsMaps[1].get());
  return arguments;
}

/// The caller of the innermost activation of this function, or of the innermost of all for null.
static Function* callerOf(Function* callee) {
  struct Search {
    Function* callee;
    bool seen = false;
    Function* caller = nullptr;
  } search{callee};
  walkStack(
      [](const StackFrame& frame, void* state) {
        auto& search = *static_cast<Search*>(state);
        if (search.seen) search.caller = frame.function;
        search.seen = search.callee == nullptr || frame.function == search.callee;
        return search.caller == nullptr;
      },
      &search);
  return search.caller;
}

/// For what the specification checks once the running function has returned.
NATIVE(callerTypeError, "$callerTypeError", 1, kPure) {
  const Function* caller = callerOf(nullptr);
  const RealmScope scope(caller != nullptr ? caller->code->realm.get() : realm());
  return createError(ErrorType::TypeError, args[0].asString());
}

static bool isSloppyFunction(Value value) {
  const Function* function = dynamicCast<Function>(value);
  return function != nullptr && function->code->functionKind == FunctionKind::Normal && !function->code->isStrict();
}

// As in V8, `caller` and `arguments` are restricted only on functions that are strict or newer than ES3.
static Result<Value> nullUnlessRestricted(Args args) {
  if (!isSloppyFunction(args.thisValue())) return throwRestricted(args);
  return Value::null();
}

NATIVE(functionGetArguments, "get Function.prototype.arguments", 0, kPure) { return nullUnlessRestricted(args); }
NATIVE(functionSetArguments, "set Function.prototype.arguments", 1, kPure) { return nullUnlessRestricted(args); }
NATIVE(functionSetCaller, "set Function.prototype.caller", 1, kPure) { return nullUnlessRestricted(args); }

NATIVE(functionGetCaller, "get Function.prototype.caller", 0, kPure) {
  TRY(nullUnlessRestricted(args));
  const Value caller = Value::objectOrNull(callerOf(args.thisValue().as<Function>()));
  return isSloppyFunction(caller) ? caller : Value::null();
}

}  // namespace jsnap

// Compiling text at run time: for eval, the Function constructors, and the host.
#include "runtime/builtins/language/eval-cache.h"
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/interpreter/interpreter.h"

namespace jsnap {
namespace {

using Goal = TopLevel::Goal;

Source* createSourceWithOrigin(String* text, Value origin) {
  const auto part = [origin](AtomLiteral name) {
    return origin.isObject() ? peekOwn(origin.asObject(), atom(name)) : Value();
  };
  const auto offset = [&](AtomLiteral name) {
    return part(name).isNumber() ? doubleToInt32(part(name).asNumber()) : 0;
  };
  Source* source = createSource(text);
  source->name = part("name").isUndefined() ? atom("<anonymous>") : part("name");
  source->host = part("host");
  source->lineOffset = offset("lineOffset");
  source->columnOffset = offset("columnOffset");
  return source;
}

Result<Value> compileForHost(Value text, Value origin, Value inRealmOf, const TopLevel& how) {
  String* string = TRY(toString(text));
  const RealmScope scope(inRealmOf.isObject() ? TRY(realmOf(inRealmOf.asObject())) : realm());
  return Function::create(TRY(compileTopLevel(createSourceWithOrigin(string, origin), how)), nullptr);
}

/// CreateDynamicFunction.
Result<Value> createDynamicFunction(Args args, std::string_view keyword, AtomLiteral fallback) {
  StringBuilder text;
  text.append(keyword);
  text.append(" anonymous(");
  for (uint32_t i = 0; i + 1 < args.count; i++) {
    if (i > 0) text.append(',');
    text.append(TRY(toString(args[i])));
  }
  const auto parametersEnd = static_cast<uint32_t>(text.length() + 1);
  text.append("\n) {\n");
  if (args.count > 0) text.append(TRY(toString(args[args.count - 1])));
  text.append("\n}");
  const TopLevel how{.goal = Goal::DynamicFunction, .parametersEnd = parametersEnd};
  FunctionCode* maker = TRY(compileEvalText(TRY(text.finish()), {how}));
  Object* function = TRY(call(Function::create(maker, nullptr), Value::undefined())).asObject();
  TRY(setPrototypeOf(function, TRY(prototypeFromConstructor(args.newTarget(), fallback)), OnRefusal::Throw));
  return function;
}

}  // namespace

NATIVE(functionConstructor, "Function", 1, kPure | kConstructor) {
  return createDynamicFunction(args, "function", "$FunctionPrototype");
}
NATIVE(generatorFunctionConstructor, "$GeneratorFunction", 1, kPure | kConstructor) {
  return createDynamicFunction(args, "function*", "$GeneratorFunctionPrototype");
}
NATIVE(asyncFunctionConstructor, "$AsyncFunction", 1, kPure | kConstructor) {
  return createDynamicFunction(args, "async function", "$AsyncFunctionPrototype");
}
NATIVE(asyncGeneratorFunctionConstructor, "$AsyncGeneratorFunction", 1, kPure | kConstructor) {
  return createDynamicFunction(args, "async function*", "$AsyncGeneratorFunctionPrototype");
}

NATIVE(compileIndirectEval, "$compileIndirectEval", 1, kPure) {
  return Function::create(TRY(compileEvalText(args[0].asString(), {{Goal::IndirectEval}})), nullptr);
}

/// What `eval` names, its first argument, the context and the permissions. Gives the function to call.
NATIVE(resolveEval, "$resolveEval", 4, kPure) {
  if (args[0] != realm()->internal("$eval") || !args[1].isString()) return args[0];
  Context* context = args[2].isUndefined() ? nullptr : args[2].as<Context>();
  ScopeInfo* scope = context != nullptr ? &*context->scope : nullptr;
  const EvalRequest request{.isDirect = true, .scope = scope, .permissions = static_cast<uint8_t>(args[3].asInt32())};
  return Function::create(TRY(compileEvalText(args[1].asString(), request)), context);
}

NATIVE(compileScript, "$compileScript", 3, kPure) { return compileForHost(args[0], args[1], args[2], {Goal::Script}); }

NATIVE(compileFunction, "$compileFunction", 4, kPure) {
  ValueList names;
  for (const Value name : TRY(listFromArrayLike(args[1]))->span()) names.push(TRY(toString(name)));
  return compileForHost(args[0], args[2], args[3], {Goal::FunctionBody, names.span()});
}

NATIVE(compileModuleText, "$compileModuleText", 3, kPure) {
  return compileForHost(args[0], args[1], args[2], {Goal::Module});
}

NATIVE(hostOf, "$hostOf", 1, kPure) { return args[0].as<Function>()->code->source->host; }

/// Error, a function of the source, position.
NATIVE(locateSyntaxError, "$locateSyntaxError", 3, kPure) {
  setSyntaxLocation(args[0].asObject(), &*args[1].as<Function>()->code->source, doubleToInt32(args[2].asNumber()));
  return args[0];
}

}  // namespace jsnap

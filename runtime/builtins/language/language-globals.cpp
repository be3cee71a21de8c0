// The declarations of scripts and of sloppy evals at the top level (GlobalDeclarationInstantiation).
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/objects/own-properties.h"
#include "runtime/parser/scope.h"

namespace jsnap {
namespace {

using parser::VariableKind;

Object* globalObject() { return &*realm()->global; }
bool isGlobalLexical(String* name) { return static_cast<bool>(findNamed(&*realm()->lexicals, name)); }
Attributes attributesOfVar(Value isEval) {
  return isEval.isTrue() ? attr::kDefault : attr::kWritable | attr::kEnumerable;
}

Thrown throwRedeclared(String* name) {
  return throwError(ErrorType::SyntaxError, "Identifier '%' has already been declared", {name});
}

Result<> checkConflict(String* name, VariableKind kind) {
  if (kind == VariableKind::HoistedVar) return {};
  if (isGlobalLexical(name)) return throwRedeclared(name);
  PropertyDescriptor existing;
  if (isLexical(kind) && TRY(getOwnProperty(globalObject(), name, existing)) && !existing.configurable()) {
    return throwRedeclared(name);
  }
  return {};
}

Result<> checkDefinable(String* name, VariableKind kind) {
  if (kind != VariableKind::Var && kind != VariableKind::Function) return {};
  PropertyDescriptor existing;
  if (!TRY(getOwnProperty(globalObject(), name, existing))) {
    if (TRY(isExtensible(globalObject()))) return {};
    return throwTypeError("Cannot add property %, object is not extensible", {name});
  }
  if (kind == VariableKind::Var || existing.configurable() || (existing.writable() && existing.enumerable())) return {};
  return throwTypeError("Cannot redefine property: %", {name});
}

Result<> declare(String* name, VariableKind kind, Value isEval) {
  if (isLexical(kind)) {
    declareGlobalLexical(name, kind == VariableKind::Const);
  } else if (!isGlobalLexical(name) && !TRY(hasOwnProperty(globalObject(), name))) {
    TRY(defineOwnProperty(globalObject(), name, PropertyDescriptor::data({}, attributesOfVar(isEval)),
                          OnRefusal::ReturnFalse));
  }
  return {};
}

}  // namespace

/// Pairs of name and VariableKind, and whether they are an eval's. Nothing is declared unless everything can be.
NATIVE(declareGlobals, "$declareGlobals", 2, kPure) {
  const std::span<const Value> pairs = args[0].as<ValueArray>()->span();
  const auto kindAt = [&](size_t i) { return static_cast<VariableKind>(pairs[i + 1].asInt32()); };
  for (size_t i = 0; i < pairs.size(); i += 2) TRY(checkConflict(pairs[i].asString(), kindAt(i)));
  for (size_t i = 0; i < pairs.size(); i += 2) TRY(checkDefinable(pairs[i].asString(), kindAt(i)));
  for (size_t i = 0; i < pairs.size(); i += 2) TRY(declare(pairs[i].asString(), kindAt(i), args[1]));
  return Value::undefined();
}

/// Name, function, whether it is an eval's.
NATIVE(defineGlobalFunction, "$defineGlobalFunction", 3, kPure) {
  String* name = args[0].asString();
  PropertyDescriptor existing;
  PropertyDescriptor wanted = PropertyDescriptor::data(args[1], attributesOfVar(args[2]));
  if (TRY(getOwnProperty(globalObject(), name, existing)) && !existing.configurable())
    wanted.has = PropertyDescriptor::kValue;
  TRY(defineOwnProperty(globalObject(), name, wanted, OnRefusal::Throw));
  return Value::undefined();
}

NATIVE(assignHoistedGlobal, "$assignHoistedGlobal", 2, kPure) {
  String* name = args[0].asString();
  if (!isGlobalLexical(name)) TRY(set(globalObject(), name, args[1], &*realm()->globalThis, OnRefusal::ReturnFalse));
  return Value::undefined();
}

/// False if the name is a lexical declaration's, to which all assignments are strict.
NATIVE(setGlobalStrictly, "$setGlobalStrictly", 2, kPure) {
  String* name = args[0].asString();
  if (isGlobalLexical(name)) return Value::boolean(false);
  if (!TRY(hasProperty(globalObject(), name))) return throwError(ErrorType::ReferenceError, "% is not defined", {name});
  return Value::boolean(TRY(set(globalObject(), name, args[1], &*realm()->globalThis, OnRefusal::Throw)));
}

NATIVE(initializeGlobal, "$initializeGlobal", 2, kPure) {
  initializeGlobalLexical(args[0].asString(), args[1]);
  return Value::undefined();
}

NATIVE(deleteGlobal, "$deleteGlobal", 1, kPure) {
  String* name = args[0].asString();
  return Value::boolean(!isGlobalLexical(name) && TRY(deleteProperty(globalObject(), name, OnRefusal::ReturnFalse)));
}

NATIVE(globalThis, "$globalThis", 0, kPure) { return &*realm()->globalThis; }

}  // namespace jsnap

// Symbol.
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/builtins/realm/realm-setup.h"

namespace jsnap {

NATIVE(symbolConstructor, "Symbol", 0, kPure | kConstructor) {
  if (!args.newTarget().isUndefined()) return throwTypeError("Symbol is not a constructor");
  return Symbol::create(args[0].isUndefined() ? nullptr : TRY(toString(args[0])));
}

NATIVE(symbolFor, "Symbol.for", 1, kPure) {
  String* description = TRY(toString(args[0]));
  const PropertyKey key = PropertyKey::fromString(description);
  Object* registered = sharedDictionary("symbols");
  if (const Value known = TRY(get(registered, key)); known.isSymbol()) return known;
  Symbol* symbol = Symbol::create(description, Name::kRegistered);
  TRY(createDataProperty(registered, key, symbol));
  return symbol;
}

NATIVE(symbolKeyFor, "Symbol.keyFor", 1, kPure) {
  if (!args[0].isSymbol()) return throwTypeError("% is not a symbol", {args[0]});
  if (!args[0].asSymbol()->has(Name::kRegistered)) return Value::undefined();
  return args[0].asSymbol()->description.get();
}

static Result<Symbol*> thisSymbolValue(Args args, const char* method) {
  const Value receiver = args.thisValue();
  if (receiver.isSymbol()) return receiver.asSymbol();
  if (receiver.isObject() && receiver.asObject()->objectClass() == ObjectClass::SymbolWrapper)
    return receiver.as<Wrapper>()->primitive.asSymbol();
  return throwTypeError("% requires that 'this' be a Symbol", {method});
}

NATIVE(symbolToString, "Symbol.prototype.toString", 0, kPure) {
  const Symbol* symbol = TRY(thisSymbolValue(args, "Symbol.prototype.toString"));
  StringBuilder text;
  text.append("Symbol(");
  if (symbol->description) text.append(symbol->description.get());
  text.append(u')');
  return text.finish();
}

NATIVE(symbolValueOf, "Symbol.prototype.valueOf", 0, kPure) {
  return thisSymbolValue(args, "Symbol.prototype.valueOf");
}

NATIVE(symbolDescription, "get Symbol.prototype.description", 0, kPure) {
  const Symbol* symbol = TRY(thisSymbolValue(args, "Symbol.prototype.description"));
  return symbol->description ? Value(symbol->description.get()) : Value::undefined();
}

NATIVE(symbolToPrimitive, "Symbol.prototype.@@toPrimitive", 1, kPure) {
  return thisSymbolValue(args, "Symbol.prototype [ @@toPrimitive ]");
}

}  // namespace jsnap

#include "runtime/objects/errors.h"

#include <utility>
#include "runtime/objects/conversions.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

String* format(const char* pattern, MessageParts parts) {
  StringBuilder text;
  const MessagePart* part = parts.begin();
  for (const char* next = pattern; *next != 0; next++) {
    if (*next == '%' && part != parts.end()) {
      // A message stays within the longest string, whatever it quotes.
      constexpr uint32_t kMaxQuoted = 1 << 20;
      String* description = describeValue((part++)->value);
      text.append(description, 0, std::min(description->length, kMaxQuoted));
    } else {
      text.append(static_cast<char16_t>(*next));
    }
  }
  return *text.finish();
}

Value peekInherited(Object* object, PropertyKey key) {
  for (; object != nullptr; object = object->prototype.get()) {
    if (const Value value = peekOwn(object, key); !value.isUndefined()) return value;
  }
  return Value::undefined();
}

String* describeObject(Object* object) {
  if (object->isCallable()) return functionText(static_cast<Function*>(object));
  if (object->objectClass() == ObjectClass::Array) return atom("[object Array]");
  if (object->objectClass() == ObjectClass::Error) {
    const Value name = peekInherited(object, COMMON_ATOM(name));
    const Value message = peekInherited(object, atom("message"));
    if (name.isString() && message.isString())
      return format(message.asString()->length != 0 ? "%: %" : "%", {name, message});
  }
  const Value constructor = peekInherited(object, COMMON_ATOM(constructor));
  const Value name = constructor.isObject() ? peekOwn(constructor.asObject(), COMMON_ATOM(name)) : Value::undefined();
  return name.isString() && name.asString()->length != 0 ? format("#<%>", {name}) : atom("[object Object]");
}

}  // namespace

String* describeValue(Value value) {
  if (value.isObject()) return describeObject(value.asObject());
  if (!value.isSymbol()) return *toString(value);
  Symbol* symbol = value.asSymbol();
  String* description = symbol->description ? &*symbol->description : &*roots().emptyString;
  return symbol->has(Name::kPrivate) ? description : format("Symbol(%)", {description});
}

Thrown throwError(ErrorType type, const char* pattern, MessageParts parts) {
  return throwValue(createError(type, format(pattern, parts)));
}
Thrown throwTypeError(const char* pattern, MessageParts parts) {
  return throwError(ErrorType::TypeError, pattern, parts);
}
Thrown throwRangeError(const char* pattern, MessageParts parts) {
  return throwError(ErrorType::RangeError, pattern, parts);
}

Thrown throwStackOverflow() {
  if (vm().interrupts != 0) {
    // Machine code would run its handlers, so it is left for the interpreter, which does not.
    if (!std::exchange(vm().isTerminating, true)) invalidateRunningCode();
    return throwValue(Value::null());
  }
  // Making the error takes some stack too; the limit leaves room for it.
  const uintptr_t limit = vm().stackLimit.exchange(0);
  const Thrown thrown = throwRangeError("Maximum call stack size exceeded");
  // WebAssembly's handlers do not catch it.
  defineDirectly(vm().exception.asObject(), privateSlot(atom("$isTrap")), Value::boolean(true));
  uintptr_t unchanged = 0;
  vm().stackLimit.compare_exchange_strong(unchanged, limit);
  return thrown;
}

Result<bool> refuse(OnRefusal onRefusal, const char* pattern, MessageParts parts) {
  if (onRefusal == OnRefusal::Throw) return throwTypeError(pattern, parts);
  return false;
}

}  // namespace jsnap

// JSON.parse with its reviver, and raw JSON.
#include "runtime/builtins/json/json.h"

#include "runtime/builtins/realm/core-operations.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"

namespace jsnap {
namespace {

/// Records cost more than parsing does, and most revivers cannot see their third argument.
Result<bool> seesContext(Function* reviver) {
  FunctionCode* code = &*reviver->code;
  if (code->isNative()) return true;
  if (code->dispatch == Dispatch::Prepare) TRY(prepare(code));
  return code->parameterCount > 2 || code->has(FunctionCode::kReadsArguments);
}

class Reviver {
 public:
  Reviver(Value function, bool passesContext) : function_(function), passesContext_(passesContext) {}

  /// InternalizeJSONProperty. The record is undefined where the text does not tell of this property.
  Result<Value> revive(Object* holder, PropertyKey key, Value record) const {
    TRY(checkStack());
    const Value value = TRY(get(holder, key));
    Value detail;
    if (record.isInternal() && sameValue(record.as<ValueArray>()->at(json_record::kValue), value))
      detail = record.as<ValueArray>()->at(json_record::kDetail);
    if (value.isObject()) TRY(reviveMembers(value.asObject(), detail));
    if (!passesContext_) return call(function_, holder, {key.toValue(), value});
    Object* context = createPlainObject();
    if (detail.isString()) defineDirectly(context, atom("source"), detail);
    return call(function_, holder, {key.toValue(), value, context});
  }

 private:
  Result<> reviveMembers(Object* object, Value records) const {
    const Enumeration* keys = TRY(isArray(object)) ? nullptr : TRY(enumerateOwn(object));
    const uint64_t count = keys != nullptr ? keys->count : TRY(lengthOfArrayLike(object));
    for (uint64_t i = 0; i < count; i++) {
      const auto key = keys != nullptr ? PropertyKey::fromString(keys->key(i)) : PropertyKey::fromInteger(i);
      const Value record = records.isObject() ? peekOwn(records.asObject(), key) : Value::undefined();
      const Value revived = TRY(revive(object, key, record));
      TRY(revived.isUndefined() ? deleteProperty(object, key, OnRefusal::ReturnFalse)
                                : createDataProperty(object, key, revived, OnRefusal::ReturnFalse));
    }
    return {};
  }

  Value function_;
  bool passesContext_;
};

}  // namespace

NATIVE(jsonParse, "JSON.parse", 2, kPure) {
  String* text = TRY(toString(args[0]));
  if (!isCallable(args[1])) return parseJson(text);
  const bool passesContext = TRY(seesContext(args[1].as<Function>()));
  const Value record = passesContext ? TRY(parseJsonWithRecords(text)) : Value::undefined();
  const Value value = passesContext ? Value(record.as<ValueArray>()->at(json_record::kValue)) : TRY(parseJson(text));
  Object* root = createPlainObject();
  defineDirectly(root, &*roots().emptyString, value);
  return Reviver(args[1], passesContext).revive(root, &*roots().emptyString, record);
}

NATIVE(jsonRaw, "JSON.rawJSON", 1, kPure) {
  String* text = TRY(toString(args[0]));
  if (TRY(parseJson(text)).isObject() || text->at(0) <= ' ' || text->at(text->length - 1) <= ' ')
    return throwError(ErrorType::SyntaxError, "Invalid value for JSON.rawJSON");
  Object* raw = Object::create(rootMap({ObjectClass::RawJson, 0, sizeof(Object)}), nullptr);
  defineDirectly(raw, atom("rawJSON"), text);
  TRY(setIntegrityLevel(raw, Integrity::Frozen));
  return raw;
}

NATIVE(jsonIsRaw, "JSON.isRawJSON", 1, kPure) {
  return Value::boolean(args[0].isObject() && args[0].asObject()->objectClass() == ObjectClass::RawJson);
}

}  // namespace jsnap

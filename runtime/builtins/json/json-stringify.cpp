// JSON.stringify.
#include <double-conversion/double-to-string.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>
#include <vector>

#include "runtime/builtins/json/json-writer.h"
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"
#include "runtime/objects/conversions.h"
#include "runtime/objects/lookup-caches.h"
#include "runtime/objects/property-cells.h"

namespace jsnap {
namespace {

/// An object that is being written. These are linked through the C++ stack, innermost first.
struct OpenObject {
  Object* object;
  Value key;  // A string, or a number in an array.
  const OpenObject* outer;
};

/// False only if looking `name` up would find nothing and run nothing.
bool mayHave(Object* object, const Name* name) {
  for (; object != nullptr; object = object->prototype.get()) {
    const Map* map = object->map();
    if (object->isExotic()) return true;
    if (map->isDictionary() ? object->dictionary()->find(name) != nullptr : map->find(name) >= 0) return true;
  }
  return false;
}

String* constructorName(Object* object) {
  for (; object != nullptr; object = object->prototype.get()) {
    const Value constructor = peekOwn(object, COMMON_ATOM(constructor));
    if (!isCallable(constructor)) continue;
    String* name = constructor.as<Function>()->code->name.get();
    if (name != nullptr && name->length != 0) return name;
  }
  return atom("Object");
}

/// Shows the first steps and the last one of the circle, as V8 does.
[[gnu::cold]] Thrown throwCircular(const OpenObject& closing) {
  const auto describeKey = [](Value key) -> std::string {
    if (key.isNumber()) return "index " + numberToString(key.asNumber())->toUtf8();
    return key.asString()->length == 0 ? "<anonymous>" : "property '" + key.asString()->toUtf8() + "'";
  };
  const auto describeStep = [&](const OpenObject* step) {
    return "\n    |     " + describeKey(step->key) + " -> object with constructor '" +
           constructorName(step->object)->toUtf8() + "'";
  };
  std::vector<const OpenObject*> circle;  // Innermost first.
  for (const OpenObject* step = closing.outer; step->object != closing.object; step = step->outer)
    circle.push_back(step);
  std::string steps;
  for (size_t i = 0; i < circle.size(); i++) {
    if (i < 2 || i == circle.size() - 1) {
      steps += describeStep(circle[circle.size() - 1 - i]);
    } else if (i == 2) {
      steps += "\n    |     ...";
    }
  }
  return throwTypeError(
      "Converting circular structure to JSON\n    --> starting at object with constructor '%'%\n    --- % closes the "
      "circle",
      {constructorName(closing.object), steps, describeKey(closing.key)});
}

/// The primitive of a Number, String, Boolean or BigInt object; any other value itself.
Result<Value> unwrap(Value value) {
  if (!value.isObject()) return value;
  switch (value.asObject()->objectClass()) {
    case ObjectClass::NumberWrapper: return Value::number(TRY(toNumber(value)));
    case ObjectClass::StringWrapper: return toString(value);
    case ObjectClass::BooleanWrapper:
    case ObjectClass::BigIntWrapper: return value.as<Wrapper>()->primitive;
    default: return value;
  }
}

bool hasClass(Value value, ObjectClass wanted) { return value.isObject() && value.asObject()->objectClass() == wanted; }

class Stringifier {
 public:
  Result<Value> stringify(Value value, Value replacer, Value space) {
    TRY(readReplacer(replacer));
    TRY(readGap(space));
    String* key = &*roots().emptyString;
    Object* holder = replacer_.isUndefined() ? nullptr : createPlainObject();
    if (holder != nullptr) defineDirectly(holder, key, value);
    value = TRY(substitute(holder, key, value));
    if (value.isUndefined()) return value;
    TRY(write(value, key, nullptr));
    return out_.finish();
  }

 private:
  struct PlainShape {
    uint64_t shape;
    const PropertyCell* toJson;
  };
  static constexpr size_t kPlainShapes = 32;

  Result<> readReplacer(Value replacer) {
    if (isCallable(replacer)) replacer_ = replacer;
    if (!replacer.isObject() || isCallable(replacer) || !TRY(isArray(replacer.asObject()))) return {};
    ValueList keys;
    Object* seen = Object::create(nullptr);
    makeDictionary(seen);
    const uint64_t length = TRY(lengthOfArrayLike(replacer.asObject()));
    for (uint64_t i = 0; i < length; i++) {
      const Value item = TRY(get(replacer.asObject(), PropertyKey::fromInteger(i)));
      const bool wrapsKey = hasClass(item, ObjectClass::StringWrapper) || hasClass(item, ObjectClass::NumberWrapper);
      if (!item.isString() && !item.isNumber() && !wrapsKey) continue;
      const PropertyKey key = PropertyKey::fromString(TRY(toString(item)));
      if (TRY(hasOwnProperty(seen, key))) continue;
      TRY(createDataProperty(seen, key, Value::null()));
      keys.push(key.toValue());
    }
    allowedKeys_ = keys.toArray();
    return {};
  }

  Result<> readGap(Value space) {
    constexpr std::string_view kWidest = "          ";
    space = TRY(unwrap(space));
    if (space.isNumber() && space.asNumber() >= 1)
      gap_ = String::fromLatin1(kWidest.substr(0, static_cast<size_t>(std::fmin(space.asNumber(), kWidest.size()))));
    if (space.isString() && space.asString()->length != 0)
      gap_ = substring(space.asString(), 0, std::min<uint32_t>(space.asString()->length, kWidest.size()));
    return {};
  }

  /// What is written in place of a property's value; undefined for nothing.
  [[gnu::always_inline]] Result<Value> substitute(Object* holder, Value key, Value value) {
    if (replacer_.isUndefined() && (value.isString() || value.isNumber() || value.isOddball())) return value;
    if (value.isObject() && isKnownPlain(value.asObject())) return value;
    return substituteSlowly(holder, key, value);
  }

  /// The shapes of plain objects and arrays that stand for themselves are remembered, with the cell that says so.
  PlainShape& plainEntry(const Object* object) {
    return plain_[(object->header * 0x9e3779b1U) >> (32 - std::countr_zero(kPlainShapes))];
  }
  bool isKnownPlain(const Object* object) {
    const PlainShape& known = plainEntry(object);
    return known.shape == LookupCaches::shapeOf(object) && known.toJson->state == PropertyCell::State::Absent;
  }
  bool learnIfPlain(Object* object) {
    const Map* map = object->map();
    if (!replacer_.isUndefined() || map->objectClass > ObjectClass::Array || map->isDictionary() ||
        map->find(toJson_) >= 0)
      return false;
    const PropertyCell* cell = findPropertyCell(object->prototype.get(), toJson_);
    if (cell == nullptr || cell->state != PropertyCell::State::Absent) return false;
    plainEntry(object) = {LookupCaches::shapeOf(object), cell};
    return true;
  }

  Result<Value> substituteSlowly(Object* holder, Value key, Value value) {
    if (value.isObject() && learnIfPlain(value.asObject())) return value;
    if (value.isBigInt() || (value.isObject() && mayHave(value.asObject(), toJson_))) {
      const Value method = TRY(getV(value, toJson_));
      if (isCallable(method)) value = TRY(call(method, value, {TRY(toString(key))}));
    }
    if (!replacer_.isUndefined()) value = TRY(call(replacer_, holder, {TRY(toString(key)), value}));
    return value.isSymbol() || isCallable(value) ? Value::undefined() : unwrap(value);
  }

  [[gnu::always_inline]] Result<> write(Value value, Value key, const OpenObject* outer) {
    if (value.isString()) {
      out_.putQuoted(value.asString());
    } else if (value.isInt32()) {
      out_.putInteger(value.asInt32());
    } else if (value.isObject()) {
      return writeObject({value.asObject(), key, outer});
    } else if (value.isBigInt()) {
      return throwTypeError("Do not know how to serialize a BigInt");
    } else if (value.isDouble() && std::isfinite(value.asDouble())) {
      writeDouble(value.asDouble());
    } else if (value.isBoolean()) {
      value.isTrue() ? out_.putWord("true") : out_.putWord("false");
    } else {
      out_.putWord("null");
    }
    return {};
  }

  [[gnu::noinline]] void writeDouble(double value) {
    if (std::fabs(value) < 0x1p53 && value == std::trunc(value)) return out_.putInteger(static_cast<int64_t>(value));
    char buffer[32];
    double_conversion::StringBuilder text(buffer, sizeof buffer);
    double_conversion::DoubleToStringConverter::EcmaScriptConverter().ToShortest(value, &text);
    out_.put(text.Finalize());
  }

  [[gnu::noinline]] Result<> writeObject(const OpenObject& open) {
    if (open.object->objectClass() == ObjectClass::RawJson) {
      out_.put(TRY(get(open.object, atom("rawJSON"))).asString());
      return {};
    }
    TRY(checkStack());
    if (!enter(open)) return throwCircular(open);
    const ObjectClass kind = open.object->objectClass();
    const bool isList = kind == ObjectClass::Array || (kind == ObjectClass::Proxy && TRY(isArray(open.object)));
    out_.put(isList ? '[' : '{');
    const bool filled = TRY(isList ? writeElements(open) : writeMembers(open));
    if (depth_-- > kSearchedDepth) deepObjects_.erase(open.object);
    if (filled) breakLine();
    out_.put(isList ? ']' : '}');
    return {};
  }

  /// False if the object is open already.
  bool enter(const OpenObject& open) {
    if (depth_++ <= kSearchedDepth) searched_ = open.outer;
    for (const OpenObject* outer = searched_; outer != nullptr; outer = outer->outer) {
      if (outer->object == open.object) return false;
    }
    return depth_ <= kSearchedDepth || deepObjects_.insert(open.object).second;
  }

  void breakLine() {
    if (gap_ == nullptr) return;
    out_.put('\n');
    for (uint32_t i = 0; i < depth_; i++) out_.put(gap_);
  }

  [[gnu::always_inline]] Result<> beginItem(bool follows) {
    if (out_.overflowed()) [[unlikely]]
      return throwRangeError("Invalid string length");
    if (follows) out_.put(',');
    breakLine();
    return {};
  }

  /// This and the next say whether they wrote anything.
  Result<bool> writeElements(const OpenObject& open) {
    Object* object = open.object;
    const auto* array = dynamicCast<Array>(object);
    const uint64_t length = array != nullptr ? array->length() : TRY(lengthOfArrayLike(object));
    if (length > String::kMaxLength / 2) return throwRangeError("Invalid string length");
    for (uint32_t i = 0; i < length; i++) {
      TRY(beginItem(i != 0));
      Value value = array != nullptr && i < array->elements->length ? array->elements->span()[i] : Value::hole();
      if (value.isHole()) value = TRY(get(object, PropertyKey::index(i)));
      TRY(write(TRY(substitute(object, Value::number(i), value)), Value::number(i), &open));
    }
    return length != 0;
  }

  Result<bool> writeMembers(const OpenObject& open) {
    Object* object = open.object;
    const Enumeration* own = allowedKeys_ == nullptr ? TRY(enumerateOwn(object)) : nullptr;
    const uint32_t count = own != nullptr ? own->count : allowedKeys_->length;
    bool filled = false;
    for (uint32_t i = 0; i < count; i++) {
      String* key = own != nullptr ? own->key(i) : allowedKeys_->at(i).asString();
      // A callback may have changed the object since its keys were taken.
      const bool inPlace = own != nullptr && own->map == object->map();
      Value value = inPlace ? Value(object->slot(own->slot(i))) : TRY(get(object, PropertyKey::fromString(key)));
      value = TRY(substitute(object, key, value));
      if (value.isUndefined()) continue;
      TRY(beginItem(std::exchange(filled, true)));
      out_.putQuoted(key);
      out_.put(':');
      if (gap_ != nullptr) out_.put(' ');
      TRY(write(value, key, &open));
    }
    return filled;
  }

  Value replacer_;
  ValueArray* allowedKeys_ = nullptr;
  String* gap_ = nullptr;
  String* toJson_ = atom("toJSON");
  uint32_t depth_ = 0;
  // The outer objects are searched one by one, and only those below them are hashed.
  static constexpr uint32_t kSearchedDepth = 32;
  const OpenObject* searched_ = nullptr;
  std::unordered_set<Object*> deepObjects_;
  PlainShape plain_[kPlainShapes] = {};
  JsonWriter out_;
};

}  // namespace

NATIVE(jsonStringify, "JSON.stringify", 3, kPure) {
  Stringifier stringifier;
  return stringifier.stringify(args[0], args[1], args[2]);
}

}  // namespace jsnap

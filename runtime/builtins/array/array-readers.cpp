// The methods of Array.prototype that leave their receiver alone and call no function of the caller's.
#include <algorithm>

#include "runtime/builtins/array/array-access.h"
#include "runtime/objects/element-search.h"

namespace jsnap {
namespace {

/// Null unless the array is readable and converting the arguments has left it this long.
Array* readableArrayOfLength(Object* object, uint64_t length) {
  Array* array = readableArray(object);
  return array != nullptr && array->elements->length == length ? array : nullptr;
}

Result<uint64_t> lengthOf(Object* object) {
  if (const Array* array = dynamicCast<Array>(object)) return array->length();
  return lengthOfArrayLike(object);
}

/// Null unless every part is a primitive or a plain array.
Array* concatPlainArrays(std::span<const Value> parts) {
  size_t total = 0;
  for (const Value part : parts) {
    if (!part.isObject()) {
      total++;
    } else if (const Array* array = readableArray(part); array != nullptr && hasPlainSpecies(part.asObject())) {
      total += array->elements->length;
    } else {
      return nullptr;
    }
  }
  if (total > Array::kMaxDenseLength) return nullptr;
  Array* result = Array::create(total);
  if (total == 0) return result;
  Elements& elements = *result->elements;
  for (const Value& part : parts) {
    const std::span<const Value> values = part.isObject() ? part.asObject()->elements->span() : std::span(&part, 1);
    std::copy(values.begin(), values.end(), static_cast<Value*>(elements.data() + elements.length));
    elements.length += values.size();
  }
  return result;
}

Result<bool> isConcatSpreadable(Value value) {
  if (!value.isObject()) return false;
  const Value spreadable = TRY(get(value.asObject(), WELL_KNOWN(isConcatSpreadable)));
  return spreadable.isUndefined() ? isArray(value) : toBoolean(spreadable);
}

/// Gives the index after the last one written.
Result<uint64_t> concatPart(Object* result, uint64_t index, Value part) {
  const bool spreads = TRY(isConcatSpreadable(part));
  const uint64_t count = spreads ? TRY(lengthOf(part.asObject())) : 1;
  if (index + count > kMaxSafeLength) return throwTypeError("Invalid array length");
  Array* dense = writableArray(result, count);
  if (!spreads) {
    TRY(createDataProperty(result, PropertyKey::fromInteger(index), part));
  } else if (Array* source = readableArray(part); source != nullptr && dense != nullptr && dense->length() == index) {
    resizeElements(dense, index + count);
    copyValues(dense->elements->data() + index, source->elements->data(), count);
  } else {
    TRY(defineElementsFrom(result, index, part.asObject(), 0, count));
  }
  return index + count;
}

/// The objects being joined, innermost first. As in V8, one that contains itself joins as nothing there.
class Joining {
 public:
  explicit Joining(Object* object) : object_(object), outer_(innermost) { innermost = this; }
  Joining(const Joining&) = delete;
  Joining& operator=(const Joining&) = delete;
  ~Joining() { innermost = outer_; }

  static bool includes(const Object* object) {
    const Joining* joining = innermost;
    while (joining != nullptr && joining->object_ != object) joining = joining->outer_;
    return joining != nullptr;
  }

 private:
  static constinit inline thread_local Joining* innermost = nullptr;
  Object* object_;
  Joining* outer_;
};

/// With no separator, so that holes add nothing.
template <class Stringify>
[[gnu::noinline]] Result<Value> joinSparse(Object* object, uint64_t length, Stringify stringify) {
  StringBuilder text;
  IndexStepper stepper(object);
  for (uint64_t index = 0; index < length && !text.overflowed(); index = stepper.after(index)) {
    const Value element = TRY(getElement(object, index));
    if (!element.isNullish()) text.append(TRY(stringify(element)));
    if (element.isObject()) stepper.forget();
  }
  return text.finish();
}

template <class Stringify>
Result<Value> join(Object* object, uint64_t length, String* separator, Stringify stringify) {
  if (length == 0 || Joining::includes(object)) return roots().emptyString.get();
  if (length > UINT32_MAX) return throwTypeError("Invalid array length");
  if ((length - 1) * separator->length > String::kMaxLength) return throwRangeError("Invalid string length");
  TRY(checkStack());
  const Joining joining(object);
  if (separator->length == 0 && object->elements->length < length) return joinSparse(object, length, stringify);
  const bool isArray = object->objectClass() == ObjectClass::Array;
  StringBuilder text;
  for (uint64_t i = 0; i < length && !text.overflowed(); i++) {
    if (i != 0 && separator->length == 1) {
      text.append(separator->at(0));
    } else if (i != 0 && separator->length != 0) {
      text.append(separator);
    }
    Value element = isArray && i < object->elements->length ? object->elements->data()[i] : Value::hole();
    if (element.isHole()) element = TRY(getElement(object, i));
    if (element.isNullish()) continue;
    String* piece = TRY(stringify(element));
    if (length == 1) return piece;
    text.append(piece);
  }
  return text.finish();
}

}  // namespace

NATIVE(arrayIndexOf, "Array.prototype.indexOf", 1, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.indexOf"));
  const uint64_t length = TRY(lengthOf(object));
  if (length == 0) return Value::int32(-1);
  const uint64_t start = args.count > 1 ? TRY(relativeIndex(args[1], length, 0)) : 0;
  if (Array* array = readableArrayOfLength(object, length)) {
    const Value* values = array->elements->data();
    const Value* found = findStrictlyEqual(values + start, values + length, args[0]);
    return Value::number(found != values + length ? found - values : -1);
  }
  IndexStepper stepper(object);
  for (uint64_t index = start; index < length; index = stepper.after(index)) {
    if (strictlyEqual(TRY(getElementIfPresent(object, index)), args[0])) return Value::number(index);
  }
  return Value::int32(-1);
}

NATIVE(arrayLastIndexOf, "Array.prototype.lastIndexOf", 1, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.lastIndexOf"));
  const uint64_t length = TRY(lengthOf(object));
  if (length == 0) return Value::int32(-1);
  const auto limit = static_cast<double>(length);
  const double last = args.count > 1 ? TRY(toIntegerOrInfinity(args[1])) : limit;
  const auto end = static_cast<uint64_t>(std::clamp((last < 0 ? last + limit : last) + 1, 0.0, limit));
  if (Array* array = readableArrayOfLength(object, length)) {
    const std::span<const Value> values = array->elements->span().first(end);
    return Value::number(values.rend() - findStrictlyEqual(values.rbegin(), values.rend(), args[0]) - 1);
  }
  const OccupiedSteps steps(object, end, {{end - 1, true}});
  for (uint64_t step = steps.from(0); step < end; step = steps.from(step + 1)) {
    const uint64_t index = end - 1 - step;
    if (strictlyEqual(TRY(getElementIfPresent(object, index)), args[0])) return Value::number(index);
  }
  return Value::int32(-1);
}

NATIVE(arrayIncludes, "Array.prototype.includes", 1, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.includes"));
  const uint64_t length = TRY(lengthOf(object));
  if (length == 0) return Value::boolean(false);
  const uint64_t start = args.count > 1 ? TRY(relativeIndex(args[1], length, 0)) : 0;
  const Value wanted = args[0];
  if (Array* array = readableArrayOfLength(object, length)) {
    const std::span<const Value> values = array->elements->span().subspan(start);
    // Only undefined, which a hole matches, and NaN are found otherwise than by indexOf.
    if (!wanted.isUndefined() && strictlyEqual(wanted, wanted))
      return Value::boolean(findStrictlyEqual(values.begin(), values.end(), wanted) != values.end());
    return Value::boolean(std::any_of(values.begin(), values.end(),
                                      [wanted](Value value) { return sameValueZero(holeToUndefined(value), wanted); }));
  }
  IndexStepper stepper(object);
  for (uint64_t index = start; index < length; index = wanted.isUndefined() ? index + 1 : stepper.after(index)) {
    if (sameValueZero(TRY(getElement(object, index)), wanted)) return Value::boolean(true);
  }
  return Value::boolean(false);
}

NATIVE(arraySlice, "Array.prototype.slice", 2, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.slice"));
  const uint64_t length = TRY(lengthOf(object));
  const uint64_t start = TRY(relativeIndex(args[0], length, 0));
  const uint64_t count = std::max(start, TRY(relativeIndex(args[1], length, length))) - start;
  const bool isPlain =
      object->objectClass() == ObjectClass::Arguments || object->objectClass() == ObjectClass::MappedArguments
          ? prototypesLackElements(object)
          : hasPlainSpecies(object) && readableArray(object);
  if (isPlain && object->elements->length == length) {
    const std::span<const Value> part = object->elements->span().subspan(start, count);
    // A hole of mapped arguments stands for a parameter.
    if (!object->isExotic() || std::ranges::count(part, Value::hole()) == 0) return Array::create(part);
  }

  Object* result = TRY(arraySpeciesCreate(object, count));
  TRY(defineElementsFrom(result, 0, object, start, count));
  TRY(setLength(result, count));
  return result;
}

NATIVE(arrayConcat, "Array.prototype.concat", 1, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.concat"));
  if (args.thisValue().isObject()) {
    // `this` lies just before the arguments.
    if (Array* result = concatPlainArrays({args.values - 1, args.count + 1})) return result;
  }
  Object* result = TRY(arraySpeciesCreate(object, 0));
  uint64_t length = TRY(concatPart(result, 0, object));
  for (const Value part : args.from(0)) length = TRY(concatPart(result, length, part));
  TRY(setLength(result, length));
  return result;
}

NATIVE(arrayJoin, "Array.prototype.join", 1, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.join"));
  const uint64_t length = TRY(lengthOf(object));
  String* separator = args[0].isUndefined() ? String::fromCodeUnit(u',') : TRY(toString(args[0]));
  return join(object, length, separator, [](Value element) { return toString(element); });
}

NATIVE(arrayToLocaleString, "Array.prototype.toLocaleString", 0, kPure) {
  Object* object = TRY(receiverObject(args, "Array.prototype.toLocaleString"));
  return join(object, TRY(lengthOf(object)), String::fromCodeUnit(u','), [args](Value element) -> Result<String*> {
    return toString(TRY(call(TRY(getV(element, atom("toLocaleString"))), element, {args[0], args[1]})));
  });
}

}  // namespace jsnap

// The internal methods of typed arrays: every key that spells a number is an element or nothing.
#include "runtime/base/unicode.h"
#include "runtime/builtins/binary/typed-elements.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

constexpr uint32_t kNeverValid = UINT32_MAX;

/// CanonicalNumericIndexString.
std::optional<uint32_t> numericIndex(PropertyKey key) {
  if (key.isIndex()) return key.asIndex();
  if (key.isSymbol() || key.name()->length == 0) return std::nullopt;
  auto* name = static_cast<String*>(key.name());
  const char16_t first = name->at(0);
  if (!isAsciiDigit(first) && first != '-' && first != 'I' && first != 'N') return std::nullopt;
  if (name == atom("-0") || equal(name, numberToString(stringToNumber(name)))) return kNeverValid;
  return std::nullopt;
}

TypedArray* self(Object* object) { return static_cast<TypedArray*>(object); }
bool isValid(Object* object, uint32_t index) { return index < currentLength(self(object)); }

Result<bool> preventExtensionsIfFixed(Object* object, OnRefusal onRefusal) {
  const ArrayBuffer* buffer = bufferOf(self(object));
  if (buffer->isResizable() && (!buffer->isShared() || self(object)->declaredLength == TypedArray::kTracksLength))
    return refuse(onRefusal, "Cannot prevent extensions of a typed array whose length can change");
  return ordinary::preventExtensions(object, onRefusal);
}

Result<bool> getOwn(Object* object, PropertyKey key, PropertyDescriptor& found) {
  const auto index = numericIndex(key);
  if (!index) return ordinary::getOwnProperty(object, key, found);
  found = PropertyDescriptor::data(loadElement(self(object), *index));
  return !found.value.isUndefined();
}

Result<bool> defineOwn(Object* object, PropertyKey key, const PropertyDescriptor& wanted, OnRefusal onRefusal) {
  const auto index = numericIndex(key);
  if (!index) return ordinary::defineOwnProperty(object, key, wanted, onRefusal);
  if (!isValid(object, *index)) return refuse(onRefusal, "Invalid typed array index");
  if (wanted.isAccessor() || (wanted.has & attr::kDefault & ~wanted.attributes) != 0)
    return refuse(onRefusal, "Cannot redefine property: %", {key});
  if ((wanted.has & PropertyDescriptor::kValue) != 0) TRY(storeElement(self(object), *index, wanted.value));
  return true;
}

Result<bool> has(Object* object, PropertyKey key) {
  const auto index = numericIndex(key);
  return index ? isValid(object, *index) : ordinary::hasProperty(object, key);
}

Result<Value> read(Object* object, PropertyKey key, Value receiver) {
  const auto index = numericIndex(key);
  return index ? loadElement(self(object), *index) : ordinary::get(object, key, receiver);
}

Result<bool> write(Object* object, PropertyKey key, Value value, Value receiver, OnRefusal onRefusal) {
  const auto index = numericIndex(key);
  if (!index) return ordinary::set(object, key, value, receiver, onRefusal);
  if (receiver == Value(object)) {
    TRY(storeElement(self(object), *index, value));
    return true;
  }
  if (!isValid(object, *index)) return true;
  // An element is a writable data property, so the receiver gets the value as if nothing were inherited.
  return ordinary::set(Object::create(nullptr), key, value, receiver, onRefusal);
}

Result<bool> remove(Object* object, PropertyKey key, OnRefusal onRefusal) {
  const auto index = numericIndex(key);
  if (!index) return ordinary::deleteProperty(object, key, onRefusal);
  if (!isValid(object, *index)) return true;
  return refuse(onRefusal, "Cannot delete property '%' of %", {key, object});
}

Result<ValueArray*> keys(Object* object) {
  constexpr uint32_t kMaxKeys = 1 << 26;
  const uint32_t length = currentLength(self(object));
  if (length > kMaxKeys) return throwRangeError("Too many properties to enumerate");
  ValueArray* named = TRY(ordinary::ownKeys(object));
  ValueArray* all = ValueArray::create(length + named->length);
  for (uint32_t i = 0; i < length; i++) all->at(i) = numberToString(i);
  copyValues(all->data() + length, named->data(), named->length);
  return all;
}

}  // namespace

constinit const ExoticOps kTypedArrayOps{
    .preventExtensions = preventExtensionsIfFixed,
    .getOwnProperty = getOwn,
    .defineOwnProperty = defineOwn,
    .hasProperty = has,
    .get = read,
    .set = write,
    .deleteProperty = remove,
    .ownKeys = keys,
};

}  // namespace jsnap

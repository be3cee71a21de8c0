// Node-API: objects, arrays and dates, and their properties.
#include "runtime/builtins/date/date.h"
#include "runtime/node/addon/library/environment.h"

using namespace jsnap;
using namespace jsnap::addon;

namespace {

template <class Body>
[[gnu::always_inline]] inline napi_status onObject(napi_env env, napi_value object,
                                                   std::initializer_list<const void*> required, Body body) {
  return running(env, required, [&]() -> Status {
    if (object == nullptr) return napi_invalid_arg;
    const Result<Object*> target = toObject(valueOf(object));
    return target.threw() ? Status::threwFor(napi_object_expected) : body(*target);
  });
}

// The three ways of naming a property.
Result<PropertyKey> keyOf(napi_value key) { return toPropertyKey(valueOf(key)); }
Result<PropertyKey> keyOf(uint32_t index) { return PropertyKey::fromInteger(index); }
Result<PropertyKey> keyOf(const char* name) {
  const Latin1Span bytes(reinterpret_cast<const uint8_t*>(name), std::strlen(name));
  const bool isAscii = std::ranges::all_of(bytes, [](uint8_t byte) { return byte < 0x80; });
  return PropertyKey::fromString(isAscii ? atomize(bytes) : String::fromUtf8(name));
}

template <class Key, class Body>
[[gnu::always_inline]] inline napi_status onProperty(napi_env env, napi_value object, Key key,
                                                     std::initializer_list<const void*> required, Body body) {
  return onObject(env, object, required, [&](Object* target) -> Status {
    if constexpr (std::is_pointer_v<Key>) {
      if (key == nullptr) return napi_invalid_arg;
    }
    return body(target, TRY(keyOf(key)));
  });
}

template <class Key>
napi_status setAt(napi_env env, napi_value object, Key name, napi_value value) {
  return onProperty(env, object, name, {value}, [&](Object* target, PropertyKey key) -> Status {
    TRY(set(target, key, valueOf(value), target, OnRefusal::ReturnFalse));
    return napi_ok;
  });
}

template <class Key>
napi_status getAt(napi_env env, napi_value object, Key name, napi_value* result) {
  return onProperty(env, object, name, {result},
                    [&](Object* target, PropertyKey key) -> Status { return give(result, TRY(get(target, key))); });
}

template <class Key>
napi_status hasAt(napi_env env, napi_value object, Key name, bool* result) {
  return onProperty(env, object, name, {result}, [&](Object* target, PropertyKey key) -> Status {
    return give(result, TRY(hasProperty(target, key)));
  });
}

template <class Key>
napi_status deleteAt(napi_env env, napi_value object, Key name, bool* result) {
  return onProperty(env, object, name, {}, [&](Object* target, PropertyKey key) -> Status {
    return giveIfWanted(result, TRY(deleteProperty(target, key, OnRefusal::ReturnFalse)));
  });
}

bool isName(napi_value key) { return valueOf(key).isString() || valueOf(key).isSymbol(); }

template <class T>
napi_status isOfClass(napi_env env, napi_value value, bool* result) {
  return plainly(env, {value, result}, [&] { return give(result, dynamicCast<T>(valueOf(value)) != nullptr); });
}

napi_status setIntegrity(napi_env env, napi_value object, Integrity level) {
  return onObject(env, object, {}, [&](Object* target) -> Status {
    TRY(setIntegrityLevel(target, level));
    return napi_ok;
  });
}

BigInt* tagOf(const napi_type_tag* tag) { return BigInt::fromLimbs(false, std::array{tag->lower, tag->upper}); }

}  // namespace

Status jsnap::addon::defineProperty(napi_env env, Object* target, const napi_property_descriptor& property,
                                    Value owner) {
  if (property.utf8name == nullptr && (property.name == nullptr || !isName(property.name))) return napi_name_expected;
  const PropertyKey key = TRY(property.utf8name != nullptr ? keyOf(property.utf8name) : keyOf(property.name));
  static_assert(napi_writable == +attr::kWritable && napi_enumerable == +attr::kEnumerable &&
                napi_configurable == +attr::kConfigurable);
  const Attributes attributes = property.attributes & attr::kDefault;
  String* name = owner.isObject() && !key.isSymbol() ? key.toValue().asString() : &*roots().emptyString;
  const auto functionOf = [&](napi_callback callback, Value receivers) {
    return callback != nullptr ? createCallback(env, callback, property.data, name, receivers) : Value::undefined();
  };
  PropertyDescriptor wanted;
  if (property.getter != nullptr || property.setter != nullptr) {
    wanted = PropertyDescriptor::accessor(functionOf(property.getter, {}), functionOf(property.setter, {}),
                                          attributes & ~attr::kWritable);
  } else if (property.method != nullptr) {
    wanted = PropertyDescriptor::data(functionOf(property.method, owner), attributes);
  } else {
    wanted = PropertyDescriptor::data(property.value != nullptr ? valueOf(property.value) : Value(), attributes);
  }
  return TRY(defineOwnProperty(target, key, wanted, OnRefusal::ReturnFalse)) ? napi_ok : napi_invalid_arg;
}

napi_status napi_get_global(napi_env env, napi_value* result) {
  return plainly(env, {result}, [&] { return give(result, realm()->globalThis.get()); });
}
napi_status napi_create_object(napi_env env, napi_value* result) {
  return plainly(env, {result}, [&] { return give(result, createPlainObject()); });
}
napi_status napi_create_array(napi_env env, napi_value* result) {
  return napi_create_array_with_length(env, 0, result);
}
napi_status napi_create_array_with_length(napi_env env, size_t length, napi_value* result) {
  return plainly(env, {result}, [&] {
    return give(result, Array::createWithHoles(std::max(static_cast<int32_t>(length), 0),
                                               intrinsic(Intrinsic::ArrayPrototype)));
  });
}
napi_status napi_is_array(napi_env env, napi_value value, bool* result) { return isOfClass<Array>(env, value, result); }
napi_status napi_is_date(napi_env env, napi_value value, bool* result) {
  return isOfClass<DateObject>(env, value, result);
}
napi_status napi_is_error(napi_env env, napi_value value, bool* result) {
  return isOfClass<ErrorObject>(env, value, result);
}

napi_status napi_get_array_length(napi_env env, napi_value value, uint32_t* result) {
  return running(env, {value, result}, [&] {
    const auto* array = dynamicCast<Array>(valueOf(value));
    return array != nullptr ? give(result, array->length()) : napi_array_expected;
  });
}

napi_status napi_create_date(napi_env env, double time, napi_value* result) {
  return running(env, {result}, [&]() -> Status {
    return give(result, TRY(construct(realm()->internal("$Date"), {Value::number(time)})));
  });
}

napi_status napi_get_date_value(napi_env env, napi_value value, double* result) {
  return running(env, {value, result}, [&] {
    const auto* date = dynamicCast<DateObject>(valueOf(value));
    return date != nullptr ? give(result, date->time()) : napi_date_expected;
  });
}

napi_status napi_set_property(napi_env env, napi_value object, napi_value key, napi_value value) {
  return setAt(env, object, key, value);
}
napi_status napi_get_property(napi_env env, napi_value object, napi_value key, napi_value* result) {
  return getAt(env, object, key, result);
}
napi_status napi_has_property(napi_env env, napi_value object, napi_value key, bool* result) {
  return hasAt(env, object, key, result);
}
napi_status napi_delete_property(napi_env env, napi_value object, napi_value key, bool* result) {
  return deleteAt(env, object, key, result);
}
napi_status napi_set_named_property(napi_env env, napi_value object, const char* name, napi_value value) {
  return setAt(env, object, name, value);
}
napi_status napi_get_named_property(napi_env env, napi_value object, const char* name, napi_value* result) {
  return getAt(env, object, name, result);
}
napi_status napi_has_named_property(napi_env env, napi_value object, const char* name, bool* result) {
  return hasAt(env, object, name, result);
}
napi_status napi_set_element(napi_env env, napi_value object, uint32_t index, napi_value value) {
  return setAt(env, object, index, value);
}
napi_status napi_get_element(napi_env env, napi_value object, uint32_t index, napi_value* result) {
  return getAt(env, object, index, result);
}
napi_status napi_has_element(napi_env env, napi_value object, uint32_t index, bool* result) {
  return hasAt(env, object, index, result);
}
napi_status napi_delete_element(napi_env env, napi_value object, uint32_t index, bool* result) {
  return deleteAt(env, object, index, result);
}

napi_status napi_has_own_property(napi_env env, napi_value object, napi_value key, bool* result) {
  return onObject(env, object, {key, result}, [&](Object* target) -> Status {
    return isName(key) ? give(result, TRY(hasOwnProperty(target, TRY(keyOf(key))))) : napi_name_expected;
  });
}

napi_status napi_define_properties(napi_env env, napi_value object, size_t count,
                                   const napi_property_descriptor* properties) {
  return onObject(env, object, {}, [&](Object* target) -> Status {
    if (count != 0 && properties == nullptr) return napi_invalid_arg;
    for (const napi_property_descriptor& property : std::span(properties, count)) {
      if (const Status status = defineProperty(env, target, property); status.code != napi_ok) return status;
    }
    return napi_ok;
  });
}

napi_status napi_get_all_property_names(napi_env env, napi_value object, napi_key_collection_mode mode,
                                        napi_key_filter filter, napi_key_conversion conversion, napi_value* result) {
  return onObject(env, object, {result}, [&](Object* target) -> Status {
    if (mode > napi_key_own_only || conversion > napi_key_numbers_to_strings) return napi_invalid_arg;
    return give(result,
                TRY(callHook("propertyNames", {target, Value::boolean(mode == napi_key_own_only), Value::int32(filter),
                                               Value::boolean(conversion == napi_key_keep_numbers)})));
  });
}

napi_status napi_get_property_names(napi_env env, napi_value object, napi_value* result) {
  return onObject(env, object, {result}, [&](Object* target) -> Status {
    const Enumeration* names = TRY(enumerate(target));
    return give(result, Array::create(names->keys->span().first(names->count)));
  });
}

napi_status napi_get_prototype(napi_env env, napi_value object, napi_value* result) {
  return onObject(env, object, {result}, [&](Object* target) -> Status {
    return give(result, Value::objectOrNull(TRY(getPrototypeOf(target))));
  });
}

napi_status napi_instanceof(napi_env env, napi_value object, napi_value constructor, bool* result) {
  if (result != nullptr) *result = false;
  return onObject(env, constructor, {object, result}, [&](Object* target) -> Status {
    if (target->isCallable()) return give(result, TRY(instanceOf(valueOf(object), target)));
    throwCoded(ErrorType::TypeError, "ERR_NAPI_CONS_FUNCTION", "Constructor must be a function");
    return Status::threwFor(napi_function_expected);
  });
}

napi_status napi_object_freeze(napi_env env, napi_value object) { return setIntegrity(env, object, Integrity::Frozen); }
napi_status napi_object_seal(napi_env env, napi_value object) { return setIntegrity(env, object, Integrity::Sealed); }

napi_status napi_type_tag_object(napi_env env, napi_value object, const napi_type_tag* tag) {
  return onObject(env, object, {tag}, [&](Object* target) -> Status {
    if (!peekOwn(target, slot("$typeTag")).isUndefined()) return napi_invalid_arg;
    defineDirectly(target, slot("$typeTag"), tagOf(tag));
    return napi_ok;
  });
}

napi_status napi_check_object_type_tag(napi_env env, napi_value object, const napi_type_tag* tag, bool* result) {
  return onObject(env, object, {tag, result}, [&](Object* target) {
    return give(result, strictlyEqual(peekOwn(target, slot("$typeTag")), tagOf(tag)));
  });
}

extern "C" NAPI_EXTERN napi_status node_api_set_prototype(napi_env env, napi_value object, napi_value prototype) {
  return onObject(env, object, {prototype}, [&](Object* target) -> Status {
    const Value wanted = valueOf(prototype);
    if (!wanted.isObject() && !wanted.isNull()) return napi_generic_failure;
    return TRY(setPrototypeOf(target, wanted.isObject() ? wanted.asObject() : nullptr, OnRefusal::ReturnFalse))
               ? napi_ok
               : napi_generic_failure;
  });
}

extern "C" NAPI_EXTERN napi_status node_api_create_object_with_properties(napi_env env, napi_value prototype,
                                                                          const napi_value* names,
                                                                          const napi_value* values, size_t count,
                                                                          napi_value* result) {
  return plainly(env, {result}, [&]() -> Status {
    if (count != 0 && (names == nullptr || values == nullptr)) return napi_invalid_arg;
    if (!std::all_of(names, names + count, isName)) return napi_name_expected;
    const bool inherits = prototype != nullptr && valueOf(prototype).isObject();
    Object* object = Object::create(inherits ? valueOf(prototype).asObject() : nullptr);
    for (size_t i = 0; i < count; i++) TRY(createDataProperty(object, TRY(keyOf(names[i])), valueOf(values[i])));
    return give(result, object);
  });
}

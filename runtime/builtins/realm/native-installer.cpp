#include "runtime/builtins/realm/native-installer.h"

#include <string>

#include "runtime/interpreter/native.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

String* atomOf(std::string_view text) { return atomize(String::fromLatin1(text)); }

Name* keyOfPart(std::string_view part) {
  if (!part.starts_with("@@")) return atomOf(part);
  return peekOwn(realm()->internal("$wellKnownSymbols").asObject(), atomOf(part.substr(2))).asSymbol();
}

Object* rootOf(std::string_view path) { return path.starts_with('$') ? &*realm()->internals : &*realm()->global; }

struct Place {
  Object* holder;  // Null if it is missing and was not to be made.
  std::string_view name;
};

Place placeOf(std::string_view path, bool makeMissing) {
  Object* holder = rootOf(path);
  for (size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.')) {
    Name* key = keyOfPart(path.substr(0, dot));
    path.remove_prefix(dot + 1);
    if (const Value next = peekOwn(holder, key); next.isObject()) {
      holder = next.asObject();
    } else if (makeMissing) {
      Object* made = createPlainObject(0);
      makeDictionary(made);
      defineDirectly(holder, key, made, attr::kHidden);
      holder = made;
    } else {
      return {};
    }
  }
  return {holder, path};
}

void givePrototype(Function* constructor, std::string_view name) {
  makeDictionary(constructor);
  const std::string internalName = name.starts_with('$') ? std::string(name) : "$" + std::string(name);
  Object* internals = &*realm()->internals;
  defineDirectly(internals, atomOf(internalName), constructor);
  // The one constructor whose instances have no prototype of their own.
  if (name == "Proxy") {
    constructor->prototypeProperty = Value::undefined();
    return removeNamed(constructor, COMMON_ATOM(prototype));
  }

  String* prototypeName = atomOf(internalName + "Prototype");
  if (peekOwn(internals, prototypeName).isUndefined()) defineDirectly(internals, prototypeName, createPlainObject(0));
  Object* prototype = peekOwn(internals, prototypeName).asObject();
  defineDirectly(constructor, COMMON_ATOM(prototype), prototype, 0);
  defineDirectly(prototype, COMMON_ATOM(constructor), constructor, attr::kHidden);
}

void installAccessorHalf(const Place& place, Function* function, bool isGetter) {
  Name* key = keyOfPart(place.name);
  const OwnProperty current = findNamed(place.holder, key);
  Accessor* accessor = current.isAccessor() ? current.value().as<Accessor>() : Accessor::create(nullptr, nullptr);
  (isGetter ? accessor->getter : accessor->setter) = function;
  defineDirectly(place.holder, key, Value::internal(accessor), attr::kAccessor | attr::kConfigurable);
}

void install(const NativeRow& row) {
  const std::string_view path = row.info->path;
  if (path.starts_with('-')) return;
  Function* function = createNativeFunction(row);
  if (path.starts_with("get ") || path.starts_with("set "))
    return installAccessorHalf(placeOf(path.substr(4), true), function, path.starts_with('g'));
  const Place place = placeOf(path, true);
  if (isConstructor(function)) givePrototype(function, place.name);
  defineDirectly(place.holder, keyOfPart(place.name), function, attr::kHidden);
}

}  // namespace

void installNatives() {
  // Constructors first, since the other paths go through them.
  for (const bool constructors : {true, false}) {
    for (const NativeRow& row : allNatives()) {
      if (((row.info->flags & kConstructor) != 0) == constructors) install(row);
    }
  }
}

Value peekPath(std::string_view path) {
  const Place place = placeOf(path, false);
  return place.holder != nullptr ? peekOwn(place.holder, keyOfPart(place.name)) : Value::undefined();
}

}  // namespace jsnap

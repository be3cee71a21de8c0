// Node-API: an add-on's functions and classes, and its calls into JavaScript.
#include "runtime/interpreter/native-library.h"
#include "runtime/node/addon/library/environment.h"

using namespace jsnap;
using namespace jsnap::addon;

struct napi_callback_info__ {
  Args args;
  Value receiver;
  void* data;
};

namespace {

struct Callback {
  napi_env env;
  napi_callback function;
  void* data;
};

/// What a function's context holds after the address of callCallback.
enum Slot : uint8_t { kCallback = 1, kOwner };

Result<Value> receiverOf(Args args, Value owner) {
  if (!args.newTarget().isUndefined()) {
    Object* instance = TRY(createReceiver(args.newTarget().asObject()));
    defineDirectly(instance, slot("$addonClass"), args.callee());
    return instance;
  }
  Object* receiver = args.thisValue().isNullish() ? &*realm()->globalThis : TRY(toObject(args.thisValue()));
  if (owner.isObject() && peekOwn(receiver, slot("$addonClass")) != owner) return throwTypeError("Illegal invocation");
  return receiver;
}

Result<Value> callCallback(Args args) {
  TRY(checkStack());
  const HeapValue* slots = args.callee()->context->slots();
  const Callback& callback = *slots[kCallback].as<Bytes>()->data<Callback>();
  napi_callback_info__ info{args, TRY(receiverOf(args, slots[kOwner])), callback.data};
  napi_value returned = nullptr;
  TRY(callAddon(callback.env, [&] { returned = callback.function(callback.env, &info); }));
  const Value result = returned != nullptr ? valueOf(returned) : Value::undefined();
  return args.newTarget().isUndefined() || result.isObject() ? result : info.receiver;
}

/// Calls `use` with the values of the handles.
template <class Use>
[[gnu::always_inline]] inline Status withArguments(napi_value callee, size_t count, const napi_value* handles,
                                                   Use use) {
  if ((count != 0 && handles == nullptr) || !isCallable(valueOf(callee))) return napi_invalid_arg;
  if (Value few[8]; count <= std::size(few)) {
    std::transform(handles, handles + count, few, valueOf);
    return use(std::span<const Value>(few, count));
  }
  ValueList values;
  for (const napi_value handle : std::span(handles, count)) values.push(valueOf(handle));
  return use(values.span());
}

}  // namespace

Function* jsnap::addon::createCallback(napi_env env, napi_callback callback, void* data, String* name, Value owner) {
  const Callback record{env, callback, data};
  Function* function =
      createNativeClosure(callCallback, {Value::internal(Bytes::copyOf(&record, sizeof record)), owner});
  function->code->name = atomize(name);
  return function;
}

napi_status napi_create_function(napi_env env, const char* name, size_t length, napi_callback callback, void* data,
                                 napi_value* result) {
  return running(env, {reinterpret_cast<void*>(callback), result}, [&]() -> Status {
    const auto text = textAt(name, name != nullptr ? length : 0);
    return text ? give(result, createCallback(env, callback, data, String::fromUtf8(*text))) : napi_invalid_arg;
  });
}

napi_status napi_define_class(napi_env env, const char* name, size_t length, napi_callback callback, void* data,
                              size_t count, const napi_property_descriptor* properties, napi_value* result) {
  return running(env, {name, reinterpret_cast<void*>(callback), result}, [&]() -> Status {
    const auto text = textAt(name, length);
    if (!text || (count != 0 && properties == nullptr)) return napi_invalid_arg;
    Function* constructor = createCallback(env, callback, data, String::fromUtf8(*text));
    Object* prototype = TRY(get(constructor, COMMON_ATOM(prototype))).asObject();
    for (const napi_property_descriptor& property : std::span(properties, count)) {
      const Status status = (property.attributes & napi_static) != 0
                                ? defineProperty(env, constructor, property)
                                : defineProperty(env, prototype, property, constructor);
      if (status.code != napi_ok) return status;
    }
    return give(result, constructor);
  });
}

napi_status napi_get_cb_info(napi_env env, napi_callback_info info, size_t* count, napi_value* values,
                             napi_value* receiver, void** data) {
  return plainly(env, {info}, [&]() -> Status {
    if (values != nullptr && count == nullptr) return napi_invalid_arg;
    for (uint32_t i = 0; values != nullptr && i < *count; i++) values[i] = borrow(info->args[i]);
    if (receiver != nullptr) *receiver = borrow(info->receiver);
    giveIfWanted(count, info->args.count);
    return giveIfWanted(data, info->data);
  });
}

napi_status napi_get_new_target(napi_env env, napi_callback_info info, napi_value* result) {
  return plainly(env, {info, result}, [&] {
    *result = info->args.newTarget().isUndefined() ? nullptr : handleOf(info->args.newTarget());
    return napi_ok;
  });
}

napi_status napi_call_function(napi_env env, napi_value receiver, napi_value callee, size_t count,
                               const napi_value* handles, napi_value* result) {
  return running(env, {receiver, callee}, [&] {
    return withArguments(callee, count, handles, [&](std::span<const Value> values) -> Status {
      return giveIfWanted(result, TRY(call(valueOf(callee), valueOf(receiver), values)));
    });
  });
}

napi_status napi_new_instance(napi_env env, napi_value callee, size_t count, const napi_value* handles,
                              napi_value* result) {
  return running(env, {callee, result}, [&] {
    return withArguments(callee, count, handles, [&](std::span<const Value> values) -> Status {
      return give(result, TRY(construct(valueOf(callee), values, valueOf(callee))));
    });
  });
}

napi_status napi_run_script(napi_env env, napi_value script, napi_value* result) {
  return running(env, {script, result}, [&]() -> Status {
    if (!valueOf(script).isString()) return napi_string_expected;
    const Result<Value> outcome = callHook("runScript", {valueOf(script)});
    return outcome.threw() ? Status::threwFor(napi_generic_failure) : give(result, *outcome);
  });
}

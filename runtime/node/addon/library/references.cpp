// Node-API: what keeps values alive, and what is tied to their lives: scopes, references, wraps and externals.
#include "runtime/node/addon/library/environment.h"

using namespace jsnap;
using namespace jsnap::addon;

/// What an object's `$wrap` holds.
struct Wrap {
  void* data;
  napi_ref reference;  // While there is one.
};

/// Strong while its count is above zero.
struct napi_ref__ final : WeakReference {
  /// It calls the add-on's finalizer, and then ends a reference that the add-on was not given.
  struct Ending : Finalizer {
    using Finalizer::Finalizer;
    Result<> call() override {
      const std::unique_ptr<napi_ref__> unowned(reference->isOwned ? nullptr : reference);
      reference->watch({});
      reference->strong.set({});
      return Finalizer::call();
    }
    napi_ref reference = nullptr;
  };

  napi_ref__(Value value, uint32_t count) : count(count) {
    strong.set(value);
    watch(value);
    if (count == 0) weaken();
  }

  static napi_ref withFinalizer(napi_env env, Value value, napi_finalize callback, void* data, void* hint,
                                napi_ref* result) {
    auto* reference = new napi_ref__(value, 0);
    reference->isOwned = result != nullptr;
    reference->ending.emplace(env, callback, data, hint).reference = reference;
    giveIfWanted(result, reference);
    return reference;
  }

  ~napi_ref__() override {
    if (wrap.get().isInternal()) wrap.get().as<Bytes>()->data<Wrap>()->reference = nullptr;
  }

  void setWrap(Bytes* record) {
    wrap.set(Value::internal(record));
    record->data<Wrap>()->reference = this;
  }

  void weaken() {
    const bool canBeWeak = strong.get().isObject() || strong.get().isSymbol();
    isEmpty = !canBeWeak;
    strong.set({});
  }
  bool hasValue() const { return !isEmpty && (count != 0 || !get().isUndefined()); }

  void finalize() override {
    if (ending) ending->queue();
  }

  uint32_t count;
  bool isEmpty = false;
  bool isOwned = true;
  Persistent strong;
  Persistent wrap;
  std::optional<Ending> ending;
};

namespace {

/// A scope's handle is the height of the stack of handles when it opened, plus one. An escapable one has a hole below.
template <class Scope>
napi_status openScope(napi_env env, Scope* result, bool isEscapable) {
  return plainly(env, {result}, [&] {
    if (isEscapable) appendElement(host->handles.get().asObject(), Value::hole());
    host->scopeDepth++;
    return give(result, std::bit_cast<Scope>(uintptr_t{host->handleStack().length} + 1));
  });
}

uint32_t heightOf(const void* scope) { return reinterpret_cast<uintptr_t>(scope) - 1; }

napi_status closeScope(napi_env env, const void* scope) {
  return plainly(env, {scope}, [&] {
    if (host->scopeDepth == 0) return napi_handle_scope_mismatch;
    host->scopeDepth--;
    host->handleStack().length = std::min(host->handleStack().length, heightOf(scope));
    return napi_ok;
  });
}

napi_status unwrap(napi_env env, napi_value object, void** result, bool removes) {
  return running(env, {object}, [&]() -> Status {
    if (!valueOf(object).isObject() || (result == nullptr && !removes)) return napi_invalid_arg;
    const Value wrap = peekOwn(valueOf(object).asObject(), slot("$wrap"));
    if (wrap.isUndefined()) return napi_invalid_arg;
    const auto [data, reference] = *wrap.as<Bytes>()->data<Wrap>();
    if (removes) defineDirectly(valueOf(object).asObject(), slot("$wrap"), Value::undefined());
    if (removes && reference != nullptr) {
      reference->ending.reset();
      if (!reference->isOwned) delete reference;
    }
    return giveIfWanted(result, data);
  });
}

}  // namespace

void jsnap::addon::addFinalizer(napi_env env, Value value, napi_finalize callback, void* data, void* hint) {
  if (callback != nullptr) napi_ref__::withFinalizer(env, value, callback, data, hint, nullptr);
}

napi_status napi_open_handle_scope(napi_env env, napi_handle_scope* result) { return openScope(env, result, false); }
napi_status napi_open_escapable_handle_scope(napi_env env, napi_escapable_handle_scope* result) {
  return openScope(env, result, true);
}
napi_status napi_close_handle_scope(napi_env env, napi_handle_scope scope) { return closeScope(env, scope); }
napi_status napi_close_escapable_handle_scope(napi_env env, napi_escapable_handle_scope scope) {
  return closeScope(env, scope);
}

napi_status napi_escape_handle(napi_env env, napi_escapable_handle_scope scope, napi_value value, napi_value* result) {
  return plainly(env, {scope, value, result}, [&] {
    HeapValue& place = host->handleStack().data()[heightOf(scope) - 1];
    if (!place.isHole()) return napi_escape_called_twice;
    place = valueOf(*result = value);
    return napi_ok;
  });
}

napi_status napi_create_reference(napi_env env, napi_value handle, uint32_t count, napi_ref* result) {
  constexpr int32_t kFirstWithPrimitives = 10;
  return plainly(env, {handle, result}, [&]() -> Status {
    const Value value = valueOf(handle);
    if (env->version < kFirstWithPrimitives && !value.isObject() && !value.isSymbol()) return napi_invalid_arg;
    return give(result, new napi_ref__(value, count));
  });
}

napi_status napi_delete_reference(napi_env env, napi_ref reference) {
  return plainly(env, {reference}, [&] {
    delete reference;
    return napi_ok;
  });
}

napi_status napi_reference_ref(napi_env env, napi_ref reference, uint32_t* result) {
  return plainly(env, {reference}, [&] {
    if (reference->hasValue() && reference->count++ == 0) reference->strong.set(reference->get());
    return giveIfWanted(result, reference->count);
  });
}

napi_status napi_reference_unref(napi_env env, napi_ref reference, uint32_t* result) {
  return plainly(env, {reference}, [&]() -> Status {
    if (reference->count == 0) return napi_generic_failure;
    if (--reference->count == 0) reference->weaken();
    return giveIfWanted(result, reference->count);
  });
}

napi_status napi_get_reference_value(napi_env env, napi_ref reference, napi_value* result) {
  return plainly(env, {reference, result}, [&] {
    *result = reference->hasValue() ? handleOf(reference->get()) : nullptr;
    return napi_ok;
  });
}

napi_status napi_add_finalizer(napi_env env, napi_value object, void* data, napi_finalize callback, void* hint,
                               napi_ref* result) {
  return plainly(env, {object, reinterpret_cast<void*>(callback)}, [&] {
    if (!valueOf(object).isObject()) return napi_invalid_arg;
    napi_ref__::withFinalizer(env, valueOf(object), callback, data, hint, result);
    return napi_ok;
  });
}

napi_status napi_wrap(napi_env env, napi_value object, void* data, napi_finalize callback, void* hint,
                      napi_ref* result) {
  return running(env, {object}, [&] {
    const Value value = valueOf(object);
    if (!value.isObject() || !peekOwn(value.asObject(), slot("$wrap")).isUndefined()) return napi_invalid_arg;
    if (result != nullptr && callback == nullptr) return napi_invalid_arg;
    const Wrap wrap{data, nullptr};
    Bytes* record = Bytes::copyOf(&wrap, sizeof wrap);
    defineDirectly(value.asObject(), slot("$wrap"), Value::internal(record));
    if (callback == nullptr) return napi_ok;
    napi_ref__::withFinalizer(env, value, callback, data, hint, result)->setWrap(record);
    return napi_ok;
  });
}

napi_status napi_unwrap(napi_env env, napi_value object, void** result) { return unwrap(env, object, result, false); }
napi_status napi_remove_wrap(napi_env env, napi_value object, void** result) {
  return unwrap(env, object, result, true);
}

napi_status napi_create_external(napi_env env, void* data, napi_finalize callback, void* hint, napi_value* result) {
  return running(env, {result}, [&]() -> Status {
    Object* external = Object::create(nullptr);
    defineDirectly(external, slot("$external"), BigInt::fromInt64(reinterpret_cast<intptr_t>(data)));
    TRY(preventExtensions(external, OnRefusal::Throw));
    addFinalizer(env, external, callback, data, hint);
    return give(result, external);
  });
}

napi_status napi_get_value_external(napi_env env, napi_value value, void** result) {
  return plainly(env, {value, result}, [&]() -> Status {
    const Value address = valueOf(value).isObject() ? peekOwn(valueOf(value).asObject(), slot("$external")) : Value();
    if (!address.isBigInt()) return napi_invalid_arg;
    bool isLossless = false;
    return napi_get_value_bigint_int64(env, borrow(address), reinterpret_cast<int64_t*>(result), &isLossless);
  });
}

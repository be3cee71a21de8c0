// Node-API: promises, work on the thread pool, and callbacks from an add-on's own events.
#include "runtime/node/addon/library/environment.h"

using namespace jsnap;
using namespace jsnap::addon;

struct napi_deferred__ {
  Persistent promise;
};

struct napi_async_context__ : AsyncScope {
  using AsyncScope::AsyncScope;
};

struct napi_callback_scope__ {
  Persistent entered;
};

struct napi_async_work__ final : Task {
  explicit napi_async_work__(Value announced) : scope(announced) {}
  Result<bool> run() override {
    // The callback may delete this.
    if (complete != nullptr) TRY(callAddon(env, [this] { complete(env, status, data); }));
    return false;
  }

  napi_env env;
  napi_async_execute_callback execute;
  napi_async_complete_callback complete;
  void* data;
  AsyncScope scope;
  napi_status status = napi_ok;
  uv_work_t request{};
};

namespace {

napi_status settle(napi_env env, napi_deferred deferred, napi_value value, AtomLiteral how) {
  return running(env, {deferred, value}, [&]() -> Status {
    const std::unique_ptr<napi_deferred__> owned(deferred);
    TRY(call(realm()->internal(how), Value::undefined(), {deferred->promise.get(), valueOf(value)}));
    return napi_ok;
  });
}

Result<napi_callback_scope> openCallbackScope(napi_async_context context) {
  const Value entered = TRY(callHook("enterScope", {context != nullptr ? context->get() : Value::undefined()}));
  host->callDepth++;
  return new napi_callback_scope__{Persistent(entered)};
}

Result<> closeCallbackScope(napi_callback_scope scope) {
  const std::unique_ptr<napi_callback_scope__> owned(scope);
  host->callDepth--;
  if (!host->canRunJavaScript) return {};
  TRY(callHook("leaveScope", {scope->entered.get()}));
  if (host->callDepth != 0) return {};
  // libuv has called the add-on itself. The program may have set a timer since the wait was timed.
  uv_stop(mainLoop());
  host->callDepth++;
  const Result<Value> drained = callHook("drainQueues");
  host->callDepth--;
  return drained.threw() ? Result<>(Thrown{}) : Result<>();
}

}  // namespace

napi_status napi_create_promise(napi_env env, napi_deferred* deferred, napi_value* promise) {
  return running(env, {deferred, promise}, [&]() -> Status {
    give(promise, TRY(call(realm()->internal("$newPromise"), Value::undefined())));
    return give(deferred, new napi_deferred__{Persistent(valueOf(*promise))});
  });
}

napi_status napi_resolve_deferred(napi_env env, napi_deferred deferred, napi_value value) {
  return settle(env, deferred, value, "$resolvePromise");
}
napi_status napi_reject_deferred(napi_env env, napi_deferred deferred, napi_value value) {
  return settle(env, deferred, value, "$rejectPromise");
}

napi_status napi_is_promise(napi_env env, napi_value value, bool* result) {
  return plainly(env, {value, result}, [&] {
    return give(result,
                valueOf(value).isObject() && !peekOwn(valueOf(value).asObject(), slot("$promiseState")).isUndefined());
  });
}

napi_status napi_create_async_work(napi_env env, napi_value resource, napi_value name,
                                   napi_async_execute_callback execute, napi_async_complete_callback complete,
                                   void* data, napi_async_work* result) {
  return plainly(env, {name, reinterpret_cast<void*>(execute), result}, [&]() -> Status {
    const Value scope = TRY(AsyncScope::announce(resource, name));
    auto* work = new napi_async_work__(scope);
    work->env = env;
    work->execute = execute;
    work->complete = complete;
    work->data = data;
    work->request.data = work;
    return give(result, work);
  });
}

napi_status napi_delete_async_work(napi_env env, napi_async_work work) {
  return plainly(env, {work}, [&] {
    delete work;
    return napi_ok;
  });
}

napi_status napi_queue_async_work(napi_env env, napi_async_work work) {
  const auto execute = [](uv_work_t* request) {
    const auto* self = static_cast<napi_async_work>(request->data);
    self->execute(self->env, self->data);
  };
  const auto done = [](uv_work_t* request, int status) {
    auto* self = static_cast<napi_async_work>(request->data);
    self->status = status == UV_ECANCELED ? napi_cancelled : napi_ok;
    if (host->canRunJavaScript) return self->schedule(self->scope.get());
    if (self->run().threw()) takeException();
  };
  return plainly(env, {work}, [&] {
    return uv_queue_work(mainLoop(), &work->request, execute, done) == 0 ? napi_ok : napi_generic_failure;
  });
}

napi_status napi_cancel_async_work(napi_env env, napi_async_work work) {
  return plainly(env, {work}, [&] {
    return uv_cancel(reinterpret_cast<uv_req_t*>(&work->request)) == 0 ? napi_ok : napi_generic_failure;
  });
}

napi_status napi_async_init(napi_env env, napi_value resource, napi_value name, napi_async_context* result) {
  return plainly(env, {name, result}, [&]() -> Status {
    const Value scope = TRY(AsyncScope::announce(resource, name));
    return give(result, new napi_async_context__(scope));
  });
}

napi_status napi_async_destroy(napi_env env, napi_async_context context) {
  return plainly(env, {context}, [&] {
    delete context;
    return napi_ok;
  });
}

napi_status napi_open_callback_scope(napi_env env, napi_value /*resource*/, napi_async_context context,
                                     napi_callback_scope* result) {
  return plainly(env, {result}, [&]() -> Status { return give(result, TRY(openCallbackScope(context))); });
}

napi_status napi_close_callback_scope(napi_env env, napi_callback_scope scope) {
  return plainly(env, {scope}, [&]() -> Status {
    if (host->callDepth == 0) return napi_callback_scope_mismatch;
    TRY(closeCallbackScope(scope));
    return napi_ok;
  });
}

napi_status napi_make_callback(napi_env env, napi_async_context context, napi_value receiver, napi_value callee,
                               size_t count, const napi_value* handles, napi_value* result) {
  return running(env, {receiver, callee}, [&]() -> Status {
    const Result<Object*> object = toObject(valueOf(receiver));
    if (object.threw()) return Status::threwFor(napi_object_expected);
    napi_callback_scope scope = TRY(openCallbackScope(context));
    const napi_status status = napi_call_function(env, handleOf(*object), callee, count, handles, result);
    TRY(closeCallbackScope(scope));
    return status;
  });
}

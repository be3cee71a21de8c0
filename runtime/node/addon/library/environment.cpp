// The life of add-ons' environments: tasks, finalizers, instance data, clean-up hooks, and the last error.
#include "runtime/node/addon/library/environment.h"

#include "runtime/heap/allocator.h"

namespace jsnap::addon {

constinit thread_local Host* host = nullptr;

namespace {

struct RunFinalizers : Task {
  Result<bool> run() override {
    if (host->due.empty()) return false;
    const Result<> outcome = host->due.front()->call();
    if (!outcome.threw()) return true;
    schedule();
    return Thrown{};
  }
};

}  // namespace

void Task::schedule(Value scope) { post(mainLoop(), host->hooks.get(), numberOf(this), scope); }

Result<Value> AsyncScope::announce(napi_value resource, napi_value name) {
  return callHook("createScope", {resource != nullptr ? valueOf(resource) : Value::undefined(), valueOf(name)});
}

AsyncScope::~AsyncScope() {
  if (host->canRunJavaScript && callHook("destroyScope", {scope_.get()}).threw()) takeException();
}

Result<Value> callHook(AtomLiteral name, std::initializer_list<Value> arguments) {
  return call(peekOwn(host->hooks.get().asObject(), atom(name)), Value::undefined(), arguments);
}

void startHost(Value hooks) {
  if (host != nullptr) return;
  host = new Host();
  host->hooks.set(hooks);
  host->handles.set(Array::create(64));
}

Finalizer::Finalizer(napi_env env, napi_finalize callback, void* data, void* hint)
    : env(env), callback(callback), data(data), hint(hint), list_(&host->waiting) {
  place_ = list_->insert(list_->end(), this);
  if (host->finalizerSignal != nullptr || !host->canRunJavaScript) return;
  Handle* signal = host->finalizerSignal = new Handle();
  signal->owner.set(host->hooks.get());
  uv_async_init(mainLoop(), signal->uv<uv_async_t>(), [](uv_async_t*) {
    static RunFinalizers task;
    uv_unref(host->finalizerSignal->uv());
    task.schedule();
  });
  uv_unref(signal->uv());
}

Finalizer::~Finalizer() {
  if (list_ != nullptr) list_->erase(place_);
}

void Finalizer::queue() {
  if (list_ == nullptr) return;
  host->due.splice(host->due.end(), *std::exchange(list_, &host->due), place_);
  if (!host->canRunJavaScript) return;
  uv_ref(host->finalizerSignal->uv());
  uv_async_send(host->finalizerSignal->uv<uv_async_t>());
}

Result<> Finalizer::call() {
  std::exchange(list_, nullptr)->erase(place_);
  if (callback == nullptr) return {};
  return callAddon(env, [this] { callback(env, data, hint); });
}

/// (a Task): whether to run it again.
NATIVE(runTask, "runTask", 1, kLooks) { return Value::boolean(TRY(addressOf<Task>(args[0])->run())); }

/// At the end of a thread. Hooks come first, the newest first, and then every finalizer that is left.
NATIVE(tearDown, "tearDown", 0, kLooks) {
  host->canRunJavaScript = false;
  const ForeignCall foreign;
  while (!host->cleanupHooks.empty()) {
    const CleanupHook hook = host->cleanupHooks.back();
    host->cleanupHooks.pop_back();
    hook.callback(hook.argument);
  }
  while (host->pendingCleanups != 0 && uv_run(mainLoop(), UV_RUN_ONCE) != 0) {
  }
  while (!host->due.empty() || !host->waiting.empty()) {
    if ((host->due.empty() ? host->waiting.back() : host->due.front())->call().threw()) takeException();
  }
  return Value::undefined();
}

}  // namespace jsnap::addon

using namespace jsnap;
using namespace jsnap::addon;

struct napi_async_cleanup_hook_handle__ {
  napi_async_cleanup_hook callback;
  void* argument;
  bool hasStarted = false;

  CleanupHook asHook() {
    const auto start = [](void* handle) {
      auto* self = static_cast<napi_async_cleanup_hook_handle>(handle);
      self->hasStarted = true;
      host->pendingCleanups++;
      self->callback(self, self->argument);
    };
    return {start, this};
  }
};

napi_status napi_get_last_error_info(napi_env env, const napi_extended_error_info** result) {
  static constexpr const char* kMessages[] = {nullptr,
                                              "Invalid argument",
                                              "An object was expected",
                                              "A string was expected",
                                              "A string or symbol was expected",
                                              "A function was expected",
                                              "A number was expected",
                                              "A boolean was expected",
                                              "An array was expected",
                                              "Unknown failure",
                                              "An exception is pending",
                                              "The async work item was cancelled",
                                              "napi_escape_handle already called on scope",
                                              "Invalid handle scope usage",
                                              "Invalid callback scope usage",
                                              "Thread-safe function queue is full",
                                              "Thread-safe function handle is closing",
                                              "A bigint was expected",
                                              "A date was expected",
                                              "An arraybuffer was expected",
                                              "A detachable arraybuffer was expected",
                                              "Main thread would deadlock",
                                              "External buffers are not allowed",
                                              "Cannot run JavaScript"};
  static_assert(std::size(kMessages) == napi_cannot_run_js + 1);
  if (env == nullptr) return napi_invalid_arg;
  if (result == nullptr) return env->lastError.error_code = napi_invalid_arg;
  env->lastError.error_message = kMessages[env->lastError.error_code];
  *result = &env->lastError;
  return napi_ok;
}

napi_status napi_set_instance_data(napi_env env, void* data, napi_finalize finalize, void* hint) {
  return plainly(env, {}, [&] {
    delete std::exchange(env->instanceData, new Finalizer(env, finalize, data, hint));
    return napi_ok;
  });
}

napi_status napi_get_instance_data(napi_env env, void** data) {
  return plainly(env, {data},
                 [&] { return give(data, env->instanceData != nullptr ? env->instanceData->data : nullptr); });
}

napi_status napi_add_env_cleanup_hook(napi_env env, napi_cleanup_hook hook, void* argument) {
  return plainly(env, {reinterpret_cast<void*>(hook)}, [&] {
    host->cleanupHooks.push_back({hook, argument});
    return napi_ok;
  });
}

napi_status napi_remove_env_cleanup_hook(napi_env env, napi_cleanup_hook hook, void* argument) {
  return plainly(env, {reinterpret_cast<void*>(hook)}, [&] {
    host->cleanupHooks.remove({hook, argument});
    return napi_ok;
  });
}

napi_status napi_add_async_cleanup_hook(napi_env env, napi_async_cleanup_hook hook, void* argument,
                                        napi_async_cleanup_hook_handle* result) {
  return plainly(env, {reinterpret_cast<void*>(hook)}, [&] {
    auto* handle = new napi_async_cleanup_hook_handle__{hook, argument};
    host->cleanupHooks.push_back(handle->asHook());
    return giveIfWanted(result, handle);
  });
}

napi_status napi_remove_async_cleanup_hook(napi_async_cleanup_hook_handle handle) {
  if (handle == nullptr) return napi_invalid_arg;
  host->pendingCleanups -= handle->hasStarted;
  host->cleanupHooks.remove(handle->asHook());
  delete handle;
  return napi_ok;
}

napi_status napi_adjust_external_memory(napi_env env, int64_t change, int64_t* total) {
  return plainly(env, {total}, [&] {
    const int64_t before = std::exchange(host->externalBytes, host->externalBytes + change);
    noteExternalBytes(std::max<int64_t>(host->externalBytes, 0) - std::max<int64_t>(before, 0));
    return give(total, host->externalBytes);
  });
}

napi_status napi_get_version(napi_env env, uint32_t* result) {
  return plainly(env, {result}, [&] { return give(result, NAPI_VERSION); });
}

napi_status napi_get_node_version(napi_env env, const napi_node_version** result) {
  return plainly(env, {result}, [&] {
    const Object* parts = peekOwn(host->hooks.get().asObject(), atom("nodeVersion")).asObject();
    const auto part = [&](size_t index) { return static_cast<uint32_t>(intOf(parts->elements->span()[index])); };
    static const napi_node_version version{part(0), part(1), part(2), "node"};
    return give(result, &version);
  });
}

napi_status napi_get_uv_event_loop(napi_env env, uv_loop_t** loop) {
  return plainly(env, {loop}, [&] { return give(loop, mainLoop()); });
}

napi_status node_api_get_module_file_name(napi_env env, const char** result) {
  return plainly(env, {result}, [&] { return give(result, env->fileUrl.c_str()); });
}

extern "C" NAPI_EXTERN napi_status node_api_post_finalizer(napi_env env, napi_finalize callback, void* data,
                                                           void* hint) {
  return plainly(env, {}, [&] {
    (new LoneFinalizer(env, callback, data, hint))->queue();
    return napi_ok;
  });
}

// What all of Node-API shares: an add-on's environment, handles, and the frame of each function.
#pragma once

#include <node_api.h>

#include <cstring>
#include <list>
#include <memory>
#include <string>

#include "runtime/code/foreign-frames.h"
#include "runtime/node/loop/loop.h"

namespace jsnap::addon {

/// Something for the event loop to do, as a callback of its own.
struct Task {
  virtual ~Task() = default;
  /// True to be run again, once ticks and jobs have had their turn.
  virtual Result<bool> run() = 0;
  void schedule(Value scope = {});
};

/// A resource of async_hooks, in whose scope an add-on calls back.
class AsyncScope {
 public:
  explicit AsyncScope(Value scope) : scope_(scope) {}
  AsyncScope(const AsyncScope&) = delete;
  AsyncScope& operator=(const AsyncScope&) = delete;
  ~AsyncScope();

  /// What the constructor takes. The resource may be null.
  static Result<Value> announce(napi_value resource, napi_value name);
  Value get() const { return scope_.get(); }

 private:
  Persistent scope_;
};

/// What is left to do for an add-on when a value dies, or at the latest with the environment.
class Finalizer {
 public:
  Finalizer(napi_env env, napi_finalize callback, void* data, void* hint);
  Finalizer(const Finalizer&) = delete;
  Finalizer& operator=(const Finalizer&) = delete;
  virtual ~Finalizer();

  /// From inside a collection too. The event loop then calls it.
  void queue();
  /// It may delete this.
  virtual Result<> call();

  napi_env const env;
  napi_finalize callback;
  void* data;
  void* hint;

 private:
  std::list<Finalizer*>* list_;
  std::list<Finalizer*>::iterator place_;
};

/// One that deletes itself, and then clears the pointer that `owner` names.
struct LoneFinalizer : Finalizer {
  using Finalizer::Finalizer;
  Result<> call() override {
    const std::unique_ptr<LoneFinalizer> self(this);
    if (owner != nullptr) *owner = nullptr;
    return Finalizer::call();
  }
  LoneFinalizer** owner = nullptr;
};

struct CleanupHook {
  void (*callback)(void*);
  void* argument;

  bool operator==(const CleanupHook&) const = default;
};

/// The add-ons' state of one thread.
struct Host {
  Persistent hooks;    // See addon/hooks.js.
  Persistent handles;  // An array: the cells that the open scopes keep.
  unsigned scopeDepth = 0;
  unsigned callDepth = 0;  // Of calls into add-ons, and of their callback scopes.
  bool canRunJavaScript = true;
  int64_t externalBytes = 0;
  std::list<Finalizer*> waiting;
  std::list<Finalizer*> due;
  Handle* finalizerSignal = nullptr;
  std::list<CleanupHook> cleanupHooks;
  unsigned pendingCleanups = 0;

  Elements& handleStack() const { return *handles.get().asObject()->elements; }
};
[[gnu::tls_model("initial-exec"), gnu::visibility("hidden")]] extern constinit thread_local Host* host;

void startHost(Value hooks);
Result<Value> callHook(AtomLiteral name, std::initializer_list<Value> arguments = {});

}  // namespace jsnap::addon

/// One for each add-on in each thread.
struct napi_env__ {
  int32_t version;
  std::string fileUrl;
  napi_extended_error_info lastError{};
  bool hasException = false;
  jsnap::Persistent exception;
  jsnap::addon::Finalizer* instanceData = nullptr;

  void setException(jsnap::Value value) {
    hasException = true;
    exception.set(value);
  }
  jsnap::Value takeException() {
    const jsnap::Value value = exception.get();
    hasException = false;
    exception.set({});
    return value;
  }
};

namespace jsnap::addon {

// Cells never move, so a handle is the value itself, plus one so that it is never null.
inline Value valueOf(napi_value handle) { return Value::fromBits(reinterpret_cast<uintptr_t>(handle) - 1); }
/// For a value that something else keeps for as long.
inline napi_value borrow(Value value) { return std::bit_cast<napi_value>(value.bits() + 1); }
inline napi_value handleOf(Value value) {
  if (value.isCell()) appendElement(host->handles.get().asObject(), value);
  return borrow(value);
}

inline Value numberOf(const void* address) { return Value::number(reinterpret_cast<uintptr_t>(address)); }
template <class T>
T* addressOf(Value number) {
  return std::bit_cast<T*>(int64Of(number));
}

/// A napi_status that TRY can return.
struct Status {
  Status(napi_status code) : code(code) {}
  Status(Thrown /*thrown*/) : code(napi_pending_exception), threw(true) {}
  /// Of an exception that has a status of its own.
  static Status threwFor(napi_status code) {
    Status status = Thrown{};
    status.code = code;
    return status;
  }

  napi_status code;
  bool threw = false;
};

template <class T, class Given>
Status give(T* result, Given value) {
  if constexpr (std::is_same_v<T, napi_value>) {
    *result = handleOf(value);
  } else {
    *result = value;
  }
  return napi_ok;
}

template <class T, class Given>
Status giveIfWanted(T* result, Given value) {
  return result != nullptr ? give(result, value) : napi_ok;
}

/// The frame of a function that runs no JavaScript. None of `required` may be null.
template <class Body>
[[gnu::always_inline]] inline napi_status plainly(napi_env env, std::initializer_list<const void*> required,
                                                  Body body) {
  if (env == nullptr) return napi_invalid_arg;
  const ForeignEntry entry;
  const Status status = std::ranges::count(required, nullptr) == 0 ? Status(body()) : napi_invalid_arg;
  if (status.threw) env->setException(takeException());
  return env->lastError.error_code = status.code;
}

/// That of one that may run JavaScript, which it does not while an exception is pending.
template <class Body>
[[gnu::always_inline]] inline napi_status running(napi_env env, std::initializer_list<const void*> required,
                                                  Body body) {
  constexpr int32_t kFirstToTellWhy = 10;
  if (env != nullptr && env->hasException) return env->lastError.error_code = napi_pending_exception;
  if (env != nullptr && !host->canRunJavaScript)
    return env->lastError.error_code = env->version >= kFirstToTellWhy ? napi_cannot_run_js : napi_pending_exception;
  return plainly(env, required, body);
}

/// Calls an add-on's code in a handle scope, and throws what it leaves pending.
template <class Call>
[[gnu::always_inline]] inline Result<> callAddon(napi_env env, Call call) {
  Host& state = *host;
  const uint32_t handleCount = state.handleStack().length;
  env->lastError.error_code = napi_ok;
  state.callDepth++;
  {
    const ForeignCall foreign;
    call();
  }
  state.callDepth--;
  state.handleStack().length = handleCount;
  if (env->hasException) [[unlikely]]
    return throwValue(env->takeException());
  return {};
}

/// Nothing if the text is null but has a length, or is too long.
template <class Char>
std::optional<std::basic_string_view<Char>> textAt(const Char* text, size_t length) {
  if (length == 0) return std::basic_string_view<Char>();
  if (text == nullptr || (length != NAPI_AUTO_LENGTH && length > INT32_MAX)) return std::nullopt;
  return length == NAPI_AUTO_LENGTH ? std::basic_string_view(text) : std::basic_string_view(text, length);
}

inline Symbol* slot(AtomLiteral name) { return privateSlot(atom(name)); }

// Where the files meet.
/// `owner` is the class whose instances alone it takes as receivers, or undefined.
Function* createCallback(napi_env env, napi_callback callback, void* data, String* name, Value owner = {});
Status defineProperty(napi_env env, Object* target, const napi_property_descriptor& property, Value owner = {});
Status throwCoded(ErrorType type, const char* code, std::string_view message);
/// Has the callback called some time after the value has died.
void addFinalizer(napi_env env, Value value, napi_finalize callback, void* data, void* hint);

}  // namespace jsnap::addon

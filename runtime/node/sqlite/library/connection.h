// An open database, and what its natives share. Their callers have checked the arguments, and that it is open.
#pragma once

#include <sqlite3.h>

#include <unordered_set>

#include "runtime/code/foreign-frames.h"
#include "runtime/node/base/system-calls.h"
#include "runtime/objects/errors.h"
#include "runtime/objects/native-object.h"

namespace jsnap::sqlite {

class Dependent;

class Connection {
 public:
  /// Places in `callbacks`. Functions and tables that the program defines come after these.
  enum Slot : uint32_t { kMakeError, kAuthorizer };

  /// The array is watched and not held, or a callback that names its database would keep both for ever.
  explicit Connection(Value callbacks) { callbacks_.watch(callbacks); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(); }

  using Shared = std::shared_ptr<Connection>;
  static const Shared& of(Value owner) { return *NativeObject<Shared>::of(owner); }
  void close();
  /// Whoever can use the database keeps its callbacks alive.
  template <class T>
  Object* wrap(std::unique_ptr<T> state, size_t weight = sizeof(T)) const {
    Object* owner = NativeObject<T>::wrap(std::move(state), weight);
    owner->inlineSlots()[1] = callbacks_.get();
    return owner;
  }

  /// For a call of SQLite that may call back.
  template <class Operation>
  auto enter(Operation operation) {
    const ForeignCall foreign;
    return operation();
  }
  /// Throws what a callback threw meanwhile, or else the error of this status, if it is one.
  Result<> check(int status);
  Thrown fail(std::string_view code, std::string_view message);
  Thrown failWithStatus(int status, const char* message);

  /// Whether a callback may run: not within the collector, nor after another has thrown.
  bool mayCallBack() const { return !isCollecting && !hasThrown_; }
  Value callback(uint32_t slot) const { return callbacks_.get().asObject()->elements->span()[slot]; }
  /// Runs the body of a callback, and keeps what it throws for `check`.
  template <class Body>
  bool callBack(Body body) {
    if (!mayCallBack()) return false;
    callbackDepth++;
    hasThrown_ = body().threw();
    callbackDepth--;
    if (hasThrown_) thrown_.set(takeException());
    return !hasThrown_;
  }

  Result<Value> toValue(sqlite3_value* value, bool wantsBigInt);
  Result<Value> toInteger(int64_t integer, bool wantsBigInt);
  Result<> setResult(sqlite3_context* context, Value value);

  sqlite3* database = nullptr;
  std::unordered_set<Dependent*> dependents;
  int callbackDepth = 0;
  /// Set while a finalizer calls SQLite, and once the database is closed.
  bool isCollecting = false;

 private:
  WeakReference callbacks_;
  Persistent thrown_;
  bool hasThrown_ = false;
};

/// A statement, a session or a backup: it must end before its database does.
class Dependent {
 public:
  explicit Dependent(Connection::Shared owner) : connection(std::move(owner)) { connection->dependents.insert(this); }
  Dependent(const Dependent&) = delete;
  Dependent& operator=(const Dependent&) = delete;
  virtual ~Dependent() { connection->dependents.erase(this); }
  /// May be called more than once.
  virtual void release() = 0;
  virtual bool isStatement() const { return false; }

  const Connection::Shared connection;
};

template <class Handle, auto kFree>
class Resource : public Dependent {
 public:
  using Dependent::Dependent;
  ~Resource() override {
    const bool wasCollecting = std::exchange(connection->isCollecting, true);
    Resource::release();
    connection->isCollecting = wasCollecting;
  }
  void release() override {
    if (handle != nullptr) kFree(std::exchange(handle, nullptr));
  }

  Handle* handle = nullptr;
};

inline Value stringOrNull(const char* text) { return text != nullptr ? Value(String::fromUtf8(text)) : Value::null(); }
/// Nothing if it does not fit.
std::optional<int64_t> int64OfBigInt(Value bigInt);
/// Copies memory that SQLite has allocated, and frees it.
Result<Value> takeBytes(void* bytes, size_t size);

}  // namespace jsnap::sqlite

#define SQLITE_NATIVE(name) NATIVE(name##Native, #name, 0, ::jsnap::kLooks)

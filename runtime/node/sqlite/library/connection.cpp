// Opening, configuring and closing a database.
#include "runtime/node/sqlite/library/connection.h"

#include "runtime/node/fs/file-layer.h"

namespace jsnap::sqlite {

void Connection::close() {
  isCollecting = true;
  for (Dependent* dependent : dependents) dependent->release();
  sqlite3_close_v2(std::exchange(database, nullptr));
}

Result<> Connection::check(int status) {
  if (std::exchange(hasThrown_, false)) {
    const Value exception = thrown_.get();
    thrown_.set(Value::undefined());
    return throwValue(exception);
  }
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return {};
  if (database == nullptr || sqlite3_errcode(database) != (status & 0xFF))
    return failWithStatus(status, sqlite3_errstr(status));
  return failWithStatus(sqlite3_extended_errcode(database), sqlite3_errmsg(database));
}

Thrown Connection::fail(std::string_view code, std::string_view message) {
  return throwValue(TRY(call(callback(kMakeError), {}, {String::fromUtf8(code), String::fromUtf8(message)})));
}

Thrown Connection::failWithStatus(int status, const char* message) {
  return throwValue(TRY(call(callback(kMakeError), {},
                             {String::fromUtf8("ERR_SQLITE_ERROR"), String::fromUtf8(message), Value::int32(status),
                              String::fromUtf8(sqlite3_errstr(status))})));
}

/// (path, readOnly, callbacks)
SQLITE_NATIVE(open) {
  constexpr size_t kTypicalCache = 256 << 10;
  const auto connection = std::make_shared<Connection>(args[2]);
  std::string path = textOf(args[0]);
  const bool isEmbedded = files::forChanging(path, true) == -EROFS;
  if (isEmbedded && files::forKernel(path) < 0) TRY(connection->check(SQLITE_CANTOPEN));
  const int access = args[1].isTrue() || isEmbedded ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  // Only the thread that opens it uses it.
  const int flags = access | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
  TRY(connection->check(sqlite3_open_v2(path.c_str(), &connection->database, flags, nullptr)));
  return connection->wrap(std::make_unique<Connection::Shared>(connection), kTypicalCache);
}

SQLITE_NATIVE(close) {
  Connection& connection = *Connection::of(args[0]);
  if (connection.callbackDepth > 0) {
    return connection.fail("ERR_INVALID_STATE", "database cannot be closed while in a callback");
  }
  connection.close();
  return Value::undefined();
}

/// (connection, SQLITE_DBCONFIG_…, enabled)
SQLITE_NATIVE(configure) {
  Connection& connection = *Connection::of(args[0]);
  TRY(connection.check(sqlite3_db_config(connection.database, intOf(args[1]), int{args[2].isTrue()}, nullptr)));
  return Value::undefined();
}

SQLITE_NATIVE(setBusyTimeout) {
  return Value::int32(sqlite3_busy_timeout(Connection::of(args[0])->database, intOf(args[1])));
}

/// (connection, SQLITE_LIMIT_…, value or -1): gives the value before.
SQLITE_NATIVE(limit) {
  return Value::int32(sqlite3_limit(Connection::of(args[0])->database, intOf(args[1]), intOf(args[2])));
}

SQLITE_NATIVE(exec) {
  Connection& connection = *Connection::of(args[0]);
  const std::string sql = textOf(args[1]);
  TRY(connection.check(
      connection.enter([&] { return sqlite3_exec(connection.database, sql.c_str(), nullptr, nullptr, nullptr); })));
  return Value::undefined();
}

SQLITE_NATIVE(isTransaction) { return Value::boolean(sqlite3_get_autocommit(Connection::of(args[0])->database) == 0); }

SQLITE_NATIVE(location) {
  return stringOrUndefined(sqlite3_db_filename(Connection::of(args[0])->database, textOf(args[1]).c_str()));
}

/// (connection, path, entryPoint)
SQLITE_NATIVE(loadExtension) {
  Connection& connection = *Connection::of(args[0]);
  std::string path = textOf(args[1]);
  if (files::forKernel(path) < 0) TRY(connection.check(SQLITE_CANTOPEN));
  const std::string entryPoint = textOf(args[2]);
  char* message = nullptr;
  const int status = connection.enter([&] {
    return sqlite3_load_extension(connection.database, path.c_str(), args[2].isString() ? entryPoint.c_str() : nullptr,
                                  &message);
  });
  const std::unique_ptr<char, void (*)(void*)> owned(message, sqlite3_free);
  TRY(connection.check(SQLITE_OK));
  if (status == SQLITE_OK) return Value::undefined();
  return connection.fail("ERR_LOAD_SQLITE_EXTENSION", message != nullptr ? message : sqlite3_errstr(status));
}

/// (connection, schema)
SQLITE_NATIVE(serialize) {
  Connection& connection = *Connection::of(args[0]);
  const std::string schema = textOf(args[1]);
  sqlite3_int64 size = 0;
  void* bytes = connection.enter([&] { return sqlite3_serialize(connection.database, schema.c_str(), &size, 0); });
  const Result<Value> copy = takeBytes(bytes, bytes != nullptr ? size : 0);
  TRY(connection.check(bytes != nullptr || size == 0 ? SQLITE_OK : SQLITE_ERROR));
  return copy;
}

/// (connection, schema, bytes)
SQLITE_NATIVE(deserialize) {
  Connection& connection = *Connection::of(args[0]);
  const std::string schema = textOf(args[1]);
  const ByteSpan bytes = bytesOf(args[2]).value_or(ByteSpan());
  auto* copy = static_cast<unsigned char*>(sqlite3_malloc64(bytes.size()));
  if (copy == nullptr) return connection.failWithStatus(SQLITE_NOMEM, sqlite3_errstr(SQLITE_NOMEM));
  std::ranges::copy(bytes, copy);
  const auto size = static_cast<int64_t>(bytes.size());
  TRY(connection.check(connection.enter([&] {
    return sqlite3_deserialize(connection.database, schema.c_str(), copy, size, size,
                               SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE);
  })));
  return Value::undefined();
}

}  // namespace jsnap::sqlite

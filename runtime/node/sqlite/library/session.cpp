// Recording changes, and applying them elsewhere.
#include "runtime/node/sqlite/library/connection.h"

namespace jsnap::sqlite {
namespace {

using Session = Resource<sqlite3_session, sqlite3session_delete>;

struct Application {
  Connection& connection;
  Value filter;
  Value onConflict;

  /// The functions give integers.
  int ask(Value function, Value argument, int afterFailure) const {
    int answer = afterFailure;
    connection.callBack([&]() -> Result<> { return answer = intOf(TRY(call(function, {}, {argument}))), Result<>(); });
    return answer;
  }
};

int filterTable(void* data, const char* table) {
  const ForeignEntry entry;
  const auto& application = *static_cast<Application*>(data);
  return application.ask(application.filter, String::fromUtf8(table), 0);
}

int resolveConflict(void* data, int kind, sqlite3_changeset_iter* /*change*/) {
  const ForeignEntry entry;
  const auto& application = *static_cast<Application*>(data);
  return application.ask(application.onConflict, Value::int32(kind), SQLITE_CHANGESET_ABORT);
}

}  // namespace

/// (connection, schema, table or undefined)
SQLITE_NATIVE(createSession) {
  const Connection::Shared& connection = Connection::of(args[0]);
  auto session = std::make_unique<Session>(connection);
  TRY(connection->check(sqlite3session_create(connection->database, textOf(args[1]).c_str(), &session->handle)));
  TRY(connection->check(
      sqlite3session_attach(session->handle, args[2].isString() ? textOf(args[2]).c_str() : nullptr)));
  return connection->wrap(std::move(session));
}

/// (session, isPatch)
SQLITE_NATIVE(changesOf) {
  const Session* session = NativeObject<Session>::of(args[0]);
  const auto read = args[1].isTrue() ? sqlite3session_patchset : sqlite3session_changeset;
  int size = 0;
  void* bytes = nullptr;
  const int status = session->connection->enter([&] { return read(session->handle, &size, &bytes); });
  const Result<Value> copy = takeBytes(bytes, size);
  TRY(session->connection->check(status));
  return copy;
}

SQLITE_NATIVE(closeSession) {
  NativeObject<Session>::take(args[0]);
  return Value::undefined();
}

/// (connection, bytes, filter, onConflict): gives false if a conflict aborted it.
SQLITE_NATIVE(applyChangeset) {
  Application application{*Connection::of(args[0]), args[2], args[3]};
  // A callback could change or detach the original.
  std::string bytes = textOf(args[1]);
  const int status = application.connection.enter([&] {
    return sqlite3changeset_apply(application.connection.database, static_cast<int>(bytes.size()), bytes.data(),
                                  filterTable, resolveConflict, &application);
  });
  TRY(application.connection.check(status == SQLITE_ABORT ? SQLITE_OK : status));
  return Value::boolean(status == SQLITE_OK);
}

}  // namespace jsnap::sqlite

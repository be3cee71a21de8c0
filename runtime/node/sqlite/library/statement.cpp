// Prepared statements.
#include "runtime/node/sqlite/library/connection.h"

namespace jsnap::sqlite {
namespace {

/// As in internal/sqlite/statement.
constexpr int kReadsBigInts = 1;
constexpr int kReturnsArrays = 2;

class Statement : public Resource<sqlite3_stmt, sqlite3_finalize> {
 public:
  using Resource::Resource;
  bool isStatement() const override { return true; }

  /// A statement that is running cannot be used by its own callbacks.
  static Result<Statement*> idle(Value owner) {
    Statement* self = NativeObject<Statement>::of(owner);
    if (self->isStepping_) return self->connection->fail("ERR_INVALID_STATE", "statement is already being executed");
    return self;
  }

  template <class Operation>
  int enter(Operation operation) {
    isStepping_ = true;
    const int status = connection->enter([&] { return operation(handle); });
    isStepping_ = false;
    return status;
  }

  /// What it gives repeats the last step's error, so only a callback's counts.
  Result<> reset() {
    enter(sqlite3_reset);
    return connection->check(SQLITE_OK);
  }

  Result<> start(Value values) {
    TRY(reset());
    sqlite3_clear_bindings(handle);
    int index = 0;
    for (const Value value : values.asObject()->elements->span()) TRY(bind(++index, value));
    return {};
  }

  /// Whether there is a row.
  Result<bool> step() {
    const int status = enter(sqlite3_step);
    TRY(connection->check(status));
    return status == SQLITE_ROW;
  }

  /// Resets it, which lets go of its locks, and may commit.
  Result<Value> finish(Result<Value> outcome) {
    const Value exception = outcome.threw() ? takeException() : Value::undefined();
    const Result<> ending = connection->check(enter(sqlite3_reset));
    if (outcome.threw()) return throwValue(exception);
    TRY(ending);
    return outcome;
  }

  /// A step may have prepared it anew, so these are read after one.
  Array* columnNames() const {
    Array* names = Array::create();
    for (int i = 0; i < sqlite3_column_count(handle); i++) {
      appendElement(names, PropertyKey::fromString(String::fromUtf8(sqlite3_column_name(handle, i))).toValue());
    }
    return names;
  }

  Result<Value> row(int flags, Array*& names) {
    const bool isArray = (flags & kReturnsArrays) != 0;
    if (!isArray && names == nullptr) names = columnNames();
    const int count = sqlite3_column_count(handle);
    Object* result = isArray ? Array::create() : Object::create(nullptr, std::min(count, kMostInlineColumns));
    for (int i = 0; i < count; i++) {
      const Value value = TRY(connection->toValue(sqlite3_column_value(handle, i), (flags & kReadsBigInts) != 0));
      if (isArray) {
        appendElement(result, value);
      } else {
        TRY(createDataProperty(result, TRY(toPropertyKey(names->elements->span()[i])), value));
      }
    }
    return result;
  }

  /// Undefined at the end.
  Result<Value> nextRow(int flags) {
    Array* names = nullptr;
    if (!TRY(step()) || sqlite3_column_count(handle) == 0) return Value::undefined();
    return row(flags, names);
  }

  Result<Value> allRows(int flags) {
    Array* rows = Array::create();
    Array* names = nullptr;
    while (TRY(step())) {
      TRY(checkElementCount(rows->elements->length + 1));
      appendElement(rows, TRY(row(flags, names)));
    }
    return rows;
  }

 private:
  static constexpr int kMostInlineColumns = 16;

  Result<> bind(int index, Value value) {
    if (value.isNumber()) return connection->check(sqlite3_bind_double(handle, index, value.asNumber()));
    if (value.isNullish()) return connection->check(sqlite3_bind_null(handle, index));
    if (value.isBoolean()) return connection->check(sqlite3_bind_int(handle, index, value.isTrue()));
    if (value.isString()) {
      const std::string text = textOf(value);
      return connection->check(
          sqlite3_bind_text64(handle, index, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
    }
    if (value.isBigInt()) {
      const std::optional<int64_t> integer = int64OfBigInt(value);
      if (!integer) return connection->fail("ERR_INVALID_ARG_VALUE", "BigInt value is too large to bind.");
      return connection->check(sqlite3_bind_int64(handle, index, *integer));
    }
    const std::optional<ByteSpan> bytes = bytesOf(value);
    if (!bytes) {
      return connection->fail("ERR_INVALID_ARG_TYPE",
                              "Provided value cannot be bound to SQLite parameter " + std::to_string(index) + ".");
    }
    // With no bytes there may be no address, which would bind NULL.
    if (bytes->empty()) return connection->check(sqlite3_bind_zeroblob(handle, index, 0));
    return connection->check(sqlite3_bind_blob64(handle, index, bytes->data(), bytes->size(), SQLITE_TRANSIENT));
  }

  bool isStepping_ = false;
};

sqlite3_stmt* handleOf(Value owner) { return NativeObject<Statement>::of(owner)->handle; }

}  // namespace

/// (connection, sql)
SQLITE_NATIVE(prepare) {
  const Connection::Shared& connection = Connection::of(args[0]);
  const std::string sql = textOf(args[1]);
  auto statement = std::make_unique<Statement>(connection);
  TRY(connection->check(connection->enter(
      [&] { return sqlite3_prepare_v2(connection->database, sql.c_str(), -1, &statement->handle, nullptr); })));
  if (!statement->handle) return connection->fail("ERR_INVALID_ARG_VALUE", "The SQL query contains no statements.");
  const size_t weight = sqlite3_stmt_status(statement->handle, SQLITE_STMTSTATUS_MEMUSED, 0);
  return connection->wrap(std::move(statement), weight);
}

SQLITE_NATIVE(finalize) {
  TRY(Statement::idle(args[0]));
  NativeObject<Statement>::take(args[0]);
  return Value::undefined();
}

/// (connection): ends them all.
SQLITE_NATIVE(finalizeAll) {
  Connection& connection = *Connection::of(args[0]);
  if (connection.callbackDepth > 0) {
    return connection.fail("ERR_INVALID_STATE", "database cannot be deserialized while in a callback");
  }
  connection.isCollecting = true;
  for (Dependent* dependent : connection.dependents) {
    if (dependent->isStatement()) dependent->release();
  }
  connection.isCollecting = false;
  return Value::undefined();
}

/// With null for each parameter that has none.
SQLITE_NATIVE(parameterNames) {
  sqlite3_stmt* handle = handleOf(args[0]);
  Array* names = Array::create();
  for (int i = 1; i <= sqlite3_bind_parameter_count(handle); i++) {
    appendElement(names, stringOrNull(sqlite3_bind_parameter_name(handle, i)));
  }
  return names;
}

/// (statement, values)
SQLITE_NATIVE(start) {
  TRY(TRY(Statement::idle(args[0]))->start(args[1]));
  return Value::undefined();
}

/// (statement, flags): the next row of one that has been started, or undefined.
SQLITE_NATIVE(next) {
  Statement* statement = TRY(Statement::idle(args[0]));
  const Result<Value> row = statement->nextRow(intOf(args[1]));
  return row.threw() || (*row).isUndefined() ? statement->finish(row) : row;
}

SQLITE_NATIVE(reset) { return TRY(Statement::idle(args[0]))->finish(Value::undefined()); }

/// These three take (statement, values, flags).
SQLITE_NATIVE(first) {
  Statement* statement = TRY(Statement::idle(args[0]));
  TRY(statement->start(args[1]));
  return statement->finish(statement->nextRow(intOf(args[2])));
}

SQLITE_NATIVE(all) {
  Statement* statement = TRY(Statement::idle(args[0]));
  TRY(statement->start(args[1]));
  return statement->finish(statement->allRows(intOf(args[2])));
}

/// Gives the number of changes and the last row id.
SQLITE_NATIVE(run) {
  Statement* statement = TRY(Statement::idle(args[0]));
  TRY(statement->start(args[1]));
  const bool failed = statement->step().threw();
  TRY(statement->finish(failed ? Result<Value>(Thrown{}) : Value::undefined()));
  Connection& connection = *statement->connection;
  const auto convert = [&](int64_t integer) {
    return (intOf(args[2]) & kReadsBigInts) != 0 ? *connection.toInteger(integer, true) : Value::number(integer);
  };
  return arrayOf(
      {convert(sqlite3_changes64(connection.database)), convert(sqlite3_last_insert_rowid(connection.database))});
}

/// For each: its origin, database, name, table and type.
SQLITE_NATIVE(columns) {
  sqlite3_stmt* handle = handleOf(args[0]);
  Array* columns = Array::create();
  for (int i = 0; i < sqlite3_column_count(handle); i++) {
    Array* facts = Array::create();
    for (const auto read : {sqlite3_column_origin_name, sqlite3_column_database_name, sqlite3_column_name,
                            sqlite3_column_table_name, sqlite3_column_decltype}) {
      appendElement(facts, stringOrNull(read(handle, i)));
    }
    appendElement(columns, facts);
  }
  return columns;
}

SQLITE_NATIVE(sourceSql) { return stringOrNull(sqlite3_sql(handleOf(args[0]))); }

SQLITE_NATIVE(expandedSql) {
  const std::unique_ptr<char, void (*)(void*)> sql(sqlite3_expanded_sql(handleOf(args[0])), sqlite3_free);
  if (sql != nullptr) return String::fromUtf8(sql.get());
  return NativeObject<Statement>::of(args[0])->connection->failWithStatus(SQLITE_TOOBIG,
                                                                          "Expanded SQL text is too long");
}

/// (statement, SQLITE_STMTSTATUS_…, resets)
SQLITE_NATIVE(statistic) {
  return Value::int32(sqlite3_stmt_status(handleOf(args[0]), intOf(args[1]), int{args[2].isTrue()}));
}

}  // namespace jsnap::sqlite

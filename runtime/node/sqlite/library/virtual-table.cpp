// Read-only tables whose rows come from JavaScript. Their hidden columns are parameters.
#include <vector>

#include "runtime/node/sqlite/library/connection.h"

namespace jsnap::sqlite {
namespace {

struct Module {
  Connection& connection;
  /// Of a function that takes pairs of a column and its value, and gives a function that gives each row in turn.
  uint32_t slot;
  std::string schema;
  std::vector<bool> isHidden;
  bool wantsBigInts;
  bool isDirectOnly;
};

struct Table : sqlite3_vtab {
  const Module* module;
};

struct Cursor : sqlite3_vtab_cursor {
  const Module& module() const { return *static_cast<Table*>(pVtab)->module; }
  template <class Body>
  int callBack(Body body) {
    return module().connection.callBack(body) ? SQLITE_OK : SQLITE_ERROR;
  }
  Result<> advance() {
    row.set(TRY(call(nextRow.get(), Value::undefined())));
    rowId++;
    return {};
  }
  /// Tells an iteration that it is cut short.
  Result<> abandon() {
    if (row.get().isObject()) TRY(call(nextRow.get(), Value::undefined(), {Value::boolean(true)}));
    row.set(Value::undefined());
    return {};
  }

  Persistent nextRow;
  Persistent row;
  int64_t rowId = 0;
};

int connect(sqlite3* database, void* data, int /*count*/, const char* const* /*words*/, sqlite3_vtab** table,
            char** /*error*/) {
  const auto* module = static_cast<const Module*>(data);
  const int status = sqlite3_declare_vtab(database, module->schema.c_str());
  if (status != SQLITE_OK) return status;
  if (module->isDirectOnly) sqlite3_vtab_config(database, SQLITE_VTAB_DIRECTONLY);
  *table = new Table{{}, module};
  return SQLITE_OK;
}

int disconnect(sqlite3_vtab* table) { return delete static_cast<Table*>(table), SQLITE_OK; }

/// The plan is the list of the columns whose values `filter` gets.
int choosePlan(sqlite3_vtab* table, sqlite3_index_info* info) {
  const std::vector<bool>& isHidden = static_cast<Table*>(table)->module->isHidden;
  std::string plan;
  int count = 0;
  for (size_t column = 0; column < isHidden.size(); column++) {
    bool isAsked = false;
    int usable = -1;
    for (int i = 0; isHidden[column] && i < info->nConstraint; i++) {
      const auto& constraint = info->aConstraint[i];
      if (constraint.iColumn != static_cast<int>(column) || constraint.op != SQLITE_INDEX_CONSTRAINT_EQ) continue;
      isAsked = true;
      if (constraint.usable) usable = i;
    }
    if (!isAsked) continue;
    if (usable < 0) return SQLITE_CONSTRAINT;
    info->aConstraintUsage[usable] = {++count, 1};
    plan += std::to_string(column) + ' ';
  }
  info->idxStr = sqlite3_mprintf("%s", plan.c_str());
  info->needToFreeIdxStr = 1;
  return info->idxStr != nullptr ? SQLITE_OK : SQLITE_NOMEM;
}

int filter(sqlite3_vtab_cursor* base, int /*number*/, const char* plan, int count, sqlite3_value** values) {
  const ForeignEntry entry;
  auto& cursor = *static_cast<Cursor*>(base);
  return cursor.callBack([&]() -> Result<> {
    const Module& module = cursor.module();
    TRY(cursor.abandon());
    Array* pairs = Array::create();
    for (char* rest = const_cast<char*>(plan); sqlite3_value * value : std::span(values, count)) {
      appendElement(pairs, arrayOf({Value::number(std::strtol(rest, &rest, 10)),
                                    TRY(module.connection.toValue(value, module.wantsBigInts))}));
    }
    cursor.nextRow.set(TRY(call(module.connection.callback(module.slot), Value::undefined(), {pairs})));
    cursor.rowId = 0;
    return cursor.advance();
  });
}

int next(sqlite3_vtab_cursor* base) {
  const ForeignEntry entry;
  auto& cursor = *static_cast<Cursor*>(base);
  return cursor.callBack([&] { return cursor.advance(); });
}

int readColumn(sqlite3_vtab_cursor* base, sqlite3_context* context, int column) {
  const ForeignEntry entry;
  auto& cursor = *static_cast<Cursor*>(base);
  return cursor.callBack([&] {
    return cursor.module().connection.setResult(context, cursor.row.get().asObject()->elements->span()[column]);
  });
}

int closeCursor(sqlite3_vtab_cursor* base) {
  const ForeignEntry entry;
  const std::unique_ptr<Cursor> cursor(static_cast<Cursor*>(base));
  cursor->callBack([&] { return cursor->abandon(); });
  return SQLITE_OK;
}

constexpr sqlite3_module kModule = {
    .xCreate = connect,
    .xConnect = connect,
    .xBestIndex = choosePlan,
    .xDisconnect = disconnect,
    .xDestroy = disconnect,
    .xOpen = [](sqlite3_vtab* /*table*/, sqlite3_vtab_cursor** cursor) { return *cursor = new Cursor(), SQLITE_OK; },
    .xClose = closeCursor,
    .xFilter = filter,
    .xNext = next,
    .xEof = [](sqlite3_vtab_cursor* cursor) -> int { return !static_cast<Cursor*>(cursor)->row.get().isObject(); },
    .xColumn = readColumn,
    .xRowid = [](sqlite3_vtab_cursor* cursor,
                 sqlite3_int64* id) { return *id = static_cast<Cursor*>(cursor)->rowId, SQLITE_OK; },
};

}  // namespace

/// (connection, name, slot, schema, isHidden, wantsBigInts, isDirectOnly)
SQLITE_NATIVE(defineModule) {
  Connection& connection = *Connection::of(args[0]);
  auto* module = new Module{
      connection, static_cast<uint32_t>(intOf(args[2])), textOf(args[3]), {}, args[5].isTrue(), args[6].isTrue()};
  for (const Value flag : args[4].asObject()->elements->span()) module->isHidden.push_back(flag.isTrue());
  TRY(connection.check(sqlite3_create_module_v2(connection.database, textOf(args[1]).c_str(), &kModule, module,
                                                [](void* self) { delete static_cast<Module*>(self); })));
  return Value::undefined();
}

}  // namespace jsnap::sqlite

// Copying a database that is in use, some pages at a time.
#include "runtime/node/sqlite/library/connection.h"

namespace jsnap::sqlite {
namespace {

using Backup = Resource<sqlite3_backup, sqlite3_backup_finish>;

}  // namespace

/// (source, its schema, target, its schema)
SQLITE_NATIVE(startBackup) {
  auto backup = std::make_unique<Backup>(Connection::of(args[0]));
  Connection& target = *Connection::of(args[2]);
  backup->handle = sqlite3_backup_init(target.database, textOf(args[3]).c_str(), backup->connection->database,
                                       textOf(args[1]).c_str());
  TRY(target.check(backup->handle != nullptr ? SQLITE_OK : sqlite3_errcode(target.database)));
  return Connection::of(args[0])->wrap(std::move(backup));
}

/// (backup, pages): gives whether it is done, whether a lock held it up, and the pages in all and left.
SQLITE_NATIVE(stepBackup) {
  const Backup* backup = NativeObject<Backup>::of(args[0]);
  const int status = sqlite3_backup_step(backup->handle, intOf(args[1]));
  const bool isHeldUp = status == SQLITE_BUSY || status == SQLITE_LOCKED;
  if (!isHeldUp) TRY(backup->connection->check(status));
  return arrayOf({Value::boolean(status == SQLITE_DONE), Value::boolean(isHeldUp),
                  Value::int32(sqlite3_backup_pagecount(backup->handle)),
                  Value::int32(sqlite3_backup_remaining(backup->handle))});
}

SQLITE_NATIVE(finishBackup) {
  NativeObject<Backup>::take(args[0]);
  return Value::undefined();
}

}  // namespace jsnap::sqlite

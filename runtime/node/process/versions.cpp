#include <sqlite3.h>

#include "runtime/node/base/system-calls.h"

namespace jsnap {

/// From the header, so that `process.versions` need not open the library.
PURE_SYSTEM_NATIVE(sqliteVersion) { return String::fromUtf8(SQLITE_VERSION); }

}  // namespace jsnap

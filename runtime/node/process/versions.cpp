// The versions of the libraries, from their headers, so that `process.versions` need not open any.
#include <sqlite3.h>
#include <unicode/uvernum.h>
#include <uv.h>
#include <zlib.h>

#include "runtime/node/base/system-calls.h"
#include "runtime/node/node.h"

namespace jsnap {

PURE_SYSTEM_NATIVE(libraryVersions) {
  return arrayOf({String::fromLatin1(uv_version_string()), String::fromLatin1(U_ICU_VERSION),
                  String::fromLatin1(SQLITE_VERSION), String::fromLatin1(ZLIB_VERSION)});
}

}  // namespace jsnap

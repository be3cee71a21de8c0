jsnap_native_library(sqlite sqlite3)
# Debian's archive has these parts, which the header declares only on request.
target_compile_definitions(jsnap-sqlite PRIVATE SQLITE_ENABLE_SESSION SQLITE_ENABLE_PREUPDATE_HOOK)

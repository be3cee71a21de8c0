jsnap_native_library(digest crypto)

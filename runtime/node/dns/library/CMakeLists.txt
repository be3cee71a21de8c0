jsnap_native_library(dns cares)

jsnap_native_library(crypto ssl crypto)

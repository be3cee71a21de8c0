jsnap_native_library(wasm)

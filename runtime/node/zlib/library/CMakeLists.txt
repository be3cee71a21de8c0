jsnap_native_library(codecs brotlienc brotlidec brotlicommon zstd xxhash)

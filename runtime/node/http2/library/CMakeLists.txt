jsnap_native_library(http2 nghttp2)
# See standard-error.cpp.
target_link_options(jsnap-http2 PRIVATE LINKER:--wrap=stderr)

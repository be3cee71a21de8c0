jsnap_native_library(http)
# Debian's node-llhttp has only sources. The package of that name on npm has not been updated since version 1.
find_path(llhttp_sources llhttp.c PATHS /usr/share/llhttp REQUIRED)
find_path(llhttp_headers llhttp.h PATHS /usr/share/include/llhttp REQUIRED)
add_library(llhttp STATIC ${llhttp_sources}/api.c ${llhttp_sources}/http.c ${llhttp_sources}/llhttp.c)
target_include_directories(llhttp SYSTEM PUBLIC ${llhttp_headers})
target_compile_options(llhttp PRIVATE -w -fPIC)
target_link_libraries(jsnap-http PRIVATE llhttp)

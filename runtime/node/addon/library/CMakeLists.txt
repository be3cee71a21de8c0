jsnap_native_library(addon)
target_include_directories(jsnap-addon SYSTEM PRIVATE ${node_modules}/node-api-headers/include)
target_compile_definitions(jsnap-addon PRIVATE NAPI_VERSION=10)

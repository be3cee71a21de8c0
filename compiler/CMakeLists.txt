# The JIT library. The program that opens it provides the runtime's symbols.
jsnap_sources(compiler_sources compiler)
file(GLOB wasm_readers ${PROJECT_SOURCE_DIR}/runtime/builtins/wasm/library/format/b*.cpp)
add_library(jsnap-jit MODULE ${compiler_sources} ${wasm_readers})
target_link_libraries(jsnap-jit PRIVATE mc_backend)
set_target_properties(jsnap-jit PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
target_link_options(jsnap-jit PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)

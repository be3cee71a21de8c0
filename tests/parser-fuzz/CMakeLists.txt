# The targets, which unit-parser-fuzz runs in every build, and the program that lets libFuzzer run them.
jsnap_sources(target_sources tests/parser-fuzz)
jsnap_sources(regexp_compiler_sources compiler/regexp)
jsnap_sources(wasm_compiler_sources compiler/wasm)
jsnap_sources(wasm_format_sources runtime/builtins/wasm/library/format)
add_library(fuzz-targets STATIC EXCLUDE_FROM_ALL ${target_sources} ${regexp_compiler_sources}
            ${wasm_compiler_sources} ${wasm_format_sources}
            ../unit/regexp/engine-search.cpp ../unit/regexp/reference-matcher.cpp)
target_compile_options(fuzz-targets PRIVATE -O1)
target_link_libraries(fuzz-targets PUBLIC base-snapshot mc_backend)
target_link_options(fuzz-targets INTERFACE LINKER:--wrap=errx,--wrap=warnx)

if(JSNAP_SANITIZE STREQUAL address)
  set_source_files_properties(${wasm_format_sources} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  add_executable(fuzz-parsers EXCLUDE_FROM_ALL entry.cpp)
  target_link_libraries(fuzz-parsers PRIVATE fuzz-targets engine)
  target_link_options(fuzz-parsers PRIVATE -fsanitize=fuzzer)
endif()

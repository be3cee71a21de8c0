jsnap_sources(regexp_compiler_sources compiler/regexp)
target_sources(${unit_test} PRIVATE ${regexp_compiler_sources})
target_link_libraries(${unit_test} PRIVATE engine mc_backend)

target_link_libraries(${unit_test} PRIVATE engine)
target_compile_definitions(${unit_test} PRIVATE BIN_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(${unit_test} jsrun jsc-aot)

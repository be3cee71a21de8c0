target_compile_definitions(${unit_test} PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(${unit_test} PRIVATE fuzz-targets engine)

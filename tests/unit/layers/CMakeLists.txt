target_compile_definitions(${unit_test} PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

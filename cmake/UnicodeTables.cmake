# Copies the Unicode data that the runtime needs at every start out of ICU, into a source file.
add_executable(unicode-tables tools/unicode-tables/generate.cpp)
target_compile_definitions(unicode-tables PRIVATE U_SHOW_CPLUSPLUS_API=0)
target_link_libraries(unicode-tables PRIVATE icuuc)
set_target_properties(unicode-tables PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/generated)

set(unicode_tables ${PROJECT_BINARY_DIR}/generated/unicode-tables.cpp)
add_custom_command(OUTPUT ${unicode_tables} COMMAND unicode-tables > ${unicode_tables} DEPENDS unicode-tables)
target_sources(runtime PRIVATE ${unicode_tables})

find_program(flatc flatc REQUIRED)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schema/*.fbs)
foreach(schema ${schemas})
  get_filename_component(name ${schema} NAME_WE)
  set(header ${generated}/schema/${name}_generated.h)
  add_custom_command(OUTPUT ${header} DEPENDS ${schema}
    COMMAND ${flatc} --cpp --cpp-std c++17 --gen-object-api --force-empty --scoped-enums -o ${generated}/schema ${schema})
  list(APPEND schema_headers ${header})
endforeach()

file(GLOB snapshot_sources CONFIGURE_DEPENDS *.cpp)
add_library(snapshot STATIC ${snapshot_sources} ${schema_headers})
set_source_files_properties(checksum-avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
if(JSNAP_SANITIZE STREQUAL address)
  set_source_files_properties(embedded-program.cpp loader.cpp profile.cpp snapshot-file.cpp
                              PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
target_include_directories(snapshot SYSTEM PUBLIC ${generated})
target_compile_definitions(snapshot PUBLIC FLATBUFFERS_LOCALE_INDEPENDENT=0)
target_link_libraries(snapshot PUBLIC runtime_libraries)

include(${PROJECT_SOURCE_DIR}/cmake/Bundles.cmake)
# The bootstrap program reads the JavaScript files itself, so an edit to one compiles no C++.
file(GLOB_RECURSE self_hosted CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.js)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${generated}/base-data.o
  BYPRODUCTS ${generated}/base.jsnap ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/jsnap-sources.bin
  DEPENDS bootstrap ${self_hosted} ${bundles} base/base-data.S
  WORKING_DIRECTORY ${generated}
  COMMAND bootstrap ${PROJECT_SOURCE_DIR}/runtime base.jsnap
  COMMAND ${CMAKE_C_COMPILER} -c ${CMAKE_CURRENT_SOURCE_DIR}/base/base-data.S -o base-data.o
  COMMENT "Making the base snapshot")
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/jsnap-sources.bin DESTINATION lib)
add_library(base-snapshot STATIC base/base-snapshot.cpp ${generated}/base-data.o)
target_link_libraries(base-snapshot PUBLIC snapshot)

# All that a program needs to run JavaScript. The compiler's library links against its jsnap:: symbols.
add_library(engine INTERFACE)
target_sources(engine INTERFACE $<TARGET_OBJECTS:runtime>)
target_link_libraries(engine INTERFACE base-snapshot)
target_link_options(engine INTERFACE
  "LINKER:--export-dynamic-symbol=_ZN5jsnap*,--export-dynamic-symbol=_ZNK5jsnap*,--export-dynamic-symbol=_ZTVN5jsnap*,--export-dynamic-symbol=jsnap*"
  "LINKER:--export-dynamic-symbol=uv_*"
  "LINKER:-z,lrodata-after-bss")

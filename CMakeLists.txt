cmake_minimum_required(VERSION 3.25)
project(jsnap VERSION 0.2.0 LANGUAGES C CXX ASM)

include(cmake/Options.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/ProfileGuidance.cmake)
include(cmake/Libraries.cmake)
include(cmake/Notices.cmake)

# Natives are numbered by link order, so every program links these same objects, in sorted order.
jsnap_sources(runtime_sources runtime)
list(FILTER runtime_sources EXCLUDE REGEX /library/)
add_library(runtime OBJECT ${runtime_sources})
target_link_libraries(runtime PUBLIC runtime_libraries)
if(whole_program_options)
  # The objects hold machine code too, so that only jsrun takes long to link.
  target_compile_options(runtime PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-flto=thin;-ffat-lto-objects>")
  # The rest must not see that cageBase is written.
  set_source_files_properties(runtime/heap/cage-base.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
endif()
include(cmake/Tables.cmake)
include(cmake/NativeLibraries.cmake)

foreach(part mc-backend compiler snapshot tools tests)
  add_subdirectory(${part})
endforeach()

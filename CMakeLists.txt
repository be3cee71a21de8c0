cmake_minimum_required(VERSION 3.25)
project(jsnap VERSION 0.2.0 LANGUAGES C CXX ASM)

include(cmake/Options.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Libraries.cmake)
include(cmake/Notices.cmake)

# Natives are numbered by link order, so every program links these same objects, in sorted order.
jsnap_sources(runtime_sources runtime)
list(FILTER runtime_sources EXCLUDE REGEX /library/)
add_library(runtime OBJECT ${runtime_sources})
target_link_libraries(runtime PUBLIC runtime_libraries)
include(cmake/Tables.cmake)
include(cmake/NativeLibraries.cmake)

foreach(part mc-backend compiler snapshot tools tests)
  add_subdirectory(${part})
endforeach()

# Compiler and linker settings that every target shares.
option(JSNAP_CHECKS "Check internal invariants (DCHECK), and always run the heap and graph verifiers" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(node_modules ${PROJECT_SOURCE_DIR}/node_modules)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(
  -Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-invalid-offsetof
  -march=x86-64-v2 -ffunction-sections -fdata-sections -fno-rtti -fno-math-errno -ffp-contract=off
  # Cells are viewed through several types.
  -fno-strict-aliasing
  # Stack traces and invalidation walk the frame pointers through C++ frames.
  -fno-omit-frame-pointer -momit-leaf-frame-pointer)
add_link_options(-fuse-ld=lld-19 -Wl,--gc-sections,--as-needed)
if(JSNAP_CHECKS)
  add_compile_definitions(JSNAP_CHECKS)
endif()

function(jsnap_sources result folder)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.S)
  set(${result} ${found} PARENT_SCOPE)
endfunction()

enable_testing()

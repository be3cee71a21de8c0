# The builds that scripts/sanitize and scripts/fuzz-parsers make.
set(JSNAP_SANITIZE "" CACHE STRING "Sanitizers to build with: address (with undefined behaviour too) or thread")

if(JSNAP_SANITIZE STREQUAL address)
  # The check of function types reads what clang puts before a function, which machine code lacks.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=function,vptr -fno-sanitize-recover=all)
  # Finding a use after return moves locals off the stack, where the collector and the stack walker look for them.
  add_compile_options(-fsanitize-address-use-after-return=never)
elseif(JSNAP_SANITIZE STREQUAL thread)
  set(sanitizers -fsanitize=thread)
elseif(JSNAP_SANITIZE)
  message(FATAL_ERROR "JSNAP_SANITIZE is address or thread, not ${JSNAP_SANITIZE}")
endif()

if(JSNAP_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
  add_compile_options(${sanitizers})
  add_link_options(${sanitizers})
else()
  # Quicker to start, but a sanitizer intercepts only shared libraries.
  add_link_options(-static-libstdc++ -static-libgcc)
  # With this in every program and library, none needs more than glibc 2.34.
  add_library(find-object OBJECT runtime/base/library/find-object.cpp)
  set_target_properties(find-object PROPERTIES POSITION_INDEPENDENT_CODE ON)
  link_libraries(find-object)
endif()

if(JSNAP_SANITIZE STREQUAL address)
  # Inline caches read an oddball, whose offset is 0 to 3, as a cell that matches nothing.
  file(GLOB interpreter_sources CONFIGURE_DEPENDS runtime/interpreter/*.cpp)
  set_source_files_properties(${interpreter_sources} PROPERTIES COMPILE_OPTIONS -fno-sanitize=alignment)

  # Only the parsers give libFuzzer coverage: that aims it at them, and leaves the rest fast enough for the tests.
  file(GLOB fuzzed_sources CONFIGURE_DEPENDS runtime/parser/*.cpp runtime/bytecode/*.cpp runtime/regexp/*.cpp
       runtime/builtins/json/*.cpp)
  set_source_files_properties(${fuzzed_sources} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

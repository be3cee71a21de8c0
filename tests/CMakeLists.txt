find_package(GTest REQUIRED)

add_subdirectory(parser-fuzz)

# Each folder of tests/unit is one program, unit-<folder>. It links the engine, unless the folder has a
# CMakeLists.txt, which then names the libraries of ${unit_test}.
add_custom_target(unit-tests)
file(GLOB unit_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(folder ${unit_folders})
  set(unit_test unit-${folder})
  jsnap_sources(unit_sources tests/unit/${folder})
  add_executable(${unit_test} EXCLUDE_FROM_ALL ${unit_sources})
  set_target_properties(${unit_test} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${unit_test} PRIVATE -O1)
  target_link_libraries(${unit_test} PRIVATE GTest::gtest_main)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/unit/${folder}/CMakeLists.txt)
    add_subdirectory(unit/${folder})
  else()
    target_link_libraries(${unit_test} PRIVATE engine)
  endif()
  add_dependencies(unit-tests ${unit_test})
  add_test(NAME ${unit_test} COMMAND ${unit_test} --gtest_brief=1)
endforeach()

file(GLOB_RECURSE js_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} js/*.js js/*.mjs)
list(FILTER js_tests EXCLUDE REGEX /fixtures/)
foreach(file ${js_tests})
  foreach(mode no-opt default stress-opt stress-deopt stress-gc snapshot checkpoints)
    add_test(NAME ${file}:${mode} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-js-test ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${mode} tests/${file})
    set_tests_properties(${file}:${mode} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endforeach()

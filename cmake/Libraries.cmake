# Third-party libraries. The runtime's are static: each shared library would add to every start.
add_library(runtime_libraries INTERFACE)
foreach(name double-conversion gmp uv_a z zstd xxhash)
  find_library(${name}_archive lib${name}.a REQUIRED)
  target_link_libraries(runtime_libraries INTERFACE ${${name}_archive})
endforeach()

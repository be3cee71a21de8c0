# Third-party libraries. The runtime's are static: each shared library would add to every start.
add_library(runtime_libraries INTERFACE)
foreach(name double-conversion z zstd xxhash)
  find_library(${name}_archive lib${name}.a REQUIRED)
  target_link_libraries(runtime_libraries INTERFACE ${${name}_archive})
endforeach()
# All of it, for the native libraries and for add-ons.
find_library(uv_archive libuv_a.a REQUIRED)
target_link_libraries(runtime_libraries INTERFACE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${uv_archive}>")

jsnap_native_library(crypto ssl crypto)

# Mozilla's root certificates, from Debian's ca-certificates.
file(GLOB roots CONFIGURE_DEPENDS /usr/share/ca-certificates/mozilla/*.crt)
if(NOT roots)
  message(FATAL_ERROR "The package ca-certificates is not installed")
endif()
set(bundle "")
foreach(root IN LISTS roots)
  file(READ "${root}" certificate)
  string(APPEND bundle "${certificate}")
endforeach()
file(CONFIGURE OUTPUT root-certificates.inc CONTENT "R\"(${bundle})\"" @ONLY)
target_include_directories(jsnap-crypto PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# What scripts/package packs: a .deb, a .tar.gz, and with the component "npm" an npm package.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "JavaScript engine that starts programs from precompiled snapshots")
set(CPACK_PACKAGE_CONTACT "The jsnap project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "jsc-aot builds a snapshot of a Node program, and jsrun runs it.")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34)")

install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/jsnap)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/jsnap)

configure_file(${PROJECT_SOURCE_DIR}/packaging/npm/package.json.in npm/package.json @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/npm/package.json ${PROJECT_SOURCE_DIR}/packaging/npm/esbuild.js
        DESTINATION . COMPONENT npm EXCLUDE_FROM_ALL)

# An npm package can hold no link.
install(PROGRAMS $<TARGET_FILE:stand-in> DESTINATION bin RENAME jsnap COMPONENT npm EXCLUDE_FROM_ALL)
install(PROGRAMS $<TARGET_FILE:stand-in> DESTINATION lib/jsnap RENAME node COMPONENT npm EXCLUDE_FROM_ALL)

include(CPack)

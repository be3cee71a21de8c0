# `cpack --config build/CPackConfig.cmake` makes a .deb and a .tar.gz of what is installed.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "JavaScript engine that starts programs from precompiled snapshots")
set(CPACK_PACKAGE_CONTACT "The jsnap project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36)")
# Opened on first use of Intl and of node:crypto.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libicu72, libssl3")
include(CPack)

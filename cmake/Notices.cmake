# lib/jsnap-notices.txt: the notices of all that is linked into, or embedded in, the programs and their libraries.
# A row is a title and the file that holds the notice. libstdc++ and libgcc ask for none.
set(debian /usr/share/doc)
set(notices
  "Brotli"                   ${debian}/libbrotli-dev/copyright
  "c-ares"                   ${debian}/libc-ares-dev/copyright
  "CLI11"                    ${debian}/libcli11-dev/copyright
  "double-conversion"        ${debian}/libdouble-conversion-dev/copyright
  "fast_float"               ${debian}/libfast-float-dev/copyright
  "FlatBuffers"              ${debian}/libflatbuffers-dev/copyright
  "ICU and the Unicode data" ${debian}/libicu-dev/copyright
  "JSON for Modern C++"      ${debian}/nlohmann-json3-dev/copyright
  "libuv"                    ${debian}/libuv1-dev/copyright
  "llhttp"                   ${debian}/node-llhttp/copyright
  "LLVM"                     ${debian}/llvm-19-dev/copyright
  "moment-timezone's data"   ${node_modules}/moment-timezone/LICENSE
  "Mozilla's root certificates" ${debian}/ca-certificates/copyright
  "nghttp2"                  ${debian}/libnghttp2-dev/copyright
  "OpenSSL"                  ${debian}/libssl-dev/copyright
  "Punycode.js"              ${node_modules}/punycode/LICENSE-MIT.txt
  "SQLite"                   ${debian}/libsqlite3-dev/copyright
  "temporal-polyfill"        ${node_modules}/temporal-polyfill/LICENSE
  "temporal-utils"           ${node_modules}/temporal-utils/LICENSE
  "tr46"                     ${node_modules}/tr46/LICENSE.md
  "urlpattern-polyfill"      ${node_modules}/urlpattern-polyfill/LICENSE
  "undici"                   ${node_modules}/undici/LICENSE
  "xxHash"                   ${debian}/libxxhash-dev/copyright
  "zlib"                     ${debian}/zlib1g-dev/copyright
  "Zstandard"                ${debian}/libzstd-dev/copyright
  "The Apache License 2.0"   /usr/share/common-licenses/Apache-2.0)

set(text "jsnap contains the following work of others. Where one is offered under several licences, jsnap takes the\n")
string(APPEND text "one that is not the GPL. What a notice says of packaging, build scripts or tests does not apply.\n")
while(notices)
  list(POP_FRONT notices title file)
  file(READ ${file} notice)
  string(APPEND text "\n==== ${title} ====\n\n${notice}")
endwhile()
file(WRITE ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/jsnap-notices.txt "${text}")
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/jsnap-notices.txt DESTINATION lib)
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/jsnap-notices.txt DESTINATION share/doc/jsnap RENAME THIRD-PARTY-NOTICES)

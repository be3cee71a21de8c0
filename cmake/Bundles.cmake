# runtime/node/X/Y.bundle.js names what it needs from npm packages. esbuild joins those into the module internal/X/Y,
# whose other `require`s are Node's modules and internal ones. A line `// esbuild: OPTIONS` in it adds those,
# and a line `// sed: SCRIPT` corrects the result.
set(bundle_folder ${PROJECT_BINARY_DIR}/generated/bundles)
file(MAKE_DIRECTORY ${bundle_folder})
file(GLOB_RECURSE entries CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/runtime/node
     ${PROJECT_SOURCE_DIR}/runtime/node/*.bundle.js)
foreach(entry ${entries})
  string(REPLACE .bundle.js .js bundle ${bundle_folder}/${entry})
  file(STRINGS ${PROJECT_SOURCE_DIR}/runtime/node/${entry} options REGEX "^// esbuild: ")
  string(REGEX MATCHALL "--[^ ]+" options "${options}")
  file(STRINGS ${PROJECT_SOURCE_DIR}/runtime/node/${entry} edit REGEX "^// sed: ")
  string(REPLACE "// sed: " "--expression=" edit "${edit}")
  add_custom_command(OUTPUT ${bundle}
    DEPENDS ${PROJECT_SOURCE_DIR}/runtime/node/${entry} ${PROJECT_SOURCE_DIR}/package-lock.json
            ${PROJECT_SOURCE_DIR}/cmake/bundle-globals.mjs
    COMMAND ${node_modules}/.bin/esbuild ${PROJECT_SOURCE_DIR}/runtime/node/${entry} --outfile=${bundle} --bundle
            --platform=node --external:internal/* --minify-whitespace --minify-syntax --legal-comments=none
            --inject:./cmake/bundle-globals.mjs --preserve-symlinks --log-level=error ${options}
    COMMAND sed --in-place --expression= ${edit} ${bundle}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
  list(APPEND bundles ${bundle})
endforeach()

# About half of a run from a snapshot is in the runtime's C++, so Clang lays that out and inlines it by a profile, and
# across files. scripts/profile-engine makes the profile. A function that has changed since is compiled as if it had none.
option(JSNAP_INSTRUMENT "Count what the engine's code does, for scripts/profile-engine" OFF)
if(JSNAP_SANITIZE)
  return()
endif()

# A static function is known by its file's name alone, wherever the checkout is.
set(llvm_options -static-func-full-module-prefix=false -disable-vp)
if(JSNAP_INSTRUMENT)
  # The counters lie in a mapped file, since jsrun ends with _exit.
  list(APPEND llvm_options -runtime-counter-relocation)
  set(clang_options -fprofile-generate)
  add_link_options(-fprofile-generate)
else()
  # With the hash in its name, a new profile changes every command.
  set(profile ${PROJECT_SOURCE_DIR}/cmake/engine.profdata)
  file(SHA1 ${profile} hash)
  set(copy generated/${hash}.profdata)
  configure_file(${profile} ${copy} COPYONLY)
  # Ninja runs each command in the top folder. With a relative path, checkouts share ccache's objects.
  if(NOT CMAKE_GENERATOR STREQUAL Ninja)
    set(copy ${PROJECT_BINARY_DIR}/${copy})
  endif()
  set(clang_options -fprofile-use=${copy} -Wno-backend-plugin)
  # Programs use what training did not, so nothing that ran at all counts as cold or is made small. The limits on
  # inlining keep the speed of the defaults in a sixth less code, of which each shipped executable holds a copy.
  list(APPEND llvm_options -profile-summary-cold-count=0 -pgso=false -hot-callsite-threshold=400
       -import-instr-limit=40 -import-hot-multiplier=2)
  list(TRANSFORM llvm_options PREPEND LINKER:--mllvm= OUTPUT_VARIABLE whole_program_options)
  list(APPEND whole_program_options -flto=thin
       LINKER:--fat-lto-objects,--icf=safe,--thinlto-cache-dir=${PROJECT_BINARY_DIR}/generated/lto-cache)
endif()
list(TRANSFORM llvm_options PREPEND "SHELL:-mllvm ")
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${clang_options};${llvm_options}>")

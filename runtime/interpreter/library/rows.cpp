// Linked into each native library: gives the library's own rows to the program that opens it.
#include "runtime/interpreter/native.h"

extern "C" [[gnu::visibility("hidden")]] const jsnap::NativeRow firstRow[] asm("__start_jsnap_natives");
extern "C" [[gnu::visibility("hidden")]] const jsnap::NativeRow endOfRows[] asm("__stop_jsnap_natives");

extern "C" void listLibraryRows(std::span<const jsnap::NativeRow>* rows) { *rows = {firstRow, endOfRows}; }

// What snapshots and the WebAssembly library need of each other.
#pragma once

#include "runtime/builtins/wasm/records.h"
#include "runtime/objects/errors.h"

namespace jsnap::wasm {

/// ModuleRecords that live for good. The same bytes give the same record, with its code, and are not validated again.
std::span<const Value> keptModules();
void keepModule(ModuleRecord* module);

/// Told of each module that this thread makes, with ModuleFacts::kAbsent, and of each function that it compiles.
extern constinit thread_local void (*useHook)(ModuleRecord* module, uint32_t function);

/// A memory as a snapshot holds it, with all that must learn its new address.
struct SavedMemory : Record<SavedMemory> {
  Link<MemoryRecord> memory;
  HeapValue length;
  Link<Bytes> pageNumbers;  // Of the pages of 4 KiB that are not all zero.
  Link<Bytes> pages;
  Link<ValueArray> views;
  Link<ValueArray> instances;
};

/// The library has one, named jsnapWasmSnapshots.
struct SnapshotSupport {
  /// Validates it, unless it is kept already, and keeps it.
  Result<ModuleRecord*> (*addModule)(std::span<const uint8_t> bytes);
  /// Compiles these, and what else a run is likely to call, on every core.
  Result<> (*precompile)(ModuleRecord* module, std::span<const uint32_t> calledFunctions);
  /// Moves the bytes of the memories among these cells into the heap, where nothing can run on them. Gives how many.
  uint32_t (*saveMemories)(std::span<const uint32_t> cells);
  void (*restoreMemories)();
};
/// Ends the process if the library is missing.
const SnapshotSupport& snapshotSupport();

}  // namespace jsnap::wasm

// Memories lie outside the heap, so a snapshot holds their pages as cells, and a run that resumes it maps them anew.
#include <utility>

#include "runtime/builtins/realm/realm-setup.h"
#include "runtime/builtins/wasm/kept-modules.h"
#include "runtime/builtins/wasm/library/memory-store.h"
#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/objects/array.h"

namespace jsnap::wasm {
namespace {

using Page = std::array<uint8_t, 4096>;

Object* savedMemories() { return sharedDictionary("wasmMemories"); }
ExternalBytes* storageOf(const MemoryRecord* memory) {
  return memory->anchor.as<ArrayBuffer>()->storage.as<ExternalBytes>();
}

/// Tells the address of the memory to all that hold it. A snapshot has null, and so does not depend on the address.
void moveTo(SavedMemory* saved, uint8_t* start) {
  const int64_t fromCage = start != nullptr ? reinterpret_cast<char*>(start) - cageBase : 0;
  for (const Value view : saved->views->span())
    view.as<TypedArray>()->data = fromCage + view.as<TypedArray>()->byteOffset;
  for (const Value user : saved->instances->span()) {
    const Running running(user.as<InstanceRecord>());
    for (uint32_t i = 0; i < running.module.memories.size(); i++) {
      if (running.instance->slot(running.layout.memory(i)) == saved->memory)
        running.instance->data->data<uint8_t*>()[i] = start;
    }
  }
  storageOf(saved->memory.get())->start = start;
}

void savePages(SavedMemory* saved) {
  const std::span contents = contentsOf(saved->memory.get());
  const std::span pages(reinterpret_cast<const Page*>(contents.data()), contents.size() / sizeof(Page));
  std::vector<uint32_t> numbers;
  for (uint32_t i = 0; i < pages.size(); i++) {
    if (pages[i] != Page{}) numbers.push_back(i);
  }
  saved->length = Value::number(contents.size());
  saved->pageNumbers = Bytes::copyOf(numbers.data(), numbers.size() * sizeof(uint32_t));
  saved->pages = Bytes::create(numbers.size() * sizeof(Page));
  std::ranges::transform(numbers, saved->pages->data<Page>(), [&](uint32_t number) { return pages[number]; });
}

SavedMemory* save(MemoryRecord* memory, std::span<TypedArray* const> allViews,
                  std::span<InstanceRecord* const> allInstances) {
  SavedMemory* saved = SavedMemory::create();
  saved->memory = memory;
  savePages(saved);
  ValueList views;
  for (TypedArray* view : allViews) {
    if (view->storage == storageOf(memory)) views.push(view);
  }
  saved->views = views.toArray();
  ValueList instances;
  for (InstanceRecord* instance : allInstances) {
    if (std::ranges::count(instance->span(), Value::internal(memory)) != 0) instances.push(Value::internal(instance));
  }
  saved->instances = instances.toArray();
  moveTo(saved, nullptr);
  storageOf(memory)->owner = nullptr;
  return saved;
}

uint32_t saveMemories(std::span<const uint32_t> cells) {
  std::vector<TypedArray*> views;
  std::vector<InstanceRecord*> instances;
  for (const uint32_t cell : cells) {
    if (InstanceRecord::is(cell)) instances.push_back(atOffset<InstanceRecord>(cell));
    auto* view =
        atOffset<Cell>(cell)->kind() == CellKind::Object ? dynamicCast<TypedArray>(atOffset<Object>(cell)) : nullptr;
    if (view != nullptr && view->storage->has(ExternalBytes::kExternal)) views.push_back(view);
  }
  for (const uint32_t cell : cells) {
    if (MemoryRecord::is(cell))
      appendElement(savedMemories(), Value::internal(save(atOffset<MemoryRecord>(cell), views, instances)));
  }
  return savedMemories()->elements->length;
}

void restore(SavedMemory* saved) {
  MemoryRecord* memory = saved->memory.get();
  Limits limits = limitsFrom(Value::number(saved->length.payload() >> kPageShift), memory->maximum);
  limits.isShared = memory->isShared.isTrue();
  const std::shared_ptr<MemoryStore> store = MemoryStore::create(limits);
  if (store == nullptr) fatal("there is no address space for the program's WebAssembly memory");
  const Page* next = saved->pages->data<Page>();
  for (const uint32_t number : saved->pageNumbers->span<uint32_t>())
    reinterpret_cast<Page*>(store->data)[number] = *next++;
  moveTo(saved, store->data);
  // The snapshot's buffers keep their storage, which borrows the store from the new anchor's.
  ExternalBytes* older = storageOf(memory);
  memory->anchor = adoptBackingStore(store, store->length());
  older->owner = storageOf(memory)->owner;
}

void restoreMemories() {
  for (const Value saved : savedMemories()->elements->span()) restore(saved.as<SavedMemory>());
}

Result<ModuleRecord*> addModule(std::span<const uint8_t> bytes) {
  ModuleRecord* module = TRY(moduleFrom(bytes, "WebAssembly.Module()"));
  keepModule(module);
  return module;
}

}  // namespace
}  // namespace jsnap::wasm

extern "C" const jsnap::wasm::SnapshotSupport jsnapWasmSnapshots{
    jsnap::wasm::addModule, jsnap::wasm::precompile, jsnap::wasm::saveMemories, jsnap::wasm::restoreMemories};

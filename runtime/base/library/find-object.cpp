// libgcc's unwinder asks for _dl_find_object, which came with glibc 2.35. This one needs only what 2.34 has.
#include <dlfcn.h>
#include <link.h>

namespace {

struct Search {
  uintptr_t address;
  dl_find_object* result;
};

int searchObject(dl_phdr_info* object, size_t /*size*/, void* data) {
  const auto [address, result] = *static_cast<Search*>(data);
  bool holdsAddress = false;
  uintptr_t frames = 0;
  for (const Elf64_Phdr* segment = object->dlpi_phdr; segment != object->dlpi_phdr + object->dlpi_phnum; segment++) {
    const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD && address - start < segment->p_memsz) holdsAddress = true;
    if (segment->p_type == PT_GNU_EH_FRAME) frames = start;
  }
  // The unwinder reads no other field.
  if (holdsAddress) *result = {.dlfo_eh_frame = __builtin_bit_cast(void*, frames)};
  return holdsAddress ? 1 : 0;
}

}  // namespace

extern "C" [[gnu::visibility("hidden")]] int findObject(void* address, dl_find_object* result) asm("_dl_find_object");
int findObject(void* address, dl_find_object* result) {
  Search search{reinterpret_cast<uintptr_t>(address), result};
  return dl_iterate_phdr(searchObject, &search) != 0 ? 0 : -1;
}

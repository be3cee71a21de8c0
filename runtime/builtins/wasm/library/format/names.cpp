// The name section. A fault in it is no error: it only has no more names then.
#include "runtime/builtins/wasm/library/format/byte-reader.h"

namespace jsnap::wasm {
namespace {

template <class Read>
std::string_view readSubsection(const Module& module, uint8_t wanted, Read read) {
  ByteReader reader(module);
  for (const CustomSection& section : module.customSections) {
    if (module.text(section.name) != "name") continue;
    try {
      for (reader.seek(section.contents); reader.remaining() != 0;) {
        const uint8_t id = reader.byte();
        const Range contents = reader.skip(reader.u32());
        if (id != wanted) continue;
        reader.seek(contents);
        return module.text(read(reader));
      }
    } catch (const ModuleError&) {
      break;
    }
  }
  return {};
}

}  // namespace

std::string_view moduleName(const Module& module) {
  return readSubsection(module, 0, [](ByteReader& reader) { return reader.name(); });
}

std::string_view functionName(const Module& module, uint32_t function) {
  return readSubsection(module, 1, [&](ByteReader& reader) {
    for (uint32_t count = reader.u32(); count != 0; count--) {
      if (reader.u32() == function) return reader.name();
      reader.skip(reader.u32());
    }
    return Range{};
  });
}

}  // namespace jsnap::wasm

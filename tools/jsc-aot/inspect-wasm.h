// What `inspect` tells of WebAssembly.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "schema/snapshot_generated.h"

namespace jsnap {

/// The modules are listed only if the image is loaded.
nlohmann::ordered_json describeWasm(const format::Image& image, bool isLoaded);
void printWasm(const nlohmann::ordered_json& description);
/// For a name such as "wasm-function[3]". False if no module has code for it.
bool disassembleWasm(const std::string& name);

}  // namespace jsnap

// Installs build and choose add-ons for the Node that they see, so they must see the real one.
#pragma once

#include <span>
#include <string_view>

namespace jsnap {

bool isInstall(std::string_view realEntry, std::span<const char* const> arguments);

}  // namespace jsnap

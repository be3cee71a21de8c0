// What jsrun does with each of Node's options, beside the few that command-line.cpp reads itself.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace jsnap {

struct NodeOption {
  enum class Treatment : uint8_t {
    Applied,   // By internal/process/options.js.
    Harmless,  // It tunes V8, or asks for what holds anyway.
    HandedOver,
  };
  Treatment treatment;
  bool takesValue;
};

/// The name has hyphens in place of underscores, and no value. Nothing if Node has no such option.
std::optional<NodeOption> findNodeOption(std::string_view name);

}  // namespace jsnap

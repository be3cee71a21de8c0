// The little JSON that jsrun writes. A library for it would weigh on every start.
#pragma once

#include <cstdio>
#include <string>

namespace jsnap {

inline std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const unsigned char letter : text) {
    char escape[8];
    std::snprintf(escape, sizeof escape, letter < ' ' || letter == '"' || letter == '\\' ? "\\u%04x" : "%c", letter);
    result += escape;
  }
  return result + '"';
}

}  // namespace jsnap

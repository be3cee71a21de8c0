#include "runtime/parser/failure.h"

namespace jsnap::parser {

void ParseError::describe(uint32_t where, std::string_view format, std::span<const Text> details) {
  position = where;
  auto detail = details.begin();
  for (char c : format) {
    if (c == '%') {
      (detail++)->appendTo(message);
    } else {
      message.push_back(c);
    }
  }
}

void Failure::raise(uint32_t position, std::string_view message, Text first, Text second, Text third) {
  const Text details[] = {first, second, third};
  error.describe(position, message, details);
  std::longjmp(exit, 1);  // NOLINT(cert-err52-cpp)
}

void Failure::raiseStackOverflow(uint32_t position) {
  error.isStackOverflow = true;
  raise(position, "Maximum call stack size exceeded");
}

}  // namespace jsnap::parser

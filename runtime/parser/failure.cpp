#include "runtime/parser/failure.h"

namespace jsnap::parser {

void Failure::raise(uint32_t position, std::string_view message, Text first, Text second, Text third) {
  const Text details[] = {first, second, third};
  const Text* detail = details;
  error.position = position;
  for (char c : message) {
    if (c == '%') {
      (detail++)->appendTo(error.message);
    } else {
      error.message.push_back(c);
    }
  }
  std::longjmp(exit, 1);  // NOLINT(cert-err52-cpp)
}

void Failure::raiseStackOverflow(uint32_t position) {
  error.isStackOverflow = true;
  raise(position, "Maximum call stack size exceeded");
}

}  // namespace jsnap::parser

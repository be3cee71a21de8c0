// Strips a source, and checks that nothing has moved.
#include "runtime/base/unicode.h"
#include "runtime/objects/errors.h"
#include "runtime/parser/typescript/strip.h"
#include "tests/parser-fuzz/targets.h"

namespace jsnap::fuzz {

bool typeScript(std::string_view input) {
  const std::u16string source = String::fromUtf8(input)->toUtf16();
  std::u16string text = source;
  if (const std::optional<parser::StripError> error = parser::stripTypes(text, vm().stackLimit)) {
    CHECK(text == source && error->position <= source.size() && !error->message.empty());
    return false;
  }
  CHECK(text.size() == source.size());
  for (size_t i = 0; i < text.size(); i++) {
    CHECK(text[i] == source[i] || (!isLineTerminator(source[i]) && std::u16string_view(u" ;()").find(text[i]) < 4));
  }
  return true;
}

}  // namespace jsnap::fuzz

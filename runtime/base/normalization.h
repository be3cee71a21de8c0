// The four normal forms of Unicode (UAX #15).
#pragma once

#include <optional>
#include <string>

namespace jsnap {

struct NormalForm {
  bool composes;
  bool isCompatible;  // NFKC and NFKD.
};

/// Nothing if the text is plainly in that form already. It gives up once the result is longer than `limit`.
std::optional<std::u16string> normalizeText(std::u16string_view text, NormalForm form, size_t limit);

}  // namespace jsnap

// wordexp would do this, but it also expands variables, which would leak the build's into a snapshot.
#include <err.h>

#include <cctype>
#include <utility>

#include "tools/jsc-aot/commands.h"

namespace jsnap {

std::vector<std::string> splitWords(const std::string& text) {
  std::vector<std::string> words;
  bool inWord = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); i++) {
    const char letter = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      inWord = false;
      continue;
    }
    if (!std::exchange(inWord, true)) words.emplace_back();
    const bool escapes =
        letter == '\\' && i + 1 < text.size() &&
        (quote == 0 || (quote == '"' && std::string_view("\"\\$`").find(text[i + 1]) != std::string::npos));
    if (escapes) {
      words.back() += text[++i];
    } else if (quote != 0 && letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) errx(kUsageStatus, "a quote is not closed in the training arguments: %s", text.c_str());
  return words;
}

}  // namespace jsnap

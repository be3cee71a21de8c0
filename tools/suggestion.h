// What a user probably meant by an option that does not exist.
#pragma once

#include <CLI/CLI.hpp>
#include <numeric>

namespace jsnap {

inline size_t editDistance(std::string_view left, std::string_view right) {
  std::vector<size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); i++) {
      const size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != right[i - 1] ? 1 : 0)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

/// "unknown option --x", with the nearest option or command of `app` if one is near.
inline std::string describeUnknownWord(const CLI::App& app, const std::string& word) {
  const std::string typed = word.substr(0, word.find('='));
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  std::string hint = "; see --help";
  size_t nearest = 3;
  for (const std::string& name : known) {
    const size_t distance = editDistance(typed, name);
    if (distance >= nearest) continue;
    nearest = distance;
    hint = "; did you mean " + name + "?";
  }
  return (word.starts_with('-') ? "unknown option " : "unexpected argument ") + typed + hint;
}

}  // namespace jsnap

// What `jsc-aot compare` measured, and its forms for the terminal and for a browser.
#pragma once

#include <string>
#include <vector>

namespace jsnap {

struct Phase {
  const char* name;
  double milliseconds;
};

struct Contender {
  std::string name;
  std::vector<std::string> command;
  std::vector<double> milliseconds;  // Sorted.
  size_t peakMemoryBytes = 0;
  bool sameOutput = true;
  std::vector<Phase> phases;  // Only jsrun tells them.

  double quantile(double fraction) const;
  double median() const { return quantile(0.5); }
};

struct Comparison {
  std::string title;
  /// The snapshot, then the source, then the other engines.
  std::vector<Contender> contenders;

  double slowestMedian() const;
  /// How many times faster the snapshot is.
  double speedUpOver(const Contender& other) const { return other.median() / contenders[0].median(); }
};

std::string renderForTerminal(const Comparison& comparison, bool colour);
/// One page that needs no other file.
std::string renderAsHtml(const Comparison& comparison);

}  // namespace jsnap

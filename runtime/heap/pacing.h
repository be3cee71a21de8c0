// When to collect, and how much.
//
// A program that computes gets the collections that cost least in all. One that also waits for events gets short ones:
// its young generation is sized by the pause that it takes, and the old is marked in steps.
#pragma once

#include "runtime/heap/allocator.h"

namespace jsnap {

class Pacing {
 public:
  struct Plan {
    Generation generation;
    size_t stepCells = 0;
  };

  void start();
  bool isDue(size_t moreBytes) const;
  Plan planNext(size_t limitBytes) const;
  /// Collects, and learns from it.
  void collectBy(Plan plan);
  void noteWaiting();

  size_t youngBytes = 0;
  size_t oldBytes = 0;
  size_t externalBytes = 0;
  size_t youngBudget = 0;
  size_t totalBytes = 0;  // Allocated before the last collection.

 private:
  size_t newBytes() const;
  void learn(const Collection& collection, uint64_t nanoseconds);

  size_t oldExternalBytes_ = 0;   // As the last collection left it.
  size_t expectedSurvivors_ = 0;  // Of the next young collection.
  size_t oldBudget_ = 0;
  /// Dead old cells slow young collections down and keep young ones alive. So once those have cost as much as a full
  /// one would, that is next. Both are in bytes marked.
  size_t youngCost_ = 0;
  size_t fullCost_ = 0;
  bool hasWaited_ = false;  // Since the last collection.
  uint64_t interactiveUntil_ = 0;
};

}  // namespace jsnap

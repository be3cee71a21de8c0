// Orders moves that must appear to happen at once. Serves virtual and physical registers alike.
#pragma once

#include <algorithm>
#include <vector>

#include "mc-backend/ir/support.h"

namespace jsnap::lir {

class ParallelMove {
 public:
  /// No two moves may have the same target.
  void add(uint32_t to, uint32_t from) {
    if (to != from) moves_.push_back({to, from});
  }

  /// Calls `copy(to, from)` for each move that is on no cycle, then `rotate(registers)` for each cycle, in which
  /// each register is to get the value of the next and the last that of the first. Leaves this object empty.
  template <typename Copy, typename Rotate>
  void resolve(Copy copy, Rotate rotate) {
    std::sort(moves_.begin(), moves_.end(), [](const Move& a, const Move& b) { return a.to < b.to; });
    for (const Move& move : moves_) {
      if (Move* writer = writerOf(move.from)) writer->readers++;
    }
    for (Move& start : moves_) {
      for (Move* move = &start; move && !move->done && move->readers == 0;) {
        copy(move->to, move->from);
        move->done = true;
        move = writerOf(move->from);
        if (move) move->readers--;
      }
    }
    for (Move& start : moves_) {
      if (start.done) continue;
      std::vector<uint32_t> cycle;
      for (Move* move = &start; !move->done; move = writerOf(move->from)) {
        cycle.push_back(move->to);
        move->done = true;
      }
      rotate(std::span<const uint32_t>(cycle));
    }
    moves_.clear();
  }

 private:
  struct Move {
    uint32_t to;
    uint32_t from;
    uint32_t readers = 0;  // Moves still to be done that read `to`.
    bool done = false;
  };

  Move* writerOf(uint32_t reg) {
    auto found = std::partition_point(moves_.begin(), moves_.end(), [&](const Move& move) { return move.to < reg; });
    return found != moves_.end() && found->to == reg ? &*found : nullptr;
  }

  std::vector<Move> moves_;
};

}  // namespace jsnap::lir

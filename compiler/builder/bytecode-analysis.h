// What the builder must know of a function's bytecode ahead: which registers are live, and its loops.
#pragma once

#include <span>
#include <vector>

#include "runtime/bytecode/instruction.h"
#include "runtime/objects/function.h"

namespace jsnap::compiler {

class RegisterSet {
 public:
  explicit RegisterSet(std::span<const uint64_t> words) : words_(words) {}
  bool contains(uint32_t index) const { return (words_[index / 64] >> index % 64 & 1) != 0; }

 private:
  std::span<const uint64_t> words_;
};

class BytecodeAnalysis {
 public:
  explicit BytecodeAnalysis(FunctionCode* code);

  Instruction at(uint32_t offset) const { return {bytecode_.data() + offset}; }
  uint32_t size() const { return bytecode_.size(); }
  RegisterSet liveBefore(uint32_t offset) const { return RegisterSet(row(indexOf(offset))); }
  /// Those needed once the instruction has returned or thrown, but for its result.
  std::vector<uint64_t> liveDuring(uint32_t offset) const;
  /// Those that a suspended coroutine keeps.
  RegisterSet saved() const { return RegisterSet(saved_); }
  /// The innermost, or null.
  const ExceptionHandler* handlerAt(uint32_t offset) const;
  /// Whether all that is done with the instruction's result is to make it an int32 for a bitwise operator.
  bool isTruncated(uint32_t offset) const;
  bool readsNewTarget() const { return readsNewTarget_; }
  /// The offset of the header's Loop instruction; of the header itself if there is none.
  uint32_t loopEnd(uint32_t header) const;
  bool hasLoopBetween(uint32_t header, uint32_t end) const;
  /// The constant with the scope of the context that a register holds here, or -1. A scope keeps its register to
  /// itself.
  int32_t scopeIn(int32_t context, uint32_t offset) const;
  std::vector<bool> assignedIn(uint32_t first, uint32_t last) const;

 private:
  uint32_t indexOf(uint32_t offset) const { return indices_[offset / 2]; }
  std::span<const uint64_t> row(uint32_t index) const {
    return std::span(live_).subspan(size_t{index} * width_, width_);
  }

  void gatherDuring(uint32_t index, std::vector<uint64_t>& live) const;
  bool update(uint32_t index, std::vector<uint64_t>& live);

  std::span<uint8_t> bytecode_;
  std::span<const ExceptionHandler> handlers_;
  uint32_t registerCount_;
  uint32_t width_;
  bool readsNewTarget_ = false;
  std::vector<uint32_t> offsets_;
  std::vector<uint32_t> indices_;
  std::vector<uint64_t> live_;
  std::vector<uint64_t> saved_;
};

/// The offset that the instruction at this offset may jump to, or -1.
int64_t jumpTarget(Instruction instruction, uint32_t offset);

}  // namespace jsnap::compiler

// Reads the instructions of a function or a constant expression one at a time, and validates each as it goes. The
// validator, the compiler and the evaluator of constants are all loops over it.
#pragma once

#include "runtime/builtins/wasm/library/format/byte-reader.h"
#include "runtime/builtins/wasm/library/format/opcodes.h"

namespace jsnap::wasm {

class BlockType {
 public:
  BlockType(Signature signature = {}) : signature_(signature) {}
  explicit BlockType(ValueType result) : onlyResult_(result) {}

  Types parameters() const { return signature_.parameters; }
  /// It may point into this object.
  Types results() const { return onlyResult_ == ValueType() ? signature_.results : Types(&onlyResult_, 1); }

 private:
  Signature signature_;
  ValueType onlyResult_;
};

/// One of a `try_table`. Its depth counts from outside that block.
struct CatchClause {
  bool catchesAll;
  bool givesReference;
  uint32_t tag;
  uint32_t depth;
};

/// Only the operands that the opcode has are set.
struct Instruction {
  uint32_t code;
  uint32_t position;
  uint32_t index;   // Of a local, global, function, type, table, memory or tag; or a label's depth.
  uint32_t source;  // The table of an indirect call; what is copied or initialised from.
  uint64_t value;   // A constant's bits, or the offset of an access.
  uint8_t lane;
  std::array<uint8_t, 16> vector;
  BlockType block;
  std::vector<uint32_t> depths;  // Of a `br_table`; the default is last.
  std::vector<CatchClause> catches;

  const Opcode& opcode() const { return kOpcodes[code]; }
};

class BodyReader : public ByteReader {
 public:
  using ByteReader::ByteReader;

  void startFunction(uint32_t function);
  /// The expression starts with the range, and may end before it does.
  void startConstant(Range range, ValueType type);
  bool isDone() const { return controls_.empty(); }
  const Instruction& next();
  void validateFunction(uint32_t function);

  /// Parameters come first.
  Types locals() const { return locals_; }

 private:
  struct Control {
    Form form;  // That of the instruction which started this part of it.
    bool isUnreachable;
    uint32_t height;
    uint32_t assignedBefore;
    BlockType type;

    Types labelTypes() const { return form == Form::Loop ? type.parameters() : type.results(); }
  };

  void start(BlockType type);
  void step();
  void readOpcode();
  void readControl(Form form);
  void readCall(Form form);
  void readReference(Form form);
  void readStore(Form form);

  void push(ValueType type) {
    if (height_ == stack_.size()) [[unlikely]]
      stack_.resize(2 * height_ + 64);
    stack_[height_++] = type;
  }
  void push(Types types) {
    for (const ValueType type : types) push(type);
  }
  ValueType pop(ValueType expected) {
    return height_ > floor_ && stack_[height_ - 1] == expected ? stack_[--height_] : popSubtype(expected);
  }
  void pop(Types expected) {
    for (size_t i = expected.size(); i != 0; i--) pop(expected[i - 1]);
  }
  ValueType popSubtype(ValueType expected);
  ValueType popAny();
  /// Gives its type less null.
  ValueType popReference();
  /// Checks the top of the stack, and leaves it as it is.
  void peekAt(Types expected);
  void apply(const Opcode& opcode);
  [[noreturn, gnu::cold]] void failType(std::string_view expected, ValueType found) const;

  void readMemoryAccess(const Opcode& opcode);
  void readLane(unsigned count);
  void assignLocal();
  void readSelect(bool isTyped);
  void readBlockType();
  void readBranchTable();
  void readCatches();
  Types readLabel();
  Types tagTypes(uint32_t tag) const { return module_.signature(module_.tags[tag]).parameters; }
  void open(Form form);
  /// Checks the results of the block's current part, and starts the next with these values.
  void nextPart(Form form, Types values);
  void close();
  void endReachableCode();

  Instruction instruction_{};
  bool isConstant_ = false;
  std::vector<ValueType> stack_;
  uint32_t height_ = 0;
  uint32_t floor_ = 0;  // The innermost block's height.
  std::vector<Control> controls_;
  std::vector<ValueType> locals_;
  std::vector<bool> isUnassigned_;  // By local; only those that have no default can be.
  std::vector<uint32_t> assigned_;
};

}  // namespace jsnap::wasm

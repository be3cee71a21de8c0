// Assembles one function's instructions, labels, exception handlers and source positions.
#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "runtime/bytecode/instruction.h"
#include "runtime/objects/function.h"

namespace jsnap::bytecode {

struct Register {
  static constexpr uint32_t kNone = UINT32_MAX;

  uint32_t index = kNone;
  /// It holds a variable that the program assigns: an expression may change it, or read it while it is half made.
  bool isMutable = false;

  explicit operator bool() const { return index != kNone; }
};

struct Label {
  uint32_t id;
};

struct Operand {
  Operand(Register reg) : bits(reg.index) {}
  Operand(Label label) : bits(label.id) {}
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  Operand(T number) : bits(static_cast<uint32_t>(number)) {}

  uint32_t bits;
};

class Writer {
 public:
  Writer();

  /// The operands leave out caches, which are numbered here, and the list.
  void emit(Opcode opcode, std::initializer_list<Operand> operands = {}, std::span<const Register> list = {});
  void jump(Label target) {
    if (isReachable_) emit(Opcode::Jump, {target});
  }
  /// For values `first`, `first + 1`..., the last target being for all others.
  void emitSwitch(Register value, int32_t first, std::span<const Label> targets);
  /// The same, put in before a label that is bound already.
  void insertSwitch(Label before, Register value, int32_t first, std::span<const Label> targets);

  Label newLabel();
  void bind(Label label);
  /// A label for an offset, which nothing has to jump to.
  Label here();
  /// Binds the handler of a range. Inner ranges come first.
  void bindHandler(Label start, Label end, Register exception);

  /// Where errors in the following instructions are reported.
  void setPosition(uint32_t position) { position_ = position; }
  uint32_t addConstant(Value value);

  bool isReachable() const { return isReachable_; }

  void finish(FunctionCode* code);

 private:
  struct LabelState {
    uint32_t offset;
    bool isTarget;
  };
  struct PendingJump {
    uint32_t instruction;
    uint32_t operand;
    uint32_t label;
  };
  struct PendingHandler {
    Label start;
    Label end;
    Label handler;
    Register exception;
  };
  struct Position {
    uint32_t offset;
    uint32_t position;
  };

  Bytes* encodePositions() const;

  std::vector<uint8_t> bytes_;
  uint32_t size_ = 0;
  std::vector<LabelState> labels_;
  std::vector<uint32_t> boundLabels_;
  std::vector<PendingJump> jumps_;
  std::vector<PendingHandler> handlers_;
  std::vector<Position> positions_;
  std::vector<Value> constants_;
  uint32_t position_ = 0;
  uint32_t cacheCount_ = 0;
  bool isReachable_ = true;
};

}  // namespace jsnap::bytecode

#include "runtime/bytecode/writer.h"

#include <algorithm>

#include "runtime/base/varint.h"
#include "runtime/bytecode/compile.h"

namespace jsnap::bytecode {
namespace {

constexpr uint32_t kLargestFixedSize = 2 + 4 * sizeof(kOperandsOf[0]);

bool endsBlock(Opcode opcode) {
  return opcode == Opcode::Jump || opcode == Opcode::Loop || opcode == Opcode::Return || opcode == Opcode::Throw;
}

}  // namespace

Writer::Writer() : bytes_(512) {
  labels_.reserve(16);
  boundLabels_.reserve(16);
  jumps_.reserve(16);
  positions_.reserve(32);
  constants_.reserve(16);
}

void Writer::emit(Opcode opcode, std::initializer_list<Operand> operands, std::span<const Register> list) {
  const size_t needed = size_ + kLargestFixedSize + 2 * list.size() + 2;
  if (needed > bytes_.size()) bytes_.resize(2 * needed);
  if (positions_.empty() || positions_.back().position != position_) positions_.push_back({size_, position_});

  uint8_t* const start = bytes_.data() + size_;
  uint8_t* cursor = start;
  // Every write is of four bytes; the next one overwrites what a short operand does not need.
  auto write = [&cursor](uint32_t bits, unsigned size) {
    std::memcpy(cursor, &bits, sizeof bits);
    cursor += size;
  };
  write(static_cast<uint32_t>(opcode), 2);
  const Operand* operand = operands.begin();
  for (const char* kind = operandsOf(opcode); *kind != 0; kind++) {
    switch (*kind) {
      case 'c': write(cacheCount_++, 4); break;
      case 'C':
        write(cacheCount_, 4);
        cacheCount_ += 2;
        break;
      case 'l':
        write(list.size(), 2);
        for (Register reg : list) write(reg.index, 2);
        break;
      case 'j':
        labels_[operand->bits].isTarget = true;
        jumps_.push_back({size_, static_cast<uint32_t>(cursor - start), operand->bits});
        [[fallthrough]];
      default: write((operand++)->bits, operandSize(*kind));
    }
  }
  DCHECK(operand == operands.end());
  size_ += cursor - start;
  isReachable_ = !endsBlock(opcode);
}

void Writer::emitSwitch(Register value, int32_t first, std::span<const Label> targets) {
  emit(Opcode::Switch, {value, first, targets.size() - 1});
  for (Label target : targets) emit(Opcode::Jump, {target});
}

void Writer::insertSwitch(Label before, Register value, int32_t first, std::span<const Label> targets) {
  const uint32_t place = labels_[before.id].offset;
  const uint32_t end = size_;
  const size_t positionCount = positions_.size();
  const bool wasReachable = isReachable_;
  emitSwitch(value, first, targets);
  positions_.resize(positionCount);
  isReachable_ = wasReachable;

  const uint32_t length = size_ - end;
  std::rotate(bytes_.begin() + place, bytes_.begin() + end, bytes_.begin() + size_);
  // What lies after the place was recorded last, so the work is bounded by the code that moves.
  for (size_t i = boundLabels_.size(); i > 0 && labels_[boundLabels_[i - 1]].offset >= place; i--) {
    labels_[boundLabels_[i - 1]].offset += length;
  }
  for (size_t i = positions_.size(); i > 0 && positions_[i - 1].offset >= place; i--)
    positions_[i - 1].offset += length;
  for (size_t i = jumps_.size(); i > 0 && jumps_[i - 1].instruction >= place; i--) {
    uint32_t& instruction = jumps_[i - 1].instruction;
    instruction += instruction >= end ? place - end : length;
  }
}

Label Writer::newLabel() {
  labels_.push_back({});
  return {static_cast<uint32_t>(labels_.size() - 1)};
}

void Writer::bind(Label label) {
  labels_[label.id].offset = size_;
  boundLabels_.push_back(label.id);
  isReachable_ |= labels_[label.id].isTarget;
}

Label Writer::here() {
  const Label label = newLabel();
  bind(label);
  return label;
}

void Writer::bindHandler(Label start, Label end, Register exception) {
  handlers_.push_back({start, end, here(), exception});
  emit(Opcode::Catch);
}

uint32_t Writer::addConstant(Value value) {
  constants_.push_back(value);
  return constants_.size() - 1;
}

/// Pairs of differences: of the offset, and of the position with its sign in the lowest bit.
Bytes* Writer::encodePositions() const {
  std::vector<uint8_t> table;
  table.reserve(3 * positions_.size());
  Position previous{};
  for (const Position& entry : positions_) {
    const bool goesBack = entry.position < previous.position;
    appendVarint(table, entry.offset - previous.offset);
    appendVarint(table,
                 goesBack ? (previous.position - entry.position) << 1 | 1 : (entry.position - previous.position) << 1);
    previous = entry;
  }
  return Bytes::copyOf(table.data(), table.size());
}

void Writer::finish(FunctionCode* code) {
  for (const PendingJump& pending : jumps_) {
    const uint32_t distance = labels_[pending.label].offset - pending.instruction;
    std::memcpy(&bytes_[pending.instruction + pending.operand], &distance, sizeof distance);
  }
  if (!handlers_.empty()) {
    code->handlers = Bytes::create(handlers_.size() * sizeof(ExceptionHandler));
    auto* next = code->handlers->data<ExceptionHandler>();
    for (const PendingHandler& pending : handlers_) {
      *next++ = {labels_[pending.start.id].offset, labels_[pending.end.id].offset, labels_[pending.handler.id].offset,
                 pending.exception.index};
    }
  }
  code->constants = ValueArray::copyOf(constants_);
  code->positions.field = encodePositions();
  code->bytecode.field = Bytes::copyOf(bytes_.data(), size_);
  code->cacheCount = cacheCount_;
}

}  // namespace jsnap::bytecode

uint32_t jsnap::sourcePositionAt(FunctionCode* code, uint32_t bytecodeOffset) {
  Bytes* table = code->positions.load();
  if (table == nullptr) return code->start;
  uint32_t offset = 0;
  uint32_t position = 0;
  for (const uint8_t* cursor = table->data(); cursor < table->data() + table->length;) {
    offset += readVarint(cursor);
    if (offset > bytecodeOffset) break;
    const uint32_t step = readVarint(cursor);
    position += (step & 1) != 0 ? -(step >> 1) : step >> 1;
  }
  return position;
}

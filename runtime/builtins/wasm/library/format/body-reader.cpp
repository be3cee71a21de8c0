// The stack of types, and the instructions that make up most code. The others are in body-control.cpp and
// body-references.cpp.
#include "runtime/builtins/wasm/library/format/body-reader.h"

#include <algorithm>
#include <bit>

namespace jsnap::wasm {

using enum ValueType::Kind;

void BodyReader::start(BlockType type) {
  height_ = floor_ = 0;
  assigned_.clear();
  controls_.assign(1, {.form = Form::Block, .type = type});
}

void BodyReader::startFunction(uint32_t function) {
  const Signature signature = module_.signatureOf(function);
  seek(module_.functions[function].body);
  isConstant_ = false;
  locals_.assign(signature.parameters.begin(), signature.parameters.end());
  isUnassigned_.assign(locals_.size(), false);
  for (uint32_t groups = u32(); groups != 0; groups--) {
    const size_t total = locals_.size() + u32();
    require(total <= limits::kLocals, "too many locals: the limit is 50000");
    const ValueType type = valueType();
    locals_.resize(total, type);
    isUnassigned_.resize(total, !type.hasDefault());
  }
  start(Signature{{}, signature.results});
}

void BodyReader::startConstant(Range range, ValueType type) {
  seek(range);
  isConstant_ = true;
  start(BlockType(type));
}

void BodyReader::failType(std::string_view expected, ValueType found) const {
  throw ModuleError{"type mismatch in " + std::string(instruction_.opcode().name) + ": expected " +
                        std::string(expected) + ", found " + found.name(),
                    instruction_.position};
}

ValueType BodyReader::popAny() {
  if (height_ > floor_) return stack_[--height_];
  if (!controls_.back().isUnreachable) failType("a value", Bottom);
  return Bottom;
}

ValueType BodyReader::popSubtype(ValueType expected) {
  if (height_ == floor_ && !controls_.back().isUnreachable) failType(expected.name(), Bottom);
  const ValueType found = popAny();
  if (!found.isSubtypeOf(expected)) failType(expected.name(), found);
  return found;
}

void BodyReader::peekAt(Types expected) {
  const uint32_t height = height_;
  pop(expected);
  height_ = height;
}

[[gnu::always_inline]] inline void BodyReader::apply(const Opcode& opcode) {
  for (unsigned i = opcode.operandCount; i != 0; i--) pop(opcode.operands[i - 1]);
  if (opcode.result != Bottom) push(opcode.result);
}

[[gnu::always_inline]] inline void BodyReader::readMemoryAccess(const Opcode& opcode) {
  constexpr uint32_t kNamesMemory = 0x40;
  const uint32_t flags = u32();
  instruction_.index = flags & kNamesMemory ? u32() : 0;
  if (instruction_.index >= module_.memories.size()) failIndex("memory", instruction_.index);
  const uint32_t alignment = flags & ~kNamesMemory;
  const uint32_t natural = std::countr_zero(opcode.size);
  require(alignment <= natural, "an alignment is larger than its access");
  require(opcode.form != Form::Atomic || alignment == natural, "an atomic access must have its natural alignment");
  instruction_.value = peek() < 0x80 ? byte() : unsignedNumber(64);
  require(instruction_.value <= UINT32_MAX, "an offset does not fit in 32 bits");
}

void BodyReader::readLane(unsigned count) {
  instruction_.lane = byte();
  require(instruction_.lane < count, "invalid lane index");
}

[[gnu::always_inline]] inline void BodyReader::assignLocal() {
  const uint32_t local = instruction_.index = index(locals_.size(), "local");
  pop(locals_[local]);
  if (locals_[local].hasDefault() || !isUnassigned_[local]) return;
  isUnassigned_[local] = false;
  assigned_.push_back(local);
}

void BodyReader::readSelect(bool isTyped) {
  require(!isTyped || u32() == 1, "a select has one result");
  ValueType type = isTyped ? valueType() : Bottom;
  pop(I32);
  if (isTyped) {
    pop(type);
  } else {
    type = popAny();
    if (type.isReference()) failType("a number or a vector", type);
  }
  if (type != Bottom) {
    pop(type);
  } else {
    type = popAny();
  }
  push(type);
}

[[gnu::always_inline]] inline void BodyReader::readOpcode() {
  instruction_.position = position();
  instruction_.code = byte();
  if (instruction_.code < op::kGcPrefix) return;
  if (instruction_.code == op::kGcPrefix) refuseGc();
  instruction_.code = op::prefixed(instruction_.code, u32());
}

[[gnu::always_inline]] inline void BodyReader::step() {
  readOpcode();
  const Opcode& opcode = instruction_.opcode();
  switch (opcode.form) {
    case Form::Unknown: throw ModuleError{"invalid opcode", instruction_.position};
    case Form::Gc: refuseGc();
    case Form::Plain: break;
    case Form::Integer: instruction_.value = signedNumber(8 * opcode.size); break;
    case Form::Float: instruction_.value = opcode.size == 4 ? fixed<uint32_t>() : fixed<uint64_t>(); break;
    case Form::Vector: instruction_.vector = fixed<std::array<uint8_t, 16>>(); break;
    case Form::Shuffle:
      instruction_.vector = fixed<std::array<uint8_t, 16>>();
      require(std::ranges::max(instruction_.vector) < 32, "invalid lane index");
      break;
    case Form::Lane: readLane(16 / opcode.size); break;
    case Form::Access:
    case Form::Atomic: readMemoryAccess(opcode); break;
    case Form::LaneAccess:
      readMemoryAccess(opcode);
      readLane(16 / opcode.size);
      break;
    case Form::Fence: require(byte() == 0, "malformed fence"); break;
    case Form::LocalGet: {
      const ValueType type = locals_[instruction_.index = index(locals_.size(), "local")];
      require(type.hasDefault() || !isUnassigned_[instruction_.index], "a local is read before it is assigned");
      return push(type);
    }
    case Form::LocalSet: return assignLocal();
    case Form::LocalTee: assignLocal(); return push(locals_[instruction_.index]);
    case Form::Drop: popAny(); return;
    case Form::Select:
    case Form::TypedSelect: return readSelect(opcode.form == Form::TypedSelect);
#define X(name) case Form::name:
      JSNAP_WASM_CONTROL_FORMS(X)
      return readControl(opcode.form);
      JSNAP_WASM_CALL_FORMS(X)
      return readCall(opcode.form);
      JSNAP_WASM_REFERENCE_FORMS(X)
      return readReference(opcode.form);
      JSNAP_WASM_STORE_FORMS(X)
      readStore(opcode.form);
#undef X
  }
  apply(opcode);
}

const Instruction& BodyReader::next() {
  step();
  require(!isConstant_ || op::isConstant(instruction_.code), "constant expression required");
  return instruction_;
}

void BodyReader::validateFunction(uint32_t function) {
  for (startFunction(function); !isDone();) step();
  require(remaining() == 0, "code follows the end of a function");
}

}  // namespace jsnap::wasm

#include "compiler/lowering/records.h"

#include <cstring>

#include "compiler/schedule/scheduler.h"

namespace jsnap::compiler {
namespace {

using deopt::ValueKind;

void writeNumber(std::vector<uint8_t>& out, uint32_t number) {
  for (; number >= 0x80; number >>= 7) out.push_back(number | 0x80);
  out.push_back(number);
}

void writeValue(std::vector<uint8_t>& out, ValueKind kind, uint32_t payload = 0) {
  writeNumber(out, payload << deopt::kValueKindBits | static_cast<uint32_t>(kind));
}

uint32_t encodeLocation(lir::Location location) {
  switch (location.kind) {
    case lir::Location::Kind::General: return location.index;
    case lir::Location::Kind::Float: return deopt::kFirstFloatLocation + location.index;
    default: return deopt::kFirstStackLocation + -location.index / sizeof(uint64_t);
  }
}

Value valueOfConstant(const Node* constant, bool isNarrow) {
  if (isNarrow || constant->rep == Rep::Int32) return Value::int32(constant->int32());
  if (constant->rep == Rep::Float64) return Value::number(constant->float64());
  return constant->rep == Rep::Bit ? Value::boolean(constant->payload != 0) : constant->value();
}

}  // namespace

RecordWriter::RecordWriter(Compilation& compilation) : compilation_(compilation) {
  for (uint32_t i = 0; i < compilation.constants.size(); i++) constants_[compilation.constants[i].bits()] = i;
}

uint32_t RecordWriter::constantIndex(Value value) {
  const auto [entry, isNew] = constants_.try_emplace(value.bits(), compilation_.constants.size());
  if (isNew) compilation_.constants.push_back(value);
  return entry->second;
}

void RecordWriter::encodeValue(Frame& frame, const Node* user, Node* value, bool isNarrow) {
  if (value->isConstant())
    return writeValue(frame.bytes, ValueKind::Constant, constantIndex(valueOfConstant(value, isNarrow)));
  if (value->is(Op::VirtualObject)) {
    const auto& layout = value->detail<VirtualLayout>();
    writeValue(frame.bytes, ValueKind::Virtual, layout.id);
    writeNumber(frame.bytes, layout.size);
    writeNumber(frame.bytes, layout.fields.size());
    for (size_t i = 0; i < layout.fields.size(); i++) {
      const bool hasHalfWord = layout.fields[i]->storage == lir::Storage::U32;
      writeNumber(frame.bytes, layout.fields[i]->offset << 1 | static_cast<int>(hasHalfWord));
      encodeValue(frame, value, (*value)[i], hasHalfWord);
    }
    return;
  }
  const bool isArgument = absorbs(user, value);
  frame.inputs.push_back(isArgument ? (*value)[0] : value);
  if (isArgument) return writeValue(frame.bytes, ValueKind::Argument, value->payload);
  writeValue(frame.bytes, value->rep == Rep::Int32     ? ValueKind::Int32
                          : value->rep == Rep::Float64 ? ValueKind::Float64
                          : value->rep == Rep::Bit     ? ValueKind::Bit
                                                       : ValueKind::Tagged);
}

RecordWriter::Frame& RecordWriter::encode(const Node* state) {
  if (const auto known = frames_.find(state); known != frames_.end()) return known->second;
  Frame frame{.caller = state->state};
  if (frame.caller != nullptr) frame.inputs = encode(frame.caller).inputs;
  const auto& info = state->detail<FrameInfo>();
  auto next = state->inputs.begin();
  writeNumber(frame.bytes, info.bytecodeOffset);
  encodeValue(frame, state, *next++);
  writeNumber(frame.bytes, info.argumentCount + 1);
  for (int32_t i = 0; i < info.argumentCount; i++) encodeValue(frame, state, *next++);
  writeNumber(frame.bytes, info.registers.size());
  for (const uint16_t index : info.registers) {
    writeNumber(frame.bytes, index);
    encodeValue(frame, state, *next++);
  }
  return frames_[state] = std::move(frame);
}

uint32_t RecordWriter::addSite(ExitReason reason, Origin origin, const Node* state) {
  sites_.push_back({reason, origin, state});
  return sites_.size() - 1;
}

uint32_t RecordWriter::writeFrame(std::vector<uint8_t>& out, const Node* state) {
  Frame& frame = encode(state);
  if (frame.offset != 0) return frame.offset;
  const uint32_t caller = frame.caller != nullptr ? writeFrame(out, frame.caller) : 0;
  frame.offset = out.size();
  writeNumber(out, caller);
  out.insert(out.end(), frame.bytes.begin(), frame.bytes.end());
  return frame.offset;
}

std::vector<uint8_t> RecordWriter::finish(const lir::Code& code) {
  const std::span<const lir::Site> sites = code.sites;
  const uint32_t count = sites.size();
  std::vector<uint8_t> out(sizeof count + count * sizeof(deopt::IndexEntry));
  std::memcpy(out.data(), &count, sizeof count);
  for (uint32_t i = 0; i < count; i++) {
    const Site& site = sites_[sites[i].id];
    const uint32_t frame = writeFrame(out, site.state);
    const deopt::IndexEntry entry{sites[i].returnOffset, static_cast<uint32_t>(out.size())};
    std::memcpy(out.data() + sizeof count + i * sizeof entry, &entry, sizeof entry);
    writeNumber(out, static_cast<uint32_t>(site.reason));
    writeNumber(out, constantIndex({Value::Tag::Internal, site.origin.function}));
    writeNumber(out, site.origin.offset);
    writeNumber(out, frame);
    for (const lir::Location location : sites[i].state) writeNumber(out, encodeLocation(location));
  }
  std::vector<uint32_t> idle;
  for (const auto [returnOffset, slots] : code.idleSlots)
    idle.insert(idle.end(), {returnOffset, static_cast<uint32_t>(slots), static_cast<uint32_t>(slots >> 32)});
  idle.push_back(code.idleSlots.size());
  const size_t start = (out.size() + 3) & ~size_t{3};
  out.resize(start + idle.size() * sizeof(uint32_t));
  std::memcpy(&out[start], idle.data(), out.size() - start);
  return out;
}

}  // namespace jsnap::compiler

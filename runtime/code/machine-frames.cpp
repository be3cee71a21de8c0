#include "runtime/code/machine-frames.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "runtime/code/activation.h"
#include "runtime/code/code-space.h"
#include "runtime/code/foreign-frames.h"
#include "runtime/heap/allocator.h"

namespace jsnap {
namespace {

struct Redirect {
  const void* framePointer;
  uintptr_t returnAddress;
};

/// Innermost last.
std::vector<Redirect>& redirects() {
  thread_local std::vector<Redirect> list;
  return list;
}

uintptr_t lazyExit() { return reinterpret_cast<uintptr_t>(&jsnapLazyExitStub); }

std::vector<Redirect>::iterator placeOf(const void* framePointer) {
  return std::partition_point(redirects().begin(), redirects().end(),
                              [&](const Redirect& other) { return other.framePointer > framePointer; });
}

MachineFrame frameAt(uintptr_t returnAddress, const void* framePointer) {
  const uintptr_t offset = returnAddress - reinterpret_cast<uintptr_t>(cageBase);
  MachineCode* code = offset < cage::kCodeEnd ? machineCodeAt(offset - 1) : nullptr;
  return {code, code != nullptr ? static_cast<uint32_t>(offset - code->start) : 0,
          static_cast<const uint64_t*>(framePointer)};
}

const Activation* outermostActivation() {
  const Activation* outermost = vm().activation;
  while (outermost != nullptr && outermost->previous != nullptr) outermost = outermost->previous;
  return outermost;
}

uint32_t readNumber(const uint8_t*& cursor) {
  uint32_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    number |= static_cast<uint32_t>(*cursor & 0x7f) << shift;
    if (*cursor++ < 0x80) return number;
  }
}

}  // namespace

MachineFrame machineFrameAbove(const FrameLink* link) {
  return frameAt(link->returnAddress == lazyExit() ? placeOf(link->caller)->returnAddress : link->returnAddress,
                 link->caller);
}

MachineFrame exitingFrame(const SavedRegisters* registers) {
  constexpr size_t kRbp = 5;
  uintptr_t returnAddress = registers->returnAddress;
  if (returnAddress == 0) {
    returnAddress = redirects().back().returnAddress;
    redirects().pop_back();
  }
  MachineFrame frame = frameAt(returnAddress, std::bit_cast<const void*>(registers->general[kRbp]));
  frame.registers = registers;
  return frame;
}

void redirectInvalidFrames() {
  const Activation* outermost = outermostActivation();
  if (outermost == nullptr) return;
  std::vector<Redirect> added;
  for (auto* link = static_cast<FrameLink*>(__builtin_frame_address(0)); static_cast<void*>(link) < outermost;
       link = link->caller) {
    if (link->returnAddress == lazyExit()) continue;
    const MachineCode* code = machineFrameAbove(link).code;
    if (code == nullptr || !code->has(MachineCode::kInvalid)) continue;
    added.push_back({link->caller, link->returnAddress});
    link->returnAddress = lazyExit();
  }
  std::vector<Redirect> merged;
  std::merge(redirects().begin(), redirects().end(), added.rbegin(), added.rend(), std::back_inserter(merged),
             [](const Redirect& one, const Redirect& other) { return one.framePointer > other.framePointer; });
  redirects() = std::move(merged);
}

[[gnu::no_sanitize_address]] void clearIdleSlots() {
  const Activation* outermost = outermostActivation();
  auto* link = static_cast<FrameLink*>(__builtin_frame_address(0));
  // A library's callback that only allocates has no ForeignEntry.
  if (void* call = ForeignCall::innermost; call != nullptr && call < vm().activation) link = ForeignCall::innermost;
  for (; static_cast<const void*>(link) < outermost; link = link->caller) {
    const MachineFrame frame = frameAt(link->returnAddress, link->caller);
    if (frame.code == nullptr) continue;
    const uint32_t& count = frame.code->records->span<uint32_t>().back();
    const std::span entries(reinterpret_cast<const deopt::IdleEntry*>(&count) - count, count);
    const auto entry = std::ranges::lower_bound(entries, frame.returnOffset, {}, &deopt::IdleEntry::returnOffset);
    if (entry == entries.end() || entry->returnOffset != frame.returnOffset) continue;
    for (uint64_t bits = entry->lowBits | uint64_t{entry->highBits} << 32; bits != 0; bits &= bits - 1)
      *(reinterpret_cast<uint64_t*>(link->caller) - 1 - std::countr_zero(bits)) = 0;
  }
}

SiteReader::SiteReader(const MachineFrame& frame) : frame_(frame) {
  Bytes& records = *frame.code->records;
  const std::span index(reinterpret_cast<const deopt::IndexEntry*>(records.data<uint32_t>() + 1),
                        *records.data<uint32_t>());
  const auto entry = std::partition_point(
      index.begin(), index.end(), [&](deopt::IndexEntry other) { return other.returnOffset < frame.returnOffset; });
  CHECK(entry != index.end() && entry->returnOffset == frame.returnOffset);

  const uint8_t* cursor = records.data() + entry->siteOffset;
  reason_ = static_cast<ExitReason>(readNumber(cursor));
  originFunction_ = frame.code->constants->at(readNumber(cursor)).as<FunctionCode>();
  originOffset_ = readNumber(cursor);
  for (uint32_t offset = readNumber(cursor); offset != 0; frameCount_++) {
    frames_[frameCount_] = records.data() + offset;
    offset = readNumber(frames_[frameCount_]);
  }
  locations_ = cursor;
}

FrameImage SiteReader::nextFrame() {
  const bool isOutermost = framesRead_++ == 0;
  const uint8_t* cursor = frames_[frameCount_ - framesRead_];
  FrameImage image;
  image.bytecodeOffset = readNumber(cursor);
  image.newTarget = readValue(cursor);
  const uint32_t listed = readNumber(cursor);
  if (listed != 0 && isOutermost) {
    const auto* values = std::bit_cast<const Value*>(readValue(cursor));
    const uint32_t count = readValue(cursor).payload();
    for (uint32_t i = 0; i < count; i++) image.arguments.push(values[i]);
  } else {
    for (uint32_t i = 1; i < listed; i++) image.arguments.push(readValue(cursor));
  }
  for (uint32_t count = readNumber(cursor); count != 0; count--) {
    image.registers.push(Value::number(readNumber(cursor)));
    image.registers.push(readValue(cursor));
  }
  return image;
}

uint64_t SiteReader::readInput() {
  const uint32_t location = readNumber(locations_);
  if (location >= deopt::kFirstStackLocation) return *(frame_.framePointer - (location - deopt::kFirstStackLocation));
  if (location >= deopt::kFirstFloatLocation) return frame_.registers->floats[location - deopt::kFirstFloatLocation];
  return frame_.registers->general[location];
}

Value SiteReader::readValue(const uint8_t*& cursor) {
  const uint32_t word = readNumber(cursor);
  const uint32_t payload = word >> deopt::kValueKindBits;
  switch (static_cast<deopt::ValueKind>(word & ((1 << deopt::kValueKindBits) - 1))) {
    case deopt::ValueKind::Tagged: return Value::fromBits(readInput());
    case deopt::ValueKind::Argument: return (std::bit_cast<const Value*>(readInput()) - 2)[payload];
    case deopt::ValueKind::Int32: return Value::int32(static_cast<int32_t>(readInput()));
    case deopt::ValueKind::Float64: return Value::number(std::bit_cast<double>(readInput()));
    case deopt::ValueKind::Bit: return Value::boolean(static_cast<uint32_t>(readInput()) != 0);
    case deopt::ValueKind::Constant: return frame_.code->constants->at(payload);
    case deopt::ValueKind::Virtual: return readVirtual(cursor, payload);
  }
  UNREACHABLE();
}

Value SiteReader::readVirtual(const uint8_t*& cursor, uint32_t id) {
  // The fields are read first, so that the collector never sees a half-made cell.
  const uint32_t size = readNumber(cursor);
  ValueList fields;
  for (uint32_t count = readNumber(cursor); count != 0; count--) {
    const uint32_t place = readNumber(cursor);
    const Value field = readValue(cursor);
    fields.push(Value::number(place));
    // A bare offset would pass for an object. The machine frame keeps its cell alive.
    fields.push((place & 1) != 0 ? Value::int32(static_cast<int32_t>(field.payload())) : field);
  }
  for (uint32_t i = 0; i < virtuals_.size(); i += 2) {
    if (virtuals_[i].payload() == id) return virtuals_[i + 1];
  }
  auto* cell = static_cast<Cell*>(allocate(size));
  for (uint32_t i = 0; i < fields.size(); i += 2) {
    const uint32_t place = fields[i].payload();
    const uint64_t bits = fields[i + 1].bits();
    std::memcpy(reinterpret_cast<char*>(cell) + (place >> 1), &bits,
                (place & 1) != 0 ? sizeof(uint32_t) : sizeof(uint64_t));
  }
  const Value value = cell->kind() == CellKind::Object ? Value(static_cast<Object*>(cell)) : Value::internal(cell);
  virtuals_.push(Value::number(id));
  virtuals_.push(value);
  return value;
}

}  // namespace jsnap

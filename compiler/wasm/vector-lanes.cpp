// Making vectors, and moving lanes in, out and about.
#include <algorithm>

#include "compiler/wasm/vectors.h"

namespace jsnap::wasm {
namespace {

// Immediates of PSHUFD.
constexpr uint8_t kLowHalfTwice = 0b01'00'01'00;
constexpr uint8_t kHighHalfTwice = 0b11'10'11'10;
/// In an order for PSHUFB.
constexpr uint8_t kZeroByte = 0x80;

using Order = std::array<uint8_t, 16>;

/// Whether each lane of this size is the one that `source` gives for its number.
template <class Source>
bool matches(const Order& order, unsigned size, Source source) {
  for (unsigned i = 0; i < order.size(); i++) {
    if (order[i] != source(i / size) * size + i % size) return false;
  }
  return true;
}

/// The immediate that picks four 32-bit lanes, if the order moves those whole.
std::optional<uint8_t> quarterOrder(const Order& order) {
  if (!matches(order, 4, [&](unsigned lane) { return order[4 * lane] / 4U; })) return std::nullopt;
  uint8_t picks = 0;
  for (unsigned lane = 0; lane < 4; lane++) picks |= order[4 * lane] / 4 % 4 << 2 * lane;
  return picks;
}

}  // namespace

Reg Vectors::constantOf(const Bytes16& bytes) {
  const Reg result = t_.out.newReg(RegClass::Vector);
  t_.out.loadVector(result, bytes);
  return result;
}

Reg Vectors::splatOf(const ValueStack::Entry& scalar, unsigned size) {
  if (isConstant(scalar.operand)) {
    Bytes16 bytes;
    for (unsigned i = 0; i < bytes.size(); i++) bytes[i] = scalar.operand.immediate >> 8 * (i % size);
    return constantOf(bytes);
  }
  Reg lane = scalar.operand.reg;
  if (scalar.regClass == RegClass::General) lane = sse("MOV64toPQIrr", lane);
  if (size == 1) return sse("PSHUFBrr", lane, zero());
  if (size == 2) lane = sse("PSHUFLWri", lane, {}, 0);
  return sse("PSHUFDri", lane, {}, size == 8 ? kLowHalfTwice : 0);
}

void Vectors::loadSplat() {
  const RegClass regClass = laneSize() >= 4 ? RegClass::Float : RegClass::General;
  const Storage storage = laneSize() == 4 ? Storage::Single : unsignedStorage(laneSize());
  stack_.push(splatOf({t_.load(storage, memories_.popAddress(), regClass), regClass}, laneSize()));
}

Reg Vectors::withLane(Reg vector, Reg integer) { return sse(forLanes("PINSR"), vector, integer, t_.instruction->lane); }

Reg Vectors::laneOf(Reg vector) {
  return t_.machine(RegClass::General, forLanes("PEXTR"), vector, {}, t_.instruction->lane);
}

void Vectors::loadLane() {
  const Reg vector = pop();
  stack_.push(withLane(vector, t_.load(unsignedStorage(laneSize()), memories_.popAddress())));
}

void Vectors::storeLane() {
  const Reg lane = laneOf(pop());
  t_.out.store(unsignedStorage(laneSize()), memories_.popAddress(), lane);
}

void Vectors::extractLane(Signedness signedness) {
  const uint8_t lane = t_.instruction->lane;
  if (classOf(t_.opcode().result) == RegClass::Float) {
    return unary("PSHUFDri", laneSize() == 4 ? lane : lane == 0 ? kLowHalfTwice : kHighHalfTwice);
  }
  const Reg bits = laneOf(pop());
  stack_.push(signedness == Signed ? t_.machine(RegClass::General, laneSize() == 1 ? "MOVSX32rr8" : "MOVSX32rr16", bits)
                                   : bits);
}

void Vectors::replaceLane() {
  const uint8_t lane = t_.instruction->lane;
  const ValueType type = t_.opcode().operands[1];
  if (type == ValueType::F32) return binary("INSERTPSrr", lane << 4);
  if (type == ValueType::F64) return binary(lane == 0 ? "MOVSDrr" : "MOVLHPSrr");
  const Reg integer = pop();
  stack_.push(withLane(pop(), integer));
}

Reg Vectors::extended(Reg value, Signedness signedness, Half half) {
  if (half == High) value = sse("PSHUFDri", value, {}, kHighHalfTwice);
  const std::string sizes{letterOf(laneSize() / 2), letterOf(laneSize())};
  return sse((signedness == Signed ? "PMOVSX" : "PMOVZX") + sizes + "rr", value);
}

void Vectors::swizzle() {
  // An index past 15 gets its top bit set, which means zero.
  const Reg indices = pop();
  const Reg order = sse("PADDUSBrr", repeated<uint8_t>(0x70), indices);
  stack_.push(sse("PSHUFBrr", pop(), order));
}

Reg Vectors::shuffled(Reg value, const Bytes16& order) {
  if (const std::optional picks = quarterOrder(order)) return sse("PSHUFDri", value, {}, picks);
  return sse("PSHUFBrr", value, constantOf(order));
}

/// The order starts with a byte of `first`.
Reg Vectors::shuffled(Reg first, Reg second, const Bytes16& order) {
  constexpr const char* kUnpackedSizes[] = {"BW", "WD", "DQ", "QDQ"};
  for (unsigned size = 1; size <= 8; size *= 2) {
    const unsigned count = order.size() / size;
    for (const Half half : {Low, High}) {
      if (!matches(order, size, [&](unsigned lane) { return lane % 2 * count + half * count / 2 + lane / 2; }))
        continue;
      return sse(std::string("PUNPCK") + "LH"[half] + kUnpackedSizes[std::countr_zero(size)] + "rr", first, second);
    }
  }
  if (matches(order, 1, [&](unsigned byte) { return order[0] + byte; }))
    return sse("PALIGNRrri", second, first, order[0]);
  if (matches(order, 2, [&](unsigned lane) { return lane + order[2 * lane] / 16 * 8; })) {
    uint8_t fromSecond = 0;
    for (unsigned lane = 0; lane < 8; lane++) fromSecond |= order[2 * lane] / 16 << lane;
    return sse("PBLENDWrri", first, second, fromSecond);
  }
  if (const std::optional picks = quarterOrder(order); picks && order[4] < 16 && order[8] >= 16 && order[12] >= 16) {
    return sse("SHUFPSrri", first, second, picks);
  }
  const auto part = [&](Reg value, unsigned start) {
    Bytes16 own = order;
    for (uint8_t& byte : own) byte = byte / 16 == start / 16 ? byte - start : kZeroByte;
    return sse("PSHUFBrr", value, constantOf(own));
  };
  const Reg fromFirst = part(first, 0);
  return sse("PORrr", fromFirst, part(second, 16));
}

void Vectors::shuffle() {
  Reg second = pop();
  Reg first = pop();
  Bytes16 order = t_.instruction->vector;
  if (order[0] >= 16) {
    std::swap(first, second);
    for (uint8_t& byte : order) byte ^= 16;
  }
  if (first == second) {
    for (uint8_t& byte : order) byte %= 16;
  }
  stack_.push(std::ranges::max(order) < 16 ? shuffled(first, order) : shuffled(first, second, order));
}

}  // namespace jsnap::wasm

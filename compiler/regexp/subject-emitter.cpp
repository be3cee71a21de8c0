#include "compiler/regexp/subject-emitter.h"

#include <algorithm>
#include <utility>

namespace jsnap::regexp {
namespace {

using lir::imm;

constexpr size_t kMaxNeedles = 6;
constexpr size_t kMaxInlineRanges = 3;
constexpr int32_t kBlockBytes = 16;
constexpr char32_t kMaxUnit = 0xFFFF;

}  // namespace

SubjectEmitter::SubjectEmitter(const Program& program, bool wide) : program_(program), wide_(wide) {
  unsigned index = 0;
  for (Reg* argument : {&units_, &length_, &position_, &registers_, &programBase_, &environment_}) {
    *argument = out_.parameter(index++);
  }
  const Reg start = position_;
  position_ = out_.newReg();
  out_.move(position_, start);
}

lir::Reg SubjectEmitter::sum(Reg left, int32_t amount) {
  const Reg result = out_.newReg();
  out_.loadAddress(result, {.base = left, .offset = amount});
  return result;
}

lir::Reg SubjectEmitter::load(Storage storage, Address address) {
  const Reg result = out_.newReg();
  out_.load(storage, result, address);
  return result;
}

void SubjectEmitter::loadSymbol(Reg to) {
  if (!wide_) return out_.load(Storage::U8, to, unitAddress(0));
  const Reg unit = loadUnit(0);
  out_.select(to, {Condition::Below, Width::W32, unit, imm(kWideSymbol)}, unit, imm(kWideSymbol));
}

void SubjectEmitter::loadSymbolOrEnd(Reg to) {
  const Label done = out_.newLabel();
  out_.move(to, imm(kEndSymbol));
  branch(position_, Condition::AboveEqual, length_, done);
  loadSymbol(to);
  out_.bind(done);
}

lir::Address SubjectEmitter::tableEntry(uint16_t set, Reg symbol) const {
  return {programBase_, symbol, 0, static_cast<int32_t>(Program::tableOffset(set))};
}

void SubjectEmitter::branchOnSymbol(uint16_t set, Reg symbol, unsigned limit, bool member, Label target) {
  unsigned count[2] = {};
  unsigned example[2] = {};
  for (unsigned candidate = 0; candidate < limit; candidate++) {
    const bool branches = program_.hasSymbol(set, candidate) == member;
    count[branches]++;
    example[branches] = candidate;
  }
  if (count[true] == 0) return;
  if (count[false] == 0) return out_.jump(target);
  if (count[true] == 1) return branch(symbol, Condition::Equal, imm(example[true]), target, Width::W32);
  if (count[false] == 1) return branch(symbol, Condition::NotEqual, imm(example[false]), target, Width::W32);
  const auto mask = static_cast<int8_t>(Program::maskOf(set));
  branch(tableEntry(set, symbol), member ? Condition::NonZero : Condition::Zero, imm(mask), target, Width::W8);
}

lir::Reg SubjectEmitter::callConsumeWide(uint16_t set, uint8_t mode, Reg position) {
  const Operand arguments[] = {units_, length_, position, programBase_, imm(set), imm(mode)};
  const Reg result = out_.newReg();
  out_.call({.target = Address{.base = environment_, .offset = offsetof(Environment, consumeWide)},
             .arguments = arguments,
             .result = result,
             .preservesRegisters = true});
  return result;
}

void SubjectEmitter::branchOnWideUnit(uint16_t set, Reg unit, int32_t offset, Label member, Label miss) {
  const auto ranges = program_.wideRangesOf(set);
  if (ranges.size() > kMaxInlineRanges) {
    branch(callConsumeWide(set, 0, sum(position_, offset)), Condition::GreaterEqual, imm(0), member, Width::W32);
  } else {
    for (const unicode::Range range : ranges) {
      const Reg distance = sum(unit, -static_cast<int32_t>(range.first));
      branch(distance, Condition::BelowEqual, imm(range.last - range.first), member, Width::W32);
    }
  }
  out_.jump(miss);
}

void SubjectEmitter::requireUnit(uint16_t set, int32_t offset, Label miss) {
  const Reg unit = loadUnit(offset);
  if (!wide_) return branchOnSymbol(set, unit, kWideSymbol, false, miss);
  const auto ranges = program_.wideRangesOf(set);
  const bool hasAllWide = !ranges.empty() && ranges[0].first == kWideSymbol && ranges[0].last >= kMaxUnit;
  const bool hasSomeWide = !ranges.empty() && !hasAllWide;
  const Label member = out_.newLabel();
  const Label isWide = hasSomeWide ? out_.newLabel(lir::Heat::Cold) : hasAllWide ? member : miss;
  branch(unit, Condition::AboveEqual, imm(kWideSymbol), isWide, Width::W32);
  branchOnSymbol(set, unit, kWideSymbol, false, miss);
  if (hasSomeWide) {
    out_.jump(member);
    out_.bind(isWide);
    branchOnWideUnit(set, unit, offset, member, miss);
  }
  out_.bind(member);
}

void SubjectEmitter::consumeMember(const Instruction& instruction, Label miss) {
  const bool backward = instruction.has(kBackward);
  const int32_t step = backward ? -1 : 1;
  branch(position_, Condition::Equal, backward ? imm(0) : length_, miss);
  if (!wide_ || !instruction.has(kCodePoints)) {
    requireUnit(instruction.index, backward ? -1 : 0, miss);
    return add(position_, step);
  }
  const Label isWide = out_.newLabel(lir::Heat::Cold);
  const Label done = out_.newLabel();
  const Reg unit = loadUnit(backward ? -1 : 0);
  branch(unit, Condition::AboveEqual, imm(kWideSymbol), isWide, Width::W32);
  branchOnSymbol(instruction.index, unit, kWideSymbol, false, miss);
  add(position_, step);
  out_.jump(done);
  out_.bind(isWide);
  const Reg next = callConsumeWide(instruction.index, instruction.mode, position_);
  branch(next, Condition::Less, imm(0), miss, Width::W32);
  out_.unary(lir::Unary::ZeroExtend32, Width::W64, position_, next);
  out_.jump(done);
  out_.bind(done);
}

void SubjectEmitter::consumeSpan(const Instruction& span, int32_t offset, Reg limit) {
  const auto stops = needlesOf(span.index, false);
  if (stops && stops->units.empty()) return out_.move(position_, limit);
  const bool scansBlocks = stops && limit == length_;
  const bool readsPairs = wide_ && span.has(kCodePoints) && !stops;
  if (scansBlocks || readsPairs) add(position_, std::exchange(offset, 0));
  if (scansBlocks) skipBlocks({&*stops, 1});

  const Label next = out_.newLabel();
  const Label done = out_.newLabel();
  if (readsPairs) {
    out_.bind(next);
    consumeMember(span, done);
    out_.jump(next);
  } else {
    add(position_, offset - 1);
    out_.bind(next);
    add(position_, 1);
    branch(position_, Condition::AboveEqual, limit, done);
    if (wide_ && !program_.wideRangesOf(span.index).empty()) {
      requireUnit(span.index, 0, done);
      out_.jump(next);
    } else {
      const Reg unit = loadUnit(0);
      if (wide_) branch(unit, Condition::AboveEqual, imm(kWideSymbol), done, Width::W32);
      branchOnSymbol(span.index, unit, kWideSymbol, true, next);
    }
  }
  out_.bind(done);
}

void SubjectEmitter::branchIfLineTerminator(int32_t offset, Label target) {
  const Reg unit = loadUnit(offset);
  branch(unit, Condition::Equal, imm('\n'), target, Width::W32);
  branch(unit, Condition::Equal, imm('\r'), target, Width::W32);
  if (wide_) branch(sum(unit, -0x2028), Condition::BelowEqual, imm(1), target, Width::W32);
}

void SubjectEmitter::branchIfInsidePair(Label target) {
  constexpr int32_t kSurrogatesOfOneKind = 0x400;
  const Label outside = out_.newLabel();
  branch(position_, Condition::AboveEqual, length_, outside);
  branch(sum(loadUnit(0), -0xDC00), Condition::AboveEqual, imm(kSurrogatesOfOneKind), outside, Width::W32);
  branch(position_, Condition::Equal, imm(0), outside);
  branch(sum(loadUnit(-1), -0xD800), Condition::Below, imm(kSurrogatesOfOneKind), target, Width::W32);
  out_.bind(outside);
}

std::optional<Needles> SubjectEmitter::needlesOf(uint16_t set, bool members) const {
  Needles needles;
  // Each of these gives false when the scan cannot be done.
  const auto addUnit = [&](char32_t c) {
    needles.units.push_back(static_cast<uint16_t>(c));
    return needles.units.size() <= kMaxNeedles && c <= kMaxUnit && !isSurrogate(c);
  };
  const auto addUnits = [&](char32_t first, char32_t end) {
    while (first < end && addUnit(first)) first++;
    return first >= end;
  };
  for (char32_t c = 0; c < kWideSymbol; c++) {
    if (program_.hasSymbol(set, c) == members && !addUnit(c)) return std::nullopt;
  }
  if (!wide_) return needles;
  char32_t gap = kWideSymbol;
  for (const unicode::Range range : program_.wideRangesOf(set)) {
    if (!(members ? addUnits(range.first, range.last + 1) : addUnits(gap, range.first))) return std::nullopt;
    gap = range.last + 1;
  }
  return members || addUnits(gap, kMaxCodePoint + 1) ? std::optional(needles) : std::nullopt;
}

void SubjectEmitter::skipBlocks(std::span<const Needles> all) {
  const int32_t lanes = kBlockBytes >> wide_;
  int32_t furthest = 0;
  for (const Needles& needles : all) furthest = std::max(furthest, needles.offset);
  const Label next = out_.newLabel();
  const Label done = out_.newLabel();
  const Reg lastBlock = sum(length_, -furthest - lanes);
  const Reg block = out_.newReg();
  out_.loadAddress(block, {.base = position_, .offset = -lanes});
  out_.bind(next);
  out_.loadAddress(position_, {.base = block, .offset = lanes});
  branch(block, Condition::GreaterEqual, lastBlock, done);
  // The last block ends with the subject, so it overlaps what has been seen, or what lies before the subject.
  out_.select(block, {Condition::Less, Width::W64, position_, lastBlock}, position_, lastBlock);
  Reg found;
  for (const Needles& needles : all) {
    const Reg mask = out_.newReg();
    Address address = unitAddress(needles.offset);
    address.index = block;
    out_.matchLanes(unitWidth(), mask, address, needles.units);
    if (found) out_.binary(Binary::And, Width::W32, mask, mask, found);
    found = mask;
  }
  branch(found, Condition::Zero, found, next, Width::W32);
  const Reg count = out_.newReg();
  out_.binary(Binary::Subtract, Width::W32, count, position_, block);
  if (wide_) out_.binary(Binary::Add, Width::W32, count, count, count);
  out_.binary(Binary::ShiftRight, Width::W32, found, found, count);
  branch(found, Condition::Zero, found, next, Width::W32);
  out_.unary(lir::Unary::CountTrailingZeros, Width::W32, count, found);
  if (wide_) out_.binary(Binary::ShiftRight, Width::W32, count, count, imm(1));
  out_.binary(Binary::Add, Width::W64, position_, position_, count);
  out_.bind(done);
}

}  // namespace jsnap::regexp

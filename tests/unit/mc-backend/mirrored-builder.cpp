#include "tests/unit/mc-backend/mirrored-builder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "tests/unit/mc-backend/semantics.h"

namespace jsnap::lir::test {

std::optional<Outcome> MirroredBuilder::evaluate(Memory& memory, const Arguments& arguments) {
  std::array<uint8_t, 256> stack{};
  values_ = {{kBaseRegister.id, reinterpret_cast<uint64_t>(&memory)},
             {kConstantRegister.id, kConstant},
             {kStackPointer.id, reinterpret_cast<uint64_t>(stack.data())}};
  for (auto [id, index] : parameters_) values_[id] = arguments[index];
  outcome_ = {};
  isAmbiguous_ = false;
  for (next_ = 0; next_ < steps_.size();) steps_[next_++]();
  return isAmbiguous_ ? std::nullopt : std::optional(outcome_);
}

uint8_t* MirroredBuilder::pointerTo(Address address) {
  uint64_t sum = values_[address.base.id] + (values_[address.index.id] << address.scale) + address.offset;
  return reinterpret_cast<uint8_t*>(sum);
}

uint64_t MirroredBuilder::read(const Operand& operand) {
  if (operand.kind == Operand::Kind::Register) return values_[operand.reg.id];
  uint64_t value = operand.immediate;
  if (operand.kind == Operand::Kind::Memory) std::memcpy(&value, pointerTo(operand.address), sizeof value);
  return value;
}

bool MirroredBuilder::holds(const Comparison& comparison) {
  return test::holds(comparison.condition, comparison.width, read(comparison.left), read(comparison.right));
}

void MirroredBuilder::goTo(Label label) {
  if (!exits_.contains(label.id)) {
    next_ = boundAt_.at(label.id);
    return;
  }
  auto& [site, state] = exits_[label.id];
  Event& event = outcome_.events.emplace_back(1, site);
  for (Reg reg : state) event.push_back(values_[reg.id]);
  next_ = steps_.size();
}

Reg MirroredBuilder::newReg(RegClass regClass) {
  Reg reg = builder.newReg(regClass);
  if (regClass == RegClass::Float) floats_.insert(reg.id);
  return reg;
}

Reg MirroredBuilder::parameter(unsigned index) {
  Reg reg = builder.parameter(index);
  parameters_[reg.id] = index;
  return reg;
}

Label MirroredBuilder::newExit(std::span<const Reg> state) {
  auto site = static_cast<uint32_t>(signatures.size());
  signatures.emplace_back();
  Label label = builder.newExit(site, state);
  exits_[label.id] = {site, {state.begin(), state.end()}};
  return label;
}

void MirroredBuilder::bind(Label label) {
  builder.bind(label);
  boundAt_[label.id] = steps_.size();
}

void MirroredBuilder::move(Reg to, Operand from) {
  builder.move(to, from);
  steps_.emplace_back([=, this] { values_[to.id] = read(from); });
}

void MirroredBuilder::parallelMove(const std::vector<Reg>& to, const std::vector<Operand>& from) {
  builder.parallelMove(to, from);
  steps_.emplace_back([=, this] {
    Words sources(from.size());
    for (size_t i = 0; i < to.size(); i++) sources[i] = read(from[i]);
    for (size_t i = 0; i < to.size(); i++) values_[to[i].id] = sources[i];
  });
}

void MirroredBuilder::load(Storage storage, Reg to, Address from) {
  builder.load(storage, to, from);
  steps_.emplace_back([=, this] { values_[to.id] = afterLoad(storage, read(from)); });
}

void MirroredBuilder::store(Storage storage, Address to, Operand from) {
  builder.store(storage, to, from);
  steps_.emplace_back([=, this] {
    uint64_t bits = beforeStore(storage, read(from));
    std::memcpy(pointerTo(to), &bits, sizeOf(storage));
  });
}

void MirroredBuilder::loadAddress(Reg to, Address address) {
  builder.loadAddress(to, address);
  steps_.emplace_back([=, this] { values_[to.id] = reinterpret_cast<uint64_t>(pointerTo(address)); });
}

void MirroredBuilder::loadLabel(Reg to, Label label) {
  builder.loadLabel(to, label);
  steps_.emplace_back([=, this] { values_[to.id] = label.id; });
}

void MirroredBuilder::loadData(Reg to, const std::vector<uint8_t>& bytes) {
  builder.loadData(to, bytes);
  steps_.emplace_back([=, this] { values_[to.id] = reinterpret_cast<uint64_t>(bytes.data()); });
}

void MirroredBuilder::unary(Unary op, Width width, Reg to, Operand from) {
  builder.unary(op, width, to, from);
  steps_.emplace_back([=, this] { values_[to.id] = test::evaluate(op, width, read(from)); });
}

void MirroredBuilder::binary(Binary op, Width width, Reg to, Operand left, Operand right) {
  builder.binary(op, width, to, left, right);
  steps_.emplace_back([=, this] {
    uint64_t a = read(left);
    uint64_t b = read(right);
    bool commutes = op == Binary::FloatAdd || op == Binary::FloatMultiply;
    isAmbiguous_ |= commutes && a != b && std::isnan(std::bit_cast<double>(a)) && std::isnan(std::bit_cast<double>(b));
    values_[to.id] = test::evaluate(op, width, a, b);
  });
}

void MirroredBuilder::checked(Binary op, Reg to, Operand left, Operand right, Label overflow) {
  builder.checked(op, to, left, right, overflow);
  steps_.emplace_back([=, this] {
    std::optional<uint64_t> result = evaluateChecked(op, read(left), read(right));
    if (!result) return goTo(overflow);
    values_[to.id] = *result;
  });
}

void MirroredBuilder::compare(Reg to, Comparison comparison) {
  builder.compare(to, comparison);
  steps_.emplace_back([=, this] { values_[to.id] = holds(comparison); });
}

void MirroredBuilder::select(Reg to, Comparison comparison, Operand ifTrue, Operand ifFalse) {
  builder.select(to, comparison, ifTrue, ifFalse);
  steps_.emplace_back([=, this] { values_[to.id] = read(holds(comparison) ? ifTrue : ifFalse); });
}

void MirroredBuilder::matchLanes(Width lane, Reg to, Address from, const std::vector<uint16_t>& needles) {
  builder.matchLanes(lane, to, from, needles);
  steps_.emplace_back([=, this] {
    const uint8_t* bytes = pointerTo(from);
    uint64_t mask = 0;
    for (int i = 0; i < 16; i++) {
      int unit = lane == Width::W8 ? bytes[i] : bytes[i & ~1] | bytes[i | 1] << 8;
      if (std::count(needles.begin(), needles.end(), unit)) mask |= 1 << i;
    }
    values_[to.id] = mask;
  });
}

void MirroredBuilder::jump(Label target) {
  builder.jump(target);
  steps_.emplace_back([=, this] { goTo(target); });
}

void MirroredBuilder::branch(Comparison comparison, Label target) {
  builder.branch(comparison, target);
  steps_.emplace_back([=, this] {
    if (holds(comparison)) goTo(target);
  });
}

void MirroredBuilder::tableJump(Reg index, const std::vector<Label>& targets) {
  builder.tableJump(index, targets);
  steps_.emplace_back([=, this] { goTo(targets.at(values_[index.id])); });
}

void MirroredBuilder::indirectJump(Reg address) {
  builder.indirectJump(address);
  steps_.emplace_back([=, this] { goTo({static_cast<uint32_t>(values_[address.id])}); });
}

void MirroredBuilder::call(Operand target, const std::vector<Operand>& arguments, Reg result, bool preserves,
                           const std::vector<Reg>& state) {
  std::vector<Operand> general;
  std::vector<Operand> floats;
  for (const Operand& argument : arguments) (floats_.contains(argument.reg.id) ? floats : general).push_back(argument);
  auto site = static_cast<uint32_t>(signatures.size());
  signatures.push_back({general.size(), floats.size(), floats_.contains(result.id)});
  builder.call({target, arguments, result, preserves, site, state});
  steps_.emplace_back([=, this] {
    Event& event = outcome_.events.emplace_back(1, site);
    for (const Operand& argument : general) event.push_back(read(argument));
    for (const Operand& argument : floats) event.push_back(read(argument));
    if (result) values_[result.id] = resultOfCall(event);
    for (Reg reg : state) event.push_back(values_[reg.id]);
  });
}

void MirroredBuilder::ret(Operand value) {
  builder.ret(value);
  steps_.emplace_back([=, this] {
    outcome_.returned = read(value);
    next_ = steps_.size();
  });
}

}  // namespace jsnap::lir::test

// The Builder's registers, moves and control flow, and the list of passes.
#include "mc-backend/allocation/allocation.h"
#include "mc-backend/allocation/liveness.h"
#include "mc-backend/ir/parallel-move.h"
#include "mc-backend/ir/writer.h"
#include "mc-backend/x64/emitter.h"

namespace jsnap::lir {
namespace {

SiteState addState(Function& function, uint32_t site, std::span<const Reg> state) {
  for (Reg reg : state) require(reg.id != 0, "a state names no register");
  Slice registers{size32(function.stateRegisters), size32(state)};
  function.stateRegisters.insert(function.stateRegisters.end(), state.begin(), state.end());
  return {site, registers};
}

Reg incomingValue(Function& function, Physical place, RegClass regClass) {
  std::vector<Instruction>& parameters = function.parameters;
  auto incoming = std::ranges::find(parameters, place, &Instruction::variant);
  if (incoming == parameters.end()) {
    incoming = parameters.insert(incoming,
                                 {.op = Op::Parameter, .variant = place, .result = Writer(function).newReg(regClass)});
  }
  // A copy, so that the client may assign to it.
  Reg copy = Writer(function).newReg(regClass);
  function.entryCopies.push_back({.op = Op::Move,
                                  .width = function.widthOf(copy),
                                  .kinds = {Operand::Kind::Register},
                                  .result = copy,
                                  .inputs = {incoming->result}});
  return copy;
}

/// Writes the two blocks whose contents are known only at the end.
void finish(Function& function) {
  Writer writer(function);
  require(function.blocks[kEntryBlock].begin == kNone, "a builder compiles once");
  if (function.openBlock != kNone) {
    writer.add(Op::Trap);
    writer.closeBlock();
  }
  if (function.dispatchBlock != kNone) {
    writer.bind({function.dispatchBlock});
    writer.add(Op::JumpTo, Width::W64, {}, function.dispatchTarget).detail = kNone;
    writer.closeBlock(function.loadedLabels);
  }
  Label first{function.layout.front()};
  writer.bind({kEntryBlock});
  function.code.insert(function.code.end(), function.parameters.begin(), function.parameters.end());
  function.code.insert(function.code.end(), function.entryCopies.begin(), function.entryCopies.end());
  writer.jump(first);
  std::rotate(function.layout.begin(), function.layout.end() - 1, function.layout.end());
}

}  // namespace

Builder::Builder(Linkage linkage, int32_t exitHandler) : function_(new Function{linkage, exitHandler}) {
  function_->blocks.resize(kEntryBlock + 1);
  bind(newLabel());
}

Builder::~Builder() = default;

Code Builder::compile(bool listsIdleSlots) {
  Function& function = *function_;
  finish(function);
  orderBlocks(function);
  removeDeadCode(function);
  Liveness liveness(function);
  dropDeadConstants(function, liveness);
  coalesceMoves(function, liveness);
  Allocation allocation = allocateRegisters(function, liveness);
  placeSpills(function, liveness, allocation);
  if (listsIdleSlots) findIdleSlots(function, liveness, allocation);
  return Emitter(function, allocation).emit();
}

std::string Builder::print() const { return lir::print(*function_); }

Reg Builder::newReg(RegClass regClass) { return Writer(*function_).newReg(regClass); }

RegClass Builder::classOf(Reg reg) const { return function_->classOf(reg); }

Reg Builder::parameter(unsigned index, RegClass regClass) {
  bool isGeneral = regClass == RegClass::General;
  require(index < (isGeneral ? kMaxGeneralArguments : kMaxFloatArguments), "a function has too many parameters");
  return incomingValue(*function_, isGeneral ? kGeneralArguments[index] : kFloatArguments[index], regClass);
}

Reg Builder::closure() { return incomingValue(*function_, kClosureRegister, RegClass::General); }

void Builder::setConstantRegister(Operand value) {
  require(function_->linkage == Linkage::Managed, "only managed code has r15 pinned");
  Writer(*function_).add(Op::SetConstant, Width::W64, {}, value);
}

void Builder::checkStack(int32_t limit, uint32_t site) {
  require(function_->linkage == Linkage::Managed, "only managed code has exits");
  function_->stackCheck = {limit, site};
}

Address Builder::stackArea(uint32_t bytes) {
  Address area{.base = kStackPointer, .offset = static_cast<int32_t>(function_->stackAreaBytes)};
  function_->stackAreaBytes += alignUp(bytes, 8);
  return area;
}

Label Builder::newLabel(Heat heat) { return Writer(*function_).newLabel(heat == Heat::Cold); }

Label Builder::newExit(uint32_t site, std::span<const Reg> state) {
  require(function_->linkage == Linkage::Managed, "only managed code has exits");
  function_->exits.push_back(addState(*function_, site, state));
  return {(size32(function_->exits) - 1) | kExitLabelBit};
}

void Builder::bind(Label label) {
  require(label.id != 0, "bind needs a label");
  Writer(*function_).bind(label);
}

void Builder::coolBlock() {
  if (function_->openBlock != kNone) function_->blocks[function_->openBlock].cold = true;
}

void Builder::move(Reg to, Operand from) { Writer(*function_).move(to, from); }

void Builder::parallelMove(std::span<const Reg> to, std::span<const Operand> from) {
  require(to.size() == from.size(), "a parallel move needs a source for each target");
  if (to.size() == 1) return move(to[0], from[0]);
  Writer writer(*function_);
  ParallelMove moves;
  for (size_t i = 0; i < to.size(); i++) {
    if (isImmediate(from[i])) continue;
    moves.add(to[i].id, writer.inRegister(from[i], Width::W64, function_->classOf(to[i])).id);
  }
  auto copy = [&](uint32_t target, uint32_t source) { move({target}, Reg{source}); };
  moves.resolve(copy, [&](std::span<const uint32_t> cycle) {
    Reg first = newReg(function_->classes[cycle.front()]);
    copy(first.id, cycle.front());
    for (size_t i = 1; i < cycle.size(); i++) copy(cycle[i - 1], cycle[i]);
    copy(cycle.back(), first.id);
  });
  for (size_t i = 0; i < to.size(); i++) {
    if (isImmediate(from[i])) move(to[i], from[i]);
  }
}

void Builder::load(Storage storage, Reg to, Address from) {
  if (storage == Storage::U64 || (storage == Storage::F64 && classOf(to) != RegClass::Vector)) return move(to, from);
  bool isFloat = function_->classOf(to) != RegClass::General;
  require(isFloat == (storage >= Storage::F32), "a load's register has the wrong class");
  Writer(*function_).add(Op::Load, storage, Width::W64, to, from);
}

void Builder::store(Storage storage, Address to, Operand from) {
  using enum Width;
  constexpr std::array kWidths{W8, W8, W16, W16, W32, W64, W32, W64, W32, W128};
  Writer writer(*function_);
  Width width = kWidths[static_cast<int>(storage)];
  if (storage == Storage::F32) {
    Reg single = newReg(RegClass::Float);
    writer.add(Op::ToSingle, W64, single, writer.notImmediate(from, W64, RegClass::Float));
    from = single;
  } else if (storage == Storage::V128) {
    from = writer.inRegister(from, width, RegClass::Vector);
  } else if (isImmediate(from)) {
    from = writer.encodable(from, width);
  } else if (isMemory(from) || (width != W64 && storage != Storage::Single)) {
    from = writer.inRegister(from, width);
  }
  writer.add(Op::Store, width, {}, to, from);
}

void Builder::loadAddress(Reg to, Address address) {
  if (address.base && !address.index && address.offset == 0) return move(to, address.base);
  Writer(*function_).add(Op::LoadAddress, Width::W64, to, address);
}

void Builder::loadLabel(Reg to, Label label) {
  require(label && !isExit(label), "only a place in the code has an address");
  auto [entry, isNew] = function_->loadedLabelIndex.try_emplace(label.id, size32(function_->loadedLabels));
  if (isNew) function_->loadedLabels.push_back(label.id);
  Writer(*function_).add(Op::LoadLabel, Width::W64, to).detail = entry->second;
}

void Builder::loadData(Reg to, std::span<const uint8_t> bytes) {
  Writer writer(*function_);
  writer.add(Op::LoadAddress, Width::W64, to, writer.addData(bytes, 8));
}

void Builder::jump(Label target) { Writer(*function_).jump(target); }

void Builder::branch(const Comparison& comparison, Label target) {
  Writer writer(*function_);
  writer.branch(writer.compare(comparison), target);
}

void Builder::tableJump(Reg index, std::span<const Label> targets) {
  Writer writer(*function_);
  Address start = writer.addData(std::vector<uint8_t>(targets.size() * sizeof(int32_t)), sizeof(int32_t));
  JumpTable table{.dataOffset = static_cast<uint32_t>(start.offset)};
  std::vector<uint32_t> successors;
  std::vector<std::pair<Label, Label>> exitBlocks;
  std::unordered_map<uint32_t, uint32_t> successorIndex;
  for (Label target : targets) {
    require(target.id != 0, "a table needs a label in each entry");
    auto [entry, isNew] = successorIndex.try_emplace(target.id, size32(successors));
    table.targets.push_back(entry->second);
    if (!isNew) continue;
    successors.push_back(isExit(target) ? exitBlocks.emplace_back(newLabel(Heat::Cold), target).first.id : target.id);
  }
  function_->tables.push_back(std::move(table));

  Reg address = newReg();
  Reg distance = newReg();
  writer.add(Op::LoadAddress, Width::W64, address, start);
  writer.add(Op::SignExtend, Width::W64, distance, Address{address, index, 2});
  writer.add(Op::Add, Width::W64, address, address, distance);
  writer.add(Op::JumpTo, Width::W64, {}, address).detail = size32(function_->tables) - 1;
  writer.closeBlock(successors);
  for (auto [block, exit] : exitBlocks) {
    bind(block);
    jump(exit);
  }
}

void Builder::indirectJump(Reg address) {
  if (function_->dispatchBlock == kNone) {
    function_->dispatchBlock = newLabel().id;
    function_->dispatchTarget = newReg();
  }
  move(function_->dispatchTarget, address);
  jump({function_->dispatchBlock});
}

void Builder::call(const Call& call) {
  Writer writer(*function_);
  CallDetail detail{{size32(function_->arguments), size32(call.arguments) + (call.closure ? 1 : 0)},
                    call.preservesRegisters};
  size_t generalCount = 0;
  size_t floatCount = 0;
  for (const Operand& operand : call.arguments) {
    if (isRegister(operand) && function_->classOf(operand.reg) != RegClass::General) {
      require(floatCount < kFloatArguments.size(), "a call has too many float arguments");
      function_->arguments.push_back({kFloatArguments[floatCount++], operand.reg});
      continue;
    }
    require(generalCount < kGeneralArguments.size(), "a call has too many general arguments");
    Reg reg = isImmediate(operand) ? Reg{} : writer.inRegister(operand, Width::W64);
    function_->arguments.push_back({kGeneralArguments[generalCount++], reg, operand.immediate});
  }
  if (call.closure) function_->arguments.push_back({kClosureRegister, call.closure});
  if (call.site) detail.site = addState(*function_, *call.site, call.state);
  function_->calls.push_back(detail);
  if (call.isTail) {
    require(function_->linkage == Linkage::Managed && !call.site, "a tail call needs managed code, and has no site");
    writer.add(Op::TailCall, Width::W64, {}, writer.inRegister(call.target, Width::W64)).detail =
        size32(function_->calls) - 1;
    return writer.closeBlock();
  }
  bool isLinked = call.target.kind == Operand::Kind::None;
  require(!isLinked || call.site, "a call that is linked later needs a site");
  Operand target = isLinked ? call.target : writer.notImmediate(call.target, Width::W64);
  writer.add(Op::Call, Width::W64, call.result, target).detail = size32(function_->calls) - 1;
}

void Builder::ret(Operand value) {
  Writer writer(*function_);
  RegClass regClass = isRegister(value) ? function_->classOf(value.reg) : RegClass::General;
  if (value.kind != Operand::Kind::None) value = writer.inRegister(value, Width::W64, regClass);
  writer.add(Op::Return, resultRegister(regClass), Width::W64, {}, value);
  writer.closeBlock();
}

void Builder::unreachable() {
  Writer writer(*function_);
  writer.add(Op::Trap);
  writer.closeBlock();
}

void Builder::annotate(std::string text) {
  Writer(*function_).add(Op::Annotate).detail = size32(function_->annotations);
  function_->annotations.push_back(std::move(text));
}

}  // namespace jsnap::lir

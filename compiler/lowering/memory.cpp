// Lowers loads, stores and allocation.
#include "compiler/lowering/lowering.h"
#include "runtime/heap/blocks.h"
#include "runtime/heap/reservation.h"

namespace jsnap::compiler {
namespace {

using lir::imm;

uint8_t sizeLog2(lir::Storage storage) {
  switch (storage) {
    case lir::Storage::I8:
    case lir::Storage::U8: return 0;
    case lir::Storage::I16:
    case lir::Storage::U16: return 1;
    case lir::Storage::U32:
    case lir::Storage::F32: return 2;
    default: return 3;
  }
}

bool fitsDisplacement(int64_t value) { return value >= 0 && value <= INT32_MAX; }

bool isIndexed(const Node* node) { return node->is(Op::LoadIndexed) || node->is(Op::StoreIndexed); }

bool isCollectable(const Node* constant) {
  const bool isCell = constant->rep != Rep::Tagged || constant->value().isCell();
  return isCell && static_cast<uint32_t>(constant->payload) >= heapBlocks.start;
}

}  // namespace

lir::Address Lowering::addressOf(const Node* access) {
  const Field& field = access->field();
  const Node* base = (*access)[0];
  const Node* index = isIndexed(access) ? (*access)[1] : nullptr;
  const uint8_t scale = sizeLog2(field.storage);
  int64_t offset = field.offset;
  if (index != nullptr && index->isConstant() && fitsDisplacement(offset + (int64_t{index->int32()} << scale)))
    offset += int64_t{std::exchange(index, nullptr)->int32()} << scale;
  const Reg scaled = index != nullptr ? useRegister(index) : Reg();
  const uint8_t usedScale = scaled ? scale : 0;
  if (field.outsideCage) return {useRegister(base), scaled, usedScale, static_cast<int32_t>(offset)};
  if (base->isConstant() && fitsDisplacement(base->payload) && fitsDisplacement(base->payload + offset)) {
    return {lir::kBaseRegister, scaled, usedScale, static_cast<int32_t>(base->payload + offset)};
  }
  if (!scaled) return inCage(useRegister(base), offset);
  if (const auto pointer = pointers_.find({schedule_.blockOf(access)->loop, base});
      pointer != pointers_.end() && !marksCard(access))
    return {pointer->second, scaled, scale, static_cast<int32_t>(offset)};
  const Reg sum = out_.newReg();
  out_.loadAddress(sum, {useRegister(base), scaled, scale});
  return inCage(sum, offset);
}

/// An address has room for two of the cage, the array and the index. In a tight loop, the first two are added before.
void Lowering::pointAtArraysOf(const Block& loop) {
  constexpr size_t kMostArrays = 4;
  std::vector<const Node*> arrays;
  for (uint32_t index = loop.index; index <= loop.predecessors[1]->index; index++) {
    const Block& block = schedule_.blocks()[index];
    if (block.head->isCold || !block.isIn(&loop)) continue;
    if (block.loop != &loop) return;
    for (const Node* node : block.effects) {
      if (node->has(kCalls) || node->is(Op::CallPure) || node->is(Op::CallOptional)) return;
      if (!isIndexed(node) || node->field().outsideCage || (*node)[1]->isConstant() || marksCard(node)) continue;
      const Node* array = (*node)[0];
      if (!array->isConstant() && !schedule_.blockOf(array)->isIn(&loop) && std::ranges::count(arrays, array) == 0)
        arrays.push_back(array);
    }
  }
  if (arrays.size() > kMostArrays) return;
  for (const Node* array : arrays)
    out_.loadAddress(pointers_[{&loop, array}] = out_.newReg(), inCage(define(array), 0));
}

void Lowering::markCard(Address address) {
  if (!address.index)
    return out_.store(Storage::U8, inCage(cage::kCardTable + (address.offset >> cage::kCardShift)), imm(1));
  const Reg card = out_.newReg();
  if (address.scale == 0) {
    out_.binary(Binary::Add, Width::W32, card, address.index, imm(address.offset));
  } else {
    out_.binary(Binary::Add, Width::W32, card,
                temporary(Binary::ShiftLeft, Width::W32, address.index, imm(address.scale)), imm(address.offset));
  }
  out_.binary(Binary::ShiftRight, Width::W32, card, card, imm(cage::kCardShift));
  out_.store(Storage::U8, {lir::kBaseRegister, card, 0, cage::kCardTable}, imm(1));
}

/// Loading an element again as a float is cheaper than moving it over. The backend drops that load if it is not used.
void Lowering::loadIndexed(Node* node) {
  const Address address = addressOf(node);
  out_.load(node->field().storage, define(node), address);
  if (node->field().region == kElements && !compilation_.request.aheadOfTime)
    out_.load(Storage::F64, floatCopies_[node] = out_.newReg(lir::RegClass::Float), address);
}

void Lowering::lowerStore(Node* node) {
  const Field& field = node->field();
  const Node* value = node->inputs.back();
  const Address address = addressOf(node);
  out_.store(field.storage, address, value->rep == Rep::Float64 ? Operand(useRegister(value)) : use(value));
  if (marksCard(node)) markCard(address);
}

bool Lowering::marksCard(const Node* access) const {
  return (access->is(Op::Store) || access->is(Op::StoreIndexed)) && access->field().holdsCells &&
         needsBarrier((*access)[0], access->inputs.back());
}

bool Lowering::needsBarrier(const Node* base, const Node* value) const {
  // A new cell is traced whole.
  if (std::ranges::find(fresh_, base) != fresh_.end()) return false;
  if (!value->isConstant()) return !value->type.is(Type::kOddball | Type::kNumber);
  // The code keeps a constant until it is old. Even then, a snapshot's cell is traced only if its card was marked.
  const bool mayBeInSnapshot = !base->is(Op::Allocate) && !base->is(Op::AllocateReserved);
  return mayBeInSnapshot && !compilation_.request.aheadOfTime && isCollectable(value);
}

void Lowering::allocate(Node* node) {
  const Reg cell = define(node);
  const auto allocator = static_cast<int32_t>(allocatorOffset(node->payload));
  const Label refill = coldLabel();
  out_.load(Storage::U32, cell, inCage(allocator));
  branch(cell, Condition::Equal, inCage(allocator + static_cast<int32_t>(offsetof(Allocator, limit))), refill,
         Width::W32);
  out_.store(Storage::U32, inCage(allocator),
             temporary(Binary::Add, Width::W32, cell, imm(static_cast<int64_t>(alignCell(node->payload)))));
  outOfLine(refill, [&] { callPure(Helper::allocateBytes, {imm(node->payload)}, cell); });
}

void Lowering::reserve(Node* node) {
  const auto reservation = std::bit_cast<Reservation>(node->payload);
  const Label retry = label();
  const Label refill = coldLabel();
  std::vector<std::pair<Address, Reg>> newTops;
  out_.bind(retry);
  reservation.forEachSize([&](size_t size, size_t bytes) {
    const auto allocator = static_cast<int32_t>(allocatorOffset(size));
    const Reg first = temporary(Storage::U32, inCage(allocator));
    const Reg top = temporary(Binary::Add, Width::W32, first, imm(static_cast<int64_t>(bytes)));
    branch(top, Condition::Above, inCage(allocator + static_cast<int32_t>(offsetof(Allocator, limit))), refill,
           Width::W32);
    newTops.emplace_back(inCage(allocator), top);
    reserved_[size] = {first, 0};
  });
  for (const auto& [allocator, top] : newTops) out_.store(Storage::U32, allocator, top);
  const Label done = label();
  out_.jump(done);
  out_.bind(refill);
  callPure(Helper::reserveCells, {imm(node->payload)}, Reg());
  out_.jump(retry);
  out_.bind(done);
}

void Lowering::takeReserved(Node* node) {
  auto& [first, taken] = reserved_.at(alignCell(node->payload));
  registers_[node->id] = taken == 0 ? first : temporary(Binary::Add, Width::W32, first, imm(taken));
  taken += static_cast<int64_t>(alignCell(node->payload));
}

void Lowering::isInChain(Node* node) {
  const Reg link = out_.newReg();
  const Label next = label();
  const Label done = label();
  out_.move(link, use((*node)[0]));
  out_.bind(next);
  branch(link, Condition::Equal, imm((*node)[1]->int32()), done, Width::W32);
  out_.load(Storage::U32, link, inCage(link, offsetof(Object, prototype)));
  branch(link, Condition::NotEqual, imm(0), next, Width::W32);
  out_.bind(done);
  out_.compare(define(node), {Condition::NotEqual, Width::W32, link, imm(0)});
}

void Lowering::codeUnitAt(Node* node) {
  const Reg string = useRegister((*node)[0]);
  const Reg index = useRegister((*node)[1]);
  const Reg chars = temporary(Storage::U32, inCage(string, offsetof(String, chars)));
  const Label rope = coldLabel();
  branch(chars, Condition::Equal, imm(0), rope, Width::W32);
  outOfLine(rope, [&] { callPure(Helper::flattenString, {string}, chars); });
  const Reg place = temporary(Binary::Add, Width::W32, chars, index);
  const Label wide = coldLabel();
  branch(inCage(string, 1), Condition::NonZero, imm(Name::kWide >> 8), wide, Width::W8);
  out_.load(Storage::U8, define(node), inCage(place, 0));
  outOfLine(wide, [&] {
    out_.load(Storage::U16, define(node), inCage(temporary(Binary::Add, Width::W32, place, index), 0));
  });
}

}  // namespace jsnap::compiler

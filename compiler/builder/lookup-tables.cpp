// Busy sites search the runtime's tables themselves, as loadByShape and mayInterceptAdd do. That spares a call, and
// each site's branches are predicted apart.
#include "compiler/builder/function-builder.h"
#include "runtime/objects/lookup-caches.h"

namespace jsnap::compiler {
namespace {

using Entry = LookupCaches::LoadEntry;

constexpr Field kEntryShape = fields::value(cage::kLookupCaches + offsetof(Entry, shape), kCaches);
constexpr Field kEntryName = fields::reference(cage::kLookupCaches + offsetof(Entry, name), kCaches);
constexpr Field kEntryHandler = fields::reference(cage::kLookupCaches + offsetof(Entry, handler), kCaches);

constexpr Field inheritedField(size_t offset) {
  return fields::reference(cage::kLookupCaches + offsetof(LookupCaches, inherited) + offset, kCaches);
}

}  // namespace

bool FunctionBuilder::searchesTables() {
  constexpr uint32_t kBusyHeat = 400;
  const bool isBusy = !isAheadOfTime() || code_->caches->calls + code_->caches->iterations >= kBusyHeat;
  return !g_.isCold() && isBusy && g_.mayBeThorough();
}

void FunctionBuilder::tryProveUnintercepted(Node* prototype, Name* name, Label& done) {
  using Inherited = LookupCaches::InheritedEntry;
  using State = PropertyCell::State;
  if (!searchesTables()) return;
  Label missed;
  const auto require = g_.requirer(missed);
  constexpr int kIndexBits = std::countr_zero(sizeof LookupCaches::inherited / sizeof(Inherited));
  Node* sum =
      g_.add(g_.pure(Op::WordLow, {prototype}), static_cast<int32_t>(offsetOf(name) * LookupCaches::kKeyFactor));
  Node* mixed = g_.pure(Op::Int32Multiply, {sum, g_.int32(LookupCaches::kProbeFactor)});
  Node* index = g_.pure(Op::Int32ShiftRightUnsigned, {mixed, g_.int32(32 - kIndexBits)});
  Node* entry = g_.pure(Op::Int32ToWord, {g_.pure(Op::Int32Multiply, {index, g_.int32(sizeof(Inherited))})});
  require(g_.equal(g_.load(entry, inheritedField(offsetof(Inherited, prototype))), prototype));
  require(g_.equal(g_.load(entry, inheritedField(offsetof(Inherited, name))), g_.cell(name)));
  Node* state = g_.load(g_.load(entry, inheritedField(offsetof(Inherited, cell))), fields::kCellState);
  static_assert(static_cast<int>(State::Data) == 0 && std::has_single_bit(static_cast<unsigned>(State::Absent)));
  require(g_.negate(g_.hasBits(state, UINT8_MAX & ~static_cast<int>(State::Absent))));
  g_.jump(done);
  g_.bind(missed);
}

void FunctionBuilder::tryLoadByShape(const Access& access, Label& done) {
  if (!searchesTables()) return;
  Graph& graph = g_.graph();
  Label missed;
  const auto require = g_.requirer(missed);
  require(g_.isType(access.object, Type::kObjectOrOddball));
  Node* shape = g_.load(access.object, fields::kShape);
  Node* mixed =
      g_.pure(Op::WordShiftRightUnsigned, {g_.pure(Op::WordMultiply, {shape, graph.word(LookupCaches::kShapeFactor)}),
                                           g_.int32(LookupCaches::kShapeShift)});
  Node* entry = g_.pure(Op::WordAnd, {g_.pure(Op::WordXor, {mixed, graph.word(LookupCaches::bitsOf(access.name))}),
                                      graph.word(LookupCaches::kLoadMask)});
  require(g_.equal(g_.load(entry, kEntryShape), shape));
  require(g_.equal(g_.load(entry, kEntryName), g_.cell(access.name)));
  Node* handler = g_.load(entry, kEntryHandler);

  constexpr int32_t kSlots = 1 << 16;
  Label notInline;
  Node* slot = g_.add(g_.pure(Op::WordLow, {handler}), -kSlots * static_cast<int>(CacheKind::InlineField));
  g_.jumpUnless(g_.pure(Op::Uint32Less, {slot, g_.int32(kSlots)}), notInline);
  g_.jump(done, g_.loadIndexed(access.object, slot, fields::inlineSlot(0, offsetOf(access.name))));

  g_.bind(notInline);
  require(g_.negate(g_.pure(Op::Uint32Less, {g_.pure(Op::WordLow, {handler}), g_.int32(cage::kCells)})));
  require(g_.pure(Op::Int32Less,
                  {g_.load(handler, fields::kCellState), g_.int32(static_cast<int>(PropertyCell::State::Accessor))}));
  Field value = fields::cellValue(offsetOf(access.name));
  value.type = fields::kProgramValue;
  g_.jump(done, g_.load(handler, value));
  g_.bind(missed);
}

}  // namespace jsnap::compiler

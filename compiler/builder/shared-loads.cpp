// Loads at busy sites that see many shapes. They search the runtime's table themselves, as loadByShape does, so that
// each site's branches are predicted apart.
#include "compiler/builder/function-builder.h"
#include "runtime/objects/lookup-caches.h"

namespace jsnap::compiler {
namespace {

using Entry = LookupCaches::LoadEntry;

constexpr Field kEntryShape = fields::value(cage::kLookupCaches + offsetof(Entry, shape), kCaches);
constexpr Field kEntryName = fields::reference(cage::kLookupCaches + offsetof(Entry, name), kCaches);
constexpr Field kEntryHandler = fields::reference(cage::kLookupCaches + offsetof(Entry, handler), kCaches);

}  // namespace

void FunctionBuilder::tryLoadByShape(const Access& access, Label& done) {
  constexpr uint32_t kBusyHeat = 400;
  const bool isBusy = !isAheadOfTime() || code_->caches->calls + code_->caches->iterations >= kBusyHeat;
  if (g_.isCold() || !isBusy || !g_.mayBeThorough()) return;
  Graph& graph = g_.graph();
  Label missed;
  const auto require = [&](Node* condition) { g_.jumpIf(g_.negate(condition), missed, Likelihood::Expected); };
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
  g_.jumpIf(g_.negate(g_.pure(Op::Uint32Less, {slot, g_.int32(kSlots)})), notInline);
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

// Arrays, Maps and Sets.
#include "compiler/builder/intrinsics/intrinsics.h"
#include "runtime/objects/ordered-table.h"

namespace jsnap::compiler {

struct ArrayIntrinsics : Intrinsics {
  void requireArray() const {
    path.require(g.isType(site.receiver, Type::kObjectOrOddball), ExitReason::WrongType);
    const Likelihood failure =
        g.compilation.request.function->generation == 0 ? Likelihood::Rare : Likelihood::Expected;
    if (!g.typeOf(site.receiver).is(Type::kArray))
      path.require(g.isType(site.receiver, Type::kArray), ExitReason::WrongType, failure);
  }
  Node* push() const {
    if (site.arguments.size() != 1 || !f.maySpeculate() || !f.assumePlainPrototypes()) return nullptr;
    requireArray();
    f.requirePlainPrototypes(site.receiver, path);
    Node* length = g.load(g.load(site.receiver, fields::kElementStore), fields::kElementsLength);
    f.appendElement(site.receiver, argument(0));
    return g.add(length, 1);
  }
  Node* pop() const {
    requireArray();
    Node* elements = g.load(site.receiver, fields::kElementStore);
    Node* last = g.add(g.load(elements, fields::kElementsLength), -1);
    path.require(g.pure(Op::Uint32Less, {last, g.load(elements, fields::kElementsCapacity)}), ExitReason::OutOfBounds,
                 Likelihood::Expected);
    Node* element = g.loadIndexed(elements, last, fields::element());
    path.require(g.negate(g.isHole(element)), ExitReason::Hole, Likelihood::Expected);
    g.store(elements, fields::kElementsLength, last);
    return element;
  }
  Node* isArray() const {
    finishIf(g.isType(argument(0), Type::kArray), Value::boolean(true));
    finishIf(g.negate(g.isType(argument(0), Type::kObject)), Value::boolean(false));
    path.require(g.negate(hasClass(argument(0), ObjectClass::Proxy)), ExitReason::WrongType);
    return g.graph().bit(false);
  }

  /// A literal of a few strings need not be made.
  template <bool kGivesIndex>
  Node* search() const {
    constexpr size_t kMostCompared = 8;
    if (site.arguments.size() != 1) return nullptr;
    const auto isText = [](const Node* value) { return value->isConstant() && value->type.is(Type::kString); };
    const NodeList* known = g.typeOf(site.receiver).is(Type::kArray) ? g.valuesOfList(site.receiver) : nullptr;
    if (known != nullptr && known->size() <= kMostCompared && std::ranges::all_of(*known, isText)) {
      int32_t index = 0;
      for (Node* text : NodeList(*known))
        finishIf(f.strictEqual(argument(0), text), kGivesIndex ? Value::int32(index++) : Value::boolean(true));
      return kGivesIndex ? g.int32(-1) : g.graph().bit(false);
    }
    Node* found = g.callPure(Helper::indexOfValue, {site.receiver, argument(0)});
    expect(g.negate(g.isHole(found)));
    return kGivesIndex ? found : g.negate(g.equal(found, g.constant(Value::int32(-1))));
  }

  template <ObjectClass kClass, Helper kHelper>
  Node* lookUp() const {
    path.require(g.isType(site.receiver, Type::kObjectOrOddball), ExitReason::WrongType);
    path.require(hasClass(site.receiver, kClass), ExitReason::WrongType);
    return g.callPure(kHelper, {site.receiver, argument(0)});
  }
  Node* collectionEntries() const {
    if (!argument(1)->isConstant()) return nullptr;
    expectClass(argument(0), argument(1)->int32() == 1 ? ObjectClass::Set : ObjectClass::Map);
    Node* entries = g.load(
        argument(0), fields::value(offsetof(OrderedTable, entriesArray), kCaches, 0, Type::kArray | Type::kUndefined));
    expect(g.negate(g.equal(entries, g.undefined())));
    return entries;
  }
};

std::span<const IntrinsicRow> arrayIntrinsics() {
  using Family = ArrayIntrinsics;
  static constexpr IntrinsicRow kRows[] = {
      {"$collectionEntries", buildBy<&Family::collectionEntries>},
      {"$isArray", buildBy<&Family::isArray>},
      {"Array.isArray", buildBy<&Family::isArray>},
      {"Array.prototype.includes", buildBy<&Family::search<false>>},
      {"Array.prototype.indexOf", buildBy<&Family::search<true>>},
      {"Array.prototype.pop", buildBy<&Family::pop>},
      {"Array.prototype.push", buildBy<&Family::push>},
      {"Map.prototype.get", buildBy<&Family::lookUp<ObjectClass::Map, Helper::getFromMap>>},
      {"Map.prototype.has", buildBy<&Family::lookUp<ObjectClass::Map, Helper::isInMap>>},
      {"Set.prototype.has", buildBy<&Family::lookUp<ObjectClass::Set, Helper::isInSet>>},
  };
  return kRows;
}

}  // namespace jsnap::compiler

// Object, Reflect, Boolean and functions.
#include "compiler/builder/intrinsics/intrinsics.h"

namespace jsnap::compiler {

struct ObjectIntrinsics : Intrinsics {
  Node* boolean() const { return f.truthy(argument(0)); }

  /// Where one side has only one form, the bits decide.
  Node* sameValue() const {
    const auto isUnique = [&](const Node* value) {
      return g.typeOf(value).is(Type::kComparedByBits | Type::kMinusZero);
    };
    Node* left = argument(0);
    Node* right = argument(1);
    if (isUnique(left) || isUnique(right)) return g.equal(left, right);
    finishIf(g.equal(left, right), Value::boolean(true));
    finishIf(g.isType(left, Type::kObjectOrOddball), Value::boolean(false));
    for (Node* side : {left, right}) expect(g.isType(side, Type::kNumber));
    Node* first = g.checkNumber(left);
    Node* second = g.checkNumber(right);
    expect(g.negate(g.pure(Op::Float64Equal, {first, second})));
    finishIf(g.pure(Op::Float64Equal, {first, first}), Value::boolean(false));
    expect(g.pure(Op::Float64Equal, {second, second}));
    return g.graph().bit(false);
  }

  Node* ownTest(Node* object, Node* key) const {
    if (const auto source = g.enumerated.find(key); source != g.enumerated.end()) {
      Label other;
      g.jumpIf(g.negate(g.isType(object, Type::kObjectOrOddball)), other, Likelihood::Rare);
      g.jumpIf(g.negate(f.isEnumeratedBy(object, source->second.keys)), other);
      path.finish(g.constant(Value::boolean(true)));
      g.bind(other);
    }
    Node* outcome = g.callPure(Helper::hasOwn, {object, key});
    path.require(g.negate(g.isHole(outcome)), ExitReason::NotPlainAccess, Likelihood::Expected);
    return outcome;
  }
  Node* hasOwnProperty() const { return ownTest(site.receiver, argument(0)); }
  Node* hasOwn() const { return ownTest(argument(0), argument(1)); }

  Node* getPrototypeOf() const {
    expect(g.isType(argument(0), Type::kObject));
    expect(g.negate(g.hasBits(g.load(g.load(argument(0), fields::kMap), fields::kMapFlags), Map::kExoticNames)));
    return f.prototypeOf(argument(0));
  }

  /// As Function::createBound, for a function that is as it was made.
  Node* bind() const {
    const FunctionCode* target = f.knownTarget(site.receiver);
    if (target == nullptr || target->isNative() || site.arguments.size() > kMaxSpreadArguments) return nullptr;
    Map* original = &*roots().functionMaps[static_cast<size_t>(target->functionKind)];
    expect(g.equal(g.load(site.receiver, fields::kMap), g.cell(original)));
    Node* prototype = g.load(site.receiver, fields::kPrototype);
    NodeList values{site.receiver, argument(0)};
    if (!site.arguments.empty()) values.insert(values.end(), site.arguments.begin() + 1, site.arguments.end());
    Node* context = g.allocate(sizeof(Context) + values.size() * sizeof(Value), Type::kAny);
    g.initialize(context, fields::kHeader, g.int32(Cell::headerFor(CellKind::Context)));
    g.initialize(context, fields::kContextSlotCount, g.int32(std::ssize(values)));
    for (uint32_t slot = 0; slot < values.size(); slot++)
      g.initialize(context, fields::boundValue(slot, fields::kProgramValue), values[slot]);
    return f.allocateFunction(plainlyBoundMap(original), prototype, &*realm()->boundCode, context);
  }
};

std::span<const IntrinsicRow> objectIntrinsics() {
  using Family = ObjectIntrinsics;
  static constexpr IntrinsicRow kRows[] = {
      {"Boolean", buildBy<&Family::boolean>},
      {"Function.prototype.bind", buildBy<&Family::bind>},
      {"Object.getPrototypeOf", buildBy<&Family::getPrototypeOf>},
      {"Object.hasOwn", buildBy<&Family::hasOwn>},
      {"Object.is", buildBy<&Family::sameValue>},
      {"Object.prototype.hasOwnProperty", buildBy<&Family::hasOwnProperty>},
      {"Reflect.getPrototypeOf", buildBy<&Family::getPrototypeOf>},
  };
  return kRows;
}

}  // namespace jsnap::compiler

// Strings, and regexp literals.
#include "compiler/builder/intrinsics/intrinsics.h"
#include "runtime/regexp/pattern.h"

namespace jsnap::compiler {

struct StringIntrinsics : Intrinsics {
  Node* unitAt(bool wasOutside) const {
    path.require(g.isType(site.receiver, Type::kString), ExitReason::NotString);
    Node* index = site.arguments.empty() ? g.int32(0) : int32Argument(0);
    return f.codeUnitAt(site.receiver, index, path, wasOutside ? Likelihood::Expected : Likelihood::Rare);
  }
  Node* charCodeAt() const { return sawOnlyNumbers() ? unitAt((seen & hint::kDouble) != 0) : nullptr; }
  Node* charAt() const { return sawOnlyNumbers() ? g.pure(Op::StringOfUnit, {unitAt(true)}) : nullptr; }
  Node* codePointAt() const {
    if (!sawOnlyNumbers()) return nullptr;
    constexpr int32_t kFirstSurrogate = 0xd800;
    Node* unit = unitAt(!gaveOnlyInt32());
    path.require(g.pure(Op::Int32Less, {unit, g.int32(kFirstSurrogate)}), ExitReason::WrongValue, Likelihood::Expected);
    return unit;
  }
  template <bool kAtEnd>
  Node* hasAffix() const {
    constexpr uint32_t kLongest = 6;
    const Node* affix = argument(0);
    String* text = site.arguments.size() == 1 && affix->isConstant() && affix->type.is(Type::kString)
                       ? affix->value().asString()
                       : nullptr;
    if (text == nullptr || text->length > kLongest) return nullptr;
    path.require(g.isType(site.receiver, Type::kString), ExitReason::NotString);
    Node* string = g.payload(site.receiver);
    Node* rest = g.add(g.load(string, fields::kStringLength), -static_cast<int32_t>(text->length));
    Label differs;
    g.jumpIf(g.pure(Op::Int32Less, {rest, g.int32(0)}), differs);
    for (uint32_t i = 0; i < text->length; i++) {
      Node* unit = g.effect(Op::CodeUnitAt, {string, g.add(kAtEnd ? rest : g.int32(0), static_cast<int32_t>(i))},
                            Type::range(0, UINT16_MAX));
      g.jumpIf(g.negate(g.equal(unit, g.int32(text->at(i)))), differs);
    }
    path.finish(g.constant(Value::boolean(true)));
    g.bind(differs);
    return g.graph().bit(false);
  }
  Node* at() const {
    if (!sawOnlyInt32() || site.arguments.empty()) return nullptr;
    path.require(g.isType(site.receiver, Type::kString), ExitReason::NotString);
    Node* index = fromEither(int32Argument(0), g.load(g.payload(site.receiver), fields::kStringLength));
    return g.pure(Op::StringOfUnit, {f.codeUnitAt(site.receiver, index, path, Likelihood::Expected)});
  }
  /// A negative position counts from the end.
  Node* fromEither(Node* position, Node* length) const {
    return g.pure(Op::Select,
                  {g.pure(Op::Int32Less, {position, g.int32(0)}), g.pure(Op::Int32Add, {position, length}), position});
  }
  /// For positions that are in order and within the string.
  template <bool kIsSlice>
  Node* substring() const {
    if (!sawOnlyInt32() || site.arguments.empty()) return nullptr;
    path.require(g.isType(site.receiver, Type::kString), ExitReason::NotString);
    Node* length = g.load(g.payload(site.receiver), fields::kStringLength);
    const auto positionAt = [&](size_t index) {
      Node* position = int32Argument(index);
      return kIsSlice && position->isConstant() ? fromEither(position, length) : position;
    };
    Node* start = positionAt(0);
    Node* end = site.arguments.size() > 1 ? positionAt(1) : length;
    for (const auto& [low, high] : {std::pair(end, length), std::pair(start, end)})
      expect(g.negate(g.pure(Op::Uint32Less, {high, low})));
    return g.callPure(Helper::substringOf, {site.receiver, start, end});
  }

  Node* fromCharCode() const {
    if (site.arguments.size() != 1 || !sawOnlyNumbers()) return nullptr;
    return g.pure(Op::StringOfUnit, {g.pure(Op::Int32And, {wrappedArgument(0), g.int32(UINT16_MAX)})});
  }
  Node* fromCodePoint() const {
    if (site.arguments.size() != 1 || !sawOnlyInt32()) return nullptr;
    Node* point = int32Argument(0);
    expect(g.pure(Op::Uint32Less, {point, g.int32(UINT16_MAX + 1)}));
    return g.pure(Op::StringOfUnit, {g.pure(Op::Int32And, {point, g.int32(UINT16_MAX)})});
  }

  /// The pattern is found now, once.
  Node* regExpLiteral() const {
    const std::optional<regexp::Flags> flags =
        argument(1)->isConstant() ? regexp::parseFlags(argument(1)->value().asString()->latin1()) : std::nullopt;
    regexp::Pattern* pattern =
        flags && argument(0)->isConstant() ? regexp::Pattern::find(argument(0)->value().asString(), *flags) : nullptr;
    if (pattern == nullptr) return nullptr;
    Node* regExp = f.allocateObject(regexp::state().regExpMap.as<Map>(), g.cell(intrinsic(Intrinsic::RegExpPrototype)),
                                    Type::kOtherObject);
    g.initialize(regExp, fields::inlineSlot(0, offsetOf(COMMON_ATOM(lastIndex))), g.constant(Value::int32(0)));
    g.initialize(regExp, fields::value(offsetof(regexp::RegExp, patternValue), kPrototypes),
                 g.constant(Value::internal(pattern)));
    return regExp;
  }
};

std::span<const IntrinsicRow> stringIntrinsics() {
  using Family = StringIntrinsics;
  static constexpr IntrinsicRow kRows[] = {
      {"$regExpLiteral", buildBy<&Family::regExpLiteral>},
      {"String.fromCharCode", buildBy<&Family::fromCharCode>},
      {"String.fromCodePoint", buildBy<&Family::fromCodePoint>},
      {"String.prototype.at", buildBy<&Family::at>},
      {"String.prototype.charAt", buildBy<&Family::charAt>},
      {"String.prototype.charCodeAt", buildBy<&Family::charCodeAt>},
      {"String.prototype.codePointAt", buildBy<&Family::codePointAt>},
      {"String.prototype.endsWith", buildBy<&Family::hasAffix<true>>},
      {"String.prototype.slice", buildBy<&Family::substring<true>>},
      {"String.prototype.startsWith", buildBy<&Family::hasAffix<false>>},
      {"String.prototype.substring", buildBy<&Family::substring<false>>},
  };
  return kRows;
}

}  // namespace jsnap::compiler

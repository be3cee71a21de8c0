// Natives that have a fast path in the graph. Where its conditions fail, the native is called.
#include "compiler/builder/bigints.h"
#include "compiler/builder/buffer-access.h"
#include "compiler/builder/function-builder.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/math-functions.h"
#include "runtime/regexp/pattern.h"

namespace jsnap::compiler {

/// Each builds the fast path of one call and gives its result, or gives null before building anything.
struct Intrinsics {
  FunctionBuilder& f;
  GraphBuilder& g;
  const CallSite& site;
  FastPath& path;
  uint8_t seen;

  Node* argument(size_t index) const { return site.argument(index, g.undefined()); }
  bool sawOnlyInt32() const { return (seen & hint::kArgumentNotInt32) == 0; }
  bool sawOnlyNumbers() const { return (seen & hint::kArgumentNotNumber) == 0; }
  bool gaveOnlyInt32() const { return (seen & hint::kResultTypes) == hint::kInt32; }

  Node* int32Argument(size_t index) const { return f.indexOf(argument(index), path); }
  Node* numberArgument(size_t index) const {
    if (!path.exits()) path.require(g.isType(argument(index), Type::kNumber), ExitReason::NotNumber);
    return g.checkNumber(argument(index));
  }
  Node* narrowed(Node* number) const {
    return gaveOnlyInt32() && path.exits() ? g.checked(Op::CheckedExactInt32, {number}, ExitReason::NotInt32) : number;
  }

  template <Op kOp>
  Node* floatFunction() const {
    return sawOnlyNumbers() ? g.pure(kOp, {numberArgument(0)}) : nullptr;
  }
  template <Op kOp>
  Node* rounding() const {
    return sawOnlyNumbers() ? narrowed(g.pure(kOp, {numberArgument(0)})) : nullptr;
  }
  template <MathFunction kFunction>
  Node* mathFunction() const {
    return sawOnlyNumbers() ? g.pure(Op::Float64Function, {numberArgument(0)}, static_cast<int>(kFunction)) : nullptr;
  }

  /// Where one side has only one form, the bits decide.
  Node* sameValue() const {
    const auto isUnique = [&](const Node* value) {
      return g.typeOf(value).is(Type::kComparedByBits | Type::kMinusZero);
    };
    return isUnique(argument(0)) || isUnique(argument(1)) ? g.equal(argument(0), argument(1)) : nullptr;
  }

  Node* round() const {
    if (!sawOnlyNumbers()) return nullptr;
    Node* number = numberArgument(0);
    Node* above = g.pure(Op::Float64Ceil, {number});
    Label done;
    g.jumpIf(g.pure(Op::Float64LessEqual, {g.pure(Op::Float64Subtract, {above, g.graph().float64(0.5)}), number}), done,
             Likelihood::Even, {&above, 1});
    g.jump(done, g.pure(Op::Float64Subtract, {above, g.graph().float64(1)}));
    const NodeList merged = g.bind(done);
    return merged.empty() ? above : narrowed(merged[0]);
  }
  Node* abs() const {
    if (!sawOnlyInt32() || !gaveOnlyInt32()) return floatFunction<Op::Float64Abs>();
    Node* value = int32Argument(0);
    path.require(g.negate(g.equal(value, g.int32(INT32_MIN))), ExitReason::Overflow);
    return g.pure(Op::Select,
                  {g.pure(Op::Int32Less, {value, g.int32(0)}), g.pure(Op::Int32Subtract, {g.int32(0), value}), value});
  }
  template <Op kOp>
  Node* extreme() const {
    if (site.arguments.empty() || !sawOnlyNumbers()) return nullptr;
    Node* result = nullptr;
    for (size_t i = 0; i < site.arguments.size(); i++) {
      if (sawOnlyInt32()) path.require(g.isType(argument(i), Type::kInt32), ExitReason::NotInt32);
      Node* number =
          sawOnlyInt32() ? g.pure(Op::Int32ToFloat64, {g.pure(Op::UnboxInt32, {argument(i)})}) : numberArgument(i);
      result = i == 0 ? number : g.pure(kOp, {result, number});
    }
    return result;
  }
  Node* wrappedArgument(size_t index) const {
    return sawOnlyInt32() ? int32Argument(index) : g.pure(Op::WrapFloat64, {numberArgument(index)});
  }
  Node* imul() const {
    if (!sawOnlyNumbers() || site.arguments.size() != 2) return nullptr;
    Node* first = wrappedArgument(0);
    return g.pure(Op::Int32Multiply, {first, wrappedArgument(1)});
  }
  Node* clz32() const { return sawOnlyNumbers() ? g.pure(Op::Int32LeadingZeros, {wrappedArgument(0)}) : nullptr; }
  Node* pow() const {
    if (!sawOnlyNumbers() || site.arguments.size() != 2) return nullptr;
    Node* base = numberArgument(0);
    return g.pure(Op::Float64Power, {base, numberArgument(1)});
  }

  Node* bigInt() const {
    if (!sawOnlyInt32() || site.arguments.empty()) return nullptr;
    return bigIntOfWord(g, g.pure(Op::Int32ToWord, {int32Argument(0)}), true);
  }
  template <bool kIsSigned>
  Node* wrapBigInt() const {
    constexpr int32_t kWordBits = 64;
    const Node* bits = argument(0);
    if (!bits->isConstant() || !bits->type.is(Type::kInt32) || bits->int32() <= 0 || bits->int32() > kWordBits)
      return nullptr;
    path.require(g.isType(argument(1), Type::kBigInt), ExitReason::WrongType);
    Node* unused = g.int32(kWordBits - bits->int32());
    Node* raised = g.pure(Op::WordShiftLeft, {lowWordOf(g, argument(1)), unused});
    return bigIntOfWord(g, g.pure(kIsSigned ? Op::WordShiftRight : Op::WordShiftRightUnsigned, {raised, unused}),
                        kIsSigned);
  }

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
  /// Where the positions are in order and within the string, `slice` and `substring` agree.
  Node* substring() const {
    const auto isNegative = [](const Node* value) { return value->isConstant() && value->int32() < 0; };
    if (!sawOnlyInt32() || site.arguments.empty() || std::ranges::any_of(site.arguments, isNegative)) return nullptr;
    path.require(g.isType(site.receiver, Type::kString), ExitReason::NotString);
    Node* length = g.load(g.payload(site.receiver), fields::kStringLength);
    Node* start = int32Argument(0);
    Node* end = site.arguments.size() > 1 ? int32Argument(1) : length;
    for (const auto& [low, high] : {std::pair(end, length), std::pair(start, end)}) {
      path.require(g.negate(g.pure(Op::Uint32Less, {high, low})), ExitReason::OutOfBounds, Likelihood::Expected);
    }
    return g.callPure(Helper::substringOf, {site.receiver, start, end});
  }
  Node* number() const {
    if (site.arguments.empty() || !g.typeOf(argument(0)).is(Type::kNumber | Type::kBoolean)) return nullptr;
    if (!g.typeOf(argument(0)).is(Type::kBoolean)) return g.checkNumber(argument(0), true);
    return g.pure(Op::Select, {f.truthy(argument(0)), g.int32(1), g.int32(0)});
  }
  Node* parseInt() const {
    if (site.arguments.size() != 1 || !sawOnlyInt32()) return nullptr;
    path.require(g.isType(argument(0), Type::kInt32), ExitReason::NotInt32);
    return g.pure(Op::UnboxInt32, {argument(0)});
  }

  Node* boolean() const { return f.truthy(argument(0)); }
  Node* fromCharCode() const {
    if (site.arguments.size() != 1 || !sawOnlyNumbers()) return nullptr;
    return g.pure(Op::StringOfUnit, {g.pure(Op::Int32And, {wrappedArgument(0), g.int32(UINT16_MAX)})});
  }

  /// For DataView, which has checked the bounds.  Indexed loads are never hoisted from their checks.
  template <bool kStores>
  Node* accessBytes() const {
    const auto type = static_cast<ElementType>(argument(2)->int32());
    if (!argument(2)->isConstant() || !BufferAccess::supports(type)) return nullptr;
    const BufferAccess access(g, type);
    Node* start = f.typedData(argument(0));
    Node* place = g.pure(Op::WordAdd, {start, g.pure(Op::Int32ToWord, {int32Argument(1)})});
    Node* value = kStores ? access.convert(argument(4), path, path.exits()) : nullptr;
    Label littleEndian;
    g.jumpIf(f.truthy(argument(3)), littleEndian);
    if (kStores) access.storeBigEndian(place, value);
    path.finish(kStores ? g.undefined() : access.loadBigEndian(place));
    g.bind(littleEndian);
    if (kStores) access.store(place, g.int32(0), value);
    return kStores ? g.undefined() : access.load(place, g.int32(0));
  }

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
    for (const unsigned kinds : {unsigned{Type::kArray}, unsigned{Type::kObject}}) {
      Label other;
      g.jumpIf(kinds == Type::kArray ? g.negate(g.isType(argument(0), kinds)) : g.isType(argument(0), kinds), other);
      path.finish(g.constant(Value::boolean(kinds == Type::kArray)));
      g.bind(other);
    }
    Node* objectClass = g.load(g.load(argument(0), fields::kMap), fields::kMapClass);
    path.require(g.negate(g.equal(objectClass, g.int32(static_cast<int>(ObjectClass::Proxy)))), ExitReason::WrongType);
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

  Node* hasOwnProperty() const { return ownTest(site.receiver, argument(0)); }
  Node* hasOwn() const { return ownTest(argument(0), argument(1)); }
};

namespace {

struct IntrinsicRow {
  std::string_view path;
  Node* (Intrinsics::*build)() const;
};

constexpr IntrinsicRow kIntrinsics[] = {
    {"Math.abs", &Intrinsics::abs},
    {"Math.atan", &Intrinsics::mathFunction<MathFunction::atan>},
    {"Math.cos", &Intrinsics::mathFunction<MathFunction::cos>},
    {"Math.exp", &Intrinsics::mathFunction<MathFunction::exp>},
    {"Math.log", &Intrinsics::mathFunction<MathFunction::log>},
    {"Math.log10", &Intrinsics::mathFunction<MathFunction::log10>},
    {"Math.log2", &Intrinsics::mathFunction<MathFunction::log2>},
    {"Math.sin", &Intrinsics::mathFunction<MathFunction::sin>},
    {"Math.tan", &Intrinsics::mathFunction<MathFunction::tan>},
    {"Math.tanh", &Intrinsics::mathFunction<MathFunction::tanh>},
    {"Math.ceil", &Intrinsics::rounding<Op::Float64Ceil>},
    {"Math.clz32", &Intrinsics::clz32},
    {"Math.floor", &Intrinsics::rounding<Op::Float64Floor>},
    {"Math.fround", &Intrinsics::floatFunction<Op::Float64RoundToSingle>},
    {"Math.imul", &Intrinsics::imul},
    {"Math.max", &Intrinsics::extreme<Op::Float64Max>},
    {"Math.min", &Intrinsics::extreme<Op::Float64Min>},
    {"Math.pow", &Intrinsics::pow},
    {"Math.round", &Intrinsics::round},
    {"Math.sqrt", &Intrinsics::floatFunction<Op::Float64Sqrt>},
    {"Math.trunc", &Intrinsics::rounding<Op::Float64Truncate>},
    {"BigInt", &Intrinsics::bigInt},
    {"BigInt.asIntN", &Intrinsics::wrapBigInt<true>},
    {"BigInt.asUintN", &Intrinsics::wrapBigInt<false>},
    {"String.fromCharCode", &Intrinsics::fromCharCode},
    {"String.prototype.charAt", &Intrinsics::charAt},
    {"String.prototype.charCodeAt", &Intrinsics::charCodeAt},
    {"String.prototype.codePointAt", &Intrinsics::codePointAt},
    {"$loadBytes", &Intrinsics::accessBytes<false>},
    {"$storeBytes", &Intrinsics::accessBytes<true>},
    {"String.prototype.endsWith", &Intrinsics::hasAffix<true>},
    {"String.prototype.slice", &Intrinsics::substring},
    {"String.prototype.startsWith", &Intrinsics::hasAffix<false>},
    {"String.prototype.substring", &Intrinsics::substring},
    {"$regExpLiteral", &Intrinsics::regExpLiteral},
    {"Number", &Intrinsics::number},
    {"parseInt", &Intrinsics::parseInt},
    {"Boolean", &Intrinsics::boolean},
    {"Array.isArray", &Intrinsics::isArray},
    {"$isArray", &Intrinsics::isArray},
    {"Array.prototype.pop", &Intrinsics::pop},
    {"Array.prototype.push", &Intrinsics::push},
    {"Object.hasOwn", &Intrinsics::hasOwn},
    {"Object.is", &Intrinsics::sameValue},
    {"Object.prototype.hasOwnProperty", &Intrinsics::hasOwnProperty},
};

}  // namespace

Node* FunctionBuilder::callIntrinsic(const CallSite& site, const FunctionCode* native) {
  const auto row = std::ranges::find(kIntrinsics, std::string_view(allNatives()[native->nativeIndex].info->path),
                                     &IntrinsicRow::path);
  if (row == std::end(kIntrinsics) || !g_.compilation.speculates || (g_.isCold() && isAheadOfTime())) return nullptr;
  const bool hasHint = instruction_.opcode() == Opcode::Call || instruction_.opcode() == Opcode::CallFunction;
  FastPath path(g_, hasHint && hint() != 0 && mayExit());
  Node* result = (Intrinsics{*this, g_, site, path, hasHint ? hint() : uint8_t{0}}.*row->build)();
  if (result == nullptr) return nullptr;
  path.finish(g_.box(result));
  if (path.enterSlowPath()) path.finish(callNative(site, native));
  return path.result();
}

}  // namespace jsnap::compiler

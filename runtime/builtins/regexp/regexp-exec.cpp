// exec and test, their results, and the legacy view of the last match.
#include "runtime/builtins/regexp/regexp-exec.h"

#include "runtime/builtins/string/string-arguments.h"

namespace jsnap {
namespace {

using regexp::Scanner;

Result<> setLastIndex(RegExp* regExp, uint32_t index) {
  const Value value = Value::int32(static_cast<int32_t>(index));
  if (regExp->header != regexp::state().regExpMap.payload()) return setOrThrow(regExp, COMMON_ATOM(lastIndex), value);
  regExp->lastIndex.init(value);
  return {};
}

Result<uint64_t> readLastIndex(RegExp* regExp) {
  const Value value = regExp->lastIndex;
  return value.isInt32() ? static_cast<uint64_t>(std::max(value.asInt32(), 0)) : toLength(value);
}

/// An object with the named ones among `values`, or undefined.
template <typename ValueOfGroup>
Value namedGroups(const Scanner& scanner, ValueOfGroup valueOfGroup) {
  const regexp::Pattern* pattern = scanner.pattern();
  if (pattern->groupNames.isUndefined()) return Value::undefined();
  const auto named = pattern->program().namedGroups();
  Object* groups = Object::create(nullptr, named.size());
  for (uint32_t i = 0; i < named.size(); i++) {
    String* name = pattern->groupNames.as<ValueArray>()->at(i).asString();
    // A name may be used again in another alternative.
    if (scanner.isSet(named[i].group) || peekOwn(groups, name).isUndefined()) {
      defineDirectly(groups, name, valueOfGroup(named[i].group));
    }
  }
  return groups;
}

/// MakeMatchIndicesIndexPairArray.
Array* indicesArray(const Scanner& scanner) {
  Array* indices = Array::create(scanner.groupCount());
  for (uint32_t group = 0; group < scanner.groupCount(); group++) {
    const Value pair[] = {Value::number(scanner.start(group)), Value::number(scanner.end(group))};
    appendElement(indices, scanner.isSet(group) ? Value(Array::create(pair)) : Value::undefined());
  }
  defineDirectly(indices, atom("groups"),
                 namedGroups(scanner, [&](uint32_t group) { return indices->elements->span()[group]; }));
  return indices;
}

Array* matchArray(const Scanner& scanner) {
  const uint32_t count = scanner.groupCount();
  Elements* texts = Elements::create(count);
  texts->length = count;
  for (uint32_t group = 0; group < count; group++) {
    if (scanner.isSet(group)) texts->data()[group] = scanner.text(group);
  }
  const Value groups = namedGroups(scanner, [&](uint32_t group) { return texts->span()[group]; });

  auto* map = regexp::state().resultMap.as<Map>();
  ValueArray* slots = ValueArray::create(map->propertyCount);
  HeapValue* added = slots->data() + slots->length - 3;
  added[0].init(Value::number(scanner.start()));
  added[1].init(scanner.subject());
  added[2].init(groups);
  auto* result = static_cast<Array*>(Object::createRaw(map, intrinsic(Intrinsic::ArrayPrototype)));
  result->properties.init(slots);
  result->elements.init(texts);
  if (scanner.pattern()->flags() & regexp::kHasIndices) defineDirectly(result, atom("indices"), indicesArray(scanner));
  return result;
}

Result<RegExp*> requireRegExp(Value value) {
  if (auto* regExp = dynamicCast<RegExp>(value)) return regExp;
  return throwTypeError("Method RegExp.prototype.exec called on incompatible receiver %", {value});
}

}  // namespace

Value groupsObject(const Scanner& scanner) {
  return namedGroups(scanner, [&](uint32_t group) { return scanner.text(group); });
}

[[gnu::always_inline]] Result<bool> findFromLastIndex(RegExp* regExp, Scanner& scanner, uint64_t lastIndex) {
  if (!(regExp->flags() & (regexp::kGlobal | regexp::kSticky))) return scanner.find(0);
  const bool found = lastIndex <= scanner.subject()->length && TRY(scanner.find(lastIndex));
  TRY(setLastIndex(regExp, found ? scanner.end() : 0));
  return found;
}

Result<bool> findFromLastIndex(RegExp* regExp, Scanner& scanner) {
  return findFromLastIndex(regExp, scanner, TRY(readLastIndex(regExp)));
}

Result<Value> builtinExec(RegExp* regExp, String* subject) {
  const uint64_t lastIndex = TRY(readLastIndex(regExp));  // It may recompile the regexp.
  Scanner scanner(regExp->pattern(), subject);
  return TRY(findFromLastIndex(regExp, scanner, lastIndex)) ? Value(matchArray(scanner)) : Value::null();
}

NATIVE(regExpExec, "RegExp.prototype.exec", 1, kPure) {
  RegExp* regExp = TRY(requireRegExp(args.thisValue()));
  return builtinExec(regExp, TRY(toString(args[0])));
}

NATIVE(regExpTest, "RegExp.prototype.test", 1, kPure) {
  const Value receiver = args.thisValue();
  if (!receiver.isObject())
    return throwTypeError("Method RegExp.prototype.test called on incompatible receiver %", {receiver});
  String* subject = TRY(toString(args[0]));
  if (RegExp* regExp = asPlainRegExp(receiver)) [[likely]] {
    Scanner scanner(regExp->pattern(), subject);
    return Value::boolean(TRY(findFromLastIndex(regExp, scanner)));
  }
  return Value::boolean(!TRY(call(realm()->internal("$regExpExec"), {}, {receiver, subject})).isNull());
}

/// A part of the last match, by the character that follows the dollar in its name: RegExp.$1, $&, $+, $` or $'.
NATIVE(lastMatchPart, "$lastMatchPart", 1, kPure) {
  regexp::State& shared = regexp::state();
  if (shared.lastPattern.isUndefined()) return emptyString();
  const Value input = shared.lastInput;
  Scanner scanner(shared.lastPattern.as<regexp::Pattern>(), shared.lastSubject.asString());
  CHECK(TRY(scanner.find(shared.lastStart.payload())));
  shared.lastInput = input;
  const char16_t name = args[0].asString()->at(0);
  if (name == '`') return substring(scanner.subject(), 0, scanner.start());
  if (name == '\'') return substring(scanner.subject(), scanner.end(), scanner.subject()->length);
  const uint32_t group = name == '&' ? 0 : name == '+' ? std::max(scanner.groupCount() - 1, 1U) : name - '0';
  return group < scanner.groupCount() && scanner.isSet(group) ? scanner.text(group) : emptyString();
}

/// Reads RegExp.input, after assigning it if there is an argument.
NATIVE(lastMatchInput, "$lastMatchInput", 0, kPure) {
  if (args.count > 0) regexp::state().lastInput = TRY(toString(args[0]));
  return Value(regexp::state().lastInput);
}

}  // namespace jsnap

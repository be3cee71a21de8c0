// Template, regexp, array and object literals.
#include <algorithm>

#include "runtime/bytecode/generator.h"
#include "runtime/bytecode/source.h"
#include "runtime/objects/conversions.h"

namespace jsnap::bytecode {

constexpr size_t kMostElementRegisters = 32;

Register Generator::evaluateTemplate(ListNode* node, Register wanted) {
  if (node->items.size() == 1) return evaluate(node->items[0], wanted);
  const Register text = scratch(wanted);
  const uint32_t mark = top_;
  bool isFirst = true;
  for (Node* item : node->items) {
    const bool isString = item->is(NodeKind::String);
    if (isString && item->as<Literal>()->start == item->as<Literal>()->end && !isFirst) continue;
    if (isFirst && item == node->items[0] && item->as<Literal>()->start == item->as<Literal>()->end) continue;
    const Register piece = isFirst ? text : temporary();
    const Register value = evaluate(item, isString ? piece : Register{});
    at(item);
    if (!isString) emit(Op::ToString, {piece, value});
    if (!isFirst) emit(Op::Add, {text, text, piece});
    isFirst = false;
    top_ = mark;
  }
  return deliver(text, wanted);
}

Register Generator::evaluateRegExp(parser::RegExp* node, Register wanted) {
  const uint32_t mark = top_;
  Parse& parse = unit_.parse;
  const Register pattern = loadName(parse.names.intern(parse.source.slice(node->position + 1, node->flagsStart - 1)));
  const Register flags = loadName(parse.names.intern(parse.source.slice(node->flagsStart, node->end)));
  const Register target = wanted ? wanted : pattern;
  at(node);
  callInternal("$regExpLiteral", {pattern, flags}, target);
  return result(wanted, mark);
}

Register Generator::createArrayFrom(std::span<const Value> values, Register wanted) {
  const Register target = result(wanted, top_);
  emit(Op::CreateArrayFrom, {target, out_.addConstant(Value::internal(ValueArray::copyOf(values)))});
  return target;
}

Register Generator::evaluateArray(NodeList items, Register wanted) {
  std::vector<Value> constants;
  for (Node* item : items) {
    const std::optional<Value> value = constantValue(item);
    if (!value) break;
    constants.push_back(*value);
  }
  if (!items.empty() && constants.size() == items.size()) return createArrayFrom(constants, wanted);

  const uint32_t mark = top_;
  size_t count = 0;
  while (count < std::min(items.size(), kMostElementRegisters) && !items[count]->is(NodeKind::Spread)) count++;
  const size_t base = evaluateList(items.first(count));
  top_ = mark;
  const Register array = count == items.size() ? result(wanted, mark) : scratch(wanted);
  emitWithList(Op::CreateArray, array, {array}, base);
  const uint32_t afterArray = top_;
  for (Node* item : items.subspan(count)) {
    if (item->is(NodeKind::Spread)) {
      Node* operand = item->as<Unary>()->operand;
      const Register iterable = evaluate(operand);
      at(operand);
      callInternal(iterationInternal("$appendSpread"), {array, iterable, describe(operand)});
    } else {
      emit(Op::AppendElement, {array, evaluate(item)});
    }
    top_ = afterArray;
  }
  return deliver(array, wanted);
}

Name* Generator::staticKey(Property* property) {
  Node* key = property->key;
  if (property->isComputed) return nullptr;
  if (key->is(NodeKind::Identifier) || key->is(NodeKind::PrivateName)) return key->as<Identifier>()->name;
  return unit_.parse.names.intern(textOf(*toString(*constantValue(key))));
}

std::optional<uint32_t> Generator::namedKey(Property* property) {
  Name* name = staticKey(property);
  if (!name || unit_.atomOf(name)->has(String::kIndex)) return std::nullopt;
  return propertyConstant(name);
}

/// In a register of its own. A computed key is converted at once, unless it is a number.
Register Generator::evaluateKey(Property* property) {
  const Register key = temporary();
  if (const std::optional<uint32_t> name = namedKey(property)) {
    emit(Op::LoadConstant, {key, *name});
  } else if (!property->isComputed) {
    const PropertyKey index = PropertyKey::fromString(unit_.atomOf(staticKey(property)));
    load(Value::number(index.asIndex()), key);
  } else {
    const Label done = out_.newLabel();
    evaluate(property->key, key);
    jumpIfType(key, TypeTest::Number, true, done);
    at(property);
    emit(Op::ToPropertyKey, {key, key});
    out_.bind(done);
    top_ = key.index + 1;
  }
  return key;
}

/// `key` is needed only if the property has no namedKey.
void Generator::defineProperty(Property* property, Register object, Register key, Register value) {
  at(property);
  key ? emit(Op::DefineKeyed, {object, key, value}) : emit(Op::DefineNamed, {object, *namedKey(property), value});
}

/// Makes the object with as many of its first members as one instruction can hold, and says how many that is.
size_t Generator::createObject(NodeList members, Register object) {
  const size_t base = operands_.size();
  Value keys[Map::kMaxInlineSlots];
  size_t count = 0;
  for (; count < std::min<size_t>(members.size(), Map::kMaxInlineSlots); count++) {
    if (!members[count]->is(NodeKind::Property)) break;
    auto* property = members[count]->as<Property>();
    const PropertyKind kind = property->propertyKind;
    if (kind == PropertyKind::Method ? property->value->as<Function>()->usesHomeObject
                                     : kind > PropertyKind::Shorthand) {
      break;
    }
    Name* name = staticKey(property);
    if (!name || unit_.atomOf(name)->has(String::kIndex)) break;
    keys[count] = isInternalName(name) ? Value(privateSlot(unit_.atomOf(name))) : Value(unit_.atomOf(name));
    if (std::find(keys, keys + count, keys[count]) != keys + count) break;
    const Register value = preserve(evaluateNamed(property->value, name), members.subspan(count + 1));
    operands_.push_back(value);
  }
  // An empty literal is usually filled later, and a spread brings an unknown number.
  constexpr size_t kRoomToGrow = 4;
  const bool hasSpread =
      std::any_of(members.begin(), members.end(), [](Node* node) { return node->is(NodeKind::Spread); });
  const size_t slots = members.size() + (members.empty() ? kRoomToGrow : hasSpread ? 2 * kRoomToGrow : 0);
  const uint32_t keyList = out_.addConstant(Value::internal(ValueArray::copyOf({keys, count})));
  emitWithList(Op::CreateObject, object, {object, keyList, std::min<size_t>(slots, Map::kMaxInlineSlots)}, base);
  return count;
}

Register Generator::evaluateObject(ListNode* node, Register wanted) {
  const Register object = scratch(wanted);
  const uint32_t mark = top_;
  for (Node* member : node->items.subspan(createObject(node->items, object))) {
    top_ = mark;
    if (member->is(NodeKind::Spread)) {
      const Register source = evaluate(member->as<Unary>()->operand);
      at(member);
      callInternal("$copyDataProperties", {object, source});
    } else {
      defineObjectMember(member->as<Property>(), object);
    }
  }
  top_ = mark;
  return deliver(object, wanted);
}

void Generator::defineObjectMember(Property* property, Register object) {
  const PropertyKind kind = property->propertyKind;
  if (kind == PropertyKind::Prototype) {
    callInternal("$setLiteralPrototype", {object, evaluate(property->value)});
  } else if (kind >= PropertyKind::Method) {
    defineMethod(property, object, true);
  } else {
    const Register key = namedKey(property) ? Register{} : evaluateKey(property);
    Name* name = staticKey(property);
    defineProperty(property, object, key,
                   name ? evaluateNamed(property->value, name) : evaluateKeyed(property->value, key));
  }
}

Register Generator::createIteratorResult(Register value, bool isDone) {
  const Value keys[] = {unit_.atomOf(unit_.nameOf("value")), unit_.atomOf(unit_.nameOf("done"))};
  const Register values[] = {value, load(Value::boolean(isDone))};
  out_.emit(Op::CreateObject, {values[1], out_.addConstant(Value::internal(ValueArray::copyOf(keys))), 2}, values);
  return values[1];
}

}  // namespace jsnap::bytecode

// Binding names and destructuring, in declarations, parameters and assignments.
#include <algorithm>

#include "runtime/bytecode/generator.h"

namespace jsnap::bytecode {

/// Evaluates the value and binds the target to it.
void Generator::bindValue(Node* target, Node* value, Binding binding) {
  if (target->isPattern()) {
    Register source = evaluate(value);
    if (source.isMutable) source = copy(source);
    return bindTarget(target, source, binding, value);
  }
  Name* name = target->as<Identifier>()->name;
  if (binding == Binding::Assign) {
    Binary assignment{{.kind = NodeKind::Assign, .op = Token::Assign, .position = target->position}, target, value};
    evaluateAssignment(&assignment, {});
    return;
  }
  Variable* variable = unit_.resolve(name);
  storeVariable(variable, evaluateNamed(value, name, directRegister(variable, binding)), binding);
}

/// `origin` is the expression that gave the value, for messages.
void Generator::bindTarget(Node* target, Register value, Binding binding, Node* origin) {
  if (!hasStack()) return;
  const uint32_t mark = top_;
  if (target->is(NodeKind::Object)) {
    bindObjectPattern(target->as<ListNode>(), value, binding, origin);
  } else if (target->is(NodeKind::Array)) {
    bindArrayPattern(target->as<ListNode>(), value, binding, origin);
  } else if (binding == Binding::Initialize) {
    storeVariable(unit_.resolve(target->as<Identifier>()->name), value, binding);
  } else {
    const Reference reference = prepareReference(target);
    at(target);
    storeReference(reference, value);
  }
  top_ = mark;
}

void Generator::bindElement(Node* element, Binding binding, Register value, Emitter produce, Node* origin) {
  const uint32_t mark = top_;
  Node* fallback = element->is(NodeKind::Assign) ? element->as<Binary>()->right : nullptr;
  Node* target = fallback ? element->as<Binary>()->left : element;
  const bool isReference = binding == Binding::Assign && !target->isPattern();
  const Reference reference = isReference ? prepareReference(target, fallback) : Reference{};
  produce();
  if (fallback) {
    const Label isPresent = out_.newLabel();
    jumpIfType(value, TypeTest::Undefined, false, isPresent);
    const bool isNamed = target->is(NodeKind::Identifier) && !target->isParenthesized;
    evaluateNamed(fallback, isNamed ? target->as<Identifier>()->name : nullptr, value);
    out_.bind(isPresent);
  }
  at(target);
  isReference ? storeReference(reference, value) : bindTarget(target, value, binding, origin);
  top_ = mark;
}

void Generator::bindObjectPattern(ListNode* pattern, Register value, Binding binding, Node* origin) {
  const Label isCoercible = out_.newLabel();
  const uint32_t mark = top_;
  jumpIfType(value, TypeTest::Nullish, false, isCoercible);
  Node* first = pattern->items.empty() ? nullptr : pattern->items[0];
  Name* firstKey = first && first->is(NodeKind::Property) ? staticKey(first->as<Property>()) : nullptr;
  at(first ? first : pattern);
  emit(Op::Throw,
       {callInternal("$destructuringError", {value, describe(origin), firstKey ? loadName(firstKey) : load({})})});
  out_.bind(isCoercible);
  top_ = mark;

  const Register excluded = pattern->hasSpread ? evaluateArray({}, {}) : Register{};
  const uint32_t afterExcluded = top_;
  for (Node* item : pattern->items) {
    top_ = afterExcluded;
    if (item->is(NodeKind::Spread)) {
      const Register rest = temporary();
      bindElement(item->as<Unary>()->operand, binding, rest, [&] {
        createObject({}, rest);
        callInternal("$copyDataProperties", {rest, value, excluded});
      });
      continue;
    }
    auto* property = item->as<Property>();
    const std::optional<uint32_t> name = namedKey(property);
    const Register key = name && !excluded ? Register{} : evaluateKey(property);
    if (excluded) emit(Op::AppendElement, {excluded, key});
    Node* target = property->value->is(NodeKind::Assign) ? property->value->as<Binary>()->left : property->value;
    Register element;
    if (binding == Binding::Initialize && target->is(NodeKind::Identifier)) {
      element = directRegister(unit_.resolve(target->as<Identifier>()->name), binding);
    }
    element = scratch(element);
    bindElement(property->value, binding, element, [&] {
      at(property);
      name ? emit(Op::GetNamed, {element, value, *name}) : emit(Op::GetKeyed, {element, value, key});
    });
  }
}

/// Whether nobody can tell if the names are bound after the iterator is closed, rather than as it steps.
bool Generator::bindsOnlyRegisters(ListNode* pattern, Binding binding) {
  return binding == Binding::Initialize && std::all_of(pattern->items.begin(), pattern->items.end(), [&](Node* item) {
           if (!item->is(NodeKind::Identifier)) return item->is(NodeKind::Elision);
           const Register direct = directRegister(unit_.resolve(item->as<Identifier>()->name), binding);
           return direct && !direct.isMutable;
         });
}

bool Generator::mayRunCodeBetweenSteps(NodeList items) {
  for (size_t i = 0; items.size() > 1 && i < items.size(); i++) {
    // A default or an inner pattern runs after its step, and a reference is evaluated before it.
    const bool isLast = i + 1 == items.size();
    Node* target = items[i]->is(NodeKind::Spread) ? items[i]->as<Unary>()->operand : items[i];
    if (target->is(NodeKind::Assign)) {
      if (!isLast && !constantValue(target->as<Binary>()->right)) return true;
      target = target->as<Binary>()->left;
    }
    if (target->is(NodeKind::Elision) || (isLast && target->isPattern())) continue;
    if (!target->is(NodeKind::Identifier)) return true;
    const Variable* variable = unit_.resolve(target->as<Identifier>()->name);
    if (variable->home == Variable::Home::Global || mayBeShadowed(variable)) return true;
  }
  return false;
}

void Generator::bindArrayPattern(ListNode* pattern, Register value, Binding binding, Node* origin) {
  const NodeList items = pattern->items;
  const Label isReady = out_.newLabel();
  at(pattern);
  if (bindsOnlyRegisters(pattern, binding)) {
    const Register values = copy(value);
    jumpIfType(value, TypeTest::FastArray, true, isReady);
    std::vector<Value> wanted;
    for (Node* item : items) wanted.push_back(Value::boolean(!item->is(NodeKind::Elision)));
    callInternal(iterationInternal("$takeValues"), {value, createArrayFrom(wanted), describe(origin)}, values);
    out_.bind(isReady);
    for (size_t i = 0; i < items.size(); i++) {
      if (items[i]->is(NodeKind::Elision)) continue;
      top_ = values.index + 1;
      Variable* variable = unit_.resolve(items[i]->as<Identifier>()->name);
      emit(Op::GetKeyed, {variable->index, values, loadInt(static_cast<int32_t>(i))});
      variable->state = Variable::State::Initialized;
    }
    return;
  }

  // Iteration that has reached an array's end stays there, even if a default or a setter then makes the array longer.
  const bool mayGrow = !(origin && origin->is(NodeKind::Array)) && mayRunCodeBetweenSteps(items);
  const Register array = mayGrow ? copy(value) : value;
  auto emptyIfEnded = [&](int32_t index, Label done) {
    emit(Op::JumpIfLess, {loadInt(index), getNamed(array, "length"), true, done});
    evaluateArray({}, array);
  };

  // Undefined for a plain array, which is indexed instead.
  const Register record = load(Value::undefined());
  jumpIfType(value, TypeTest::FastArray, true, isReady);
  callInternal(iterationInternal("$openIterator"), {value, describe(origin)}, record);
  out_.bind(isReady);
  top_ = record.index + 1;
  auto withRecord = [&](std::string_view internal) {
    const Label done = out_.newLabel();
    jumpIfType(record, TypeTest::Undefined, true, done);
    callInternal(internal, {record});
    out_.bind(done);
  };

  Control cleanup;
  pushControl(cleanup, Control::Kind::Cleanup);
  const Register element = temporary();
  for (size_t i = 0; i < items.size(); i++) {
    const auto index = static_cast<int32_t>(i);
    if (items[i]->is(NodeKind::Elision)) {
      withRecord("$skipIterated");
      if (mayGrow) {
        const Label done = out_.newLabel();
        jumpIfType(record, TypeTest::Undefined, false, done);
        emptyIfEnded(index, done);
        out_.bind(done);
      }
    } else if (items[i]->is(NodeKind::Spread)) {
      bindElement(items[i]->as<Unary>()->operand, binding, element,
                  [&] { callInternal("$restOfIterated", {record, array, loadInt(index)}, element); });
    } else {
      bindElement(items[i], binding, element, [&] {
        const Label isArray = out_.newLabel();
        const Label done = out_.newLabel();
        at(items[i]);
        jumpIfType(record, TypeTest::Undefined, true, isArray);
        callInternal("$nextIterated", {record}, element);
        out_.jump(done);
        out_.bind(isArray);
        emit(Op::GetKeyed, {element, array, loadInt(index)});
        if (mayGrow) {
          jumpIfType(element, TypeTest::Undefined, false, done);
          emptyIfEnded(index, done);
        }
        out_.bind(done);
      });
    }
    top_ = element.index + 1;
  }
  popControl(cleanup);
  const Label done = out_.newLabel();
  at(pattern);
  withRecord("$closeIterated");
  out_.jump(done);
  emitCleanups(cleanup, [&] { withRecord("$closeIterated"); }, [&] { withRecord("$abandonIterated"); });
  out_.bind(done);
}

}  // namespace jsnap::bytecode

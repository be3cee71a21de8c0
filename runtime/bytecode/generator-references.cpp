// Property accesses, and everything that assigns to or deletes a reference.
#include "runtime/bytecode/generator.h"
#include "runtime/bytecode/tree-queries.h"

namespace jsnap::bytecode {
namespace {

Node* objectOf(Node* access) {
  return access->is(NodeKind::Index) ? access->as<Binary>()->left : access->as<Member>()->object;
}

bool isAccess(const Node* node) {
  return node->is(NodeKind::Member) || node->is(NodeKind::Index) || node->is(NodeKind::PrivateMember);
}

bool takesSteps(const Node* node) {
  return node->is(NodeKind::Logical) || node->is(NodeKind::Object) || node->is(NodeKind::OptionalChain);
}

/// The name that an anonymous function gets by being assigned to the target.
Name* impliedName(Node* target) {
  return target->is(NodeKind::Identifier) && !target->isParenthesized ? target->as<Identifier>()->name : nullptr;
}

}  // namespace

Generator::Reference Generator::prepareReference(Node* target, Node* later) {
  if (isAccess(target)) return preparePropertyReference(target, NodeList(&later, later ? 1 : 0));
  if (!target->is(NodeKind::Identifier)) {
    evaluateForEffect(target);
    throwError("$referenceError", "Invalid left-hand side in assignment");
    return {Reference::Kind::Invalid};
  }
  Variable* variable = unit_.resolve(target->as<Identifier>()->name);
  if (!mayBeShadowed(variable)) return {Reference::Kind::Variable, target->position, variable};
  at(target);
  return {.kind = Reference::Kind::Dynamic,
          .position = target->position,
          .variable = variable,
          .object = findBindingObject(variable)};
}

Generator::Reference Generator::preparePropertyReference(Node* target, NodeList later) {
  Node* object = objectOf(target);
  if (object->is(NodeKind::Super)) return prepareSuperReference(target);
  Reference reference{Reference::Kind::Named, target->position};
  reference.receiver = reference.object = evaluateBefore(object, later);
  checkOptional(target, reference.object);
  if (target->is(NodeKind::Member)) {
    reference.name = propertyConstant(target->as<Member>()->name);
  } else if (target->is(NodeKind::PrivateMember)) {
    reference.kind = Reference::Kind::Private;
    reference.variable = unit_.resolve(target->as<Member>()->name);
  } else {
    Node* key = target->as<Binary>()->right;
    if (key->is(NodeKind::String)) {
      Name* name = unit_.parse.names.intern(unit_.cookedText(key->as<Literal>()));
      if (!unit_.atomOf(name)->has(String::kIndex)) {
        reference.name = constantFor(name);
        return reference;
      }
    }
    reference.kind = Reference::Kind::Keyed;
    reference.receiver = reference.object = preserve(reference.object, NodeList(&key, 1));
    reference.key = evaluateBefore(key, later);
    if (key->is(NodeKind::Identifier)) reference.variable = key->as<Identifier>()->name->binding;
  }
  return reference;
}

Generator::Reference Generator::prepareSuperReference(Node* target) {
  Reference reference{Reference::Kind::Super, target->position};
  at(objectOf(target));
  reference.receiver = loadThis();
  if (target->is(NodeKind::Member)) {
    reference.name = constantFor(target->as<Member>()->name);
  } else {
    reference.key = evaluate(target->as<Binary>()->right, temporary());
  }
  reference.object = temporary();
  emit(Op::GetPrototype, {reference.object, loadVariable(unit_.resolve(implicit_.home), reference.object)});
  return reference;
}

Register Generator::loadReference(const Reference& reference, Register wanted, bool inTypeof) {
  out_.setPosition(reference.position);
  if (reference.kind == Reference::Kind::Variable) return loadVariable(reference.variable, wanted);
  const Register target = result(wanted, top_);
  switch (reference.kind) {
    case Reference::Kind::Named: emit(Op::GetNamed, {target, reference.object, reference.name}); break;
    case Reference::Kind::Keyed: {
      const ForInLoop* loop = forInLoop_;
      while (loop && loop->key != reference.variable) loop = loop->outer;
      if (loop) {
        emit(Op::GetEnumerated, {target, reference.object, reference.key, loop->keys, loop->index});
      } else {
        emit(Op::GetKeyed, {target, reference.object, reference.key});
      }
      break;
    }
    case Reference::Kind::Private: return loadPrivate(reference, target);
    case Reference::Kind::Super:
      if (reference.key)
        return callInternal("$getSuper", {reference.object, reference.key, reference.receiver}, target);
      emit(Op::GetSuper, {target, reference.object, reference.name, reference.receiver});
      break;
    case Reference::Kind::Dynamic: {
      const Label isStatic = out_.newLabel();
      const Label done = out_.newLabel();
      jumpIfType(reference.object, TypeTest::Undefined, true, isStatic);
      callInternal("$getBinding",
                   {reference.object, loadName(reference.variable->name), load(Value::boolean(isStrict_))}, target);
      out_.jump(done);
      out_.bind(isStatic);
      loadVariable(reference.variable, target, inTypeof);
      out_.bind(done);
      break;
    }
    default: break;
  }
  return target;
}

void Generator::storeReference(const Reference& reference, Register value) {
  const uint32_t mark = top_;
  const bool isStricter = isStricterThanCode();
  auto storeSlowly = [&] {
    Register key = reference.key;
    if (!key) emit(Op::LoadConstant, {key = temporary(), reference.name});
    callInternal("$setProperty", {reference.object, key, value, reference.receiver, load(Value::boolean(isStrict_))});
  };
  switch (reference.kind) {
    case Reference::Kind::Variable: storeVariable(reference.variable, value, Binding::Assign); break;
    case Reference::Kind::Named:
      isStricter ? storeSlowly() : emit(Op::SetNamed, {reference.object, reference.name, value});
      break;
    case Reference::Kind::Keyed:
      isStricter ? storeSlowly() : emit(Op::SetKeyed, {reference.object, reference.key, value});
      break;
    case Reference::Kind::Private: storePrivate(reference, value); break;
    case Reference::Kind::Super: storeSlowly(); break;
    case Reference::Kind::Dynamic: {
      const Label isStatic = out_.newLabel();
      const Label done = out_.newLabel();
      jumpIfType(reference.object, TypeTest::Undefined, true, isStatic);
      callInternal("$setBinding",
                   {reference.object, loadName(reference.variable->name), value, load(Value::boolean(isStrict_))});
      out_.jump(done);
      out_.bind(isStatic);
      storeVariable(reference.variable, value, Binding::Assign);
      out_.bind(done);
      break;
    }
    case Reference::Kind::Invalid: break;
  }
  top_ = mark;
}

Register Generator::loadPrivate(const Reference& reference, Register wanted) {
  Variable* variable = reference.variable;
  const uint32_t mark = top_;
  const Register symbol = loadVariable(variable);
  // For a method this reads the brand, which throws if the object has none.
  emit(Op::GetKeyed, {variable->kind == VariableKind::PrivateField ? wanted : symbol, reference.object, symbol});
  if (variable->kind == VariableKind::PrivateMethod) {
    loadSlot(variable->contextDepth, variable->index + 1, wanted);
  } else if (variable->kind == VariableKind::PrivateSetter) {
    throwError("$typeError", "'%' was defined without a getter", loadName(variable->name));
  } else if (variable->kind != VariableKind::PrivateField) {
    emit(Op::Call, {wanted, loadSlot(variable->contextDepth, variable->index + 1), reference.object});
  }
  top_ = mark;
  return wanted;
}

void Generator::storePrivate(const Reference& reference, Register value) {
  Variable* variable = reference.variable;
  const Register symbol = loadVariable(variable);
  if (variable->kind == VariableKind::PrivateField) return emit(Op::SetKeyed, {reference.object, symbol, value});
  emit(Op::GetKeyed, {symbol, reference.object, symbol});
  if (variable->kind == VariableKind::PrivateMethod) {
    throwError("$typeError", "Private method '%' is not writable", loadName(variable->name));
  } else if (variable->kind == VariableKind::PrivateGetter) {
    throwError("$typeError", "'%' was defined without a setter", loadName(variable->name));
  } else {
    out_.emit(Op::Call, {symbol, loadSlot(variable->contextDepth, variable->index + 2), reference.object}, {&value, 1});
  }
}

Register Generator::evaluateProperty(Node* node, Register wanted) {
  const uint32_t mark = top_;
  if (Node* object = objectOf(node); object->is(NodeKind::Identifier)) {
    if (const Variable* variable = object->as<Identifier>()->name->binding;
        variable && variable->home == Variable::Home::Arguments) {
      const Register key = node->is(NodeKind::Index) ? evaluate(node->as<Binary>()->right) : Register{};
      const Register target = result(wanted, mark);
      key ? emit(Op::GetArgument, {target, key}) : emit(Op::ArgumentCount, {target});
      return target;
    }
  }
  const Reference reference = preparePropertyReference(node, {});
  if (reference.kind != Reference::Kind::Named && reference.kind != Reference::Kind::Keyed) {
    return loadReference(reference, wanted);
  }
  if (readsFromBuiltin(node)) {
    const Register value = loadReference(reference);
    restoreOriginalMethod({value, reference.object}, node->as<Member>()->name);
    return deliver(value, result(wanted, mark));
  }
  return loadReference(reference, result(wanted, mark));
}

Register Generator::evaluateAssignment(Binary* node, Register wanted) {
  if (isLogicalOperator(node->op)) return evaluateLogicalAssignment(node, wanted);
  if (node->left->isPattern()) {
    const Register value = evaluateBefore(node->right, node);
    bindTarget(node->left, value, Binding::Assign, node->right);
    return deliver(value, wanted);
  }
  const Reference reference = prepareReference(node->left, node->right);
  const bool isVariable = reference.kind == Reference::Kind::Variable;
  const Register direct = isVariable ? directRegister(reference.variable, Binding::Assign) : Register{};
  Register value;
  if (node->op == Token::Assign) {
    // A value made in several steps can be built in the variable's register if nothing can see it half made.
    const bool isUnseen =
        direct && tryDepth_ == 0 && takesSteps(node->right) && !mayMention(node->right, reference.variable->name);
    value = evaluateNamed(node->right, impliedName(node->left), isUnseen ? Register{direct.index} : direct);
    if (direct) value = direct;
  } else {
    const uint32_t mark = top_;
    const Register left = preserve(loadReference(reference), NodeList(&node->right, 1));
    const Register right = evaluate(node->right);
    at(node);
    emit(arithmeticOpcode(node->op), {value = result(direct, mark), left, right});
  }
  if (!direct) {
    at(node);
    storeReference(reference, value);
  }
  return deliver(value, wanted);
}

Register Generator::evaluateLogicalAssignment(Binary* node, Register wanted) {
  const Register value = temporary();
  const Label done = out_.newLabel();
  const Reference reference = prepareReference(node->left, node->right);
  loadReference(reference, value);
  jumpIfDecided(node->op, value, done);
  evaluateNamed(node->right, impliedName(node->left), value);
  at(node);
  storeReference(reference, value);
  out_.bind(done);
  top_ = value.index + 1;
  return deliver(value, wanted);
}

Register Generator::evaluateUpdate(Unary* node, Register wanted, bool needsValue) {
  const Reference reference = prepareReference(node->operand);
  const bool isVariable = reference.kind == Reference::Kind::Variable;
  const Register direct = isVariable ? directRegister(reference.variable, Binding::Assign) : Register{};
  Register old = loadReference(reference);
  const bool keepsOld = needsValue && !node->isPrefix;
  at(node);
  if (keepsOld) {
    const Register number = temporary();
    emit(Op::ToNumeric, {number, old});
    old = number;
  }
  const Register updated = result(direct, top_);
  emit(node->op == Token::Increment ? Op::Increment : Op::Decrement, {updated, old});
  if (!direct) storeReference(reference, updated);
  return deliver(keepsOld ? old : updated, wanted);
}

Register Generator::evaluateDelete(Node* operand, Register wanted) {
  if (operand->is(NodeKind::OptionalChain)) {
    const Register target = scratch(wanted);
    evaluateOptionalChain(Value::boolean(true), target, [&] { evaluateDelete(operand->as<Unary>()->operand, target); });
    return deliver(target, wanted);
  }
  if (!isAccess(operand) && !operand->is(NodeKind::Identifier)) {
    evaluateForEffect(operand);
    return load(Value::boolean(true), wanted);
  }
  const Register target = scratch(wanted);
  Reference reference = prepareReference(operand);
  at(operand);
  if (operand->is(NodeKind::Identifier)) {
    const Label done = out_.newLabel();
    const Register name = loadName(reference.variable->name);
    if (reference.object) {
      const Label isStatic = out_.newLabel();
      jumpIfType(reference.object, TypeTest::Undefined, true, isStatic);
      emit(Op::Delete, {target, reference.object, name});
      out_.jump(done);
      out_.bind(isStatic);
    }
    const bool isGlobal = reference.variable->home == Variable::Home::Global;
    isGlobal ? callInternal("$deleteGlobal", {name}, target) : load(Value::boolean(false), target);
    out_.bind(done);
  } else if (reference.kind == Reference::Kind::Super) {
    throwError("$referenceError", "Unsupported reference to 'super'");
  } else {
    if (!reference.key) emit(Op::LoadConstant, {reference.key = temporary(), reference.name});
    if (isStricterThanCode()) {
      callInternal("$deleteStrictly", {reference.object, reference.key}, target);
    } else {
      emit(Op::Delete, {target, reference.object, reference.key});
    }
  }
  return deliver(target, wanted);
}

}  // namespace jsnap::bytecode

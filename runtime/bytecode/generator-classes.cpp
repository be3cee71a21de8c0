// Classes. All of a class's instance fields make one function, and all its static fields and blocks another.
#include <algorithm>
#include <utility>

#include "runtime/bytecode/generator.h"
#include "runtime/bytecode/method-flags.h"

namespace jsnap::bytecode {
namespace {

constexpr std::string_view kFieldsVariable = ".fields";
/// The kind of a `.fields` that only hides that of an outer class.
constexpr VariableKind kNoFields = VariableKind::Var;

bool isPrivate(const Property* member) { return member->key && member->key->is(NodeKind::PrivateName); }
bool isMethod(const Property* member) { return member->propertyKind < PropertyKind::Field; }

bool needsInitializer(Class* node, bool isStatic) {
  return std::any_of(node->members.begin(), node->members.end(), [isStatic](Node* item) {
    const Property* member = item->as<Property>();
    return member->isStatic == isStatic && (!isMethod(member) || isPrivate(member));
  });
}

}  // namespace

Register Generator::evaluateClass(Class* node, Register wanted, Register nameKey) {
  const Register constructor = scratch(wanted);
  const bool wasStrict = std::exchange(isStrict_, true);
  const OpenScope nameScope = bindScope(node->nameScope);
  const Register parent = node->heritage ? evaluate(node->heritage, temporary()) : Register{};
  at(node->heritage ? node->heritage : node);
  const Register prototype =
      parent ? callInternal("$createClassPrototype", {parent}) : callInternal("$createClassPrototype", {});

  declareClassVariables(node);
  const OpenScope bodyScope = bindScope(node->bodyScope);
  createPrivateNames(node);

  Function implied{};
  implied.form = parent ? FunctionForm::DerivedConstructor : FunctionForm::BaseConstructor;
  implied.permissions = kStrictCode;
  implied.start = node->position;
  Function* function = node->constructor ? node->constructor : &implied;
  function->name = node->name;
  for (Node* item : node->members) {
    const Property* member = item->as<Property>();
    if (!member->isStatic && (!isMethod(member) || isPrivate(member))) function->expectedFields++;
  }
  createClosure(function, constructor, prototype, node);
  callInternal("$linkClass", {constructor, prototype, parent ? parent : load(Value::null())});
  if (nameKey) callInternal("$setFunctionName", {constructor, nameKey});

  const uint32_t mark = top_;
  for (Node* item : node->members) {
    auto* member = item->as<Property>();
    const Register home = member->isStatic ? constructor : prototype;
    if (member->keyVariable) {
      writeVariable(member->keyVariable, evaluateKey(member), Binding::Initialize);
    } else if (isMethod(member)) {
      isPrivate(member) ? definePrivateMethod(member, home) : defineMethod(member, home, false);
    }
    top_ = mark;
  }
  if (needsInitializer(node, false)) {
    writeVariable(unit_.nameOf(kFieldsVariable)->binding, createInitializer(node, false, prototype),
                  Binding::Initialize);
  }
  if (Variable* self = node->nameScope->firstVariable) storeVariable(self, constructor, Binding::Initialize);
  if (needsInitializer(node, true)) {
    const Register initializer = createInitializer(node, true, constructor);
    emit(Op::Call, {initializer, initializer, constructor});
  }
  leaveScope(bodyScope);
  leaveScope(nameScope);
  isStrict_ = wasStrict;
  return deliver(constructor, wanted);
}

void Generator::declareClassVariables(Class* node) {
  Name* fields = unit_.nameOf(kFieldsVariable);
  if (needsInitializer(node, false)) {
    addHiddenVariable(node->bodyScope, fields);
  } else if (unit_.resolve(fields)->kind == VariableKind::Implicit) {
    addHiddenVariable(node->bodyScope, fields, kNoFields);
  }
  for (Node* item : node->members) {
    auto* member = item->as<Property>();
    if (member->isComputed && !isMethod(member)) member->keyVariable = addHiddenVariable(node->bodyScope, nullptr);
  }
}

/// Each field has a symbol. The methods share one, the brand, and the static methods another.
void Generator::createPrivateNames(Class* node) {
  const uint32_t mark = top_;
  const Register brands[] = {temporary(), temporary()};
  bool hasBrand[] = {false, false};
  for (Variable* variable = node->bodyScope->firstVariable; variable; variable = variable->next) {
    if (variable->kind < VariableKind::PrivateField) continue;
    const bool isField = variable->kind == VariableKind::PrivateField;
    const Register symbol = isField ? temporary() : brands[variable->isStatic];
    if (isField || !std::exchange(hasBrand[variable->isStatic], true)) {
      const Text className = node->name ? node->name->text : Text::of("anonymous");
      Name* description = isField
                              ? variable->name
                              : unit_.concatenate(variable->isStatic ? "class " : "an instance of class ", className);
      callInternal("$createPrivateName", {loadName(description)}, symbol);
    }
    writeVariable(variable, symbol, Binding::Initialize);
    top_ = brands[1].index + 1;
  }
  top_ = mark;
}

void Generator::nameMethod(Property* member) {
  Name* name = staticKey(member);
  if (name && member->propertyKind != PropertyKind::Method) {
    name = unit_.concatenate(member->propertyKind == PropertyKind::Getter ? "get " : "set ", name->text);
  }
  member->value->as<Function>()->name = name;
}

void Generator::defineMethod(Property* member, Register object, bool isEnumerable) {
  nameMethod(member);
  const bool isPlain = isEnumerable && member->propertyKind == PropertyKind::Method && namedKey(member);
  const Register key = isPlain ? Register{} : evaluateKey(member);
  const Register method = createClosure(member->value->as<Function>(), {}, object);
  if (isPlain) return defineProperty(member, object, key, method);
  const int32_t flags = (member->propertyKind == PropertyKind::Getter ? method_flag::kGetter : 0) |
                        (member->propertyKind == PropertyKind::Setter ? method_flag::kSetter : 0) |
                        (isEnumerable ? method_flag::kEnumerable : 0) |
                        (member->isComputed ? method_flag::kNeedsName : 0);
  at(member);
  flags ? callInternal("$defineMethod", {object, key, method, loadInt(flags)})
        : callInternal("$defineMethod", {object, key, method});
}

void Generator::definePrivateMethod(Property* member, Register home) {
  nameMethod(member);
  const Variable* variable = member->key->as<Identifier>()->name->binding;
  const uint32_t slot = variable->index + (member->propertyKind == PropertyKind::Setter ? 2 : 1);
  storeSlot(variable->contextDepth, slot, createClosure(member->value->as<Function>(), {}, home), Binding::Initialize);
}

Register Generator::createInitializer(Class* node, bool isStatic, Register home) {
  Function function{};
  function.form = FunctionForm::Initializer;
  function.permissions = kStrictCode;
  function.name = unit_.nameOf(isStatic ? "<static_initializer>" : "<instance_members_initializer>");
  function.start = node->position;
  function.end = node->end;
  for (Node* item : node->members) {
    const Property* member = item->as<Property>();
    if (member->isStatic != isStatic || isMethod(member) || !member->value) continue;
    function.usesHomeObject |= member->value->as<Function>()->usesHomeObject;
  }
  const Register closure = temporary();
  const std::optional<OpenScope> homeScope =
      function.usesHomeObject ? std::optional(enterHomeScope(home)) : std::nullopt;
  FunctionCode* code = createFunctionCode(unit_, &function);
  code->ordinal = isStatic ? kStaticInitializerOrdinal : kInstanceInitializerOrdinal;
  if (hasStack()) Generator(unit_, &function, code).generateInitializer(node, isStatic);
  createClosureOf(code, closure);
  if (homeScope) leaveScope(*homeScope);
  return closure;
}

void Generator::generateInitializer(Class* node, bool isStatic) {
  const uint32_t mark = top_;
  for (Variable* variable = node->bodyScope->firstVariable; variable; variable = variable->next) {
    if (variable->kind <= VariableKind::PrivateField || variable->isStatic != isStatic) continue;
    emit(Op::DefineKeyed, {kThisRegister, loadVariable(variable), load(Value::boolean(true))});
    break;
  }
  for (Node* item : node->members) {
    top_ = mark;
    auto* member = item->as<Property>();
    if (member->isStatic == isStatic && !isMethod(member)) initializeMember(member);
  }
  finish();
}

/// The member's own function is generated in line.
void Generator::initializeMember(Property* member) {
  Register key;
  if (member->keyVariable) {
    key = loadUnchecked(member->keyVariable);
  } else if (isPrivate(member)) {
    key = evaluate(member->key);
  } else if (member->key && !namedKey(member)) {
    key = evaluateKey(member);
  }
  if (!member->value) return defineProperty(member, {kThisRegister}, key, load(Value::undefined()));

  auto* function = member->value->as<Function>();
  scopeId_ = function->scope->functionScopeId;
  for (Variable* variable = function->scope->firstVariable; variable; variable = variable->next) {
    if (variable->name != implicit_.receiver) continue;
    variable->home = Variable::Home::Register;
    variable->index = kThisRegister;
  }
  const OpenScope open = bindScope(function->scope);
  for (Variable* variable = function->scope->firstVariable; variable; variable = variable->next) {
    if (variable->name == implicit_.receiver) {
      writeVariable(variable, {kThisRegister}, Binding::Initialize);
    } else if (variable->home == Variable::Home::Register && !variable->startsAsHole) {
      load(Value::undefined(), {variable->index});
    }
  }
  initializeScope(function->scope);
  if (member->propertyKind == PropertyKind::StaticBlock) {
    emitWithDisposal(function->scope, [&] { emitStatements(function->body); });
  } else {
    Name* name = staticKey(member);
    Node* value = function->body[0];
    defineProperty(member, {kThisRegister}, key, name ? evaluateNamed(value, name) : evaluateKeyed(value, key));
  }
  leaveScope(open);
}

void Generator::initializeFields(Register receiver) {
  Variable* fields = unit_.resolve(unit_.nameOf(kFieldsVariable));
  if (fields->kind != VariableKind::Implicit) return;
  const uint32_t mark = top_;
  const Register initializer = loadVariable(fields);
  emit(Op::Call, {initializer, initializer, receiver});
  top_ = mark;
}

}  // namespace jsnap::bytecode

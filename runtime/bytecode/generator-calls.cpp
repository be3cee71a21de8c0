// Calls and constructions, and the calls in self-hosted code that are single bytecodes.
#include "runtime/bytecode/generator.h"
#include "runtime/parser/escapes.h"

namespace jsnap::bytecode {
namespace {

/// Longer argument lists go through an array, to keep frames small.
constexpr size_t kMostArgumentRegisters = 1024;

bool needsArray(const Call* call) { return call->hasSpread || call->arguments.size() > kMostArgumentRegisters; }

struct SimpleIntrinsic {
  char name[16];
  Opcode opcode;
  uint8_t argumentCount;
};

/// Those whose arguments are the instruction's operands, in order.
constexpr SimpleIntrinsic kSimpleIntrinsics[] = {
    {"$apply", Opcode::CallSpread, 3},
    {"$toNumber", Opcode::ToNumber, 1},
    {"$toString", Opcode::ToString, 1},
    {"$toPropertyKey", Opcode::ToPropertyKey, 1},
    {"$toObject", Opcode::ToObject, 1},
    {"$resume", Opcode::Resume, 1},
    {"$argumentCount", Opcode::ArgumentCount, 0},
    {"$construct", Opcode::ConstructSpread, 3},
    {"$defineField", Opcode::DefineKeyed, 3},
};

}  // namespace

size_t Generator::evaluateList(NodeList nodes) {
  const size_t base = operands_.size();
  for (size_t i = 0; i < nodes.size(); i++) {
    const Register value = evaluateBefore(nodes[i], nodes.subspan(i + 1));
    operands_.push_back(value);
  }
  return base;
}

/// Takes the instruction's list from `operands_`. The target is the first operand.
Register Generator::emitWithList(Op opcode, Register target, std::initializer_list<Operand> operands, size_t base) {
  out_.emit(opcode, operands, std::span(operands_).subspan(base));
  operands_.resize(base);
  return target;
}

Register Generator::evaluateCall(Call* node, Register wanted) {
  if (node->callee->is(NodeKind::Super)) return evaluateSuperCall(node, wanted);
  if (const Register value = evaluateIntrinsic(node, wanted)) return value;
  const uint32_t mark = top_;
  const Callee callee = prepareCallee(node->callee, node->arguments);
  checkOptional(node, callee.function);
  return emitCall(node, callee, wanted, mark);
}

Generator::Callee Generator::prepareCallee(Node* node, NodeList arguments) {
  switch (node->kind) {
    case NodeKind::Member:
    case NodeKind::Index:
    case NodeKind::PrivateMember: {
      const Reference reference = preparePropertyReference(node, arguments);
      const Callee callee{loadReference(reference), reference.receiver};
      if (reference.kind == Reference::Kind::Named && node->is(NodeKind::Member))
        restoreOriginalMethod(callee, node->as<Member>()->name);
      return callee;
    }
    case NodeKind::OptionalChain: {
      const Callee callee{temporary(), load(Value::undefined())};
      evaluateOptionalChain(Value::undefined(), callee.function, [&] {
        const Callee inner = prepareCallee(node->as<Unary>()->operand, {});
        deliver(inner.function, callee.function);
        if (inner.receiver) deliver(inner.receiver, callee.receiver);
      });
      return callee;
    }
    case NodeKind::Identifier:
      if (mayBeShadowed(unit_.resolve(node->as<Identifier>()->name))) {
        const Reference reference = prepareReference(node);
        return {loadReference(reference), callInternal("$bindingReceiver", {reference.object})};
      }
      [[fallthrough]];
    default: return {evaluateBefore(node, arguments)};
  }
}

Register Generator::evaluateArgumentArray(NodeList arguments) {
  if (arguments.size() > 1) return evaluateArray(arguments, {});
  // A lone spread of a plain array needs no copy.
  Node* operand = arguments[0]->as<Unary>()->operand;
  const Register array = evaluate(operand, temporary());
  const Label done = out_.newLabel();
  jumpIfType(array, TypeTest::FastArray, true, done);
  const Register list = evaluateArray({}, {});
  at(operand);
  callInternal(iterationInternal("$appendSpread"), {list, array, describe(operand)});
  deliver(list, array);
  out_.bind(done);
  return array;
}

/// Gives the code to run if the function is the real `eval`, and otherwise the function.
Register Generator::resolveEval(Call* node, Register function, Register text) {
  const auto permissions = static_cast<int32_t>(node->evalPermissions);
  return callInternal("$resolveEval", {function, text, currentContext(), loadInt(permissions)});
}

Register Generator::emitCall(Call* node, Callee callee, Register wanted, uint32_t mark) {
  if (needsArray(node)) {
    const Register array = evaluateArgumentArray(node->arguments);
    at(node);
    if (node->isDirectEval) {
      const Register text = loadInt(0);
      emit(Op::GetKeyed, {text, array, text});
      callee.function = resolveEval(node, callee.function, text);
    }
    const Register receiver = callee.receiver ? callee.receiver : load(Value::undefined());
    const Register target = result(wanted, mark);
    emit(Op::CallSpread, {target, callee.function, receiver, array});
    return target;
  }
  const size_t base = evaluateList(node->arguments);
  at(node);
  if (node->isDirectEval && !node->arguments.empty())
    callee.function = resolveEval(node, callee.function, operands_[base]);
  const Register target = result(wanted, mark);
  return callee.receiver ? emitWithList(Op::Call, target, {target, callee.function, callee.receiver}, base)
                         : emitWithList(Op::CallFunction, target, {target, callee.function}, base);
}

Register Generator::emitConstruct(Call* node, Register function, Register newTarget, Register wanted, uint32_t mark) {
  const Register array = needsArray(node) ? evaluateArgumentArray(node->arguments) : Register{};
  const size_t base = evaluateList(array ? NodeList() : node->arguments);
  const Register target = result(wanted, mark);
  at(node);
  if (!array) return emitWithList(Op::Construct, target, {target, function, newTarget}, base);
  emit(Op::ConstructSpread, {target, function, newTarget, array});
  return target;
}

Register Generator::evaluateSuperCall(Call* node, Register wanted) {
  const uint32_t mark = top_;
  const Register parent = temporary();
  emit(Op::GetPrototype, {parent, loadVariable(unit_.resolve(implicit_.callee))});
  const Register newTarget = loadVariable(unit_.resolve(implicit_.newTarget));
  return deliver(bindThis(emitConstruct(node, parent, newTarget, {}, mark)), wanted);
}

Register Generator::bindThis(Register receiver) {
  Variable* variable = unit_.resolve(implicit_.receiver);
  const Label isFirst = out_.newLabel();
  jumpIfType(loadUnchecked(variable), TypeTest::Hole, true, isFirst);
  throwError("$referenceError", "Super constructor may only be called once");
  out_.bind(isFirst);
  writeVariable(variable, receiver, Binding::Initialize);
  initializeFields(receiver);
  return receiver;
}

Register Generator::evaluateTaggedTemplate(Call* node, Register wanted) {
  const uint32_t mark = top_;
  const Callee callee = prepareCallee(node->callee, node->arguments);
  const NodeList items = node->arguments[0]->as<ListNode>()->items;

  // The site: a place for the template object, and then each span cooked and raw.
  ValueArray* site = ValueArray::create(items.size() + 2);
  std::vector<Node*> substitutions;
  std::u16string raw;
  for (uint32_t i = 0; i < items.size(); i += 2) {
    const Literal* span = items[i]->as<Literal>();
    if (!span->hasNoValue) site->at(i + 1) = unit_.stringValue(unit_.cookedText(span));
    raw.clear();
    appendRaw(raw, unit_.parse.source.slice(span->start, span->end));
    site->at(i + 2) = unit_.stringValue(Text::of(raw));
    if (i > 0) substitutions.push_back(items[i - 1]);
  }
  const size_t base = operands_.size();
  operands_.push_back(callInternal("$templateObject", {load(Value::internal(site))}));
  evaluateList(substitutions);
  const Register receiver = callee.receiver ? callee.receiver : load(Value::undefined());
  const Register target = result(wanted, mark);
  at(node);
  return emitWithList(Op::Call, target, {target, callee.function, receiver}, base);
}

/// Empty unless the callee is an internal.
std::string_view Generator::intrinsicName(Node* callee) {
  if (!unit_.isSelfHosted() || !callee->is(NodeKind::Identifier)) return {};
  Name* name = callee->as<Identifier>()->name;
  if (name->text.isWide || !isInternal(unit_.resolve(name))) return {};
  return {static_cast<const char*>(name->text.data), name->text.length};
}

/// Gives no register if the call is an ordinary one.
Register Generator::evaluateIntrinsic(Call* node, Register wanted) {
  const std::string_view name = intrinsicName(node->callee);
  if (name.empty()) return {};
  const uint32_t mark = top_;
  const NodeList arguments = node->arguments;
  if (const std::optional<TypeCheck> check = asTypeCheck(node)) {
    const Register operand = evaluate(check->operand);
    const Register target = result(wanted, mark);
    emit(Op::TestType, {target, operand, check->test});
    return target;
  }
  if (name == "$call" && arguments.size() >= 2) {
    const Register function = evaluateBefore(arguments[0], arguments.subspan(1));
    const Register receiver = evaluateBefore(arguments[1], arguments.subspan(2));
    Call rest = *node;
    rest.arguments = arguments.subspan(2);
    return emitCall(&rest, {function, receiver}, wanted, mark);
  }
  for (const SimpleIntrinsic& intrinsic : kSimpleIntrinsics) {
    if (name != intrinsic.name) continue;
    CHECK(arguments.size() == intrinsic.argumentCount && !node->hasSpread);
    const size_t base = evaluateList(arguments);
    Register in[3];
    std::copy(operands_.begin() + static_cast<ptrdiff_t>(base), operands_.end(), in);
    operands_.resize(base);
    const Register target = result(wanted, mark);
    at(node);
    switch (intrinsic.opcode) {
      case Op::CallSpread: emit(Op::CallSpread, {target, in[0], in[1], in[2]}); break;
      case Op::ConstructSpread: emit(Op::ConstructSpread, {target, in[0], in[2], in[1]}); break;
      case Op::DefineKeyed:
        emit(Op::DefineKeyed, {in[0], in[1], in[2]});
        if (wanted) load(Value::undefined(), wanted);
        break;
      case Op::ArgumentCount:
        code_->header |= FunctionCode::kReadsArguments;
        emit(Op::ArgumentCount, {target});
        break;
      default: emit(intrinsic.opcode, {target, in[0]});
    }

    return target;
  }
  return {};
}

}  // namespace jsnap::bytecode

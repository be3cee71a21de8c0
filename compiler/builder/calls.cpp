// Calls and constructions: finding the target.
#include "compiler/builder/function-builder.h"
#include "runtime/builtins/wasm/exported-function.h"
#include "runtime/objects/array.h"

namespace jsnap::compiler {
namespace {

constexpr uint32_t kMaxTargets = 4;

}  // namespace

FunctionCode* FunctionBuilder::knownTarget(Node* callee) {
  Object* constant = GraphBuilder::constantObject(callee);
  if (constant != nullptr) return constant->isCallable() ? &*static_cast<Function*>(constant)->code : nullptr;
  return g_.typeOf(callee).is(Type::kFunction) ? g_.known<FunctionCode>(callee, fields::kFunctionCode) : nullptr;
}

/// Checks for the one target that the site has seen, if knowing it pays for the check.
FunctionCode* FunctionBuilder::speculateTarget(CallSite& site) {
  if (FunctionCode* known = knownTarget(site.callee)) return known;
  const Cache* cache = site.feedback;
  if (cache == nullptr || !maySpeculate() ||
      (cache->kind != CacheKind::OneClosure && cache->kind != CacheKind::OneCode) || !cache->target)
    return nullptr;
  auto* target = static_cast<FunctionCode*>(&*cache->target);
  if (target->realm != realm()) return nullptr;
  const bool isOneClosure = cache->kind == CacheKind::OneClosure && cache->prototype;
  const bool pays = site.newTarget != nullptr || shouldInline(site, target) || (target->isNative() && isOneClosure) ||
                    (target->dispatch == Dispatch::Bound && mayExit());
  if (!pays && !(isOneClosure && mayExit())) return nullptr;
  // A built-in's callback is whatever its callers pass, and training shows few of those.
  if (isAheadOfTime() && code_->source->has(Source::kSelfHosted) && !target->isNative() &&
      !target->source->has(Source::kSelfHosted))
    return nullptr;
  constexpr uint32_t kEnoughEvidence = 4;
  if (!mayExit() && !target->isNative() && cache->index < kEnoughEvidence) return nullptr;
  if (isOneClosure) {
    Node* closure = g_.constant(&*cache->prototype);
    g_.check(g_.equal(site.callee, closure), ExitReason::WrongTarget);
    if (site.newTarget == site.callee) site.newTarget = closure;
    site.callee = closure;
  } else {
    g_.checkType(site.callee, Type::kFunction, ExitReason::WrongTarget);
    g_.check(g_.equal(g_.load(site.callee, fields::kFunctionCode), g_.cell(target)), ExitReason::WrongTarget);
  }
  return target;
}

Node* FunctionBuilder::emitCall(const CallSite& site, CallInfo info, Type type) {
  NodeList inputs{site.newTarget != nullptr ? site.newTarget : g_.undefined(), site.callee, site.receiver};
  inputs.insert(inputs.end(), site.arguments.begin(), site.arguments.end());
  return callAndCatch(Op::Call, inputs, info, stateDuring(site.pendingResult), type);
}

/// Appends the elements of an array whose contents are known.
bool FunctionBuilder::spreadKnown(Node* list, NodeList& arguments) {
  const NodeList* values = g_.valuesOfList(list);
  if (values == nullptr || values->size() > kMaxSpreadArguments) return false;
  arguments.insert(arguments.end(), values->begin(), values->end());
  return true;
}

/// Most bind nothing but `this`.
Node* FunctionBuilder::callBound(const CallSite& site, const Cache* feedback) {
  FastPath path(g_, false);
  Node* context = g_.load(site.callee, fields::kFunctionContext);
  path.require(g_.equal(g_.load(context, fields::kContextSlotCount), g_.int32(kFirstParameterRegister)),
               ExitReason::WrongTarget);
  Node* target = g_.load(context, fields::boundValue(kCalleeRegister, Type::kFunction));
  Node* receiver = g_.load(context, fields::boundValue(kThisRegister, fields::kProgramValue));
  // Without feedback there is nothing to know of the target, so this does not go on for ever.
  const bool isPlain = feedback != nullptr && feedback->kind == CacheKind::OneCode;
  path.finish(call({target, receiver, site.arguments, nullptr, isPlain ? feedback : nullptr}));
  if (path.enterSlowPath()) path.finish(emitCall(site, {CallInfo::Target::Helper, Helper::invoke}));
  return path.result();
}

/// The call that a bound function, `call` or either `apply` makes; null if that is not known.
Node* FunctionBuilder::redirect(CallSite& site, FunctionCode* target) {
  Cache passedOn{.kind = CacheKind::ManyCodes, .index = site.feedback != nullptr ? site.feedback->index : uint16_t{0}};
  const Cache* feedback = site.feedback != nullptr ? &passedOn : nullptr;
  if (feedback != nullptr && site.feedback->kind <= CacheKind::OneCode && site.feedback->target == target &&
      site.feedback->map && mayExit()) {
    passedOn.kind = CacheKind::OneCode;
    passedOn.target.init(site.feedback->secondCode());
  }
  if (target->dispatch == Dispatch::Bound) {
    auto* bound = static_cast<Function*>(GraphBuilder::constantObject(site.callee));
    if (bound == nullptr) return callBound(site, feedback);
    if (bound->context->slotCount > kMaxSpreadArguments) return nullptr;
    CallSite inner{g_.constant(bound->context->slots()[kCalleeRegister]),
                   g_.constant(bound->context->slots()[kThisRegister])};
    for (uint32_t i = kFirstParameterRegister; i < bound->context->slotCount; i++)
      inner.arguments.push_back(g_.constant(bound->context->slots()[i]));
    inner.arguments.insert(inner.arguments.end(), site.arguments.begin(), site.arguments.end());
    inner.feedback = feedback;
    return call(inner);
  }
  CallSite inner{site.receiver, site.argument(0, g_.undefined()), {}, nullptr, feedback};
  if (target->dispatch == Dispatch::FunctionCall) {
    if (!site.arguments.empty()) inner.arguments.assign(site.arguments.begin() + 1, site.arguments.end());
    return call(inner);
  }
  const bool isReflective = target->dispatch == Dispatch::ReflectApply;
  if (site.arguments.size() != (isReflective ? 3 : 2)) return nullptr;
  if (isReflective) inner = {site.arguments[0], site.arguments[1], {}, nullptr, feedback};
  return spreadKnown(site.arguments.back(), inner.arguments) ? call(inner) : nullptr;
}

Node* FunctionBuilder::callKnown(CallSite& site, FunctionCode* target) {
  // Each has an entry of its own, which goes straight to its machine code.
  if (wasm::isExportedFunction(target)) return emitCall(site, {CallInfo::Target::Unknown, Helper::callWindow});
  if (target->dispatch == Dispatch::Native) {
    const bool isPlainArray = (site.newTarget == nullptr || site.newTarget == site.callee) &&
                              site.callee->isConstant() && site.callee->value() == realm()->internal("$Array");
    if (isPlainArray && site.arguments.size() != 1) return createArray(site.arguments);
    if (isPlainArray && !g_.isCold()) return createHoles(site, target);
    if (Node* result = site.newTarget == nullptr ? callIntrinsic(site, target) : nullptr) return g_.box(result);
    return callNative(site, target);
  }
  if (Node* result =
          target->dispatch >= Dispatch::Bound && site.newTarget == nullptr ? redirect(site, target) : nullptr)
    return result;

  if (target->isNative()) return emitCall(site, {CallInfo::Target::Helper, Helper::invoke});
  if (shouldInline(site, target)) return inlineCall(site, target);
  if (target->bytecode && !target->has(FunctionCode::kReadsArguments))
    site.arguments.resize(target->parameterCount, g_.undefined());
  return emitCall(site, {CallInfo::Target::Code, Helper::invoke, static_cast<uint32_t>(g_.cell(target)->payload)});
}

/// A polymorphic load has left the callee a choice of constants, and each gets a call of its own.
Node* FunctionBuilder::callEach(const CallSite& site) {
  if (!site.callee->is(Op::Phi) || site.callee->control->is(Op::Loop)) return nullptr;
  NodeList targets;
  for (Node* choice : site.callee->inputs) {
    FunctionCode* target = choice->isConstant() ? knownTarget(choice) : nullptr;
    const bool pays = target != nullptr && target->realm == realm() &&
                      (shouldInline(site, target) || (target->isNative() && site.callee->inputs.size() == 2));
    if (pays && std::ranges::find(targets, choice) == targets.end()) targets.push_back(choice);
  }
  if (targets.empty() || targets.size() > kMaxTargets) return nullptr;
  const bool coversAll = std::ranges::all_of(site.callee->inputs, [&](Node* choice) {
    return !choice->isConstant() || std::ranges::find(targets, choice) != targets.end();
  });
  const bool isExhaustive = coversAll && std::ranges::all_of(site.callee->inputs, &Node::isConstant);
  Label done;
  for (Node* target : targets) {
    Label other;
    const bool isLast = target == targets.back();
    if (!isLast || !isExhaustive)
      g_.jumpUnless(g_.equal(site.callee, target), other, isLast && coversAll ? Likelihood::Rare : Likelihood::Even);
    CallSite chosen = site;
    chosen.callee = target;
    if (g_.isReachable() && std::ranges::all_of(site.callee->inputs, &Node::isConstant))
      learnReceiver(site.callee, target);
    if (g_.isReachable()) g_.jump(done, callKnown(chosen, knownTarget(target)));
    g_.bind(other);
  }
  if (g_.isReachable()) g_.jump(done, emitCall(site, {CallInfo::Target::Unknown, Helper::callWindow}));
  return g_.bindValue(done);
}

/// The site has seen two functions. A third is called as any other.
Node* FunctionBuilder::callEither(const CallSite& site) {
  if (site.feedback == nullptr || site.feedback->kind != CacheKind::TwoCodes || !mayExit()) return nullptr;
  std::vector<FunctionCode*> targets{static_cast<FunctionCode*>(site.feedback->target.get()),
                                     site.feedback->secondCode()};
  std::erase_if(targets, [&](FunctionCode* target) {
    return target == nullptr || target->realm != realm() || !shouldInline(site, target);
  });
  if (targets.empty()) return nullptr;
  g_.checkType(site.callee, Type::kFunction, ExitReason::WrongTarget);
  Label done;
  for (FunctionCode* target : targets) {
    Label other;
    g_.jumpUnless(g_.equal(g_.load(site.callee, fields::kFunctionCode), g_.cell(target)), other,
                  targets.size() == 2 && target == targets.back() ? Likelihood::Rare : Likelihood::Even);
    CallSite chosen = site;
    if (g_.isReachable()) g_.jump(done, callKnown(chosen, target));
    g_.bind(other);
  }
  if (g_.isReachable()) g_.jump(done, emitCall(site, {CallInfo::Target::Unknown, Helper::callWindow}));
  return g_.bindValue(done);
}

Node* FunctionBuilder::call(CallSite site) {
  FunctionCode* target = speculateTarget(site);
  if (!g_.isReachable()) return g_.undefined();
  if (target != nullptr && target->realm == realm()) return callKnown(site, target);
  if (Node* result = callEach(site)) return result;
  if (Node* result = callEither(site)) return result;
  return emitCall(site, {CallInfo::Target::Unknown, Helper::callWindow});
}

Node* FunctionBuilder::createReceiver(Node* newTarget) {
  FunctionCode* code = knownTarget(newTarget);
  if (code == nullptr || !code->instanceMap || !code->isConstructor() || code->isNative()) {
    return g_.tryPure(Helper::newObject, {newTarget}, ExitReason::WrongTarget);
  }
  const auto* constant = static_cast<Function*>(GraphBuilder::constantObject(newTarget));
  Node* prototype = nullptr;
  if (constant != nullptr && constant->prototypeProperty.isObject() &&
      (code->functionKind != FunctionKind::Normal || g_.assumeUnchanged(constant))) {
    prototype = g_.constant(constant->prototypeProperty);
  } else if (constant != nullptr && constant->prototypeProperty.isObject() && mayExit()) {
    prototype = g_.constant(constant->prototypeProperty);
    g_.check(g_.equal(g_.load(newTarget, fields::kFunctionPrototype), prototype), ExitReason::WrongValue);
  } else {
    Label known;
    prototype = g_.load(newTarget, fields::kFunctionPrototype);
    g_.jumpIf(g_.isType(prototype, Type::kObject), known, Likelihood::Usual, {&prototype, 1});
    prototype = g_.callPure(Helper::prototypeProperty, {newTarget});
    g_.checkType(prototype, Type::kObject);
    g_.jump(known, prototype);
    prototype = g_.bindValue(known);
  }
  return allocateObject(&*code->instanceMap, prototype, Type::kOtherObject);
}

Node* FunctionBuilder::construct(CallSite site) {
  // The result's register stands in for the receiver during the call, so no handler may need its old value.
  const bool isResultFree =
      instruction_.opcode() == Opcode::Construct && !RegisterSet(analysis_.liveDuring(offset_)).contains(operand(0));
  FunctionCode* target = maySpeculate() ? speculateTarget(site) : nullptr;
  if (!g_.isReachable()) return g_.undefined();
  if (target == nullptr || target->realm != realm() || !target->isConstructor() ||
      (target->allocatesThis() && !isResultFree && !shouldInline(site, target)))
    return emitCall(site, {CallInfo::Target::Helper, Helper::constructWindow}, Type::kObject);
  if (!target->allocatesThis()) {
    Node* result = callKnown(site, target);
    g_.facts().narrow(result, Type::kObject);
    return result;
  }
  const bool inlines = shouldInline(site, target);
  site.receiver = createReceiver(site.newTarget);
  site.pendingResult = inlines ? nullptr : site.receiver;
  Node* result = callKnown(site, target);
  Label done;
  g_.jumpIf(g_.isType(result, Type::kObject), done, Likelihood::Rare, {&result, 1});
  g_.jump(done, site.receiver);
  return g_.bindValue(done);
}

Node* FunctionBuilder::callSpread() {
  const bool constructs = instruction_.opcode() == Opcode::ConstructSpread;
  CallSite site{input(1), constructs ? g_.undefined() : input(2), {}, constructs ? input(2) : nullptr, &cacheAt(3)};
  if (spreadKnown(input(4), site.arguments)) return constructs ? construct(site) : call(site);
  return callHelper(constructs ? Helper::constructSpread : Helper::callSpread, {input(1), input(2), input(4)});
}

Node* FunctionBuilder::resume() {
  Node* elements = g_.load(input(1), fields::kElementStore);
  Node* callee = g_.load(elements, fields::element(kFrameHeader + kCalleeRegister));
  Node* receiver = g_.load(elements, fields::element(kFrameHeader + kThisRegister));
  return emitCall({callee, receiver, {}, input(1)}, {CallInfo::Target::Unknown, Helper::callWindow});
}

}  // namespace jsnap::compiler

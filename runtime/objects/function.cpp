#include "runtime/objects/function.h"

#include <algorithm>

#include "runtime/objects/own-properties.h"
#include "runtime/objects/upcalls.h"
#include "runtime/objects/virtual-properties.h"

namespace jsnap {
namespace {

Intrinsic prototypeOfKind(FunctionKind kind) {
  switch (kind) {
    case FunctionKind::Generator: return Intrinsic::GeneratorFunctionPrototype;
    case FunctionKind::Async: return Intrinsic::AsyncFunctionPrototype;
    case FunctionKind::AsyncGenerator: return Intrinsic::AsyncGeneratorFunctionPrototype;
    default: return Intrinsic::FunctionPrototype;
  }
}

Function* createWith(Map* map, Object* prototype, FunctionCode* code, Context* context) {
  auto* function = static_cast<Function*>(Object::createRaw(map, prototype));
  function->code.init(code);
  function->context.init(context);
  function->prototypeProperty.init(Value::hole());
  return function;
}

void noteInstance(ScopeInfo* scope, Context* context) {
  if (scope->instances == ScopeInfo::Instances::None) {
    scope->instances = ScopeInfo::Instances::One;
    scope->only = context;
    return;
  }
  scope->instances = ScopeInfo::Instances::Many;
  scope->only.init(nullptr);
  invalidate({Assumption::kOnlyInstance, offsetOf(scope)});
}

}  // namespace

ScopeInfo* ScopeInfo::create(uint32_t slotCount, uint32_t firstHole, ScopeInfo* parent) {
  auto* scope = allocateCell<ScopeInfo>(slotCount);
  scope->slotCount = slotCount;
  scope->firstHole = firstHole;
  scope->parent.init(parent);
  return scope;
}

Context* Context::create(ScopeInfo* scope, Context* parent) {
  auto* context = allocateCell<Context>(scope->slotCount * sizeof(Value));
  context->slotCount = scope->slotCount;
  context->scope.init(scope);
  context->parent.init(parent);
  for (uint32_t slot = scope->firstHole; slot < scope->slotCount; slot++) context->slots()[slot].init(Value::hole());
  if (scope->instances != ScopeInfo::Instances::Many) [[unlikely]]
    noteInstance(scope, context);
  return context;
}

void Context::noteMutation(uint32_t slot) {
  scope->mutated()[slot] = true;
  invalidate({slot, scope.offset});
}

FunctionCode* FunctionCode::create(FunctionKind kind) {
  auto* code = allocateCell<FunctionCode>();
  code->entry = cage::kCode;
  code->functionKind = kind;
  code->realm.init(jsnap::realm());
  return code;
}

Function* Function::create(FunctionCode* code, Context* context) {
  const FunctionKind kind = code->functionKind;
  return createWith(&*roots().functionMaps[static_cast<size_t>(kind)],
                    code->realm->intrinsics[static_cast<size_t>(prototypeOfKind(kind))].get(), code, context);
}

void Function::noteReshaping() {
  if (!code->has(Assumption::kReliedOn) || code->wasReshaped) return;
  code->wasReshaped = true;
  invalidate({0, code.offset});
}

Function* Function::createBound(Function* target, Object* prototype, Value thisValue,
                                std::span<const Value> arguments) {
  auto* context = allocateCell<Context>((arguments.size() + 2) * sizeof(Value));
  context->slotCount = arguments.size() + 2;
  context->slots()[0].init(target);
  context->slots()[1].init(thisValue);
  std::copy(arguments.begin(), arguments.end(), static_cast<Value*>(context->slots() + 2));
  makePrototype(prototype);
  const auto flags = static_cast<uint8_t>(target->map()->flags & (Map::kCallable | Map::kConstructor));
  return createWith(rootMap({kClass, flags, sizeof(Function)}), prototype, &*realm()->boundCode, context);
}

Map* plainlyBoundMap(const Map* target) {
  // That of a plain function without its `prototype`, or that of an arrow.
  const auto mapOf = [](FunctionKind kind) { return roots().functionMaps[static_cast<size_t>(kind)].get(); };
  return (target->flags & Map::kConstructor) != 0 ? mapOf(FunctionKind::Normal)->parent.get()
                                                  : mapOf(FunctionKind::Arrow);
}

Map* instanceMapOf(Function* constructor) {
  FunctionCode& code = *constructor->code;
  if (code.instanceMap) [[likely]]
    return &*code.instanceMap;
  uint32_t fields = 0;
  for (Object* above = constructor; above != nullptr && above->isCallable(); above = above->prototype.get()) {
    fields += static_cast<Function*>(above)->code->expectedFields;
  }
  // Room for what is added later; a constructor that names no field mostly leaves that to others.
  constexpr uint32_t kUnknown = 8;
  code.instanceMap = plainMap(fields == 0 ? kUnknown : fields + fields / 4);
  return &*code.instanceMap;
}

Result<Object*> createReceiver(Object* newTarget) {
  auto* constructor = static_cast<Function*>(newTarget);
  Value prototype = TRY(getPrototypeProperty(newTarget));
  if (!prototype.isObject()) prototype = TRY(realmOf(newTarget))->intrinsic(Intrinsic::ObjectPrototype);
  return Object::create(instanceMapOf(constructor), prototype.asObject());
}

}  // namespace jsnap

// The handlers of variables, properties and literals.
#pragma once

#include "runtime/interpreter/handlers.h"
#include "runtime/objects/upcalls.h"

#define CONSTANT(type, index) constants[OPERAND(index)].template as<type>()

namespace jsnap::handlers {

inline bool isStrict(Value* r) { return Frame::of(r)->code()->isStrict(); }

template <Opcode kOp>
StoreMode storeModeOf(Value* r) {
  if (kOp == Opcode::DefineNamed || kOp == Opcode::DefineKeyed) return StoreMode::Define;
  return isStrict(r) ? StoreMode::Strict : StoreMode::Sloppy;
}

inline Context* contextOrNull(Value value) { return value.isUndefined() ? nullptr : value.as<Context>(); }

inline Context* outerContext(Value* r, unsigned depth) {
  Context* context = &*Frame::of(r)->function()->context;
  for (; depth != 0; depth--) context = &*context->parent;
  return context;
}

OPCODE(Move) { FINISH(REGISTER(1)); }
OPCODE(LoadConstant) { FINISH(constants[OPERAND(1)]); }
OPCODE(LoadInt) { FINISH(Value::int32(OPERAND(1))); }
OPCODE(LoadOddball) { FINISH(Value::fromBits(OPERAND(1))); }

SLOW_HANDLER(uninitialized) {
  observe(pc, hint::kOther);
  ATTEMPT(Result<>(throwUninitialized(constants[OPERAND(1)])));
  __builtin_unreachable();
}
OPCODE(CheckInitialized) {
  if (REGISTER(0).isHole()) [[unlikely]]
    GO(uninitialized<kOp>);
  NEXT();
}

OPCODE(LoadOuterContext) {
  const Field<Context> context = Frame::of(r)->function()->context;
  FINISH(context ? Value::internal(&*context) : Value::undefined());
}
OPCODE(CreateContext) { FINISH(Value::internal(Context::create(CONSTANT(ScopeInfo, 1), contextOrNull(REGISTER(2))))); }
OPCODE(CloneContext) { FINISH(Value::internal(cloneContext(REGISTER(1).template as<Context>()))); }
OPCODE(LoadSlot) { FINISH(REGISTER(1).template as<Context>()->slots()[OPERAND(2)]); }
OPCODE(LoadOuterSlot) { FINISH(outerContext(r, OPERAND(1))->slots()[OPERAND(2)]); }
OPCODE(StoreSlot) {
  REGISTER(0).template as<Context>()->assign(OPERAND(1), REGISTER(2));
  NEXT();
}
OPCODE(InitializeSlot) {
  REGISTER(0).template as<Context>()->slots()[OPERAND(1)] = REGISTER(2);
  NEXT();
}
OPCODE(StoreOuterSlot) {
  outerContext(r, OPERAND(0))->assign(OPERAND(1), REGISTER(2));
  NEXT();
}

SLOW_HANDLER(getGlobalSlowly) {
  if constexpr (kOp == Opcode::GetGlobal)
    FINISH(ATTEMPT(loadGlobal(caches[OPERAND(2)], CONSTANT(Name, 1), OPERAND(3) != 0)));
  FINISH(ATTEMPT(loadInternal(caches[OPERAND(2)], CONSTANT(Name, 1))));
}

template <Opcode kOp>
  requires(kOp == Opcode::GetGlobal || kOp == Opcode::GetInternal)
HANDLER handle(HANDLER_PARAMETERS) {
  const Field<Cell> cell = caches[OPERAND(2)].target;
  const Value value = cell ? readCell(static_cast<PropertyCell*>(&*cell)) : Value::hole();
  if (value.isHole()) [[unlikely]]
    GO(getGlobalSlowly<kOp>);
  FINISH(value);
}

SLOW_HANDLER(setGlobalSlowly) {
  ATTEMPT(storeGlobal(caches[OPERAND(1)], CONSTANT(Name, 0), REGISTER(2), isStrict(r)));
  NEXT();
}
OPCODE(SetGlobal) {
  auto& cell = static_cast<PropertyCell&>(*caches[OPERAND(1)].target);
  if (!cell.mutated || cell.state != PropertyCell::State::Data || cell.protectors != 0) [[unlikely]]
    GO(setGlobalSlowly<kOp>);
  cell.value = REGISTER(2);
  NEXT();
}
OPCODE(SetInternal) {
  defineDirectly(&*realm()->internals, CONSTANT(Name, 0), REGISTER(1));
  NEXT();
}

// An accessor is called as any function is, with no C++ frame.
#define LOAD_NAME(cache, holder, name, receiver)                                                      \
  do {                                                                                                \
    if (const Value found = loadPolymorphically(cache, holder, name); !found.isHole()) FINISH(found); \
    const Lookup lookup = loadAndLearn(cache, holder, name);                                          \
    if (lookup.kind != Lookup::Kind::Accessor || lookup.value.isUndefined()) {                        \
      FINISH(ATTEMPT(finishLoad(lookup, holder, name, receiver)));                                    \
    }                                                                                                 \
    Value* window = beginCall(pc, r, after<kOp>(pc), OPERAND(0), 0);                                  \
    window[kCalleeRegister] = lookup.value;                                                           \
    window[kThisRegister] = receiver;                                                                 \
    GO(enterSlowly);                                                                                  \
  } while (false)

#define STORE_NAME(cache, name, origin)                                                       \
  do {                                                                                        \
    const StoreMode mode = storeModeOf<kOp>(r);                                               \
    if (storePolymorphically(cache, REGISTER(0), name, REGISTER(3), mode)) NEXT();            \
    const Lookup lookup = storeAndLearn(cache, REGISTER(0), name, REGISTER(3), mode, origin); \
    if (lookup.value.isUndefined()) {                                                         \
      ATTEMPT(finishStore(lookup, REGISTER(0), name, REGISTER(3), mode));                     \
      NEXT();                                                                                 \
    }                                                                                         \
    Value* window = beginCall(pc, r, after<kOp>(pc), Frame::kNoResult, 1);                    \
    window[kCalleeRegister] = lookup.value;                                                   \
    window[kThisRegister] = REGISTER(0);                                                      \
    window[kFirstParameterRegister] = REGISTER(3);                                            \
    GO(enterSlowly);                                                                          \
  } while (false)

SLOW_HANDLER(getNamedSlowly) {
  LOAD_NAME(caches[OPERAND(3)], REGISTER(1), CONSTANT(Name, 2), REGISTER(kOp == Opcode::GetSuper ? 4 : 1));
}

OPCODES(GetNamed, GetSuper) {
  const Value value = loadQuickly(caches[OPERAND(3)], REGISTER(1), CONSTANT(Name, 2));
  if (value.isHole()) [[unlikely]]
    GO(getNamedSlowly<kOp>);
  FINISH(value);
}

SLOW_HANDLER(setNamedSlowly) { STORE_NAME(caches[OPERAND(2)], CONSTANT(Name, 1), KeyOrigin::SourceText); }

OPCODES(SetNamed, DefineNamed) {
  constexpr StoreMode kMode = kOp == Opcode::DefineNamed ? StoreMode::Define : StoreMode::Sloppy;
  if (!storeQuickly(caches[OPERAND(2)], REGISTER(0), CONSTANT(Name, 1), REGISTER(3), kMode)) [[unlikely]]
    GO(setNamedSlowly<kOp>);
  NEXT();
}

inline void observeElement(uint8_t* pc, Cache& key, Value receiver, Value keyValue, uint8_t seen) {
  observe(pc, seen == 0 ? hint::kGenericKey : keyValue.isNumber() ? seen : hint::kOther);
  if ((seen & hint::kTypedElement) == 0 || key.map == receiver.asObject()->map()) return;
  if (key.map) key.flags |= Cache::kIncomplete;
  key.map = receiver.asObject()->map();
}

[[gnu::always_inline]] inline Result<PropertyKey> observeKey(uint8_t* pc, Value receiver, Value key, bool storing) {
  if (key.isObjectOrOddball() || key.isBigInt() || receiver.isNullish()) observe(pc, hint::kGenericKey);
  return key.isInt32() && key.asInt32() >= 0 ? PropertyKey::index(key.payload()) : keyForAccess(receiver, key, storing);
}

SLOW_HANDLER(getKeyedSlowly) {
  const Value receiver = REGISTER(1);
  const Value keyValue = REGISTER(2);
  Cache* pair = &caches[OPERAND(3)];
  const PropertyKey key = ATTEMPT(observeKey(pc, receiver, keyValue, false));
  if (key.isIndex()) {
    uint8_t seen = 0;
    const Value element = loadElement(receiver, key.asIndex(), seen);
    observeElement(pc, pair[1], receiver, keyValue, seen);
    FINISH(element.isHole() ? ATTEMPT(getV(receiver, key)) : element);
  }
  observe(pc, hint::kNamedKey);
  Cache& cache = cacheForKey(pair, key.name());
  if (const Value value = loadQuickly(cache, receiver, key.name()); !value.isHole()) FINISH(value);
  LOAD_NAME(cache, receiver, key.name(), receiver);
}

template <Opcode kOp>
  requires(kOp == Opcode::GetKeyed || kOp == Opcode::GetEnumerated)
HANDLER handle(HANDLER_PARAMETERS) {
  const Value receiver = REGISTER(1);
  const Value key = REGISTER(2);
  if (!receiver.isObjectOrOddball()) GO(getKeyedSlowly<kOp>);
  Object* object = receiver.asObject();
  if constexpr (kOp == Opcode::GetEnumerated) {
    auto* keys = REGISTER(4).template as<Enumeration>();
    const uint32_t index = REGISTER(5).payload();
    if (keys->map == object->map() && index < keys->count && key == keys->key(index)) {
      FINISH(object->slot(keys->slot(index)));
    }
  }
  if (key.isInt32() && key.payload() < object->elements->length) [[likely]] {
    if (const Value element = object->elements->data()[key.payload()]; !element.isHole()) [[likely]] {
      observe(pc, hint::kDenseElement);
      FINISH(element);
    }
  }
  GO(getKeyedSlowly<kOp>);
}

SLOW_HANDLER(setKeyedSlowly) {
  const Value receiver = REGISTER(0);
  const Value keyValue = REGISTER(1);
  Cache* pair = &caches[OPERAND(2)];
  const PropertyKey key = ATTEMPT(observeKey(pc, receiver, keyValue, true));
  if (key.isIndex()) {
    uint8_t seen = 0;
    const bool stored = storeElement(receiver, key.asIndex(), REGISTER(3), storeModeOf<kOp>(r), seen);
    observeElement(pc, pair[1], receiver, keyValue, seen);
    if (!stored) ATTEMPT(putProperty(receiver, key, REGISTER(3), storeModeOf<kOp>(r)));
    NEXT();
  }
  observe(pc, hint::kNamedKey);
  Cache& cache = cacheForKey(pair, key.name());
  if (storeQuickly(cache, receiver, key.name(), REGISTER(3), storeModeOf<kOp>(r))) NEXT();
  STORE_NAME(cache, key.name(), KeyOrigin::Computed);
}

OPCODES(SetKeyed, DefineKeyed) {
  const Value key = REGISTER(1);
  if (REGISTER(0).isObjectOrOddball() && key.isInt32()) [[likely]] {
    Elements& elements = *REGISTER(0).asObject()->elements;
    const uint32_t index = key.payload();
    if (index < elements.length && index < elements.capacity && !elements.data()[index].isHole()) [[likely]] {
      observe(pc, hint::kDenseElement);
      elements.data()[index] = REGISTER(3);
      NEXT();
    }
    if (index <= elements.length && index < elements.capacity && holds(Protector::NoPrototypeElements)) {
      observe(pc, hint::kDenseElement | hint::kAbsentElement);
      elements.length += index == elements.length;
      elements.data()[index] = REGISTER(3);
      NEXT();
    }
  }
  GO(setKeyedSlowly<kOp>);
}

OPCODE(Delete) { FINISH(Value::boolean(ATTEMPT(deleteKey(REGISTER(1), REGISTER(2), isStrict(r))))); }
OPCODE(GetPrototype) { FINISH(Value::objectOrNull(REGISTER(1).asObject()->prototype.get())); }

OPCODE(CreateObject) {
  Cache& cache = caches[OPERAND(2)];
  Map* map = cache.target ? static_cast<Map*>(&*cache.target) : literalMap(cache, CONSTANT(ValueArray, 1), OPERAND(3));
  Object* object = Object::createRaw(map, intrinsic(Intrinsic::ObjectPrototype));
  HeapValue* slot = object->inlineSlots();
  for (const uint16_t value : listOf<kOp>(pc)) (slot++)->init(r[value]);
  FINISH(object);
}

OPCODE(CreateArray) {
  Array* array = Array::create(listOf<kOp>(pc).size());
  Elements& elements = *array->elements;
  for (const uint16_t value : listOf<kOp>(pc)) elements.data()[elements.length++].init(r[value]);
  FINISH(array);
}

OPCODE(CreateArrayFrom) { FINISH(Array::create(CONSTANT(ValueArray, 1)->span())); }

OPCODE(AppendElement) {
  Object* array = REGISTER(0).asObject();
  if (array->elements->length >= Array::kMaxDenseLength) ATTEMPT(Result<>(throwRangeError("Invalid array length")));
  appendElement(array, REGISTER(1));
  NEXT();
}

OPCODE(CreateClosure) { FINISH(Function::create(CONSTANT(FunctionCode, 1), contextOrNull(REGISTER(2)))); }

OPCODE(ForInKeys) { FINISH(Value::internal(ATTEMPT(enumerate(REGISTER(1).asObject())))); }

OPCODE(ForInKey) {
  Object* object = REGISTER(1).asObject();
  auto* keys = REGISTER(2).template as<Enumeration>();
  const uint32_t index = REGISTER(3).payload();
  if (index >= keys->count) FINISH(Value::null());
  const Value key = keys->key(index);
  if (keys->map == object->map()) {
    observe(pc, hint::kObject);
    FINISH(key);
  }
  observe(pc, hint::kOther);
  FINISH(ATTEMPT(filterKey(object, key)));
}

#undef LOAD_NAME
#undef STORE_NAME

}  // namespace jsnap::handlers

// Named properties: which entries of a site's cache to trust, and the checks that choose among them.
#include "compiler/builder/function-builder.h"
#include "runtime/objects/constant-fields.h"
#include "runtime/objects/own-properties.h"
#include "runtime/objects/property-cells.h"

namespace jsnap::compiler {
namespace {

using State = PropertyCell::State;

/// The kind of primitive that the entry is about; zero if it is about objects, or does not tell.
unsigned primitiveOf(const Cache& entry) {
  if (entry.map == &*roots().stringMap) return Type::kString;
  if (entry.map != &*roots().otherPrimitiveMap) return 0;
  constexpr std::pair<Intrinsic, unsigned> kPrototypes[] = {{Intrinsic::NumberPrototype, Type::kNumber},
                                                            {Intrinsic::BooleanPrototype, Type::kBoolean},
                                                            {Intrinsic::SymbolPrototype, Type::kSymbol},
                                                            {Intrinsic::BigIntPrototype, Type::kBigInt}};
  for (const auto& [prototype, kinds] : kPrototypes) {
    if (entry.prototype == intrinsic(prototype)) return kinds;
  }
  return 0;
}
bool isPrimitiveEntry(const Cache& entry) { return primitiveOf(entry) != 0; }

bool hasManyShapes(const Cache& cache) {
  return cache.kind >= CacheKind::SameSlot && cache.kind <= CacheKind::Megamorphic;
}

/// Whether an entry that the compiler cannot resolve may lead to a getter.
bool mayFindGetter(const Cache& cache) {
  if (cache.kind == CacheKind::Polymorphic)
    return std::ranges::any_of(static_cast<Caches&>(*cache.target).span(), mayFindGetter);
  return hasManyShapes(cache) || cache.kind == CacheKind::OwnAccessor || cache.kind == CacheKind::DictionaryField ||
         (cache.kind == CacheKind::Inherited && cellOf(cache) == nullptr);
}

/// Whether the same code serves both, once either has matched.
bool areAlike(const Cache& one, const Cache& other) {
  if (one.kind != other.kind || isPrimitiveEntry(one) || isPrimitiveEntry(other)) return false;
  if (one.kind == CacheKind::InlineField || one.kind == CacheKind::OutOfLineField) return one.index == other.index;
  return one.kind == CacheKind::Inherited && cellOf(one) != nullptr && cellOf(one) == cellOf(other) &&
         cellOf(one)->state != State::Accessor;
}

/// Keeps their order, and that of the rest, which it gives.
template <class Predicate>
std::span<Cache> bringForward(std::span<Cache> entries, Predicate isWanted) {
  auto rest = entries.begin();
  for (auto entry = rest; entry != entries.end(); ++entry) {
    if (isWanted(*entry)) std::rotate(rest++, entry, entry + 1);
  }
  return {rest, entries.end()};
}

/// The most used come first.
std::vector<Cache> entriesOf(const Cache& cache) {
  if (cache.kind != CacheKind::Polymorphic) return {cache};
  const auto entries = static_cast<Caches&>(*cache.target).byUse();
  return {entries.begin(), entries.end()};
}

/// The key under which a property's value is filed for its receiver.
Field factOf(const Name* name) { return fields::inlineSlot(0, offsetOf(name)); }

}  // namespace

StoreMode FunctionBuilder::storeMode() const {
  const Opcode opcode = instruction_.opcode();
  if (opcode == Opcode::DefineNamed || opcode == Opcode::DefineKeyed) return StoreMode::Define;
  return code_->isStrict() ? StoreMode::Strict : StoreMode::Sloppy;
}

Node* FunctionBuilder::loadNamed(const Access& access) {
  if (access.name == COMMON_ATOM(length) && g_.typeOf(access.object).is(Type::kString))
    return g_.box(g_.load(g_.payload(access.object), fields::kStringLength));
  if (Node* known = g_.facts().valueAt(access.object, factOf(access.name))) return known;
  if (Node* folded = loadFromConstant(access)) return folded;
  Node* value = accessByFeedback(access);
  // `length` and `prototype` also change by other means than named stores.
  const bool isPlain = (access.cache->flags & Cache::kSawAccessor) == 0 && access.name != COMMON_ATOM(length) &&
                       access.name != COMMON_ATOM(prototype);
  if (isPlain && !mayHaveCalled_) g_.remember(access.object, factOf(access.name), value);
  return value;
}

void FunctionBuilder::storeNamed(const Access& access) {
  accessByFeedback(access);
  if (!mayHaveCalled_) g_.remember(access.object, factOf(access.name), access.value);
}

Node* FunctionBuilder::loadFromConstant(const Access& access) {
  Object* object = GraphBuilder::constantObject(access.object);
  if (object == nullptr || !g_.compilation.speculates || isExoticFor(object, access.name)) return nullptr;
  const OwnProperty own = findNamed(object, access.name);
  if (!own || own.isVirtual()) {
    const bool isFixedPrototype =
        own && !own.isWritable() && object->isCallable() && access.name == COMMON_ATOM(prototype);
    const Value prototype = isFixedPrototype ? Value(static_cast<Function*>(object)->prototypeProperty) : Value::hole();
    return prototype.isObject() ? g_.constant(prototype) : nullptr;
  }
  if (!object->map()->isDictionary()) {
    if ((own.attributes & (attr::kWritable | attr::kConfigurable | attr::kAccessor)) == 0 &&
        !access.name->has(Name::kPrivate))
      return g_.constant(own.value());
    // Of a snapshot's run, nothing tells what it will overwrite. The engine writes its own fields directly.
    if (isAheadOfTime() || own.isAccessor() || access.name->has(Name::kPrivate) || mayBeOverwritten(access.name) ||
        object->objectClass() > ObjectClass::Function)
      return nullptr;
    access.name->header |= Name::kTakenForConstant;
    g_.assume(access.name, Assumption::kNeverOverwritten);
    return g_.constant(own.value());
  }
  // Nothing tells whether other values stay as they are, and a wrong guess costs the code.
  if (own.isWritable() && !isCallable(own.value()) && (own.attributes & attr::kEnumerable) != 0) return nullptr;
  PropertyCell* cell = findPropertyCell(object, access.name);
  if (cell->state != State::Accessor) return readCell(cell, access.name);
  // A getter that replaces itself would take the code with it.
  if (own.attributes & attr::kConfigurable && (access.cache->flags & Cache::kSawAccessor) == 0) return nullptr;
  if (own.attributes & attr::kConfigurable && isAheadOfTime()) return nullptr;
  g_.assume(cell, Assumption::kState);
  return callAccessor(access, cell->value.as<Accessor>());
}

Node* FunctionBuilder::callAccessor(const Access& access, Accessor* accessor) {
  const jsnap::Field<Object> function = access.value != nullptr ? accessor->setter : accessor->getter;
  if (!function)
    return access.value != nullptr
               ? accessSlowly({access.object, access.name, access.cache, nullptr, access.value, access.mode})
               : g_.undefined();
  Node* result =
      call({g_.constant(&*function), access.receiver, access.value != nullptr ? NodeList{access.value} : NodeList{}});
  mayHaveCalled_ = true;
  return result;
}

/// The entry for a receiver whose map is known, whatever the site has seen.
bool FunctionBuilder::resolveEntry(const Access& access, Cache& entry) {
  Map* map =
      g_.typeOf(access.object).is(Type::kString) ? &*roots().stringMap : g_.known<Map>(access.object, fields::kMap);
  if (map == nullptr || map->isDictionary() || (map->objectClass >= ObjectClass::StringWrapper)) return false;
  const bool stores = access.value != nullptr;
  entry.map.init(map);
  if (const int slot = map->find(access.name); slot >= 0) {
    if (map->objectClass == ObjectClass::Array && access.name == COMMON_ATOM(length)) {
      entry.kind = CacheKind::ArrayLength;
      return !stores;
    }
    entry.kind = slot < map->inlineSlots ? CacheKind::InlineField : CacheKind::OutOfLineField;
    entry.index = slot < map->inlineSlots ? slot : slot - map->inlineSlots;
    if (!stores) return (map->attributesAt(slot) & (attr::kAccessor | attr::kVirtual)) == 0;
    return map->attributesAt(slot) == attr::kDefault && isKnownToChange(access.name) &&
           (access.mode != StoreMode::Define || !access.name->has(Name::kBrandChecked));
  }
  if (stores) {
    const bool mayAdd = (access.mode == StoreMode::Define || !access.name->has(Name::kBrandChecked)) &&
                        (access.cache->flags & Cache::kSawAccessor) == 0;
    entry.kind = CacheKind::Add;
    entry.index = map->propertyCount;
    entry.target.init(
        mayAdd && access.name != WELL_KNOWN(hasInstance) ? map->findTransition(access.name, attr::kDefault) : nullptr);
    return static_cast<bool>(entry.target);
  }
  Object* prototype = isPrimitiveEntry(entry) ? intrinsic(Intrinsic::StringPrototype)
                                              : g_.known<Object>(access.object, fields::kPrototype);
  // Ahead of time, a cell that training never had has no record of its changes.
  if (prototype == nullptr || access.name->has(Name::kBrandChecked) ||
      (isAheadOfTime() && access.cache->kind == CacheKind::Empty))
    return false;
  entry.kind = CacheKind::Inherited;
  entry.prototype.init(prototype);
  entry.target.init(findPropertyCell(access.name->has(Name::kPrivate) ? nullptr : prototype, access.name));
  return static_cast<bool>(entry.target);
}

/// The entries are alike.
void FunctionBuilder::requireMatch(const Access& access, std::span<const Cache> entries,
                                   const std::function<void(Node*)>& require) {
  const Cache& first = entries[0];
  Node* object = access.object;
  if (isPrimitiveEntry(first)) return require(g_.isType(object, primitiveOf(first)));
  const bool needsPrototype =
      first.kind == CacheKind::Inherited && cellOf(first) != nullptr && !access.name->has(Name::kPrivate);
  const bool isByShape = needsPrototype && isShapeUnknown(object);
  if (first.kind == CacheKind::SameSlot) {
    require(g_.equal(g_.load(g_.load(object, fields::kMap), fields::inlineKey(first.index)), g_.cell(access.name)));
  } else {
    NodeList choices;
    for (const Cache& entry : entries) {
      Node* map = g_.cell(entry.map.get());
      choices.push_back(isByShape ? g_.graph().word(map->payload | g_.cell(entry.prototype.get())->payload << 32)
                                  : map);
    }
    require(g_.isOneOf(g_.load(object, isByShape ? fields::kShape : fields::kMap), std::move(choices)));
  }
  const auto allHave = [&](auto field) {
    return std::ranges::all_of(entries, [&](const Cache& entry) { return entry.*field == (first.*field).get(); });
  };
  if (isByShape && allHave(&Cache::map)) g_.remember(object, fields::kMap, g_.cell(first.map.get()));
  if (isByShape && allHave(&Cache::prototype)) g_.remember(object, fields::kPrototype, g_.cell(first.prototype.get()));
  const bool isArray = first.map && first.map->objectClass == ObjectClass::Array && allHave(&Cache::map);
  if (g_.isReachable()) g_.facts().narrow(object, isArray ? Type::kArray : Type::kObject);
  if (needsPrototype && !isByShape)
    require(g_.equal(g_.load(object, fields::kPrototype), g_.cell(first.prototype.get())));
}

/// Then one compare checks both the map and the prototype. It would keep a new object from being removed.
bool FunctionBuilder::isShapeUnknown(Node* object) {
  return !object->is(Op::Allocate) && g_.known<Map>(object, fields::kMap) == nullptr &&
         g_.known<Object>(object, fields::kPrototype) == nullptr;
}

Node* FunctionBuilder::accessByFeedback(const Access& access) {
  const Cache& cache = *access.cache;
  mayHaveCalled_ = false;
  Cache resolved{};
  const bool isResolved = g_.compilation.speculates && resolveEntry(access, resolved);
  std::vector<Cache> entries = entriesOf(isResolved ? resolved : cache);
  const size_t dropped = std::erase_if(entries, [&](const Cache& entry) {
    if (entry.kind == CacheKind::SameSlot) return false;
    const bool needsFilling = entry.kind == CacheKind::Inherited && cellOf(entry) == nullptr;
    return !entry.map || (entry.map == &*roots().otherPrimitiveMap && !isPrimitiveEntry(entry)) ||
           (entry.kind == CacheKind::OwnAccessor && access.value != nullptr) || !g_.compilation.speculates ||
           (needsFilling &&
            (cache.kind == CacheKind::Polymorphic || access.value != nullptr || isPrimitiveEntry(entry)));
  });
  if (entries.empty()) return accessSlowly(access);
  bringForward(entries, isPrimitiveEntry);

  const auto isUnsure = [](const Cache& entry) {
    return entry.kind == CacheKind::DictionaryField || (entry.kind == CacheKind::Inherited && cellOf(entry) == nullptr);
  };
  const bool hasEmptyEntries = cache.kind == CacheKind::Polymorphic &&
                               std::ranges::count(static_cast<Caches&>(*cache.target).span(), CacheKind::Empty,
                                                  &Cache::kind) == static_cast<ptrdiff_t>(dropped);
  const bool isComplete = (dropped == 0 || hasEmptyEntries) &&
                          (isResolved || (cache.flags & (Cache::kSawOtherSlot | Cache::kIncomplete)) == 0) &&
                          std::ranges::none_of(entries, isUnsure);
  const bool sawGeneric =
      (cache.flags & Cache::kSawAccessor) != 0 &&
      (entries.size() != 1 || (entries[0].kind != CacheKind::Inherited && entries[0].kind != CacheKind::OwnAccessor) ||
       g_.compilation.request.function->generation > 0);
  FastPath path(g_, isComplete && !sawGeneric && (mayExit() || (isResolved && maySpeculate())));
  for (std::span<Cache> rest = entries; !rest.empty() && g_.isReachable();) {
    const Cache& entry = rest[0];
    const auto others = bringForward(rest.subspan(1), [&](const Cache& other) {
      return areAlike(entry, other) && (entry.kind != CacheKind::Inherited || isShapeUnknown(access.object));
    });
    const std::span<const Cache> group = rest.first(rest.size() - others.size());
    rest = rest.subspan(group.size());
    if (!isPrimitiveEntry(entry)) {
      const bool onlyObjects = maySpeculate() && (cache.flags & (Cache::kSawPrimitive | Cache::kSawAccessor)) == 0;
      Node* isObject = g_.isType(access.object, Type::kObjectOrOddball);
      if (onlyObjects) g_.check(isObject, ExitReason::WrongType);
      path.require(isObject, ExitReason::WrongType);
    }
    Label next;
    requireMatch(access, group, [&](Node* condition) {
      return rest.empty() ? path.require(condition, ExitReason::WrongMap) : g_.jumpUnless(condition, next);
    });
    if (g_.isReachable()) accessByEntry(access, entry, path);
    g_.bind(next);
  }
  if (path.enterSlowPath()) path.finish(accessSlowly(access));
  Node* result = path.result();
  if (result->is(Op::Phi) && access.value == nullptr && !mayHaveCalled_ && path.exits() &&
      !access.name->has(Name::kPrivate))
    lastDispatch_ = {result, access.object, std::move(entries), g_.writeCount()};
  return result;
}

/// `name in object`, for the shapes that the site has seen.
void FunctionBuilder::tryTestByShape(const Access& access, Label& done) {
  Label unknown;
  g_.jumpUnless(g_.isType(access.object, Type::kObjectOrOddball), unknown, Likelihood::Expected);
  Cache resolved{};
  const bool isResolved = g_.isReachable() && resolveEntry(access, resolved);
  for (const Cache& entry : entriesOf(isResolved ? resolved : *access.cache)) {
    const bool isOwn = provesOwnProperty(entry.kind);
    PropertyCell* cell = entry.kind == CacheKind::Inherited ? cellOf(entry) : nullptr;
    if ((!isOwn && cell == nullptr) || isPrimitiveEntry(entry) || !g_.isReachable()) continue;
    Label next;
    requireMatch(access, {&entry, 1}, [&](Node* condition) { g_.jumpUnless(condition, next); });
    if (cell != nullptr) g_.assume(cell, Assumption::kState);
    g_.jump(done, g_.constant(Value::boolean(isOwn || cell->state != State::Absent)));
    g_.bind(next);
  }
  g_.jump(unknown);
  g_.bind(unknown);
}

/// No cache has an entry for an array's `length`. Only an array that is dense and open has any capacity.
void FunctionBuilder::tryShortenArray(const Access& access, Label& done) {
  if (access.name != COMMON_ATOM(length) || access.mode == StoreMode::Define || g_.isCold() ||
      access.cache->kind != CacheKind::Empty || (access.cache->flags & Cache::kSawAccessor) == 0)
    return;
  Label other;
  const auto require = g_.requirer(other);
  require(g_.isType(access.object, Type::kObjectOrOddball));
  require(g_.equal(g_.load(access.object, fields::kMap), g_.cell(&*roots().arrayMap)));
  require(g_.isType(access.value, Type::kInt32));
  Node* wanted = g_.pure(Op::UnboxInt32, {access.value});
  Node* elements = g_.load(access.object, fields::kElementStore);
  require(g_.hasBits(g_.load(elements, fields::kElementsCapacity), -1));
  require(g_.negate(g_.pure(Op::Uint32Less, {g_.load(elements, fields::kElementsLength), wanted})));
  g_.store(elements, fields::kElementsLength, wanted);
  g_.jump(done);
  g_.bind(other);
}

/// Where a polymorphic load is known to have given this method, the receiver has a shape that inherits it.
void FunctionBuilder::learnReceiver(const Node* choice, const Node* method) {
  const auto changesShapes = [](const Node* write) { return (write->writes() & (kMaps | kPrototypes)) != 0; };
  if (lastDispatch_.result != choice || std::ranges::any_of(g_.writesSince(lastDispatch_.writeCount), changesShapes))
    return;
  std::vector<Cache> heirs;
  for (const Cache& entry : lastDispatch_.entries) {
    if (entry.kind != CacheKind::Inherited || isPrimitiveEntry(entry)) return;
    if (cellOf(entry)->value == method->value()) heirs.push_back(entry);
  }
  if (!heirs.empty() && std::ranges::all_of(heirs, [&](const Cache& heir) { return heir.map == heirs[0].map.get(); }))
    g_.remember(lastDispatch_.receiver, fields::kMap, g_.cell(heirs[0].map.get()));
  if (heirs.size() == 1) g_.remember(lastDispatch_.receiver, fields::kPrototype, g_.cell(heirs[0].prototype.get()));
}

Node* FunctionBuilder::accessSlowly(const Access& access) {
  Node* name = g_.cell(access.name);
  Node* cache = g_.address(access.cache);
  Node* mode = g_.int32(static_cast<int>(access.mode));
  const bool isPlain = maySpeculate() && access.cache->kind != CacheKind::Empty &&
                       (access.cache->flags & Cache::kSawAccessor) == 0 && access.receiver != nullptr;
  Label done;
  if (isPlain && access.value == nullptr) {
    if (hasManyShapes(*access.cache)) tryLoadByShape(access, done);
    g_.jump(done, g_.tryPure(hasManyShapes(*access.cache) ? Helper::loadShared : Helper::loadNamed,
                             {access.object, name, cache}, ExitReason::NotPlainAccess));
    return g_.bindValue(done);
  }
  if (isPlain) {
    g_.tryPure(Helper::storeNamed, {access.object, name, cache, access.value, mode}, ExitReason::NotPlainAccess);
    return access.value;
  }
  mayHaveCalled_ = true;
  if (access.value != nullptr) {
    tryShortenArray(access, done);
    callHelper(Helper::putNamed, {access.object, name, cache, access.value, mode});
    g_.jump(done);
    g_.bind(done);
    return access.value;
  }
  if ((access.cache->flags & Cache::kSawAccessor) != 0 && mayFindGetter(*access.cache)) {
    // The getter is no constant: it is an own property, or its class is born at run time.
    Label other;
    Node* getter = g_.callPure(Helper::knownGetter, {access.object, name, cache});
    g_.jumpIf(g_.equal(getter, g_.undefined()), other);
    g_.jump(done, g_.box(call({getter, access.receiver, {}})));
    g_.bind(other);
  }
  g_.jump(done, access.receiver != access.object
                    ? callHelper(Helper::getSuper, {access.object, name, cache, access.receiver})
                    : callHelper(Helper::getNamed, {access.object, name, cache}));
  mayHaveCalled_ = true;
  return g_.bindValue(done);
}

}  // namespace jsnap::compiler

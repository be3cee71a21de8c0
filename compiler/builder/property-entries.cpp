// The access that one entry of a cache allows, once its receiver has matched.
#include "compiler/builder/function-builder.h"
#include "runtime/objects/own-properties.h"
#include "runtime/objects/property-cells.h"

namespace jsnap::compiler {
namespace {

using State = PropertyCell::State;

bool isTypedArrayLength(const Cache& entry, const Name* name) {
  if (entry.map->objectClass != ObjectClass::TypedArray || name != COMMON_ATOM(length)) return false;
  const jsnap::Field<Object> getter = cellOf(entry)->value.as<Accessor>()->getter;
  return getter && static_cast<Function&>(*getter).code->dispatch == Dispatch::Native &&
         !static_cast<Function&>(*getter).code->has(FunctionCode::kLooks) &&
         static_cast<Function&>(*getter).code->name == atom("get length");
}

}  // namespace

Node* FunctionBuilder::accessField(const Access& access, Node* base, const Field& field) {
  if (access.value == nullptr) return g_.load(base, field);
  g_.store(base, field, access.value);
  return access.value;
}

void FunctionBuilder::accessByEntry(const Access& access, const Cache& entry, FastPath& path) {
  Node* object = access.object;
  const uint32_t name = offsetOf(access.name);
  switch (entry.kind) {
    case CacheKind::SameSlot:
    case CacheKind::InlineField: return path.finish(accessField(access, object, fields::inlineSlot(entry.index, name)));
    case CacheKind::OutOfLineField:
      return path.finish(
          accessField(access, g_.load(object, fields::kPropertyStore), fields::outOfLineSlot(entry.index, name)));
    case CacheKind::StringLength: return path.finish(g_.box(g_.load(g_.payload(object), fields::kStringLength)));
    case CacheKind::ArrayLength: {
      Node* elements = g_.load(object, fields::kElementStore);
      Node* isDense = g_.negate(
          g_.equal(g_.load(elements, fields::kElementsKind), g_.int32(Cell::headerFor(CellKind::SparseElements))));
      if (!elements->is(Op::Allocate)) path.require(isDense, ExitReason::WrongType);
      return path.finish(g_.box(g_.load(elements, fields::kElementsLength)));
    }
    case CacheKind::FunctionPrototype: {
      Label present;
      Node* prototype = g_.load(object, fields::kFunctionPrototype);
      g_.jumpUnless(g_.isHole(prototype), present, Likelihood::Usual, {&prototype, 1});
      g_.jump(present, g_.callPure(Helper::prototypeProperty, {object}, Type::kObject));
      return path.finish(g_.bindValue(present));
    }
    case CacheKind::DictionaryField: {
      Node* dictionary = g_.load(object, fields::kPropertyStore);
      if (access.value == nullptr && cellOf(entry) != nullptr && cellOf(entry)->state != State::Accessor) {
        path.require(g_.equal(g_.load(object, fields::kPrototype), g_.cell(entry.prototype.get())),
                     ExitReason::WrongMap);
        path.require(g_.negate(g_.callPure(Helper::hasEntry, {dictionary, g_.cell(access.name)})),
                     ExitReason::WrongMap);
        return path.finish(readCell(cellOf(entry), access.name));
      }
      path.require(g_.pure(Op::Int32Less, {g_.int32(entry.index), g_.load(dictionary, fields::kDictionaryUsed)}),
                   ExitReason::WrongMap);
      path.require(g_.equal(g_.load(dictionary, fields::entryKey(entry.index)), g_.cell(access.name)),
                   ExitReason::WrongMap);
      Node* attributes = g_.load(dictionary, fields::entryAttributes(entry.index));
      const Field value = fields::entryValue(entry.index, name);
      if (access.value != nullptr) {
        path.require(g_.equal(attributes, g_.int32(attr::kDefault)), ExitReason::WrongMap);
        return path.finish(accessField(access, dictionary, value));
      }
      if ((access.cache->flags & Cache::kSawAccessor) != 0) {
        path.require(g_.equal(g_.pure(Op::Int32And, {attributes, g_.int32(attr::kAccessor | attr::kInCell)}),
                              g_.int32(attr::kAccessor)),
                     ExitReason::WrongMap, Likelihood::Expected);
        return callOwnGetter(access, g_.load(dictionary, fields::accessorAt(value)), path);
      }
      if ((entry.map->flags & Map::kPrototype) != 0) {
        // What heirs have looked up lies in cells.
        Label plain;
        g_.jumpUnless(g_.equal(g_.pure(Op::Int32And, {attributes, g_.int32(attr::kAccessor | attr::kInCell)}),
                               g_.int32(attr::kInCell)),
                      plain);
        path.finish(g_.load(g_.payload(g_.load(dictionary, fields::accessorAt(value))), fields::cellValue(name)));
        g_.bind(plain);
      }
      path.require(g_.negate(g_.hasBits(attributes, ~attr::kDefault & UINT8_MAX)), ExitReason::WrongMap);
      return path.finish(g_.load(dictionary, value));
    }
    case CacheKind::OwnAccessor: {
      const uint32_t inlined = entry.map->inlineSlots;
      Node* accessor = entry.index < inlined
                           ? g_.load(object, fields::accessorAt(fields::inlineSlot(entry.index, name)))
                           : g_.load(g_.load(object, fields::kPropertyStore),
                                     fields::accessorAt(fields::outOfLineSlot(entry.index - inlined, name)));
      return callOwnGetter(access, accessor, path);
    }
    case CacheKind::Inherited: return accessInherited(access, entry, path);
    case CacheKind::Add: return addProperty(access, entry, path);
    default: return path.fail(ExitReason::WrongMap);
  }
}

/// Bundlers export through getters, mostly of an object that is a constant; its getter is then inlined.
void FunctionBuilder::callOwnGetter(const Access& access, Node* accessor, FastPath& path) {
  mayHaveCalled_ = true;
  Object* object = GraphBuilder::constantObject(access.object);
  if (const OwnProperty own = object != nullptr ? findNamed(object, access.name) : OwnProperty(); own.isAccessor()) {
    path.require(g_.equal(accessor, g_.constant(own.value())), ExitReason::WrongValue);
    if (g_.isReachable()) path.finish(g_.box(callAccessor(access, own.value().as<Accessor>())));
    return;
  }
  Node* getter = g_.load(g_.payload(accessor), fields::kGetter);
  path.require(g_.hasBits(getter, -1), ExitReason::WrongValue, Likelihood::Expected);
  path.finish(emitCall({getter, access.receiver}, {CallInfo::Target::Unknown, Helper::callWindow}));
}

void FunctionBuilder::accessInherited(const Access& access, const Cache& entry, FastPath& path) {
  PropertyCell* cell = cellOf(entry);
  if (cell == nullptr) {
    // The prototype is born at run time, so the code reads the cache, which its first use fills.
    Node* cache = g_.address(access.cache);
    path.require(g_.equal(g_.load(access.object, fields::kShape), g_.load(cache, fields::kCachedShape)),
                 ExitReason::WrongMap);
    Node* filled = g_.load(cache, fields::kCacheTarget);
    path.require(
        g_.pure(Op::Int32Less, {g_.load(filled, fields::kCellState), g_.int32(static_cast<int>(State::Accessor))}),
        ExitReason::WrongMap);
    return path.finish(g_.load(filled, fields::cellValue(offsetOf(access.name))));
  }
  if (cell->state != State::Accessor)
    return access.value == nullptr ? path.finish(readCell(cell, access.name)) : path.fail(ExitReason::WrongMap);
  g_.assume(cell, Assumption::kState);
  if (access.value == nullptr && access.receiver == access.object && isTypedArrayLength(entry, access.name)) {
    Node* length = typedLength(access.object, entry.map.get());
    path.require(g_.pure(Op::Int32Less, {g_.int32(0), length}), ExitReason::OutOfBounds);
    mayHaveCalled_ = true;
    return path.finish(g_.box(length));
  }
  Node* result = callAccessor(access, cell->value.as<Accessor>());
  path.finish(access.value != nullptr ? access.value : g_.box(result));
}

void FunctionBuilder::addProperty(const Access& access, const Cache& entry, FastPath& path) {
  Node* object = access.object;
  if (access.mode != StoreMode::Define && !access.name->has(Name::kPrivate)) {
    auto* prototype = g_.known<Object>(object, fields::kPrototype);
    if (!access.name->has(Name::kInterceptsStores) && g_.assume(Protector::NoExoticPrototypes)) {
      g_.assume(access.name, 0);
    } else if (PropertyCell* cell = prototype != nullptr ? findPropertyCell(prototype, access.name) : nullptr) {
      if (cell->state != State::Data && cell->state != State::Absent) return path.fail(ExitReason::NotPlainAccess);
      g_.assume(cell, Assumption::kState);
    } else {
      Label isFree;
      Node* actual = g_.load(object, fields::kPrototype);
      tryProveUnintercepted(actual, access.name, isFree);
      path.require(g_.negate(g_.callPure(Helper::isIntercepted, {actual, g_.cell(access.name)})),
                   ExitReason::NotPlainAccess);
      g_.jump(isFree);
      g_.bind(isFree);
    }
  }
  Node* next = g_.cell(&*entry.target);
  if (entry.index < entry.map->inlineSlots) {
    g_.store(object, fields::inlineSlot(entry.index, offsetOf(access.name)), access.value);
    g_.store(object, fields::kMap, next);
  } else {
    addOutOfLine(access, entry.index - entry.map->inlineSlots, next);
  }
  path.finish(access.value);
}

/// As Object::addSlot.
void FunctionBuilder::addOutOfLine(const Access& access, uint32_t slot, Node* nextMap) {
  constexpr uint32_t kFirstSlots = 3;
  Label done;
  if (!isAheadOfTime() && !g_.isCold()) {
    Label hasRoom;
    Label full;
    Node* slots = g_.load(access.object, fields::kPropertyStore);
    g_.jumpIf(g_.pure(Op::Int32Less, {g_.int32(slot), g_.load(slots, fields::kListLength)}), hasRoom, Likelihood::Even,
              {&slots, 1});
    if (slot < kFirstSlots) {
      g_.jumpIf(g_.hasBits(slots, -1), full, Likelihood::Expected);
      slots = createSlots(kFirstSlots);
      g_.store(access.object, fields::kPropertyStore, slots);
      g_.jump(hasRoom, slots);
    }
    g_.jump(full);
    slots = g_.bindValue(hasRoom);
    g_.store(slots, fields::outOfLineSlot(slot, offsetOf(access.name)), access.value);
    g_.store(access.object, fields::kMap, nextMap);
    g_.jump(done);
    g_.bind(full);
  }
  g_.callPure(Helper::addOutOfLine, {access.object, nextMap, access.value});
  g_.remember(access.object, fields::kMap, nextMap);
  g_.jump(done);
  g_.bind(done);
}

}  // namespace jsnap::compiler

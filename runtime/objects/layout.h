// The size and the references of every kind of cell, told once for the collector, the heap verifier
// and the snapshot writer.
#pragma once

#include <algorithm>

#include "runtime/objects/atom-table.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/caches.h"
#include "runtime/objects/typed-array.h"
#include "runtime/objects/vm.h"

namespace jsnap {

/// The Elements of a cell that holds some, which may have been trimmed.
inline Elements* elementsIn(Cell* cell) {
  const uint32_t trimmed = cell->is(CellKind::TrimmedElements) ? static_cast<TrimmedElements*>(cell)->trimmed : 0;
  return reinterpret_cast<Elements*>(reinterpret_cast<Value*>(cell) + trimmed);
}

/// The cell in which an object's Elements lie; zero for none.
inline uint32_t cellOfElements(uint32_t elements) {
  return elements - atOffset<Elements>(elements)->trimmed() * sizeof(Value);
}

/// The bytes that a cell uses, not yet aligned.
inline size_t cellSize(Cell* cell) {
  switch (cell->kind()) {
    case CellKind::FlatString: {
      auto* string = static_cast<String*>(cell);
      return sizeof(String) + (size_t{string->length} << string->isWide());
    }
    case CellKind::RopeString:
    case CellKind::SliceString: return sizeof(IndirectString);
    case CellKind::Symbol: return sizeof(Symbol);
    case CellKind::BigInt: return sizeof(BigInt) + static_cast<BigInt*>(cell)->limbCount * sizeof(uint64_t);
    case CellKind::Bytes: return sizeof(Bytes) + static_cast<Bytes*>(cell)->length;
    case CellKind::ValueArray:
    case CellKind::WeakPairs: return sizeof(ValueArray) + static_cast<ValueArray*>(cell)->length * sizeof(Value);
    case CellKind::Elements:
    case CellKind::TrimmedElements: {
      const Elements* elements = elementsIn(cell);
      return sizeof(Elements) + (elements->trimmed() + std::max(elements->length, elements->capacity)) * sizeof(Value);
    }
    case CellKind::SparseElements: return sizeof(SparseElements);
    case CellKind::Map: return sizeof(Map);
    case CellKind::Descriptors:
      return sizeof(Descriptors) +
             static_cast<Descriptors*>(cell)->capacity * (sizeof(Field<Name>) + sizeof(Attributes));
    case CellKind::Dictionary:
      return sizeof(Dictionary) +
             static_cast<Dictionary*>(cell)->capacity * (sizeof(Dictionary::Entry) + sizeof(Dictionary::Bucket));
    case CellKind::Enumeration: return sizeof(Enumeration);
    case CellKind::Accessor: return sizeof(Accessor);
    case CellKind::PropertyCell: return sizeof(PropertyCell);
    case CellKind::AtomTable: return sizeof(AtomTable) + static_cast<AtomTable*>(cell)->entries().size_bytes();
    case CellKind::Context: return sizeof(Context) + static_cast<Context*>(cell)->slotCount * sizeof(Value);
    case CellKind::ScopeInfo: return sizeof(ScopeInfo) + static_cast<ScopeInfo*>(cell)->slotCount;
    case CellKind::Source: return sizeof(Source);
    case CellKind::FunctionCode: return sizeof(FunctionCode);
    case CellKind::Caches: return sizeof(Caches) + static_cast<Caches*>(cell)->span().size_bytes();
    case CellKind::MachineCode: return sizeof(MachineCode);
    case CellKind::Realm: return sizeof(Realm);
    case CellKind::Object: return static_cast<Object*>(cell)->map()->instanceSize;
  }
  UNREACHABLE();
}

template <class IsLive>
void forgetDeadObservations(Cell* cell, IsLive isLive) {
  const auto isDead = [&](uint32_t offset) { return offset != 0 && !isLive(offset); };
  // It still counts as one instance, so that a second one ends the code that relies on that.
  if (auto* scope = static_cast<ScopeInfo*>(cell); cell->is(CellKind::ScopeInfo) && isDead(scope->only.offset))
    scope->only.init(nullptr);
  if (!cell->is(CellKind::Caches)) return;
  for (Cache& cache : static_cast<Caches*>(cell)->span()) {
    if (!isDead(cache.prototype.offset)) continue;
    cache.prototype.init(nullptr);
    if (cache.kind == CacheKind::OneClosure) {
      cache.kind = CacheKind::OneCode;
    } else {
      cache.target.init(nullptr);
    }
  }
}

/// Shows a cell's references to `Derived`, which defines `reference(uint32_t&)` for an offset that may
/// be zero, and may hide the other public members. It may rewrite each reference that it is shown.
template <class Derived>
class FieldVisitor {
 public:
  [[gnu::always_inline]] void value(Value& value) {
    if (value.isCell()) self().reference(*reinterpret_cast<uint32_t*>(&value));
  }
  void coldBytes(ColdBytes& bytes) { self().reference(bytes.field.offset); }
  /// One that only helps the optimizer: a scope's only context, and a cache's closure or prototype. A visitor that does
  /// not follow it calls forgetDeadObservations afterwards.
  void observed(Cell* /*observer*/, uint32_t& offset) { self().reference(offset); }
  /// One that is of use only while an observed cell lives: what a cache found through its prototype.
  void foundThrough(uint32_t /*observed*/, uint32_t& offset) { self().reference(offset); }
  /// The reference may point into its cell; see cellOfElements.
  void elements(uint32_t& offset) {
    uint32_t cell = cellOfElements(offset);
    self().reference(cell);
  }
  /// An offset into `owner`, which is shown as a reference too, afterwards, unless it is the cell itself.
  void interior(uint32_t& /*offset*/, uint32_t /*owner*/) {}
  /// The part of a cell that may be long.
  template <class T, class Visit>
  [[gnu::always_inline]] void each(std::span<T> items, Visit visit) {
    for (T& item : items) visit(item);
  }
  void weakPairs(WeakPairs* table) { values(table->data(), table->length); }
  void atoms(AtomTable* /*table*/) {}
  void cacheEntries(Dictionary* cache) { entries(cache); }
  /// Those that visitFields does not deal with inline.
  void rarerCell(Cell* cell) { visitRarerCell(cell); }

  [[gnu::always_inline]] void visitFields(Cell* cell) {
    if ((cell->header & 1) == 0) return visitObject(static_cast<Object*>(cell));
    switch (cell->kind()) {
      case CellKind::FlatString:
      case CellKind::RopeString:
      case CellKind::SliceString: return visitString(static_cast<IndirectString*>(cell));
      case CellKind::Symbol: return fields(static_cast<Symbol*>(cell)->description);
      case CellKind::BigInt:
      case CellKind::Bytes: return;
      case CellKind::ValueArray: {
        auto* array = static_cast<ValueArray*>(cell);
        return values(array->data(), array->length);
      }
      case CellKind::Elements:
      case CellKind::TrimmedElements: return values(elementsIn(cell)->data(), elementsIn(cell)->length);
      case CellKind::Context: {
        auto* context = static_cast<Context*>(cell);
        fields(context->scope, context->parent);
        return values(context->slots(), context->slotCount);
      }
      default: return self().rarerCell(cell);
    }
  }

  void visitRoots(Roots& all) {
    for (uint32_t& root : std::span(reinterpret_cast<uint32_t*>(&all), sizeof all / sizeof(uint32_t))) {
      self().reference(root);
    }
  }

 protected:
  [[gnu::always_inline]] void values(HeapValue* first, size_t count) {
    self().each(std::span(first, count), [&](Value& item) { self().value(item); });
  }

  void entries(Dictionary* dictionary) {
    self().each(dictionary->usedEntries(), [&](Dictionary::Entry& entry) {
      fields(entry.key);
      self().value(entry.value);
    });
  }

 private:
  Derived& self() { return static_cast<Derived&>(*this); }

  template <class... T>
  [[gnu::always_inline]] void fields(Field<T>&... field) {
    (self().reference(field.offset), ...);
  }

  void visitString(IndirectString* string) {
    if (string->has(Name::kForwarded)) self().reference(string->hash);
    if (string->is(CellKind::FlatString)) return self().interior(string->chars, offsetOf(string));
    if (string->chars != 0) self().interior(string->chars, string->left.offset);
    fields(string->left, string->right);
  }

  [[gnu::always_inline]] void visitObject(Object* object) {
    const Map* map = object->map();
    self().reference(object->header);
    fields(object->prototype, object->properties);
    if (object->elements) self().elements(object->elements.offset);
    size_t valuesStart = sizeof(Object);
    if ((map->flags & Map::kCallable) != 0) {
      auto* function = static_cast<Function*>(object);
      fields(function->code, function->context);
      valuesStart = offsetof(Function, prototypeProperty);
    } else if (map->objectClass == ObjectClass::TypedArray) {
      auto* array = static_cast<TypedArray*>(object);
      // In a snapshot, where alone cells move, the bytes are in the cage.
      self().interior(reinterpret_cast<uint32_t&>(array->data), array->storage.offset);
      return fields(array->buffer, array->storage);
    }
    auto* words = reinterpret_cast<Value*>(object);
    for (size_t i = valuesStart / sizeof(Value); i < map->instanceSize / sizeof(Value); i++) self().value(words[i]);
  }

  void visitFunctionCode(FunctionCode* code) {
    for (ColdBytes* bytes : {&code->bytecode, &code->positions, &code->parserData}) self().coldBytes(*bytes);
    fields(code->constants, code->caches, code->realm, code->outerScope, code->instanceMap, code->machineCode,
           code->handlers, code->name, code->source);
  }

  [[gnu::noinline]] void visitRarerCell(Cell* cell) {
    switch (cell->kind()) {
      case CellKind::WeakPairs: return self().weakPairs(static_cast<WeakPairs*>(cell));
      case CellKind::SparseElements: {
        auto* sparse = static_cast<SparseElements*>(cell);
        return fields(sparse->table, sparse->attributes);
      }
      case CellKind::Map: {
        auto* map = static_cast<Map*>(cell);
        for (Field<Name>& key : map->inlineKeys) fields(key);
        return fields(map->parent, map->descriptors, map->transitions, map->sibling, map->enumeration);
      }
      case CellKind::Descriptors: {
        auto* descriptors = static_cast<Descriptors*>(cell);
        for (Field<Name>& key : std::span(descriptors->keys(), descriptors->count)) fields(key);
        return fields(descriptors->enumKeys, descriptors->enumSlots);
      }
      case CellKind::Enumeration: {
        auto* enumeration = static_cast<Enumeration*>(cell);
        return fields(enumeration->map, enumeration->keys, enumeration->lookups, enumeration->slots);
      }
      case CellKind::Dictionary: {
        auto* dictionary = static_cast<Dictionary*>(cell);
        fields(dictionary->inherited);
        return dictionary->has(Dictionary::kCache) ? self().cacheEntries(dictionary) : entries(dictionary);
      }
      case CellKind::Accessor: {
        auto* accessor = static_cast<Accessor*>(cell);
        return fields(accessor->getter, accessor->setter);
      }
      case CellKind::PropertyCell: return self().value(static_cast<PropertyCell*>(cell)->value);
      case CellKind::AtomTable: return self().atoms(static_cast<AtomTable*>(cell));
      case CellKind::ScopeInfo: {
        auto* scope = static_cast<ScopeInfo*>(cell);
        self().observed(cell, scope->only.offset);
        return fields(scope->names, scope->bindings, scope->parent);
      }
      case CellKind::Source: {
        auto* source = static_cast<Source*>(cell);
        self().coldBytes(source->text);
        self().coldBytes(source->lineStarts);
        self().value(source->name);
        return self().value(source->host);
      }
      case CellKind::FunctionCode: return visitFunctionCode(static_cast<FunctionCode*>(cell));
      case CellKind::Caches:
        return self().each(static_cast<Caches*>(cell)->span(), [&](Cache& cache) {
          self().observed(cell, cache.prototype.offset);
          if (cache.kind == CacheKind::OneClosure) return fields(cache.map, cache.target);
          self().foundThrough(cache.prototype.offset, cache.target.offset);
          fields(cache.map);
        });
      case CellKind::MachineCode: {
        auto* code = static_cast<MachineCode*>(cell);
        return fields(code->function, code->next, code->constants, code->records, code->assumptions);
      }
      case CellKind::Realm: {
        auto* owner = static_cast<Realm*>(cell);
        for (Field<Object>& object : owner->intrinsics) fields(object);
        return fields(owner->global, owner->globalThis, owner->lexicals, owner->internals, owner->sandbox,
                      owner->builtins, owner->boundCode);
      }
      default: UNREACHABLE();
    }
  }
};

}  // namespace jsnap

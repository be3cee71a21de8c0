// The places in cells that machine code reads and writes.
#pragma once

#include "compiler/graph/graph.h"
#include "runtime/objects/caches.h"
#include "runtime/objects/typed-array.h"

namespace jsnap::compiler::fields {

constexpr Field reference(size_t offset, Region region) {
  return {static_cast<int32_t>(offset), lir::Storage::U32, Rep::Tagged, region, 0, Type::kAny, true};
}
constexpr Field value(size_t offset, Region region, uint32_t key = 0, Type type = Type::kAny) {
  return {static_cast<int32_t>(offset), lir::Storage::U64, Rep::Tagged, region, key, type, true};
}
constexpr Field integer(size_t offset, lir::Storage storage, Region region, int64_t max = INT32_MAX) {
  return {static_cast<int32_t>(offset), storage, Rep::Int32, region, 0, Type::range(0, max)};
}
constexpr Field byte(size_t offset, Region region) { return integer(offset, lir::Storage::U8, region, UINT8_MAX); }
constexpr Field count(size_t offset, Region region, int64_t max = 1 << 30) {
  return integer(offset, lir::Storage::U32, region, max);
}
/// Any of its bits may be set.
constexpr Field word(size_t offset, Region region) {
  return {static_cast<int32_t>(offset), lir::Storage::U32, Rep::Int32, region, 0, Type::kInt32};
}

/// Any value that a program can hold.
inline constexpr Type kProgramValue = Type::kAny & ~Type::kHole;

inline constexpr Field kHeader = word(0, kImmutable);
inline constexpr Field kMap = reference(0, kMaps);
inline constexpr Field kPrototype = reference(offsetof(Object, prototype), kPrototypes);
inline constexpr Field kPropertyStore = reference(offsetof(Object, properties), kStores);
inline constexpr Field kElementStore = reference(offsetof(Object, elements), kStores);
/// A map and a prototype in one word: of an object, and of a cache.
inline constexpr Field kShape = value(0, static_cast<Region>(kMaps | kPrototypes));
inline constexpr Field kCachedShape = value(0, kCaches);

inline constexpr Field kMapFlags = byte(offsetof(Map, flags), kImmutable);
inline constexpr Field kMapClass = byte(offsetof(Map, objectClass), kImmutable);
inline constexpr Field kMapInlineSlots = byte(offsetof(Map, inlineSlots), kImmutable);
inline constexpr Field kMapVariant = byte(offsetof(Map, variant), kImmutable);
inline constexpr Field kMapEnumeration = reference(offsetof(Map, enumeration), kCaches);
constexpr Field inlineKey(uint32_t slot) {
  return reference(offsetof(Map, inlineKeys) + slot * sizeof(uint32_t), kImmutable);
}

inline constexpr Field kElementsLength = count(offsetof(Elements, length), kLengths);
inline constexpr Field kElementsCapacity = count(offsetof(Elements, capacity), kStores);
inline constexpr Field kElementsKind = byte(0, kStores);
constexpr Field element(uint32_t index = 0) { return value(sizeof(Elements) + index * sizeof(Value), kElements); }

constexpr Field inlineSlot(uint32_t slot, uint32_t name) {
  return value(sizeof(Object) + slot * sizeof(Value), kProperties, name, kProgramValue);
}
constexpr Field outOfLineSlot(uint32_t slot, uint32_t name) {
  return value(sizeof(ValueArray) + slot * sizeof(Value), kProperties, name, kProgramValue);
}

inline constexpr Field kDictionaryUsed = count(offsetof(Dictionary, used), kStores);
inline constexpr Field kEnumerableCount = count(offsetof(Dictionary, enumerableCount), kCaches);
constexpr size_t entryOffset(uint32_t index) { return sizeof(Dictionary) + index * sizeof(Dictionary::Entry); }
constexpr Field entryKey(uint32_t index) { return reference(entryOffset(index), kStores); }
constexpr Field entryAttributes(uint32_t index) {
  return byte(entryOffset(index) + offsetof(Dictionary::Entry, attributes), kCaches);
}
constexpr Field entryValue(uint32_t index, uint32_t name) {
  return value(entryOffset(index) + offsetof(Dictionary::Entry, value), kProperties, name, kProgramValue);
}

/// The same place, where it holds an Accessor or a PropertyCell and so is not the property's value.
constexpr Field accessorAt(const Field& field) { return value(field.offset, kStores, field.key); }
inline constexpr Field kGetter = reference(offsetof(Accessor, getter), kImmutable);

inline constexpr Field kCellState = byte(offsetof(PropertyCell, state), kCaches);
constexpr Field cellValue(uint32_t name) { return value(offsetof(PropertyCell, value), kProperties, name); }
inline constexpr Field kCacheTarget = reference(offsetof(Cache, target), kCaches);

inline constexpr Field kCodeFlags = word(0, kPrototypes);
inline constexpr Field kFunctionCode = reference(offsetof(Function, code), kImmutable);
inline constexpr Field kFunctionContext = reference(offsetof(Function, context), kImmutable);
/// Without a key, since any store that is not to a known slot may be to it.
inline constexpr Field kFunctionPrototype = value(offsetof(Function, prototypeProperty), kPrototypes);

inline constexpr Field kContextSlotCount = count(offsetof(Context, slotCount), kImmutable);
inline constexpr Field kContextScope = reference(offsetof(Context, scope), kImmutable);
inline constexpr Field kContextParent = reference(offsetof(Context, parent), kImmutable);
constexpr Field contextSlot(uint32_t slot) { return value(sizeof(Context) + slot * sizeof(Value), kSlots, slot + 1); }
constexpr Field boundValue(uint32_t slot, Type type) { return value(contextSlot(slot).offset, kImmutable, 0, type); }
constexpr Field slotMutated(uint32_t slot) { return byte(sizeof(ScopeInfo) + slot, kCaches); }

inline constexpr Field kPendingException = value(0, kCaches, 0, kProgramValue);

inline constexpr Field kStringLength = count(offsetof(String, length), kImmutable, String::kMaxLength);
inline constexpr Field kStringFlags = word(0, kCaches);
inline constexpr Field kRopeLeft = reference(offsetof(IndirectString, left), kCaches);
inline constexpr Field kRopeRight = reference(offsetof(IndirectString, right), kCaches);
inline constexpr Field kListLength = count(offsetof(ValueArray, length), kImmutable);

inline constexpr Field kEnumerationCount = count(offsetof(Enumeration, count), kImmutable, 1 << 29);
inline constexpr Field kEnumerationMap = reference(offsetof(Enumeration, map), kImmutable);
inline constexpr Field kEnumerationKeys = reference(offsetof(Enumeration, keys), kImmutable);
inline constexpr Field kEnumerationLookups = reference(offsetof(Enumeration, lookups), kImmutable);
inline constexpr Field kEnumerationSlots = reference(offsetof(Enumeration, slots), kImmutable);
/// The first item of each of those arrays.
inline constexpr Field kEnumeratedKey = value(sizeof(ValueArray), kImmutable, 0, Type::kString);
inline constexpr Field kEnumeratedLookup = value(sizeof(ValueArray), kImmutable);
inline constexpr Field kEnumeratedSlot = integer(sizeof(Bytes), lir::Storage::U16, kImmutable, Map::kMaxFields);

inline constexpr Field kTypedBuffer = reference(offsetof(TypedArray, buffer), kImmutable);
inline constexpr Field kTypedData = {offsetof(TypedArray, data), lir::Storage::U64, Rep::Tagged, kImmutable};
inline constexpr Field kTypedOffset = count(offsetof(TypedArray, byteOffset), kImmutable, INT32_MAX);
inline constexpr Field kTypedLengthLimit = count(offsetof(TypedArray, lengthLimit), kImmutable, INT32_MAX);
inline constexpr Field kTypedDeclaredLength = word(offsetof(TypedArray, declaredLength), kImmutable);
/// Only a call changes it, as it does a prototype.
inline constexpr Field kBufferLength = count(offsetof(BufferFields, byteLength), kPrototypes, INT32_MAX);

/// Through a pointer to arguments or registers.
constexpr Field stackValue(uint32_t index, Type type) {
  return {
      static_cast<int32_t>(index * sizeof(Value)), lir::Storage::U64, Rep::Tagged, kImmutable, 0, type, false, true};
}

}  // namespace jsnap::compiler::fields

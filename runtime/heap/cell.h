// What every heap cell starts with, and the fields by which cells name each other.
#pragma once

#include "runtime/base/check.h"
#include "runtime/heap/cage.h"

namespace jsnap {

enum class CellKind : uint8_t {
  FlatString,
  RopeString,
  SliceString,
  Symbol,
  BigInt,
  Bytes,
  ValueArray,
  WeakPairs,
  Elements,
  TrimmedElements,
  SparseElements,
  Map,
  Descriptors,
  Enumeration,
  Dictionary,
  Accessor,
  PropertyCell,
  AtomTable,
  Context,
  ScopeInfo,
  Source,
  FunctionCode,
  Caches,
  MachineCode,
  Realm,
  Object,
};

/// An object's header is its map's offset, which is even. Any other has 1 | kind << 1 in its low
/// byte and flags of its kind above. A free cell's header is zero.
struct Cell {
  uint32_t header;

  static constexpr uint32_t headerFor(CellKind kind) { return 1 | static_cast<uint32_t>(kind) << 1; }
  CellKind kind() const { return header & 1 ? static_cast<CellKind>((header & 0xff) >> 1) : CellKind::Object; }
  bool is(CellKind other) const { return (header & 0xff) == headerFor(other); }
  bool has(uint32_t flag) const { return (header & flag) != 0; }
};

/// A cell's reference to another, or null. Assignment runs the write barrier.
template <class T>
struct Field {
  uint32_t offset;

  Field() = default;
  Field(const Field&) = default;
  Field& operator=(const Field& other) {
    offset = other.offset;
    markCard(this);
    return *this;
  }
  Field& operator=(const T* cell) {
    init(cell);
    markCard(this);
    return *this;
  }
  /// Without the barrier: only when nothing was allocated since this field's own cell.
  void init(const T* cell) { offset = offsetOf(cell); }

  explicit operator bool() const { return offset != 0; }
  T* get() const { return offset != 0 ? atOffset<T>(offset) : nullptr; }
  /// A null field gives the zeroed start of the cage.
  T* operator->() const { return atOffset<T>(offset); }
  T& operator*() const { return *atOffset<T>(offset); }
  bool operator==(const T* cell) const { return offset == offsetOf(cell); }
};

}  // namespace jsnap

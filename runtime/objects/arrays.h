// The plain containers that other cells are made of.
#pragma once

#include <span>

#include "runtime/heap/heap.h"

namespace jsnap {

/// Data without references, aligned to 16.
struct alignas(16) Bytes : Cell {
  static constexpr CellKind kKind = CellKind::Bytes;
  uint32_t length;

  static Bytes* create(uint32_t length) {
    auto* bytes = allocateCell<Bytes>(length);
    bytes->length = length;
    return bytes;
  }
  static Bytes* copyOf(const void* data, size_t length);
  template <class T = uint8_t>
  T* data() {
    return reinterpret_cast<T*>(this + 1);
  }
  template <class T = uint8_t>
  std::span<T> span() {
    return {data<T>(), length / sizeof(T)};
  }
};

/// Bytes that a snapshot may keep compressed until they are asked for. Nothing else may name them.
struct ColdBytes {
  Field<Bytes> field;

  explicit operator bool() const { return static_cast<bool>(field); }
  Bytes* load() const {
    if (!field) return nullptr;
    ensureLoaded(field.offset, sizeof(Bytes));
    ensureLoaded(field.offset, sizeof(Bytes) + field->length);
    return field.get();
  }
  /// Loads only this range, and gives the address of byte zero.
  uint8_t* loadRange(uint32_t start, uint32_t end) const {
    ensureLoaded(field.offset + sizeof(Bytes) + start, end - start);
    return field->data();
  }
};

struct ValueArray : Cell {
  static constexpr CellKind kKind = CellKind::ValueArray;
  uint32_t length;

  /// Filled with undefined.
  static ValueArray* create(uint32_t length) {
    auto* array = allocateCell<ValueArray>(size_t{length} * sizeof(Value));
    array->length = length;
    return array;
  }
  static ValueArray* copyOf(std::span<const Value> values);
  HeapValue* data() { return reinterpret_cast<HeapValue*>(this + 1); }
  HeapValue& at(uint32_t index) { return data()[index]; }
  std::span<const Value> span() { return {static_cast<const Value*>(data()), length}; }
};

/// Ephemerons: after kPrefix ordinary values come (key, value) pairs, where a value lives only while
/// its key does. The collector sets a dead key to the hole and its value to undefined.
struct WeakPairs : ValueArray {
  static constexpr CellKind kKind = CellKind::WeakPairs;
  static constexpr uint32_t kPrefix = 3;
};

/// A growing list for C++ locals, which keeps its values alive.
class ValueList {
 public:
  void push(Value value) {
    if (store_ == nullptr || size_ == store_->length) grow();
    store_->at(size_++) = value;
  }
  Value pop() { return store_->at(--size_); }
  void truncate(uint32_t size) { size_ = size; }
  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  HeapValue& operator[](uint32_t index) const { return store_->at(index); }
  void set(uint32_t index, Value value) { store_->at(index) = value; }
  std::span<const Value> span() const {
    return store_ != nullptr ? store_->span().first(size_) : std::span<const Value>();
  }
  ValueArray* toArray() const { return ValueArray::copyOf(span()); }

 private:
  void grow();

  ValueArray* store_ = nullptr;
  uint32_t size_ = 0;
};

}  // namespace jsnap

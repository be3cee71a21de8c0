// How native memory names cells: strongly, or weakly with a finalizer. Both belong to the heap of the thread that
// made them, and cannot be in a snapshot: only a native that is a look makes one that outlives its call.
#pragma once

#include <span>

#include "runtime/heap/value.h"

namespace jsnap {

class Marker;

/// A member of one of the collector's lists.
class HeapLink {
 public:
  HeapLink(const HeapLink&) = delete;
  HeapLink& operator=(const HeapLink&) = delete;

  Value get() const { return value_; }

 protected:
  HeapLink() = default;
  ~HeapLink() { unlink(); }
  /// Joins the list only if the value is a cell.
  void hold(Value value, HeapLink*& list);
  void link(HeapLink*& list);
  void unlink();

  Value value_;
  HeapLink* next_ = nullptr;
  HeapLink** back_ = nullptr;
};

class Persistent : public HeapLink {
 public:
  Persistent() = default;
  explicit Persistent(Value value) { set(value); }
  void set(Value value);

  static void markAll(Marker& marker);
};

class WeakReference : public HeapLink {
 public:
  WeakReference() = default;
  virtual ~WeakReference();
  /// It reads as undefined once the target has died. `weight` is the memory outside the heap that the target keeps,
  /// which brings the next collection nearer: this may collect.
  void watch(Value target, size_t weight = 0);

  static void sweepAll(const Marker& marker, bool withOld);
  /// At the end of a thread, every target dies.
  static void finalizeAll();

 protected:
  /// Called once, inside the collection: it may delete this, but neither allocates cells nor runs JavaScript.
  virtual void finalize() {}
  /// While a word of the stack points into these bytes, or is such a pointer less cageBase, finalize waits.
  virtual std::span<const uint8_t> guardedBytes() const { return {}; }

 private:
  void die();

  size_t weight_ = 0;
};

}  // namespace jsnap

// A C++ object that a JavaScript one owns. Only built-in modules hold one, where programs cannot reach it.
// It is outside the heap, so the native that makes it is a look.
#pragma once

#include <memory>

#include "runtime/heap/persistent.h"
#include "runtime/objects/object.h"

namespace jsnap {

template <class T>
class NativeObject final : WeakReference {
 public:
  /// `weight` is about the bytes that the state keeps. Its destructor runs inside a collection; see finalize.
  static Object* wrap(std::unique_ptr<T> state, size_t weight = sizeof(T)) {
    Object* owner = Object::create(nullptr, 2);
    auto* self = new NativeObject(std::move(state));
    owner->inlineSlots()[0] = Value::number(reinterpret_cast<uintptr_t>(self));
    self->watch(owner, weight + sizeof(NativeObject));
    return owner;
  }

  /// Null once it has been taken.
  static T* of(Value owner) {
    NativeObject* self = selfOf(owner);
    return self != nullptr ? self->state_.get() : nullptr;
  }

  /// Ends the ownership without waiting for the collector.
  static std::unique_ptr<T> take(Value owner) {
    const std::unique_ptr<NativeObject> self(selfOf(owner));
    owner.asObject()->inlineSlots()[0] = Value::int32(0);
    return self != nullptr ? std::move(self->state_) : nullptr;
  }

 private:
  explicit NativeObject(std::unique_ptr<T> state) : state_(std::move(state)) {}
  static NativeObject* selfOf(Value owner) {
    return std::bit_cast<NativeObject*>(static_cast<uintptr_t>(owner.asObject()->inlineSlots()[0].asNumber()));
  }
  void finalize() override { delete this; }

  std::unique_ptr<T> state_;
};

}  // namespace jsnap

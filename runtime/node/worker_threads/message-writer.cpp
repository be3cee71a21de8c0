#include <unordered_map>

#include "runtime/heap/blocks.h"
#include "runtime/heap/persistent.h"
#include "runtime/node/worker_threads/message.h"

namespace jsnap {
namespace {

using Tag = Message::Tag;

/// A shared buffer from before the checkpoint lies in the main thread's cage, which outlasts every other thread.
StorePointer lendFromCage(const ArrayBuffer* buffer) {
  if (heapBlocks.contains(buffer->storage.payload())) new Persistent(buffer->storage);
  return std::make_shared<BackingStore>(buffer->bytes().data(), buffer->size());
}

class Writer {
 public:
  Writer(Message& message, Object* hooks) : message_(message), hooks_(hooks) {}

  Result<> writeAll(Value value, std::span<const Value> transferred) {
    for (const Value buffer : transferred) remember(buffer);
    message_.transferredCount = transferred.size();
    message_.storages.resize(transferred.size());
    TRY(write(value));
    for (size_t i = 0; i < transferred.size(); i++) {
      auto* buffer = transferred[i].as<ArrayBuffer>();
      if (buffer->isDetached()) return refuse(buffer);
      message_.storages[i] = TRY(storageOf(buffer));
    }
    for (const Value buffer : transferred) buffer.as<ArrayBuffer>()->detach();
    return {};
  }

 private:
  template <class... Parts>
  void put(Parts... parts) {
    (message_.bytes.append(reinterpret_cast<const char*>(&parts), sizeof parts), ...);
  }

  template <class T>
  void putSpan(std::span<T> items) {
    put(static_cast<uint32_t>(items.size()));
    message_.bytes.resize(alignUp(message_.bytes.size(), alignof(T)));
    message_.bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
  }

  Thrown refuse(Value value) {
    const Result<Value> error = callHook(hooks_, "refusal", {value});
    return error.threw() ? Thrown{} : throwValue(*error);
  }

  /// False if it has an ordinal already, which is then written.
  bool remember(Value cell) {
    const auto [place, isNew] = ordinals_.try_emplace(cell.payload(), ordinals_.size());
    isNew ? kept_.push(cell) : put(Tag::Seen, place->second);
    return isNew;
  }

  void writeString(String* string) {
    put(string->isWide() ? Tag::Wide : Tag::Latin1);
    string->visitChars([&](auto chars) { putSpan(chars); });
  }

  void writeKey(String* key) {
    if (!remember(key)) return;
    put(Tag::Key);
    writeString(key);
  }

  Result<> write(Value value) {
    if (!value.isCell()) {
      put(Tag::Immediate, value.bits());
    } else if (value.isString()) {
      writeString(value.asString());
    } else if (value.isBigInt()) {
      put(Tag::BigInt, value.asBigInt()->has(BigInt::kNegative));
      putSpan(std::span(value.asBigInt()->limbs(), value.asBigInt()->limbCount));
    } else if (!value.isObject() || isCallable(value)) {
      return refuse(value);
    } else if (remember(value)) {
      return writeObject(value.asObject());
    }
    return {};
  }

  Result<> writeObject(Object* object) {
    TRY(checkStack());
    if (auto* array = dynamicCast<Array>(object)) return writeArray(array);
    if (ArrayBuffer* buffer = ArrayBuffer::cast(object)) return writeBuffer(buffer);
    if (auto* view = dynamicCast<TypedArray>(object)) {
      if (!lengthInBounds(view)) return refuse(bufferOf(view)->isDetached() ? Value(bufferOf(view)) : view);
      put(Tag::View, view->type(), view->byteOffset, view->declaredLength);
      return write(bufferOf(view));
    }
    const bool isLiteral = object->objectClass() == ObjectClass::Plain &&
                           object->prototype == intrinsic(Intrinsic::ObjectPrototype) &&
                           peekOwn(object, uncloneable_).isUndefined();
    const Value description = isLiteral ? Value::undefined() : TRY(callHook(hooks_, "describe", {object}));
    if (description.isUndefined()) {
      put(Tag::Object);
      return writeProperties(object);
    }
    put(Tag::Described);
    for (uint32_t i = 0; i < 3; i++) TRY(write(peekOwn(description.asObject(), PropertyKey::index(i))));
    return {};
  }

  /// The keys are listed first: a getter may delete a later property, or add one.
  Result<> writeProperties(Object* object) {
    const Enumeration* cached = cachedEnumeration(object);
    const Enumeration* keys = cached != nullptr ? cached : TRY(enumerateOwn(object));
    for (uint32_t i = 0; i < keys->count; i++) {
      const bool isAtSlot = cached != nullptr && cached->map == object->map();
      const PropertyKey key = PropertyKey::fromString(keys->key(i));
      if (!isAtSlot && !TRY(hasOwnProperty(object, key))) continue;
      const Value value = isAtSlot ? object->slot(cached->slot(i)) : TRY(get(object, key));
      writeKey(atomize(keys->key(i)));
      TRY(write(value));
    }
    put(Tag::End);
    return {};
  }

  /// The elements of a dense array with no other properties need no keys.
  Result<> writeArray(Array* array) {
    const bool isBare = !array->elements->isSparse() && roots().arrayMap == array->map();
    const uint32_t length = array->length();
    put(Tag::Array, length, isBare);
    if (!isBare) return writeProperties(array);
    for (uint32_t i = 0; i < length; i++) {
      const bool isThere = i < array->elements->length && !array->elements->data()[i].isHole();
      TRY(write(isThere ? array->elements->data()[i] : Value::hole()));
    }
    return {};
  }

  Result<> writeBuffer(ArrayBuffer* buffer) {
    if (buffer->isDetached()) return refuse(buffer);
    if (buffer->isShared()) {
      put(Tag::Stored, static_cast<uint32_t>(message_.storages.size()));
      message_.storages.push_back(TRY(storageOf(buffer)));
    } else {
      put(Tag::Buffer, buffer->maxByteLength.bits());
      putSpan(buffer->bytes());
    }
    return {};
  }

  Result<Message::Storage> storageOf(ArrayBuffer* buffer) {
    Message::Storage storage{
        .length = buffer->size(), .isShared = buffer->isShared(), .maximum = buffer->maxByteLength.bits()};
    if (message_.cells != nullptr) {
      storage.cell = message_.cells->size();
      message_.cells->push(buffer->storage);
      return storage;
    }
    storage.store = backingStoreOf(buffer);
    if (storage.store != nullptr && storage.store->canLeaveThread) return storage;
    if (buffer->isShared()) {
      storage.store = lendFromCage(buffer);
      return storage;
    }
    const size_t capacity = buffer->isResizable() ? buffer->storage.as<Bytes>()->length : buffer->size();
    storage.store = allocateBackingStore(buffer->size(), capacity);
    if (storage.store == nullptr) return throwRangeError("Array buffer allocation failed");
    std::ranges::copy(buffer->bytes(), storage.store->data);
    return storage;
  }

  Message& message_;
  Object* hooks_;
  Symbol* uncloneable_ = privateSlot(atom("$uncloneable"));
  std::unordered_map<uint32_t, uint32_t> ordinals_;
  ValueList kept_;
};

}  // namespace

Result<> writeMessage(Message& message, Value value, Value transferred, Object* hooks) {
  return Writer(message, hooks).writeAll(value, transferred.asObject()->elements->span());
}

}  // namespace jsnap

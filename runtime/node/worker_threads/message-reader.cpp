#include <cstring>

#include "runtime/heap/blocks.h"
#include "runtime/node/worker_threads/message.h"

namespace jsnap {
namespace {

using Tag = Message::Tag;

class Reader {
 public:
  Reader(const Message& message, Object* hooks) : message_(message), hooks_(hooks) {
    for (uint32_t i = 0; i < message.transferredCount; i++) seen_.push(bufferOver(message.storages[i]));
  }

  Result<Value> read() {
    switch (take<Tag>()) {
      case Tag::Immediate: return Value::fromBits(take<uint64_t>());
      case Tag::Latin1: return String::create(takeSpan<uint8_t>());
      case Tag::Wide: return String::create(takeSpan<char16_t>());
      case Tag::BigInt: return readBigInt();
      case Tag::Seen: return seen_[take<uint32_t>()];
      case Tag::Key: return note(atomize(TRY(read()).asString()));
      case Tag::Object: return readProperties(note(createPlainObject()).asObject());
      case Tag::Array: return readArray();
      case Tag::End: return Value::hole();
      case Tag::Buffer: return readBuffer();
      case Tag::Stored: return note(bufferOver(message_.storages[take<uint32_t>()]));
      case Tag::View: return readView();
      case Tag::Described: return readDescribed();
    }
    UNREACHABLE();
  }

 private:
  template <class T>
  T take() {
    T part;
    std::memcpy(&part, &message_.bytes[next_], sizeof part);
    next_ += sizeof part;
    return part;
  }

  template <class T>
  std::span<const T> takeSpan() {
    const auto count = take<uint32_t>();
    const size_t start = alignUp(next_, alignof(T));
    next_ = start + count * sizeof(T);
    return {reinterpret_cast<const T*>(message_.bytes.data() + start), count};
  }

  Value note(Value made) {
    seen_.push(made);
    return made;
  }

  /// For an object whose parts come before it can be made.
  uint32_t reserveOrdinal() {
    seen_.push(Value::undefined());
    return seen_.size() - 1;
  }

  ArrayBuffer* bufferOver(const Message::Storage& storage) const {
    const BufferKind kind{storage.isShared, Value::fromBits(storage.maximum)};
    if (storage.store != nullptr) return adoptBackingStore(storage.store, storage.length, kind);
    return wrapStorage((*message_.cells)[storage.cell].as<Bytes>(), storage.length, kind);
  }

  BigInt* readBigInt() {
    const bool isNegative = take<bool>();
    const std::span<const uint64_t> limbs = takeSpan<uint64_t>();
    return BigInt::fromLimbs(isNegative, limbs);
  }

  Result<Value> readProperties(Object* object) {
    TRY(checkStack());
    for (Value key = TRY(read()); !key.isHole(); key = TRY(read()))
      TRY(createDataProperty(object, PropertyKey::fromString(key.asString()), TRY(read())));
    return object;
  }

  Result<Value> readArray() {
    TRY(checkStack());
    const auto length = take<uint32_t>();
    if (!take<bool>())
      return readProperties(note(Array::createWithHoles(length, intrinsic(Intrinsic::ArrayPrototype))).asObject());
    Object* array = note(Array::create(length)).asObject();
    for (uint32_t i = 0; i < length; i++) appendElement(array, TRY(read()));
    return array;
  }

  Result<Value> readBuffer() {
    const BufferKind kind{.maximum = Value::fromBits(take<uint64_t>())};
    const std::span<const uint8_t> bytes = takeSpan<uint8_t>();
    ArrayBuffer* buffer = wrapStorage(TRY(allocateStorage(bytes.size(), kind)), bytes.size(), kind);
    std::ranges::copy(bytes, buffer->bytes().data());
    return note(buffer);
  }

  Result<Value> readView() {
    const uint32_t ordinal = reserveOrdinal();
    const auto type = take<ElementType>();
    const auto byteOffset = take<uint32_t>();
    const auto length = take<uint32_t>();
    const Value view = createView(type, TRY(read()).as<ArrayBuffer>(), byteOffset, length);
    seen_.set(ordinal, view);
    return view;
  }

  Result<Value> readDescribed() {
    TRY(checkStack());
    const uint32_t ordinal = reserveOrdinal();
    const Value kind = TRY(read());
    const Value made = TRY(callHook(hooks_, "revive", {kind, TRY(read())}));
    seen_.set(ordinal, made);
    if (const Value contents = TRY(read()); !contents.isUndefined())
      TRY(callHook(hooks_, "fill", {kind, made, contents}));
    return made;
  }

  const Message& message_;
  Object* hooks_;
  size_t next_ = 0;
  ValueList seen_;
};

}  // namespace

Result<Value> readMessage(const Message& message, Object* hooks) { return Reader(message, hooks).read(); }

}  // namespace jsnap

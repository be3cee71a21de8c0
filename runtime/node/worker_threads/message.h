// A structured clone on its way: a value written out of one heap, to be read into the same or another.
//
// Primitives, plain objects, arrays and buffers are written here. Of any other object the hook `describe` gives
// [kind, data, contents]: `revive` makes it again from the first two, and `fill` gives it the third, which may lead
// back to it. The hooks are in cloning.js.
#pragma once

#include <string>
#include <vector>

#include "runtime/builtins/binary/backing-store.h"
#include "runtime/node/base/system-calls.h"

namespace jsnap {

class Port;

struct Message {
  Message();
  ~Message();

  enum class Tag : uint8_t {
    Immediate,  // Its bits follow.
    Latin1,
    Wide,
    BigInt,
    Seen,  // An object or a key that came before, by its ordinal.
    Key,
    Object,
    Array,
    End,  // Of an object's or an array's properties.
    Buffer,
    Stored,  // A shared or transferred buffer.
    View,
    Described,
  };

  /// The bytes of a buffer that are not copied: a store, or the index of a cell in `cells`.
  struct Storage {
    StorePointer store;
    uint32_t cell = 0;
    uint32_t length = 0;
    bool isShared = false;
    uint64_t maximum = 0;  // A Value's bits.
  };

  std::string bytes;
  std::vector<Storage> storages;  // The transferred buffers come first.
  uint32_t transferredCount = 0;
  std::vector<std::unique_ptr<Port>> ports;
  /// Only if it will be read at once, by the same native: then nothing need leave the cage.
  ValueList* cells = nullptr;
};

/// Detaches the buffers of the array `transferred`, once all has been written.
Result<> writeMessage(Message& message, Value value, Value transferred, Object* hooks);
Result<Value> readMessage(const Message& message, Object* hooks);

inline Result<Value> callHook(Object* hooks, AtomLiteral name, std::initializer_list<Value> arguments) {
  return call(peekOwn(hooks, atom(name)), Value::undefined(), arguments);
}

}  // namespace jsnap

#include "runtime/objects/arrays.h"

#include <algorithm>
#include <cstring>

namespace jsnap {

Bytes* Bytes::copyOf(const void* data, size_t length) {
  Bytes* bytes = create(length);
  if (length != 0) std::memcpy(bytes->data(), data, length);
  return bytes;
}

ValueArray* ValueArray::copyOf(std::span<const Value> values) {
  ValueArray* array = create(values.size());
  std::copy(values.begin(), values.end(), static_cast<Value*>(array->data()));
  return array;
}

void ValueList::grow() {
  ValueArray* larger = ValueArray::create(2 * size_ + 7);
  for (uint32_t i = 0; i < size_; i++) larger->at(i).init(store_->at(i));
  store_ = larger;
}

}  // namespace jsnap

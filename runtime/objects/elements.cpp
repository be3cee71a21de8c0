// The storage of indexed properties: a dense array of values, or a hash table.
#include <algorithm>

#include "runtime/objects/errors.h"
#include "runtime/objects/own-properties.h"
#include "runtime/objects/prototype-elements.h"

namespace jsnap {
namespace {

/// A store further than this past the end makes an object sparse.
constexpr uint32_t kMaxGap = 1024;
/// A longer array of nothing but holes starts sparse.
constexpr uint32_t kMaxPreallocated = 1 << 25;
/// A sparse store with one element in this many is smaller dense.
constexpr uint32_t kDensity = 8;
constexpr uint32_t kAlwaysDenseLength = 1 << 14;
constexpr uint32_t kMaxTrimmed = UINT32_MAX >> Elements::kTrimmedShift;

SparseElements* sparseOf(Object* object) { return static_cast<SparseElements*>(&*object->elements); }
uint32_t pairCount(const SparseElements* sparse) { return sparse->table->length / 2; }

/// The first pair on the index's way whose key makes `stops` true.
template <class Stops>
uint32_t probe(SparseElements* sparse, uint32_t index, Stops stops) {
  const uint32_t mask = pairCount(sparse) - 1;
  uint32_t pair = keyedHash(index, sparse->seed) & mask;
  while (!stops(sparse->table->at(2 * pair))) pair = (pair + 1) & mask;
  return pair;
}

/// The pair that holds the index, or the empty one where its probe ends.
uint32_t probe(SparseElements* sparse, uint32_t index) {
  const Value key = Value::int32(static_cast<int32_t>(index));
  return probe(sparse, index, [key](Value held) { return held == key || held.isUndefined(); });
}

/// False if the table needs a new seed.
bool putSparse(SparseElements* sparse, uint32_t index, Value value, Attributes attributes) {
  const auto isUsed = [&](uint32_t pair) { return !sparse->table->at(2 * pair).isUndefined(); };
  uint32_t pair = probe(sparse, index);
  const bool isNew = !isUsed(pair);
  if (isNew) {
    pair = probe(sparse, index, [](Value held) { return !held.isInt32(); });
    sparse->used += !isUsed(pair);
    sparse->count++;
    sparse->table->at(2 * pair).init(Value::int32(static_cast<int32_t>(index)));
  }
  sparse->table->at(2 * pair + 1) = value;
  sparse->attributes->data()[pair] = attributes;
  sparse->arrayLength = std::max(sparse->arrayLength, index + 1);
  return !isNew || !isInLongRun(pair, pairCount(sparse), isUsed);
}

template <class Visit>
void forEachElement(Elements* elements, Visit visit) {
  if (elements->isSparse()) {
    auto* sparse = static_cast<SparseElements*>(elements);
    for (uint32_t pair = 0; pair < pairCount(sparse); pair++) {
      const Value key = sparse->table->at(2 * pair);
      if (key.isInt32()) visit(key.payload(), sparse->table->at(2 * pair + 1), sparse->attributes->data()[pair]);
    }
    return;
  }
  for (uint32_t i = 0; i < elements->length; i++) {
    if (!elements->data()[i].isHole()) visit(i, elements->data()[i], attr::kDefault & ~elements->removedAttributes);
  }
}

void rebuildSparse(Object* object, HashSeed seed) {
  Elements* old = &*object->elements;
  uint32_t count = 0;
  forEachElement(old, [&](uint32_t, Value, Attributes) { count++; });
  const uint32_t pairs = std::bit_ceil(2 * count + 4);
  auto* sparse = allocateCell<SparseElements>();
  sparse->table = ValueArray::create(2 * pairs);
  sparse->attributes = Bytes::create(pairs);
  sparse->arrayLength = old->isSparse() ? sparseOf(object)->arrayLength : old->length;
  sparse->seed = seed;
  bool isSpread = true;
  forEachElement(old, [&](uint32_t index, Value value, Attributes attributes) {
    isSpread = isSpread && putSparse(sparse, index, value, attributes);
  });
  if (!isSpread) return rebuildSparse(object, nextSeed(seed));
  object->elements = sparse;
}

bool tryMakeDense(Object* object) {
  SparseElements* sparse = sparseOf(object);
  const bool mustStay =
      object->isExotic() || (object->map()->flags & (Map::kNotExtensible | Map::kExoticChain)) != 0 ||
      (object->objectClass() == ObjectClass::Array && !findNamed(object, COMMON_ATOM(length)).isWritable());
  if (mustStay || sparse->arrayLength > Array::kMaxDenseLength || sparse->arrayLength / kDensity > sparse->count)
    return false;
  bool plain = true;
  forEachElement(sparse, [&](uint32_t, Value, Attributes attributes) { plain &= attributes == attr::kDefault; });
  if (!plain) return false;
  object->elements.init(nullptr);
  resizeElements(object, sparse->arrayLength);
  forEachElement(sparse, [&](uint32_t index, Value value, Attributes) { object->elements->data()[index] = value; });
  return true;
}

bool fitsDense(Object* object, uint32_t index, Attributes attributes) {
  const Elements& elements = *object->elements;
  if (elements.isSparse() || object->isExotic() || attributes != (attr::kDefault & ~elements.removedAttributes))
    return false;
  if (index >= Array::kMaxDenseLength || index > std::max(elements.length + kMaxGap, elements.capacity)) return false;
  if (index < std::max(elements.capacity, kAlwaysDenseLength) || index <= elements.length) return true;
  // Many small gaps add up too. Counting costs no more than the copy that growing would make.
  const auto values = object->elements->span();
  return std::count_if(values.begin(), values.end(), [](Value value) { return !value.isHole(); }) >=
         index / (2 * kDensity);
}

/// Moves the header within its cell: forward for a positive distance. The values stay where they are.
void moveFront(Object* object, int32_t distance) {
  Elements* old = &*object->elements;
  const Elements before = *old;
  const uint32_t trimmed = before.trimmed() + distance;
  auto* cell = reinterpret_cast<TrimmedElements*>(reinterpret_cast<Value*>(old) - before.trimmed());
  auto* moved = reinterpret_cast<Elements*>(reinterpret_cast<Value*>(old) + distance);
  std::fill_n(reinterpret_cast<Value*>(std::min(old, moved)), std::abs(distance) + sizeof(Elements) / sizeof(Value),
              Value::undefined());
  cell->header = Cell::headerFor(CellKind::TrimmedElements);
  cell->trimmed = trimmed;
  moved->header = Cell::headerFor(CellKind::Elements) | trimmed << Elements::kTrimmedShift;
  moved->length = before.length - distance;
  moved->capacity = before.capacity - distance;
  object->elements = moved;
}

/// Most lists are so short that a call of memmove would cost more than the copy.
[[gnu::always_inline]] inline void copyIntoNew(HeapValue* to, std::span<const Value> values) {
  constexpr size_t kShort = 8;
  if (values.size() > kShort) return void(std::ranges::copy(values, static_cast<Value*>(to)));
#pragma unroll
  for (size_t i = 0; i < kShort; i++) {
    if (i < values.size()) to[i].init(values[i]);
  }
}

/// A new store whose first `front` places hold undefined.
void reallocate(Object* object, uint32_t capacity, uint32_t front = 0) {
  Elements* larger = Elements::create(capacity);
  const std::span<const Value> values = object->elements->span();
  copyIntoNew(larger->data() + front, values);
  larger->length = front + values.size();
  object->elements = larger;
}

}  // namespace

Array* Array::create(uint32_t capacity) { return createAround(capacity != 0 ? Elements::create(capacity) : nullptr); }

Array* Array::create(std::span<const Value> values) {
  if (values.empty()) return createAround(nullptr);
  Elements* elements = Elements::create(values.size());
  elements->length = values.size();
  copyIntoNew(elements->data(), values);
  return createAround(elements);
}

Array* Array::createWithHoles(uint32_t length, Object* prototype) {
  makePrototype(prototype);
  Elements* elements = length != 0 && length <= kMaxPreallocated ? Elements::create(length) : nullptr;
  if (elements != nullptr) {
    elements->length = length;
    std::fill_n(static_cast<Value*>(elements->data()), elements->capacity, Value::hole());
  }
  auto* array = static_cast<Array*>(createRaw(&*roots().arrayMap, prototype));
  array->elements.init(elements);
  if (length > kMaxPreallocated) {
    makeSparse(array);
    sparseOf(array)->arrayLength = length;
  }
  return array;
}

Result<> checkElementCount(uint64_t count) {
  if (count > Array::kMaxDenseLength) return throwRangeError("Invalid array length");
  return {};
}

void reserveElements(Object* object, uint32_t capacity) {
  const uint32_t current = std::max(object->elements->capacity, object->elements->length);
  if (capacity <= object->elements->capacity) return;
  constexpr uint32_t kDoublingLimit = 1024;
  const uint32_t ample = current + (current < kDoublingLimit ? current + 2 : current / 2) + 2;
  reallocate(object, std::max(capacity, std::min(ample, Array::kMaxDenseLength)));
}

void resizeElements(Object* object, uint32_t length) {
  const uint32_t old = object->elements->length;
  if (length == old) return;
  if (length > old) {
    reserveElements(object, length);
    std::fill_n(static_cast<Value*>(object->elements->data() + old), length - old, Value::hole());
  }
  object->elements->length = length;
}

void removeFrontElements(Object* object, uint32_t count) {
  if (count == 0) return;
  if (object->elements->trimmed() + count > kMaxTrimmed) reallocate(object, object->elements->length);
  Elements& elements = *object->elements;
  constexpr uint32_t kMaxMoved = 16;
  if (elements.length - count > kMaxMoved && count <= kMaxTrimmed)
    return moveFront(object, static_cast<int32_t>(count));
  elements.length -= count;
  copyValues(elements.data(), elements.data() + count, elements.length);
}

void openFrontElements(Object* object, uint32_t count) {
  if (count == 0) return;
  Elements& elements = *object->elements;
  if (count <= elements.trimmed()) return moveFront(object, -static_cast<int32_t>(count));
  const uint32_t spare = std::min(elements.length / 2, kMaxTrimmed);
  reallocate(object, spare + count + elements.length + 2, spare + count);
  if (spare != 0) moveFront(object, static_cast<int32_t>(spare));
}

void makeSparse(Object* object) {
  if (!object->elements->isSparse()) rebuildSparse(object, 0);
}

OwnProperty findElement(Object* object, uint32_t index) {
  Elements& elements = *object->elements;
  if (index < elements.length) {
    if (elements.data()[index].isHole()) return {};
    return {&elements.data()[index], static_cast<Attributes>(attr::kDefault & ~elements.removedAttributes)};
  }
  if (!elements.isSparse()) return {};
  SparseElements* sparse = sparseOf(object);
  const uint32_t pair = probe(sparse, index);
  if (sparse->table->at(2 * pair).isUndefined()) return {};
  return {&sparse->table->at(2 * pair + 1), sparse->attributes->data()[pair]};
}

void putElement(Object* object, uint32_t index, Value value, Attributes attributes) {
  if ((object->map()->flags & Map::kPrototype) != 0) notePrototypeElements(object);
  if (object->elements->isSparse() && sparseOf(object)->used * 4 >= pairCount(sparseOf(object)) * 3 &&
      !tryMakeDense(object)) {
    rebuildSparse(object, sparseOf(object)->seed);
  }
  if (fitsDense(object, index, attributes)) {
    if (index >= object->elements->length) resizeElements(object, index + 1);
    object->elements->data()[index] = value;
    return;
  }
  makeSparse(object);
  if (!putSparse(sparseOf(object), index, value, attributes) && !tryMakeDense(object))
    rebuildSparse(object, nextSeed(sparseOf(object)->seed));
}

void removeElement(Object* object, uint32_t index) {
  HeapValue* place = findElement(object, index).place;
  place->init(Value::hole());
  if (!object->elements->isSparse()) return;
  place[-1].init(Value::hole());
  sparseOf(object)->count--;
}

void restrictElements(Object* object, Attributes removed) {
  if (!object->elements) return;
  if (object->elements->isSparse()) {
    for (uint8_t& attributes : sparseOf(object)->attributes->span()) attributes &= ~removed;
  } else {
    object->elements->capacity = 0;
    object->elements->removedAttributes |= removed;
  }
}

bool hasElements(Object* object) {
  if (object->elements->isSparse()) return sparseOf(object)->count != 0;
  const std::span<const Value> values = object->elements->span();
  return std::any_of(values.begin(), values.end(), [](Value value) { return !value.isHole(); });
}

std::vector<uint32_t> elementIndices(Object* object) {
  std::vector<uint32_t> indices;
  forEachElement(&*object->elements, [&](uint32_t index, Value, Attributes) { indices.push_back(index); });
  if (object->elements->isSparse()) std::sort(indices.begin(), indices.end());
  return indices;
}

Result<bool> setArrayLength(Array* array, uint32_t length, OnRefusal onRefusal) {
  const uint32_t old = array->length();
  if (length == old) return true;
  if (array->isDenseAndOpen() && length <= std::max(old, kMaxPreallocated)) {
    resizeElements(array, length);
    return true;
  }
  makeSparse(array);
  SparseElements* sparse = sparseOf(array);
  const auto remove = [&](uint32_t index) {
    const OwnProperty element = findElement(array, index);
    if (element && (element.attributes & attr::kConfigurable) == 0) sparse->arrayLength = length = index + 1;
    if (element && index >= length) removeElement(array, index);
  };
  const uint32_t wanted = length;
  if (length < old && old - length <= sparse->count) {
    for (uint32_t index = old; index > length;) remove(--index);
  } else if (length < old) {
    const std::vector<uint32_t> indices = elementIndices(array);
    for (size_t i = indices.size(); i > 0 && indices[i - 1] >= length; i--) remove(indices[i - 1]);
  }
  sparse->arrayLength = length;
  if (length == wanted) return true;
  return refuse(onRefusal, "Cannot delete property '%' of %", {Value::number(length - 1), array});
}

bool isFastIterableArray(Value value) {
  if (!value.isObject()) return false;
  Object* object = value.asObject();
  if (object->prototype != intrinsic(Intrinsic::ArrayPrototype) || !holds(Protector::ArrayIteration)) return false;
  return roots().arrayMap == object->map() ||
         (object->objectClass() == ObjectClass::Array && !findNamed(object, WELL_KNOWN(iterator)));
}

}  // namespace jsnap

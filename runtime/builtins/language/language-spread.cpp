// The fast path of spread, for iterables whose iteration nobody can observe.
#include <algorithm>

#include "runtime/builtins/realm/core-operations.h"
#include "runtime/objects/ordered-table.h"

namespace jsnap {
namespace {

bool isPlainSet(Value value) {
  if (!value.isObject() || !holds(Protector::CollectionIteration)) return false;
  const Object* object = value.asObject();
  return object->objectClass() == ObjectClass::Set && !object->map()->isDictionary() &&
         object->map()->propertyCount == 0 && Value(object->prototype.get()) == realm()->internal("$SetPrototype");
}

bool makeRoom(Object* array, size_t extra) {
  const size_t needed = array->elements->length + extra;
  if (array->elements->isSparse() || needed > Array::kMaxDenseLength) return false;
  if (needed > array->elements->capacity) reserveElements(array, needed);
  return true;
}

}  // namespace

/// An array literal under construction, and what is spread into it. Gives false, having done nothing, for other
/// iterables.
NATIVE(appendPlainIterable, "$appendPlainIterable", 2, kPure) {
  Object* array = args[0].asObject();
  if (isFastIterableArray(args[1])) {
    TRY(checkElementCount(uint64_t{array->elements->length} + args[1].as<Array>()->length()));
    Elements& source = *args[1].asObject()->elements;
    if (source.isSparse() || !makeRoom(array, source.length)) return Value::boolean(false);
    const std::span<const Value> values = source.span();
    HeapValue* place = array->elements->data() + array->elements->length;
    std::ranges::replace_copy(values, static_cast<Value*>(place), Value::hole(), Value::undefined());
    markCards(place, values.size_bytes());
    if (!values.empty()) array->elements->length += values.size();
    return Value::boolean(true);
  }
  auto* set = args[1].as<OrderedTable>();
  if (!isPlainSet(args[1]) || !makeRoom(array, set->count())) return Value::boolean(false);
  const Value deleted = OrderedTable::deletedKey();
  for (const Value key : set->entries()->elements->span().subspan(OrderedTable::kFirstEntry)) {
    if (key != deleted) appendElement(array, key);
  }
  return Value::boolean(true);
}

}  // namespace jsnap

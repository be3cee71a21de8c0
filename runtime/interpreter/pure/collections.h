// Pure helpers that search arrays, Maps and Sets.
#pragma once

#include <cmath>
#include "runtime/interpreter/pure/pure.h"
#include "runtime/objects/element-search.h"
#include "runtime/objects/ordered-table.h"
#include "runtime/objects/prototype-elements.h"

namespace jsnap::helpers {

/// For an array and a value on which `indexOf` and `includes` agree.
PURE Value indexOfValueSlowly(Value receiver, Value wanted, uint32_t from) {
  const auto* array = dynamicCast<Array>(receiver);
  if (array == nullptr || array->elements->isSparse() || !prototypesLackElements(array) || wanted.isUndefined() ||
      (wanted.isDouble() && std::isnan(wanted.asDouble())))
    return Value::hole();
  const std::span<const Value> values = array->elements->span();
  const auto found = findStrictlyEqual(values.begin() + from, values.end(), wanted);
  return Value::int32(found != values.end() ? static_cast<int32_t>(found - values.begin()) : -1);
}

/// The bits decide, until an element is met that could be equal without them.
PURE Value indexOfValue(Value receiver, Value wanted) {
  const bool isSimple = wanted.isObject() || wanted.isInt32() || wanted.isString();
  if (!isSimple || !receiver.isObject() || roots().arrayMap != receiver.asObject()->map() ||
      !holds(Protector::NoPrototypeElements) || receiver.asObject()->elements->isSparse())
    return indexOfValueSlowly(receiver, wanted, 0);
  const std::span<const Value> values = receiver.asObject()->elements->span();
  for (uint32_t index = 0; index < values.size(); index++) {
    const Value value = values[index];
    if (value == wanted) return Value::int32(static_cast<int32_t>(index));
    if (wanted.isString() ? value.isString() && mayBeEqual(value.asString(), wanted.asString())
                          : wanted.isInt32() && value.isDouble())
      return indexOfValueSlowly(receiver, wanted, index);
  }
  return Value::int32(-1);
}

template <uint32_t kWidth>
PURE HeapValue* findEntrySlowly(OrderedTable* table, Value key) {
  return table->find<kWidth>(key);
}
template <uint32_t kWidth>
[[gnu::always_inline]] inline HeapValue* findEntry(At<OrderedTable> table, Value key) {
  const std::optional<HeapValue*> entry = table.get()->findQuickly<kWidth>(key);
  return entry ? *entry : findEntrySlowly<kWidth>(table.get(), key);
}
PURE Value getFromMap(At<OrderedTable> map, Value key) {
  const HeapValue* entry = findEntry<2>(map, key);
  return entry != nullptr ? Value(entry[1]) : Value::undefined();
}
PURE uint64_t isInMap(At<OrderedTable> map, Value key) { return findEntry<2>(map, key) != nullptr; }
PURE uint64_t isInSet(At<OrderedTable> set, Value key) { return findEntry<1>(set, key) != nullptr; }

}  // namespace jsnap::helpers

#include "runtime/builtins/wasm/library/runtime.h"

namespace jsnap::wasm {
namespace {

TableRecord* tableAt(uint32_t index, InstanceRecord* instance = runningInstance()) {
  return instance->slot(InstanceLayout::table(index)).as<TableRecord>();
}

void fill(TableRecord* table, uint32_t start, uint32_t count, Value value) {
  std::fill_n(table->elements->data() + start, count, value);
}

/// Gives the old size, or -1.
int32_t grow(TableRecord* table, uint32_t count, Value value) {
  const uint32_t size = table->size.payload();
  const auto limit = static_cast<uint32_t>(
      std::min<double>(table->maximum.isUndefined() ? UINT32_MAX : table->maximum.asNumber(), limits::kTableEntries));
  if (!fits(size, count, limit)) return -1;
  if (size + count > table->elements->length) {
    ValueArray* larger = ValueArray::create(std::clamp(size + size / 2, size + count, limit));
    copyValues(larger->data(), table->elements->data(), size);
    table->elements = larger;
  }
  fill(table, size, count, value);
  table->size = Value::number(size + count);
  return static_cast<int32_t>(size);
}

/// The value at `index`, or the default if the caller gave none.
Result<Value> elementFrom(Args args, uint32_t index, ValueType type) {
  const Value fallback = type.family() == kExtern ? Value::undefined() : Value::null();
  return referenceIn(TRY(fromJavaScript(index < args.count ? args[index] : fallback, type)));
}

Result<uint32_t> indexIn(const TableRecord* table, Value index, const char* method) {
  if (index.asNumber() < table->size.asNumber()) return static_cast<uint32_t>(index.asNumber());
  return throwRangeError("WebAssembly.Table.%(): invalid index % into table of size %",
                         {method, index, Value(table->size)});
}

}  // namespace

Result<TableRecord*> createTable(ValueType type, Limits limits, Value initial) {
  TableRecord* table = TableRecord::create();
  table->elements = ValueArray::create(0);
  table->size = Value::int32(0);
  table->maximum = limits.hasMaximum ? Value::number(limits.maximum) : Value::undefined();
  table->type = Value::number(type.bits());
  if (grow(table, limits.initial, initial) < 0)
    return throwRangeError("WebAssembly: a table has at most 10000000 entries");
  return table;
}

bool copyElements(const Running& running, uint32_t to, uint32_t from, uint32_t count, uint32_t table,
                  uint32_t segment) {
  const Segment& source = running.module.elementSegments[segment];
  const bool isDropped = running.instance->data->data()[running.layout.elementsDropped(segment)];
  TableRecord* target = tableAt(table, running.instance);
  if (!fits(from, count, isDropped ? 0 : source.contents.size) || !fits(to, count, target->size.payload()))
    return false;
  for (const Constant element : running.module.elements.subspan(source.contents.start + from, count)) {
    const Value value = referenceIn(evaluate(running, element, source.type));
    target->elements->at(to++) = value;
  }
  return true;
}

bool initTable(uint32_t to, uint32_t from, uint32_t count, uint32_t table, uint32_t segment) {
  return copyElements(Running(), to, from, count, table, segment);
}

void dropElements(uint32_t /*unused*/, uint32_t segment) {
  runningInstance()->data->data()[Running().layout.elementsDropped(segment)] = true;
}

bool copyTable(uint32_t to, uint32_t from, uint32_t count, uint32_t table, uint32_t source) {
  if (!fits(to, count, tableAt(table)->size.payload()) || !fits(from, count, tableAt(source)->size.payload()))
    return false;
  copyValues(tableAt(table)->elements->data() + to, tableAt(source)->elements->data() + from, count);
  return true;
}

int32_t growTable(Value value, uint32_t count, uint32_t table) { return grow(tableAt(table), count, value); }

bool fillTable(uint32_t start, Value value, uint32_t count, uint32_t table) {
  if (!fits(start, count, tableAt(table)->size.payload())) return false;
  fill(tableAt(table), start, count, value);
  return true;
}

/// (wrapper, type, initial, maximum, value?)
NATIVE(initializeTable, "initializeTable", 5, kPure) {
  const ValueType type = typeNamed(args[1]);
  TableRecord* table = TRY(createTable(type, limitsFrom(args[2], args[3]), TRY(elementFrom(args, 4, type))));
  attachWrapper(table->wrapper, table, args[0], "$wasmTable");
  return args[0];
}

NATIVE(sizeOfTable, "sizeOfTable", 1, kPure) { return args[0].as<TableRecord>()->size; }

/// (table, index)
NATIVE(getElement, "getElement", 2, kPure) {
  auto* table = args[0].as<TableRecord>();
  return toJavaScript(slotOf(table->elements->at(TRY(indexIn(table, args[1], "get")))), typeIn(table->type));
}

/// (table, index, value?)
NATIVE(setElement, "setElement", 3, kPure) {
  auto* table = args[0].as<TableRecord>();
  const uint32_t index = TRY(indexIn(table, args[1], "set"));
  table->elements->at(index) = TRY(elementFrom(args, 2, typeIn(table->type)));
  return Value::undefined();
}

/// (table, count, value?)
NATIVE(growTableBy, "growTable", 3, kPure) {
  auto* table = args[0].as<TableRecord>();
  const int32_t size =
      grow(table, static_cast<uint32_t>(args[1].asNumber()), TRY(elementFrom(args, 2, typeIn(table->type))));
  if (size < 0) return throwRangeError("WebAssembly.Table.grow(): failed to grow table by %", {args[1]});
  return Value::int32(size);
}

}  // namespace jsnap::wasm

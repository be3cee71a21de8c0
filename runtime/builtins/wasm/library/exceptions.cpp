// Tags, and exceptions as objects. An exception's contents are a ValueArray: its tag, then a GlobalRecord for each
// value.
#include <alloca.h>

#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/objects/array.h"

namespace jsnap::wasm {
namespace {

TagRecord* runningTag(uint32_t index) { return runningInstance()->slot(Running().layout.tag(index)).as<TagRecord>(); }

template <class Read>
Result<ValueArray*> createContents(TagRecord* tag, Read read) {
  const Types types = tag->signature->signature().parameters;
  ValueArray* contents = ValueArray::create(1 + types.size());
  contents->at(0) = Value::internal(tag);
  for (uint32_t i = 0; i < types.size(); i++) {
    contents->at(1 + i) = Value::internal(createGlobal(types[i], false, TRY(read(i, types[i]))));
  }
  return contents;
}

}  // namespace

TagRecord* createTag(SignatureRecord* signature) {
  TagRecord* tag = TagRecord::create();
  tag->signature = signature;
  return tag;
}

TagRecord* tagIn(Value value) {
  const Value record = recordIn(value, "$wasmTag");
  if (!record.isTrue()) return record.isUndefined() ? nullptr : record.as<TagRecord>();
  // WebAssembly.JSTag is made before this library is opened.
  TagRecord* tag = createTag(signatureFor({&kExternRef, 1}, 1));
  tag->isForAnyValue = Value::boolean(true);
  attachWrapper(tag->wrapper, tag, value, "$wasmTag");
  return tag;
}

Value createException(uint32_t tagIndex) {
  TagRecord* tag = runningTag(tagIndex);
  if (tag->isForAnyValue.isTrue()) return referenceIn(area().overflow[0]);
  // The collector sees the stack.
  auto* values = static_cast<Slot*>(alloca(tag->signature->parameterCount * sizeof(Slot)));
  std::copy_n(area().overflow, tag->signature->parameterCount, values);
  ValueArray* contents = *createContents(tag, [&](uint32_t index, ValueType) -> Result<Slot> { return values[index]; });
  Object* exception = Object::create(realm()->internal("$WasmExceptionPrototype").asObject());
  defineDirectly(exception, privateSlot(atom("$wasmException")), Value::internal(contents));
  return exception;
}

bool unpackException(Value exception, uint32_t tagIndex) {
  const TagRecord* tag = runningTag(tagIndex);
  const Value contents = recordIn(exception, "$wasmException");
  if (contents.isUndefined()) {
    area().overflow[0] = slotOf(exception);
    return tag->isForAnyValue.isTrue();
  }
  const std::span values = contents.as<ValueArray>()->span();
  if (values[0] != Value::internal(tag)) return false;
  std::ranges::transform(values.subspan(1), area().overflow,
                         [](Value value) { return valueOf(value.as<GlobalRecord>()); });
  return true;
}

/// An `exnref` is a box, since null can be thrown too.
Value boxException(Value exception) { return Value::internal(ValueArray::copyOf({&exception, 1})); }

/// (wrapper, an array of the names of types)
NATIVE(initializeTag, "initializeTag", 2, kPure) {
  std::vector<ValueType> types;
  for (const Value name : args[1].asObject()->elements->span()) types.push_back(typeNamed(name));
  TagRecord* tag = createTag(signatureFor(types, types.size()));
  attachWrapper(tag->wrapper, tag, args[0], "$wasmTag");
  return args[0];
}

/// (a Tag, an array of values)
NATIVE(createExceptionContents, "createException", 2, kPure) {
  TagRecord* tag = tagIn(args[0]);
  auto* values = args[1].as<Array>();
  if (tag->isForAnyValue.isTrue())
    return throwTypeError("WebAssembly.Exception(): Argument 0 cannot be WebAssembly.JSTag");
  if (values->length() != tag->signature->parameterCount) {
    return throwTypeError(
        "WebAssembly.Exception(): Number of exception values arguments doesn't match the signature of the tag");
  }
  const auto read = [&](uint32_t index, ValueType type) {
    return fromJavaScript(values->elements->data()[index], type);
  };
  return Value::internal(TRY(createContents(tag, read)));
}

/// (contents, a Tag)
NATIVE(hasTag, "hasTag", 2, kPure) {
  return Value::boolean(args[0].as<ValueArray>()->at(0) == Value::internal(tagIn(args[1])));
}

/// (contents, index)
NATIVE(exceptionValue, "exceptionValue", 2, kPure) {
  const std::span values = args[0].as<ValueArray>()->span().subspan(1);
  if (args[1].asNumber() >= static_cast<double>(values.size())) {
    return throwRangeError("WebAssembly.Exception.getArg(): invalid index argument");
  }
  auto* value = values[static_cast<size_t>(args[1].asNumber())].as<GlobalRecord>();
  return toJavaScript(valueOf(value), typeIn(value->type));
}

}  // namespace jsnap::wasm

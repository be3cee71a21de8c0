// Making typed arrays, and their accessors.
#include "runtime/builtins/binary/typed-array.h"

#include "runtime/builtins/binary/buffer-operations.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"

namespace jsnap {
namespace {

constexpr char kInvalidLength[] = "Invalid typed array length: %";

AtomLiteral nameOf(ElementType type) {
  switch (type) {
#define X(name) \
  case ElementType::name: return #name "Array";
    JSNAP_ELEMENT_TYPES(X)
#undef X
  }
  UNREACHABLE();
}

AtomLiteral prototypeName(ElementType type) {
  switch (type) {
#define X(name) \
  case ElementType::name: return "$" #name "ArrayPrototype";
    JSNAP_ELEMENT_TYPES(X)
#undef X
  }
  UNREACHABLE();
}

Result<TypedArray*> createOverBuffer(ElementType type, Object* prototype, ArrayBuffer* buffer, Value offsetArgument,
                                     Value lengthArgument) {
  const unsigned size = 1 << elementSizeLog2(type);
  const uint64_t offset = TRY(toIndex(offsetArgument, "Start offset is too large: %"));
  if (offset % size != 0)
    return throwRangeError("start offset of % should be a multiple of %", {typedArrayName(type), Value::number(size)});
  const uint64_t length = TRY(toIndex(lengthArgument, kInvalidLength));
  if (buffer->isDetached()) return throwTypeError("Cannot perform Construct on a detached ArrayBuffer");
  if (!lengthArgument.isUndefined()) {
    if (offset + length * size > buffer->size()) return throwRangeError(kInvalidLength, {Value::number(length)});
    return createView(type, buffer, offset, length, prototype);
  }
  if (!buffer->isResizable() && buffer->size() % size != 0)
    return throwRangeError("byte length of % should be a multiple of %", {typedArrayName(type), Value::number(size)});
  if (offset > buffer->size())
    return throwRangeError("Start offset % is outside the bounds of the buffer", {Value::number(offset)});
  const uint32_t rest = buffer->isResizable() ? TypedArray::kTracksLength : (buffer->size() - offset) / size;
  return createView(type, buffer, offset, rest, prototype);
}

bool holdsOnlyNumerics(Array* array) {
  const auto values = array->elements->span();
  return values.size() == array->length() &&
         std::all_of(values.begin(), values.end(), [](Value value) { return value.isNumber() || value.isBigInt(); });
}

Result<TypedArray*> createFromObject(ElementType type, Object* prototype, Object* source) {
  // Converting anything else could change the array, which is to be read first.
  if (!isFastIterableArray(source) || !holdsOnlyNumerics(static_cast<Array*>(source)))
    source = TRY(call(realm()->internal("$listIfIterable"), Value::undefined(), {source})).asObject();
  const uint64_t length = TRY(lengthOfArrayLike(source));
  TypedArray* array = TRY(createTypedArray(type, length, prototype));
  TRY(copyFromArrayLike(array, 0, source, length));
  return array;
}

Result<TypedArray*> createCopy(ElementType type, Object* prototype, TypedArray* source) {
  TypedArray* array = TRY(createTypedArray(type, TRY(validLength(source, "Construct")), prototype));
  TRY(requireSameContent(type, source->type()));
  TRY(copyElements(array, 0, source));
  return array;
}

Result<TypedArray*> constructTypedArray(Args args, ElementType type) {
  if (args.newTarget().isUndefined()) return throwTypeError("Constructor % requires 'new'", {typedArrayName(type)});
  const uint64_t length = args[0].isObject() ? 0 : TRY(toIndex(args[0], kInvalidLength));
  Object* prototype = TRY(prototypeFromConstructor(args.newTarget(), prototypeName(type)));
  if (!args[0].isObject()) return createTypedArray(type, length, prototype);
  if (auto* buffer = ArrayBuffer::cast(args[0])) return createOverBuffer(type, prototype, buffer, args[1], args[2]);
  if (auto* source = dynamicCast<TypedArray>(args[0])) return createCopy(type, prototype, source);
  return createFromObject(type, prototype, args[0].asObject());
}

/// TypedArrayCreateFromCtor with a length.
Result<TypedArray*> createWith(Value constructor, Value length, const char* method) {
  TypedArray* array = TRY(validateTypedArray(TRY(construct(constructor, {length})), method));
  if (currentLength(array) < length.asNumber())
    return throwTypeError("Derived TypedArray constructor created an array which was too small");
  return array;
}

Object* prototypeMadeBy(Value nativeConstructor) {
  return nativeConstructor.as<Function>()->prototypeProperty.asObject();
}

/// `own` is the realm's constructor for the array's type.
Result<Value> speciesOf(TypedArray* array, Value own) {
  const bool isPlain =
      array->prototype == prototypeMadeBy(own) && array->map()->propertyCount == 0 && !array->map()->isDictionary();
  return isPlain && holds(Protector::TypedArrayMethods) ? own : speciesConstructor(array, own);
}

Result<TypedArray*> thisForGetter(Args args, const char* name) {
  if (auto* array = dynamicCast<TypedArray>(args.thisValue())) return array;
  return throwTypeError("Method get TypedArray.prototype.% called on incompatible receiver %",
                        {name, args.thisValue()});
}

}  // namespace

const char* typedArrayName(ElementType type) { return nameOf(type).chars; }

Value typedArrayConstructor(ElementType type) {
  switch (type) {
#define X(name) \
  case ElementType::name: return realm()->internal("$" #name "Array");
    JSNAP_ELEMENT_TYPES(X)
#undef X
  }
  UNREACHABLE();
}

TypedArray* createView(ElementType type, ArrayBuffer* buffer, uint32_t byteOffset, uint32_t length, Object* prototype) {
  if (prototype == nullptr) prototype = realm()->internal(prototypeName(type)).asObject();
  const bool isGrowable = buffer->isResizable() && buffer->isShared();
  const uint8_t variant =
      static_cast<uint8_t>(type) | (buffer->isResizable() && !isGrowable ? TypedArray::kResizable : 0);
  Map* map = rootMap({TypedArray::kClass, 0, alignCell(sizeof(TypedArray)), variant});
  auto* array = static_cast<TypedArray*>(Object::create(map, prototype));
  array->buffer = buffer;
  array->storage = buffer->storage.as<Bytes>();
  array->data = static_cast<int64_t>(reinterpret_cast<uintptr_t>(buffer->bytes().data()) + byteOffset -
                                     reinterpret_cast<uintptr_t>(cageBase));
  array->byteOffset = byteOffset;
  array->declaredLength = length;
  array->lengthLimit = length != TypedArray::kTracksLength ? length : isGrowable ? 0 : ArrayBuffer::kMaxByteLength;
  return array;
}

Result<TypedArray*> createTypedArray(ElementType type, uint64_t length, Object* prototype) {
  return createView(type, TRY(ArrayBuffer::create(length << elementSizeLog2(type))), 0, length, prototype);
}

Result<TypedArray*> createUint8Array(std::span<const uint8_t> bytes, Object* prototype) {
  TypedArray* array = TRY(createTypedArray(ElementType::Uint8, bytes.size(), prototype));
  std::copy(bytes.begin(), bytes.end(), array->fastData());
  return array;
}

Result<TypedArray*> cloneTypedArray(TypedArray* source) { return createCopy(source->type(), nullptr, source); }

Result<uint32_t> validLength(const TypedArray* array, const char* method) {
  if (const auto length = lengthInBounds(array)) return *length;
  return throwTypeError("Cannot perform % on a detached or out-of-bounds ArrayBuffer", {method});
}

Result<TypedArray*> validateTypedArray(Value value, const char* method) {
  auto* array = dynamicCast<TypedArray>(value);
  if (array == nullptr) return throwTypeError("this is not a typed array.");
  TRY(validLength(array, method));
  return array;
}

Result<> requireSameContent(ElementType left, ElementType right) {
  if (holdsBigInts(left) == holdsBigInts(right)) return {};
  return throwTypeError("Cannot mix BigInt and other types, use explicit conversions");
}

Result<TypedArray*> createSpecies(TypedArray* exemplar, uint32_t length, const char* method) {
  const Value own = typedArrayConstructor(exemplar->type());
  const Value species = TRY(speciesOf(exemplar, own));
  if (species == own) return createTypedArray(exemplar->type(), length, prototypeMadeBy(own));
  TypedArray* array = TRY(createWith(species, Value::number(length), method));
  TRY(requireSameContent(array->type(), exemplar->type()));
  return array;
}

Result<> copyElements(TypedArray* target, uint32_t index, TypedArray* source) {
  const ElementType from = source->type();
  const ElementType to = target->type();
  uint8_t* out = bytesOf(target).data() + (size_t{index} << elementSizeLog2(to));
  const bool keepsBits = from == to || (elementSizeLog2(from) == elementSizeLog2(to) && !holdsFloats(from) &&
                                        !holdsFloats(to) && to != ElementType::Uint8Clamped);
  if (!keepsBits && bufferOf(source) == bufferOf(target)) source = TRY(cloneTypedArray(source));
  const ByteSpan in = bytesOf(source);
  if (keepsBits) {
    std::memmove(out, in.data(), in.size());
    return {};
  }
  const uint32_t count = currentLength(source);
  for (uint32_t i = 0; i < count; i++)
    storeBits(to, out, i, bitsFromNumber(to, numberFromBits(from, loadBits(from, in.data(), i))));
  return {};
}

Result<> copyFromArrayLike(TypedArray* target, uint32_t index, Object* source, uint32_t count) {
  const ElementType type = target->type();
  uint32_t done = 0;
  if (source->objectClass() == ObjectClass::Array && !holdsBigInts(type) && index + count <= currentLength(target)) {
    uint8_t* out = bytesOf(target).data();
    for (const Value value : source->elements->span().first(std::min(count, source->elements->length))) {
      if (!value.isNumber()) break;
      storeBits(type, out, index + done++, bitsFromNumber(type, value.asNumber()));
    }
  }
  for (; done < count; done++) TRY(storeElement(target, index + done, TRY(get(source, PropertyKey::index(done)))));
  return {};
}

NATIVE(abstractConstructor, "$TypedArray", 0, kPure | kConstructor) {
  return throwTypeError("Abstract class TypedArray not directly constructable");
}

#define X(name)                                                     \
  NATIVE(construct##name, #name "Array", 3, kPure | kConstructor) { \
    return constructTypedArray(args, ElementType::name);            \
  }
JSNAP_ELEMENT_TYPES(X)
#undef X

NATIVE(typedBuffer, "get $TypedArray.prototype.buffer", 0, kPure) {
  return bufferOf(TRY(thisForGetter(args, "buffer")));
}
NATIVE(typedByteLength, "get $TypedArray.prototype.byteLength", 0, kPure) {
  return Value::number(bytesOf(TRY(thisForGetter(args, "byteLength"))).size());
}
NATIVE(typedByteOffset, "get $TypedArray.prototype.byteOffset", 0, kPure) {
  const TypedArray* array = TRY(thisForGetter(args, "byteOffset"));
  return Value::number(lengthInBounds(array) ? array->byteOffset : 0);
}
NATIVE(typedLength, "get $TypedArray.prototype.length", 0, kPure) {
  return Value::number(currentLength(TRY(thisForGetter(args, "length"))));
}
NATIVE(typedTag, "get $TypedArray.prototype.@@toStringTag", 0, kPure) {
  const auto* array = dynamicCast<TypedArray>(args.thisValue());
  return array != nullptr ? Value(atom(nameOf(array->type()))) : Value::undefined();
}

NATIVE(typedSubarray, "$TypedArray.prototype.subarray", 2, kPure) {
  auto* array = dynamicCast<TypedArray>(args.thisValue());
  if (array == nullptr) return throwTypeError("this is not a typed array.");
  const ElementType type = array->type();
  const uint32_t length = currentLength(array);
  const uint32_t start = TRY(toRelativeIndex(args[0], length, 0));
  const uint32_t end = std::max(start, TRY(toRelativeIndex(args[1], length, length)));
  const bool tracks = array->declaredLength == TypedArray::kTracksLength && args[1].isUndefined();
  const Value parts[] = {bufferOf(array), Value::number(array->byteOffset + (start << elementSizeLog2(type))),
                         tracks ? Value::undefined() : Value::number(end - start)};
  const Value own = typedArrayConstructor(type);
  const Value species = TRY(speciesOf(array, own));
  if (species == own) return createOverBuffer(type, prototypeMadeBy(own), bufferOf(array), parts[1], parts[2]);
  const Value made = TRY(construct(species, std::span(parts, tracks ? 2 : 3), species));
  TRY(requireSameContent(type, TRY(validateTypedArray(made, "%TypedArray%.prototype.subarray"))->type()));
  return made;
}

NATIVE(validTypedArrayLength, "$validTypedArrayLength", 1, kPure) {
  return Value::number(currentLength(TRY(validateTypedArray(args[0], "this operation"))));
}
NATIVE(typedArrayCreate, "$typedArrayCreate", 2, kPure) { return createWith(args[0], args[1], "Construct"); }
NATIVE(typedArraySpeciesCreate, "$typedArraySpeciesCreate", 2, kPure) {
  return createSpecies(args[0].as<TypedArray>(), static_cast<uint32_t>(args[1].asNumber()), "Construct");
}
NATIVE(typedArrayClone, "$typedArrayClone", 1, kPure) {
  return cloneTypedArray(TRY(validateTypedArray(args[0], "this operation")));
}

}  // namespace jsnap

#include "compiler/builder/buffer-access.h"

#include "compiler/builder/bigints.h"
#include "runtime/objects/element-bits.h"

namespace jsnap::compiler {

using lir::Storage;

Field BufferAccess::field() const {
  const auto integer = [](Storage storage, int64_t low, int64_t high) {
    return Field{0, storage, Rep::Int32, kBuffers, 0, Type::range(low, high)};
  };
  switch (type_) {
    case ElementType::Int8: return integer(Storage::I8, INT8_MIN, INT8_MAX);
    case ElementType::Uint8:
    case ElementType::Uint8Clamped: return integer(Storage::U8, 0, UINT8_MAX);
    case ElementType::Int16: return integer(Storage::I16, INT16_MIN, INT16_MAX);
    case ElementType::Uint16: return integer(Storage::U16, 0, UINT16_MAX);
    case ElementType::Int32:
    case ElementType::Uint32: return integer(Storage::U32, INT32_MIN, INT32_MAX);
    case ElementType::Float32: return {0, Storage::F32, Rep::Float64, kBuffers, 0, Type::kNumber};
    case ElementType::Float64: return {0, Storage::F64, Rep::Float64, kBuffers, 0, Type::kNumber};
    case ElementType::BigInt64:
    case ElementType::BigUint64: return rawField();
    case ElementType::Float16: break;
  }
  UNREACHABLE();
}

Field BufferAccess::rawField() const {
  constexpr Storage kBySize[] = {Storage::U8, Storage::U16, Storage::U32, Storage::U64};
  return {0, kBySize[elementSizeLog2(type_)], Rep::Tagged, kBuffers};
}

Node* BufferAccess::convert(Node* value, FastPath& path, bool mayExit) const {
  if (holdsBigInts(type_)) {
    path.require(g_.isType(value, Type::kBigInt), ExitReason::WrongType);
    return lowWordOf(g_, value);
  }
  if (!mayExit) path.require(g_.isType(value, Type::kNumber), ExitReason::NotNumber, Likelihood::Expected);
  Node* number = g_.checkNumber(value);
  if (holdsFloats(type_)) return number;
  return g_.pure(type_ == ElementType::Uint8Clamped ? Op::ClampFloat64 : Op::WrapFloat64, {number});
}

Node* BufferAccess::valueOf(Node* element) const {
  if (holdsBigInts(type_)) return bigIntOfWord(g_, element, type_ == ElementType::BigInt64);
  if (holdsFloats(type_)) return g_.box(g_.pure(Op::Float64Canonical, {element}));
  return g_.box(type_ == ElementType::Uint32 ? g_.pure(Op::Uint32ToFloat64, {element}) : element);
}

Node* BufferAccess::load(Node* data, Node* index) const { return valueOf(g_.loadIndexed(data, index, field())); }

void BufferAccess::store(Node* data, Node* index, Node* converted) const {
  g_.storeIndexed(data, index, field(), converted);
}

Node* BufferAccess::loadBigEndian(Node* place) const {
  Node* swapped = g_.pure(Op::WordSwapBytes, {g_.loadIndexed(place, g_.int32(0), rawField())});
  Node* bits = g_.pure(field().type.min < 0 ? Op::WordShiftRight : Op::WordShiftRightUnsigned, {swapped, unusedBits()});
  if (holdsFloats(type_)) return valueOf(g_.pure(Op::FloatOfBits, {bits}, type_ == ElementType::Float32));
  return valueOf(holdsBigInts(type_) ? bits : g_.pure(Op::WordLow, {bits}));
}

void BufferAccess::storeBigEndian(Node* place, Node* converted) const {
  Node* bits = holdsBigInts(type_)  ? converted
               : holdsFloats(type_) ? g_.pure(Op::BitsOfFloat, {converted}, type_ == ElementType::Float32)
                                    : g_.pure(Op::Int32ToWord, {converted});
  Node* swapped = g_.pure(Op::WordSwapBytes, {g_.pure(Op::WordShiftLeft, {bits, unusedBits()})});
  g_.storeIndexed(place, g_.int32(0), rawField(), swapped);
}

}  // namespace jsnap::compiler

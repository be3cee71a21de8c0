// Typed arrays and DataView.
#include "compiler/builder/buffer-access.h"
#include "compiler/builder/intrinsics/intrinsics.h"

namespace jsnap::compiler {

struct BinaryIntrinsics : Intrinsics {
  /// For DataView, which has checked the bounds.  Indexed loads are never hoisted from their checks.
  template <bool kStores>
  Node* accessBytes() const {
    const auto type = static_cast<ElementType>(argument(2)->int32());
    if (!argument(2)->isConstant() || !BufferAccess::supports(type)) return nullptr;
    const BufferAccess access(g, type);
    Node* start = f.typedData(argument(0));
    Node* place = g.pure(Op::WordAdd, {start, g.pure(Op::Int32ToWord, {int32Argument(1)})});
    Node* value = kStores ? access.convert(argument(4), path, path.exits()) : nullptr;
    Label littleEndian;
    g.jumpIf(f.truthy(argument(3)), littleEndian);
    if (kStores) access.storeBigEndian(place, value);
    path.finish(kStores ? g.undefined() : access.loadBigEndian(place));
    g.bind(littleEndian);
    if (kStores) access.store(place, g.int32(0), value);
    return kStores ? g.undefined() : access.load(place, g.int32(0));
  }

  Node* isTyped() const { return hasClass(argument(0), ObjectClass::TypedArray); }
  Node* isView() const {
    finishIf(g.negate(g.isType(argument(0), Type::kObject)), Value::boolean(false));
    finishIf(isTyped(), Value::boolean(true));
    return hasClass(argument(0), ObjectClass::DataView);
  }

  Node* variantOf(Node* array) const { return g.load(g.load(array, fields::kMap), fields::kMapVariant); }
  /// Of a typed array that is not empty, and whose buffer can neither shrink nor have been detached.
  Node* fixedLength(Node* array) const {
    if (!g.assume(Protector::NoDetachedBuffers)) return nullptr;
    expectClass(array, ObjectClass::TypedArray);
    expect(g.negate(g.hasBits(variantOf(array), TypedArray::kResizable)));
    Node* limit = g.load(array, fields::kTypedLengthLimit);
    expect(g.pure(Op::Int32Less, {g.int32(0), limit}));
    return limit;
  }
  Node* validLength() const { return fixedLength(argument(0)); }
  Node* length() const { return fixedLength(site.receiver); }
  Node* byteOffset() const {
    return fixedLength(site.receiver) != nullptr ? g.load(site.receiver, fields::kTypedOffset) : nullptr;
  }
  Node* byteLength() const {
    Node* count = length();
    if (count == nullptr) return nullptr;
    int32_t shifts = 0;  // Two bits for each type.
    for (int type = 0; type <= static_cast<int>(ElementType::BigUint64); type++)
      shifts |= static_cast<int32_t>(elementSizeLog2(static_cast<ElementType>(type))) << 2 * type;
    Node* place = g.pure(Op::Int32ShiftLeft, {variantOf(site.receiver), g.int32(1)});
    Node* shift = g.pure(Op::Int32And, {g.pure(Op::Int32ShiftRight, {g.int32(shifts), place}), g.int32(3)});
    return g.pure(Op::Int32ShiftLeft, {count, shift});
  }
  Node* buffer() const {
    expectClass(site.receiver, ObjectClass::TypedArray);
    return g.load(site.receiver, fields::kTypedBuffer);
  }
};

std::span<const IntrinsicRow> binaryIntrinsics() {
  using Family = BinaryIntrinsics;
  static constexpr IntrinsicRow kRows[] = {
      {"$hasTypedElements", buildBy<&Family::isTyped>},
      {"$loadBytes", buildBy<&Family::accessBytes<false>>},
      {"$storeBytes", buildBy<&Family::accessBytes<true>>},
      {"$validTypedArrayLength", buildBy<&Family::validLength>},
      {"ArrayBuffer.isView", buildBy<&Family::isView>},
      {"get $TypedArray.prototype.buffer", buildBy<&Family::buffer>},
      {"get $TypedArray.prototype.byteLength", buildBy<&Family::byteLength>},
      {"get $TypedArray.prototype.byteOffset", buildBy<&Family::byteOffset>},
      {"get $TypedArray.prototype.length", buildBy<&Family::length>},
  };
  return kRows;
}

}  // namespace jsnap::compiler

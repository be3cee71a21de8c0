#include "runtime/builtins/wasm/library/format/byte-reader.h"

#include "runtime/base/utf8-sequences.h"

namespace jsnap::wasm {

void ByteReader::fail(std::string_view message) const { throw ModuleError{std::string(message), position()}; }

void ByteReader::failIndex(const char* what, uint32_t index) const {
  fail(std::string("unknown ") + what + " " + std::to_string(index));
}

uint64_t ByteReader::unsignedNumber(unsigned bits) {
  uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const uint8_t next = byte();
    require(bits - shift > 7 || next >> (bits - shift) == 0, "an integer is too long or too large");
    value |= uint64_t{next & 0x7fU} << shift;
    if (next < 0x80) return value;
  }
}

int64_t ByteReader::longSignedNumber(unsigned bits) {
  uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const uint8_t next = byte();
    const int64_t part = static_cast<int8_t>(next << 1) >> 1;
    if (bits - shift <= 7) {
      const int64_t unused = part >> (bits - shift - 1);
      require(next < 0x80 && (unused == 0 || unused == -1), "an integer is too long or too large");
    }
    if (next < 0x80) return static_cast<int64_t>(value | static_cast<uint64_t>(part) << shift);
    value |= uint64_t{next & 0x7fU} << shift;
  }
}

uint32_t ByteReader::count(size_t limit, const char* what) {
  const uint32_t value = u32();
  if (value > limit) fail(std::string("too many ") + what + ": the limit is " + std::to_string(limit));
  require(value <= remaining(), "unexpected end: a count is out of bounds");
  return value;
}

Range ByteReader::name() {
  const Range range = skip(u32());
  for (std::span text = module_.bytes.subspan(range.start, range.size); !text.empty();) {
    const size_t size = utf8SequenceSize(text);
    require(size != 0, "a name is not UTF-8");
    text = text.subspan(size);
  }
  return range;
}

uint32_t ByteReader::heapType(uint32_t self) {
  const bool isShort = peek() < 0x80;
  const int64_t code = signedNumber(33);
  if (code >= 0) {
    if (code == self && self != ModuleFacts::kAbsent) return kSelf;
    if (code >= std::ssize(module_.types)) failIndex("type", code);
    return module_.types[code].id;
  }
  switch (isShort ? code & 0x7f : 0) {
    case 0x69: return kExn;
    case 0x6f: return kExtern;
    case 0x70: return kFunc;
    case 0x72: return kNoExtern;
    case 0x73: return kNoFunc;
    case 0x74: return kNoExn;
    case 0x6a:
    case 0x6b:
    case 0x6c:
    case 0x6d:
    case 0x6e:
    case 0x71: refuseGc();
    default: fail("malformed type");
  }
}

ValueType ByteReader::valueType(uint32_t self) {
  constexpr uint8_t kI32 = 0x7f;
  constexpr uint8_t kV128 = 0x7b;
  constexpr uint8_t kRef = 0x64;
  constexpr uint8_t kNullableRef = 0x63;
  const uint8_t code = peek();
  require(code >= kNullableRef && code <= kI32, "malformed type");
  if (code >= kV128) return static_cast<ValueType::Kind>(ValueType::I32 + kI32 - byte());
  if (code <= kRef) byte();
  return {code == kRef ? ValueType::Ref : ValueType::NullableRef, heapType(self)};
}

ValueType ByteReader::referenceType() {
  const ValueType type = valueType();
  require(type.isReference(), "malformed reference type");
  return type;
}

}  // namespace jsnap::wasm

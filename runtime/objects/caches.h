// Inline caches, which are also the optimizer's feedback, and the cell that describes machine code.
#pragma once

#include <algorithm>
#include <array>
#include "runtime/objects/function.h"

namespace jsnap {

enum class CacheKind : uint8_t {
  Empty,
  // For receivers with `map`. Primitives have stand-in maps.
  InlineField,     // In inline slot `index`.
  OutOfLineField,  // In out-of-line slot `index`.
  OwnAccessor,     // The Accessor is in slot `index`.
  ArrayLength,
  StringLength,
  FunctionPrototype,
  Add,  // A store adds slot `index` and goes to the map `target`.
  // For receivers with `map` and `prototype`; `target` is a PropertyCell. A snapshot leaves both null
  // for a prototype that is born at run time.
  Inherited,
  // For any receiver.
  SameSlot,         // Several maps, most with the name in inline slot `index`; see Map::inlineKeys.
  DictionaryField,  // Dictionaries, last seen with the name in entry `index`, or else as in Inherited.
  Polymorphic,      // `target` is a Caches of entries of the kinds above.
  Megamorphic,
  Global,  // `target` is the PropertyCell.
  // Calls. `index` counts them, up to its limit.
  // Where the one code is that of `call`, `apply` or bound functions, the second is the one that they have called.
  OneClosure,  // `target` is the FunctionCode and `prototype` the Function.
  OneCode,
  TwoCodes,
  ManyCodes,
  // `target` is the only name that a keyed access has seen; `map` is the typed array's map.
  Key,
  // `target` is the map of an object literal.
  Literal,
  // Only in the tables.
  FunctionName,
  FunctionLength,
};

/// Whether a receiver that matches such an entry has the property itself.
constexpr bool provesOwnProperty(CacheKind kind) {
  using enum CacheKind;
  return kind == InlineField || kind == OutOfLineField || kind == OwnAccessor || kind == ArrayLength ||
         kind == StringLength || kind == FunctionPrototype || kind == SameSlot;
}

struct Cache {
  enum Flags : uint8_t {
    kSawAccessor = 1,  // Or anything else that runs JavaScript.
    kSawPrimitive = 2,
    kSawOtherSlot = 4,  // SameSlot has missed.
    kIncomplete = 8,    // It has seen receivers that no entry describes, or passed calls on to several functions.
  };
  Field<Map> map;
  Field<Object> prototype;
  Field<Cell> target;
  CacheKind kind;
  uint8_t flags;
  uint16_t index;

  /// A call's cache keeps it in place of a map.
  FunctionCode* secondCode() const { return map ? atOffset<FunctionCode>(map.offset) : nullptr; }
  void setSecondCode(const FunctionCode* code) { map = code != nullptr ? atOffset<Map>(offsetOf(code)) : nullptr; }
};

inline constexpr uint32_t kMaxPolymorphism = 4;

struct Caches : Cell {
  static constexpr CellKind kKind = CellKind::Caches;
  uint32_t count;
  union {
    struct {
      uint32_t calls;       // Entries into the interpreter.
      uint32_t iterations;  // Loop back edges taken in it.
    };
    uint16_t hits[kMaxPolymorphism];  // Of the entries of a polymorphic load.
  };

  static Caches* create(uint32_t count) {
    auto* caches = allocateCell<Caches>(size_t{count} * sizeof(Cache));
    caches->count = count;
    return caches;
  }
  Cache* data() { return reinterpret_cast<Cache*>(this + 1); }
  std::span<Cache> span() { return {data(), count}; }
  /// The entries of a polymorphic site, the most used first.
  std::array<Cache, kMaxPolymorphism> byUse() {
    std::array<uint32_t, kMaxPolymorphism> order{0, 1, 2, 3};
    std::ranges::sort(order, {}, [&](uint32_t index) { return std::pair(-hits[index], index); });
    return {data()[order[0]], data()[order[1]], data()[order[2]], data()[order[3]]};
  }
};

/// Machine code holds cage offsets, so no snapshot is compacted after its code is compiled.
struct MachineCode : Cell {
  static constexpr CellKind kKind = CellKind::MachineCode;
  static constexpr uint32_t kWholeFunction = UINT32_MAX;
  enum : uint32_t { kInvalid = 1 << 8, kFromSnapshot = 1 << 9, kRetired = 1 << 10, kFinal = 1 << 11 };
  uint32_t start;  // In the code space.
  uint32_t size;
  uint32_t loopOffset;  // The bytecode offset of the loop that it enters, or kWholeFunction.
  Field<FunctionCode> function;
  Field<MachineCode> next;
  Field<ValueArray> constants;  // Every cell that the code or its records name.
  Field<Bytes> records;         // See deopt-records.h.
  Field<Bytes> assumptions;     // Sorted 64-bit Assumptions.
  uint32_t exits;
  uint32_t samples;
};

}  // namespace jsnap

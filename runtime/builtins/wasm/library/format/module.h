// What a module declares. Its tables hold no pointers, so that they can be packed into one block that a snapshot keeps.
// Positions count from the module's first byte.
#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "runtime/builtins/wasm/library/format/types.h"

namespace jsnap::wasm {

/// A range of bytes, or of the rows of another table.
struct Range {
  uint32_t start = 0;
  uint32_t size = 0;

  uint32_t end() const { return start + size; }
};

struct FunctionType {
  uint32_t id;
  uint32_t first;  // In Module::typeLists: the parameters, then the results.
  uint32_t parameterCount;
  uint32_t resultCount;
};

struct FunctionDeclaration {
  uint32_t type;
  Range body;
  uint32_t isReferenced;  // Outside any function, which `ref.func` asks for.
};

/// A constant expression. Nearly all are one instruction with a 32-bit operand, and need not be read again.
struct Constant {
  enum Kind : uint32_t { Absent, Int32, Null, Function, Expression };
  Kind kind = Absent;
  uint32_t value = 0;  // For an Expression, its position.
};

struct Limits {
  uint32_t initial;
  uint32_t maximum;
  uint16_t hasMaximum;
  uint16_t isShared;
};

struct TableDeclaration {
  ValueType type;
  Limits limits;
  Constant initial;
};

struct GlobalDeclaration {
  ValueType type;
  uint16_t isMutable;
  uint16_t isVisible;  // Imported or exported.
  Constant initial;
};

enum class ExternalKind : uint32_t { Function, Table, Memory, Global, Tag };

struct Export {
  Range name;
  ExternalKind kind;
  uint32_t index;
};

struct Import : Export {
  Range module;
};

struct Segment {
  enum Mode : uint32_t { Active, Passive, Declarative };
  Mode mode;
  uint32_t target;  // A table or a memory.
  Constant offset;
  Range contents;  // Bytes, or rows of Module::elements.
  ValueType type;
};

struct CustomSection {
  Range name;
  Range contents;
};

// Imports come first in each table.
#define JSNAP_WASM_MODULE_TABLES(X) \
  X(FunctionType, types)            \
  X(ValueType, typeLists)           \
  X(FunctionDeclaration, functions) \
  X(TableDeclaration, tables)       \
  X(Limits, memories)               \
  X(GlobalDeclaration, globals)     \
  X(uint32_t, tags)                 \
  X(Import, imports)                \
  X(Export, exports)                \
  X(Segment, elementSegments)       \
  X(Constant, elements)             \
  X(Segment, dataSegments)          \
  X(CustomSection, customSections)

struct ModuleFacts {
  static constexpr uint32_t kAbsent = UINT32_MAX;
  std::array<uint32_t, 5> importCounts{};  // By ExternalKind.
  uint32_t start = kAbsent;
  uint32_t dataCount = kAbsent;
};

/// A view of a module's bytes and tables.
struct Module : ModuleFacts {
  std::span<const uint8_t> bytes;
#define X(Row, name) std::span<const Row> name;
  JSNAP_WASM_MODULE_TABLES(X)
#undef X

  Module() = default;
  /// `packed` is what decodeModule gave for these bytes.
  Module(std::span<const uint8_t> moduleBytes, const uint32_t* packed) : bytes(moduleBytes) {
    std::memcpy(static_cast<ModuleFacts*>(this), packed, sizeof(ModuleFacts));
    packed += sizeof(ModuleFacts) / sizeof *packed;
#define X(Row, name)                                          \
  name = {reinterpret_cast<const Row*>(packed + 1), *packed}; \
  packed += 1 + name.size_bytes() / sizeof *packed;
    JSNAP_WASM_MODULE_TABLES(X)
#undef X
  }

  uint32_t importCount(ExternalKind kind) const { return importCounts[static_cast<size_t>(kind)]; }
  Signature signature(uint32_t type) const {
    const FunctionType& row = types[type];
    return {typeLists.subspan(row.first, row.parameterCount),
            typeLists.subspan(row.first + row.parameterCount, row.resultCount)};
  }
  Signature signatureOf(uint32_t function) const { return signature(functions[function].type); }
  uint32_t typeIdOf(uint32_t function) const { return types[functions[function].type].id; }
  std::string_view text(Range range) const {
    return {reinterpret_cast<const char*>(bytes.data()) + range.start, range.size};
  }
};

/// Thrown for a module that is malformed or invalid.
struct ModuleError {
  std::string message;
  uint32_t position;
};

/// Gives the number of the function type whose parameters and results follow each other in `types`.
using IdentifyType = uint32_t (*)(Types types, uint32_t parameterCount);

/// Checks everything but the bodies of the functions, and gives the packed tables. The bytes are within their limit.
std::vector<uint32_t> decodeModule(std::span<const uint8_t> bytes, IdentifyType identify);
/// Throws for the first body that is invalid. A large module takes several threads.
void validateFunctions(const Module& module);

/// From the name section; empty if that has none.
std::string_view moduleName(const Module& module);
std::string_view functionName(const Module& module, uint32_t function);

}  // namespace jsnap::wasm

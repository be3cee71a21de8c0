// What is known of each opcode, made from the rows in opcode-rows.h and vector-opcode-rows.h.
#pragma once

#include <array>
#include <string_view>

#include "runtime/builtins/wasm/library/format/opcode-rows.h"
#include "runtime/builtins/wasm/library/format/types.h"
#include "runtime/builtins/wasm/library/format/vector-opcode-rows.h"

/// X(code, name, form, size, types, lowering). `size` is that of a constant, an access or a lane, in bytes. `types`
/// has a letter for each operand, a colon and one for the result: i, l, f, d and v are i32, i64, f32, f64 and v128.
/// `lowering` is what the compiler does; see compiler/wasm/function-compiler.cpp.
#define JSNAP_WASM_OPCODES(X) JSNAP_WASM_SCALAR_OPCODES(X) JSNAP_WASM_VECTOR_OPCODES(X)

// clang-format off
#define JSNAP_WASM_CONTROL_FORMS(X) \
  X(Block) X(Loop) X(If) X(Try) X(TryTable) X(Else) X(Catch) X(CatchAll) X(Delegate) X(End) X(Unreachable) X(Branch) \
  X(BranchIf) X(BranchTable) X(BranchOnNull) X(BranchOnNonNull) X(Return) X(Throw) X(ThrowReference) X(Rethrow)
#define JSNAP_WASM_CALL_FORMS(X) X(Call) X(CallIndirect) X(CallReference) X(TailCall) X(TailCallIndirect) X(TailCallReference)
#define JSNAP_WASM_REFERENCE_FORMS(X) X(RefNull) X(RefIsNull) X(RefAsNonNull) X(RefFunc)
#define JSNAP_WASM_STORE_FORMS(X) \
  X(GlobalGet) X(GlobalSet) X(TableGet) X(TableSet) X(TableFill) X(Table) X(TableCopy) X(TableInit) X(ElementDrop) \
  X(Memory) X(MemoryCopy) X(MemoryInit) X(DataDrop)

namespace jsnap::wasm {

/// Which immediates an instruction has, and how it is validated beyond the types in its row.
enum class Form : uint8_t {
  Unknown, Gc, Plain, Integer, Float, Vector, Shuffle, Lane, Access, Atomic, LaneAccess, Fence,
  LocalGet, LocalSet, LocalTee, Drop, Select, TypedSelect,
#define X(name) name,
  JSNAP_WASM_CONTROL_FORMS(X) JSNAP_WASM_CALL_FORMS(X) JSNAP_WASM_REFERENCE_FORMS(X) JSNAP_WASM_STORE_FORMS(X)
#undef X
};
// clang-format on

constexpr bool isTailCall(Form form) {
  return form == Form::TailCall || form == Form::TailCallIndirect || form == Form::TailCallReference;
}

struct Opcode {
  Form form = Form::Unknown;
  uint8_t size = 0;
  uint8_t operandCount = 0;
  std::array<ValueType::Kind, 3> operands{};
  ValueType::Kind result = ValueType::Bottom;
  const char* name = "";
};

namespace op {

inline constexpr uint32_t kGcPrefix = 0xfb;
// The codes of the instructions that have the prefix 0xfc, 0xfd and 0xfe start here.
inline constexpr uint32_t kBulk = 0x100;
inline constexpr uint32_t kVector = 0x120;
inline constexpr uint32_t kAtomic = 0x240;
inline constexpr uint32_t kUnknown = 0x290;

constexpr uint32_t prefixed(uint32_t prefix, uint32_t number) {
  constexpr std::array kStarts{kBulk, kVector, kAtomic, kUnknown, kUnknown};
  const uint32_t group = prefix - (kGcPrefix + 1);
  return number < kStarts[group + 1] - kStarts[group] ? kStarts[group] + number : kUnknown;
}

}  // namespace op

inline constexpr std::array<Opcode, op::kUnknown + 1> kOpcodes = [] {
  using namespace op;
  std::array<Opcode, kUnknown + 1> table{};
  const auto add = [&](uint32_t code, const char* name, Form form, uint8_t size, std::string_view types) {
    const auto kindOf = [](char letter) {
      return static_cast<ValueType::Kind>(std::string_view(" ilfdv").find(letter));
    };
    Opcode& opcode = table[code] = {.form = form, .size = size, .name = name};
    for (const char letter : types.substr(0, types.find(':'))) opcode.operands[opcode.operandCount++] = kindOf(letter);
    if (!types.ends_with(':')) opcode.result = kindOf(types.back());
  };
#define X(code, name, form, size, types, ...) add(code, name, Form::form, size, types);
  JSNAP_WASM_OPCODES(X)
#undef X
  return table;
}();

namespace op {

consteval uint32_t named(std::string_view name) {
  uint32_t code = 0;
  while (kOpcodes[code].name != name) code++;
  return code;
}

inline constexpr uint32_t kEnd = named("end");
inline constexpr uint32_t kRefNull = named("ref.null");
inline constexpr uint32_t kRefFunc = named("ref.func");
inline constexpr uint32_t kI32Const = named("i32.const");

/// Whether it may be in a constant expression.
constexpr bool isConstant(uint32_t code) {
  switch (kOpcodes[code].form) {
    case Form::Integer:
    case Form::Float:
    case Form::Vector:
    case Form::GlobalGet:
    case Form::RefNull:
    case Form::RefFunc:
    case Form::End: return true;
    default:
      return (code >= named("i32.add") && code <= named("i32.mul")) ||
             (code >= named("i64.add") && code <= named("i64.mul"));
  }
}

}  // namespace op
}  // namespace jsnap::wasm

// What every handler of the interpreter is made of. Each bytecode is a small function that ends by
// tail-calling the next one's, with the interpreter's state in argument registers. A fast path
// calls nothing else; it tail-calls a slow handler, so that it needs no frame.
#pragma once

#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/operations.h"

namespace jsnap::handlers {

struct Table;
#define HANDLER_PARAMETERS                                                                          \
  [[maybe_unused]] uint8_t *pc, [[maybe_unused]] Value *r, [[maybe_unused]] const Value *constants, \
      [[maybe_unused]] Cache *caches, [[maybe_unused]] const Table *table
#define HANDLER __attribute__((preserve_none)) Value
using Handler = Value(__attribute__((preserve_none)) *)(HANDLER_PARAMETERS);
struct Table {
  Handler handlers[static_cast<size_t>(Opcode::Count)];
};

template <Opcode kOp, unsigned kIndex>
[[gnu::always_inline]] inline auto operand(const uint8_t* pc) {
  constexpr char kKind = operandsOf(kOp)[kIndex];
  constexpr unsigned kOffset = operandOffset(kOp, kIndex);
  std::conditional_t<operandSize(kKind) == 2, uint16_t,
                     std::conditional_t<kKind == 'j' || kKind == 'i', int32_t, uint32_t>>
      value;
  std::memcpy(&value, pc + kOffset, sizeof value);
  return value;
}

template <Opcode kOp>
inline constexpr unsigned kFixedSize = fixedSize(kOp);

template <Opcode kOp>
[[gnu::always_inline]] inline std::span<const uint16_t> listOf(const uint8_t* pc) {
  const auto* first = reinterpret_cast<const uint16_t*>(pc + kFixedSize<kOp>);
  return {first, first[-1]};
}

template <Opcode kOp>
[[gnu::always_inline]] inline uint8_t* after(uint8_t* pc) {
  if constexpr (hasList(kOp)) return pc + kFixedSize<kOp> + listOf<kOp>(pc).size_bytes();
  return pc + kFixedSize<kOp>;
}

/// Writes only what is new, so that a snapshot's page stays shared.
[[gnu::always_inline]] inline void observe(uint8_t* pc, uint8_t seen) {
  if ((pc[1] & seen) != seen) [[unlikely]]
    pc[1] |= seen;
}

inline uint8_t hintFor(Value value) {
  if (value.isNumber()) return value.isInt32() ? hint::kInt32 : hint::kDouble;
  if (value.isString()) return hint::kString;
  return value.isOddball() ? hint::kOddball : value.isBigInt() ? hint::kOther : hint::kObject;
}

/// Finds the handler of the pending exception, from the current frame's saved pc.
HANDLER unwind(HANDLER_PARAMETERS);
/// Makes the call that is written in the next frame.
HANDLER enterSlowly(HANDLER_PARAMETERS);

/// Writes a call's header into the next frame, and gives its registers for the caller to fill.
[[gnu::always_inline]] inline Value* beginCall(uint8_t* pc, Value* r, uint8_t* returnPc, uint16_t result,
                                               uint32_t count, uint32_t newTarget = 0) {
  Frame::of(r)->pc = offsetOf(pc);
  Frame* frame = nextFrame();
  frame->caller = offsetOf(Frame::of(r));
  frame->returnPc = offsetOf(returnPc);
  frame->result = result;
  frame->argumentCount = count;
  frame->newTarget = newTarget;
  return frame->registers();
}

}  // namespace jsnap::handlers

// These expect the handler's parameters, and `kOp`, in scope.
#define OPERAND(index) operand<kOp, index>(pc)
#define REGISTER(index) r[OPERAND(index)]
#define GO(...) [[clang::musttail]] return __VA_ARGS__(pc, r, constants, caches, table)
#define DISPATCH() GO(table->handlers[*pc])
#define NEXT()           \
  do {                   \
    pc = after<kOp>(pc); \
    DISPATCH();          \
  } while (false)
#define FINISH(...)                     \
  do {                                  \
    const Value finished = __VA_ARGS__; \
    REGISTER(0) = finished;             \
    NEXT();                             \
  } while (false)
/// As TRY, but it records the place first and unwinds on failure.
#define ATTEMPT(...)                      \
  ({                                      \
    Frame::of(r)->pc = offsetOf(pc);      \
    const auto attempted = (__VA_ARGS__); \
    if (attempted.threw()) [[unlikely]]   \
      GO(unwind);                         \
    *attempted;                           \
  })
/// Makes `frame` the running one; the caller sets the pc.
#define SWITCH_TO(next, code)                                         \
  do {                                                                \
    vm().activation->frame = (next);                                  \
    r = (next)->registers();                                          \
    constants = static_cast<const Value*>((code)->constants->data()); \
    caches = (code)->caches->data();                                  \
  } while (false)

/// Opens the body of one opcode's handler.
#define OPCODE(name)              \
  template <Opcode kOp>           \
    requires(kOp == Opcode::name) \
  HANDLER handle(HANDLER_PARAMETERS)
/// The same for a run of opcodes.
#define OPCODES(first, last)                              \
  template <Opcode kOp>                                   \
    requires(kOp >= Opcode::first && kOp <= Opcode::last) \
  HANDLER handle(HANDLER_PARAMETERS)
#define SLOW_HANDLER(name) \
  template <Opcode kOp>    \
  [[gnu::noinline]] HANDLER name(HANDLER_PARAMETERS)

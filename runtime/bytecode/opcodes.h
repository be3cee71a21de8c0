// Every bytecode. Registers 0 and 1 hold the callee and `this`, and are not assigned except by
// CoerceThis and RestoreRegisters; the parameters follow, and the rest start as undefined.
//
// Operands, in order:
//   d  the register written, after every read and only on success    s  a register read
//   k  a constant's index       c  a cache's index      C  the first of two caches
//   i  an int32                 n  a 16-bit number      j  a jump, in bytes from this instruction
//   l  a count and that many registers read
//
// Control flow is structured: only Loop jumps backward, to a LoopHeader; each LoopHeader has exactly
// one Loop; loops nest; and nothing enters a loop but through its header. A resumed coroutine
// therefore reaches its place by a Switch at the start and one after each enclosing LoopHeader.
// An exception goes forward, to a handler whose range covers the instruction.
#pragma once

#include <cstdint>

// A conditional jump is taken when its test gives its `n`, 1 or 0.
#define JSNAP_OPCODES(X)                                                                                          \
  X(Move, "ds")                                                                                                   \
  X(LoadConstant, "dk")                                                                                           \
  X(LoadInt, "di")                                                                                                \
  X(LoadOddball, "dn")      /* A Value::Oddball. */                                                               \
  X(LoadNewTarget, "d")     /* In a resumed coroutine, its frame array. */                                        \
  X(CoerceThis, "")         /* Sloppy mode's, in register 1. */                                                   \
  X(CheckInitialized, "sk") /* A ReferenceError that names the constant, for the hole. */                         \
  X(Add, "dss")             /* From here to ShiftRightUnsigned in the order of Arithmetic. */                     \
  X(Subtract, "dss")                                                                                              \
  X(Multiply, "dss")                                                                                              \
  X(Divide, "dss")                                                                                                \
  X(Remainder, "dss")                                                                                             \
  X(Exponentiate, "dss")                                                                                          \
  X(BitAnd, "dss")                                                                                                \
  X(BitOr, "dss")                                                                                                 \
  X(BitXor, "dss")                                                                                                \
  X(ShiftLeft, "dss")                                                                                             \
  X(ShiftRight, "dss")                                                                                            \
  X(ShiftRightUnsigned, "dss")                                                                                    \
  X(Negate, "ds")                                                                                                 \
  X(BitNot, "ds")                                                                                                 \
  X(Increment, "ds") /* Both convert as ToNumeric does. */                                                        \
  X(Decrement, "ds")                                                                                              \
  X(ToNumeric, "ds")                                                                                              \
  X(ToNumber, "ds")                                                                                               \
  X(ToString, "ds")                                                                                               \
  X(ToPropertyKey, "ds") /* A string or a symbol. */                                                              \
  X(ToObject, "ds")                                                                                               \
  X(Not, "ds")                                                                                                    \
  X(TypeOf, "ds")                                                                                                 \
  X(TestType, "dsn") /* A TypeTest. */                                                                            \
  X(Equal, "dss")    /* These six and their jumps are in the order of Relation. */                                \
  X(StrictEqual, "dss")                                                                                           \
  X(Less, "dss")                                                                                                  \
  X(LessEqual, "dss")                                                                                             \
  X(Greater, "dss")                                                                                               \
  X(GreaterEqual, "dss")                                                                                          \
  X(InstanceOf, "dss")                                                                                            \
  X(In, "dssC") /* Key, object. */                                                                                \
  X(Jump, "j")                                                                                                    \
  X(JumpIfTruthy, "snj")                                                                                          \
  X(JumpIfType, "snnj") /* Value, TypeTest, sense. */                                                             \
  X(JumpIfEqual, "ssnj")                                                                                          \
  X(JumpIfStrictEqual, "ssnj")                                                                                    \
  X(JumpIfLess, "ssnj")                                                                                           \
  X(JumpIfLessEqual, "ssnj")                                                                                      \
  X(JumpIfGreater, "ssnj")                                                                                        \
  X(JumpIfGreaterEqual, "ssnj")                                                                                   \
  X(Switch, "sin") /* n + 1 Jumps follow: for values === i, i + 1, ..., then for others. */                       \
  X(LoopHeader, "")                                                                                               \
  X(Loop, "jc")                                                                                                   \
  X(Return, "s")                                                                                                  \
  X(Throw, "s")                                                                                                   \
  X(Catch, "")             /* Starts each handler. Its hint tells whether that has run. */                        \
  X(LoadOuterContext, "d") /* The closure's; undefined if it has none. */                                         \
  X(CreateContext, "dks")  /* ScopeInfo, parent. */                                                               \
  X(CloneContext, "ds")                                                                                           \
  X(LoadSlot, "dsi") /* Context, slot. */                                                                         \
  X(StoreSlot, "sis")                                                                                             \
  X(InitializeSlot, "sis") /* A StoreSlot that is known to overwrite undefined or the hole. */                    \
  X(LoadOuterSlot, "dni")  /* Parents to go up from the closure's context, slot. */                               \
  X(StoreOuterSlot, "nis")                                                                                        \
  X(GetGlobal, "dkcn") /* n: whether a missing one is undefined, as under typeof. */                              \
  X(SetGlobal, "kcs")                                                                                             \
  X(GetInternal, "dkc") /* The name has its `$`. */                                                               \
  X(SetInternal, "ks")                                                                                            \
  X(GetNamed, "dskc")    /* The constant is a Name, so no index. */                                               \
  X(GetSuper, "dskcs")   /* Where to look, name, cache, receiver. */                                              \
  X(SetNamed, "skcs")    /* Sets and Delete are as strict as the function. */                                     \
  X(DefineNamed, "skcs") /* CreateDataPropertyOrThrow. */                                                         \
  X(GetKeyed, "dssC")    /* These and In take a #name's symbol too, and check the brand. */                       \
  X(SetKeyed, "ssCs")                                                                                             \
  X(DefineKeyed, "ssCs")                                                                                          \
  X(Delete, "dss")                                                                                                \
  X(GetPrototype, "ds")      /* Of an object that is no proxy. */                                                 \
  X(CreateObject, "dkcnl")   /* A ValueArray of at most 62 distinct Names, slots to expect in all, the values. */ \
  X(CreateArray, "dl")       /* Holes are allowed. */                                                             \
  X(CreateArrayFrom, "dk")   /* Copies a ValueArray. */                                                           \
  X(AppendElement, "ss")     /* To an array literal under construction. */                                        \
  X(CreateClosure, "dks")    /* FunctionCode, context or undefined. */                                            \
  X(ArgumentCount, "d")      /* These four need kReadsArguments. */                                               \
  X(GetArgument, "ds")       /* arguments[key], as it was at the call. */                                         \
  X(CreateRest, "dn")        /* From the n-th argument on. */                                                     \
  X(CreateArguments, "d")    /* Not mapped; `callee` is as the function's strictness has it. */                   \
  X(ForInKeys, "ds")         /* Of an object. */                                                                  \
  X(ForInKey, "dsss")        /* Object, keys, int32 index: the key, undefined if it is gone, null at the end. */  \
  X(GetEnumerated, "dssCss") /* GetKeyed, with the keys and index that its key may have come from. */             \
  X(Call, "dsscl")           /* Callee, this. */                                                                  \
  X(CallFunction, "dscl")                                                                                         \
  X(Construct, "dsscl")  /* Callee, new.target. A derived constructor checks its own result. */                   \
  X(CallSpread, "dsscs") /* The last is an array-like. */                                                         \
  X(ConstructSpread, "dsscs")                                                                                     \
  X(CreateFrame, "d")   /* A coroutine's: an array of kFrameHeader free places, then the registers. */            \
  X(SaveRegisters, "s") /* Those that the next instruction needs; see the comment below. */                       \
  X(RestoreRegisters, "s")                                                                                        \
  X(Resume, "ds") /* Calls the frame's callee and `this`, with the frame as new.target. */

namespace jsnap {

// A coroutine suspends by SaveRegisters and then Return. It starts with LoadNewTarget and, if that is
// a frame, RestoreRegisters, which writes every register but its own operand. So SaveRegisters reads
// the registers that are live after RestoreRegisters.
inline constexpr uint32_t kFrameHeader = 4;
inline constexpr uint32_t kCalleeRegister = 0;
inline constexpr uint32_t kThisRegister = 1;
inline constexpr uint32_t kFirstParameterRegister = 2;

enum class Opcode : uint8_t {
#define X(name, operands) name,
  JSNAP_OPCODES(X)
#undef X
      Count
};

enum class Relation : uint8_t { Equal, StrictEqual, Less, LessEqual, Greater, GreaterEqual };

enum class TypeTest : uint8_t {
  Undefined,
  Null,
  Nullish,
  Hole,
  Boolean,
  Number,
  String,
  Symbol,
  BigInt,
  Callable,
  Object,        // Functions too.
  TypeofObject,  // Null, and objects that are not callable.
  FastArray,     // See isFastIterableArray: for-of may then read `length` and index it.
};

/// In bytecode offsets. The handler starts with the exception in `exceptionRegister`.
struct ExceptionHandler {
  uint32_t start;
  uint32_t end;
  uint32_t handler;
  uint32_t exceptionRegister;
};

}  // namespace jsnap

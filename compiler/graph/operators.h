// Every operator of the graph: its value inputs, its output and its properties.
//
// Inputs: t tagged (or a raw word), i int32, f float64, b bit; `*` stands for any number of any.
// An object's tagged value is its cage offset, so tagged values and words need no conversion.
#pragma once

#include <cstdint>

#define JSNAP_OPERATORS(X)                                                                                     \
  /* Control. A block starts with a Head, and one that has no single successor ends with a Terminator. */      \
  X(Start, "", None, kHead)                                                                                    \
  X(Merge, "*", None, kHead)                                                                                   \
  X(Loop, "*", None, kHead) /* The entry, then the back edge. */                                               \
  X(Case, "", None, kHead)  /* Payload: which successor of a Branch (1 for true) or a Switch. */               \
  X(Branch, "b", None, kTerminator)                                                                            \
  X(Switch, "i", None, kTerminator) /* Payload: the last case, which takes all larger indices too. */          \
  X(Return, "t", None, kTerminator)                                                                            \
  X(Exit, "", None, kTerminator | kExits)                                                                      \
  X(Unreachable, "", None, kTerminator)                                                                        \
  X(End, "*", None, 0)                                                                                         \
  X(Phi, "*", Any, 0)                                                                                          \
  X(EffectPhi, "*", None, 0)                                                                                   \
  /* What an exit needs; these make no code. */                                                                \
  X(FrameState, "*", None, 0)              /* Payload: a FrameInfo. Its state is its caller's. */              \
  X(VirtualObject, "*", None, 0)           /* Payload: a VirtualLayout. */                                     \
  X(LoopEntry, "", None, kEffect | kExits) /* Marks where, and with which state, checks leave a loop. */       \
  /* Leaves. */                                                                                                \
  X(Constant, "", Any, kPure)                                                                                  \
  X(Parameter, "", Tagged, kPure)           /* Payload: which register of the calling convention. */           \
  X(PaddedArguments, "tt", Tagged, kEffect) /* Payload: how many the result must point at. */                  \
  X(Argument, "t", Tagged, kPure)           /* Payload: the register number that it has in a frame. */         \
  /* Arithmetic. */                                                                                            \
  X(Int32Add, "ii", Int32, kPure | kCommutes) /* Payload: whether it is known not to wrap. */                  \
  X(Int32Subtract, "ii", Int32, kPure)                                                                         \
  X(Int32Multiply, "ii", Int32, kPure | kCommutes)                                                             \
  X(Int32And, "ii", Int32, kPure | kCommutes)                                                                  \
  X(Int32Or, "ii", Int32, kPure | kCommutes)                                                                   \
  X(Int32Xor, "ii", Int32, kPure | kCommutes)                                                                  \
  X(Int32ShiftLeft, "ii", Int32, kPure)                                                                        \
  X(Int32ShiftRight, "ii", Int32, kPure)                                                                       \
  X(Int32ShiftRightUnsigned, "ii", Int32, kPure)                                                               \
  X(Int32LeadingZeros, "i", Int32, kPure)                                                                      \
  X(WordAdd, "tt", Tagged, kPure | kCommutes)                                                                  \
  X(WordSubtract, "tt", Tagged, kPure)                                                                         \
  X(WordMultiply, "tt", Tagged, kPure | kCommutes)                                                             \
  X(WordAnd, "tt", Tagged, kPure | kCommutes)                                                                  \
  X(WordOr, "tt", Tagged, kPure | kCommutes)                                                                   \
  X(WordXor, "tt", Tagged, kPure | kCommutes)                                                                  \
  X(WordShiftLeft, "ti", Tagged, kPure)                                                                        \
  X(WordShiftRight, "ti", Tagged, kPure)                                                                       \
  X(WordShiftRightUnsigned, "ti", Tagged, kPure)                                                               \
  X(WordSwapBytes, "t", Tagged, kPure)                                                                         \
  X(FloatOfBits, "t", Float64, kPure) /* Payload: whether they are a single's. */                              \
  X(BitsOfFloat, "f", Tagged, kPure)  /* The same. */                                                          \
  X(Int32ToWord, "i", Tagged, kPure)                                                                           \
  X(IntegerToFloat64, "t", Float64, kPure) /* Of a CheckedInteger. */                                          \
  X(WordHigh, "t", Tagged, kPure)                                                                              \
  X(WordLow, "t", Int32, kPure)                                                                                \
  X(Float64Add, "ff", Float64, kPure) /* Payload, of the next too: whether it has seen only integers. */       \
  X(Float64Subtract, "ff", Float64, kPure)                                                                     \
  X(Float64Multiply, "ff", Float64, kPure | kCommutes)                                                         \
  X(Float64Divide, "ff", Float64, kPure)                                                                       \
  X(Float64Remainder, "ff", Float64, kPure)                                                                    \
  X(Float64Power, "ff", Float64, kPure)                                                                        \
  X(Float64Min, "ff", Float64, kPure | kCommutes)                                                              \
  X(Float64Max, "ff", Float64, kPure | kCommutes)                                                              \
  X(Float64Abs, "f", Float64, kPure)                                                                           \
  X(Float64Sqrt, "f", Float64, kPure)                                                                          \
  X(Float64Floor, "f", Float64, kPure)                                                                         \
  X(Float64Ceil, "f", Float64, kPure)                                                                          \
  X(Float64Truncate, "f", Float64, kPure)                                                                      \
  X(Float64RoundToSingle, "f", Float64, kPure)                                                                 \
  X(Float64Function, "f", Float64, kPure)  /* Payload: a MathFunction. */                                      \
  X(Float64Canonical, "f", Float64, kPure) /* Makes a NaN from a buffer safe to box. */                        \
  X(Select, "bii", Int32, kPure)                                                                               \
  /* Conversions. */                                                                                           \
  X(Int32ToFloat64, "i", Float64, kPure)                                                                       \
  X(Uint32ToFloat64, "i", Float64, kPure)                                                                      \
  X(WrapFloat64, "f", Int32, kPure)  /* ToInt32. */                                                            \
  X(ClampFloat64, "f", Int32, kPure) /* ToUint8Clamp. */                                                       \
  X(BoxInt32, "i", Tagged, kPure)                                                                              \
  X(BoxFloat64, "f", Tagged, kPure) /* Payload: whether an integer becomes an int32. */                        \
  X(BoxBit, "b", Tagged, kPure)                                                                                \
  X(TagCell, "t", Tagged, kPure) /* Payload: the Value::Tag. */                                                \
  X(UnboxInt32, "t", Int32, kPure)                                                                             \
  X(Payload, "t", Tagged, kPure)                                                                               \
  X(AtomKey, "t", Int32, kPure) /* The equal atom's offset; 0 for no string; 1 if it is not known. */          \
  X(TypeOf, "t", Tagged, kPure)                                                                                \
  X(StringOfUnit, "i", Tagged, kPure | kCollects)                                                              \
  /* Conditions, which a Branch or a Check computes for itself. */                                             \
  X(Not, "b", Bit, kPure | kCondition)                                                                         \
  X(WordEqual, "tt", Bit, kPure | kCondition | kCommutes)                                                      \
  X(WordIsOneOf, "*", Bit, kPure | kCondition) /* The word, and then constants in order. */                    \
  X(Int32Equal, "ii", Bit, kPure | kCondition | kCommutes)                                                     \
  X(Int32Less, "ii", Bit, kPure | kCondition)                                                                  \
  X(Uint32Less, "ii", Bit, kPure | kCondition)                                                                 \
  X(Float64Equal, "ff", Bit, kPure | kCondition)                                                               \
  X(Float64Less, "ff", Bit, kPure | kCondition)                                                                \
  X(Float64LessEqual, "ff", Bit, kPure | kCondition)                                                           \
  X(Threw, "t", Bit, kPure | kCondition)                    /* Of a call. */                                   \
  X(HasBits, "*", Bit, kPure | kCondition)                  /* Payload: a mask. */                             \
  X(IsType, "t", Bit, kPure | kCondition)                   /* Payload: Type::Bits. */                         \
  X(Truthy, "t", Bit, kPure | kCondition)                   /* Payload: the hint. */                           \
  X(StrictEqual, "tt", Bit, kPure | kCondition | kCollects) /* Payload: the hint. */                           \
  X(EqualsAtom, "it", Bit,                                                                                     \
    kPure | kCondition | kCollects) /* An AtomKey, its string. Payload: its length, the atom. */               \
  /* Speculation. */                                                                                           \
  X(Check, "b", None, kEffect | kExits | kRepeatable)                                                          \
  X(CheckedAdd, "ii", Int32, kEffect | kExits | kRepeatable | kCommutes)                                       \
  X(CheckedSubtract, "ii", Int32, kEffect | kExits | kRepeatable)                                              \
  X(CheckedMultiply, "ii", Int32, kEffect | kExits | kRepeatable | kCommutes)                                  \
  X(CheckedDivide, "ii", Int32, kEffect | kExits | kRepeatable)                                                \
  X(CheckedRemainder, "ii", Int32, kEffect | kExits | kRepeatable)                                             \
  X(CheckedExactInt32, "f", Int32, kEffect | kExits | kRepeatable)                                             \
  X(CheckedNumber, "t", Float64, kEffect | kExits | kRepeatable) /* Payload: whether oddballs convert. */      \
  X(CheckedInteger, "t", Tagged, kEffect | kExits | kRepeatable) /* A word. Payload: an IntegerCheck. */       \
  /* Memory. Payload: a Field. The second input of an indexed one is scaled by the storage's size. */          \
  X(Allocate, "", Tagged, kEffect | kCollects) /* Payload: the size. It is zeroed. */                          \
  X(Reserve, "", None, kEffect | kCollects)    /* Payload: a Reservation. */                                   \
  X(AllocateReserved, "", Tagged, kEffect)     /* An Allocate from the last Reserve. */                        \
  X(Load, "t", Any, kEffect | kRemovable)                                                                      \
  X(LoadIndexed, "ti", Any, kEffect | kRemovable)                                                              \
  X(Store, "*", None, kEffect)                                                                                 \
  X(StoreIndexed, "*", None, kEffect)                                                                          \
  X(IsInChain, "tt", Bit, kEffect | kRemovable) /* Whether the second is the first or a prototype of it. */    \
  X(CodeUnitAt, "ti", Int32, kEffect | kRemovable | kCollects)                                                 \
  /* Calls. Payload: a CallInfo. */                                                                            \
  X(CallPure, "*", Any, kEffect | kCollects) /* With a state, it exits when the helper gives the hole. */      \
  X(CallOptional, "*", Any, kEffect | kCollects | kRemovable) /* The same, for one that only makes a value. */ \
  X(CallHelper, "*", Tagged, kEffect | kCalls | kCollects)                                                     \
  X(Call, "*", Tagged, kEffect | kCalls | kCollects) /* new.target, callee, this, arguments. */                \
  X(Tick, "", None, kEffect | kExits | kCollects)    /* See countSample. */                                    \
  X(CheckStack, "", None, kEffect | kCalls)

namespace jsnap::compiler {

enum class Op : uint8_t {
#define X(name, inputs, output, properties) name,
  JSNAP_OPERATORS(X)
#undef X
};

/// ORDER: from each of these on, the operators follow those of Arithmetic.
static_assert(static_cast<int>(Op::Float64Power) - static_cast<int>(Op::Float64Add) == 5);
static_assert(static_cast<int>(Op::Int32Multiply) - static_cast<int>(Op::Int32Add) == 2);
static_assert(static_cast<int>(Op::CheckedRemainder) - static_cast<int>(Op::CheckedAdd) == 4);
static_assert(static_cast<int>(Op::Int32ShiftRightUnsigned) - static_cast<int>(Op::Int32And) == 5);

/// What CheckedInteger does with a double: it exits unless that is a wide integer, or else gives its ToInt32.
enum IntegerCheck : uint8_t { kExactInteger, kWrappedInteger };

/// `Any` is only in the table: such a node has its own.
enum class Rep : uint8_t { None, Tagged, Int32, Float64, Bit, Any };

enum Properties : uint16_t {
  kHead = 1 << 0,
  kTerminator = 1 << 1,
  kPure = 1 << 2,    // Floats, is numbered, and is harmless on any input.
  kEffect = 1 << 3,  // Has an effect and a control input, and is an effect.
  kExits = 1 << 4,   // Its state is one before its instruction.
  kCalls = 1 << 5,   // May run JavaScript. Its state is the one during the call.
  kCondition = 1 << 6,
  kCommutes = 1 << 7,
  kRepeatable = 1 << 8,  // Depends on its value inputs alone.
  kRemovable = 1 << 9,   // Can go if its value is not used.
  kCollects = 1 << 10,
};

struct OperatorInfo {
  const char* name;
  const char* inputs;
  Rep output;
  uint16_t properties;
};

inline constexpr OperatorInfo kOperators[] = {
#define X(name, inputs, output, properties) {#name, inputs, Rep::output, properties},
    JSNAP_OPERATORS(X)
#undef X
};

constexpr const OperatorInfo& infoOf(Op op) { return kOperators[static_cast<unsigned>(op)]; }

}  // namespace jsnap::compiler

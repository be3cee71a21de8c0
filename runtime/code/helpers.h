// The C++ functions that machine code calls, with what each takes, gives and changes. The compiler knows no more of
// them than their rows; compiler/graph/callees.h says what the names of results and effects mean to it.
//
// All take their operands in System V's registers, and give one word. A helper, which is reached through Vm::helpers,
// is
//   Full:     may run JavaScript, and gives the exception's sentinel if it throws;
//   Pure:     does neither, and keeps its caller's registers (clang's `preserve_most`);
//   Fallible: is Pure, and gives the hole where it has done nothing;
//   Float:    maps doubles to a double.
// Its operands are t, a value or a cage offset; i, an int32; f, a double. `Args` is two words.
//
// A native is a Full helper that takes `Args`. One with no row gives Anything and changes All. The entries of a Map or
// a Set are Elements, since its iterators read them as an array.
#pragma once

#include <cstddef>

#include "runtime/objects/vm.h"

// X(name, kind, operands, result, effects), and N(the path of a native, result, effects), sorted.
#define JSNAP_CALLEES(X, N)                                                                \
  X(invoke, Full, "tt", Anything, All) /* First, since the call thunk jumps through it. */ \
  X(exitStub, Full, "", Anything, All)                                                     \
  X(callWindow, Full, "tt", Anything, All)                                                 \
  X(constructWindow, Full, "tt", Object, All)                                              \
  X(callSpread, Full, "ttt", Anything, All)                                                \
  X(constructSpread, Full, "ttt", Object, All)                                             \
  X(overflowStack, Full, "", Anything, Nothing)                                            \
  X(raise, Full, "t", Anything, All)                                                       \
  X(arithmetic, Full, "tti", Primitive, All)                                               \
  X(unary, Full, "ti", Anything, All)                                                      \
  X(relation, Full, "tti", Boolean, All)                                                   \
  X(testInstance, Full, "tt", Boolean, All)                                                \
  X(testIn, Full, "tt", Boolean, All)                                                      \
  X(coerceThis, Pure, "t", Object, Nothing)                                                \
  X(getNamed, Full, "ttt", Anything, All)                                                  \
  X(getSuper, Full, "tttt", Anything, All)                                                 \
  X(putNamed, Full, "tttti", Anything, All)                                                \
  X(getKeyed, Full, "ttt", Anything, All)                                                  \
  X(putKeyed, Full, "tttti", Anything, All)                                                \
  X(deleteKeyed, Full, "tti", Boolean, All)                                                \
  X(getGlobal, Full, "tti", Anything, All)                                                 \
  X(setGlobal, Full, "ttti", Anything, All)                                                \
  X(getInternal, Full, "tt", Anything, All)                                                \
  X(setInternal, Full, "tt", Anything, All)                                                \
  X(newContext, Full, "ttt", Internal, All)                                                \
  X(forInKeys, Full, "t", Internal, All)                                                   \
  X(forInKey, Full, "tt", StringOrUndefined, All)                                          \
  X(getArgument, Full, "ttt", Anything, All)                                               \
  X(newObject, Fallible, "t", OtherObject, Nothing)                                        \
  X(allocateBytes, Pure, "i", Word, Nothing)                                               \
  X(reserveCells, Pure, "t", Void, Nothing)                                                \
  X(padArguments, Pure, "ttti", Void, Nothing)                                             \
  X(loadNamed, Fallible, "ttt", Anything, Nothing)                                         \
  X(knownGetter, Pure, "ttt", ObjectOrUndefined, Nothing)                                  \
  X(loadShared, Fallible, "ttt", Anything, Nothing)                                        \
  X(loadKeyed, Fallible, "ttt", Word, Nothing)                                             \
  X(storeNamed, Fallible, "tttti", Undefined, Named)                                       \
  X(storeKeyed, Fallible, "tttti", Undefined, Keyed)                                       \
  X(hasOwn, Fallible, "tt", Boolean, Nothing)                                              \
  X(indexOfValue, Fallible, "tt", Position, Nothing)                                       \
  X(getFromMap, Pure, "tt", Anything, Nothing)                                             \
  X(isInMap, Pure, "tt", Bit, Nothing)                                                     \
  X(isInSet, Pure, "tt", Bit, Nothing)                                                     \
  X(hasEntry, Pure, "tt", Bit, Nothing)                                                    \
  X(bigIntArithmetic, Fallible, "tti", BigInt, Nothing)                                    \
  X(compareBigInts, Pure, "tt", Int32, Nothing)                                            \
  X(peekKeyed, Fallible, "tt", Word, Nothing)                                              \
  X(hasAnywhere, Fallible, "tt", Boolean, Nothing)                                         \
  X(cachedKeys, Fallible, "t", Internal, Nothing)                                          \
  X(isIntercepted, Pure, "tt", Bit, Nothing)                                               \
  X(addOutOfLine, Pure, "ttt", Void, Named)                                                \
  X(growElements, Fallible, "t", Undefined, Room)                                          \
  X(truthy, Pure, "t", Bit, Nothing)                                                       \
  X(strictEqual, Pure, "tt", Bit, Nothing)                                                 \
  X(compareStrings, Pure, "tt", Int32, Nothing)                                            \
  X(concatStrings, Fallible, "tt", String, Nothing)                                        \
  X(flattenString, Pure, "t", Word, Nothing)                                               \
  X(substringOf, Pure, "tii", String, Nothing)                                             \
  X(stringOfUnit, Pure, "i", String, Nothing)                                              \
  X(stringOfPrimitive, Fallible, "t", String, Nothing)                                     \
  X(typeName, Pure, "t", String, Nothing)                                                  \
  X(isFastArray, Pure, "t", Bit, Nothing)                                                  \
  X(prototypeProperty, Pure, "t", Word, Nothing)                                           \
  X(wrapDouble, Pure, "t", Word, Nothing)                                                  \
  X(switchIndex, Pure, "tii", Int32, Nothing)                                              \
  X(looseEqual, Fallible, "tt", Boolean, Nothing)                                          \
  X(equalsAtom, Pure, "tt", Bit, Nothing)                                                  \
  X(inheritsFrom, Fallible, "tt", Boolean, Nothing)                                        \
  X(appendValue, Pure, "tt", Void, Elements)                                               \
  X(newArray, Pure, "t", Array, Nothing)                                                   \
  X(newHoles, Fallible, "t", Array, Nothing)                                               \
  X(newRest, Pure, "tti", Array, Nothing)                                                  \
  X(newArguments, Pure, "tt", OtherObject, Nothing)                                        \
  X(newFrame, Pure, "i", Array, Nothing)                                                   \
  X(takeSample, Pure, "", Bit, Nothing)                                                    \
  X(assertType, Pure, "tiiiii", Void, Nothing)                                             \
  X(floatFunction, Float, "fi", Float, Nothing)                                            \
  X(floatRemainder, Float, "ff", Float, Nothing)                                           \
  X(floatPower, Float, "ff", Float, Nothing)                                               \
  N("Array.prototype.includes", Boolean, All)                                              \
  N("Array.prototype.indexOf", Index, All)                                                 \
  N("Array.prototype.join", String, All)                                                   \
  N("Array.prototype.lastIndexOf", Index, All)                                             \
  N("Date.now", PlainNumber, All)                                                          \
  N("Map.prototype.delete", Boolean, Elements)                                             \
  N("Map.prototype.get", Anything, Nothing)                                                \
  N("Map.prototype.has", Boolean, Nothing)                                                 \
  N("Map.prototype.set", OtherObject, Elements)                                            \
  N("Math.atan2", Number, IfArgumentIsObject)                                              \
  N("Math.hypot", Magnitude, IfArgumentIsObject)                                           \
  N("Math.max", Number, IfArgumentIsObject)                                                \
  N("Math.min", Number, IfArgumentIsObject)                                                \
  N("Math.random", Fraction, Nothing)                                                      \
  N("Number.prototype.toFixed", String, IfArgumentIsObject)                                \
  N("Number.prototype.toString", String, IfArgumentIsObject)                               \
  N("Object.entries", Array, All)                                                          \
  N("Object.is", Boolean, Nothing)                                                         \
  N("Object.keys", Array, All)                                                             \
  N("Object.values", Array, All)                                                           \
  N("Set.prototype.add", OtherObject, Elements)                                            \
  N("Set.prototype.delete", Boolean, Elements)                                             \
  N("Set.prototype.has", Boolean, Nothing)                                                 \
  N("String.prototype.charAt", String, IfOperandIsObject)                                  \
  N("String.prototype.charCodeAt", CodeUnit, IfOperandIsObject)                            \
  N("String.prototype.endsWith", Boolean, IfOperandIsObject)                               \
  N("String.prototype.includes", Boolean, IfOperandIsObject)                               \
  N("String.prototype.indexOf", Position, IfOperandIsObject)                               \
  N("String.prototype.lastIndexOf", Position, IfOperandIsObject)                           \
  N("String.prototype.slice", String, IfOperandIsObject)                                   \
  N("String.prototype.startsWith", Boolean, IfOperandIsObject)                             \
  N("String.prototype.substr", String, IfOperandIsObject)                                  \
  N("String.prototype.substring", String, IfOperandIsObject)                               \
  N("String.prototype.toLowerCase", String, IfOperandIsObject)                             \
  N("String.prototype.toUpperCase", String, IfOperandIsObject)                             \
  N("String.prototype.trim", String, IfOperandIsObject)                                    \
  N("WeakMap.prototype.get", Anything, Nothing)                                            \
  N("WeakMap.prototype.has", Boolean, Nothing)                                             \
  N("WeakSet.prototype.has", Boolean, Nothing)                                             \
  N("get Map.prototype.size", Count, Nothing)                                              \
  N("get Set.prototype.size", Count, Nothing)                                              \
  N("parseFloat", Number, IfArgumentIsObject)                                              \
  N("parseInt", Number, IfArgumentIsObject)

#define JSNAP_NO_ROW(...)
#define JSNAP_HELPERS(X) JSNAP_CALLEES(X, JSNAP_NO_ROW)

namespace jsnap {

/// Of the elements that an empty array gets when one is appended.
inline constexpr uint32_t kFirstCapacity = 4;

enum class Helper : uint8_t {
#define X(name, ...) name,
  JSNAP_HELPERS(X)
#undef X
};

constexpr int32_t helperOffset(Helper helper) {
  return static_cast<int32_t>(cage::kVm + offsetof(Vm, helpers) + static_cast<size_t>(helper) * sizeof(void*));
}

/// How a store treats what it finds.
enum class StoreMode : uint8_t { Sloppy, Strict, Define };

}  // namespace jsnap

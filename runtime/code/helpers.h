// The C++ functions that machine code calls, through Vm::helpers.
//
// A Pure helper is clang's `preserve_most`, runs no JavaScript and cannot throw; one that can fail gives
// the hole. A Full helper takes and gives Values by the System V rules, and may do anything.
// A Float helper maps doubles to a double. Cells and caches are passed as cage offsets.
#pragma once

#include <cstddef>

#include "runtime/objects/vm.h"

#define JSNAP_HELPERS(X)                                              \
  X(invoke, Full) /* First, since the call thunk jumps through it. */ \
  X(exitStub, Full)                                                   \
  X(callWindow, Full)                                                 \
  X(constructWindow, Full)                                            \
  X(callSpread, Full)                                                 \
  X(constructSpread, Full)                                            \
  X(overflowStack, Full)                                              \
  X(raise, Full)                                                      \
  X(arithmetic, Full)                                                 \
  X(unary, Full)                                                      \
  X(relation, Full)                                                   \
  X(testInstance, Full)                                               \
  X(testIn, Full)                                                     \
  X(coerceThis, Pure)                                                 \
  X(getNamed, Full)                                                   \
  X(getSuper, Full)                                                   \
  X(putNamed, Full)                                                   \
  X(getKeyed, Full)                                                   \
  X(putKeyed, Full)                                                   \
  X(deleteKeyed, Full)                                                \
  X(getGlobal, Full)                                                  \
  X(setGlobal, Full)                                                  \
  X(getInternal, Full)                                                \
  X(setInternal, Full)                                                \
  X(newContext, Full)                                                 \
  X(forInKeys, Full)                                                  \
  X(forInKey, Full)                                                   \
  X(getArgument, Full)                                                \
  X(newObject, Pure)                                                  \
  X(allocateBytes, Pure)                                              \
  X(reserveCells, Pure)                                               \
  X(padArguments, Pure)                                               \
  X(loadNamed, Pure)                                                  \
  X(knownGetter, Pure)                                                \
  X(loadShared, Pure)                                                 \
  X(loadKeyed, Pure)                                                  \
  X(storeNamed, Pure)                                                 \
  X(storeKeyed, Pure)                                                 \
  X(hasOwn, Pure)                                                     \
  X(hasEntry, Pure)                                                   \
  X(bigIntArithmetic, Pure)                                           \
  X(bigIntOfInt32, Pure)                                              \
  X(peekKeyed, Pure)                                                  \
  X(hasAnywhere, Pure)                                                \
  X(cachedKeys, Pure)                                                 \
  X(isIntercepted, Pure)                                              \
  X(addOutOfLine, Pure)                                               \
  X(growElements, Pure)                                               \
  X(truthy, Pure)                                                     \
  X(strictEqual, Pure)                                                \
  X(compareStrings, Pure)                                             \
  X(concatStrings, Pure)                                              \
  X(flattenString, Pure)                                              \
  X(substringOf, Pure)                                                \
  X(stringOfUnit, Pure)                                               \
  X(stringOfPrimitive, Pure)                                          \
  X(typeName, Pure)                                                   \
  X(isFastArray, Pure)                                                \
  X(prototypeProperty, Pure)                                          \
  X(wrapDouble, Pure)                                                 \
  X(switchIndex, Pure)                                                \
  X(looseEqual, Pure)                                                 \
  X(equalsAtom, Pure)                                                 \
  X(inheritsFrom, Pure)                                               \
  X(appendValue, Pure)                                                \
  X(newArray, Pure)                                                   \
  X(newRest, Pure)                                                    \
  X(newArguments, Pure)                                               \
  X(newFrame, Pure)                                                   \
  X(takeSample, Pure)                                                 \
  X(assertType, Pure)                                                 \
  X(floatFunction, Float)                                             \
  X(floatRemainder, Float)                                            \
  X(floatPower, Float)

namespace jsnap {

enum class Helper : uint8_t {
#define X(name, kind) name,
  JSNAP_HELPERS(X)
#undef X
};

constexpr int32_t helperOffset(Helper helper) {
  return static_cast<int32_t>(cage::kVm + offsetof(Vm, helpers) + static_cast<size_t>(helper) * sizeof(void*));
}

/// How a store treats what it finds.
enum class StoreMode : uint8_t { Sloppy, Strict, Define };

}  // namespace jsnap

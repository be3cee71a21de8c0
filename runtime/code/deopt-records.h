// How machine code describes the interpreter's frames at each call and exit. One record serves
// deoptimisation, exceptions and stack traces. All numbers but the index are LEB128.
//
//   records   count:u32, count x (return offset:u32, site's offset:u32), sites and frames, and at the
//             end, aligned, count x IdleEntry and that count:u32
//   site      reason, origin function (a constant), origin offset, frame's offset, locations...
//   location  0-15 a general register, 16-31 a float register, else 32 + words below the frame pointer
//   frame     caller's offset or 0, bytecode offset, new.target value, argument count + 1 or 0,
//             those argument values, count, count x (register, value)
//   value     payload << 3 | ValueKind. Inputs take the site's locations in turn, outermost frame first.
//
// Where the outermost function reads its arguments, it lists two inputs: its Args.
#pragma once

#include <cstdint>

// The name, whether it counts against the code, what follows "Check" in a graph, and words for --trace-deopt.
#define JSNAP_EXIT_REASONS(X)                                                                   \
  X(Call, false, Valid, "the code was invalidated during a call")                               \
  X(Exception, true, NotThrown, "an exception reaches a handler that had not run")              \
  X(LeftLoop, false, InLoop, "the loop has ended")                                              \
  X(FirstMutation, false, Mutable, "a variable is assigned for the second time")                \
  X(Stress, false, Stress, "forced by --stress=deopt")                                          \
  X(WantsFeedback, false, Calls, "--stress compiles it again, with feedback")                   \
  X(Promoted, false, Heat, "the code is hot, and makes way for better")                         \
  X(Untrained, true, Trained, "this code had not run before")                                   \
  X(NotInt32, true, Smi, "a value is not a 32-bit integer")                                     \
  X(NotNumber, true, Number, "a value is not a number")                                         \
  X(NotString, true, String, "a value is not a string")                                         \
  X(WrongType, true, Type, "a value has another type than before")                              \
  X(Overflow, true, Overflow, "integer arithmetic overflowed or gave a fraction or minus zero") \
  X(WrongMap, true, Maps, "an object has another shape than before")                            \
  X(WrongValue, true, Value, "a value is not the one seen before")                              \
  X(WrongTarget, true, Target, "another function is called than before")                        \
  X(OutOfBounds, true, Bounds, "an index is out of bounds")                                     \
  X(Hole, true, NotHole, "an element is missing, or a variable is not initialised")             \
  X(NotPlainAccess, true, PlainAccess, "a property access runs a getter, a setter or a trap")   \
  X(TooLong, true, Length, "a string or an array is too long")

namespace jsnap {

enum class ExitReason : uint8_t {
#define X(name, counts, check, text) name,
  JSNAP_EXIT_REASONS(X)
#undef X
};

constexpr const char* describe(ExitReason reason) {
  constexpr const char* kTexts[] = {
#define X(name, counts, check, text) text,
      JSNAP_EXIT_REASONS(X)
#undef X
  };
  return kTexts[static_cast<unsigned>(reason)];
}

constexpr bool countsAgainstCode(ExitReason reason) {
  constexpr bool kCounts[] = {
#define X(name, counts, check, text) counts,
      JSNAP_EXIT_REASONS(X)
#undef X
  };
  return kCounts[static_cast<unsigned>(reason)];
}

namespace deopt {

enum class ValueKind : uint8_t {
  Tagged,
  Int32,
  Float64,
  Bit,
  Argument,  // Inputs. This one points at arguments, and the payload is the register that holds the one meant.
  Constant,  // The payload is its index.
  /// A cell whose allocation was removed. The payload names it within the site. Then come its size,
  /// a count, and count x (byte offset << 1 | whether it has 32 bits, value).
  Virtual,
};
inline constexpr unsigned kValueKindBits = 3;
inline constexpr uint32_t kFirstFloatLocation = 16;
inline constexpr uint32_t kFirstStackLocation = 32;

struct IndexEntry {
  uint32_t returnOffset;
  uint32_t siteOffset;
};

/// During this call, nothing of use lies n + 1 words below the frame pointer if bit n is set.
struct IdleEntry {
  uint32_t returnOffset;
  uint32_t lowBits;
  uint32_t highBits;
};

}  // namespace deopt
}  // namespace jsnap

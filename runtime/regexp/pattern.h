// A regular expression in the heap: its text, and what it has been compiled to so far. All RegExp objects with the
// same source and flags share one, and it goes into snapshots like any other cell.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/vm.h"
#include "runtime/regexp/search.h"

namespace jsnap::regexp {

/// A ValueArray whose values are the fields of T.
template <typename T>
T* createRecord() {
  return static_cast<T*>(ValueArray::create((sizeof(T) - sizeof(ValueArray)) / sizeof(Value)));
}

struct Pattern : ValueArray {
  HeapValue sourceValue;
  HeapValue key;           // A hash of the source, with the flags in its low byte.
  HeapValue programBytes;  // Undefined until the first search.
  HeapValue code[2];       // By width of subject: the cage offset of machine code, or undefined.
  HeapValue groupNames;    // The atoms for Program::namedGroups.
  HeapValue heat[2];       // By width: the work done in the interpreter, or null if there will be no machine code.

  /// The pattern that has been made for this text, if it is still cached.
  static Pattern* find(String* source, Flags flags);
  /// The source is well-formed.
  static Pattern* findOrCreate(String* source, Flags flags);

  String* source() const { return sourceValue.asString(); }
  Flags flags() const { return static_cast<Flags>(key.payload()); }
  bool hasProgram() const { return !programBytes.isUndefined(); }
  const Program& program() const { return *programBytes.as<Bytes>()->data<Program>(); }
  /// False if the program would be too large.
  bool generate();
  /// Needs the program. Does nothing if the compiler is missing or declines.
  void compileToMachineCode(bool wide);
};

struct RegExp : RegExpBase {
  HeapValue patternValue;

  static RegExp* create(Pattern* pattern, Object* prototype);
  Pattern* pattern() const { return patternValue.as<Pattern>(); }
  Flags flags() const { return pattern()->flags(); }
};

/// What all realms share.
struct State : ValueArray {
  HeapValue regExpMap;  // Of a RegExp object that has only its writable lastIndex.
  HeapValue resultMap;  // Of what exec gives.
  // The last match is kept as the way to find it again, since few programs ever ask.
  HeapValue lastPattern;
  HeapValue lastSubject;
  HeapValue lastStart;
  HeapValue lastInput;  // RegExp.input, which programs may assign.
  // Hash tables. The first comes from a snapshot; the second is dropped when it gets too heavy.
  HeapValue pinned;
  HeapValue recent;
  HeapValue recentCount;
  HeapValue recentWeight;

  static State* create();
};

inline State& state() {
  if (!roots().regExpState) [[unlikely]]
    roots().regExpState = State::create();
  return static_cast<State&>(*roots().regExpState);
}

inline RegExp* RegExp::create(Pattern* pattern, Object* prototype) {
  auto* regExp = static_cast<RegExp*>(createRaw(state().regExpMap.as<Map>(), prototype));
  regExp->lastIndex.init(Value::int32(0));
  regExp->patternValue.init(Value::internal(pattern));
  return regExp;
}

/// Makes every cached pattern, and these, stay cached for good. Returns them all.
ValueArray* pinPatterns(std::span<const Value> patterns);

/// Told of each pattern that is looked up, and with the width of the subject of each interpreted search.
constinit inline void (*useHook)(Pattern* pattern, std::optional<bool> wide) = nullptr;

}  // namespace jsnap::regexp

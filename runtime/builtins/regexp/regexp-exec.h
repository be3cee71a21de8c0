// The specification's operations on RegExp objects that several built-ins share.
#pragma once

#include "runtime/regexp/scanner.h"

namespace jsnap {

using regexp::RegExp;

/// The value as a RegExp, if the generic algorithms would see nothing but its pattern and its lastIndex, which is a
/// writable index. Otherwise null.
inline RegExp* asPlainRegExp(Value value) {
  if (!value.isObject() || value.asObject()->header != regexp::state().regExpMap.payload()) return nullptr;
  auto* regExp = value.as<RegExp>();
  const bool plain = regExp->prototype == intrinsic(Intrinsic::RegExpPrototype) && holds(Protector::RegExpMethods) &&
                     regExp->lastIndex.isNumber();
  return plain ? regExp : nullptr;
}

Result<bool> isRegExp(Value value);
/// RegExpCreate.
Result<RegExp*> createRegExp(Value source, Value flags);

/// Searches from lastIndex and updates it, as RegExpBuiltinExec does. `lastIndex` has been read and converted.
Result<bool> findFromLastIndex(RegExp* regExp, regexp::Scanner& scanner, uint64_t lastIndex);
/// The same, for a plain RegExp.
Result<bool> findFromLastIndex(RegExp* regExp, regexp::Scanner& scanner);
/// RegExpBuiltinExec.
Result<Value> builtinExec(RegExp* regExp, String* subject);
/// The `groups` of the present match.
Value groupsObject(const regexp::Scanner& scanner);

}  // namespace jsnap

// String.prototype.match, search and split. With a plain RegExp they skip its Symbol methods, which are in regexp.js.
#include "runtime/builtins/regexp/regexp-exec.h"
#include "runtime/builtins/string/string-arguments.h"
#include "runtime/builtins/string/string-search.h"

namespace jsnap {
namespace {

using regexp::Pattern;
using regexp::Scanner;

Result<Value> matchPlainly(RegExp* regExp, String* string) {
  if (!(regExp->flags() & regexp::kGlobal)) return builtinExec(regExp, string);
  regExp->lastIndex.init(Value::int32(0));
  Scanner scanner(regExp->pattern(), string);
  if (!TRY(scanner.find(0))) return Value::null();
  Array* matches = Array::create();
  do {
    TRY(appendPiece(matches, scanner.text(0)));
  } while (TRY(scanner.findNext()));
  return matches;
}

Result<Value> searchPlainly(RegExp* regExp, String* string) {
  Scanner scanner(regExp->pattern(), string);
  return TRY(scanner.find(0)) ? Value::number(scanner.start()) : Value::int32(-1);
}

/// Searching for the next separator comes to the same as the specification's sticky attempt at each position.
Result<Value> splitPlainly(Pattern* pattern, String* string, uint32_t limit) {
  if (pattern->flags() & regexp::kSticky)
    pattern = Pattern::findOrCreate(pattern->source(), pattern->flags() & ~regexp::kSticky);
  Array* pieces = Array::create();
  Scanner scanner(pattern, string);
  if (limit == 0 || (string->length == 0 && TRY(scanner.find(0)))) return pieces;
  uint32_t start = 0;
  for (uint32_t from = 0; from < string->length && TRY(scanner.find(from)) && scanner.start() < string->length;) {
    if (scanner.end() == start) {
      from = scanner.advance(from);
      continue;
    }
    for (uint32_t group = 0; group < scanner.groupCount(); group++) {
      TRY(appendPiece(pieces, group == 0 ? substring(string, start, scanner.start()) : scanner.text(group)));
      if (pieces->elements->length == limit) return pieces;
    }
    from = start = scanner.end();
  }
  TRY(appendPiece(pieces, substring(string, start, string->length)));
  return pieces;
}

/// Short fields, as of a line of a table, are not worth a search each.
template <class Char>
Array* splitByUnit(String* string, std::span<const Char> text, char16_t unit) {
  const uint32_t count = std::count(text.begin(), text.end(), unit) + 1;
  Array* pieces = Array::create(count);
  auto start = text.begin();
  for (uint32_t done = 0; done < count; done++) {
    const auto end = std::find(start, text.end(), unit);
    appendElement(pieces, substring(string, start - text.begin(), end - text.begin()));
    start = end + (end != text.end());
  }
  return pieces;
}

Result<Value> splitByString(String* string, String* separator, uint32_t limit) {
  constexpr uint32_t kShortText = 512;
  if (separator->length == 1 && string->length <= kShortText && limit > string->length)
    return string->visitChars([&](auto text) { return splitByUnit(string, text, separator->at(0)); });
  Array* pieces = Array::create();
  if (separator->length == 0) {
    const uint32_t count = std::min(string->length, limit);
    reserveElements(pieces, std::min(count, Array::kMaxDenseLength));
    for (uint32_t i = 0; i < count; i++) TRY(appendPiece(pieces, String::fromCodeUnit(string->at(i))));
    return pieces;
  }
  for (uint32_t start = 0; pieces->elements->length < limit;) {
    const int32_t found = indexOf(string, separator, start);
    TRY(appendPiece(pieces, substring(string, start, found < 0 ? string->length : found)));
    if (found < 0) break;
    start = found + separator->length;
  }
  return pieces;
}

/// The pattern's method for this symbol, or undefined.
Result<Value> methodOfPattern(Value pattern, Symbol* symbol) {
  return pattern.isObject() ? getMethod(pattern, symbol) : Value::undefined();
}

/// The steps that match and search have in common.
Result<Value> applyPattern(Args args, Symbol* symbol, Result<Value> (*plainly)(RegExp*, String*)) {
  if (RegExp* regExp = asPlainRegExp(args[0]); regExp && args.thisValue().isString()) [[likely]] {
    return plainly(regExp, args.thisValue().asString());
  }
  TRY(requireCoercibleReceiver(args));
  const Value method = TRY(methodOfPattern(args[0], symbol));
  if (!method.isUndefined()) return call(method, args[0], {args.thisValue()});
  String* string = TRY(toString(args.thisValue()));
  RegExp* regExp = TRY(createRegExp(args[0], Value::undefined()));
  return asPlainRegExp(regExp) ? plainly(regExp, string) : call(TRY(get(regExp, symbol)), regExp, {string});
}

Result<uint32_t> splitLimit(Value limit) { return limit.isUndefined() ? UINT32_MAX : toUint32(limit); }

}  // namespace

NATIVE(stringMatch, "String.prototype.match", 1, kPure) { return applyPattern(args, WELL_KNOWN(match), matchPlainly); }
NATIVE(stringSearch, "String.prototype.search", 1, kPure) {
  return applyPattern(args, WELL_KNOWN(search), searchPlainly);
}

NATIVE(stringSplit, "String.prototype.split", 2, kPure) {
  if (RegExp* regExp = asPlainRegExp(args[0]); regExp && args.thisValue().isString() && !args[1].isObject()) {
    return splitPlainly(regExp->pattern(), args.thisValue().asString(), TRY(splitLimit(args[1])));
  }
  TRY(requireCoercibleReceiver(args));
  const Value method = TRY(methodOfPattern(args[0], WELL_KNOWN(split)));
  if (!method.isUndefined()) return call(method, args[0], {args.thisValue(), args[1]});
  const Value string = TRY(toString(args.thisValue()));
  const uint32_t limit = TRY(splitLimit(args[1]));
  String* separator = TRY(toString(args[0]));
  if (args[0].isUndefined()) return Array::create(std::span(&string, limit == 0 ? 0 : 1));
  return splitByString(string.asString(), separator, limit);
}

}  // namespace jsnap

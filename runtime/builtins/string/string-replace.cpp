// The parts of replace and replaceAll that call no JavaScript. The rest is in regexp.js.
#include "runtime/base/unicode.h"
#include "runtime/builtins/regexp/regexp-exec.h"
#include "runtime/builtins/string/string-arguments.h"
#include "runtime/builtins/string/string-search.h"

namespace jsnap {
namespace {

using regexp::Scanner;

/// The groups of a match that a Scanner has found.
struct ScannedGroups {
  const Scanner& scanner;

  uint32_t count() const { return scanner.groupCount(); }
  bool hasNames() const { return !scanner.pattern()->groupNames.isUndefined(); }
  void append(StringBuilder& out, uint32_t group) const {
    if (scanner.isSet(group)) out.append(scanner.subject(), scanner.start(group), scanner.end(group));
  }
  Result<> appendNamed(StringBuilder& out, String* name) const {
    const auto names = scanner.pattern()->groupNames.as<ValueArray>()->span();
    for (size_t i = 0; i < names.size(); i++) {
      if (equal(names[i].asString(), name)) append(out, scanner.pattern()->program().namedGroups()[i].group);
    }
    return {};
  }
};

/// Groups as a program's own exec gave them: strings or undefined, and an object or undefined.
struct ListedGroups {
  std::span<const Value> texts;
  Value named;

  uint32_t count() const { return texts.size(); }
  bool hasNames() const { return !named.isUndefined(); }
  void append(StringBuilder& out, uint32_t group) const {
    if (texts[group].isString()) out.append(texts[group].asString());
  }
  Result<> appendNamed(StringBuilder& out, String* name) const {
    const Value text = TRY(get(named.asObject(), PropertyKey::fromString(name)));
    if (!text.isUndefined()) out.append(TRY(toString(text)));
    return {};
  }
};

/// The second argument of replace, in which `$` may refer to the match.
class Template {
 public:
  Template(String* text, String* subject) : text_(text), subject_(subject), firstDollar_(indexOfUnit(text, '$', 0)) {}

  /// GetSubstitution, for a match from `start` to `end`.
  template <typename Groups>
  Result<> expand(StringBuilder& out, uint32_t start, uint32_t end, const Groups& groups) const {
    uint32_t copied = 0;
    for (int32_t dollar = firstDollar_; dollar >= 0; dollar = indexOfUnit(text_, '$', copied)) {
      if (copied < static_cast<uint32_t>(dollar)) out.append(text_, copied, dollar);
      const uint32_t used = TRY(expandReference(out, dollar + 1, start, end, groups));
      if (used == 0) out.append(u'$');
      copied = dollar + 1 + used;
    }
    if (copied < text_->length) out.append(text_, copied, text_->length);
    return {};
  }

 private:
  char16_t unitAt(uint32_t index) const { return index < text_->length ? text_->at(index) : 0; }

  /// Gives the length of the reference that follows a dollar, or 0 if there is none.
  template <typename Groups>
  Result<uint32_t> expandReference(StringBuilder& out, uint32_t at, uint32_t start, uint32_t end,
                                   const Groups& groups) const {
    const char16_t c = unitAt(at);
    switch (c) {
      case '$': out.append(c); return 1;
      case '&': groups.append(out, 0); return 1;
      case '`': out.append(subject_, 0, start); return 1;
      case '\'': out.append(subject_, std::min(end, subject_->length), subject_->length); return 1;
      case '<': {
        const int32_t close = groups.hasNames() ? indexOfUnit(text_, '>', at) : -1;
        if (close < 0) return 0;
        TRY(groups.appendNamed(out, substring(text_, at + 1, close)));
        return close + 1 - at;
      }
      default: {
        if (!isAsciiDigit(c)) return 0;
        const uint32_t twoDigits = (c - '0') * 10 + (unitAt(at + 1) - '0');
        const bool usesTwo = isAsciiDigit(unitAt(at + 1)) && twoDigits < groups.count();
        const uint32_t group = usesTwo ? twoDigits : c - '0';
        if (group == 0 || group >= groups.count()) return 0;
        groups.append(out, group);
        return usesTwo ? 2 : 1;
      }
    }
  }

  String* text_;
  String* subject_;
  int32_t firstDollar_;
};

/// Builds a subject with some stretches replaced, from left to right.
class Splicer {
 public:
  explicit Splicer(String* subject) : subject_(subject) {}

  /// Gives the builder to append the replacement to.
  StringBuilder& replace(uint32_t start, uint32_t end) {
    if (copied_ == 0 && out_.length() == 0 && start >= kMinSharedLength) {
      headLength_ = start;
    } else if (start > copied_) {
      out_.append(subject_, copied_, start);
    }
    copied_ = end;
    return out_;
  }

  Result<String*> finish() {
    const uint32_t length = subject_->length;
    const bool sharesTail = length - copied_ >= kMinSharedLength || out_.length() == 0;
    if (!sharesTail) out_.append(subject_, copied_, length);
    String* result = out_.length() == 0 ? emptyString() : TRY(out_.finish());
    if (headLength_ > 0) result = TRY(concat(substring(subject_, 0, headLength_), result));
    return sharesTail ? concat(result, substring(subject_, copied_, length)) : result;
  }

 private:
  /// A long untouched start or end is not copied, so that editing a long string at one place stays cheap.
  static constexpr uint32_t kMinSharedLength = 256;

  String* subject_;
  StringBuilder out_;
  uint32_t headLength_ = 0;
  uint32_t copied_ = 0;
};

/// The first match that replace would see.
Result<bool> findFirst(RegExp* regExp, Scanner& scanner) {
  if (!(regExp->flags() & regexp::kGlobal)) return findFromLastIndex(regExp, scanner);
  regExp->lastIndex.init(Value::int32(0));
  return scanner.find(0);
}

Result<bool> findFurther(Scanner& scanner) {
  return scanner.pattern()->flags() & regexp::kGlobal ? scanner.findNext() : false;
}

/// The scanner has found the first match.
Result<String*> replaceMatches(Scanner& scanner, String* text) {
  const Template replacement(text, scanner.subject());
  Splicer splicer(scanner.subject());
  do {
    StringBuilder& out = splicer.replace(scanner.start(), scanner.end());
    TRY(replacement.expand(out, scanner.start(), scanner.end(), ScannedGroups{scanner}));
  } while (TRY(findFurther(scanner)));
  return splicer.finish();
}

Result<String*> replaceText(String* subject, String* needle, String* text, bool all) {
  int32_t found = indexOf(subject, needle, 0);
  if (found < 0) return subject;
  const Template replacement(text, subject);
  const Value matched[] = {needle};
  Splicer splicer(subject);
  while (found >= 0) {
    const uint32_t end = found + needle->length;
    TRY(replacement.expand(splicer.replace(found, end), found, end, ListedGroups{matched, Value::undefined()}));
    const uint32_t next = found + std::max(needle->length, 1U);
    found = all && next <= subject->length ? indexOf(subject, needle, next) : -1;
  }
  return splicer.finish();
}

/// Null unless the pattern is a plain RegExp that this method accepts.
RegExp* plainPattern(Value pattern, Value all) {
  RegExp* regExp = asPlainRegExp(pattern);
  return regExp && (!all.isTrue() || (regExp->flags() & regexp::kGlobal)) ? regExp : nullptr;
}

/// A list of matches starts with the number of arguments of each call and of groups among them. The arguments follow.
constexpr uint32_t kListHeader = 2;

}  // namespace

/// (subject, pattern, template, all): undefined unless the pattern is a string or a plain RegExp.
NATIVE(replacePlainly, "$replacePlainly", 4, kPure) {
  String* subject = args[0].asString();
  if (args[1].isString()) return replaceText(subject, args[1].asString(), args[2].asString(), args[3].isTrue());
  RegExp* regExp = plainPattern(args[1], args[3]);
  if (!regExp) return Value::undefined();
  Scanner scanner(regExp->pattern(), subject);
  return TRY(findFirst(regExp, scanner)) ? replaceMatches(scanner, args[2].asString()) : subject;
}

/// (subject, regExp, all): the calls that a replacer function is to get, null if none, undefined unless the RegExp is
/// plain.
NATIVE(listMatches, "$listMatches", 3, kPure) {
  RegExp* regExp = plainPattern(args[1], args[2]);
  if (!regExp) return Value::undefined();
  Scanner scanner(regExp->pattern(), args[0].asString());
  if (!TRY(findFirst(regExp, scanner))) return Value::null();
  const bool hasNames = ScannedGroups{scanner}.hasNames();
  const uint32_t argumentCount = scanner.groupCount() + (hasNames ? 3 : 2);
  Array* list = Array::create(kListHeader + argumentCount);
  appendElement(list, Value::number(argumentCount));
  appendElement(list, Value::number(scanner.groupCount()));
  do {
    for (uint32_t group = 0; group < scanner.groupCount(); group++) TRY(appendPiece(list, scanner.text(group)));
    TRY(appendPiece(list, Value::number(scanner.start())));
    TRY(appendPiece(list, args[0]));
    if (hasNames) TRY(appendPiece(list, groupsObject(scanner)));
  } while (TRY(findFurther(scanner)));
  return list;
}

/// (subject, list): each call's subject argument in the list now holds the string that the call gave.
NATIVE(spliceMatches, "$spliceMatches", 2, kPure) {
  const auto list = args[1].asObject()->elements->span();
  const auto argumentCount = static_cast<size_t>(list[0].asNumber());
  const auto groupCount = static_cast<size_t>(list[1].asNumber());
  Splicer splicer(args[0].asString());
  for (size_t call = kListHeader; call < list.size(); call += argumentCount) {
    const auto start = static_cast<uint32_t>(list[call + groupCount].asNumber());
    splicer.replace(start, start + list[call].asString()->length).append(list[call + groupCount + 1].asString());
  }
  return splicer.finish();
}

/// (subject, position, groupTexts, namedGroups, template)
NATIVE(getSubstitution, "$getSubstitution", 5, kPure) {
  const ListedGroups groups{args[2].asObject()->elements->span(), args[3]};
  const auto start = static_cast<uint32_t>(args[1].asNumber());
  StringBuilder out;
  TRY(Template(args[4].asString(), args[0].asString())
          .expand(out, start, start + groups.texts[0].asString()->length, groups));
  return out.finish();
}

}  // namespace jsnap

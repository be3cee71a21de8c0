#include "runtime/regexp/class-parser.h"

#include <algorithm>

namespace jsnap::regexp {
namespace {

constexpr const char* kInvalidClass = "Invalid character class";
constexpr const char* kInvalidCharacter = "Invalid character in character class";
constexpr const char* kInvalidOperation = "Invalid set operation in character class";
constexpr const char* kInvalidClassProperty = "Invalid property name in character class";
constexpr const char* kUnterminated = "Unterminated character class";

void sortLongestFirst(std::vector<std::u32string>& strings) {
  std::sort(strings.begin(), strings.end(),
            [](const auto& a, const auto& b) { return a.size() != b.size() ? a.size() > b.size() : a < b; });
  strings.erase(std::unique(strings.begin(), strings.end()), strings.end());
}

}  // namespace

Node* ClassParser::parseClass() { return nodeOf(readClass()); }

bool ClassParser::atSetEscape() const {
  if (reader_.peek() != '\\') return false;
  const char32_t lower = reader_.peek(1) | 0x20;
  return lower == 'd' || lower == 's' || lower == 'w' || (lower == 'p' && reader_.isUnicode());
}

Node* ClassParser::parseSetEscape() {
  Members members;
  readSetEscape(members, "Invalid property name");
  return nodeOf(std::move(members));
}

Node* ClassParser::nodeOf(Members members) {
  if (!tree_) return nullptr;
  Node* characters = tree_->addSet(std::move(members.characters), reader_.flags);
  if (members.strings.empty()) return characters;
  sortLongestFirst(members.strings);
  std::vector<Node*> choices;
  for (const std::u32string& text : members.strings) {
    std::vector<Node*> terms;
    for (const char32_t c : text) terms.push_back(tree_->addCharacter(c, reader_.flags));
    choices.push_back(tree_->addSequence(std::move(terms), reader_.flags));
  }
  choices.insert(choices.end() - (members.strings.back().empty() ? 1 : 0), characters);
  return tree_->add(NodeKind::Alternation, reader_.flags, std::move(choices));
}

void ClassParser::addRange(Members& members, char32_t first, char32_t last) {
  if (first > last) return reader_.fail("Range out of order in character class");
  if (!tree_) return;
  if (!(reader_.flags & kIgnoreCase)) return members.characters.add(first, last);
  CharSet cases;
  cases.add(first, last);
  cases.closeOverCase(reader_.flags);
  members.characters.add(cases.ranges());
}

void ClassParser::addString(Members& members, std::u32string text) {
  if (text.size() == 1) return addCharacter(members, text[0]);
  members.mayContainStrings = true;
  if (reader_.flags & kIgnoreCase) {
    for (char32_t& c : text) c = canonicalize(c, reader_.flags);
  }
  members.strings.push_back(std::move(text));
}

void ClassParser::addProperty(Members& members, const unicode::PropertyRow& property, bool negated) {
  CharSet set(unicode::propertyRanges().subspan(property.firstRange, property.rangeCount));
  // The u flag negates before it ignores case, and the v flag after.
  if (negated && (reader_.flags & kUnicode)) set.invert();
  if (reader_.flags & kIgnoreCase) set.closeOverCase(reader_.flags);
  if (negated && (reader_.flags & kUnicodeSets)) set.invert();
  members.characters.add(set.ranges());
  const auto units = unicode::propertyStrings().subspan(property.firstStringUnit, property.stringUnitCount);
  for (size_t start = 0; start < units.size();) {
    const std::u32string_view text = &units[start];
    addString(members, std::u32string(text));
    start += text.size() + 1;
  }
}

void ClassParser::readSetEscape(Members& members, const char* unknownProperty) {
  const char32_t letter = reader_.peek(1);
  reader_.position += 2;
  if (letter != 'p' && letter != 'P') {
    if (tree_) members.characters.add(classEscapeSet(letter, reader_.flags).ranges());
    return;
  }
  const auto name = reader_.readBraces();
  const unicode::PropertyRow* property = name ? findProperty(*name) : nullptr;
  if (!property) return reader_.fail(unknownProperty);
  if (property->stringUnitCount > 0) {
    if (letter == 'P' || !(reader_.flags & kUnicodeSets)) return reader_.fail(unknownProperty);
    members.mayContainStrings = true;
  }
  if (tree_) addProperty(members, *property, letter == 'P');
}

ClassParser::Members ClassParser::readClass() {
  Members members;
  if (++reader_.depth > PatternReader::kMaxDepth) reader_.fail("Regular expression too large");
  const bool negated = reader_.eat('^');
  if (reader_.flags & kUnicodeSets) {
    readSetExpression(members);
  } else {
    readRanges(members);
  }
  if (!reader_.eat(']')) reader_.fail(kUnterminated);
  if (negated && members.mayContainStrings) reader_.fail("Negated character class may contain strings");
  if (negated && tree_) members.characters.invert();
  reader_.depth--;
  return members;
}

std::optional<char32_t> ClassParser::readAtom(Members& members) {
  if (!atSetEscape()) return reader_.eat('\\') ? reader_.readCharacterEscape(true) : reader_.next();
  readSetEscape(members, kInvalidClassProperty);
  return std::nullopt;
}

void ClassParser::readRanges(Members& members) {
  while (!reader_.atEnd() && reader_.peek() != ']') {
    const auto first = readAtom(members);
    if (reader_.peek() != '-' || reader_.peek(1) == ']' || reader_.peek(1) == PatternReader::kEnd) {
      addCharacter(members, first);
      continue;
    }
    reader_.position++;
    const auto last = readAtom(members);
    if (first && last) {
      addRange(members, *first, *last);
    } else if (reader_.isUnicode()) {
      reader_.fail(kInvalidClass);
    } else {
      for (const auto c : {first, last, std::optional(U'-')}) addCharacter(members, c);
    }
  }
}

char32_t ClassParser::readSetCharacter() {
  if (reader_.eat('\\')) return reader_.readCharacterEscape(true);
  const char32_t c = reader_.peek();
  if (reader_.atEnd()) reader_.fail(kUnterminated);
  if (isOneOf(c, U"()[]{}/-|")) reader_.fail(kInvalidCharacter);
  if (reader_.peek(1) == c && isOneOf(c, U"&!#$%*+,.:;<=>?@^`~")) reader_.fail(kInvalidOperation);
  return reader_.error ? 0 : reader_.next();
}

void ClassParser::readStrings(Members& members) {
  if (!reader_.eat('{')) return reader_.fail("Invalid escape");
  do {
    std::u32string text;
    while (!reader_.error && reader_.peek() != '|' && reader_.peek() != '}') text.push_back(readSetCharacter());
    addString(members, std::move(text));
  } while (reader_.eat('|'));
  reader_.eat('}');
}

std::optional<char32_t> ClassParser::readOperand(Members& members) {
  if (reader_.eat('[')) {
    const Members nested = readClass();
    members.characters.add(nested.characters.ranges());
    members.strings.insert(members.strings.end(), nested.strings.begin(), nested.strings.end());
    members.mayContainStrings |= nested.mayContainStrings;
  } else if (atSetEscape()) {
    readSetEscape(members, kInvalidClassProperty);
  } else if (reader_.peek() == '\\' && reader_.peek(1) == 'q') {
    reader_.position += 2;
    readStrings(members);
  } else {
    return readSetCharacter();
  }
  return std::nullopt;
}

void ClassParser::readSetExpression(Members& members) {
  if (reader_.peek() == ']') return;
  const auto first = readOperand(members);
  const char32_t operation = reader_.peek();
  if ((operation != '&' && operation != '-') || reader_.peek(1) != operation) return readUnion(members, first);
  addCharacter(members, first);
  readOperations(members, operation);
}

void ClassParser::readUnion(Members& members, std::optional<char32_t> pending) {
  while (!reader_.atEnd() && reader_.peek() != ']') {
    if (!reader_.eat('-')) {
      addCharacter(members, pending);
      pending = readOperand(members);
      continue;
    }
    if (reader_.peek() == '-') return reader_.fail(kInvalidOperation);
    if (!pending) return reader_.fail(kInvalidClass);
    const auto last = readOperand(members);
    if (!last) return reader_.fail(kInvalidClass);
    addRange(members, *pending, *last);
    pending.reset();
  }
  addCharacter(members, pending);
}

void ClassParser::readOperations(Members& members, char32_t operation) {
  const bool intersects = operation == '&';
  while (!reader_.atEnd() && reader_.peek() != ']') {
    if (!reader_.eatTwice(operation)) return reader_.fail(kInvalidOperation);
    if (intersects && reader_.peek() == '&') return reader_.fail(kInvalidCharacter);
    Members operand;
    addCharacter(operand, readOperand(operand));
    std::sort(operand.strings.begin(), operand.strings.end());
    std::erase_if(members.strings, [&](const std::u32string& text) {
      return std::binary_search(operand.strings.begin(), operand.strings.end(), text) != intersects;
    });
    if (intersects) {
      members.characters.intersect(operand.characters);
      members.mayContainStrings &= operand.mayContainStrings;
    } else {
      members.characters.subtract(std::move(operand.characters));
    }
  }
}

}  // namespace jsnap::regexp

// Character classes and the escapes that stand for sets, with the set operations of the v flag.
#pragma once

#include "runtime/regexp/pattern-reader.h"
#include "runtime/regexp/tree.h"

namespace jsnap::regexp {

class ClassParser {
 public:
  /// Without a tree it only checks the syntax, and returns no nodes.
  ClassParser(PatternReader& reader, Tree* tree) : reader_(reader), tree_(tree) {}

  /// After the opening bracket.
  Node* parseClass();
  /// Whether the reader stands at \d, \p or their like.
  bool atSetEscape() const;
  Node* parseSetEscape();

 private:
  /// When case is ignored, `characters` has every case of its members, and `strings` one of each.
  struct Members {
    CharSet characters;
    std::vector<std::u32string> strings;  // None is one character long.
    bool mayContainStrings = false;       // As the grammar judges it.
  };

  Members readClass();
  void readRanges(Members& members);
  void readSetExpression(Members& members);
  void readUnion(Members& members, std::optional<char32_t> pending);
  void readOperations(Members& members, char32_t operation);
  void readStrings(Members& members);
  void readSetEscape(Members& members, const char* unknownProperty);
  void addProperty(Members& members, const unicode::PropertyRow& property, bool negated);

  /// These return a single character, which may start a range, and add anything else to `members`.
  std::optional<char32_t> readAtom(Members& members);
  std::optional<char32_t> readOperand(Members& members);
  char32_t readSetCharacter();

  void addRange(Members& members, char32_t first, char32_t last);
  void addString(Members& members, std::u32string text);
  void addCharacter(Members& members, std::optional<char32_t> c) {
    if (c) addRange(members, *c, *c);
  }
  Node* nodeOf(Members members);

  PatternReader& reader_;
  Tree* tree_;
};

}  // namespace jsnap::regexp

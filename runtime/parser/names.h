// Interned names. Within one parse, equal texts are the same Name, and what is known about a name hangs off it, so
// that neither scope analysis nor code generation needs a hash table of its own.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "runtime/parser/arena.h"
#include "runtime/parser/text.h"
#include "runtime/parser/token.h"

namespace jsnap::parser {

struct Variable;
struct Use;

struct Name {
  /// Wide only if some unit is above 0xFF.
  Text text;
  /// The innermost open declaration; `Variable::shadowed` leads to the others.
  Variable* binding;
  /// The latest use that no declaration has claimed yet.
  Use* lastUse;
  /// The scope id of the latest function that assigned it on `this`.
  uint32_t fieldOwner;
  Token token;
  Word word;
  bool isExportName;
  /// For the bytecode generator: the atom, and its place among the constants of function `constantOwner`.
  uint32_t atom;
  uint32_t constantOwner;
  uint32_t constantIndex;
};

class NameTable {
 public:
  NameTable();

  static uint32_t hashStep(uint32_t hash, char16_t unit) { return hash * 33 + unit; }

  Name* intern(Text text);
  Name* intern(std::string_view ascii) { return intern(Text::of(ascii)); }

  template <class Char>
  Name* intern(const Char* units, uint32_t length, uint32_t hash) {
    for (uint32_t index = home(hash);; index = (index + 1) & mask_) {
      Entry& entry = entries_[index];
      if (!entry.name) return add(entry, {units, length, sizeof(Char) == 2}, hash);
      if (entry.hash == hash && entry.length == length && sameUnits(entry.name->text, units)) return entry.name;
    }
  }

 private:
  struct Entry {
    uint32_t hash;
    uint32_t length;
    Name* name;
  };

  template <class Char>
  static bool sameUnits(Text text, const Char* units) {
    for (uint32_t i = 0; i < text.length; i++) {
      if (text[i] != units[i]) return false;
    }
    return true;
  }

  uint32_t home(uint32_t hash) const { return static_cast<uint32_t>((hash * 0x9E3779B97F4A7C15) >> 32) & mask_; }
  Name* add(Entry& entry, Text text, uint32_t hash);
  Text copy(Text text);
  void grow();

  Arena arena_;
  std::vector<Entry> entries_;
  uint32_t mask_;
  uint32_t count_ = 0;
};

}  // namespace jsnap::parser

// Interned names. Within one parse, equal texts are the same Name, and what is known about a name hangs off it, so
// that neither scope analysis nor code generation needs a hash table of its own.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "runtime/base/keyed-hash.h"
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

  Name* intern(Text text);
  Name* intern(std::string_view ascii) { return intern(Text::of(ascii)); }

  /// The text is in its narrowest form, and lies in whole chunks that end in at least one zero byte.
  Name* internChunks(Text text) {
    const auto* chunks = static_cast<const Chunk*>(text.data);
    const uint32_t count = chunkCount(text);
    const uint32_t hash = seed_ == 0 ? hashChunks(chunks, count) : keyedHashOf(text);
    for (uint32_t index = hash & mask_;; index = (index + 1) & mask_) {
      Entry& entry = entries_[index];
      if (!entry.name) return add(entry, text, hash);
      if (entry.hash != hash || entry.shape != shapeOf(text)) continue;
      const auto* other = reinterpret_cast<const Chunk*>(entry.name + 1);
      uint32_t same = 0;
      while (same < count && chunks[same] == other[same]) same++;
      if (same == count) return entry.name;
    }
  }

  struct Chunk {
    uint64_t low;
    uint64_t high;

    bool operator==(const Chunk& other) const { return ((low ^ other.low) | (high ^ other.high)) == 0; }
  };

  static constexpr uint32_t hashChunks(const Chunk* chunks, uint32_t count) {
    uint64_t state = 0;
    for (uint32_t i = 0; i < count; i++) {
      const auto product = static_cast<unsigned __int128>(state ^ chunks[i].low ^ 0x9E3779B97F4A7C15) *
                           (chunks[i].high ^ 0xC2B2AE3D27D4EB4F);
      state = static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
    }
    return static_cast<uint32_t>(state ^ state >> 32);
  }

  struct Entry {
    uint32_t hash;
    uint32_t shape;
    /// Its text follows it.
    Name* name;
  };
  std::span<const Entry> entries() const { return entries_; }

 private:
  static uint32_t shapeOf(Text text) { return text.length << 1 | text.isWide; }
  static uint32_t chunkCount(Text text) { return (text.length << text.isWide) / sizeof(Chunk) + 1; }
  Name* add(Entry& entry, Text text, uint32_t hash);
  [[gnu::cold]] uint32_t keyedHashOf(Text text) const;
  void reseed();
  void rebuild(size_t size);

  Arena arena_;
  std::vector<Entry> entries_;
  std::vector<Chunk> longText_;
  uint32_t mask_;
  uint32_t count_ = 0;
  HashSeed seed_ = 0;
};

}  // namespace jsnap::parser

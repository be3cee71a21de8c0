#include "runtime/parser/names.h"

#include <algorithm>
#include <array>
#include <bit>

namespace jsnap::parser {
namespace {

struct SpecialWord {
  char spelling[sizeof(NameTable::Chunk)];
  Token token;
  Word word;
};

constexpr SpecialWord kSpecialWords[] = {
#define KEYWORD(name, spelling) {spelling, Token::name, Word::None},
#define WORD(name, spelling) {spelling, Token::Identifier, Word::name},
    JSNAP_KEYWORDS(KEYWORD) JSNAP_WORDS(WORD)
#undef KEYWORD
#undef WORD
};

constexpr uint32_t kSpecialSlots = 1024;

constexpr NameTable::Chunk chunkOf(const SpecialWord& special) {
  return std::bit_cast<NameTable::Chunk>(special.spelling);
}

/// An open-addressed table of indices into kSpecialWords, plus one.
constexpr auto kSpecialIndex = [] {
  std::array<uint8_t, kSpecialSlots> slots{};
  uint8_t number = 0;
  for (const SpecialWord& special : kSpecialWords) {
    const NameTable::Chunk chunk = chunkOf(special);
    uint32_t hash = NameTable::hashChunks(&chunk, 1);
    while (slots[hash % kSpecialSlots]) hash++;
    slots[hash % kSpecialSlots] = ++number;
  }
  return slots;
}();

const SpecialWord* findSpecialWord(Text text, uint32_t hash) {
  for (; kSpecialIndex[hash % kSpecialSlots]; hash++) {
    const SpecialWord& special = kSpecialWords[kSpecialIndex[hash % kSpecialSlots] - 1];
    if (chunkOf(special) == *static_cast<const NameTable::Chunk*>(text.data) && text.equals(special.spelling))
      return &special;
  }
  return nullptr;
}

constexpr uint32_t kInitialEntries = 128;

}  // namespace

NameTable::NameTable() : entries_(kInitialEntries), mask_(kInitialEntries - 1) {}

Name* NameTable::intern(Text text) {
  const auto isWideUnit = [](char16_t unit) { return unit > 0xFF; };
  Text padded{nullptr, text.length, text.isWide && std::any_of(text.wide(), text.wide() + text.length, isWideUnit)};
  Chunk shortText[4];
  const uint32_t count = chunkCount(padded);
  if (count > std::size(shortText)) longText_.resize(count);
  Chunk* chunks = count > std::size(shortText) ? longText_.data() : shortText;
  chunks[count - 1] = {};
  if (padded.isWide != text.isWide) {
    std::copy_n(text.wide(), text.length, reinterpret_cast<uint8_t*>(chunks));
  } else {
    std::copy_n(text.narrow(), size_t{text.length} << text.isWide, reinterpret_cast<uint8_t*>(chunks));
  }
  padded.data = chunks;
  return internChunks(padded);
}

Name* NameTable::add(Entry& entry, Text text, uint32_t hash) {
  const uint32_t count = chunkCount(text);
  auto* name = new (arena_.allocate(sizeof(Name) + count * sizeof(Chunk))) Name();
  auto* copy = reinterpret_cast<Chunk*>(name + 1);
  copy[0] = *static_cast<const Chunk*>(text.data);
  if (count > 1) std::copy_n(static_cast<const Chunk*>(text.data), count, copy);
  name->text = {copy, text.length, text.isWide};
  const SpecialWord* special = findSpecialWord(text, seed_ == 0 ? hash : hashChunks(copy, count));
  name->token = special ? special->token : Token::Identifier;
  name->word = special ? special->word : Word::None;
  entry = {hash, shapeOf(text), name};
  if (((&entry - entries_.data() - hash) & mask_) > kLongestProbe) reseed();
  if (++count_ * 2 > mask_) rebuild(entries_.size() * (entries_.size() < 4096 ? 4 : 2));
  return name;
}

uint32_t NameTable::keyedHashOf(Text text) const {
  return keyedHash(std::span(static_cast<const uint8_t*>(text.data), size_t{text.length} << text.isWide), seed_);
}

void NameTable::reseed() {
  seed_ = nextSeed(seed_);
  for (Entry& entry : entries_) {
    if (entry.name) entry.hash = keyedHashOf(entry.name->text);
  }
  rebuild(entries_.size());
}

void NameTable::rebuild(size_t size) {
  std::vector<Entry> old(size);
  old.swap(entries_);
  mask_ = entries_.size() - 1;
  for (const Entry& entry : old) {
    if (!entry.name) continue;
    uint32_t index = entry.hash & mask_;
    while (entries_[index].name) index = (index + 1) & mask_;
    entries_[index] = entry;
  }
}

}  // namespace jsnap::parser

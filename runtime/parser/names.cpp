#include "runtime/parser/names.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace jsnap::parser {
namespace {

struct SpecialWord {
  char spelling[14];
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

constexpr uint32_t kSpecialSlots = 512;

/// An open-addressed table of indices into kSpecialWords, plus one.
constexpr auto kSpecialIndex = [] {
  std::array<uint8_t, kSpecialSlots> slots{};
  uint8_t number = 0;
  for (const SpecialWord& special : kSpecialWords) {
    uint32_t hash = 0;
    for (const char* c = special.spelling; *c; c++) hash = hash * 33 + *c;
    while (slots[hash % kSpecialSlots]) hash++;
    slots[hash % kSpecialSlots] = ++number;
  }
  return slots;
}();

const SpecialWord* findSpecialWord(Text text, uint32_t hash) {
  for (; kSpecialIndex[hash % kSpecialSlots]; hash++) {
    const SpecialWord& special = kSpecialWords[kSpecialIndex[hash % kSpecialSlots] - 1];
    if (text.equals(special.spelling)) return &special;
  }
  return nullptr;
}

constexpr uint32_t kInitialEntries = 128;

}  // namespace

NameTable::NameTable() : entries_(kInitialEntries), mask_(kInitialEntries - 1) {}

Name* NameTable::intern(Text text) {
  uint32_t hash = 0;
  for (uint32_t i = 0; i < text.length; i++) hash = hashStep(hash, text[i]);
  return text.isWide ? intern(text.wide(), text.length, hash) : intern(text.narrow(), text.length, hash);
}

Text NameTable::copy(Text text) {
  bool isWide = text.isWide && std::any_of(text.wide(), text.wide() + text.length, [](char16_t c) { return c > 0xFF; });
  size_t size = isWide ? 2 * size_t{text.length} : text.length;
  auto* bytes = static_cast<uint8_t*>(arena_.allocate(size));
  if (isWide != text.isWide) {
    std::copy_n(text.wide(), text.length, bytes);
  } else if (size) {
    std::memcpy(bytes, text.data, size);
  }
  return {bytes, text.length, isWide};
}

Name* NameTable::add(Entry& entry, Text text, uint32_t hash) {
  Name* name = arena_.make<Name>();
  name->text = copy(text);
  const SpecialWord* special = findSpecialWord(text, hash);
  name->token = special ? special->token : Token::Identifier;
  name->word = special ? special->word : Word::None;
  entry = {hash, text.length, name};
  if (++count_ * 2 > mask_) grow();
  return name;
}

void NameTable::grow() {
  std::vector<Entry> old(entries_.size() * (entries_.size() < 4096 ? 4 : 2));
  old.swap(entries_);
  mask_ = entries_.size() - 1;
  for (const Entry& entry : old) {
    if (!entry.name) continue;
    uint32_t index = home(entry.hash);
    while (entries_[index].name) index = (index + 1) & mask_;
    entries_[index] = entry;
  }
}

}  // namespace jsnap::parser

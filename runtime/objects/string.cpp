#include "runtime/objects/string.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "runtime/objects/errors.h"
#include "runtime/objects/ropes.h"

namespace jsnap {
namespace {

IndirectString* allocateIndirect() { return static_cast<IndirectString*>(allocate(sizeof(IndirectString))); }

/// Most pieces are a few characters, for which two overlapping moves beat a call.
void copyBytes(void* to, const void* from, size_t count) {
  auto* target = static_cast<uint8_t*>(to);
  const auto* source = static_cast<const uint8_t*>(from);
  const auto copyEnds = [&]<size_t kSize>() {
    std::memcpy(target, source, kSize);
    std::memcpy(target + count - kSize, source + count - kSize, kSize);
  };
  if (count > 16) {
    std::memcpy(target, source, count);
  } else if (count >= 8) {
    copyEnds.operator()<8>();
  } else if (count >= 4) {
    copyEnds.operator()<4>();
  } else if (count != 0) {
    target[0] = source[0];
    target[count / 2] = source[count / 2];
    target[count - 1] = source[count - 1];
  }
}

/// `from` is no rope.
void copyInto(String* to, uint32_t position, String* from) {
  if (to->isWide() == from->isWide()) {
    const unsigned shift = to->isWide();
    copyBytes(to->mutableChars<uint8_t>() + (size_t{position} << shift), from->mutableChars<uint8_t>(),
              size_t{from->length} << shift);
  } else {
    std::copy_n(from->mutableChars<uint8_t>(), from->length, to->mutableChars<char16_t>() + position);
  }
}

String* singleCharacter(uint8_t unit) { return roots().singleCharacters->at(unit).asString(); }

}  // namespace

String* String::create(Latin1Span text) {
  if (text.size() <= 1) return text.empty() ? &*roots().emptyString : singleCharacter(text[0]);
  String* string = createUninitialized(text.size(), false);
  copyBytes(string->mutableChars<uint8_t>(), text.data(), text.size());
  return string;
}

String* String::create(WideSpan text) {
  char16_t seen = 0;
  for (const char16_t unit : text) seen |= unit;
  const bool wide = seen > 0xff;
  if (text.size() <= 1 && !wide) return text.empty() ? &*roots().emptyString : singleCharacter(text[0]);
  String* string = createUninitialized(text.size(), wide);
  if (wide) {
    std::copy(text.begin(), text.end(), string->mutableChars<char16_t>());
  } else {
    std::copy(text.begin(), text.end(), string->mutableChars<uint8_t>());
  }
  return string;
}

String* String::fromCodeUnit(char16_t unit) {
  return unit <= 0xff ? singleCharacter(unit) : create(WideSpan(&unit, 1));
}

void String::flattenRope() {
  String* flat = createUninitialized(length, isWide());
  // From the end, since ropes made by `+=` lean left and then need no stack.
  std::vector<String*> pending;
  uint32_t end = length;
  for (String* part = this;;) {
    while (part->chars == 0) {
      auto* rope = static_cast<IndirectString*>(part);
      if (rope->right->chars == 0) {
        pending.push_back(&*rope->left);
        part = &*rope->right;
      } else {
        copyInto(flat, end -= rope->right->length, &*rope->right);
        part = &*rope->left;
      }
    }
    copyInto(flat, end -= part->length, part);
    if (pending.empty()) break;
    part = pending.back();
    pending.pop_back();
  }
  auto* self = static_cast<IndirectString*>(this);
  header = (header & ~0xffU) | headerFor(CellKind::SliceString);
  chars = flat->chars;
  self->left = flat;
  self->right.init(nullptr);
}

uint32_t String::contentHash() {
  if (has(kForwarded)) return atOffset<String>(hash)->hash;
  if (hash == 0) hash = visitChars([](auto text) { return hashChars(text.data(), text.size()); });
  return hash;
}

std::u16string String::toUtf16() {
  return visitChars([](auto text) { return std::u16string(text.begin(), text.end()); });
}

Result<String*> concat(String* left, String* right) {
  if (left->length == 0) return right;
  if (right->length == 0) return left;
  const uint32_t length = left->length + right->length;
  if (length > String::kMaxLength) return throwRangeError("Invalid string length");
  const uint32_t wideFlag = (left->header | right->header) & Name::kWide;
  if (length < kMinIndirectLength) {
    String* flat = String::createUninitialized(length, wideFlag != 0);
    copyInto(flat, 0, left);
    copyInto(flat, left->length, right);
    return flat;
  }
  return initializeRope(allocateIndirect(), left, right);
}

String* substring(String* string, uint32_t start, uint32_t end) {
  const uint32_t length = end - start;
  if (length == string->length) return string;
  if (length < kMinIndirectLength) {
    return string->visitChars([&](auto text) { return String::create(text.subspan(start, length)); });
  }
  String* base = string->flatten()->is(CellKind::FlatString) ? string : &*static_cast<IndirectString*>(string)->left;
  IndirectString* slice = allocateIndirect();
  slice->header = Cell::headerFor(CellKind::SliceString) | (string->header & Name::kWide);
  slice->length = length;
  slice->left.init(base);
  slice->chars = string->chars + (start << string->isWide());
  return slice;
}

bool equalContents(String* left, String* right) {
  return left->length == right->length && left->visitChars([&](auto first) {
    return right->visitChars([&](auto second) {
      // Unequal strings mostly differ at once.
      return first.empty() ||
             (first[0] == second[0] && std::equal(first.data(), first.data() + first.size(), second.data()));
    });
  });
}

int compare(String* left, String* right) {
  return left->visitChars([&](auto first) {
    return right->visitChars([&](auto second) {
      const auto [one, other] = std::mismatch(first.begin(), first.end(), second.begin(), second.end());
      if (one != first.end() && other != second.end()) return static_cast<int>(*one) - static_cast<int>(*other);
      return static_cast<int>(first.size()) - static_cast<int>(second.size());
    });
  });
}

}  // namespace jsnap

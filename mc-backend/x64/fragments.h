// Machine code as a graph of straight-line fragments. The jumps between them are written last, by link(), which
// threads them, leaves out those that fall through, and makes each as short as it can be.
#pragma once

#include "mc-backend/ir/support.h"
#include "mc-backend/x64/encoder.h"

namespace jsnap::lir {

enum class Section : uint8_t { Hot, Cold, Exits };

struct Fragment {
  uint32_t begin = 0;  // In Fragments::bytes.
  uint32_t end = 0;
  Section section = Section::Hot;
  Flags flags = Flags::Always;
  uint32_t taken = kNone;  // Where to go if `flags` hold.
  uint32_t next = kNone;   // Where to go otherwise. kNone if the bytes never run to their end.
  bool isMarked = false;   // Its bytes have a reference or a mark, so they cannot be duplicated.
};

/// A place among a fragment's bytes.
struct Mark {
  uint32_t fragment;
  uint32_t offset;
};

/// A 32-bit displacement that ends at `end`, and counts from there.
struct Reference {
  Mark end;
  uint32_t fragment;  // kNone for the data.
  uint32_t dataOffset;
};

/// A 32-bit distance from `tableOffset` in the data to a fragment.
struct TableEntry {
  uint32_t tableOffset;
  uint32_t index;
  uint32_t fragment;
};

struct Fragments {
  std::vector<uint8_t> bytes;
  std::vector<Fragment> fragments;
  std::vector<uint32_t> order;  // As written; the first is the entry.
  std::vector<Reference> references;
  std::vector<TableEntry> tableEntries;
};

struct Linked {
  std::vector<uint8_t> bytes;
  uint32_t hotSize;
  uint32_t dataStart;
  std::vector<uint32_t> offsets;  // By fragment. One that was left out has that of the next one.
  std::vector<bool> isKept;
};

Linked link(Fragments& code, std::span<const uint8_t> data);

}  // namespace jsnap::lir

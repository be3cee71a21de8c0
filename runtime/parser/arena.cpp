#include "runtime/parser/arena.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "runtime/base/check.h"
#include "runtime/base/poison.h"

namespace jsnap::parser {

// Below malloc's mmap threshold, so that one compilation reuses the pages of the one before.
// For AddressSanitizer, each allocation is a chunk of its own, and none is reused.
constexpr size_t kChunkSize = kAddressSanitizer ? 0 : 32 * 1024;

static void freeChunks(auto*& list) {
  while (list) std::free(std::exchange(list, list->next));
}

Arena::~Arena() { freeChunks(first_); }

void Arena::grow(size_t size) {
  Chunk*& next = current_ ? current_->next : first_;
  if (kAddressSanitizer) freeChunks(next);
  if (!next || static_cast<size_t>(next->end - reinterpret_cast<char*>(next + 1)) < size) {
    size_t total = std::max(kChunkSize, size + sizeof(Chunk));
    char* memory = static_cast<char*>(std::malloc(total));
    if (!memory) fatal("out of memory while parsing");
    next = new (memory) Chunk{next, memory + total};
  }
  current_ = next;
  top_ = reinterpret_cast<char*>(current_ + 1);
  end_ = current_->end;
}

}  // namespace jsnap::parser

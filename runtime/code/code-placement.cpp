// Where in the code space new code goes, and how it gets there.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <map>

#include "runtime/base/options.h"
#include "runtime/base/unseen-writes.h"
#include "runtime/code/code-index.h"
#include "runtime/code/code-space.h"
#include "runtime/code/helpers.h"

// The call thunk: position-independent, so that it can be copied to the start of the code space.
asm(R"(
  .pushsection .rodata
jsnapCallThunk:
  jmp *0x7fffffff(%r14)
jsnapCallThunkEnd:
  .popsection
)");
extern "C" const uint8_t jsnapCallThunk[], jsnapCallThunkEnd[];

namespace jsnap {
namespace {

constexpr uint32_t kPageSize = 4096;
constexpr uint32_t kCodeAlignment = 16;

constinit bool isReusable = true;

void protect(uint32_t start, uint32_t end, int protection) {
  start &= ~(kPageSize - 1);
  if (mprotect(atOffset<void>(start), end - start, protection) != 0)
    fatal("cannot change the protection of machine code");
}

uint32_t alignCode(size_t size) { return (size + kCodeAlignment - 1) & ~(kCodeAlignment - 1); }
uint32_t topOfCode() { return cage::kCode + alignCode(vm().saved.codeSize); }

constinit thread_local uint32_t openBatches = 0;
constinit thread_local code_index::Extent writable{};

void closeWritable() {
  if (writable.end != 0) protect(writable.start, writable.end, PROT_READ | PROT_EXEC);
  writable = {};
}

void write(uint32_t start, std::span<const uint8_t> bytes) {
  const UnseenWrites writing;
  const CodeBatch batch;
  if (start < writable.start || start + bytes.size() > writable.end) {
    // What follows is likely to be next, and costs nothing to open while it is untouched.
    constexpr uint32_t kAhead = 64 << 10;
    closeWritable();
    writable = {start, std::min<uint32_t>(start + bytes.size() + (start == topOfCode() ? kAhead : 0), cage::kCodeEnd)};
    protect(writable.start, writable.end, PROT_READ | PROT_WRITE);
  }
  std::memcpy(atOffset<void>(start), bytes.data(), bytes.size());
}

uint32_t append(std::span<const uint8_t> bytes) {
  const uint32_t start = topOfCode();
  if (bytes.size() > cage::kCodeEnd - start) return 0;
  write(start, bytes);
  vm().saved.codeSize = start + bytes.size() - cage::kCode;
  return start;
}

void installCallThunk() {
  uint8_t thunk[kCodeAlignment];
  const size_t size = jsnapCallThunkEnd - jsnapCallThunk;
  std::memcpy(thunk, jsnapCallThunk, size);
  const int32_t displacement = helperOffset(Helper::invoke);
  std::memcpy(thunk + size - sizeof displacement, &displacement, sizeof displacement);
  append({thunk, size});
}

/// The places between live code, which are found from time to time.
class FreeSpace {
 public:
  /// Zero if no gap is large enough.
  uint32_t take(uint32_t size) {
    // A sweep reads the whole index, so it waits until a share of that is new.
    if (++requests_ > code_index::extents().size() / 16 && stats.collections != collectionsAtSweep_) sweep();
    const auto gap = startsBySize_.lower_bound(size);
    if (gap == startsBySize_.end()) return 0;
    const auto [room, start] = *gap;
    startsBySize_.erase(gap);
    if (room > size) startsBySize_.emplace(room - size, start + size);
    return start;
  }

  void sweep() {
    requests_ = 0;
    collectionsAtSweep_ = stats.collections;
    startsBySize_.clear();
    if (!isReusable) return;
    const size_t first = code_index::indexAt(bottom_);
    code_index::removeDead(first);
    unlinkSupersededCode(first);
    uint32_t free = bottom_;
    for (const code_index::Extent extent : code_index::extents().subspan(first)) {
      release(free, extent.start);
      free = alignCode(extent.end);
    }
    release(free, topOfCode());
  }

 private:
  void release(uint32_t start, uint32_t end) {
    if (start == end) return;
    startsBySize_.emplace(end - start, start);
    start = (start + kPageSize - 1) & ~(kPageSize - 1);
    end &= ~(kPageSize - 1);
    if (start < end) madvise(atOffset<void>(start), end - start, MADV_DONTNEED);
  }

  const uint32_t bottom_ = topOfCode();
  std::multimap<uint32_t, uint32_t> startsBySize_;
  uint32_t requests_ = 0;
  uint64_t collectionsAtSweep_ = stats.collections;
};

/// It is made before the first code of this process is installed.
FreeSpace& freeSpace() {
  thread_local FreeSpace space;
  return space;
}

uint32_t place(std::span<const uint8_t> bytes) {
  const uint32_t start = freeSpace().take(alignCode(bytes.size()));
  if (start == 0) return append(bytes);
  write(start, bytes);
  return start;
}

}  // namespace

CodeBatch::CodeBatch() { openBatches++; }

CodeBatch::~CodeBatch() {
  if (--openBatches == 0) closeWritable();
}

CodeRewrite::CodeRewrite(uint32_t start, uint32_t size) : start_(start), end_(start + size) {
  protect(start_, end_, PROT_READ | PROT_WRITE);
}

CodeRewrite::~CodeRewrite() { protect(start_, end_, PROT_READ | PROT_EXEC); }

uint32_t installCode(std::span<const uint8_t> bytes, const char* name) {
  if (vm().saved.codeSize == 0) installCallThunk();
  if (options.isBuilding) return append(bytes);
  if (options.perfMap) stopReusingCodeSpace();
  uint32_t start = place(bytes);
  if (start == 0) {
    collectGarbage();
    freeSpace().sweep();
    start = place(bytes);
  }
  if (options.perfMap && start != 0) writePerfMapEntry(start, bytes.size(), name);
  return start;
}

void stopReusingCodeSpace() { isReusable = false; }

void writePerfMapEntry(uint32_t start, uint32_t size, const char* name) {
  // perf reads this path and no other.
  static FILE* const file = std::fopen(("/tmp/perf-" + std::to_string(getpid()) + ".map").c_str(), "wx");
  if (file == nullptr) return;
  std::fprintf(file, "%lx %x %s\n", reinterpret_cast<uintptr_t>(atOffset<void>(start)), size, name);
  std::fflush(file);
}

}  // namespace jsnap

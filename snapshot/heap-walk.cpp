#include "snapshot/heap-walk.h"

#include <sys/mman.h>

#include <utility>

#include "runtime/bytecode/compile.h"
#include "runtime/heap/collector.h"
#include "runtime/objects/errors.h"

namespace jsnap {
namespace {

constexpr size_t kCellTableBytes = (size_t{1} << 32) / kCellAlignment * sizeof(uint32_t);

class HeapWalk : public FieldVisitor<HeapWalk> {
 public:
  /// `beforeFunction` may add to a function before its references are followed.
  ReachableCells run(std::span<const uint32_t> extraRoots, void (*beforeFunction)(FunctionCode*)) {
    visitRoots(roots());
    for (const uint32_t cell : extraRoots) reference(cell);
    drain();
    // A stack, so that a function's inner functions follow it.
    std::reverse(functions_.begin(), functions_.end());
    while (!functions_.empty()) {
      pending_.push_back(functions_.back());
      functions_.pop_back();
      beforeFunction(atOffset<FunctionCode>(pending_.back()));
      const auto known = static_cast<ptrdiff_t>(functions_.size());
      drain();
      std::reverse(functions_.begin() + known, functions_.end());
    }
    for (const uint32_t cell : found_.cells)
      forgetDeadObservations(atOffset<Cell>(cell), [&](uint32_t observed) { return seen_[observed] != 0; });
    return std::move(found_);
  }

  void reference(uint32_t cell) {
    if (!isNew(cell)) return;
    (atOffset<Cell>(cell)->is(CellKind::FunctionCode) ? functions_ : pending_).push_back(cell);
  }
  void observed(Cell* /*observer*/, uint32_t& /*cell*/) {}
  void coldBytes(ColdBytes& bytes) {
    if (!isNew(bytes.field.offset)) return;
    found_.coldBytes.push_back(offsetOf(bytes.load()));
  }

 private:
  bool isNew(uint32_t cell) { return cell != 0 && std::exchange(seen_[cell], 1) == 0; }

  void drain() {
    while (!pending_.empty()) {
      const uint32_t cell = pending_.back();
      pending_.pop_back();
      found_.cells.push_back(cell);
      const auto known = static_cast<ptrdiff_t>(pending_.size());
      visitFields(atOffset<Cell>(cell));
      std::reverse(pending_.begin() + known, pending_.end());
    }
  }

  CellTable seen_;
  std::vector<uint32_t> pending_;
  std::vector<uint32_t> functions_;
  ReachableCells found_;
};

}  // namespace

CellTable::CellTable()
    : entries_(static_cast<uint32_t*>(
          mmap(nullptr, kCellTableBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  CHECK(entries_ != MAP_FAILED);
}

CellTable::~CellTable() { munmap(entries_, kCellTableBytes); }

ReachableCells findReachableCells(std::span<const uint32_t> extraRoots) {
  return HeapWalk().run(extraRoots, [](FunctionCode* /*code*/) {});
}

void generateAllBytecode(std::span<const uint32_t> extraRoots) {
  const CollectionPause pause;
  HeapWalk().run(extraRoots, [](FunctionCode* code) {
    if (!code->source) return;
    // One that is nested too deeply stays lazy, and throws if it is ever called.
    if (ensureBytecode(code).threw()) takeException();
    // A profile names functions by it.
    sourceHash(code->source.get());
    // With a table of lines, a stack trace need not unpack the text.
    if (!code->source->lineStarts && !code->source->has(Source::kHidden)) locate(code->source.get(), 0);
  });
}

}  // namespace jsnap

#include "snapshot/cold-bundles.h"

namespace jsnap {
namespace {

class BundleFinder : public FieldVisitor<BundleFinder> {
 public:
  explicit BundleFinder(const CellTable& isCold) : isCold_(isCold) {}

  /// Gives the cells that two bundles need, neither of which is sure to be loaded before the other.
  std::vector<uint32_t> run(std::span<const uint32_t> pinned) {
    visitRoots(roots());
    for (const uint32_t cell : pinned) reference(cell);
    drain();
    while (!waiting_.empty()) {
      const auto [code, outer] = waiting_.back();
      waiting_.pop_back();
      bundles.push_back({code->bytecode.field.offset});
      outerOf_.push_back(outer);
      current_ = outerOf_.size() - 1;
      reference(code->handlers.offset);
      reference(code->constants.offset);
      drain();
    }
    return std::move(shared_);
  }

  void reference(uint32_t cell) {
    if (cell == 0) return;
    if (owner_[cell] == 0) {
      owner_[cell] = current_;
      pending_.push_back(cell);
      return;
    }
    uint32_t loaded = current_;
    while (loaded != owner_[cell] && loaded != kMapped) loaded = outerOf_[loaded];
    if (loaded != owner_[cell]) shared_.push_back(cell);
  }
  void coldBytes(ColdBytes& /*bytes*/) {}
  void atoms(AtomTable* table) {
    for (const AtomTable::Entry entry : table->entries()) reference(entry.atom);
  }

  std::vector<Bundle> bundles;

 private:
  /// Owners are numbered: none, the mapped heap, then the bundles.
  static constexpr uint32_t kMapped = 1;

  void drain() {
    const auto known = static_cast<ptrdiff_t>(waiting_.size());
    for (size_t next = 0; next < pending_.size(); next++) {
      auto* cell = atOffset<Cell>(pending_[next]);
      if (current_ != kMapped) bundles.back().push_back(offsetOf(cell));
      auto* code = static_cast<FunctionCode*>(cell);
      if (!cell->is(CellKind::FunctionCode) || isCold_[code->bytecode.field.offset] == 0) {
        visitFields(cell);
        continue;
      }
      waiting_.emplace_back(code, current_);
      FunctionCode rest = *code;
      rest.constants.init(nullptr);
      rest.handlers.init(nullptr);
      visitFields(&rest);
    }
    pending_.clear();
    std::reverse(waiting_.begin() + known, waiting_.end());
  }

  const CellTable& isCold_;
  CellTable owner_;
  uint32_t current_ = kMapped;
  std::vector<uint32_t> outerOf_{0, 0};
  std::vector<uint32_t> pending_;
  std::vector<std::pair<FunctionCode*, uint32_t>> waiting_;
  std::vector<uint32_t> shared_;
};

}  // namespace

std::vector<Bundle> findColdBundles(const CellTable& isCold, std::vector<uint32_t> pinned) {
  while (true) {
    BundleFinder finder(isCold);
    const std::vector<uint32_t> shared = finder.run(pinned);
    if (shared.empty()) return std::move(finder.bundles);
    pinned.insert(pinned.end(), shared.begin(), shared.end());
  }
}

}  // namespace jsnap

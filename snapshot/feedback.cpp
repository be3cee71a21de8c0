// An entry is a fact about maps, true in any run, so merging cannot change a result. One that names a
// cell born after the checkpoint is weakened to what holds without that cell.
#include "snapshot/feedback.h"

#include "runtime/bytecode/instruction.h"
#include "runtime/interpreter/inline-caches.h"
#include "runtime/objects/property-cells.h"

namespace jsnap {
namespace {

using Entries = std::span<const profile::CacheEntry>;

uint16_t saturatingSum(uint16_t left, uint16_t right) { return std::min<uint32_t>(left + right, UINT16_MAX); }

CacheKind kindOf(const profile::CacheEntry& entry) { return static_cast<CacheKind>(entry.kind()); }

void forgetEntries(Cache& cache, CacheKind kind, uint16_t index = 0) {
  const uint8_t flags = cache.flags;
  cache = Cache{.kind = kind, .flags = flags, .index = index};
}

class FeedbackMerger {
 public:
  FeedbackMerger(FunctionCode* code, const profile::FunctionT& seen, std::span<Cell* const> cells,
                 const UnstableLookups& unstable)
      : code_(code), seen_(seen), cells_(cells), unstable_(unstable) {}

  void merge() {
    Instruction at{code_->bytecode.load()->data()};
    for (const uint8_t hints : seen_.hints) {
      at.hint() |= hints;
      const std::string_view operands = operandsOf(at.opcode());
      if (const size_t operand = operands.find_first_of("cC"); operand != std::string_view::npos) {
        const uint32_t site = at.operand(operand);
        const size_t constant = operands.find('k');
        Name* name =
            constant != std::string_view::npos ? code_->constants->at(at.operand(constant)).as<Name>() : nullptr;
        if (operands[operand] == 'C') {
          mergeKeyed(at.opcode(), site);
        } else if (const Entries entries = entriesOf(site); !entries.empty()) {
          mergeSite(at.opcode(), code_->caches->data()[site], entries, name);
        }
      }
      at = at.next();
    }
  }

 private:
  template <class T>
  T* cell(uint32_t reference) const {
    return static_cast<T*>(cells_[reference]);
  }

  Entries entriesOf(uint32_t site) const {
    const auto before = [&](uint32_t limit) {
      return std::partition_point(seen_.entries.begin(), seen_.entries.end(),
                                  [&](const profile::CacheEntry& entry) { return entry.site() < limit; });
    };
    return {before(site), before(site + 1)};
  }

  void mergeSite(Opcode opcode, Cache& cache, Entries entries, Name* name) {
    const profile::CacheEntry& first = entries[0];
    cache.flags |= first.flags();
    if (opcode == Opcode::Loop) {
      cache.index = std::max(cache.index, first.index());
      return;
    }
    switch (kindOf(first)) {
      case CacheKind::Empty: return;
      case CacheKind::Global: return mergeGlobal(opcode, cache, name);
      case CacheKind::OneClosure:
      case CacheKind::OneCode:
      case CacheKind::ManyCodes: return mergeCall(cache, first);
      case CacheKind::Literal:
        cache.target = cell<Map>(first.target());
        cache.kind = cache.target ? CacheKind::Literal : CacheKind::Empty;
        return;
      default: return mergeAccess(opcode, cache, entries, name);
    }
  }

  void mergeGlobal(Opcode opcode, Cache& cache, Name* name) {
    Realm& realm = *code_->realm;
    Object* holder = realm.internals.get();
    if (opcode != Opcode::GetInternal) {
      const PropertyCell* lexical = unstable_.stableCell(realm.lexicals.get(), name);
      if (lexical == nullptr) return;
      holder = lexical->state != PropertyCell::State::Absent ? realm.lexicals.get() : realm.global.get();
    }
    PropertyCell* found = unstable_.stableCell(holder, name);
    if (found == nullptr || found->value.isHole()) return;
    cache.kind = CacheKind::Global;
    cache.target = found;
  }

  void mergeCall(Cache& cache, const profile::CacheEntry& entry) {
    cache.index = saturatingSum(cache.index, entry.index());
    auto* callee = cell<FunctionCode>(entry.target());
    auto* closure = cell<Object>(entry.prototype());
    const bool isFirst = cache.kind == CacheKind::Empty;
    if (kindOf(entry) == CacheKind::ManyCodes || callee == nullptr || (!isFirst && cache.target != callee)) {
      return forgetEntries(cache, CacheKind::ManyCodes, cache.index);
    }
    const bool oneClosure = kindOf(entry) == CacheKind::OneClosure &&
                            (isFirst || (cache.kind == CacheKind::OneClosure && cache.prototype == closure));
    cache.kind = oneClosure ? CacheKind::OneClosure : CacheKind::OneCode;
    cache.target = callee;
    cache.prototype = oneClosure ? closure : nullptr;
  }

  /// The first of the pair holds only for the name in the second.
  void mergeKeyed(Opcode opcode, uint32_t site) {
    Cache* pair = &code_->caches->data()[site];
    const Entries accesses = entriesOf(site);
    if (!accesses.empty()) pair[0].flags |= accesses[0].flags();
    const Entries keys = entriesOf(site + 1);
    if (keys.empty()) return;
    const profile::CacheEntry& key = keys[0];
    pair[1].flags |= key.flags();
    if (Map* typedArrayMap = cell<Map>(key.map())) {
      if (pair[1].map && pair[1].map != typedArrayMap) pair[1].flags |= Cache::kIncomplete;
      pair[1].map = typedArrayMap;
    }
    if (kindOf(key) == CacheKind::Megamorphic) {
      forgetEntries(pair[0], CacheKind::Megamorphic);
      pair[1].kind = CacheKind::Megamorphic;
      pair[1].target = nullptr;
    } else if (Name* name = cell<Name>(key.target())) {
      Cache& cache = cacheForKey(pair, name);
      if (!accesses.empty()) mergeAccess(opcode, cache, accesses, name);
    }
  }

  void mergeAccess(Opcode opcode, Cache& cache, Entries entries, Name* name) {
    const bool defines = opcode == Opcode::DefineNamed || opcode == Opcode::DefineKeyed;
    for (const profile::CacheEntry& seen : entries) {
      const CacheKind kind = kindOf(seen);
      if (kind == CacheKind::Empty || kind == CacheKind::Polymorphic || cache.kind == CacheKind::Megamorphic) continue;
      if (kind == CacheKind::Megamorphic || kind == CacheKind::SameSlot) {
        const bool fits = cache.kind == CacheKind::Empty ||
                          ((cache.kind == CacheKind::SameSlot || cache.kind == CacheKind::InlineField) &&
                           cache.index == seen.index());
        if (!fits) cache.flags |= Cache::kSawOtherSlot;
        forgetEntries(cache, kind, seen.index());
        continue;
      }
      Cache entry{.kind = kind, .index = seen.index()};
      entry.map.init(cell<Map>(seen.map()));
      entry.target.init(cell<Cell>(seen.target()));
      if (!entry.map || (kind == CacheKind::Add && !entry.target)) {
        cache.flags |= Cache::kIncomplete;
        continue;
      }
      if (Object* prototype = cell<Object>(seen.prototype());
          prototype != nullptr && (kind == CacheKind::Inherited || kind == CacheKind::DictionaryField)) {
        entry.target.init(unstable_.stableCell(name->has(Name::kPrivate) ? nullptr : prototype, name));
        if (entry.target) entry.prototype.init(prototype);
      }
      addCacheEntry(cache, entry, name, !defines && kind != CacheKind::Add);
    }
  }

  FunctionCode* code_;
  const profile::FunctionT& seen_;
  std::span<Cell* const> cells_;
  const UnstableLookups& unstable_;
};

}  // namespace

PropertyCell* UnstableLookups::stableCell(Object* start, Name* name) const {
  for (Object* holder = start; holder != nullptr; holder = holder->prototype.get()) {
    if (!holder->map()->isDictionary() || changed_.contains({offsetOf(holder), offsetOf(name)})) return nullptr;
    if (holder->dictionary()->find(name) != nullptr) break;
    if (changed_.contains({offsetOf(holder), 0})) return nullptr;
  }
  return findPropertyCell(start, name);
}

void mergeFeedback(FunctionCode* code, const profile::FunctionT& seen, std::span<Cell* const> cells,
                   const UnstableLookups& unstable) {
  FeedbackMerger(code, seen, cells, unstable).merge();
}

}  // namespace jsnap

// A profile's names are guesses, so an entry is kept only if it is true of the cells that they lead to. It then cannot
// change a result. One that names a cell born after the checkpoint is weakened to what holds without that cell.
#include "snapshot/feedback.h"

#include "runtime/bytecode/instruction.h"
#include "runtime/interpreter/inline-caches.h"
#include "runtime/interpreter/operations.h"
#include "runtime/objects/constant-fields.h"
#include "runtime/objects/property-cells.h"

namespace jsnap {
namespace {

using Entries = std::span<const profile::CacheEntry>;

uint16_t saturatingSum(uint16_t left, uint16_t right) { return std::min<uint32_t>(left + right, UINT16_MAX); }

void forgetEntries(Cache& cache, CacheKind kind, uint16_t index = 0) {
  const uint8_t flags = cache.flags;
  cache = Cache{.kind = kind, .flags = flags, .index = index};
}

bool defines(Opcode opcode) { return opcode == Opcode::DefineNamed || opcode == Opcode::DefineKeyed; }
bool stores(Opcode opcode) { return defines(opcode) || opcode == Opcode::SetNamed || opcode == Opcode::SetKeyed; }

bool isTrueOfField(const Cache& entry, Opcode opcode, const Name* name, uint32_t slot) {
  const Map& map = *entry.map;
  const Attributes attributes = map.attributesAt(slot);
  if (entry.kind == CacheKind::OwnAccessor)
    return (attributes & attr::kAccessor) != 0 && entry.index == slot && !defines(opcode);
  if (defines(opcode) ? attributes != attr::kDefault || name->has(Name::kBrandChecked)
                      : stores(opcode) && (attributes & attr::kWritable) == 0) {
    return false;
  }
  if ((attributes & attr::kVirtual) != 0) {
    if (entry.kind == CacheKind::InlineField) return map.objectClass == ObjectClass::RegExp && entry.index == 0;
    if (entry.kind == CacheKind::ArrayLength) return map.objectClass == ObjectClass::Array && !stores(opcode);
    return entry.kind == CacheKind::FunctionPrototype && name == COMMON_ATOM(prototype) && !stores(opcode);
  }
  const bool isInline = slot < map.inlineSlots;
  return (attributes & attr::kAccessor) == 0 && entry.index == (isInline ? slot : slot - map.inlineSlots) &&
         entry.kind == (isInline ? CacheKind::InlineField : CacheKind::OutOfLineField);
}

/// Whether an access to this name could have made the entry, which has a map.
bool isTrue(const Cache& entry, Opcode opcode, const Name* name) {
  const Map& map = *entry.map;
  if ((map.flags & Map::kExoticNames) != 0 && !name->has(Name::kPrivate)) return false;
  if (map.isDictionary()) return entry.kind == CacheKind::DictionaryField;
  if (const int slot = map.find(name); slot >= 0) return isTrueOfField(entry, opcode, name, slot);
  if (entry.kind == CacheKind::Add) {
    return stores(opcode) && entry.target && entry.target == map.findTransition(name, attr::kDefault) &&
           entry.index == map.propertyCount && name != WELL_KNOWN(hasInstance) &&
           (defines(opcode) || !name->has(Name::kBrandChecked));
  }
  if (roots().stringMap == &map && name == COMMON_ATOM(length)) return entry.kind == CacheKind::StringLength;
  return entry.kind == CacheKind::Inherited && !defines(opcode) && !name->has(Name::kBrandChecked);
}

class FeedbackMerger {
 public:
  FeedbackMerger(FunctionCode* code, const profile::FunctionT& seen, const NamedCells& cells,
                 const UnstableLookups& unstable)
      : code_(code), seen_(seen), cells_(cells), unstable_(unstable) {}

  void merge() {
    const std::span<uint8_t> bytecode = code_->bytecode.load()->span();
    auto hints = seen_.hints.begin();
    for (Instruction at{bytecode.data()}; at.address < bytecode.data() + bytecode.size(); at = at.next()) {
      if (hints != seen_.hints.end()) at.hint() |= *hints++;
      const std::string_view operands = operandsOf(at.opcode());
      const size_t operand = operands.find_first_of("cC");
      if (operand == std::string_view::npos) continue;
      const uint32_t site = at.operand(operand);
      if (operands[operand] == 'C') {
        mergeKeyed(at.opcode(), site);
      } else if (const Entries entries = entriesOf(site); !entries.empty()) {
        const size_t place = operands.find('k');
        mergeSite(at, code_->caches->data()[site], entries,
                  place != std::string_view::npos ? Value(code_->constants->at(at.operand(place))) : Value());
      }
    }
  }

 private:
  Entries entriesOf(uint32_t site) const {
    const auto before = [&](uint32_t limit) {
      return std::partition_point(seen_.entries.begin(), seen_.entries.end(),
                                  [&](const profile::CacheEntry& entry) { return entry.site() < limit; });
    };
    return {before(site), before(site + 1)};
  }

  static void mergeFlags(Cache& cache, Entries entries) {
    for (const profile::CacheEntry& entry : entries) cache.flags |= entry.flags();
  }

  void mergeSite(Instruction at, Cache& cache, Entries entries, Value constant) {
    mergeFlags(cache, entries);
    const auto saw = [&](CacheKind kind) { return std::ranges::count(entries, kind, kindOf) != 0; };
    switch (at.opcode()) {
      case Opcode::Loop: cache.index = entries[0].index(); return;
      case Opcode::CreateObject: literalMap(cache, constant.as<ValueArray>(), at.operand(3)); return;
      case Opcode::GetGlobal:
      case Opcode::SetGlobal:
      case Opcode::GetInternal:
        if (saw(CacheKind::Global)) mergeGlobal(at.opcode(), cache, constant.as<Name>());
        return;
      default:
        if (constant.isCell()) return mergeAccess(at.opcode(), cache, entries, constant.as<Name>());
        for (const profile::CacheEntry& entry : entries) {
          if (isCall(kindOf(entry))) mergeCall(cache, entry);
        }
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

  /// Of the copies of one text, each mostly calls its own functions.
  FunctionCode* calleeOf(CellName name) const {
    for (const uint32_t copy : cells_.all(name)) {
      if (NamedCells::isA<FunctionCode>(copy) && atOffset<FunctionCode>(copy)->source.offset == code_->source.offset)
        return atOffset<FunctionCode>(copy);
    }
    return cells_.only<FunctionCode>(name);
  }

  void mergeCall(Cache& cache, const profile::CacheEntry& entry) {
    cache.index = saturatingSum(cache.index, entry.index());
    auto* closure = cells_.only<Object>(entry.prototype());
    if (closure != nullptr &&
        (!closure->isCallable() || nameOfFunction(static_cast<Function*>(closure)->code.get()) != entry.target()))
      closure = nullptr;
    FunctionCode* callee = closure != nullptr ? static_cast<Function*>(closure)->code.get() : calleeOf(entry.target());
    const bool isFirst = cache.kind == CacheKind::Empty;
    // Real input is likely to bring a third.
    if (kindOf(entry) >= CacheKind::TwoCodes || cache.kind == CacheKind::TwoCodes || callee == nullptr ||
        (!isFirst && cache.target != callee))
      return forgetEntries(cache, CacheKind::ManyCodes, cache.index);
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
    const Entries keys = entriesOf(site + 1);
    mergeFlags(pair[0], accesses);
    mergeFlags(pair[1], keys);
    for (const profile::CacheEntry& key : keys) {
      if (Map* map = cells_.only<Map>(key.map()); map != nullptr && map->objectClass == ObjectClass::TypedArray) {
        if (pair[1].map && pair[1].map != map) pair[1].flags |= Cache::kIncomplete;
        pair[1].map = map;
      }
      if (kindOf(key) == CacheKind::Megamorphic) {
        forgetEntries(pair[0], CacheKind::Megamorphic);
        pair[1].kind = CacheKind::Megamorphic;
        pair[1].target = nullptr;
      } else if (Name* name = cells_.only<Name>(key.target())) {
        mergeAccess(opcode, cacheForKey(pair, name), accesses, name);
      }
    }
  }

  void findInherited(Cache& entry, const profile::CacheEntry& seen, Name* name) const {
    // Nothing checks a string's prototype when the entry is used.
    const bool isString = entry.map.offset == roots().stringMap.offset;
    Object* prototype = isString ? intrinsic(Intrinsic::StringPrototype) : cells_.only<Object>(seen.prototype());
    if (prototype == nullptr) return;
    entry.target.init(unstable_.stableCell(name->has(Name::kPrivate) ? nullptr : prototype, name));
    if (entry.target) entry.prototype.init(prototype);
  }

  void mergeAccess(Opcode opcode, Cache& cache, Entries entries, Name* name) {
    for (const profile::CacheEntry& seen : entries) {
      const CacheKind kind = kindOf(seen);
      if (kind == CacheKind::Empty || kind == CacheKind::Polymorphic || cache.kind == CacheKind::Megamorphic) continue;
      if (stores(opcode) && kind != CacheKind::Add) noteOverwrite(name);
      if (kind == CacheKind::Megamorphic || kind == CacheKind::SameSlot) {
        const bool fits = cache.kind == CacheKind::Empty ||
                          ((cache.kind == CacheKind::SameSlot || cache.kind == CacheKind::InlineField) &&
                           cache.index == seen.index());
        if (!fits) cache.flags |= Cache::kSawOtherSlot;
        const bool isSlot = kind == CacheKind::SameSlot && seen.index() < Map::kMirroredKeys && !defines(opcode);
        forgetEntries(cache, isSlot ? kind : CacheKind::Megamorphic, isSlot ? seen.index() : 0);
        continue;
      }
      Cache entry{.kind = kind, .index = seen.index()};
      entry.map.init(cells_.only<Map>(seen.map()));
      if (kind == CacheKind::Add) entry.target.init(cells_.only<Map>(seen.target()));
      if (!entry.map || !isTrue(entry, opcode, name)) {
        cache.flags |= Cache::kIncomplete;
        continue;
      }
      if (kind == CacheKind::Inherited || kind == CacheKind::DictionaryField) findInherited(entry, seen, name);
      addCacheEntry(cache, entry, name, !defines(opcode) && kind != CacheKind::Add);
    }
  }

  FunctionCode* code_;
  const profile::FunctionT& seen_;
  const NamedCells& cells_;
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

void mergeFeedback(FunctionCode* code, const profile::FunctionT& seen, const NamedCells& cells,
                   const UnstableLookups& unstable) {
  FeedbackMerger(code, seen, cells, unstable).merge();
}

}  // namespace jsnap

#include "runtime/regexp/program-builder.h"

#include <algorithm>
#include <cstring>

#include "runtime/base/unicode.h"

namespace jsnap::regexp {
namespace {

template <typename Elements>
Extent append(std::vector<uint8_t>& bytes, const Elements& elements) {
  const Extent extent{static_cast<uint32_t>(bytes.size()), static_cast<uint32_t>(elements.size())};
  const auto* first = reinterpret_cast<const uint8_t*>(elements.data());
  bytes.insert(bytes.end(), first, first + elements.size() * sizeof(elements[0]));
  bytes.resize((bytes.size() + 3) & ~size_t{3});
  return extent;
}

}  // namespace

ProgramBuilder::ProgramBuilder(uint32_t groupCount) : registerCount_(2 * groupCount) { setOf(Filter::all()); }

void ProgramBuilder::emitSwitch(const SwitchTable& table, std::span<const Label> targets) {
  emit({.op = Op::Switch,
        .index = static_cast<uint16_t>(targets.size()),
        .value = static_cast<int32_t>(switchTables_.size())});
  switchTables_.push_back(table);
  for (const Label target : targets) emit({.op = Op::Jump, .target = target});
}

ProgramBuilder::Label ProgramBuilder::newLabel() {
  labels_.push_back(kFailPc);
  return static_cast<Label>(labels_.size() - 1);
}

uint16_t ProgramBuilder::newRegisters(uint32_t count) {
  registerCount_ += count;
  return static_cast<uint16_t>(registerCount_ - count);
}

uint16_t ProgramBuilder::setOf(const CharSet& set) {
  const auto all = set.ranges();
  const auto wide = std::partition_point(all.begin(), all.end(), [](Range range) { return range.last < kWideSymbol; });
  return intern(filterOf(set), {wide, all.end()});
}

uint16_t ProgramBuilder::setOf(const Filter& filter) {
  static constexpr Range kAllWide{kWideSymbol, kMaxCodePoint};
  return intern(filter, {&kAllWide, filter.has(kWideSymbol) ? size_t{1} : 0});
}

uint16_t ProgramBuilder::intern(const Filter& filter, std::span<const Range> wide) {
  const size_t firstRange = wideRanges_.size();
  for (const Range range : wide) wideRanges_.push_back({std::max<char32_t>(range.first, kWideSymbol), range.last});
  std::string content(reinterpret_cast<const char*>(&filter), sizeof filter);
  content.append(reinterpret_cast<const char*>(wideRanges_.data() + firstRange), wide.size_bytes());
  const auto [entry, isNew] = setsByContent_.try_emplace(std::move(content), wideExtents_.size());
  const uint16_t set = entry->second;
  if (!isNew) {
    wideRanges_.resize(firstRange);
    return set;
  }
  wideExtents_.push_back({static_cast<uint32_t>(firstRange), static_cast<uint32_t>(wide.size())});
  if (set % 8 == 0) tables_.resize(tables_.size() + kTableSize);
  uint8_t* table = &tables_[tables_.size() - kTableSize];
  filter.forEach([&](unsigned symbol) { table[symbol] |= Program::maskOf(set); });
  return set;
}

bool ProgramBuilder::isTooLarge() const {
  return code_.size() > kMaxInstructions || registerCount_ > UINT16_MAX || wideExtents_.size() > UINT16_MAX;
}

std::vector<uint8_t> ProgramBuilder::finish(Program header, std::span<const GroupName> names) {
  std::vector<uint8_t> bytes(sizeof(Program));
  append(bytes, tables_);
  const Extent switches = append(bytes, switchTables_);
  for (Instruction& instruction : code_) {
    if (traitsOf(instruction.op).jumps) instruction.target = labels_[instruction.target];
    if (instruction.op == Op::Switch)
      instruction.value = static_cast<int32_t>(switches.offset + instruction.value * kTableSize);
  }
  header.code = append(bytes, code_);

  const Extent ranges = append(bytes, wideRanges_);
  for (Extent& extent : wideExtents_) extent.offset = ranges.offset + extent.offset * sizeof(Range);
  header.wideRanges = append(bytes, wideExtents_);

  std::vector<NamedGroup> namedGroups;
  for (const GroupName& named : names) namedGroups.push_back({append(bytes, named.name), named.group});
  header.names = append(bytes, namedGroups);

  header.registerCount = static_cast<uint16_t>(registerCount_);
  header.byteSize = static_cast<uint32_t>(bytes.size());
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

}  // namespace jsnap::regexp

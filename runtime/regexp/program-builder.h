// Collects instructions, sets and tables, and lays them out as a Program.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/regexp/program.h"
#include "runtime/regexp/tree.h"

namespace jsnap::regexp {

class ProgramBuilder {
 public:
  /// Until finish(), the `target` of a jumping instruction is a label.
  using Label = uint32_t;
  static constexpr Label kFail = 0;
  using SwitchTable = std::array<uint8_t, kTableSize>;

  explicit ProgramBuilder(uint32_t groupCount);

  void emit(const Instruction& instruction) { code_.push_back(instruction); }
  void emitSwitch(const SwitchTable& table, std::span<const Label> targets);
  std::span<const Instruction> emitted() const { return std::span(code_).subspan(kEntryPc); }

  Label newLabel();
  void bind(Label label) { labels_[label] = static_cast<uint32_t>(code_.size()); }
  uint16_t newRegisters(uint32_t count);
  uint16_t setOf(const CharSet& set);
  uint16_t setOf(const Filter& filter);

  bool isTooLarge() const;
  /// `header` has the facts about the search; this adds the layout.
  std::vector<uint8_t> finish(Program header, std::span<const GroupName> names);

 private:
  uint16_t intern(const Filter& filter, std::span<const Range> wide);

  std::vector<Instruction> code_ = {{Op::Fail}};
  std::vector<uint32_t> labels_ = {kFailPc};
  uint32_t registerCount_;
  std::map<std::string, uint16_t> setsByContent_;
  std::vector<uint8_t> tables_;
  std::vector<SwitchTable> switchTables_;
  std::vector<Extent> wideExtents_;  // Their offsets index wideRanges_.
  std::vector<Range> wideRanges_;
};

}  // namespace jsnap::regexp

// Emits the code that reads the subject: loads, tests against sets, and scans.
#pragma once

#include <optional>
#include <vector>

#include "mc-backend/lir.h"
#include "runtime/regexp/search.h"

namespace jsnap::regexp {

/// A few code units that a scan looks for, `offset` places after the position.
struct Needles {
  std::vector<uint16_t> units;
  int32_t offset = 0;
};

class SubjectEmitter {
 protected:
  using Address = lir::Address;
  using Binary = lir::Binary;
  using Condition = lir::Condition;
  using Label = lir::Label;
  using Operand = lir::Operand;
  using Reg = lir::Reg;
  using Storage = lir::Storage;
  using Width = lir::Width;

  SubjectEmitter(const Program& program, bool wide);

  void branch(Operand left, Condition condition, Operand right, Label target, Width width = Width::W64) {
    out_.branch({condition, width, left, right}, target);
  }
  void add(Reg to, int64_t amount) {
    if (amount != 0) out_.binary(Binary::Add, Width::W64, to, to, lir::imm(amount));
  }
  Reg sum(Reg left, int32_t amount);
  Reg load(Storage storage, Address address);

  Address unitAddress(int32_t offset) const {
    return {units_, position_, static_cast<uint8_t>(wide_), offset * (1 << wide_)};
  }
  Width unitWidth() const { return wide_ ? Width::W16 : Width::W8; }
  Reg loadUnit(int32_t offset) { return load(wide_ ? Storage::U16 : Storage::U8, unitAddress(offset)); }
  /// There is a code unit at the position.
  void loadSymbol(Reg to);
  void loadSymbolOrEnd(Reg to);
  Address tableEntry(uint16_t set, Reg symbol) const;

  /// Branches if the symbol's membership is `member`. No symbol from `limit` up can occur.
  void branchOnSymbol(uint16_t set, Reg symbol, unsigned limit, bool member, Label target);
  /// Goes on if the code unit at `offset` is in the set.
  void requireUnit(uint16_t set, int32_t offset, Label miss);
  /// Moves the position over the next character, in either direction and of any length, if that is in the set.
  void consumeMember(const Instruction& instruction, Label miss);
  /// Moves the position over members of the set, up to `limit`. It starts `offset` places further on.
  void consumeSpan(const Instruction& span, int32_t offset, Reg limit);
  void branchIfLineTerminator(int32_t offset, Label target);
  void branchIfInsidePair(Label target);

  /// The members of a set, or the code units outside it, if they are few enough to scan for.
  std::optional<Needles> needlesOf(uint16_t set, bool members) const;
  /// Moves the position forwards by blocks, but never past a place where all the needles are found.
  void skipBlocks(std::span<const Needles> all);

  lir::Builder out_{lir::Linkage::SystemV};
  const Program& program_;
  const bool wide_;
  // The arguments of a Matcher.
  Reg units_;
  Reg length_;
  Reg position_;
  Reg registers_;
  Reg programBase_;
  Reg environment_;

 private:
  void branchOnWideUnit(uint16_t set, Reg unit, int32_t offset, Label member, Label miss);
  Reg callConsumeWide(uint16_t set, uint8_t mode, Reg position);
};

}  // namespace jsnap::regexp

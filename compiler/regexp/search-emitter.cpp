#include "compiler/regexp/search-emitter.h"

#include <algorithm>

namespace jsnap::regexp {

using lir::imm;

/// The two places at the start of every match that allow the fewest code units, if any allow few enough.
std::vector<Needles> SearchEmitter::prefixNeedles() const {
  constexpr int32_t kMaxOffset = 15;
  std::vector<Needles> found;
  int32_t offset = 0;
  const auto note = [&](std::optional<Needles> needles) {
    if (needles && !needles->units.empty()) found.push_back({std::move(needles->units), offset});
  };
  if (!program_.hasSymbol(program_.firstSet, kEndSymbol)) note(needlesOf(program_.firstSet, true));
  for (const Instruction& instruction : program_.instructions().subspan(kEntryPc)) {
    const Op op = instruction.op;
    if (op == Op::Mark || op == Op::Save || op == Op::WordBoundary) continue;
    if ((op != Op::Unit && op != Op::Set && op != Op::Advance) || offset > kMaxOffset) break;
    if (wide_ && instruction.has(kCodePoints)) break;
    const bool isNew = found.empty() || found.back().offset != offset;
    if (isNew && op == Op::Set) note(needlesOf(instruction.index, true));
    if (isNew && op == Op::Unit && (wide_ || instruction.index < kWideSymbol)) note(Needles{{instruction.index}});
    offset++;
  }
  std::sort(found.begin(), found.end(), [](const Needles& a, const Needles& b) {
    return std::pair(a.units.size(), a.offset) < std::pair(b.units.size(), b.offset);
  });
  // Neighbouring letters go together more often than distant ones.
  while (found.size() > 2)
    found.erase(found[2].units.size() == found[1].units.size() ? found.begin() + 1 : found.end() - 1);
  return found;
}

void SearchEmitter::emitLineSearch() {
  const Label attempt = out_.newLabel();
  const Label nextLine = out_.newLabel();
  const Label nextUnit = out_.newLabel();
  out_.jump(attempt);
  out_.bind(attemptFailed_);
  out_.load(Storage::U32, position_, registerAddress(0));
  out_.bind(nextLine);
  Needles terminators{{'\n', '\r'}};
  if (wide_) terminators.units.insert(terminators.units.end(), {0x2028, 0x2029});
  skipBlocks({&terminators, 1});
  out_.bind(nextUnit);
  branch(position_, Condition::AboveEqual, length_, noMatch_);
  add(position_, 1);
  branchIfLineTerminator(-1, attempt);
  out_.jump(nextUnit);
  out_.bind(attempt);
  loadSymbolOrEnd(symbol_);
  branchOnSymbol(program_.firstSet, symbol_, kSymbolCount, false, nextLine);
}

void SearchEmitter::emitCharacterSearch() {
  const std::vector<Needles> needles = prefixNeedles();
  const Label next = out_.newLabel();
  add(position_, -1);
  out_.jump(next);
  out_.bind(attemptFailed_);
  out_.load(Storage::U32, position_, registerAddress(program_.skipsStarts ? 1 : 0));
  out_.bind(next);
  add(position_, 1);
  if (!needles.empty()) skipBlocks(needles);
  const bool mayMatchAtEnd = program_.hasSymbol(program_.firstSet, kEndSymbol);
  branch(position_, mayMatchAtEnd ? Condition::Above : Condition::AboveEqual, length_, noMatch_);
  if (mayMatchAtEnd) {
    loadSymbolOrEnd(symbol_);
  } else {
    loadSymbol(symbol_);
  }
  branchOnSymbol(program_.firstSet, symbol_, kSymbolCount, false, next);
  if (wide_ && program_.unicode && program_.hasSymbol(program_.firstSet, kWideSymbol)) branchIfInsidePair(next);
}

void SearchEmitter::emitSearch() {
  if (program_.triesOnce) {
    loadSymbolOrEnd(symbol_);
    branchOnSymbol(program_.firstSet, symbol_, kSymbolCount, false, noMatch_);
  } else if (program_.startsAtLine) {
    emitLineSearch();
  } else {
    emitCharacterSearch();
  }
  out_.store(Storage::U32, registerAddress(0), position_);
}

void SearchEmitter::emitExits() {
  if (program_.triesOnce) out_.bind(attemptFailed_);
  out_.bind(noMatch_);
  out_.ret(imm(static_cast<int32_t>(Outcome::NoMatch)));
  out_.bind(stackOverflow_);
  out_.ret(imm(static_cast<int32_t>(Outcome::StackOverflow)));
}

}  // namespace jsnap::regexp

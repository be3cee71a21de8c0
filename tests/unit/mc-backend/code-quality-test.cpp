// What the backend promises of the size and shape of its code.
#include <gtest/gtest.h>

#include <thread>

#include "tests/unit/mc-backend/executable.h"

namespace jsnap::lir::test {
namespace {

using enum Width;

constexpr Address kClobberingCall{kBaseRegister, {}, 0, offsetof(Memory, clobberingCall)};
constexpr Address kData{kBaseRegister, {}, 0, offsetof(Memory, data)};

size_t occurrences(const std::string& text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) count++;
  return count;
}

std::string hotListing(const Code& code) { return disassemble(std::span(code.bytes).first(code.hotSize)); }

std::optional<uint64_t> run(const Code& code, const Arguments& arguments) {
  Memory memory;
  return execute(code, Linkage::Managed, memory, arguments, std::array<Signature, 1>{}).returned;
}

TEST(CodeQuality, ThreeAddressAdditionIsOneLea) {
  Builder b(Linkage::Managed);
  Reg sum = b.newReg();
  b.binary(Binary::Add, W32, sum, b.parameter(0), b.parameter(1));
  b.move(b.newReg(), imm(7));
  b.store(Storage::U32, kData, b.parameter(0));
  b.store(Storage::U32, kData, b.parameter(1));
  b.ret(sum);
  Code code = b.compile();
  EXPECT_EQ(run(code, {2, 3}), 5U);
  EXPECT_EQ(occurrences(hotListing(code), "lea eax, [rdi + rsi]"), 1U) << hotListing(code);
  EXPECT_EQ(occurrences(hotListing(code), "\n"), 7U) << hotListing(code);
}

TEST(CodeQuality, LoopsNeedNoMovesAndNoJumpBack) {
  Builder b(Linkage::Managed);
  std::array phis{b.newReg(), b.newReg()};
  std::array next{b.newReg(), b.newReg()};
  Label header = b.newLabel();
  Label done = b.newLabel();
  b.parallelMove(phis, std::array<Operand, 2>{b.parameter(0), imm(0)});
  b.bind(header);
  b.branch({Condition::Equal, W32, phis[0], imm(0)}, done);
  b.binary(Binary::Add, W32, next[1], phis[1], phis[0]);
  b.binary(Binary::Subtract, W32, next[0], phis[0], imm(1));
  b.parallelMove(phis, std::array<Operand, 2>{next[0], next[1]});
  b.jump(header);
  b.bind(done);
  b.ret(phis[1]);
  Code code = b.compile();
  EXPECT_EQ(run(code, {100}), 5050U);
  EXPECT_EQ(occurrences(hotListing(code), "mov"), 1U) << hotListing(code);
  EXPECT_NE(occurrences(hotListing(code), "test edi, edi"), 0U) << hotListing(code);
  EXPECT_EQ(occurrences(hotListing(code), "jmp"), 0U) << hotListing(code);
}

TEST(CodeQuality, ColdCallsSpillInColdCode) {
  Builder b(Linkage::Managed);
  Reg value = b.parameter(0);
  Label slow = b.newLabel(Heat::Cold);
  Label join = b.newLabel();
  b.branch({Condition::Less, W32, b.parameter(1), imm(0)}, slow);
  b.bind(join);
  b.ret(value);
  b.bind(slow);
  b.call({.target = kClobberingCall, .site = 0});
  b.jump(join);
  Code code = b.compile();
  EXPECT_EQ(run(code, {42, 1}), 42U);
  EXPECT_EQ(run(code, {42, UINT32_MAX}), 42U);
  EXPECT_EQ(occurrences(hotListing(code), "ptr"), 0U) << hotListing(code);
}

TEST(CodeQuality, SlotsAreReusedAndReadInPlace) {
  Builder b(Linkage::Managed);
  Reg total = b.parameter(0);
  for (int i = 0; i < 20; i++) {
    Reg result = b.newReg();
    Reg sum = b.newReg();
    b.call({.target = kClobberingCall, .result = result, .site = 0});
    b.binary(Binary::Xor, W64, sum, result, total);
    total = sum;
  }
  b.ret(total);
  Code code = b.compile();
  EXPECT_EQ(run(code, {9}), 9U);
  EXPECT_EQ(occurrences(hotListing(code), "xor rax, qword ptr [rbp - 8]"), 20U) << hotListing(code);
}

TEST(CodeQuality, JumpsAreThreadedAndInverted) {
  Builder b(Linkage::Managed);
  std::array labels{b.newLabel(), b.newLabel(), b.newLabel()};
  b.branch({Condition::Equal, W32, b.parameter(0), imm(3)}, labels[0]);
  b.jump(labels[1]);
  b.bind(labels[0]);
  b.ret(imm(1));
  b.bind(labels[1]);
  b.jump(labels[2]);
  b.bind(labels[2]);
  b.ret(imm(2));
  Code code = b.compile();
  EXPECT_EQ(run(code, {3}), 1U);
  EXPECT_EQ(run(code, {4}), 2U);
  EXPECT_EQ(occurrences(hotListing(code), "jmp"), 0U) << hotListing(code);
  EXPECT_EQ(code.bytes.size(), 23U) << hotListing(code);
}

/// Each step checks the input against its number, and has 20 values in its state.
Code compileGuardChain(uint32_t steps) {
  Builder b(Linkage::Managed, offsetof(Memory, farExit));
  Reg input = b.parameter(0);
  std::vector<Reg> state(20, input);
  for (uint32_t step = 0; step < steps; step++) {
    Reg next = b.newReg();
    b.binary(Binary::Add, W32, next, state[(step + 19) % 20], imm(2));
    state[step % 20] = next;
    Label exit = b.newExit(step, state);
    b.branch({Condition::Equal, W32, input, imm(step)}, exit);
    b.branch({Condition::Equal, W32, kData, imm(1)}, exit);
  }
  b.ret(state[(steps - 1) % 20]);
  return b.compile();
}

TEST(CodeQuality, ExitsShareFiveByteStubs) {
  constexpr uint32_t kSteps = 10'000;
  Code code = compileGuardChain(kSteps);
  EXPECT_EQ(code.sites.size(), kSteps);
  EXPECT_EQ(code.bytes.size() - code.hotSize, 5 * kSteps + 7);
  EXPECT_EQ(run(code, {kSteps}), 3 * kSteps);

  Memory memory;
  Event expected{7019};
  for (uint64_t step = 7000; step < 7020; step++) expected.push_back(7019 + 2 * (step + 1));
  EXPECT_EQ(execute(code, Linkage::Managed, memory, {7019}).events, std::vector<Event>{expected});
}

TEST(CodeQuality, ExitsAfterANearbyReturnHaveShortBranches) {
  Builder b(Linkage::Managed);
  for (uint32_t step = 1; step <= 100; step++) {
    Label next = b.newLabel();
    b.branch({Condition::Equal, W8, b.parameter(0), imm(step)}, b.newExit(step, {}));
    b.branch({Condition::NotEqual, W8, b.parameter(1), imm(step)}, next);
    b.ret({});
    b.bind(next);
  }
  b.ret({});
  Code code = b.compile();
  // Each step has two comparisons of 4 bytes, two branches of 2, a return of 2 and a stub of 3.
  EXPECT_EQ(code.bytes.size(), 4 + 100 * 17 + 2U);
  Memory memory;
  EXPECT_EQ(execute(code, Linkage::Managed, memory, {57, 99}).events, std::vector<Event>{{57}});
}

TEST(CodeQuality, CodeThatNoLabelLeadsToHasNoSites) {
  Builder b(Linkage::Managed);
  std::array labels{b.newLabel(), b.newLabel()};
  Reg target = b.newReg();
  b.loadLabel(b.newReg(), labels[0]);
  b.loadLabel(target, labels[1]);
  b.indirectJump(target);
  for (uint32_t site : {0, 1}) {
    b.bind(labels[site]);
    b.call({.target = kClobberingCall, .site = site});
    b.ret({});
  }
  Code code = b.compile();
  ASSERT_EQ(code.sites.size(), 1U) << hotListing(code);
  EXPECT_EQ(code.sites[0].id, 1U);
}

TEST(CodeQuality, ThreadsProduceTheSameBytes) {
  std::array<Code, 3> results;
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (Code& result : results) threads.emplace_back([&result] { result = compileGuardChain(500); });
  }
  for (const Code& result : results) EXPECT_EQ(result.bytes, compileGuardChain(500).bytes);
}

TEST(Listing, ShowsAnnotationsAndJumpTargets) {
  Builder b(Linkage::Managed);
  Label spin = b.newLabel();
  b.bind(spin);
  b.annotate("line 3");
  b.store(Storage::U8, kData, imm(1));
  b.jump(spin);
  EXPECT_NE(b.print().find("store8 [base + 32] 1"), std::string::npos) << b.print();
  Code code = b.compile();
  std::string listing = disassemble(code.bytes, code.annotations);
  EXPECT_NE(listing.find("; line 3\n000004  mov byte ptr [r14 + 32], 1\n000009  jmp 0x4"), std::string::npos)
      << listing;
}

TEST(Builder, RefusesAJumpToAnUnboundLabel) {
  Builder b(Linkage::Managed);
  b.jump(b.newLabel());
  EXPECT_DEATH(b.compile(), "never bound");
}

}  // namespace
}  // namespace jsnap::lir::test

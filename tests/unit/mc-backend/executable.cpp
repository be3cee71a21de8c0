#include "tests/unit/mc-backend/executable.h"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>

namespace jsnap::lir::test {

/// As transitions.S lays it out.
struct Registers {
  std::array<uint64_t, 16> general;
  std::array<uint64_t, 16> floats;
  uint64_t padding;
  const uint8_t* returnAddress;
};

extern "C" {
void exitStub();
void clobberingStub();
void preservingStub();
/// Loads the general registers, calls `code`, and stores them again.
void callWithRegisters(Registers* registers, const void* code);
}

namespace {

constexpr std::array kArgumentRegisters{7, 6, 2, 1, 8, 9};
constexpr uint64_t kGarbage = 0xdead'beef'dead'beef;

struct Run {
  const Code& code;
  const uint8_t* start;
  std::span<const Signature> signatures;
  Outcome outcome;
  std::jmp_buf onExit;
};
thread_local Run* current;

const Site& siteOf(const Registers& registers) {
  EXPECT_EQ(reinterpret_cast<uintptr_t>(&registers.returnAddress + 1) % 16, 0U);
  auto offset = static_cast<uint32_t>(registers.returnAddress - current->start);
  const std::vector<Site>& sites = current->code.sites;
  auto found = std::partition_point(sites.begin(), sites.end(), [&](const Site& s) { return s.returnOffset < offset; });
  const Site& site = sites.at(found - sites.begin());
  EXPECT_EQ(site.returnOffset, offset);
  return site;
}

void recordWithState(Event event, const Site& site, const Registers& registers) {
  const auto* frame = reinterpret_cast<const uint64_t*>(registers.general[5]);
  for (auto [kind, index] : site.state) {
    event.push_back(kind == Location::Kind::Stack   ? frame[index / 8]
                    : kind == Location::Kind::Float ? registers.floats[index]
                                                    : registers.general[index]);
  }
  current->outcome.events.push_back(std::move(event));
}

void handleCall(Registers& registers, bool clobbers) {
  const Site& site = siteOf(registers);
  Signature signature = current->signatures[site.id];
  Event event{site.id};
  for (size_t i = 0; i < signature.generalCount; i++) event.push_back(registers.general[kArgumentRegisters[i]]);
  for (size_t i = 0; i < signature.floatCount; i++) event.push_back(registers.floats[i]);
  registers.general[0] = registers.general[11] = kGarbage;
  if (clobbers) {
    for (int reg : {1, 2, 3, 6, 7, 8, 9, 10, 12, 13}) registers.general[reg] = kGarbage;
    registers.floats.fill(kGarbage);
  }
  (signature.returnsFloat ? registers.floats : registers.general)[0] = resultOfCall(event);
  recordWithState(std::move(event), site, registers);
}

void checkPreserved(const Registers& before, const Registers& after, Linkage linkage) {
  for (int reg : {5, 14, 15}) EXPECT_EQ(after.general[reg], before.general[reg]) << "register " << reg;
  if (linkage == Linkage::Managed) return;
  for (int reg : {3, 12, 13}) EXPECT_EQ(after.general[reg], before.general[reg]) << "register " << reg;
}

}  // namespace

extern "C" void onClobberingCall(Registers& registers) { handleCall(registers, true); }
extern "C" void onPreservingCall(Registers& registers) { handleCall(registers, false); }
extern "C" void onExit(Registers& registers) {
  const Site& site = siteOf(registers);
  recordWithState({site.id}, site, registers);
  std::longjmp(current->onExit, 1);
}

Memory::Memory()
    : nearExit(exitStub), clobberingCall(clobberingStub), preservingCall(preservingStub), farExit(exitStub) {}

uint64_t resultOfCall(const Event& event) {
  uint64_t hash = 1;
  for (uint64_t word : event) hash = (hash ^ word ^ (hash >> 29)) * 0x9e37'79b9'7f4a'7c15;
  return hash;
}

Outcome execute(const Code& code, Linkage linkage, Memory& memory, const Arguments& arguments,
                std::span<const Signature> signatures) {
  size_t size = code.bytes.size();
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  std::memcpy(pages, code.bytes.data(), size);
  EXPECT_EQ(mprotect(pages, size, PROT_READ | PROT_EXEC), 0);

  Registers before{};
  for (size_t i = 0; i < before.general.size(); i++) before.general[i] = kGarbage + i;
  for (size_t i = 0; i < arguments.size(); i++) before.general[kArgumentRegisters[i]] = arguments[i];
  before.general[14] = reinterpret_cast<uint64_t>(&memory);
  before.general[15] = kConstant;
  Run run{code, static_cast<const uint8_t*>(pages), signatures};
  current = &run;
  if (setjmp(run.onExit) == 0) {
    Registers after = before;
    callWithRegisters(&after, pages);
    checkPreserved(before, after, linkage);
    run.outcome.returned = after.general[0];
  }
  munmap(pages, size);
  return std::move(current->outcome);
}

}  // namespace jsnap::lir::test

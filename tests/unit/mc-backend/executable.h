// Runs compiled code, and records what it does at calls and exits.
#pragma once

#include <array>

#include "mc-backend/lir.h"

namespace jsnap::lir::test {

using Words = std::vector<uint64_t>;
using Arguments = std::array<uint64_t, 6>;

/// What kBaseRegister points to. The data is far enough in to need both sizes of displacement.
struct Memory {
  Memory();

  void (*nearExit)();
  void (*clobberingCall)();
  void (*preservingCall)();
  uint64_t fuel = 0;
  std::array<uint8_t, 256> data{};
  void (*farExit)();
};

inline constexpr uint64_t kConstant = 0xfffc'0000'0000'0007;

/// How a call site of the test passes arguments and takes its result.
struct Signature {
  size_t generalCount = 0;
  size_t floatCount = 0;
  bool returnsFloat = false;
};

/// A call or an exit: the site, then the arguments, then the state.
using Event = Words;

struct Outcome {
  std::optional<uint64_t> returned;
  std::vector<Event> events;
  bool operator==(const Outcome&) const = default;
};

/// What a call returns for its site and arguments.
uint64_t resultOfCall(const Event& event);

/// Every call must have a site, whose id indexes `signatures`. Callees overwrite all that they may.
/// The test fails if the stack is misaligned at a call or the function breaks its linkage.
Outcome execute(const Code& code, Linkage linkage, Memory& memory, const Arguments& arguments = {},
                std::span<const Signature> signatures = {});

}  // namespace jsnap::lir::test

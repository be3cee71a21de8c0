// The machine's registers and condition codes, and what the calling conventions say of them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "mc-backend/lir.h"

namespace jsnap::lir {

/// General registers have their hardware numbers; xmm registers follow.
// clang-format off
enum Physical : uint8_t {
  kRax, kRcx, kRdx, kRbx, kRsp, kRbp, kRsi, kRdi, kR8, kR9, kR10, kR11, kR12, kR13, kR14, kR15,
  kXmm0, kXmm1, kXmm2, kXmm3, kXmm4, kXmm5, kXmm6, kXmm7,
  kPhysicalCount = 32,
  kRip = kPhysicalCount,
  kNoRegister,  // Where a value is asked for: it is in its spill slot.
};

/// In hardware order, so that each one's negation is its neighbour. The float pair takes two jumps.
enum class Flags : uint8_t {
  Overflow, NoOverflow, Below, AboveEqual, Equal, NotEqual, BelowEqual, Above,
  Sign, NoSign, Parity, NoParity, Less, GreaterEqual, LessEqual, Greater,
  FloatEqual, FloatNotEqual, Always,
};
// clang-format on

constexpr Flags negate(Flags flags) { return static_cast<Flags>(static_cast<uint8_t>(flags) ^ 1); }
constexpr bool isFloat(Physical reg) { return reg >= kXmm0 && reg < kPhysicalCount; }

class RegisterSet {
 public:
  constexpr RegisterSet() = default;
  constexpr RegisterSet(std::initializer_list<Physical> registers) {
    for (Physical reg : registers) add(reg);
  }
  static constexpr RegisterSet fromBits(uint32_t bits) {
    RegisterSet set;
    set.bits_ = bits;
    return set;
  }

  /// kRip and kNoRegister are in no set, and adding them does nothing.
  constexpr bool has(Physical reg) const { return bits_ & bit(reg); }
  constexpr void add(Physical reg) { bits_ |= bit(reg); }
  constexpr void remove(Physical reg) { bits_ &= ~bit(reg); }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr RegisterSet operator|(RegisterSet other) const { return fromBits(bits_ | other.bits_); }
  constexpr RegisterSet operator&(RegisterSet other) const { return fromBits(bits_ & other.bits_); }
  constexpr RegisterSet operator-(RegisterSet other) const { return fromBits(bits_ & ~other.bits_); }
  constexpr bool operator==(const RegisterSet&) const = default;

  // A set is its own iterator, so a loop sees the set as it was at the start.
  constexpr RegisterSet begin() const { return *this; }
  constexpr RegisterSet end() const { return {}; }
  constexpr Physical operator*() const { return static_cast<Physical>(std::countr_zero(bits_)); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  static constexpr uint32_t bit(Physical reg) { return static_cast<uint32_t>(uint64_t{1} << reg); }

  uint32_t bits_ = 0;
};

inline constexpr std::array kGeneralArguments{kRdi, kRsi, kRdx, kRcx, kR8, kR9, kR10, kRbx, kR12};
inline constexpr std::array kFloatArguments{kXmm0, kXmm1, kXmm2, kXmm3, kXmm4, kXmm5, kXmm6, kXmm7};
static_assert(kGeneralArguments.size() == kMaxGeneralArguments && kFloatArguments.size() == kMaxFloatArguments);
inline constexpr Physical kClosureRegister = kR13;
inline constexpr RegisterSet kCalleeSaved{kRbx, kR12, kR13, kR14, kR15};
inline constexpr RegisterSet kClobberedByPreservingCall{kRax, kR11};

/// General or Float: the registers that a value of this class competes for.
constexpr RegClass bankOf(RegClass regClass) { return regClass == RegClass::General ? regClass : RegClass::Float; }
constexpr Physical resultRegister(RegClass regClass) { return regClass == RegClass::General ? kRax : kXmm0; }

constexpr RegisterSet allocatable(Linkage linkage, RegClass regClass) {
  if (regClass != RegClass::General) return RegisterSet::fromBits(0xffff0000);
  RegisterSet general = RegisterSet::fromBits(0xffff) - RegisterSet{kRsp, kRbp};
  return linkage == Linkage::Managed ? general - RegisterSet{kR14, kR15} : general;
}

}  // namespace jsnap::lir

// Where SSE's floats differ from WebAssembly's: NaN, signed zeros, saturation and unsigned integers.
#include "compiler/wasm/vectors.h"

namespace jsnap::wasm {

void Vectors::withSignBits(std::string_view name) {
  const Reg value = pop();
  stack_.push(sse(name, laneSize() == 4 ? repeated(-0.0F) : repeated(-0.0), value));
}

void Vectors::extreme(std::string_view name, std::string_view combine) {
  const Reg right = pop();
  const Reg left = pop();
  const Reg oneWay = sse(name, left, right);
  const Reg ordered = sse(combine, oneWay, sse(name, right, left));
  const Reg hasNaN = sse(laneSize() == 4 ? "CMPPSrri" : "CMPPDrri", left, right, kLanesUnordered);
  stack_.push(selected(hasNaN, sse(laneSize() == 4 ? "ADDPSrr" : "ADDPDrr", left, right), ordered));
}

void Vectors::multiplyAdd(std::string_view add) {
  const Reg addend = pop();
  const Reg right = pop();
  stack_.push(sse(add, addend, sse(laneSize() == 4 ? "MULPSrr" : "MULPDrr", pop(), right)));
}

void Vectors::truncateSingles(Signedness signedness) {
  const Reg value = pop();
  const Reg limit = repeated(0x1p31F);
  // A lane that is too large converts to the least integer, whose complement is the greatest.
  const auto saturated = [&](Reg lanes) {
    const Reg isTooLarge = sse("CMPPSrri", limit, lanes, kLanesLessEqual);
    return sse("PXORrr", sse("CVTTPS2DQrr", lanes), isTooLarge);
  };
  if (signedness == Signed)
    return stack_.push(saturated(sse("PANDrr", sse("CMPPSrri", value, value, kLanesEqual), value)));
  // MAXPS gives its second operand for NaN.
  const Reg positive = sse("MAXPSrr", value, zero());
  const Reg aboveLimit = saturated(sse("SUBPSrr", positive, limit));
  const Reg excess = sse("PMAXSDrr", aboveLimit, zero());
  stack_.push(sse("PADDDrr", excess, sse("CVTTPS2DQrr", positive)));
}

void Vectors::truncateDoubles(Signedness signedness) {
  const Reg value = pop();
  if (signedness == Signed) {
    const Reg ordered = sse("PANDrr", sse("CMPPDrri", value, value, kLanesEqual), value);
    return stack_.push(sse("CVTTPD2DQrr", sse("MINPDrr", ordered, repeated<double>(INT32_MAX))));
  }
  constexpr uint8_t kLowHalves = 0b10'00'10'00;
  const Reg positive = sse("MAXPDrr", value, zero());
  const Reg whole = sse("ROUNDPDri", sse("MINPDrr", positive, repeated<double>(UINT32_MAX)), {}, kRoundToZero);
  // Added to 2^52, an integer is the low bits of the double.
  const Reg biased = sse("ADDPDrr", whole, repeated(0x1p52));
  stack_.push(sse("SHUFPSrri", biased, zero(), kLowHalves));
}

void Vectors::unsignedToSingles() {
  const Reg value = pop();
  // Both halves convert exactly, so there is one rounding.
  const Reg low = sse("CVTDQ2PSrr", sse("PANDrr", value, repeated<uint32_t>(0xffff)));
  const Reg high = sse("CVTDQ2PSrr", sse("PSRLDri", value, {}, 16));
  stack_.push(sse("ADDPSrr", sse("MULPSrr", high, repeated(0x1p16F)), low));
}

void Vectors::unsignedToDoubles() {
  const Reg integers = sse("PMOVZXDQrr", pop());
  const Reg bias = repeated(0x1p52);
  stack_.push(sse("SUBPDrr", sse("PORrr", integers, bias), bias));
}

}  // namespace jsnap::wasm

// How each operator is lowered. The switch has no default, so an operator without a case fails the build.
#include "compiler/lowering/lowering.h"

namespace jsnap::compiler {

void Lowering::lower(Node* node) {
  using enum Op;
  using lir::imm;
  const auto first = [&] { return useRegister((*node)[0]); };
  const auto withConstant = [&](Binary op, Width width, int64_t constant) {
    out_.binary(op, width, define(node), use((*node)[0]), imm(constant));
  };
  switch (node->op) {
    case PaddedArguments: return padArguments(node);
    case Argument: {
      const int32_t offset = (node->int32() - kValuesBeforeArguments) * kValueSize;
      return out_.load(Storage::U64, define(node), {.base = first(), .offset = offset});
    }

    case Int32Add:
    case WordAdd: return binary(node, Binary::Add);
    case Int32Subtract:
    case WordSubtract: return binary(node, Binary::Subtract);
    case Int32Multiply:
    case WordMultiply: return binary(node, Binary::Multiply);
    case Int32And:
    case WordAnd: return binary(node, Binary::And);
    case Int32Or:
    case WordOr: return binary(node, Binary::Or);
    case Int32Xor:
    case WordXor: return binary(node, Binary::Xor);
    case Int32ShiftLeft:
    case WordShiftLeft: return binary(node, Binary::ShiftLeft);
    case Int32ShiftRight:
    case WordShiftRight: return binary(node, Binary::ShiftRightSigned);
    case Int32ShiftRightUnsigned:
    case WordShiftRightUnsigned: return binary(node, Binary::ShiftRight);
    case Int32LeadingZeros: return unary(node, Unary::CountLeadingZeros, Width::W32);
    case WordSwapBytes: return out_.machine("BSWAP64r", define(node), first());
    case WordHigh: return withConstant(Binary::ShiftRight, Width::W64, 32);
    case Select: return select(node);

    case Float64Add: return binary(node, Binary::FloatAdd);
    case Float64Subtract: return binary(node, Binary::FloatSubtract);
    case Float64Multiply: return binary(node, Binary::FloatMultiply);
    case Float64Divide: return binary(node, Binary::FloatDivide);
    case Float64Remainder: return callFloatHelper(node, Helper::floatRemainder, useRegister((*node)[1]));
    case Float64Power: return callFloatHelper(node, Helper::floatPower, useRegister((*node)[1]));
    case Float64Function: return callFloatHelper(node, Helper::floatFunction, imm(node->payload));
    case Float64Min: return extreme(node, "MINSDrr", "ORPDrr");
    case Float64Max: return extreme(node, "MAXSDrr", "ANDPDrr");
    case Float64Abs: return unary(node, Unary::FloatAbs);
    case Float64Sqrt: return unary(node, Unary::FloatSqrt);
    case Float64Floor: return unary(node, Unary::FloatFloor);
    case Float64Ceil: return unary(node, Unary::FloatCeil);
    case Float64Truncate: return unary(node, Unary::FloatTruncate);
    case Float64RoundToSingle: return unary(node, Unary::FloatRoundToSingle);
    case Float64Canonical: return canonicalFloat(node);

    case FloatOfBits: return floatOfBits(node);
    case BitsOfFloat: return bitsOfFloat(node);
    case Int32ToWord: return unary(node, Unary::SignExtend32, Width::W32);
    case Int32ToFloat64: return unary(node, Unary::IntToFloat, Width::W32);
    case IntegerToFloat64:
    case Uint32ToFloat64: return unary(node, Unary::IntToFloat);
    case WordLow:
    case UnboxInt32:
    case Payload: return unary(node, Unary::ZeroExtend32);
    case WrapFloat64: return wrapFloat64(node);
    case ClampFloat64: return clampFloat64(node);
    case BoxInt32: return out_.loadAddress(define(node), {lir::kConstantRegister, first()});
    case BoxFloat64: return boxFloat64(node);
    case BoxBit: return withConstant(Binary::Add, Width::W32, Value::kFalse);
    case TagCell: return withConstant(Binary::Or, Width::W64, node->payload << 32);
    case AtomKey: return atomKey(node);
    case TypeOf: return typeName(node);
    case StringOfUnit: return stringOfUnit(node);

    case Not:
    case WordEqual:
    case WordIsOneOf:
    case Int32Equal:
    case Int32Less:
    case Uint32Less:
    case Float64Equal:
    case Float64Less:
    case Float64LessEqual:
    case Threw:
    case HasBits:
    case IsType:
    case Truthy:
    case StrictEqual:
    case EqualsAtom: return computeCondition(node);

    case Check: return lowerCheck(node);
    case CheckedAdd: return checkedArithmetic(node, Binary::Add);
    case CheckedSubtract: return checkedArithmetic(node, Binary::Subtract);
    case CheckedMultiply: return checkedArithmetic(node, Binary::Multiply);
    case CheckedDivide:
    case CheckedRemainder: return checkedDivision(node);
    case CheckedExactInt32: return exactInt32(define(node), (*node)[0], exitOf(node));
    case CheckedNumber: return checkedNumber(node);
    case CheckedInteger: return checkedInteger(node);

    case Allocate: return allocate(node);
    case Reserve: return reserve(node);
    case AllocateReserved: return takeReserved(node);
    case Load: return out_.load(node->field().storage, define(node), addressOf(node));
    case LoadIndexed: return loadIndexed(node);
    case Store:
    case StoreIndexed: return lowerStore(node);
    case IsInChain: return isInChain(node);
    case CodeUnitAt: return codeUnitAt(node);

    case CallPure:
    case CallOptional: return lowerPureCall(node);
    case CallHelper: return lowerHelperCall(node);
    case Call: return lowerCall(node);
    case Tick: return tick(node);
    case CheckStack: return checkStack(node);

    // These make no code, or their block or their users do.
    case Start:
    case Merge:
    case Loop:
    case Case:
    case Branch:
    case Switch:
    case Return:
    case Exit:
    case Unreachable:
    case End:
    case Phi:
    case EffectPhi:
    case FrameState:
    case VirtualObject:
    case LoopEntry:
    case Constant:
    case Parameter: UNREACHABLE();
  }
}

}  // namespace jsnap::compiler

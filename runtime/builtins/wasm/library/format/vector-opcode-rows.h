// One row for each instruction on vectors. opcodes.h tells what the columns are.
#pragma once

// clang-format off
#define JSNAP_WASM_VECTOR_OPCODES(X) \
  X(kVector + 0x00, "v128.load", Access, 16, "i:v", memories.load(V128)) \
  X(kVector + 0x01, "v128.load8x8_s", Access, 8, "i:v", memories.loadBy("PMOVSXBWrm")) \
  X(kVector + 0x02, "v128.load8x8_u", Access, 8, "i:v", memories.loadBy("PMOVZXBWrm")) \
  X(kVector + 0x03, "v128.load16x4_s", Access, 8, "i:v", memories.loadBy("PMOVSXWDrm")) \
  X(kVector + 0x04, "v128.load16x4_u", Access, 8, "i:v", memories.loadBy("PMOVZXWDrm")) \
  X(kVector + 0x05, "v128.load32x2_s", Access, 8, "i:v", memories.loadBy("PMOVSXDQrm")) \
  X(kVector + 0x06, "v128.load32x2_u", Access, 8, "i:v", memories.loadBy("PMOVZXDQrm")) \
  X(kVector + 0x07, "v128.load8_splat", Access, 1, "i:v", vectors.loadSplat()) \
  X(kVector + 0x08, "v128.load16_splat", Access, 2, "i:v", vectors.loadSplat()) \
  X(kVector + 0x09, "v128.load32_splat", Access, 4, "i:v", vectors.loadSplat()) \
  X(kVector + 0x0a, "v128.load64_splat", Access, 8, "i:v", vectors.loadSplat()) \
  X(kVector + 0x0b, "v128.store", Access, 16, "iv:", memories.store(V128)) \
  X(kVector + 0x0c, "v128.const", Vector, 16, ":v", vectors.constant()) \
  X(kVector + 0x0d, "i8x16.shuffle", Shuffle, 1, "vv:v", vectors.shuffle()) \
  X(kVector + 0x0e, "i8x16.swizzle", Plain, 1, "vv:v", vectors.swizzle()) \
  X(kVector + 0x0f, "i8x16.splat", Plain, 1, "i:v", vectors.splat()) \
  X(kVector + 0x10, "i16x8.splat", Plain, 2, "i:v", vectors.splat()) \
  X(kVector + 0x11, "i32x4.splat", Plain, 4, "i:v", vectors.splat()) \
  X(kVector + 0x12, "i64x2.splat", Plain, 8, "l:v", vectors.splat()) \
  X(kVector + 0x13, "f32x4.splat", Plain, 4, "f:v", vectors.splat()) \
  X(kVector + 0x14, "f64x2.splat", Plain, 8, "d:v", vectors.splat()) \
  X(kVector + 0x15, "i8x16.extract_lane_s", Lane, 1, "v:i", vectors.extractLane(Signed)) \
  X(kVector + 0x16, "i8x16.extract_lane_u", Lane, 1, "v:i", vectors.extractLane(Unsigned)) \
  X(kVector + 0x17, "i8x16.replace_lane", Lane, 1, "vi:v", vectors.replaceLane()) \
  X(kVector + 0x18, "i16x8.extract_lane_s", Lane, 2, "v:i", vectors.extractLane(Signed)) \
  X(kVector + 0x19, "i16x8.extract_lane_u", Lane, 2, "v:i", vectors.extractLane(Unsigned)) \
  X(kVector + 0x1a, "i16x8.replace_lane", Lane, 2, "vi:v", vectors.replaceLane()) \
  X(kVector + 0x1b, "i32x4.extract_lane", Lane, 4, "v:i", vectors.extractLane(Unsigned)) \
  X(kVector + 0x1c, "i32x4.replace_lane", Lane, 4, "vi:v", vectors.replaceLane()) \
  X(kVector + 0x1d, "i64x2.extract_lane", Lane, 8, "v:l", vectors.extractLane(Unsigned)) \
  X(kVector + 0x1e, "i64x2.replace_lane", Lane, 8, "vl:v", vectors.replaceLane()) \
  X(kVector + 0x1f, "f32x4.extract_lane", Lane, 4, "v:f", vectors.extractLane(Unsigned)) \
  X(kVector + 0x20, "f32x4.replace_lane", Lane, 4, "vf:v", vectors.replaceLane()) \
  X(kVector + 0x21, "f64x2.extract_lane", Lane, 8, "v:d", vectors.extractLane(Unsigned)) \
  X(kVector + 0x22, "f64x2.replace_lane", Lane, 8, "vd:v", vectors.replaceLane()) \
  X(kVector + 0x23, "i8x16.eq", Plain, 1, "vv:v", vectors.compare(Equal)) \
  X(kVector + 0x24, "i8x16.ne", Plain, 1, "vv:v", vectors.compare(NotEqual)) \
  X(kVector + 0x25, "i8x16.lt_s", Plain, 1, "vv:v", vectors.compare(Less)) \
  X(kVector + 0x26, "i8x16.lt_u", Plain, 1, "vv:v", vectors.compare(Below)) \
  X(kVector + 0x27, "i8x16.gt_s", Plain, 1, "vv:v", vectors.compare(Greater)) \
  X(kVector + 0x28, "i8x16.gt_u", Plain, 1, "vv:v", vectors.compare(Above)) \
  X(kVector + 0x29, "i8x16.le_s", Plain, 1, "vv:v", vectors.compare(LessEqual)) \
  X(kVector + 0x2a, "i8x16.le_u", Plain, 1, "vv:v", vectors.compare(BelowEqual)) \
  X(kVector + 0x2b, "i8x16.ge_s", Plain, 1, "vv:v", vectors.compare(GreaterEqual)) \
  X(kVector + 0x2c, "i8x16.ge_u", Plain, 1, "vv:v", vectors.compare(AboveEqual)) \
  X(kVector + 0x2d, "i16x8.eq", Plain, 2, "vv:v", vectors.compare(Equal)) \
  X(kVector + 0x2e, "i16x8.ne", Plain, 2, "vv:v", vectors.compare(NotEqual)) \
  X(kVector + 0x2f, "i16x8.lt_s", Plain, 2, "vv:v", vectors.compare(Less)) \
  X(kVector + 0x30, "i16x8.lt_u", Plain, 2, "vv:v", vectors.compare(Below)) \
  X(kVector + 0x31, "i16x8.gt_s", Plain, 2, "vv:v", vectors.compare(Greater)) \
  X(kVector + 0x32, "i16x8.gt_u", Plain, 2, "vv:v", vectors.compare(Above)) \
  X(kVector + 0x33, "i16x8.le_s", Plain, 2, "vv:v", vectors.compare(LessEqual)) \
  X(kVector + 0x34, "i16x8.le_u", Plain, 2, "vv:v", vectors.compare(BelowEqual)) \
  X(kVector + 0x35, "i16x8.ge_s", Plain, 2, "vv:v", vectors.compare(GreaterEqual)) \
  X(kVector + 0x36, "i16x8.ge_u", Plain, 2, "vv:v", vectors.compare(AboveEqual)) \
  X(kVector + 0x37, "i32x4.eq", Plain, 4, "vv:v", vectors.compare(Equal)) \
  X(kVector + 0x38, "i32x4.ne", Plain, 4, "vv:v", vectors.compare(NotEqual)) \
  X(kVector + 0x39, "i32x4.lt_s", Plain, 4, "vv:v", vectors.compare(Less)) \
  X(kVector + 0x3a, "i32x4.lt_u", Plain, 4, "vv:v", vectors.compare(Below)) \
  X(kVector + 0x3b, "i32x4.gt_s", Plain, 4, "vv:v", vectors.compare(Greater)) \
  X(kVector + 0x3c, "i32x4.gt_u", Plain, 4, "vv:v", vectors.compare(Above)) \
  X(kVector + 0x3d, "i32x4.le_s", Plain, 4, "vv:v", vectors.compare(LessEqual)) \
  X(kVector + 0x3e, "i32x4.le_u", Plain, 4, "vv:v", vectors.compare(BelowEqual)) \
  X(kVector + 0x3f, "i32x4.ge_s", Plain, 4, "vv:v", vectors.compare(GreaterEqual)) \
  X(kVector + 0x40, "i32x4.ge_u", Plain, 4, "vv:v", vectors.compare(AboveEqual)) \
  X(kVector + 0x41, "f32x4.eq", Plain, 4, "vv:v", vectors.binary("CMPPSrri", kLanesEqual)) \
  X(kVector + 0x42, "f32x4.ne", Plain, 4, "vv:v", vectors.binary("CMPPSrri", kLanesNotEqual)) \
  X(kVector + 0x43, "f32x4.lt", Plain, 4, "vv:v", vectors.binary("CMPPSrri", kLanesLess)) \
  X(kVector + 0x44, "f32x4.gt", Plain, 4, "vv:v", vectors.swapped("CMPPSrri", kLanesLess)) \
  X(kVector + 0x45, "f32x4.le", Plain, 4, "vv:v", vectors.binary("CMPPSrri", kLanesLessEqual)) \
  X(kVector + 0x46, "f32x4.ge", Plain, 4, "vv:v", vectors.swapped("CMPPSrri", kLanesLessEqual)) \
  X(kVector + 0x47, "f64x2.eq", Plain, 8, "vv:v", vectors.binary("CMPPDrri", kLanesEqual)) \
  X(kVector + 0x48, "f64x2.ne", Plain, 8, "vv:v", vectors.binary("CMPPDrri", kLanesNotEqual)) \
  X(kVector + 0x49, "f64x2.lt", Plain, 8, "vv:v", vectors.binary("CMPPDrri", kLanesLess)) \
  X(kVector + 0x4a, "f64x2.gt", Plain, 8, "vv:v", vectors.swapped("CMPPDrri", kLanesLess)) \
  X(kVector + 0x4b, "f64x2.le", Plain, 8, "vv:v", vectors.binary("CMPPDrri", kLanesLessEqual)) \
  X(kVector + 0x4c, "f64x2.ge", Plain, 8, "vv:v", vectors.swapped("CMPPDrri", kLanesLessEqual)) \
  X(kVector + 0x4d, "v128.not", Plain, 16, "v:v", vectors.invert()) \
  X(kVector + 0x4e, "v128.and", Plain, 16, "vv:v", vectors.binary("PANDrr")) \
  X(kVector + 0x4f, "v128.andnot", Plain, 16, "vv:v", vectors.swapped("PANDNrr")) \
  X(kVector + 0x50, "v128.or", Plain, 16, "vv:v", vectors.binary("PORrr")) \
  X(kVector + 0x51, "v128.xor", Plain, 16, "vv:v", vectors.binary("PXORrr")) \
  X(kVector + 0x52, "v128.bitselect", Plain, 16, "vvv:v", vectors.bitSelect()) \
  X(kVector + 0x53, "v128.any_true", Plain, 16, "v:i", vectors.anyTrue()) \
  X(kVector + 0x54, "v128.load8_lane", LaneAccess, 1, "iv:v", vectors.loadLane()) \
  X(kVector + 0x55, "v128.load16_lane", LaneAccess, 2, "iv:v", vectors.loadLane()) \
  X(kVector + 0x56, "v128.load32_lane", LaneAccess, 4, "iv:v", vectors.loadLane()) \
  X(kVector + 0x57, "v128.load64_lane", LaneAccess, 8, "iv:v", vectors.loadLane()) \
  X(kVector + 0x58, "v128.store8_lane", LaneAccess, 1, "iv:", vectors.storeLane()) \
  X(kVector + 0x59, "v128.store16_lane", LaneAccess, 2, "iv:", vectors.storeLane()) \
  X(kVector + 0x5a, "v128.store32_lane", LaneAccess, 4, "iv:", vectors.storeLane()) \
  X(kVector + 0x5b, "v128.store64_lane", LaneAccess, 8, "iv:", vectors.storeLane()) \
  X(kVector + 0x5c, "v128.load32_zero", Access, 4, "i:v", memories.load(Single)) \
  X(kVector + 0x5d, "v128.load64_zero", Access, 8, "i:v", memories.load(F64)) \
  X(kVector + 0x5e, "f32x4.demote_f64x2_zero", Plain, 4, "v:v", vectors.unary("CVTPD2PSrr")) \
  X(kVector + 0x5f, "f64x2.promote_low_f32x4", Plain, 8, "v:v", vectors.unary("CVTPS2PDrr")) \
  X(kVector + 0x60, "i8x16.abs", Plain, 1, "v:v", vectors.unary("PABSBrr")) \
  X(kVector + 0x61, "i8x16.neg", Plain, 1, "v:v", vectors.negate()) \
  X(kVector + 0x62, "i8x16.popcnt", Plain, 1, "v:v", vectors.countBits()) \
  X(kVector + 0x63, "i8x16.all_true", Plain, 1, "v:i", vectors.allTrue()) \
  X(kVector + 0x64, "i8x16.bitmask", Plain, 1, "v:i", vectors.bitmask()) \
  X(kVector + 0x65, "i8x16.narrow_i16x8_s", Plain, 1, "vv:v", vectors.binary("PACKSSWBrr")) \
  X(kVector + 0x66, "i8x16.narrow_i16x8_u", Plain, 1, "vv:v", vectors.binary("PACKUSWBrr")) \
  X(kVector + 0x67, "f32x4.ceil", Plain, 4, "v:v", vectors.unary("ROUNDPSri", kRoundUp)) \
  X(kVector + 0x68, "f32x4.floor", Plain, 4, "v:v", vectors.unary("ROUNDPSri", kRoundDown)) \
  X(kVector + 0x69, "f32x4.trunc", Plain, 4, "v:v", vectors.unary("ROUNDPSri", kRoundToZero)) \
  X(kVector + 0x6a, "f32x4.nearest", Plain, 4, "v:v", vectors.unary("ROUNDPSri", kRoundToNearest)) \
  X(kVector + 0x6b, "i8x16.shl", Plain, 1, "vi:v", vectors.shiftLeft()) \
  X(kVector + 0x6c, "i8x16.shr_s", Plain, 1, "vi:v", vectors.shiftRight(Signed)) \
  X(kVector + 0x6d, "i8x16.shr_u", Plain, 1, "vi:v", vectors.shiftRight(Unsigned)) \
  X(kVector + 0x6e, "i8x16.add", Plain, 1, "vv:v", vectors.binary("PADDBrr")) \
  X(kVector + 0x6f, "i8x16.add_sat_s", Plain, 1, "vv:v", vectors.binary("PADDSBrr")) \
  X(kVector + 0x70, "i8x16.add_sat_u", Plain, 1, "vv:v", vectors.binary("PADDUSBrr")) \
  X(kVector + 0x71, "i8x16.sub", Plain, 1, "vv:v", vectors.binary("PSUBBrr")) \
  X(kVector + 0x72, "i8x16.sub_sat_s", Plain, 1, "vv:v", vectors.binary("PSUBSBrr")) \
  X(kVector + 0x73, "i8x16.sub_sat_u", Plain, 1, "vv:v", vectors.binary("PSUBUSBrr")) \
  X(kVector + 0x74, "f64x2.ceil", Plain, 8, "v:v", vectors.unary("ROUNDPDri", kRoundUp)) \
  X(kVector + 0x75, "f64x2.floor", Plain, 8, "v:v", vectors.unary("ROUNDPDri", kRoundDown)) \
  X(kVector + 0x76, "i8x16.min_s", Plain, 1, "vv:v", vectors.binary("PMINSBrr")) \
  X(kVector + 0x77, "i8x16.min_u", Plain, 1, "vv:v", vectors.binary("PMINUBrr")) \
  X(kVector + 0x78, "i8x16.max_s", Plain, 1, "vv:v", vectors.binary("PMAXSBrr")) \
  X(kVector + 0x79, "i8x16.max_u", Plain, 1, "vv:v", vectors.binary("PMAXUBrr")) \
  X(kVector + 0x7a, "f64x2.trunc", Plain, 8, "v:v", vectors.unary("ROUNDPDri", kRoundToZero)) \
  X(kVector + 0x7b, "i8x16.avgr_u", Plain, 1, "vv:v", vectors.binary("PAVGBrr")) \
  X(kVector + 0x7c, "i16x8.extadd_pairwise_i8x16_s", Plain, 2, "v:v", vectors.addPairs(Signed)) \
  X(kVector + 0x7d, "i16x8.extadd_pairwise_i8x16_u", Plain, 2, "v:v", vectors.addPairs(Unsigned)) \
  X(kVector + 0x7e, "i32x4.extadd_pairwise_i16x8_s", Plain, 4, "v:v", vectors.addPairs(Signed)) \
  X(kVector + 0x7f, "i32x4.extadd_pairwise_i16x8_u", Plain, 4, "v:v", vectors.addPairs(Unsigned)) \
  X(kVector + 0x80, "i16x8.abs", Plain, 2, "v:v", vectors.unary("PABSWrr")) \
  X(kVector + 0x81, "i16x8.neg", Plain, 2, "v:v", vectors.negate()) \
  X(kVector + 0x82, "i16x8.q15mulr_sat_s", Plain, 2, "vv:v", vectors.multiplyFractions()) \
  X(kVector + 0x83, "i16x8.all_true", Plain, 2, "v:i", vectors.allTrue()) \
  X(kVector + 0x84, "i16x8.bitmask", Plain, 2, "v:i", vectors.bitmask()) \
  X(kVector + 0x85, "i16x8.narrow_i32x4_s", Plain, 2, "vv:v", vectors.binary("PACKSSDWrr")) \
  X(kVector + 0x86, "i16x8.narrow_i32x4_u", Plain, 2, "vv:v", vectors.binary("PACKUSDWrr")) \
  X(kVector + 0x87, "i16x8.extend_low_i8x16_s", Plain, 2, "v:v", vectors.extend(Signed, Low)) \
  X(kVector + 0x88, "i16x8.extend_high_i8x16_s", Plain, 2, "v:v", vectors.extend(Signed, High)) \
  X(kVector + 0x89, "i16x8.extend_low_i8x16_u", Plain, 2, "v:v", vectors.extend(Unsigned, Low)) \
  X(kVector + 0x8a, "i16x8.extend_high_i8x16_u", Plain, 2, "v:v", vectors.extend(Unsigned, High)) \
  X(kVector + 0x8b, "i16x8.shl", Plain, 2, "vi:v", vectors.shiftLeft()) \
  X(kVector + 0x8c, "i16x8.shr_s", Plain, 2, "vi:v", vectors.shiftRight(Signed)) \
  X(kVector + 0x8d, "i16x8.shr_u", Plain, 2, "vi:v", vectors.shiftRight(Unsigned)) \
  X(kVector + 0x8e, "i16x8.add", Plain, 2, "vv:v", vectors.binary("PADDWrr")) \
  X(kVector + 0x8f, "i16x8.add_sat_s", Plain, 2, "vv:v", vectors.binary("PADDSWrr")) \
  X(kVector + 0x90, "i16x8.add_sat_u", Plain, 2, "vv:v", vectors.binary("PADDUSWrr")) \
  X(kVector + 0x91, "i16x8.sub", Plain, 2, "vv:v", vectors.binary("PSUBWrr")) \
  X(kVector + 0x92, "i16x8.sub_sat_s", Plain, 2, "vv:v", vectors.binary("PSUBSWrr")) \
  X(kVector + 0x93, "i16x8.sub_sat_u", Plain, 2, "vv:v", vectors.binary("PSUBUSWrr")) \
  X(kVector + 0x94, "f64x2.nearest", Plain, 8, "v:v", vectors.unary("ROUNDPDri", kRoundToNearest)) \
  X(kVector + 0x95, "i16x8.mul", Plain, 2, "vv:v", vectors.binary("PMULLWrr")) \
  X(kVector + 0x96, "i16x8.min_s", Plain, 2, "vv:v", vectors.binary("PMINSWrr")) \
  X(kVector + 0x97, "i16x8.min_u", Plain, 2, "vv:v", vectors.binary("PMINUWrr")) \
  X(kVector + 0x98, "i16x8.max_s", Plain, 2, "vv:v", vectors.binary("PMAXSWrr")) \
  X(kVector + 0x99, "i16x8.max_u", Plain, 2, "vv:v", vectors.binary("PMAXUWrr")) \
  X(kVector + 0x9b, "i16x8.avgr_u", Plain, 2, "vv:v", vectors.binary("PAVGWrr")) \
  X(kVector + 0x9c, "i16x8.extmul_low_i8x16_s", Plain, 2, "vv:v", vectors.multiplyExtended(Signed, Low)) \
  X(kVector + 0x9d, "i16x8.extmul_high_i8x16_s", Plain, 2, "vv:v", vectors.multiplyExtended(Signed, High)) \
  X(kVector + 0x9e, "i16x8.extmul_low_i8x16_u", Plain, 2, "vv:v", vectors.multiplyExtended(Unsigned, Low)) \
  X(kVector + 0x9f, "i16x8.extmul_high_i8x16_u", Plain, 2, "vv:v", vectors.multiplyExtended(Unsigned, High)) \
  X(kVector + 0xa0, "i32x4.abs", Plain, 4, "v:v", vectors.unary("PABSDrr")) \
  X(kVector + 0xa1, "i32x4.neg", Plain, 4, "v:v", vectors.negate()) \
  X(kVector + 0xa3, "i32x4.all_true", Plain, 4, "v:i", vectors.allTrue()) \
  X(kVector + 0xa4, "i32x4.bitmask", Plain, 4, "v:i", vectors.bitmask()) \
  X(kVector + 0xa7, "i32x4.extend_low_i16x8_s", Plain, 4, "v:v", vectors.extend(Signed, Low)) \
  X(kVector + 0xa8, "i32x4.extend_high_i16x8_s", Plain, 4, "v:v", vectors.extend(Signed, High)) \
  X(kVector + 0xa9, "i32x4.extend_low_i16x8_u", Plain, 4, "v:v", vectors.extend(Unsigned, Low)) \
  X(kVector + 0xaa, "i32x4.extend_high_i16x8_u", Plain, 4, "v:v", vectors.extend(Unsigned, High)) \
  X(kVector + 0xab, "i32x4.shl", Plain, 4, "vi:v", vectors.shiftLeft()) \
  X(kVector + 0xac, "i32x4.shr_s", Plain, 4, "vi:v", vectors.shiftRight(Signed)) \
  X(kVector + 0xad, "i32x4.shr_u", Plain, 4, "vi:v", vectors.shiftRight(Unsigned)) \
  X(kVector + 0xae, "i32x4.add", Plain, 4, "vv:v", vectors.binary("PADDDrr")) \
  X(kVector + 0xb1, "i32x4.sub", Plain, 4, "vv:v", vectors.binary("PSUBDrr")) \
  X(kVector + 0xb5, "i32x4.mul", Plain, 4, "vv:v", vectors.binary("PMULLDrr")) \
  X(kVector + 0xb6, "i32x4.min_s", Plain, 4, "vv:v", vectors.binary("PMINSDrr")) \
  X(kVector + 0xb7, "i32x4.min_u", Plain, 4, "vv:v", vectors.binary("PMINUDrr")) \
  X(kVector + 0xb8, "i32x4.max_s", Plain, 4, "vv:v", vectors.binary("PMAXSDrr")) \
  X(kVector + 0xb9, "i32x4.max_u", Plain, 4, "vv:v", vectors.binary("PMAXUDrr")) \
  X(kVector + 0xba, "i32x4.dot_i16x8_s", Plain, 4, "vv:v", vectors.binary("PMADDWDrr")) \
  X(kVector + 0xbc, "i32x4.extmul_low_i16x8_s", Plain, 4, "vv:v", vectors.multiplyExtended(Signed, Low)) \
  X(kVector + 0xbd, "i32x4.extmul_high_i16x8_s", Plain, 4, "vv:v", vectors.multiplyExtended(Signed, High)) \
  X(kVector + 0xbe, "i32x4.extmul_low_i16x8_u", Plain, 4, "vv:v", vectors.multiplyExtended(Unsigned, Low)) \
  X(kVector + 0xbf, "i32x4.extmul_high_i16x8_u", Plain, 4, "vv:v", vectors.multiplyExtended(Unsigned, High)) \
  X(kVector + 0xc0, "i64x2.abs", Plain, 8, "v:v", vectors.absolute64()) \
  X(kVector + 0xc1, "i64x2.neg", Plain, 8, "v:v", vectors.negate()) \
  X(kVector + 0xc3, "i64x2.all_true", Plain, 8, "v:i", vectors.allTrue()) \
  X(kVector + 0xc4, "i64x2.bitmask", Plain, 8, "v:i", vectors.bitmask()) \
  X(kVector + 0xc7, "i64x2.extend_low_i32x4_s", Plain, 8, "v:v", vectors.extend(Signed, Low)) \
  X(kVector + 0xc8, "i64x2.extend_high_i32x4_s", Plain, 8, "v:v", vectors.extend(Signed, High)) \
  X(kVector + 0xc9, "i64x2.extend_low_i32x4_u", Plain, 8, "v:v", vectors.extend(Unsigned, Low)) \
  X(kVector + 0xca, "i64x2.extend_high_i32x4_u", Plain, 8, "v:v", vectors.extend(Unsigned, High)) \
  X(kVector + 0xcb, "i64x2.shl", Plain, 8, "vi:v", vectors.shiftLeft()) \
  X(kVector + 0xcc, "i64x2.shr_s", Plain, 8, "vi:v", vectors.shiftRight(Signed)) \
  X(kVector + 0xcd, "i64x2.shr_u", Plain, 8, "vi:v", vectors.shiftRight(Unsigned)) \
  X(kVector + 0xce, "i64x2.add", Plain, 8, "vv:v", vectors.binary("PADDQrr")) \
  X(kVector + 0xd1, "i64x2.sub", Plain, 8, "vv:v", vectors.binary("PSUBQrr")) \
  X(kVector + 0xd5, "i64x2.mul", Plain, 8, "vv:v", vectors.multiply64()) \
  X(kVector + 0xd6, "i64x2.eq", Plain, 8, "vv:v", vectors.compare(Equal)) \
  X(kVector + 0xd7, "i64x2.ne", Plain, 8, "vv:v", vectors.compare(NotEqual)) \
  X(kVector + 0xd8, "i64x2.lt_s", Plain, 8, "vv:v", vectors.compare(Less)) \
  X(kVector + 0xd9, "i64x2.gt_s", Plain, 8, "vv:v", vectors.compare(Greater)) \
  X(kVector + 0xda, "i64x2.le_s", Plain, 8, "vv:v", vectors.compare(LessEqual)) \
  X(kVector + 0xdb, "i64x2.ge_s", Plain, 8, "vv:v", vectors.compare(GreaterEqual)) \
  X(kVector + 0xdc, "i64x2.extmul_low_i32x4_s", Plain, 8, "vv:v", vectors.multiplyExtended(Signed, Low)) \
  X(kVector + 0xdd, "i64x2.extmul_high_i32x4_s", Plain, 8, "vv:v", vectors.multiplyExtended(Signed, High)) \
  X(kVector + 0xde, "i64x2.extmul_low_i32x4_u", Plain, 8, "vv:v", vectors.multiplyExtended(Unsigned, Low)) \
  X(kVector + 0xdf, "i64x2.extmul_high_i32x4_u", Plain, 8, "vv:v", vectors.multiplyExtended(Unsigned, High)) \
  X(kVector + 0xe0, "f32x4.abs", Plain, 4, "v:v", vectors.withSignBits("PANDNrr")) \
  X(kVector + 0xe1, "f32x4.neg", Plain, 4, "v:v", vectors.withSignBits("PXORrr")) \
  X(kVector + 0xe3, "f32x4.sqrt", Plain, 4, "v:v", vectors.unary("SQRTPSr")) \
  X(kVector + 0xe4, "f32x4.add", Plain, 4, "vv:v", vectors.binary("ADDPSrr")) \
  X(kVector + 0xe5, "f32x4.sub", Plain, 4, "vv:v", vectors.binary("SUBPSrr")) \
  X(kVector + 0xe6, "f32x4.mul", Plain, 4, "vv:v", vectors.binary("MULPSrr")) \
  X(kVector + 0xe7, "f32x4.div", Plain, 4, "vv:v", vectors.binary("DIVPSrr")) \
  X(kVector + 0xe8, "f32x4.min", Plain, 4, "vv:v", vectors.extreme("MINPSrr", "PORrr")) \
  X(kVector + 0xe9, "f32x4.max", Plain, 4, "vv:v", vectors.extreme("MAXPSrr", "PANDrr")) \
  X(kVector + 0xea, "f32x4.pmin", Plain, 4, "vv:v", vectors.swapped("MINPSrr")) \
  X(kVector + 0xeb, "f32x4.pmax", Plain, 4, "vv:v", vectors.swapped("MAXPSrr")) \
  X(kVector + 0xec, "f64x2.abs", Plain, 8, "v:v", vectors.withSignBits("PANDNrr")) \
  X(kVector + 0xed, "f64x2.neg", Plain, 8, "v:v", vectors.withSignBits("PXORrr")) \
  X(kVector + 0xef, "f64x2.sqrt", Plain, 8, "v:v", vectors.unary("SQRTPDr")) \
  X(kVector + 0xf0, "f64x2.add", Plain, 8, "vv:v", vectors.binary("ADDPDrr")) \
  X(kVector + 0xf1, "f64x2.sub", Plain, 8, "vv:v", vectors.binary("SUBPDrr")) \
  X(kVector + 0xf2, "f64x2.mul", Plain, 8, "vv:v", vectors.binary("MULPDrr")) \
  X(kVector + 0xf3, "f64x2.div", Plain, 8, "vv:v", vectors.binary("DIVPDrr")) \
  X(kVector + 0xf4, "f64x2.min", Plain, 8, "vv:v", vectors.extreme("MINPDrr", "PORrr")) \
  X(kVector + 0xf5, "f64x2.max", Plain, 8, "vv:v", vectors.extreme("MAXPDrr", "PANDrr")) \
  X(kVector + 0xf6, "f64x2.pmin", Plain, 8, "vv:v", vectors.swapped("MINPDrr")) \
  X(kVector + 0xf7, "f64x2.pmax", Plain, 8, "vv:v", vectors.swapped("MAXPDrr")) \
  X(kVector + 0xf8, "i32x4.trunc_sat_f32x4_s", Plain, 4, "v:v", vectors.truncateSingles(Signed)) \
  X(kVector + 0xf9, "i32x4.trunc_sat_f32x4_u", Plain, 4, "v:v", vectors.truncateSingles(Unsigned)) \
  X(kVector + 0xfa, "f32x4.convert_i32x4_s", Plain, 4, "v:v", vectors.unary("CVTDQ2PSrr")) \
  X(kVector + 0xfb, "f32x4.convert_i32x4_u", Plain, 4, "v:v", vectors.unsignedToSingles()) \
  X(kVector + 0xfc, "i32x4.trunc_sat_f64x2_s_zero", Plain, 4, "v:v", vectors.truncateDoubles(Signed)) \
  X(kVector + 0xfd, "i32x4.trunc_sat_f64x2_u_zero", Plain, 4, "v:v", vectors.truncateDoubles(Unsigned)) \
  X(kVector + 0xfe, "f64x2.convert_low_i32x4_s", Plain, 8, "v:v", vectors.unary("CVTDQ2PDrr")) \
  X(kVector + 0xff, "f64x2.convert_low_i32x4_u", Plain, 8, "v:v", vectors.unsignedToDoubles()) \
  X(kVector + 0x100, "i8x16.relaxed_swizzle", Plain, 1, "vv:v", vectors.binary("PSHUFBrr")) \
  X(kVector + 0x101, "i32x4.relaxed_trunc_f32x4_s", Plain, 4, "v:v", vectors.truncateSingles(Signed)) \
  X(kVector + 0x102, "i32x4.relaxed_trunc_f32x4_u", Plain, 4, "v:v", vectors.truncateSingles(Unsigned)) \
  X(kVector + 0x103, "i32x4.relaxed_trunc_f64x2_s_zero", Plain, 4, "v:v", vectors.truncateDoubles(Signed)) \
  X(kVector + 0x104, "i32x4.relaxed_trunc_f64x2_u_zero", Plain, 4, "v:v", vectors.truncateDoubles(Unsigned)) \
  X(kVector + 0x105, "f32x4.relaxed_madd", Plain, 4, "vvv:v", vectors.multiplyAdd("ADDPSrr")) \
  X(kVector + 0x106, "f32x4.relaxed_nmadd", Plain, 4, "vvv:v", vectors.multiplyAdd("SUBPSrr")) \
  X(kVector + 0x107, "f64x2.relaxed_madd", Plain, 8, "vvv:v", vectors.multiplyAdd("ADDPDrr")) \
  X(kVector + 0x108, "f64x2.relaxed_nmadd", Plain, 8, "vvv:v", vectors.multiplyAdd("SUBPDrr")) \
  X(kVector + 0x109, "i8x16.relaxed_laneselect", Plain, 1, "vvv:v", vectors.bitSelect()) \
  X(kVector + 0x10a, "i16x8.relaxed_laneselect", Plain, 2, "vvv:v", vectors.bitSelect()) \
  X(kVector + 0x10b, "i32x4.relaxed_laneselect", Plain, 4, "vvv:v", vectors.bitSelect()) \
  X(kVector + 0x10c, "i64x2.relaxed_laneselect", Plain, 8, "vvv:v", vectors.bitSelect()) \
  X(kVector + 0x10d, "f32x4.relaxed_min", Plain, 4, "vv:v", vectors.binary("MINPSrr")) \
  X(kVector + 0x10e, "f32x4.relaxed_max", Plain, 4, "vv:v", vectors.binary("MAXPSrr")) \
  X(kVector + 0x10f, "f64x2.relaxed_min", Plain, 8, "vv:v", vectors.binary("MINPDrr")) \
  X(kVector + 0x110, "f64x2.relaxed_max", Plain, 8, "vv:v", vectors.binary("MAXPDrr")) \
  X(kVector + 0x111, "i16x8.relaxed_q15mulr_s", Plain, 2, "vv:v", vectors.binary("PMULHRSWrr")) \
  X(kVector + 0x112, "i16x8.relaxed_dot_i8x16_i7x16_s", Plain, 2, "vv:v", vectors.swapped("PMADDUBSWrr")) \
  X(kVector + 0x113, "i32x4.relaxed_dot_i8x16_i7x16_add_s", Plain, 4, "vvv:v", vectors.addDotProducts())
// clang-format on

// One row for each instruction that has no vector. opcodes.h tells what the columns are.
#pragma once

// clang-format off
#define JSNAP_WASM_SCALAR_OPCODES(X) \
  /* Control */ \
  X(0x00, "unreachable", Unreachable, 0, ":", control.trap()) \
  X(0x01, "nop", Plain, 0, ":", void()) \
  X(0x02, "block", Block, 0, ":", control.block()) \
  X(0x03, "loop", Loop, 0, ":", control.loop()) \
  X(0x04, "if", If, 0, ":", control.beginIf()) \
  X(0x05, "else", Else, 0, ":", control.beginElse()) \
  X(0x06, "try", Try, 0, ":", control.beginTry()) \
  X(0x07, "catch", Catch, 0, ":", control.beginCatch()) \
  X(0x08, "throw", Throw, 0, ":", control.throwNew()) \
  X(0x09, "rethrow", Rethrow, 0, ":", control.rethrow()) \
  X(0x0a, "throw_ref", ThrowReference, 0, ":", control.throwReference()) \
  X(0x0b, "end", End, 0, ":", control.end()) \
  X(0x0c, "br", Branch, 0, ":", control.branch()) \
  X(0x0d, "br_if", BranchIf, 0, ":", control.branchIf()) \
  X(0x0e, "br_table", BranchTable, 0, ":", control.branchTable()) \
  X(0x0f, "return", Return, 0, ":", control.returnResults()) \
  X(0x10, "call", Call, 0, ":", calls.direct()) \
  X(0x11, "call_indirect", CallIndirect, 0, ":", calls.indirect()) \
  X(0x12, "return_call", TailCall, 0, ":", calls.direct()) \
  X(0x13, "return_call_indirect", TailCallIndirect, 0, ":", calls.indirect()) \
  X(0x14, "call_ref", CallReference, 0, ":", calls.byReference()) \
  X(0x15, "return_call_ref", TailCallReference, 0, ":", calls.byReference()) \
  X(0x18, "delegate", Delegate, 0, ":", control.end()) \
  X(0x19, "catch_all", CatchAll, 0, ":", control.beginCatch()) \
  X(0x1f, "try_table", TryTable, 0, ":", control.beginTry()) \
  X(0xd5, "br_on_null", BranchOnNull, 0, ":", control.branchOnNull()) \
  X(0xd6, "br_on_non_null", BranchOnNonNull, 0, ":", control.branchOnNonNull()) \
  /* Variables and references */ \
  X(0x1a, "drop", Drop, 0, ":", void(stack.pop())) \
  X(0x1b, "select", Select, 0, ":", numbers.select()) \
  X(0x1c, "select", TypedSelect, 0, ":", numbers.select()) \
  X(0x20, "local.get", LocalGet, 0, ":", stack.getLocal()) \
  X(0x21, "local.set", LocalSet, 0, ":", stack.setLocal()) \
  X(0x22, "local.tee", LocalTee, 0, ":", stack.teeLocal()) \
  X(0x23, "global.get", GlobalGet, 0, ":", store.getGlobal()) \
  X(0x24, "global.set", GlobalSet, 0, ":", store.setGlobal()) \
  X(0xd0, "ref.null", RefNull, 0, ":", store.null()) \
  X(0xd1, "ref.is_null", RefIsNull, 0, ":", store.isNull()) \
  X(0xd2, "ref.func", RefFunc, 0, ":", store.function()) \
  X(0xd3, "ref.eq", Gc, 0, ":", void()) \
  X(0xd4, "ref.as_non_null", RefAsNonNull, 0, ":", store.asNonNull()) \
  /* Tables */ \
  X(0x25, "table.get", TableGet, 0, ":", store.getElement()) \
  X(0x26, "table.set", TableSet, 0, "i:", store.setElement()) \
  X(kBulk + 0x0c, "table.init", TableInit, 0, "iii:", store.bulk(Helper::initTable, 3, Trap::TableOutOfBounds)) \
  X(kBulk + 0x0d, "elem.drop", ElementDrop, 0, ":", store.bulk(Helper::dropElements, 0)) \
  X(kBulk + 0x0e, "table.copy", TableCopy, 0, "iii:", store.bulk(Helper::copyTable, 3, Trap::TableOutOfBounds)) \
  X(kBulk + 0x0f, "table.grow", TableFill, 0, ":i", store.bulk(Helper::growTable, 2)) \
  X(kBulk + 0x10, "table.size", Table, 0, ":i", store.tableSize()) \
  X(kBulk + 0x11, "table.fill", TableFill, 0, "i:", store.bulk(Helper::fillTable, 3, Trap::TableOutOfBounds)) \
  /* Memories */ \
  X(0x28, "i32.load", Access, 4, "i:i", memories.load(U32)) \
  X(0x29, "i64.load", Access, 8, "i:l", memories.load(U64)) \
  X(0x2a, "f32.load", Access, 4, "i:f", memories.load(Single)) \
  X(0x2b, "f64.load", Access, 8, "i:d", memories.load(F64)) \
  X(0x2c, "i32.load8_s", Access, 1, "i:i", memories.load(I8)) \
  X(0x2d, "i32.load8_u", Access, 1, "i:i", memories.load(U8)) \
  X(0x2e, "i32.load16_s", Access, 2, "i:i", memories.load(I16)) \
  X(0x2f, "i32.load16_u", Access, 2, "i:i", memories.load(U16)) \
  X(0x30, "i64.load8_s", Access, 1, "i:l", memories.loadBy("MOVSX64rm8")) \
  X(0x31, "i64.load8_u", Access, 1, "i:l", memories.load(U8)) \
  X(0x32, "i64.load16_s", Access, 2, "i:l", memories.loadBy("MOVSX64rm16")) \
  X(0x33, "i64.load16_u", Access, 2, "i:l", memories.load(U16)) \
  X(0x34, "i64.load32_s", Access, 4, "i:l", memories.loadBy("MOVSX64rm32")) \
  X(0x35, "i64.load32_u", Access, 4, "i:l", memories.load(U32)) \
  X(0x36, "i32.store", Access, 4, "ii:", memories.store(U32)) \
  X(0x37, "i64.store", Access, 8, "il:", memories.store(U64)) \
  X(0x38, "f32.store", Access, 4, "if:", memories.store(Single)) \
  X(0x39, "f64.store", Access, 8, "id:", memories.store(F64)) \
  X(0x3a, "i32.store8", Access, 1, "ii:", memories.store(U8)) \
  X(0x3b, "i32.store16", Access, 2, "ii:", memories.store(U16)) \
  X(0x3c, "i64.store8", Access, 1, "il:", memories.store(U8)) \
  X(0x3d, "i64.store16", Access, 2, "il:", memories.store(U16)) \
  X(0x3e, "i64.store32", Access, 4, "il:", memories.store(U32)) \
  X(0x3f, "memory.size", Memory, 0, ":i", memories.size()) \
  X(0x40, "memory.grow", Memory, 0, "i:i", store.bulk(Helper::growMemory, 1)) \
  X(kBulk + 0x08, "memory.init", MemoryInit, 0, "iii:", store.bulk(Helper::initMemory, 3, Trap::MemoryOutOfBounds)) \
  X(kBulk + 0x09, "data.drop", DataDrop, 0, ":", store.bulk(Helper::dropData, 0)) \
  X(kBulk + 0x0a, "memory.copy", MemoryCopy, 0, "iii:", memories.copy()) \
  X(kBulk + 0x0b, "memory.fill", Memory, 0, "iii:", memories.fill()) \
  /* Numbers */ \
  X(0x41, "i32.const", Integer, 4, ":i", numbers.constant()) \
  X(0x42, "i64.const", Integer, 8, ":l", numbers.constant()) \
  X(0x43, "f32.const", Float, 4, ":f", numbers.constant()) \
  X(0x44, "f64.const", Float, 8, ":d", numbers.constant()) \
  X(0x45, "i32.eqz", Plain, 0, "i:i", numbers.isZero()) \
  X(0x46, "i32.eq", Plain, 0, "ii:i", numbers.compare(Equal)) \
  X(0x47, "i32.ne", Plain, 0, "ii:i", numbers.compare(NotEqual)) \
  X(0x48, "i32.lt_s", Plain, 0, "ii:i", numbers.compare(Less)) \
  X(0x49, "i32.lt_u", Plain, 0, "ii:i", numbers.compare(Below)) \
  X(0x4a, "i32.gt_s", Plain, 0, "ii:i", numbers.compare(Greater)) \
  X(0x4b, "i32.gt_u", Plain, 0, "ii:i", numbers.compare(Above)) \
  X(0x4c, "i32.le_s", Plain, 0, "ii:i", numbers.compare(LessEqual)) \
  X(0x4d, "i32.le_u", Plain, 0, "ii:i", numbers.compare(BelowEqual)) \
  X(0x4e, "i32.ge_s", Plain, 0, "ii:i", numbers.compare(GreaterEqual)) \
  X(0x4f, "i32.ge_u", Plain, 0, "ii:i", numbers.compare(AboveEqual)) \
  X(0x50, "i64.eqz", Plain, 0, "l:i", numbers.isZero()) \
  X(0x51, "i64.eq", Plain, 0, "ll:i", numbers.compare(Equal)) \
  X(0x52, "i64.ne", Plain, 0, "ll:i", numbers.compare(NotEqual)) \
  X(0x53, "i64.lt_s", Plain, 0, "ll:i", numbers.compare(Less)) \
  X(0x54, "i64.lt_u", Plain, 0, "ll:i", numbers.compare(Below)) \
  X(0x55, "i64.gt_s", Plain, 0, "ll:i", numbers.compare(Greater)) \
  X(0x56, "i64.gt_u", Plain, 0, "ll:i", numbers.compare(Above)) \
  X(0x57, "i64.le_s", Plain, 0, "ll:i", numbers.compare(LessEqual)) \
  X(0x58, "i64.le_u", Plain, 0, "ll:i", numbers.compare(BelowEqual)) \
  X(0x59, "i64.ge_s", Plain, 0, "ll:i", numbers.compare(GreaterEqual)) \
  X(0x5a, "i64.ge_u", Plain, 0, "ll:i", numbers.compare(AboveEqual)) \
  X(0x5b, "f32.eq", Plain, 0, "ff:i", numbers.compare(FloatEqual)) \
  X(0x5c, "f32.ne", Plain, 0, "ff:i", numbers.compare(FloatNotEqual)) \
  X(0x5d, "f32.lt", Plain, 0, "ff:i", numbers.compare(FloatLess)) \
  X(0x5e, "f32.gt", Plain, 0, "ff:i", numbers.compareSwapped(FloatLess)) \
  X(0x5f, "f32.le", Plain, 0, "ff:i", numbers.compare(FloatLessEqual)) \
  X(0x60, "f32.ge", Plain, 0, "ff:i", numbers.compareSwapped(FloatLessEqual)) \
  X(0x61, "f64.eq", Plain, 0, "dd:i", numbers.compare(FloatEqual)) \
  X(0x62, "f64.ne", Plain, 0, "dd:i", numbers.compare(FloatNotEqual)) \
  X(0x63, "f64.lt", Plain, 0, "dd:i", numbers.compare(FloatLess)) \
  X(0x64, "f64.gt", Plain, 0, "dd:i", numbers.compareSwapped(FloatLess)) \
  X(0x65, "f64.le", Plain, 0, "dd:i", numbers.compare(FloatLessEqual)) \
  X(0x66, "f64.ge", Plain, 0, "dd:i", numbers.compareSwapped(FloatLessEqual)) \
  X(0x67, "i32.clz", Plain, 0, "i:i", numbers.unary(Unary::CountLeadingZeros)) \
  X(0x68, "i32.ctz", Plain, 0, "i:i", numbers.unary(Unary::CountTrailingZeros)) \
  X(0x69, "i32.popcnt", Plain, 0, "i:i", numbers.machine("POPCNT32rr")) \
  X(0x6a, "i32.add", Plain, 0, "ii:i", numbers.binary(Add)) \
  X(0x6b, "i32.sub", Plain, 0, "ii:i", numbers.binary(Subtract)) \
  X(0x6c, "i32.mul", Plain, 0, "ii:i", numbers.binary(Multiply)) \
  X(0x6d, "i32.div_s", Plain, 0, "ii:i", numbers.divide(Divide)) \
  X(0x6e, "i32.div_u", Plain, 0, "ii:i", numbers.divide(DivideUnsigned)) \
  X(0x6f, "i32.rem_s", Plain, 0, "ii:i", numbers.divide(Remainder)) \
  X(0x70, "i32.rem_u", Plain, 0, "ii:i", numbers.divide(RemainderUnsigned)) \
  X(0x71, "i32.and", Plain, 0, "ii:i", numbers.bitwiseAnd()) \
  X(0x72, "i32.or", Plain, 0, "ii:i", numbers.binary(Or)) \
  X(0x73, "i32.xor", Plain, 0, "ii:i", numbers.binary(Xor)) \
  X(0x74, "i32.shl", Plain, 0, "ii:i", numbers.binary(ShiftLeft)) \
  X(0x75, "i32.shr_s", Plain, 0, "ii:i", numbers.binary(ShiftRightSigned)) \
  X(0x76, "i32.shr_u", Plain, 0, "ii:i", numbers.binary(ShiftRight)) \
  X(0x77, "i32.rotl", Plain, 0, "ii:i", numbers.rotateLeft()) \
  X(0x78, "i32.rotr", Plain, 0, "ii:i", numbers.binary(RotateRight)) \
  X(0x79, "i64.clz", Plain, 0, "l:l", numbers.unary(Unary::CountLeadingZeros)) \
  X(0x7a, "i64.ctz", Plain, 0, "l:l", numbers.unary(Unary::CountTrailingZeros)) \
  X(0x7b, "i64.popcnt", Plain, 0, "l:l", numbers.machine("POPCNT64rr")) \
  X(0x7c, "i64.add", Plain, 0, "ll:l", numbers.binary(Add)) \
  X(0x7d, "i64.sub", Plain, 0, "ll:l", numbers.binary(Subtract)) \
  X(0x7e, "i64.mul", Plain, 0, "ll:l", numbers.binary(Multiply)) \
  X(0x7f, "i64.div_s", Plain, 0, "ll:l", numbers.divide(Divide)) \
  X(0x80, "i64.div_u", Plain, 0, "ll:l", numbers.divide(DivideUnsigned)) \
  X(0x81, "i64.rem_s", Plain, 0, "ll:l", numbers.divide(Remainder)) \
  X(0x82, "i64.rem_u", Plain, 0, "ll:l", numbers.divide(RemainderUnsigned)) \
  X(0x83, "i64.and", Plain, 0, "ll:l", numbers.bitwiseAnd()) \
  X(0x84, "i64.or", Plain, 0, "ll:l", numbers.binary(Or)) \
  X(0x85, "i64.xor", Plain, 0, "ll:l", numbers.binary(Xor)) \
  X(0x86, "i64.shl", Plain, 0, "ll:l", numbers.binary(ShiftLeft)) \
  X(0x87, "i64.shr_s", Plain, 0, "ll:l", numbers.binary(ShiftRightSigned)) \
  X(0x88, "i64.shr_u", Plain, 0, "ll:l", numbers.binary(ShiftRight)) \
  X(0x89, "i64.rotl", Plain, 0, "ll:l", numbers.rotateLeft()) \
  X(0x8a, "i64.rotr", Plain, 0, "ll:l", numbers.binary(RotateRight)) \
  X(0x8b, "f32.abs", Plain, 0, "f:f", numbers.absolute()) \
  X(0x8c, "f32.neg", Plain, 0, "f:f", numbers.negate()) \
  X(0x8d, "f32.ceil", Plain, 0, "f:f", numbers.inPlace("ROUNDSSri_Int", kRoundUp)) \
  X(0x8e, "f32.floor", Plain, 0, "f:f", numbers.inPlace("ROUNDSSri_Int", kRoundDown)) \
  X(0x8f, "f32.trunc", Plain, 0, "f:f", numbers.inPlace("ROUNDSSri_Int", kRoundToZero)) \
  X(0x90, "f32.nearest", Plain, 0, "f:f", numbers.inPlace("ROUNDSSri_Int", kRoundToNearest)) \
  X(0x91, "f32.sqrt", Plain, 0, "f:f", numbers.inPlace("SQRTSSr_Int")) \
  X(0x92, "f32.add", Plain, 0, "ff:f", numbers.binary(FloatAdd)) \
  X(0x93, "f32.sub", Plain, 0, "ff:f", numbers.binary(FloatSubtract)) \
  X(0x94, "f32.mul", Plain, 0, "ff:f", numbers.binary(FloatMultiply)) \
  X(0x95, "f32.div", Plain, 0, "ff:f", numbers.binary(FloatDivide)) \
  X(0x96, "f32.min", Plain, 0, "ff:f", numbers.extreme("MINSSrr_Int", "ORPSrr")) \
  X(0x97, "f32.max", Plain, 0, "ff:f", numbers.extreme("MAXSSrr_Int", "ANDPSrr")) \
  X(0x98, "f32.copysign", Plain, 0, "ff:f", numbers.copySign()) \
  X(0x99, "f64.abs", Plain, 0, "d:d", numbers.absolute()) \
  X(0x9a, "f64.neg", Plain, 0, "d:d", numbers.negate()) \
  X(0x9b, "f64.ceil", Plain, 0, "d:d", numbers.inPlace("ROUNDSDri_Int", kRoundUp)) \
  X(0x9c, "f64.floor", Plain, 0, "d:d", numbers.inPlace("ROUNDSDri_Int", kRoundDown)) \
  X(0x9d, "f64.trunc", Plain, 0, "d:d", numbers.inPlace("ROUNDSDri_Int", kRoundToZero)) \
  X(0x9e, "f64.nearest", Plain, 0, "d:d", numbers.inPlace("ROUNDSDri_Int", kRoundToNearest)) \
  X(0x9f, "f64.sqrt", Plain, 0, "d:d", numbers.inPlace("SQRTSDr_Int")) \
  X(0xa0, "f64.add", Plain, 0, "dd:d", numbers.binary(FloatAdd)) \
  X(0xa1, "f64.sub", Plain, 0, "dd:d", numbers.binary(FloatSubtract)) \
  X(0xa2, "f64.mul", Plain, 0, "dd:d", numbers.binary(FloatMultiply)) \
  X(0xa3, "f64.div", Plain, 0, "dd:d", numbers.binary(FloatDivide)) \
  X(0xa4, "f64.min", Plain, 0, "dd:d", numbers.extreme("MINSDrr_Int", "ORPSrr")) \
  X(0xa5, "f64.max", Plain, 0, "dd:d", numbers.extreme("MAXSDrr_Int", "ANDPSrr")) \
  X(0xa6, "f64.copysign", Plain, 0, "dd:d", numbers.copySign()) \
  X(0xa7, "i32.wrap_i64", Plain, 0, "l:i", numbers.wrap()) \
  X(0xa8, "i32.trunc_f32_s", Plain, 0, "f:i", numbers.truncate(Signed, Trapping)) \
  X(0xa9, "i32.trunc_f32_u", Plain, 0, "f:i", numbers.truncate(Unsigned, Trapping)) \
  X(0xaa, "i32.trunc_f64_s", Plain, 0, "d:i", numbers.truncate(Signed, Trapping)) \
  X(0xab, "i32.trunc_f64_u", Plain, 0, "d:i", numbers.truncate(Unsigned, Trapping)) \
  X(0xac, "i64.extend_i32_s", Plain, 0, "i:l", numbers.unary(Unary::SignExtend32)) \
  X(0xad, "i64.extend_i32_u", Plain, 0, "i:l", void()) \
  X(0xae, "i64.trunc_f32_s", Plain, 0, "f:l", numbers.truncate(Signed, Trapping)) \
  X(0xaf, "i64.trunc_f32_u", Plain, 0, "f:l", numbers.truncate(Unsigned, Trapping)) \
  X(0xb0, "i64.trunc_f64_s", Plain, 0, "d:l", numbers.truncate(Signed, Trapping)) \
  X(0xb1, "i64.trunc_f64_u", Plain, 0, "d:l", numbers.truncate(Unsigned, Trapping)) \
  X(0xb2, "f32.convert_i32_s", Plain, 0, "i:f", numbers.convert(Signed)) \
  X(0xb3, "f32.convert_i32_u", Plain, 0, "i:f", numbers.convert(Unsigned)) \
  X(0xb4, "f32.convert_i64_s", Plain, 0, "l:f", numbers.convert(Signed)) \
  X(0xb5, "f32.convert_i64_u", Plain, 0, "l:f", numbers.convert(Unsigned)) \
  X(0xb6, "f32.demote_f64", Plain, 0, "d:f", numbers.inPlace("CVTSD2SSrr_Int")) \
  X(0xb7, "f64.convert_i32_s", Plain, 0, "i:d", numbers.convert(Signed)) \
  X(0xb8, "f64.convert_i32_u", Plain, 0, "i:d", numbers.convert(Unsigned)) \
  X(0xb9, "f64.convert_i64_s", Plain, 0, "l:d", numbers.convert(Signed)) \
  X(0xba, "f64.convert_i64_u", Plain, 0, "l:d", numbers.convert(Unsigned)) \
  X(0xbb, "f64.promote_f32", Plain, 0, "f:d", numbers.inPlace("CVTSS2SDrr_Int")) \
  X(0xbc, "i32.reinterpret_f32", Plain, 0, "f:i", numbers.machine("MOVPDI2DIrr")) \
  X(0xbd, "i64.reinterpret_f64", Plain, 0, "d:l", numbers.unary(Unary::FloatToBits)) \
  X(0xbe, "f32.reinterpret_i32", Plain, 0, "i:f", numbers.unary(Unary::BitsToFloat)) \
  X(0xbf, "f64.reinterpret_i64", Plain, 0, "l:d", numbers.unary(Unary::BitsToFloat)) \
  X(0xc0, "i32.extend8_s", Plain, 0, "i:i", numbers.machine("MOVSX32rr8")) \
  X(0xc1, "i32.extend16_s", Plain, 0, "i:i", numbers.machine("MOVSX32rr16")) \
  X(0xc2, "i64.extend8_s", Plain, 0, "l:l", numbers.machine("MOVSX64rr8")) \
  X(0xc3, "i64.extend16_s", Plain, 0, "l:l", numbers.machine("MOVSX64rr16")) \
  X(0xc4, "i64.extend32_s", Plain, 0, "l:l", numbers.machine("MOVSX64rr32")) \
  X(kBulk + 0x00, "i32.trunc_sat_f32_s", Plain, 0, "f:i", numbers.truncate(Signed, Saturating)) \
  X(kBulk + 0x01, "i32.trunc_sat_f32_u", Plain, 0, "f:i", numbers.truncate(Unsigned, Saturating)) \
  X(kBulk + 0x02, "i32.trunc_sat_f64_s", Plain, 0, "d:i", numbers.truncate(Signed, Saturating)) \
  X(kBulk + 0x03, "i32.trunc_sat_f64_u", Plain, 0, "d:i", numbers.truncate(Unsigned, Saturating)) \
  X(kBulk + 0x04, "i64.trunc_sat_f32_s", Plain, 0, "f:l", numbers.truncate(Signed, Saturating)) \
  X(kBulk + 0x05, "i64.trunc_sat_f32_u", Plain, 0, "f:l", numbers.truncate(Unsigned, Saturating)) \
  X(kBulk + 0x06, "i64.trunc_sat_f64_s", Plain, 0, "d:l", numbers.truncate(Signed, Saturating)) \
  X(kBulk + 0x07, "i64.trunc_sat_f64_u", Plain, 0, "d:l", numbers.truncate(Unsigned, Saturating)) \
  /* Atomics */ \
  X(kAtomic + 0x00, "memory.atomic.notify", Atomic, 4, "ii:i", memories.notify()) \
  X(kAtomic + 0x01, "memory.atomic.wait32", Atomic, 4, "iil:i", memories.wait()) \
  X(kAtomic + 0x02, "memory.atomic.wait64", Atomic, 8, "ill:i", memories.wait()) \
  X(kAtomic + 0x03, "atomic.fence", Fence, 0, ":", memories.fence()) \
  X(kAtomic + 0x10, "i32.atomic.load", Atomic, 4, "i:i", memories.atomicLoad()) \
  X(kAtomic + 0x11, "i64.atomic.load", Atomic, 8, "i:l", memories.atomicLoad()) \
  X(kAtomic + 0x12, "i32.atomic.load8_u", Atomic, 1, "i:i", memories.atomicLoad()) \
  X(kAtomic + 0x13, "i32.atomic.load16_u", Atomic, 2, "i:i", memories.atomicLoad()) \
  X(kAtomic + 0x14, "i64.atomic.load8_u", Atomic, 1, "i:l", memories.atomicLoad()) \
  X(kAtomic + 0x15, "i64.atomic.load16_u", Atomic, 2, "i:l", memories.atomicLoad()) \
  X(kAtomic + 0x16, "i64.atomic.load32_u", Atomic, 4, "i:l", memories.atomicLoad()) \
  X(kAtomic + 0x17, "i32.atomic.store", Atomic, 4, "ii:", memories.exchange()) \
  X(kAtomic + 0x18, "i64.atomic.store", Atomic, 8, "il:", memories.exchange()) \
  X(kAtomic + 0x19, "i32.atomic.store8", Atomic, 1, "ii:", memories.exchange()) \
  X(kAtomic + 0x1a, "i32.atomic.store16", Atomic, 2, "ii:", memories.exchange()) \
  X(kAtomic + 0x1b, "i64.atomic.store8", Atomic, 1, "il:", memories.exchange()) \
  X(kAtomic + 0x1c, "i64.atomic.store16", Atomic, 2, "il:", memories.exchange()) \
  X(kAtomic + 0x1d, "i64.atomic.store32", Atomic, 4, "il:", memories.exchange()) \
  X(kAtomic + 0x1e, "i32.atomic.rmw.add", Atomic, 4, "ii:i", memories.update(Add)) \
  X(kAtomic + 0x1f, "i64.atomic.rmw.add", Atomic, 8, "il:l", memories.update(Add)) \
  X(kAtomic + 0x20, "i32.atomic.rmw8.add_u", Atomic, 1, "ii:i", memories.update(Add)) \
  X(kAtomic + 0x21, "i32.atomic.rmw16.add_u", Atomic, 2, "ii:i", memories.update(Add)) \
  X(kAtomic + 0x22, "i64.atomic.rmw8.add_u", Atomic, 1, "il:l", memories.update(Add)) \
  X(kAtomic + 0x23, "i64.atomic.rmw16.add_u", Atomic, 2, "il:l", memories.update(Add)) \
  X(kAtomic + 0x24, "i64.atomic.rmw32.add_u", Atomic, 4, "il:l", memories.update(Add)) \
  X(kAtomic + 0x25, "i32.atomic.rmw.sub", Atomic, 4, "ii:i", memories.update(Subtract)) \
  X(kAtomic + 0x26, "i64.atomic.rmw.sub", Atomic, 8, "il:l", memories.update(Subtract)) \
  X(kAtomic + 0x27, "i32.atomic.rmw8.sub_u", Atomic, 1, "ii:i", memories.update(Subtract)) \
  X(kAtomic + 0x28, "i32.atomic.rmw16.sub_u", Atomic, 2, "ii:i", memories.update(Subtract)) \
  X(kAtomic + 0x29, "i64.atomic.rmw8.sub_u", Atomic, 1, "il:l", memories.update(Subtract)) \
  X(kAtomic + 0x2a, "i64.atomic.rmw16.sub_u", Atomic, 2, "il:l", memories.update(Subtract)) \
  X(kAtomic + 0x2b, "i64.atomic.rmw32.sub_u", Atomic, 4, "il:l", memories.update(Subtract)) \
  X(kAtomic + 0x2c, "i32.atomic.rmw.and", Atomic, 4, "ii:i", memories.update(And)) \
  X(kAtomic + 0x2d, "i64.atomic.rmw.and", Atomic, 8, "il:l", memories.update(And)) \
  X(kAtomic + 0x2e, "i32.atomic.rmw8.and_u", Atomic, 1, "ii:i", memories.update(And)) \
  X(kAtomic + 0x2f, "i32.atomic.rmw16.and_u", Atomic, 2, "ii:i", memories.update(And)) \
  X(kAtomic + 0x30, "i64.atomic.rmw8.and_u", Atomic, 1, "il:l", memories.update(And)) \
  X(kAtomic + 0x31, "i64.atomic.rmw16.and_u", Atomic, 2, "il:l", memories.update(And)) \
  X(kAtomic + 0x32, "i64.atomic.rmw32.and_u", Atomic, 4, "il:l", memories.update(And)) \
  X(kAtomic + 0x33, "i32.atomic.rmw.or", Atomic, 4, "ii:i", memories.update(Or)) \
  X(kAtomic + 0x34, "i64.atomic.rmw.or", Atomic, 8, "il:l", memories.update(Or)) \
  X(kAtomic + 0x35, "i32.atomic.rmw8.or_u", Atomic, 1, "ii:i", memories.update(Or)) \
  X(kAtomic + 0x36, "i32.atomic.rmw16.or_u", Atomic, 2, "ii:i", memories.update(Or)) \
  X(kAtomic + 0x37, "i64.atomic.rmw8.or_u", Atomic, 1, "il:l", memories.update(Or)) \
  X(kAtomic + 0x38, "i64.atomic.rmw16.or_u", Atomic, 2, "il:l", memories.update(Or)) \
  X(kAtomic + 0x39, "i64.atomic.rmw32.or_u", Atomic, 4, "il:l", memories.update(Or)) \
  X(kAtomic + 0x3a, "i32.atomic.rmw.xor", Atomic, 4, "ii:i", memories.update(Xor)) \
  X(kAtomic + 0x3b, "i64.atomic.rmw.xor", Atomic, 8, "il:l", memories.update(Xor)) \
  X(kAtomic + 0x3c, "i32.atomic.rmw8.xor_u", Atomic, 1, "ii:i", memories.update(Xor)) \
  X(kAtomic + 0x3d, "i32.atomic.rmw16.xor_u", Atomic, 2, "ii:i", memories.update(Xor)) \
  X(kAtomic + 0x3e, "i64.atomic.rmw8.xor_u", Atomic, 1, "il:l", memories.update(Xor)) \
  X(kAtomic + 0x3f, "i64.atomic.rmw16.xor_u", Atomic, 2, "il:l", memories.update(Xor)) \
  X(kAtomic + 0x40, "i64.atomic.rmw32.xor_u", Atomic, 4, "il:l", memories.update(Xor)) \
  X(kAtomic + 0x41, "i32.atomic.rmw.xchg", Atomic, 4, "ii:i", memories.exchange()) \
  X(kAtomic + 0x42, "i64.atomic.rmw.xchg", Atomic, 8, "il:l", memories.exchange()) \
  X(kAtomic + 0x43, "i32.atomic.rmw8.xchg_u", Atomic, 1, "ii:i", memories.exchange()) \
  X(kAtomic + 0x44, "i32.atomic.rmw16.xchg_u", Atomic, 2, "ii:i", memories.exchange()) \
  X(kAtomic + 0x45, "i64.atomic.rmw8.xchg_u", Atomic, 1, "il:l", memories.exchange()) \
  X(kAtomic + 0x46, "i64.atomic.rmw16.xchg_u", Atomic, 2, "il:l", memories.exchange()) \
  X(kAtomic + 0x47, "i64.atomic.rmw32.xchg_u", Atomic, 4, "il:l", memories.exchange()) \
  X(kAtomic + 0x48, "i32.atomic.rmw.cmpxchg", Atomic, 4, "iii:i", memories.compareExchange()) \
  X(kAtomic + 0x49, "i64.atomic.rmw.cmpxchg", Atomic, 8, "ill:l", memories.compareExchange()) \
  X(kAtomic + 0x4a, "i32.atomic.rmw8.cmpxchg_u", Atomic, 1, "iii:i", memories.compareExchange()) \
  X(kAtomic + 0x4b, "i32.atomic.rmw16.cmpxchg_u", Atomic, 2, "iii:i", memories.compareExchange()) \
  X(kAtomic + 0x4c, "i64.atomic.rmw8.cmpxchg_u", Atomic, 1, "ill:l", memories.compareExchange()) \
  X(kAtomic + 0x4d, "i64.atomic.rmw16.cmpxchg_u", Atomic, 2, "ill:l", memories.compareExchange()) \
  X(kAtomic + 0x4e, "i64.atomic.rmw32.cmpxchg_u", Atomic, 4, "ill:l", memories.compareExchange())
// clang-format on

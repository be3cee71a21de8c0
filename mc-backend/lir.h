// The low-level IR: an assembler over unlimited virtual registers, which may be assigned many times.
// A client fills a Builder and calls compile(). The result is position-independent x86-64-v2 code
// that keeps a frame pointer. Nothing here knows of JavaScript, and builders share no state.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jsnap::lir {

/// Floats and 128-bit vectors share the xmm registers. A move between the two classes keeps the low 64 bits.
enum class RegClass : uint8_t { General, Float, Vector };

/// A virtual register. The default one is "no register".
struct Reg {
  uint32_t id = 0;
  explicit operator bool() const { return id != 0; }
  bool operator==(const Reg&) const = default;
};

/// Read-only registers that are never allocated. Only Linkage::Managed has the first two.
inline constexpr Reg kBaseRegister{1};      // r14
inline constexpr Reg kConstantRegister{2};  // r15
inline constexpr Reg kStackPointer{3};
inline constexpr Reg kFramePointer{4};

/// base + (index << scale) + offset, in 64 bits.
struct Address {
  Reg base;
  Reg index = {};
  uint8_t scale = 0;
  int32_t offset = 0;
  /// If not zero, the access may fault: it is never dropped, and a Site with this id follows its instruction.
  uint32_t site = 0;
};

/// A register, any 64-bit constant (a double's bits where a float is wanted), or memory.
/// Every combination is legal: the backend adds the moves that x86-64 needs.
struct Operand {
  enum class Kind : uint8_t { None, Register, Immediate, Memory };
  Kind kind = Kind::None;
  Reg reg;
  int64_t immediate = 0;
  Address address;

  Operand() = default;
  Operand(Reg value) : kind(Kind::Register), reg(value) {}
  Operand(Address value) : kind(Kind::Memory), address(value) {}
};

inline Operand imm(int64_t value) {
  Operand operand;
  operand.kind = Operand::Kind::Immediate;
  operand.immediate = value;
  return operand;
}

/// A 32-bit result has zero upper bits. 8 and 16 are for comparisons, tests and atomics only. Binary float arithmetic
/// and float comparisons work on doubles, unless their width is Single.
enum class Width : uint8_t { W8, W16, W32, W64, Single, W128 };
/// What memory holds. Signed loads extend to 32 bits. F32 converts from and to a double register; Single does not.
enum class Storage : uint8_t { I8, U8, I16, U16, U32, U64, F32, F64, Single, V128 };

/// Each condition's negation is its neighbour. Zero and NonZero test `left & right`. Of the float
/// conditions, NotEqual, the other Not forms and Unordered hold for NaN.
enum class Condition : uint8_t {
  Equal,
  NotEqual,
  Less,
  GreaterEqual,
  LessEqual,
  Greater,
  Below,
  AboveEqual,
  BelowEqual,
  Above,
  Zero,
  NonZero,
  FloatEqual,
  FloatNotEqual,
  FloatLess,
  FloatNotLess,
  FloatLessEqual,
  FloatNotLessEqual,
  FloatOrdered,
  FloatUnordered,
};
constexpr Condition negate(Condition condition) { return static_cast<Condition>(static_cast<uint8_t>(condition) ^ 1); }

struct Comparison {
  Condition condition;
  Width width;
  Operand left;
  Operand right;
};

/// Shift counts are taken modulo the width. The client rules out division by zero and its overflow.
enum class Binary : uint8_t {
  Add,
  Subtract,
  Multiply,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  ShiftRightSigned,
  RotateRight,
  Divide,
  Remainder,
  DivideUnsigned,
  RemainderUnsigned,
  FloatAdd,
  FloatSubtract,
  FloatMultiply,
  FloatDivide,
};

enum class Unary : uint8_t {
  Negate,
  Not,
  CountLeadingZeros,
  CountTrailingZeros,
  ZeroExtend32,
  SignExtend32,
  IntToFloat,  // From a signed integer of the given width.
  FloatToInt,  // Truncates; gives the width's least integer when out of range.
  FloatToBits,
  BitsToFloat,
  FloatNegate,
  FloatAbs,
  FloatSqrt,
  FloatFloor,
  FloatCeil,
  FloatTruncate,
  FloatRoundToSingle,
};

/// Each gives what the memory held before, and orders all other accesses.
enum class Atomic : uint8_t { Add, Exchange };

/// A place in the code, or an exit.
struct Label {
  uint32_t id = 0;
  explicit operator bool() const { return id != 0; }
  bool operator==(const Label&) const = default;
};

/// Cold blocks go after all others, and the allocator spills for them in them, not on the hot path.
enum class Heat : uint8_t { Normal, Cold };

enum class Linkage : uint8_t {
  Managed,  // May clobber everything but the read-only registers; arguments and result as in System V.
  SystemV,  // Callable from C++; r14 and r15 are ordinary registers.
};

/// Arguments go in System V's registers, and then in r10, rbx and r12.
inline constexpr unsigned kMaxGeneralArguments = 9;
inline constexpr unsigned kMaxFloatArguments = 8;

struct Call {
  /// A register or memory that holds the address. With none, the client fills in the 32-bit displacement that ends at
  /// the Site's offset.
  Operand target;
  std::span<const Operand> arguments;
  Reg result = {};
  /// The callee is clang's `preserve_most`: it clobbers only r11, rax, the flags and the float registers.
  bool preservesRegisters = false;
  /// Asks for a Site with this id, which tells where `state` is when the call returns.
  std::optional<uint32_t> site = {};
  std::span<const Reg> state = {};
  Reg closure = {};  // One more argument, in r13.
  /// Gives up the frame and jumps, so the callee returns to this function's caller.
  bool isTail = false;
};

struct Location {
  enum class Kind : uint8_t { General, Float, Stack };
  Kind kind;
  int32_t index;  // The register's hardware number, or a byte offset from the frame pointer.
  bool operator==(const Location&) const = default;
};

/// One call, exit or access that may fault, found at run time by the address after it.
struct Site {
  uint32_t id;
  uint32_t returnOffset;
  std::vector<Location> state;
};

/// The slots that hold nothing of use during a call. Bit n stands for n + 1 words below the frame pointer.
struct IdleSlots {
  uint32_t returnOffset;
  uint64_t slots;
};

struct Annotation {
  uint32_t offset;
  std::string text;
};

struct Code {
  std::vector<uint8_t> bytes;
  uint32_t hotSize = 0;     // Cold blocks and most exits start here.
  std::vector<Site> sites;  // By ascending returnOffset.
  std::vector<Annotation> annotations;
  std::vector<IdleSlots> idleSlots;  // Likewise in order. Only of managed code with no vectors.
};

struct Function;

/// Code falls through from one instruction to the next, in the order written. Loops that are
/// written contiguously are allocated best, but any control flow is correct.
class Builder {
 public:
  /// An exit calls the address at `exitHandler` (relative to kBaseRegister) with every register
  /// intact. The handler does not return to it.
  explicit Builder(Linkage linkage, int32_t exitHandler = 0);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder();

  Reg newReg(RegClass regClass = RegClass::General);
  RegClass classOf(Reg reg) const;
  /// The n-th argument in a general register, or in an xmm register, as it was on entry.
  Reg parameter(unsigned index, RegClass regClass = RegClass::General);
  /// A Call's `closure`, as it was on entry.
  Reg closure();
  /// For a call of code that keeps something else there. The client sets it back.
  void setConstantRegister(Operand value);
  /// Makes the function leave by an exit with this site if its frame would reach below the address that is stored at
  /// `limit`, relative to kBaseRegister. A small frame that calls nothing is not checked.
  void checkStack(int32_t limit, uint32_t site);
  /// Private, uninitialised bytes of the frame, aligned to 8.
  Address stackArea(uint32_t bytes);

  Label newLabel(Heat heat = Heat::Normal);
  /// A target that leaves the function through the exit handler, as a Site with this id. A branch to
  /// it does not end the block. `state` needs no register, and is read as it is at each branch.
  Label newExit(uint32_t site, std::span<const Reg> state);
  /// What follows has the label's heat, up to the next bind.
  void bind(Label label);
  /// Makes the code since the last bind or branch cold.
  void coolBlock();

  void move(Reg to, Operand from);
  /// All sources are read before any target is written.
  void parallelMove(std::span<const Reg> to, std::span<const Operand> from);
  void load(Storage storage, Reg to, Address from);
  void store(Storage storage, Address to, Operand from);
  void loadAddress(Reg to, Address address);
  /// A label's address, for indirectJump. A cheap way to keep a backtracking stack.
  void loadLabel(Reg to, Label label);
  /// Read-only bytes that are stored after the code. The first loads their address.
  void loadData(Reg to, std::span<const uint8_t> bytes);

  void unary(Unary op, Width width, Reg to, Operand from);
  void binary(Binary op, Width width, Reg to, Operand left, Operand right);
  /// Signed 32-bit Add, Subtract or Multiply. At `overflow` the inputs are intact and `to` is not.
  void checked(Binary op, Reg to, Operand left, Operand right, Label overflow);
  /// to = 1 or 0.
  void compare(Reg to, const Comparison& comparison);
  void select(Reg to, const Comparison& comparison, Operand ifTrue, Operand ifFalse);
  /// Bit i of `to` is set when lane i of the 16 bytes at `from` equals one of `needles`, with lanes
  /// of 8 or 16 bits (two bits for each lane then).
  void matchLanes(Width lane, Reg to, Address from, std::span<const uint16_t> needles);

  /// Sixteen bytes into a vector register.
  void loadVector(Reg to, std::span<const uint8_t, 16> bytes);
  /// One pure instruction by LLVM's name, such as "PADDBrr", for what has no operation above. Its sources are those
  /// of Intel's syntax; where the result is a source too, that is `left`. It may not read or need the flags.
  void machine(std::string_view name, Reg to, const Operand& left, const Operand& right = {},
               std::optional<uint8_t> immediate = {});

  /// The address is aligned to the width. `to` is zero-extended.
  void atomic(Atomic op, Width width, Reg to, Address address, Operand value);
  void compareExchange(Width width, Reg to, Address address, Operand expected, Operand replacement);
  void fence();

  void jump(Label target);
  void branch(const Comparison& comparison, Label target);
  /// The client has checked the index, and its upper bits are zero.
  void tableJump(Reg index, std::span<const Label> targets);
  /// To any label that loadLabel names in this function.
  void indirectJump(Reg address);
  void call(const Call& call);
  void ret(Operand value);
  void unreachable();

  /// Text for the listing, at the next instruction.
  void annotate(std::string text);

  /// Allocates registers and encodes. May run on any thread.
  Code compile(bool listsIdleSlots = false);
  std::string print() const;

 private:
  std::unique_ptr<Function> function_;
};

std::string disassemble(std::span<const uint8_t> bytes, std::span<const Annotation> annotations = {});

}  // namespace jsnap::lir

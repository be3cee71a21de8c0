// Random programs must do the same when compiled as when evaluated. LIR_SEEDS sets how many are tried.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "tests/unit/mc-backend/mirrored-builder.h"

namespace jsnap::lir::test {
namespace {

using enum Width;

constexpr int32_t kData = offsetof(Memory, data);

/// A program is a list of regions that jump to each other at will. Each holds nested branches and loops, and sees the
/// program's variables and its own temporaries.
class Generator {
 public:
  explicit Generator(uint64_t seed)
      : random_(seed),
        linkage(oneIn(4) ? Linkage::SystemV : Linkage::Managed),
        out(linkage, oneIn(2) ? offsetof(Memory, nearExit) : offsetof(Memory, farExit)) {
    declareVariables();
    regions_.resize(1 + below(6));
    for (Label& region : regions_) region = newLabel();
    end_ = newLabel();
    out.loadLabel(continuation_, end_);
    for (Label region : regions_) {
      out.bind(region);
      burnFuel(end_);
      block(0);
      if (oneIn(2)) leaveRegion();
    }
    out.bind(end_);
    std::vector<Reg> results = state();
    for (size_t i = 0; i < results.size(); i++) {
      out.store(Storage::U64, {base_, {}, 0, kData + 8 * static_cast<int32_t>(i)}, results[i]);
    }
    out.ret(operand(RegClass::General));
    writeDeferred();
  }

  uint64_t constant(RegClass regClass) {
    constexpr std::array kFloats{0.0, -0.0, 1.0, -2.5, 0.1, 3e9, -1e19, 1e300, HUGE_VAL, 2147483647.5};
    if (regClass == RegClass::Float) return std::bit_cast<uint64_t>(pick(kFloats));
    switch (below(5)) {
      case 0: return below(5) - 2;
      case 1: return (uint64_t{1} << (8 << below(3)) >> below(2)) - below(2);
      case 2: return (uint64_t{1} << below(64)) * (oneIn(2) ? 1 : -1);
      case 3: return below(600) - 300;
      default: return random_() >> below(64);
    }
  }

 private:
  using Scope = std::array<std::vector<Reg>, 2>;

  uint64_t below(uint64_t limit) { return random_() % limit; }
  bool oneIn(uint64_t chances) { return below(chances) == 0; }
  template <typename Items>
  Items::value_type pick(const Items& items) {
    return items[below(items.size())];
  }
  template <typename Enum>
  Enum between(Enum first, Enum last) {
    return static_cast<Enum>(static_cast<int>(first) + below(static_cast<int>(last) - static_cast<int>(first) + 1));
  }
  RegClass anyClass() { return below(8) < floatShare_ ? RegClass::Float : RegClass::General; }
  Label newLabel() { return out.builder.newLabel(oneIn(5) ? Heat::Cold : Heat::Normal); }

  void declareVariables() {
    base_ = linkage == Linkage::Managed && !oneIn(4) ? kBaseRegister : out.parameter(0);
    area_ = out.builder.stackArea(32);
    for (int32_t offset = 0; offset < 32; offset += 8)
      out.store(Storage::U64, {area_.base, {}, 0, offset}, imm(offset));
    for (unsigned i = 1; i < 6; i++) variables_[0].push_back(out.parameter(i));
    for (RegClass regClass : {RegClass::General, RegClass::Float}) {
      for (uint64_t count = 1 + below(oneIn(2) ? 4 : 22); count > 0; count--) {
        Reg reg = variables_[static_cast<int>(regClass)].emplace_back(out.newReg(regClass));
        out.move(reg, imm(static_cast<int64_t>(constant(regClass))));
      }
    }
    scope_ = variables_;
    continuation_ = out.newReg();
  }

  Reg value(RegClass regClass) {
    const std::vector<Reg>& visible = scope_[static_cast<int>(regClass)];
    if (regClass == RegClass::General && linkage == Linkage::Managed && oneIn(30)) return kConstantRegister;
    return oneIn(2) ? visible[visible.size() - 1 - below(std::min<size_t>(3, visible.size()))] : pick(visible);
  }

  Reg masked(uint64_t mask) {
    Reg reg = out.newReg();
    out.binary(Binary::And, W64, reg, value(RegClass::General), imm(static_cast<int64_t>(mask)));
    return reg;
  }

  Address address() {
    if (oneIn(6)) return {area_.base, oneIn(2) ? masked(7) : Reg{}, 0, static_cast<int32_t>(below(9))};
    Address result{base_, {}, 0, kData + static_cast<int32_t>(below(160))};
    if (oneIn(2)) result = {base_, masked(7), static_cast<uint8_t>(below(4)), result.offset};
    if (!oneIn(3)) return result;
    Reg pointer = out.newReg();
    out.loadAddress(pointer, result);
    return oneIn(4) ? Address{{}, pointer} : Address{pointer, oneIn(2) ? masked(7) : Reg{}};
  }

  Operand operand(RegClass regClass) {
    if (oneIn(5)) return imm(static_cast<int64_t>(constant(regClass)));
    if (oneIn(6)) return address();
    return value(regClass);
  }

  /// A variable, or a register that becomes visible once the statement is written.
  Reg target(RegClass regClass) {
    if (oneIn(3)) return pick(variables_[static_cast<int>(regClass)]);
    return fresh_.emplace_back(out.newReg(regClass));
  }

  std::vector<Reg> state() {
    std::vector<Reg> registers(below(stateLimit_));
    for (Reg& reg : registers) reg = value(anyClass());
    return registers;
  }

  Comparison comparison() {
    RegClass regClass = anyClass();
    Condition condition = regClass == RegClass::Float ? between(Condition::FloatEqual, Condition::FloatUnordered)
                                                      : between(Condition::Equal, Condition::NonZero);
    return {condition, between(W8, W64), operand(regClass), operand(regClass)};
  }

  void burnFuel(Label whenEmpty) {
    Address fuel{base_, {}, 0, offsetof(Memory, fuel)};
    Reg left = out.newReg();
    out.binary(Binary::Subtract, W64, left, fuel, imm(1));
    out.store(Storage::U64, fuel, left);
    out.branch({Condition::Less, W64, left, imm(0)}, whenEmpty);
  }

  Label farTarget() { return linkage == Linkage::Managed && oneIn(4) ? out.newExit(state()) : pick(regions_); }

  void leaveRegion() {
    switch (below(4)) {
      case 0: out.jump(farTarget()); break;
      case 1: out.tableJump(masked(3), {farTarget(), farTarget(), farTarget(), farTarget()}); break;
      case 2: out.indirectJump(continuation_); break;
      default: out.ret(operand(RegClass::General));
    }
    if (oneIn(3)) block(3);  // Unreachable.
  }

  void block(int depth) {
    Scope outer = scope_;
    for (uint64_t count = below(depth ? 7 : 25); count > 0; count--) {
      if (depth < 3 && oneIn(5)) {
        control(depth + 1);
      } else if (oneIn(callRarity_)) {
        call(oneIn(2));
      } else {
        oneIn(2) ? arithmetic() : transfer();
      }
      for (Reg reg : std::exchange(fresh_, {})) scope_[static_cast<int>(out.classOf(reg))].push_back(reg);
    }
    scope_ = outer;
  }

  void control(int depth) {
    switch (below(8)) {
      case 0: return loop(depth);
      case 1: return slowPath();
      case 2: return guards();
      case 3: return writtenOnOnePath(depth);
      case 4: return oneIn(2) ? out.loadLabel(continuation_, pick(regions_)) : out.branch(comparison(), pick(regions_));
      default: return diamond(depth);
    }
  }

  void diamond(int depth) {
    Label join = newLabel();
    RegClass regClass = anyClass();
    Reg phi = out.newReg(regClass);
    for (uint64_t arms = 1 + below(3); arms > 0; arms--) {
      Label otherwise = newLabel();
      out.branch(comparison(), otherwise);
      block(depth);
      out.move(phi, operand(regClass));
      oneIn(10) ? leaveRegion() : out.jump(join);
      out.bind(otherwise);
    }
    out.move(phi, operand(regClass));
    out.bind(join);
    fresh_.push_back(phi);
  }

  void loop(int depth) {
    Label header = newLabel();
    Label done = newLabel();
    // Written once, and read in the iteration after, when its source has changed.
    Reg previous = out.newReg();
    Reg current = out.newReg();
    Reg count = out.newReg();
    Label firstIteration = newLabel();
    out.move(count, imm(0));
    out.bind(header);
    out.binary(Binary::Add, W64, current, count, operand(RegClass::General));
    out.branch({Condition::Equal, W32, count, imm(0)}, firstIteration);
    out.store(Storage::U32, address(), previous);
    out.bind(firstIteration);
    block(depth);
    out.move(previous, current);
    out.binary(Binary::Add, W32, count, count, imm(1));
    if (oneIn(2)) {
      out.branch({Condition::Below, W32, count, imm(3)}, header);
    } else {
      out.branch({Condition::AboveEqual, W32, count, imm(3)}, done);
      out.jump(header);
    }
    out.bind(done);
    fresh_.push_back(current);
  }

  void writtenOnOnePath(int depth) {
    Reg flag = masked(1);
    Reg maybe = out.newReg(anyClass());
    Label skipWrite = newLabel();
    Label skipRead = newLabel();
    out.branch({Condition::Zero, W32, flag, flag}, skipWrite);
    out.move(maybe, operand(out.classOf(maybe)));
    out.bind(skipWrite);
    block(depth);
    Reg copy = out.newReg(out.classOf(maybe));
    out.move(copy, maybe);
    out.branch({Condition::Equal, W8, flag, imm(0)}, skipRead);
    out.store(Storage::U64, address(), copy);
    out.bind(skipRead);
  }

  void guards() {
    if (linkage != Linkage::Managed) return;
    Label exit = out.newExit(state());
    for (uint64_t count = 1 + below(3); count > 0; count--) {
      out.branch({Condition::Zero, W8, masked(UINT32_MAX), imm(oneIn(4) ? 0x55 : -1)}, oneIn(8) ? exit : skip(exit));
      block(3);
    }
  }

  /// Mostly the exit is guarded twice, so that programs get far.
  Label skip(Label exit) {
    Label cold = out.builder.newLabel(Heat::Cold);
    Comparison never{Condition::Equal, W64, value(RegClass::General), imm(0x1234567)};
    out.branch(never, exit);
    deferred_.emplace_back([=, this] {
      out.bind(cold);
      out.branch(never, exit);
      out.jump(pick(regions_));
    });
    return cold;
  }

  void slowPath() {
    Label slow = out.builder.newLabel(Heat::Cold);
    Label join = newLabel();
    Reg result = out.newReg();
    Operand left = operand(RegClass::General);
    Label overflow = linkage == Linkage::Managed && oneIn(10) ? out.newExit(state()) : slow;
    out.checked(between(Binary::Add, Binary::Multiply), result, left, operand(RegClass::General), overflow);
    out.bind(join);
    deferred_.emplace_back([=, this, scope = scope_] {
      scope_ = scope;
      out.bind(slow);
      call(!oneIn(3));
      fresh_.clear();
      block(3);
      out.move(result, left);
      out.jump(join);
    });
    fresh_.push_back(result);
  }

  void writeDeferred() {
    for (const std::function<void()>& write : deferred_) write();
  }

  void call(bool preserves) {
    int32_t offset = preserves ? offsetof(Memory, preservingCall) : offsetof(Memory, clobberingCall);
    Operand callee = Address{base_, {}, 0, offset};
    Reg reg = out.newReg();
    if (oneIn(3)) {
      out.move(reg, callee);
      callee = reg;
    } else if (oneIn(2)) {
      out.move(reg, imm(offset / 8));
      callee = Address{base_, reg, 3};
    }
    std::vector<Operand> arguments(below(7));
    for (Operand& argument : arguments) argument = operand(RegClass::General);
    for (uint64_t count = anyClass() == RegClass::Float ? 1 + below(2) : 0; count > 0; count--) {
      arguments.insert(arguments.begin() + static_cast<int>(below(arguments.size() + 1)), value(RegClass::Float));
    }
    out.call(callee, arguments, oneIn(5) ? Reg{} : target(anyClass()), preserves, state());
  }

  void arithmetic() {
    constexpr RegClass kGeneral = RegClass::General;
    Width width = between(W32, W64);
    RegClass regClass = anyClass();
    if (oneIn(4)) {
      Unary op = regClass == kGeneral ? between(Unary::Negate, Unary::SignExtend32)
                                      : between(Unary::IntToFloat, Unary::FloatRoundToSingle);
      Operand from = operand(op == Unary::IntToFloat || op == Unary::BitsToFloat ? kGeneral : regClass);
      return out.unary(op, width, target(op == Unary::FloatToInt || op == Unary::FloatToBits ? kGeneral : regClass),
                       from);
    }
    Binary op = regClass == kGeneral ? between(Binary::Add, oneIn(2) ? Binary::Xor : Binary::RemainderUnsigned)
                                     : between(Binary::FloatAdd, Binary::FloatDivide);
    Operand left = operand(regClass);
    Operand right = operand(regClass);
    if (op >= Binary::Divide && op <= Binary::RemainderUnsigned) {
      Reg divisor = masked(0xffff);
      out.binary(Binary::Or, W32, divisor, divisor, imm(2));
      right = oneIn(4) ? imm(-7) : divisor;
      if (oneIn(5)) left = divisor;
      if (oneIn(2)) fresh_.push_back(divisor);
    }
    out.binary(op, width, target(regClass), left, right);
  }

  void transfer() {
    RegClass regClass = anyClass();
    Storage storage =
        regClass == RegClass::Float ? between(Storage::F32, Storage::F64) : between(Storage::I8, Storage::U64);
    switch (below(8)) {
      case 0: return out.load(storage, target(regClass), address());
      case 1: return out.store(storage, address(), operand(regClass));
      case 2: return out.compare(target(RegClass::General), comparison());
      case 3: return out.select(target(regClass), comparison(), operand(regClass), operand(regClass));
      case 4: return shuffle(regClass);
      case 5:
        return oneIn(2) ? lookUp() : out.matchLanes(between(W8, W16), target(RegClass::General), address(), needles());
      default: return out.move(target(regClass), operand(regClass));
    }
  }

  std::vector<uint16_t> needles() {
    std::vector<uint16_t> units(below(4));
    for (uint16_t& unit : units) unit = constant(RegClass::General);
    return units;
  }

  void lookUp() {
    std::vector<uint8_t> table(16 + below(5));
    for (uint8_t& byte : table) byte = random_();
    Reg start = out.newReg();
    out.loadData(start, table);
    out.load(Storage::U8, target(RegClass::General), {start, masked(7)});
  }

  void shuffle(RegClass regClass) {
    std::vector<Reg> to = variables_[static_cast<int>(regClass)];
    std::shuffle(to.begin(), to.end(), random_);
    to.resize(std::min<size_t>(to.size(), 1 + below(6)));
    std::vector<Operand> from(to.size());
    for (Operand& source : from) source = oneIn(3) ? operand(regClass) : pick(to);
    out.parallelMove(to, from);
  }

  std::mt19937_64 random_;

 public:
  Linkage linkage;
  MirroredBuilder out;

 private:
  uint64_t floatShare_ = below(5);
  uint64_t callRarity_ = 3 << below(7);
  uint64_t stateLimit_ = 3 + below(22);
  Reg base_;
  Reg continuation_;
  Address area_;
  Scope variables_;
  Scope scope_;
  std::vector<Reg> fresh_;
  std::vector<Label> regions_;
  Label end_;
  std::vector<std::function<void()>> deferred_;
};

/// Returns how many of the runs could be compared.
int checkProgram(uint64_t seed, int runs) {
  Generator program(seed);
  Code code = program.out.builder.compile();
  int compared = 0;
  for (int run = 0; run < runs; run++) {
    Memory initial;
    initial.fuel = 12;
    for (uint8_t& byte : initial.data) byte = program.constant(RegClass::General);
    Memory memory = initial;
    Arguments arguments{reinterpret_cast<uint64_t>(&memory)};
    for (size_t i = 1; i < arguments.size(); i++) arguments[i] = program.constant(RegClass::General);
    std::optional<Outcome> expected = program.out.evaluate(memory, arguments);
    if (!expected) continue;
    Memory evaluated = std::exchange(memory, initial);
    Outcome actual = execute(code, program.linkage, memory, arguments, program.out.signatures);
    if (actual != *expected || memory.data != evaluated.data) {
      ADD_FAILURE() << "seed " << seed << "\n" << program.out.builder.print() << disassemble(code.bytes);
      break;
    }
    compared++;
  }
  return compared;
}

TEST(RandomPrograms, AgreeWithTheEvaluator) {
  constexpr int kRuns = 3;
  const char* requested = std::getenv("LIR_SEEDS");
  int seeds = requested ? std::stoi(requested) : 2000;
  int compared = 0;
  for (int seed = 0; seed < seeds && !HasFailure(); seed++) compared += checkProgram(seed, kRuns);
  EXPECT_GT(compared, seeds * kRuns * 0.9);
}

}  // namespace
}  // namespace jsnap::lir::test

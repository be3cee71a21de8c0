#include "compiler/builder/function-builder.h"

namespace jsnap::compiler {
namespace {

enum ParameterIndex : uint8_t { kValues, kCountAndNewTarget, kLoopRegisters };

template <class Enum>
Enum offsetEnum(Opcode opcode, Opcode first) {
  return static_cast<Enum>(static_cast<int>(opcode) - static_cast<int>(first));
}

}  // namespace

FunctionBuilder::FunctionBuilder(GraphBuilder& builder, FunctionCode* code, FunctionBuilder* caller)
    : g_(builder),
      code_(code),
      caller_(caller),
      analysis_(builder.analyse(code)),
      depth_(caller != nullptr ? caller->depth_ + 1 : 0),
      busyLoops_(caller != nullptr ? caller->busyLoops_ : 0),
      loopDepth_(caller != nullptr ? caller->loopDepth_ : 0),
      registers_(code->registerCount, builder.undefined()),
      instruction_(analysis_.at(0)) {
  if (caller != nullptr) return;
  arguments_ = {g_.pure(Op::Parameter, {}, kValues), g_.pure(Op::Parameter, {}, kCountAndNewTarget)};
  // Otherwise only a stack trace could tell, and only of a function that was never constructed before.
  const bool needsNewTarget = analysis_.readsNewTarget() || code->instanceMap;
  newTarget_ = needsNewTarget ? g_.pure(Op::WordHigh, {arguments_[kCountAndNewTarget]}) : g_.undefined();
}

void FunctionBuilder::buildFunction() {
  uint32_t count = kFirstParameterRegister + code_->parameterCount;
  while (count > kFirstParameterRegister && !analysis_.liveBefore(0).contains(count - 1)) count--;
  Node* values = arguments_[kValues];
  if (count > kFirstParameterRegister)
    values = g_.effect(Op::PaddedArguments, {values, arguments_[kCountAndNewTarget]}, Type::kAny,
                       count - kFirstParameterRegister);
  for (uint32_t i = 0; i < count; i++) {
    registers_[i] = g_.pure(Op::Argument, {values}, i);
    registers_[i]->type = i == kCalleeRegister ? Type::kFunction : fields::kProgramValue;
  }
  g_.remember(registers_[kCalleeRegister], fields::kFunctionCode, g_.cell(code_));
  g_.call(Op::CheckStack, {}, {CallInfo::Target::Helper, Helper::overflowStack, 0, 0}, stateBefore());
  if (g_.compilation.isEager) {
    // Code from before the first call speculates on little, so it soon makes way for code with feedback.
    constexpr int32_t kEagerCalls = 4;
    Node* counter = g_.address(&code_->caches->calls);
    Node* calls = g_.add(g_.load(counter, fields::count(0, kCaches)), 1);
    g_.store(counter, fields::count(0, kCaches), calls);
    g_.check(g_.pure(Op::Int32Less, {calls, g_.int32(kEagerCalls)}), ExitReason::WantsFeedback);
  }
  walk(0, analysis_.size());
}

void FunctionBuilder::buildLoop(uint32_t loopOffset) {
  const Instruction loop = analysis_.at(loopOffset);
  const uint32_t header = jumpTarget(loop, loopOffset);
  Node* frame = g_.pure(Op::Parameter, {}, kLoopRegisters);
  for (uint32_t i = 0; i < registers_.size(); i++) {
    if (analysis_.liveBefore(header).contains(i))
      registers_[i] = g_.load(frame, fields::stackValue(i, i == kCalleeRegister ? Type::kFunction : Type::kAny));
  }
  walk(header, loopOffset + loop.size());
}

Node* FunctionBuilder::buildInlined(const CallSite& site, Node* callerState) {
  callerState_ = callerState;
  newTarget_ = site.newTarget != nullptr ? site.newTarget : g_.undefined();
  arguments_ = site.arguments;
  registers_[kCalleeRegister] = site.callee;
  registers_[kThisRegister] = site.receiver;
  std::copy_n(arguments_.begin(), std::min<size_t>(arguments_.size(), code_->parameterCount),
              registers_.begin() + kFirstParameterRegister);
  g_.exchangeSource(this);
  walk(0, analysis_.size());
  g_.exchangeSource(caller_);
  return g_.bindValue(returns_);
}

void FunctionBuilder::walk(uint32_t first, uint32_t end) {
  first_ = first;
  end_ = end;
  walkOn(first, end);
}

void FunctionBuilder::walkOn(uint32_t from, uint32_t to) {
  for (uint32_t next = from; next < to; next = offset_ + instruction_.size()) {
    arriveAt(next);
    if (!g_.isReachable()) continue;
    if (instruction_.opcode() != Opcode::LoopHeader) {
      visit();
    } else if (const uint32_t end = analysis_.loopEnd(offset_); end != offset_) {
      visitLoop(end);
    }
  }
}

void FunctionBuilder::moveTo(uint32_t offset) {
  offset_ = offset;
  instruction_ = analysis_.at(offset);
}

void FunctionBuilder::arriveAt(uint32_t offset) {
  moveTo(offset);
  const auto target = targets_.find(offset);
  if (target == targets_.end()) return;
  jumpTo(offset);
  if (NodeList merged = g_.bind(target->second); !merged.empty()) registers_ = std::move(merged);
  targets_.erase(target);
}

Node* FunctionBuilder::makeState(uint32_t offset, RegisterSet live, Node* pendingResult) {
  NodeList inputs{newTarget_};
  const bool readsArguments =
      code_->has(FunctionCode::kReadsArguments) && (caller_ != nullptr || !g_.compilation.isLoop());
  if (readsArguments) inputs.insert(inputs.end(), arguments_.begin(), arguments_.end());
  std::vector<uint16_t> indices;
  for (uint32_t i = 0; i < registers_.size(); i++) {
    const bool isPending = pendingResult != nullptr && i == static_cast<uint32_t>(operand(0));
    if (!isPending && !live.contains(i)) continue;
    indices.push_back(i);
    inputs.push_back(isPending ? pendingResult : registers_[i]);
  }
  const FrameInfo info{offset, readsArguments ? static_cast<int32_t>(arguments_.size()) : -1,
                       g_.graph().copy(std::span<const uint16_t>(indices))};
  Node* state = g_.graph().create(Op::FrameState, inputs, g_.graph().detail(info));
  state->state = callerState_;
  state->origin = {offsetOf(code_), offset};
  return state;
}

Node* FunctionBuilder::stateBefore() { return makeState(offset_, analysis_.liveBefore(offset_)); }

Node* FunctionBuilder::stateDuring(Node* pendingResult) {
  return makeState(offset_, RegisterSet(analysis_.liveDuring(offset_)), pendingResult);
}

bool FunctionBuilder::maySpeculate() const {
  const Opcode opcode = instruction_.opcode();
  const bool hasOutcome = opcode > Opcode::Jump && opcode < Opcode::Switch;
  return g_.compilation.speculates && (hasOutcome || (hint() & hint::kExited) == 0);
}

NodeList FunctionBuilder::listInputs() const {
  NodeList inputs(instruction_.listSize());
  for (size_t i = 0; i < inputs.size(); i++) inputs[i] = registers_[instruction_.listItem(i)];
  return inputs;
}

void FunctionBuilder::visit() {
  const Opcode opcode = instruction_.opcode();
  if (g_.compilation.stressesExits && (offset_ * 7 + code_->start) % 97 < 4) {
    // Taken on every other pass, so that the code on both sides runs.
    Node* counter = g_.address(&code_->caches->iterations);
    const Field field = fields::count(0, kCaches);
    Node* turn = g_.pure(Op::Int32Xor, {g_.load(counter, field), g_.int32(1)});
    g_.store(counter, field, turn);
    g_.check(g_.hasBits(turn, 1), ExitReason::Stress);
  }
  earlierWrites_ = g_.writeCount();
  if (operandsOf(opcode)[0] == 'd') {
    Node* result = compute();
    registers_[operand(0)] = g_.box(result);
    return;
  }
  if (opcode >= Opcode::JumpIfEqual && opcode <= Opcode::JumpIfGreaterEqual) {
    return branchOn(relation(offsetEnum<Relation>(opcode, Opcode::JumpIfEqual), input(0), input(1)), 2);
  }
  switch (opcode) {
    case Opcode::CoerceThis: return coerceThis();
    case Opcode::CheckInitialized: return checkInitialized();
    case Opcode::Jump: return jumpTo(offset_ + operand(0));
    case Opcode::JumpIfTruthy: return branchOn(truthy(input(0)), 1);
    case Opcode::JumpIfType: return branchOn(testType(input(0), static_cast<TypeTest>(operand(1))), 2);
    case Opcode::Switch: return visitSwitch();
    case Opcode::Return: return visitReturn(input(0));
    case Opcode::Throw: return visitThrow(input(0));
    case Opcode::Catch: return;
    case Opcode::StoreSlot: return storeSlot(localContext(0), operand(1), input(2));
    case Opcode::InitializeSlot: return g_.store(g_.payload(input(0)), fields::contextSlot(operand(1)), input(2));
    case Opcode::StoreOuterSlot: return storeSlot(outerContext(operand(0)), operand(1), input(2));
    case Opcode::SetGlobal: return setGlobal();
    case Opcode::SetInternal: callHelper(Helper::setInternal, {g_.cell(constantAt(0).as<Name>()), input(1)}); return;
    case Opcode::SetNamed:
    case Opcode::DefineNamed:
      return storeNamed({input(0), constantAt(1).as<Name>(), &cacheAt(2), input(0), input(3), storeMode()});
    case Opcode::SetKeyed:
    case Opcode::DefineKeyed: return storeKeyed();
    case Opcode::AppendElement: return appendElement(input(0), input(1));
    case Opcode::SaveRegisters: return saveRegisters();
    case Opcode::RestoreRegisters: return restoreRegisters();
    default: UNREACHABLE();
  }
}

Node* FunctionBuilder::compute() {
  const Opcode opcode = instruction_.opcode();
  if (opcode >= Opcode::Add && opcode <= Opcode::ShiftRightUnsigned)
    return arithmetic(offsetEnum<Arithmetic>(opcode, Opcode::Add), input(1), input(2));
  if (opcode >= Opcode::Negate && opcode <= Opcode::ToNumber) return unary(input(1));
  if (opcode >= Opcode::ToString && opcode <= Opcode::ToObject) return convert(input(1));
  if (opcode >= Opcode::Equal && opcode <= Opcode::GreaterEqual)
    return relation(offsetEnum<Relation>(opcode, Opcode::Equal), input(1), input(2));
  switch (opcode) {
    case Opcode::Move: return input(1);
    case Opcode::LoadConstant: return g_.constant(constantAt(1));
    case Opcode::LoadInt: return g_.int32(operand(1));
    case Opcode::LoadOddball: return g_.constant(Value::fromBits(operand(1)));
    case Opcode::LoadNewTarget: return newTarget_;
    case Opcode::Not: return g_.negate(truthy(input(1)));
    case Opcode::TypeOf: return typeName(input(1));
    case Opcode::TestType: return testType(input(1), static_cast<TypeTest>(operand(2)));
    case Opcode::InstanceOf: return instanceOf(input(1), input(2));
    case Opcode::In: return hasKey(input(1), input(2));
    case Opcode::LoadOuterContext: return code_->outerScope ? g_.tagInternal(outerContext(0)) : g_.undefined();
    case Opcode::CreateContext: return createContext(constantAt(1).as<ScopeInfo>(), g_.payload(input(2)), nullptr);
    case Opcode::CloneContext: return cloneContext(localContext(1));
    case Opcode::LoadSlot: return loadSlot(g_.payload(input(1)), operand(2));
    case Opcode::LoadOuterSlot: return loadSlot(outerContext(operand(1)), operand(2));
    case Opcode::GetGlobal:
    case Opcode::GetInternal: return getGlobal();
    case Opcode::GetNamed: return loadNamed({input(1), constantAt(2).as<Name>(), &cacheAt(3), input(1)});
    case Opcode::GetSuper: return loadNamed({input(1), constantAt(2).as<Name>(), &cacheAt(3), input(4)});
    case Opcode::GetKeyed: return loadKeyed();
    case Opcode::GetEnumerated: return loadEnumerated();
    case Opcode::Delete: return callHelper(Helper::deleteKeyed, {input(1), input(2), g_.int32(code_->isStrict())});
    case Opcode::GetPrototype: return superOf(input(1));
    case Opcode::CreateObject: return createObject();
    case Opcode::CreateArray: return createArray(listInputs());
    case Opcode::CreateArrayFrom: return createArrayFrom(constantAt(1).as<ValueArray>());
    case Opcode::CreateClosure: return createClosure();
    case Opcode::ArgumentCount: return argumentCount();
    case Opcode::GetArgument: return getArgument();
    case Opcode::CreateRest: return createRest();
    case Opcode::CreateArguments: return createArguments();
    case Opcode::ForInKeys: return forInKeys();
    case Opcode::ForInKey: return forInKey();
    case Opcode::Call: return call({input(1), input(2), listInputs(), nullptr, &cacheAt(3)});
    case Opcode::CallFunction: return call({input(1), g_.undefined(), listInputs(), nullptr, &cacheAt(2)});
    case Opcode::Construct: return construct({input(1), g_.undefined(), listInputs(), input(2), &cacheAt(3)});
    case Opcode::CallSpread:
    case Opcode::ConstructSpread: return callSpread();
    case Opcode::CreateFrame: return g_.callPure(Helper::newFrame, {g_.int32(code_->registerCount)});
    case Opcode::Resume: return resume();
    default: UNREACHABLE();
  }
}

}  // namespace jsnap::compiler

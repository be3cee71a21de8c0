// The signal can arrive in the middle of a call or a collection, so its handler trusts no pointer and
// only copies cage offsets. They are checked and resolved when sampling ends.
#include "runtime/interpreter/sampler.h"

#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <ctime>
#include <unordered_set>
#include <utility>

#include "runtime/code/code-space.h"
#include "runtime/code/machine-frames.h"
#include "runtime/heap/blocks.h"
#include "runtime/interpreter/frame.h"
#include "runtime/interpreter/interpreter.h"

namespace jsnap {
namespace {

constexpr size_t kLogBytes = size_t{1} << 30;
constexpr uint32_t kMaxDepth = 255;

/// In the log, only `depth` of the offsets follow it. Each names a FunctionCode or a place in machine code.
struct Record {
  uint64_t microseconds;
  uint32_t depth;
  bool isIdle;
  uint32_t offsets[kMaxDepth + 1];

  bool isFull() const { return depth == kMaxDepth; }
  Record* next() { return reinterpret_cast<Record*>(offsets + alignUp(depth, 2)); }
  void add(uint32_t offset) {
    if (!isFull()) offsets[depth++] = offset;
  }
  bool addIfMachineCode(uintptr_t address) {
    const uintptr_t offset = address - reinterpret_cast<uintptr_t>(cageBase);
    if (offset < cage::kCode || offset >= cage::kCodeEnd) return false;
    add(offset);
    return true;
  }
};

constinit Record* firstRecord = nullptr;
constinit Record* volatile nextRecord = nullptr;
constinit timer_t timer = nullptr;
constinit uintptr_t stackEnd = 0;
constinit pid_t sampledThread = 0;
constinit FunctionCode* (*otherCodeAt)(uint32_t) = nullptr;
constinit void (*earlierFirstRunHook)(FunctionCode*) = nullptr;

void addInterpreted(Record& record, uint32_t frameOffset) {
  // A caller lies below its callee, which also ends the walk over a half-written frame.
  for (uint32_t limit = kFrameLimit;
       frameOffset >= cage::kInterpreterStack && frameOffset < limit && !record.isFull();) {
    Frame* frame = atOffset<Frame>(frameOffset);
    const uint32_t function = frame->registers()[kCalleeRegister].payload();
    if (!frame->runsLoopCode && function >= cage::kCells && function < UINT32_MAX - sizeof(Function))
      record.add(atOffset<Function>(function)->code.offset);
    limit = std::exchange(frameOffset, frame->caller);
  }
}

/// Merges the chain of frame pointers with that of activations, as walkStack does. A link may be any word of the stack.
[[gnu::no_sanitize_address]] void addStack(Record& record, const greg_t* registers) {
  const auto isAbove = [](const void* pointer, uintptr_t floor) {
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    return address >= floor && address < stackEnd && address % sizeof(void*) == 0;
  };
  uintptr_t linkFloor = registers[REG_RSP];
  uintptr_t activationFloor = linkFloor;
  const auto* link = std::bit_cast<const FrameLink*>(registers[REG_RBP]);
  const Activation* activation = vm().activation;
  // A C++ leaf has no frame, so its caller is known only by the return address on top of the stack.
  if (!record.addIfMachineCode(registers[REG_RIP])) record.addIfMachineCode(*std::bit_cast<uintptr_t*>(linkFloor) - 1);
  while (isAbove(activation, activationFloor) && !record.isFull()) {
    if (isAbove(link, linkFloor) && static_cast<const void*>(link) < activation) {
      record.addIfMachineCode(link->returnAddress - 1);
      linkFloor = reinterpret_cast<uintptr_t>(link + 1);
      link = link->caller;
    } else {
      addInterpreted(record, offsetOf(activation->frame));
      activationFloor = reinterpret_cast<uintptr_t>(activation + 1);
      activation = activation->previous;
    }
  }
}

void takeSample(int /*signal*/, siginfo_t* /*info*/, void* context) {
  Record& record = *nextRecord;
  if (reinterpret_cast<char*>(&record + 1) > reinterpret_cast<char*>(firstRecord) + kLogBytes) return;
  const greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  record.microseconds = samplerMicroseconds();
  constexpr uint16_t kSyscallInstruction = 0x050f;
  record.isIdle =
      registers[REG_RAX] == -EINTR && std::bit_cast<uint16_t*>(registers[REG_RIP])[-1] == kSyscallInstruction;
  if (!record.isIdle) addStack(record, registers);
  nextRecord = record.next();
}

String* keptKey() { return atom("sampledFunctions"); }

/// The log is no root, so each function that runs goes on a list in the heap: pairs of it and the rest.
void keepAlive(FunctionCode* code) {
  const Value pair[] = {Value::internal(code), peekOwn(&*roots().registry, keptKey())};
  defineDirectly(&*roots().registry, keptKey(), Value::internal(ValueArray::copyOf(pair)));
  if (earlierFirstRunHook != nullptr) earlierFirstRunHook(code);
}

std::unordered_set<uint32_t> keptFunctions() {
  std::unordered_set<uint32_t> kept;
  for (Value rest = peekOwn(&*roots().registry, keptKey()); !rest.isUndefined(); rest = rest.as<ValueArray>()->at(1))
    kept.insert(rest.as<ValueArray>()->at(0).payload());
  return kept;
}

FunctionCode* resolve(uint32_t offset, const std::unordered_set<uint32_t>& kept) {
  if (offset < cage::kCodeEnd) {
    const MachineCode* code = machineCodeAt(offset);
    if (code != nullptr) return code->function.get();
    return otherCodeAt != nullptr ? otherCodeAt(offset) : nullptr;
  }
  const bool isPermanent = offset < heapBlocks.start && atOffset<Cell>(offset)->kind() == FunctionCode::kKind;
  return isPermanent || kept.contains(offset) ? atOffset<FunctionCode>(offset) : nullptr;
}

}  // namespace

uint64_t samplerMicroseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1'000'000 + now.tv_nsec / 1000;
}

void startSampling(uint32_t intervalMicroseconds) {
  void* log = mmap(nullptr, kLogBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (log == MAP_FAILED) fatal("there is no address space for the profile");
  nextRecord = firstRecord = static_cast<Record*>(log);
  stackEnd = getauxval(AT_RANDOM);  // Those bytes lie on the stack, above every frame.
  defineDirectly(&*roots().registry, keptKey(), Value::undefined());
  earlierFirstRunHook = std::exchange(firstRunHook, keepAlive);

  struct sigaction action{};
  action.sa_sigaction = takeSample;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  // The clocks of processor time tick only every few milliseconds, which is a whole short run.
  sigevent event{.sigev_signo = SIGPROF, .sigev_notify = SIGEV_THREAD_ID};
  event._sigev_un._tid = sampledThread = gettid();
  const timespec interval{intervalMicroseconds / 1'000'000, intervalMicroseconds % 1'000'000 * 1000L};
  const itimerspec schedule{interval, interval};
  if (timer_create(CLOCK_MONOTONIC, &event, &timer) != 0 || timer_settime(timer, 0, &schedule, nullptr) != 0)
    fatal("cannot start the profile's timer");
}

bool isSampling() { return sampledThread != 0 && sampledThread == gettid(); }

void nameOtherCodeBy(FunctionCode* (*standInAt)(uint32_t offset)) { otherCodeAt = standInAt; }

void finishSampling(void (*visit)(const StackSample&, void*), void* state) {
  timer_delete(timer);
  const std::unordered_set<uint32_t> kept = keptFunctions();
  StackSample sample;
  for (Record* record = firstRecord; record != nextRecord; record = record->next()) {
    sample.microseconds = record->microseconds;
    sample.isIdle = record->isIdle;
    sample.functions.clear();
    for (const uint32_t offset : std::span(record->offsets, record->depth)) {
      if (FunctionCode* code = resolve(offset, kept)) sample.functions.push_back(code);
    }
    visit(sample, state);
  }
}

}  // namespace jsnap

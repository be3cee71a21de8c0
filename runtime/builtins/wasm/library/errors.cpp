// Traps, and the unwinding that they share with exceptions.
#include <csignal>
#include <mutex>

#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/builtins/wasm/library/stubs.h"

namespace jsnap::wasm {
namespace {

constinit struct sigaction earlierAction{};

/// No handler in WebAssembly catches an error that has this, even after it has passed through JavaScript.
Symbol* trapMark() { return privateSlot(atom("$isTrap")); }

bool isAccessOutOfBounds(const greg_t* registers) {
  // Only a thread that runs JavaScript has a cage, and only its machine code has that in r14.
  const auto cage = reinterpret_cast<greg_t>(cageBase);
  if (cage == 0 || registers[REG_R14] != cage || area().instance == 0) return false;
  const Site* site = runningInstance()->module->siteAt(registers[REG_RIP] + 1);
  return site != nullptr && site->trap == Trap::MemoryOutOfBounds;
}

/// Makes it look as if the faulting instruction had called the exit stub.
void onFault(int signal, siginfo_t* info, void* context) {
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  const bool isFromKernel = info->si_code > 0;
  if (isFromKernel && isAccessOutOfBounds(registers)) {
    registers[REG_RSP] -= sizeof(greg_t);
    *std::bit_cast<greg_t*>(registers[REG_RSP]) = registers[REG_RIP] + 1;
    registers[REG_RIP] = reinterpret_cast<greg_t>(&jsnapWasm_exit);
    return;
  }
  sigaction(signal, &earlierAction, nullptr);
  // A fault comes again by itself.
  if (!isFromKernel) raise(signal);
}

}  // namespace

void installFaultHandler() {
  static constinit std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction action{};
    action.sa_sigaction = onFault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, &earlierAction);
  });
  // A fault whose signal is blocked ends the process.
  sigset_t faults;
  sigemptyset(&faults);
  sigaddset(&faults, SIGSEGV);
  pthread_sigmask(SIG_UNBLOCK, &faults, nullptr);
}

Thrown throwFailure(Failure failure, const std::string& message) {
  Object* error = createError(ErrorType::Error, String::fromUtf8(message));
  const Value prototype = failure == Failure::Compile ? realm()->internal("$WasmCompileErrorPrototype")
                          : failure == Failure::Link  ? realm()->internal("$WasmLinkErrorPrototype")
                                                      : realm()->internal("$WasmRuntimeErrorPrototype");
  TRY(setPrototypeOf(error, prototype.asObject(), OnRefusal::Throw));
  return throwValue(error);
}

Thrown throwTrap(Trap trap) {
  constexpr const char* kMessages[] = {
#define X(name, message) message,
      JSNAP_WASM_TRAPS(X)
#undef X
  };
  if (trap == Trap::StackOverflow) return throwStackOverflow();
  const Thrown thrown = throwFailure(Failure::Runtime, kMessages[static_cast<size_t>(trap)]);
  defineDirectly(vm().exception.asObject(), trapMark(), Value::boolean(true));
  return thrown;
}

void startUnwinding() {
  const Value exception = vm().exception;
  const bool isTrap = exception.isObject() && peekOwn(exception.asObject(), trapMark()).isTrue();
  area().unwinding = isTrap || vm().isTerminating ? Unwinding::Trap : Unwinding::Exception;
}

void jsnapWasmRaise(uintptr_t returnAddress) {
  // A bridge whose callee has thrown comes here by a tail call.
  const Site* site = runningInstance()->module->siteAt(returnAddress);
  if (site != nullptr && site->trap != Trap::Throw && site->trap != Trap::None)
    static_cast<void>(throwTrap(site->trap));
  startUnwinding();
}

const FrameLink* jsnapWasmFindCatcher(const FrameLink* link) {
  if (area().instance == 0) return link;
  const ModuleRecord* module = runningInstance()->module.get();
  for (;; link = link->caller) {
    const Site* site = module->siteAt(link->returnAddress);
    if (site == nullptr || (site->catches && area().unwinding == Unwinding::Exception)) return link;
  }
}

}  // namespace jsnap::wasm

// The tools run under a filter with which the kernel kills whatever asks for memory that is writable and executable.
#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstddef>

namespace {

constexpr int kWritableCode = PROT_WRITE | PROT_EXEC;

void forbidWritableCode() {
  sock_filter filter[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 4),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
      BPF_STMT(BPF_ALU | BPF_AND | BPF_K, kWritableCode),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kWritableCode, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const sock_fprog program{std::size(filter), filter};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
    _exit(2);
}

void mapWritableCode() {
  forbidWritableCode();
  _exit(mmap(nullptr, 1, kWritableCode, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED);
}

/// The kernel makes the stack itself, so the program also reads its own mappings.
void buildAndRun() {
  forbidWritableCode();
  execlp("sh", "sh", "-ec", R"sh(
    folder=$(mktemp -d)
    trap 'rm -r "$folder"' EXIT
    cd "$folder"
    echo 'for (const word of process.argv) new RegExp(`a+${word.length}`).test(word) || eval(`(() => 1)()`);
      if (/ .wx. /.test(require("fs").readFileSync("/proc/self/maps", "latin1"))) process.exit(1);' >app.js
    "$0/jsc-aot" build app.js --train one --quiet
    "$0/jsrun" --stress=opt app.js
    "$0/jsrun" --stress=opt --stats app.jsnap two three)sh",
         BIN_FOLDER, nullptr);
}

TEST(Protection, TheFilterKills) { EXPECT_EXIT(mapWritableCode(), testing::KilledBySignal(SIGSYS), ""); }

TEST(Protection, NoPageIsWritableAndExecutable) {
  EXPECT_EXIT(buildAndRun(), testing::ExitedWithCode(0), R"("snapshot_functions":[1-9].*"jit_functions":[1-9])");
}

}  // namespace

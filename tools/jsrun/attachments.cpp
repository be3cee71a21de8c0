#include "tools/jsrun/attachments.h"

#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <unistd.h>
#include <zstd.h>

#include "runtime/base/check.h"
#include "snapshot/executable.h"
#include "snapshot/files.h"

namespace jsnap {

/// Not constant, and visible outside, so that the compiler cannot take it to be empty.
constinit Attachments attachments{JSNAP_ATTACHMENTS_MARKER};

size_t attachedSnapshotOffset() { return attachments.snapshotOffset; }

int unpackAttachment(std::string_view name) {
  for (const Attachments::Part& part : attachments.parts) {
    if (name != part.name) continue;
    std::string packed(part.size, '\0');
    const int executable = open(kThisExecutable, O_RDONLY | O_CLOEXEC);
    if (pread(executable, packed.data(), packed.size(), static_cast<off_t>(part.offset)) < 0) {
      err(1, "cannot read %s", kThisExecutable);
    }
    close(executable);
    constexpr size_t kMaxPartBytes = 1 << 28;
    const size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    std::string bytes(size < kMaxPartBytes ? size : 0, '\0');
    if (bytes.empty() || ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size) {
      errx(1, "this executable is damaged (in its %s); build it again", part.name);
    }
    const int descriptor = createMemoryFile(bytes);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return descriptor;
  }
  UNREACHABLE();
}

void loadAttachedLibrary(std::string_view name) {
  for (const Attachments::Part& wanted : attachments.parts) {
    if (name != wanted.name) continue;
    for (const Attachments::Part& part : attachments.parts) {
      if (std::string_view(part.group) != wanted.group || dlopen(part.name, RTLD_LAZY | RTLD_NOLOAD) != nullptr)
        continue;
      if (dlopen(pathOfDescriptor(unpackAttachment(part.name)).c_str(), RTLD_LAZY) == nullptr) errx(1, "%s", dlerror());
    }
  }
}

}  // namespace jsnap

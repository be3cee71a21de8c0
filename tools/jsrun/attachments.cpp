#include "tools/jsrun/attachments.h"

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

int unpackAttachedLibrary(std::string_view name) {
  for (const Attachments::Library& library : attachments.libraries) {
    if (name != library.name) continue;
    std::string packed(library.size, '\0');
    const int executable = open(kThisExecutable, O_RDONLY | O_CLOEXEC);
    if (pread(executable, packed.data(), packed.size(), static_cast<off_t>(library.offset)) < 0) {
      err(1, "cannot read %s", kThisExecutable);
    }
    close(executable);
    constexpr size_t kMaxLibraryBytes = 1 << 28;
    const size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    std::string bytes(size < kMaxLibraryBytes ? size : 0, '\0');
    if (bytes.empty() || ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size) {
      errx(1, "this executable is damaged (in its %s); build it again", library.name);
    }
    const int descriptor = createMemoryFile(bytes);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return descriptor;
  }
  UNREACHABLE();
}

}  // namespace jsnap

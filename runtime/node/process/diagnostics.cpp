// Facts about the process for process.report and the statistics of node:v8.
#include <gnu/libc-version.h>
#include <link.h>
#include <malloc.h>
#include <sys/resource.h>

#include "runtime/heap/collector.h"
#include "runtime/node/base/system-calls.h"

namespace jsnap {

/// The one that runs, and the one that was compiled against.
SYSTEM_NATIVE(glibcVersions) {
  const std::string compiled = std::to_string(__GLIBC__) + "." + std::to_string(__GLIBC_MINOR__);
  return arrayOf({String::fromLatin1(gnu_get_libc_version()), String::fromLatin1(compiled)});
}

SYSTEM_NATIVE(sharedObjects) {
  Array* names = Array::create();
  const auto add = [](dl_phdr_info* object, size_t, void* array) {
    if (*object->dlpi_name != '\0') appendElement(static_cast<Array*>(array), String::fromUtf8(object->dlpi_name));
    return 0;
  };
  dl_iterate_phdr(add, names);
  return names;
}

/// The soft and the hard limit of a resource.
SYSTEM_NATIVE(resourceLimit) {
  rlimit limit{};
  getrlimit(intOf(args[0]), &limit);
  const auto valueOf = [](rlim_t bound) {
    return bound == RLIM_INFINITY ? Value(String::fromLatin1("unlimited")) : Value::number(static_cast<double>(bound));
  };
  return arrayOf({valueOf(limit.rlim_cur), valueOf(limit.rlim_max)});
}

SYSTEM_NATIVE(mallocedBytes) {
  const struct mallinfo2 usage = mallinfo2();
  return Value::number(usage.uordblks + usage.hblkhd);
}

SYSTEM_NATIVE(allocatedBytes) { return Value::number(allocatedBytes()); }
SYSTEM_NATIVE(machineCodeBytes) { return Value::number(vm().saved.codeSize); }

PURE_SYSTEM_NATIVE(isWideString) { return Value::boolean(args[0].asString()->isWide()); }

}  // namespace jsnap

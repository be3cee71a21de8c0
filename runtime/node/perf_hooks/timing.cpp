// Times that belong to this run, and so are kept outside the heap.
#include <uv.h>

#include "runtime/heap/collection-log.h"
#include "runtime/node/base/system-calls.h"

namespace jsnap {
namespace {

constinit thread_local uint64_t loopStart = 0;

Value milliseconds(uint64_t nanoseconds) { return Value::number(static_cast<double>(nanoseconds) / 1e6); }

}  // namespace

/// No look, as the program learns nothing from it.
PURE_SYSTEM_NATIVE(markLoopStart) {
  loopStart = uv_hrtime();
  return Value::undefined();
}

/// Undefined if the loop started before the checkpoint.
SYSTEM_NATIVE(timeSinceLoopStart) {
  return loopStart != 0 ? milliseconds(uv_hrtime() - loopStart) : Value::undefined();
}

/// (from): the count of all collections, then for each since that one its age, duration, fullness and whether it was
/// forced.
SYSTEM_NATIVE(collectionsSince) {
  const uint32_t count = collectionLog.count;
  const uint32_t oldest = count - std::min(count, CollectionLog::kKept);
  Array* result = arrayOf({Value::number(count)});
  for (uint32_t number = args[0].isNumber() ? std::max<uint32_t>(intOf(args[0]), oldest) : count; number < count;
       number++) {
    const LoggedCollection entry = collectionLog[number];
    appendElement(result, arrayOf({milliseconds(uv_hrtime() - entry.start), milliseconds(entry.duration),
                                   Value::boolean(entry.isFull), Value::boolean(entry.isForced)}));
  }
  return result;
}

}  // namespace jsnap

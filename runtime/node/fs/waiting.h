// The natives of fs that can take long. The last argument of each says how: undefined, at once; true, at once if that
// will be brief, and else it does nothing and gives null; a Request, on the thread pool.
#pragma once

#include "runtime/node/loop/loop.h"

namespace jsnap {

/// Moving this much through the page cache takes about a millisecond.
inline constexpr int64_t kMostBriefBytes = 4 << 20;

template <class IsBrief, class Run, class Convert>
Result<Value> performAs(Value manner, IsBrief isBrief, Run run, Convert convert) {
  if (!manner.isTrue()) return perform(manner, std::move(run), std::move(convert));
  if (!isBrief()) return Value::null();
  return convert(run());
}

/// For a call that gives a count, or a negative error number.
template <class IsBrief, class Run>
Result<Value> performAs(Value manner, IsBrief isBrief, Run run) {
  return performAs(manner, isBrief, std::move(run),
                   [](int64_t count) -> Result<Value> { return Value::number(count); });
}

inline bool neverBrief() { return false; }
inline int64_t orErrno(int64_t returned) { return returned < 0 ? -errno : returned; }

}  // namespace jsnap

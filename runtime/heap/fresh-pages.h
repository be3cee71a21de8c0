// Getting new memory from the system at the lower of two prices. A huge page mostly costs a tenth of the small pages
// that it replaces. But a virtual machine may have given it back to its host, and it then costs seven times as much.
#pragma once

#include <cstdint>

namespace jsnap {

/// The cage is about to be written from `start` to `end`, for the first time. The first huge page that proves dear
/// makes those of a short run's heap small.
void touchFreshPages(uint32_t start, uint32_t end);

}  // namespace jsnap

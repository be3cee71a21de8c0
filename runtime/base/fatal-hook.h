// What must be undone before a fatal error ends the process.
#pragma once

#include <atomic>

namespace jsnap {

constinit inline std::atomic<void (*)()> beforeFatalError = nullptr;

}  // namespace jsnap

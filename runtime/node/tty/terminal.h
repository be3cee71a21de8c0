// The terminal's modes, which outlive the process.
#pragma once

namespace jsnap {

/// Undoes raw mode and a non-blocking standard input, if the program turned them on.
void restoreTerminal();

}  // namespace jsnap

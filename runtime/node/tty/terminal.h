// The terminal's modes, which outlive the process.
#pragma once

namespace jsnap {

/// Undoes raw mode, if the program turned it on.
void restoreTerminal();

}  // namespace jsnap

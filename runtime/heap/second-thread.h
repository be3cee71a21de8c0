// The heap's second thread. It is offered work and never relied on: there is none on one core, in a build, or after a
// fork.
#pragma once

namespace jsnap {

/// The task takes the place of any that has not begun.
void offerToSecondThread(void (*task)());
/// Starts it if need be. Only the main thread's heap has one.
bool hasSecondThread();
/// For a signal's handler on the main thread, which may offer work only then.
bool isSecondThreadStarted();

}  // namespace jsnap

// Timing a server from its start to its first answer.
#pragma once

#include "snapshot/child-process.h"

namespace jsnap {

/// Asks for an http: URL until the server answers, and then stops it. The outcome's output is the answer's status code.
ChildOutcome runToFirstAnswer(const ChildCommand& server, const std::string& url);

}  // namespace jsnap

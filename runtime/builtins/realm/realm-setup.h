// Making a realm: its intrinsics, the natives, and the self-hosted built-ins.
#pragma once

#include "runtime/objects/vm.h"

namespace jsnap {

/// A flag of the Sources in js/, as against the host's own modules.
inline constexpr uint32_t kBuiltinSource = Source::kHidden << 1;

/// The first one made becomes the main realm, and stays current.
Result<Realm*> createRealm();

/// The entry of roots().registry with this name, made on first use as a dictionary with no prototype.
Object* sharedDictionary(AtomLiteral name);
/// Makes a new realm a vm context, whose global variables are the sandbox's properties.
void giveSandbox(Realm* owner, Object* sandbox);

}  // namespace jsnap

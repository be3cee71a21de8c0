// Setting a realm up takes milliseconds, so further ones are copies of one that nothing ever runs in.
#pragma once

#include "runtime/objects/vm.h"

namespace jsnap {

/// The cells that belong to a realm that has just been set up, the Realm first. What was there before is not its own.
ValueArray* listOwnCells(Realm* original);
Realm* copyRealm(ValueArray* cells);

}  // namespace jsnap

// Finding the machine code that relies on a fact which has ended. No cell keeps a list of its dependents: the JIT's
// code is searched, and a snapshot's has an index, since searching it would fault most of its pages in.
#pragma once

namespace jsnap {

/// For a build that has compiled all its code.
void indexAssumptions();

}  // namespace jsnap

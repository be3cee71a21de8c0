// Apart from cage.h, which declares the same symbol as a constant.

namespace jsnap {
constinit thread_local char* mutableCageBase asm("jsnap_cage_base") = nullptr;

void setCageBase(char* base) { mutableCageBase = base; }
}  // namespace jsnap

#include "runtime/base/keyed-hash.h"

#include <sys/random.h>

#include "runtime/base/check.h"
#include "runtime/base/options.h"

namespace jsnap {

HashSeed nextSeed(HashSeed previous) {
  HashSeed seed = previous + 2;
  if (!options.isBuilding) CHECK(getrandom(&seed, sizeof seed, 0) == sizeof seed);
  return seed | 1;
}

}  // namespace jsnap

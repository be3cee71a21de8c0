// When text is shared instead of copied.
#pragma once

#include "runtime/objects/string.h"

namespace jsnap {

/// Shorter text is copied: that is no larger than a rope or a slice, and keeps nothing else alive.
inline constexpr uint32_t kMinIndirectLength = 17;

/// Fills a zeroed cell.
inline String* initializeRope(IndirectString* rope, String* left, String* right) {
  rope->header = Cell::headerFor(CellKind::RopeString) | ((left->header | right->header) & Name::kWide);
  rope->length = left->length + right->length;
  rope->left.init(left);
  rope->right.init(right);
  return rope;
}

}  // namespace jsnap

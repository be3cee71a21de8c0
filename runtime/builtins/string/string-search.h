// Finding one string in another.
#pragma once

#include "runtime/objects/string.h"

namespace jsnap {

/// These give -1 when there is no such place. `from` is at most the length of `text`.
int32_t indexOf(String* text, String* needle, uint32_t from);
int32_t indexOfUnit(String* text, char16_t unit, uint32_t from);
int32_t lastIndexOf(String* text, String* needle, uint32_t from);
/// The needle fits into the text at `position`.
bool occursAt(String* text, String* needle, uint32_t position);

}  // namespace jsnap

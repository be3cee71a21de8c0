// PropertyCells: the cached answers of lookups through dictionaries, prototypes above all.
//
// A cell belongs to the object that has the property, or for an absent one to the end of the chain.
// Each object that a lookup passed notes the cell in Dictionary::inherited, and invalidates it when
// it gains that name or another prototype. So nothing lists an object's heirs, and none are kept alive.
#pragma once

#include "runtime/objects/object.h"

namespace jsnap {

/// What a lookup from this dictionary-mode object finds; from null it finds nothing. Null if the
/// answer cannot be cached.
PropertyCell* findPropertyCell(Object* start, Name* name);

void writeCell(PropertyCell* cell, Value value);
void invalidateCell(PropertyCell* cell);

/// Before the dictionary gains this name.
void noteShadowing(Dictionary* dictionary, Name* name);
/// Before its object changes its prototype.
void forgetInheritedCells(Dictionary* dictionary);
/// Before the entry is removed or reconfigured: moves its value back out of any cell.
void detachCell(Dictionary::Entry* entry);

}  // namespace jsnap

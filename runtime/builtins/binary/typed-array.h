// Operations that the constructors and methods of typed arrays share.
#pragma once

#include "runtime/builtins/binary/typed-elements.h"

namespace jsnap {

const char* typedArrayName(ElementType type);
/// The current realm's.
Value typedArrayConstructor(ElementType type);

/// ValidateTypedArray. `method` is for the message: "%TypedArray%.prototype.fill".
Result<TypedArray*> validateTypedArray(Value value, const char* method);
/// Its length; a TypeError if it is detached or out of bounds.
Result<uint32_t> validLength(const TypedArray* array, const char* method);
/// TypedArraySpeciesCreate with a length.
Result<TypedArray*> createSpecies(TypedArray* exemplar, uint32_t length, const char* method);
Result<> requireSameContent(ElementType left, ElementType right);

/// Stores all of `source`, converted, from `index` on. There is room, and the two may overlap.
Result<> copyElements(TypedArray* target, uint32_t index, TypedArray* source);
/// The same for the first `count` properties of any object.
Result<> copyFromArrayLike(TypedArray* target, uint32_t index, Object* source, uint32_t count);
/// Of the same type, with the realm's own prototype.
Result<TypedArray*> cloneTypedArray(TypedArray* source);

}  // namespace jsnap

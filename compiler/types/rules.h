// What the type rules of integers and of floats need from each other.
#pragma once

#include "compiler/graph/graph.h"

namespace jsnap::compiler {

/// The int32s among the exact results of an addition, a subtraction or a multiplication of int32s.
Type rangeOfResult(Op op, Type left, Type right);
/// For a node whose value is a float.
Type typeOfFloat(const Node* node);
/// What the numbers of a tagged type are once they are unboxed.
Type floatTypeOf(Type tagged);
/// ToInt32 of a float.
Type typeOfWrap(Type input);

}  // namespace jsnap::compiler

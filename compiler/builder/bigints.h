// BigInts as words. Where only the low 64 bits of a result matter, as under BigInt.asUintN, a mask or a store to a
// typed array, they are computed again on words, and the exact values go unused.
#pragma once

#include "compiler/builder/function-builder.h"

namespace jsnap::compiler {

/// The value modulo 2^64.
Node* lowWordOf(GraphBuilder& builder, Node* bigint);
Node* bigIntOfWord(GraphBuilder& builder, Node* word, bool isSigned);
/// Null where there is nothing better than the generic operator.
Node* bigIntArithmetic(GraphBuilder& builder, Arithmetic op, Node* left, Node* right, bool leftWasWord);

}  // namespace jsnap::compiler

// What a node means, told by the runtime's own operators.
#pragma once

#include <optional>

#include "compiler/graph/graph.h"

namespace jsnap::compiler {

/// An unknown to the compiler, which the evaluator knows to be `value`.
Node* variable(Graph& graph, Rep rep, Type type, Value value);
/// Nothing where the code would exit.
std::optional<Value> evaluate(const Node* node);
bool contains(Type type, Value value);

}  // namespace jsnap::compiler

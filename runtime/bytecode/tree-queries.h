// Quick, cautious questions about expressions. Each gives up after a few dozen nodes, and then answers yes.
#pragma once

#include "runtime/parser/ast.h"

namespace jsnap::bytecode {

bool mayAssignRegister(parser::NodeList nodes, uint32_t index);
bool mayMention(parser::Node* node, const parser::Name* name);
/// Whether it makes a closure or runs a direct eval.
bool mayCaptureScope(parser::Node* node);

inline bool isAnonymousDefinition(parser::Node* node) {
  return (node->is(parser::NodeKind::Function) && !node->as<parser::Function>()->name) ||
         (node->is(parser::NodeKind::Class) && !node->as<parser::Class>()->name);
}

}  // namespace jsnap::bytecode

// Reading an object's prototype.
#include "compiler/builder/function-builder.h"

namespace jsnap::compiler {

Node* FunctionBuilder::prototypeOf(Node* object) {
  Label done;
  Node* prototype = g_.load(object, fields::kPrototype);
  g_.jumpIf(g_.hasBits(prototype, -1), done, Likelihood::Usual, {&prototype, 1});
  g_.jump(done, g_.constant(Value::null()));
  return g_.bindValue(done);
}

/// A class seldom gets another parent, and what is found in a known one is a constant too.
Node* FunctionBuilder::superOf(Node* home) {
  const Object* known = GraphBuilder::constantObject(home);
  if (known == nullptr || !known->prototype || !mayExit()) return prototypeOf(home);
  Node* parent = g_.cell(&*known->prototype);
  g_.check(g_.equal(g_.load(home, fields::kPrototype), parent), ExitReason::WrongValue);
  return parent;
}

}  // namespace jsnap::compiler

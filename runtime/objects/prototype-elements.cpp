#include "runtime/objects/prototype-elements.h"

#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

Symbol* builtinMark() { return privateSlot(atom("$isBuiltinPrototype")); }

}  // namespace

void markBuiltinPrototype(Object* prototype) {
  defineDirectly(prototype, builtinMark(), Value::boolean(true), attr::kHidden);
}

void notePrototypeElements(Object* prototype) {
  breakProtector(Protector::NoPrototypeElements);
  notePrototypeChange(prototype);
}

void notePrototypeChange(Object* prototype) {
  if (holds(Protector::ArrayIteration) && findNamed(prototype, builtinMark()))
    breakProtector(Protector::ArrayIteration);
}

bool chainLacksElements(const Object* object) {
  for (const Object* above = object->prototype.get(); above != nullptr; above = above->prototype.get()) {
    if (above->isExotic() || above->elements->length != 0) return false;
    if (above->elements->isSparse() && static_cast<SparseElements&>(*above->elements).count != 0) return false;
  }
  return true;
}

}  // namespace jsnap

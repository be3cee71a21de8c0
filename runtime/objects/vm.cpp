#include "runtime/objects/vm.h"

#include "runtime/objects/own-properties.h"
#include "runtime/objects/property-cells.h"

namespace jsnap {
namespace {

constexpr uint32_t kLatin1Count = 256;

Object* createTable(Object* prototype = nullptr) {
  Object* object = Object::create(prototype, 0);
  makeDictionary(object);
  return object;
}

void createAtoms(Roots& all) {
  all.emptyString = atomize(String::createUninitialized(0, false));
  all.singleCharacters = ValueArray::create(kLatin1Count);
  for (uint32_t unit = 0; unit < kLatin1Count; unit++) {
    String* string = String::createUninitialized(1, false);
    *string->mutableChars<uint8_t>() = unit;
    all.singleCharacters->at(unit) = atomize(string);
  }
#define X(id) all.atoms.id = atom(#id);
  JSNAP_COMMON_ATOMS(X)
#undef X
#define X(id) all.symbols.id = Symbol::create(atom("Symbol." #id));
  JSNAP_WELL_KNOWN_SYMBOLS(X)
#undef X
}

Map* createFunctionMap(FunctionKind kind) {
  FunctionCode probe{};
  probe.functionKind = kind;
  const uint8_t flags = Map::kCallable | (probe.isConstructor() ? Map::kConstructor : 0);
  Map* map = rootMap({ObjectClass::Function, flags, sizeof(Function)})
                 ->transition(COMMON_ATOM(length), attr::kConfigurable | attr::kVirtual)
                 ->transition(COMMON_ATOM(name), attr::kConfigurable | attr::kVirtual);
  if (kind == FunctionKind::Normal || kind == FunctionKind::Generator || kind == FunctionKind::AsyncGenerator) {
    return map->transition(COMMON_ATOM(prototype), attr::kWritable | attr::kVirtual);
  }
  return probe.isConstructor() ? map->transition(COMMON_ATOM(prototype), attr::kVirtual) : map;
}

void createMaps(Roots& all) {
  all.rootMaps = ValueArray::create(Roots::kRootMapCount);
  for (size_t i = 0; i < std::size(all.plainMaps); i++) {
    all.plainMaps[i] = rootMap({ObjectClass::Plain, 0, static_cast<uint16_t>(sizeof(Object) + 2 * i * sizeof(Value))});
  }
  for (size_t i = 0; i < std::size(all.functionMaps); i++)
    all.functionMaps[i] = createFunctionMap(static_cast<FunctionKind>(i));
  all.arrayMap = rootMap({ObjectClass::Array, 0, sizeof(Array)})
                     ->transition(COMMON_ATOM(length), attr::kWritable | attr::kVirtual);
  Map* arguments = rootMap({ObjectClass::Arguments, 0, sizeof(Object)})->transition(COMMON_ATOM(length), attr::kHidden);
  all.argumentsMaps[0] =
      arguments->transition(COMMON_ATOM(callee), attr::kHidden)->transition(WELL_KNOWN(iterator), attr::kHidden);
  all.argumentsMaps[1] =
      arguments->transition(COMMON_ATOM(callee), attr::kAccessor)->transition(WELL_KNOWN(iterator), attr::kHidden);
  // No object has a size of zero.
  all.stringMap = rootMap({ObjectClass::Host, 0, 0, 0});
  all.otherPrimitiveMap = rootMap({ObjectClass::Host, 0, 0, 1});
}

}  // namespace

void createRoots() {
  Roots& all = roots();
  createAtoms(all);
  createMaps(all);
  all.privateSlots = Dictionary::create(1);
  all.registry = createTable();
}

Realm* Realm::create() {
  auto* realm = allocateCell<Realm>();
  Object* objectPrototype = createTable();
  makePrototype(objectPrototype);
  realm->intrinsics[static_cast<size_t>(Intrinsic::ObjectPrototype)] = objectPrototype;
  realm->globalThis = realm->global = createTable(objectPrototype);
  realm->lexicals = createTable();
  realm->internals = createTable();
  realm->boundCode = FunctionCode::create(FunctionKind::Native);
  realm->boundCode->dispatch = Dispatch::Bound;
  realm->boundCode->realm = realm;
  return realm;
}

Value Realm::internal(AtomLiteral name) const { return peekOwn(&*internals, atom(name)); }

void Realm::setInternal(AtomLiteral name, Value value) const { defineDirectly(&*internals, atom(name), value); }

void declareGlobalLexical(String* name, bool isConst) {
  // Caches may hold what the name meant so far, unless the global object is the proxy of a vm context.
  if (!realm()->global->isExotic()) {
    if (Dictionary* globals = realm()->global->dictionary(); Dictionary::Entry* entry = globals->find(name)) {
      detachCell(entry);
    } else {
      noteShadowing(globals, name);
    }
  }
  addNamed(&*realm()->lexicals, name, Value::hole(), isConst ? 0 : attr::kWritable);
}

void initializeGlobalLexical(String* name, Value value) { writeOwn(findNamed(&*realm()->lexicals, name), value); }

}  // namespace jsnap

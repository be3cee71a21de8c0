#include "runtime/builtins/realm/realm-setup.h"

#include <algorithm>
#include <limits>

#include "runtime/base/embedded-files.h"
#include "runtime/base/options.h"
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/builtins/realm/native-installer.h"
#include "runtime/builtins/realm/realm-copy.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"
#include "runtime/objects/prototype-elements.h"
#include "runtime/objects/virtual-properties.h"

namespace jsnap {

NATIVE(emptyFunction, "-", 0, kPure) { return Value::undefined(); }

namespace {

Object* addPrototype(AtomLiteral name, Object* prototype) {
  makePrototype(prototype);
  realm()->setInternal(name, prototype);
  return prototype;
}

void setIntrinsic(Intrinsic which, Object* object) { realm()->intrinsics[static_cast<size_t>(which)] = object; }

/// Those that are no plain objects, and those that the engine needs before their constructors exist.
void createEarlyPrototypes() {
  Object* root = addPrototype("$ObjectPrototype", intrinsic(Intrinsic::ObjectPrototype));
  const auto heirOf = [](Object* parent) { return Object::create(parent, 0); };

  Function* function = createNativeFunction(emptyFunctionRow);
  function->code->name = roots().emptyString;
  function->prototype = root;
  setIntrinsic(Intrinsic::FunctionPrototype, addPrototype("$FunctionPrototype", function));
  setIntrinsic(Intrinsic::ArrayPrototype, addPrototype("$ArrayPrototype", Array::createWithHoles(0, root)));
  Object* string = addPrototype("$StringPrototype", Wrapper::create(roots().emptyString.get(), root));
  for (Object* prototype : {root, intrinsic(Intrinsic::ArrayPrototype), string}) markBuiltinPrototype(prototype);
  addPrototype("$NumberPrototype", Wrapper::create(Value::int32(0), root));
  addPrototype("$BooleanPrototype", Wrapper::create(Value::boolean(false), root));
  addPrototype("$SymbolPrototype", heirOf(root));
  addPrototype("$BigIntPrototype", heirOf(root));
  addPrototype("$RegExpPrototype", heirOf(root));
  addPrototype("$GeneratorPrototype", heirOf(addPrototype("$IteratorPrototype", heirOf(root))));
  addPrototype("$AsyncGeneratorPrototype", heirOf(addPrototype("$AsyncIteratorPrototype", heirOf(root))));
  setIntrinsic(Intrinsic::GeneratorFunctionPrototype, addPrototype("$GeneratorFunctionPrototype", heirOf(function)));
  setIntrinsic(Intrinsic::AsyncFunctionPrototype, addPrototype("$AsyncFunctionPrototype", heirOf(function)));
  setIntrinsic(Intrinsic::AsyncGeneratorFunctionPrototype,
               addPrototype("$AsyncGeneratorFunctionPrototype", heirOf(function)));
}

void defineEngineValues() {
  Object* global = realm()->global.get();
  defineDirectly(global, atom("globalThis"), realm()->globalThis.get(), attr::kHidden);
  defineDirectly(global, atom("Infinity"), Value::number(std::numeric_limits<double>::infinity()), 0);
  defineDirectly(global, atom("NaN"), Value::number(std::numeric_limits<double>::quiet_NaN()), 0);
  defineDirectly(global, COMMON_ATOM(undefined), Value::undefined(), 0);
  realm()->setInternal("$global", global);
  realm()->setInternal("$shared", roots().registry.get());

  Object* symbols = createTable();
#define X(id) defineDirectly(symbols, atom(#id), WELL_KNOWN(id));
  JSNAP_WELL_KNOWN_SYMBOLS(X)
#undef X
  realm()->setInternal("$wellKnownSymbols", symbols);

  Object* protectors = createTable();
#define X(id) defineDirectly(protectors, atom(#id), Value::int32(static_cast<int>(Protector::id)));
  X(NoPrototypeElements)
  X(NoExoticPrototypes)
  X(NoDetachedBuffers)
  X(ArrayIteration)
  X(ArraySpecies)
  X(StringIteration)
  X(CollectionIteration)
  X(RegExpMethods)
  X(TypedArrayMethods)
#undef X
  realm()->setInternal("$Protector", protectors);
}

void findIntrinsics() {
  const auto find = [](Intrinsic which, std::string_view path) {
    if (realm()->intrinsics[static_cast<size_t>(which)]) return;
    if (const Value found = peekPath(path); found.isObject()) setIntrinsic(which, found.asObject());
  };
#define X(name, path) find(Intrinsic::name, path);
  JSNAP_INTRINSICS(X)
#undef X
}

Result<> runBuiltinFile(const EmbeddedFile& file) {
  findIntrinsics();
  Function* body = TRY(compileSelfHosted(file.text, file.name));
  body->code->source->header |= kBuiltinSource | (file.name.starts_with("intl-") ? kHostSource : 0);
  TRY(call(body, Value::undefined()));
  return {};
}

/// The prelude comes first, then what generated code calls, then the rest.
int stageOf(std::string_view name) { return name == "prelude.js" ? 0 : name.starts_with("language-") ? 1 : 2; }

Result<> populateRealm() {
  createEarlyPrototypes();
  defineEngineValues();
  installNatives();
  std::vector<EmbeddedFile> files = embeddedFiles("builtins/");
  for (EmbeddedFile& file : files) file.name.remove_prefix(file.name.rfind('/') + 1);
  std::ranges::sort(files, {}, &EmbeddedFile::name);
  for (int stage = 0; stage < 3; stage++) {
    for (const EmbeddedFile& file : files) {
      if (stageOf(file.name) == stage) TRY(runBuiltinFile(file));
    }
  }
  findIntrinsics();
  for (const Field<Object>& found : realm()->intrinsics) CHECK(found);
  return {};
}

Result<Realm*> setUpRealm() {
  Realm* made = Realm::create();
  if (!roots().mainRealm) {
    roots().mainRealm = made;
    attachVm();
  }
  const RealmScope scope(made);
  TRY(populateRealm());
  return made;
}

/// Most programs that make a context make only one, so the original of the copies is made for the second.
Result<Realm*> setUpOrCopyRealm() {
  // A snapshot lays bytecode out with its one function, and copies share theirs.
  if (options.isBuilding || vm().lookHook != nullptr) return setUpRealm();
  Object* registry = &*roots().registry;
  Value original = peekOwn(registry, atom("originalRealm"));
  if (original.isUndefined()) {
    defineDirectly(registry, atom("originalRealm"), Value::null());
    return setUpRealm();
  }
  if (original.isNull()) {
    original = Value::internal(listOwnCells(TRY(setUpRealm())));
    defineDirectly(registry, atom("originalRealm"), original);
  }
  collectIfDue(0);
  return copyRealm(original.as<ValueArray>());
}

}  // namespace

Result<Realm*> createRealm() {
  Realm* made = TRY(setUpOrCopyRealm());
  made->isSetUp = true;
  return made;
}

Object* sharedDictionary(AtomLiteral name) {
  if (const Value found = peekOwn(roots().registry.get(), atom(name)); found.isObject()) return found.asObject();
  Object* table = createTable();
  defineDirectly(roots().registry.get(), atom(name), table);
  return table;
}

Result<Object*> prototypeFromConstructor(Value newTarget, AtomLiteral fallback) {
  if (newTarget.isUndefined()) return realm()->internal(fallback).asObject();
  const Value prototype = TRY(getPrototypeProperty(newTarget.asObject()));
  if (prototype.isObject()) return prototype.asObject();
  return TRY(realmOf(newTarget.asObject()))->internal(fallback).asObject();
}

}  // namespace jsnap

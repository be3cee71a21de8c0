// Compiles the JavaScript of the Node layer and runs its set-up; and the natives by which it reaches the engine.
#include "runtime/node/start/boot.h"

#include "runtime/base/embedded-files.h"
#include "runtime/builtins/realm/realm-setup.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/compile.h"
#include "runtime/heap/collection-log.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/node/base/system-calls.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

/// "fs/promises/index.js" is Node's "fs/promises", and "fs/stats.js" is "internal/fs/stats".
std::string moduleNameOf(std::string_view path) {
  constexpr std::string_view kPublic = "/index.js";
  if (path.ends_with(kPublic)) return std::string(path.substr(0, path.size() - kPublic.size()));
  return "internal/" + std::string(path.substr(0, path.rfind('.')));
}

Result<Function*> compileModule(std::string_view name, std::string_view path) {
  constexpr std::string_view kParameters[] = {"exports", "require", "module"};
  const std::string label = "node:" + std::string(name);
  const uint32_t flags = kHostSource | (name.starts_with("internal/") ? 0 : kPublicModule);
  if (!path.starts_with("bundles/")) return compileSelfHosted(embeddedFile(path), label, kParameters, flags);
  // In a package's code, a name that starts with `$` is no internal.
  Source* source = createSource(String::fromUtf8(embeddedFile(path)), Source::kHidden);
  source->name = String::fromUtf8(label);
  ValueList parameters;
  for (const std::string_view parameter : kParameters) parameters.push(String::fromLatin1(parameter));
  return Function::create(TRY(compileTopLevel(source, {TopLevel::Goal::FunctionBody, parameters.span()})), nullptr);
}

Result<> installNode() {
  TRY(call(TRY(compileSelfHosted(embeddedFile("node/start/originals.js"), "node:originals")), Value::undefined()));
  Object* paths = Object::create(nullptr);
  makeDictionary(paths);
  for (const std::string folder : {"node/", "bundles/"}) {
    for (const EmbeddedFile& file : embeddedFiles(folder)) {
      if (file.name == "start/originals.js" || file.name == "start/boot.js") continue;
      defineDirectly(paths, PropertyKey::fromString(String::fromLatin1(moduleNameOf(file.name))),
                     String::fromLatin1(folder + std::string(file.name)));
    }
  }
  realm()->setInternal("$nodeModulePaths", paths);
  TRY(call(TRY(compileSelfHosted(embeddedFile("node/start/boot.js"), "node:boot", {}, kHostSource)),
           Value::undefined()));
  return {};
}

}  // namespace

Result<> setUpFromSources(size_t bytesBeforeCollecting) {
  startHeap(cage::kCells);
  postponeFirstCollection(bytesBeforeCollecting);
  attachVm();
  createRoots();
  roots().mainRealm = TRY(createRealm());
  attachVm();
  return installNode();
}

Result<> compileAllModules() {
  TRY(call(realm()->internal("$compileAllModules"), Value::undefined()));
  return {};
}

Result<> dropRareModules() {
  TRY(call(realm()->internal("$dropRareModules"), Value::undefined()));
  return {};
}

/// (the module's name, its path in the archive)
NATIVE(compileNodeModule, "$compileNodeModule", 2, kPure) {
  return compileModule(args[0].asString()->toUtf8(), args[1].asString()->toUtf8());
}

/// (what the receiver has under a key, the receiver, the key, pairs of a built-in holder and its method)
/// The built-in method if the lookup ends at one of the holders, and otherwise what the receiver has.
NATIVE(originalMethod, "$originalMethod", 4, kPure) {
  if (args[1].isNullish()) return args[0];
  const PropertyKey key = PropertyKey::fromPrimitive(args[2]);
  const std::span<const Value> pairs = args[3].asObject()->elements->span();
  Object* first = args[1].isString() ? intrinsic(Intrinsic::StringPrototype) : TRY(toObject(args[1]));
  for (Object* object = first; object != nullptr; object = object->prototype.get()) {
    for (size_t i = 0; i < pairs.size(); i += 2) {
      if (pairs[i] == Value(object)) return pairs[i + 1];
    }
    if (findOwn(object, key)) break;
  }
  return args[0];
}

/// The whole text that a function was compiled from.
PURE_SYSTEM_NATIVE(sourceOf) {
  Source* source = &*args[0].as<Function>()->code->source;
  return sourceText(source, 0, source->length);
}

/// Whether it can reach its arguments other than by their names.
PURE_SYSTEM_NATIVE(readsArguments) {
  FunctionCode* code = &*args[0].as<Function>()->code;
  TRY(ensureBytecode(code));
  return Value::boolean(code->has(FunctionCode::kReadsArguments));
}

SYSTEM_NATIVE(collectGarbage) {
  collectGarbage();
  collectionLog[collectionLog.count - 1].isForced = true;
  return Value::undefined();
}

}  // namespace jsnap

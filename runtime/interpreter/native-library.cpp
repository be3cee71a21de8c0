// Natives that lie in a library of their own, so that a program that does not use them never loads it.
// Their functions name a library and a row, and not an address: they can be in a snapshot.
#include <dlfcn.h>

#include <atomic>

#include "runtime/base/companion-library.h"
#include "runtime/interpreter/native-library.h"
#include "runtime/objects/errors.h"
#include "runtime/objects/own-properties.h"

namespace jsnap {
namespace {

using Rows = std::span<const NativeRow>;

struct OpenLibrary {
  uint32_t nameHash;
  Rows rows;
  const OpenLibrary* next;
};
/// Of the process, and so of all its threads.
constinit std::atomic<const OpenLibrary*> openLibraries = nullptr;

[[gnu::noinline]] Result<const OpenLibrary*> openLibrary(String* name) {
  const std::string file = "libjsnap-" + name->toUtf8() + ".so";
  void* handle = openCompanionLibrary(file.c_str());
  if (handle == nullptr)
    return throwTypeError("A part of jsnap is missing: %", {whyLibraryIsMissing(file.c_str()).c_str()});
  // A library may have something to set up, and then tells what went wrong with that, if anything.
  auto* start = reinterpret_cast<const char* (*)()>(dlsym(handle, "startLibrary"));
  if (const char* failure = start != nullptr ? start() : nullptr)
    return throwTypeError("A part of jsnap is missing: %", {failure});
  auto* library = new OpenLibrary{name->hash, {}, openLibraries.load()};
  reinterpret_cast<void (*)(Rows*)>(dlsym(handle, "listLibraryRows"))(&library->rows);
  while (!openLibraries.compare_exchange_weak(library->next, library)) {
  }
  return library;
}

Result<const OpenLibrary*> libraryNamed(String* name) {
  for (const OpenLibrary* library = openLibraries.load(); library != nullptr; library = library->next) {
    if (library->nameHash == name->hash) return library;
  }
  return openLibrary(name);
}

}  // namespace

NATIVE(callIntoLibrary, "-", 0, kPure) {
  const auto* slots = args.callee()->context->slots();
  const NativeRow& row = TRY(libraryNamed(slots[0].asString()))->rows[slots[1].asInt32()];
  if ((row.info->flags & kPure) == 0) noteLook(row.info->path);
  return row.function(args);
}

NATIVE(callClosure, "-", 0, kLooks | kConstructor) {
  return std::bit_cast<NativeFunction>(static_cast<uintptr_t>(args.callee()->context->slots()[0].asDouble()))(args);
}

Function* createNativeClosure(NativeFunction body, std::initializer_list<Value> data) {
  ValueList slots;
  slots.push(Value::rawDouble(static_cast<double>(reinterpret_cast<uintptr_t>(body))));
  for (const Value value : data) slots.push(value);
  Function* function = createNativeFunction(callClosureRow, slots.span());
  function->setMap(&*roots().functionMaps[static_cast<size_t>(FunctionKind::Normal)]);
  return function;
}

/// (name): the natives of lib/libjsnap-NAME.so, each under the last part of its path.
NATIVE(nativeLibrary, "$nativeLibrary", 1, kPure) {
  String* name = atomize(args[0].asString());
  const Rows rows = TRY(libraryNamed(name))->rows;
  Object* natives = Object::create(nullptr);
  makeDictionary(natives);
  for (const NativeRow& row : rows) {
    const std::string_view path = row.info->path;
    const Value place[] = {name, Value::int32(static_cast<int>(&row - rows.data()))};
    defineDirectly(natives, atomize(String::fromLatin1(path.substr(path.rfind('.') + 1))),
                   createNativeFunction(callIntoLibraryRow, place));
  }
  return natives;
}

}  // namespace jsnap

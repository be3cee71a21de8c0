// Making modules, and telling what is in them.
#include "runtime/builtins/binary/array-buffer.h"
#include "runtime/builtins/realm/realm-setup.h"
#include "runtime/builtins/wasm/kept-modules.h"
#include "runtime/builtins/wasm/library/runtime.h"
#include "runtime/interpreter/sampler.h"
#include "runtime/objects/array.h"

namespace jsnap::wasm {
namespace {

/// It has each SignatureRecord twice: under the bytes of its types, and under its number.
Object* knownSignatures() { return sharedDictionary("wasmSignatures"); }

uint32_t identify(Types types, uint32_t parameterCount) { return signatureFor(types, parameterCount)->id; }

std::vector<uint32_t> decodeAndValidate(std::span<const uint8_t> bytes) {
  std::vector<uint32_t> tables = decodeModule(bytes, identify);
  validateFunctions({bytes, tables.data()});
  return tables;
}

/// Another thread could change shared bytes after they have been checked, so this comes first.
Result<Bytes*> copyOf(std::span<const uint8_t> bytes) {
  auto* copy = static_cast<Bytes*>(tryAllocate(sizeof(Bytes) + bytes.size()));
  if (copy == nullptr) return throwRangeError("WebAssembly: there is no memory for the module");
  copy->header = Cell::headerFor(Bytes::kKind);
  copy->length = bytes.size();
  std::ranges::copy(bytes, copy->data());
  return copy;
}

ModuleRecord* createModule(Bytes* bytes) {
  const std::vector<uint32_t> tables = decodeAndValidate(bytes->span());
  ModuleRecord* module = ModuleRecord::create();
  module->bytes = bytes;
  module->tables = Bytes::copyOf(tables.data(), tables.size() * sizeof(uint32_t));
  const uint32_t count = module->view().functions.size();
  module->compiled = ValueArray::create(count);
  module->byAddress = Bytes::create(count * sizeof(uint32_t));
  module->compiledCount = Value::int32(0);
  return module;
}

/// By the bytes and not by a hash: what is found here is trusted to be valid.
ModuleRecord* findKept(std::span<const uint8_t> bytes) {
  const auto isEqual = [&](std::span<const uint8_t> other) {
    return other.size() == bytes.size() && std::memcmp(other.data(), bytes.data(), bytes.size()) == 0;
  };
  for (const Value kept : keptModules()) {
    if (isEqual(kept.as<ModuleRecord>()->bytes->span())) return kept.as<ModuleRecord>();
  }
  return nullptr;
}

Result<ByteSpan> sourceBytes(Value source, const std::string& caller) {
  const std::optional<ByteSpan> bytes = bytesOf(source);
  if (!bytes) return throwTypeError("%: Argument 0 must be a buffer source", {caller});
  return *bytes;
}

Object* describe(const Module& module, const Export& entry, const Range* importedFrom) {
  constexpr const char* kKinds[] = {"function", "table", "memory", "global", "tag"};
  Object* description = createPlainObject();
  if (importedFrom != nullptr)
    defineDirectly(description, atom("module"), String::fromUtf8(module.text(*importedFrom)));
  defineDirectly(description, atom("name"), String::fromUtf8(module.text(entry.name)));
  defineDirectly(description, atom("kind"), atomize(String::fromLatin1(kKinds[static_cast<size_t>(entry.kind)])));
  return description;
}

}  // namespace

SignatureRecord* signatureFor(Types types, uint32_t parameterCount) {
  std::string key = std::to_string(parameterCount) + ":";
  key.append(reinterpret_cast<const char*>(types.data()), types.size_bytes());
  String* name = atomize(String::fromLatin1(key));
  Object* known = knownSignatures();
  if (const Value found = peekOwn(known, name); !found.isUndefined()) return found.as<SignatureRecord>();
  auto* record =
      static_cast<SignatureRecord*>(Bytes::create(sizeof(SignatureRecord) - sizeof(Bytes) + types.size_bytes()));
  record->id = kFirstFunctionType + known->elements->length;
  record->parameterCount = parameterCount;
  record->resultCount = types.size() - parameterCount;
  record->suitsJavaScript = std::ranges::none_of(
      types, [](ValueType type) { return type == ValueType::V128 || (type.isReference() && type.family() == kExn); });
  std::ranges::copy(types, record->types());
  resolveSelf({record->types(), types.size()}, record->id);
  defineDirectly(known, name, Value::internal(record));
  appendElement(known, Value::internal(record));
  return record;
}

SignatureRecord* signatureWithId(uint32_t id) {
  return knownSignatures()->elements->data()[id - kFirstFunctionType].as<SignatureRecord>();
}

Result<ModuleRecord*> moduleFrom(std::span<const uint8_t> bytes, const std::string& caller) {
  attach();
  if (bytes.empty()) return throwFailure(Failure::Compile, caller + ": BufferSource argument is empty");
  if (ModuleRecord* kept = findKept(bytes)) return kept;
  try {
    if (bytes.size() > limits::kModuleBytes) throw ModuleError{"the module is too large: the limit is 1 GiB", 0};
    ModuleRecord* module = createModule(TRY(copyOf(bytes)));
    if (isSampling()) keepModule(module);
    if (useHook != nullptr) useHook(module, ModuleFacts::kAbsent);
    return module;
  } catch (const ModuleError& error) {
    return throwFailure(Failure::Compile, caller + ": " + error.message + " @+" + std::to_string(error.position));
  }
}

/// (source, the caller's name): a ModuleRecord.
NATIVE(compileModule, "compile", 2, kPure) {
  const std::string caller = args[1].asString()->toUtf8();
  return Value::internal(TRY(moduleFrom(TRY(sourceBytes(args[0], caller)), caller)));
}

NATIVE(validateModule, "validate", 1, kPure) {
  const ByteSpan source = TRY(sourceBytes(args[0], "WebAssembly.validate()"));
  try {
    if (source.size() > limits::kModuleBytes) return Value::boolean(false);
    if (findKept(source) == nullptr) decodeAndValidate(TRY(copyOf(source))->span());
    return Value::boolean(true);
  } catch (const ModuleError&) {
    return Value::boolean(false);
  }
}

NATIVE(importsOf, "importsOf", 1, kPure) {
  const Module module = args[0].as<ModuleRecord>()->view();
  Array* list = Array::create(module.imports.size());
  for (const Import& entry : module.imports) appendElement(list, describe(module, entry, &entry.module));
  return list;
}

NATIVE(exportsOf, "exportsOf", 1, kPure) {
  const Module module = args[0].as<ModuleRecord>()->view();
  Array* list = Array::create(module.exports.size());
  for (const Export& entry : module.exports) appendElement(list, describe(module, entry, nullptr));
  return list;
}

/// (module, name)
NATIVE(customSectionsOf, "customSectionsOf", 2, kPure) {
  const Module module = args[0].as<ModuleRecord>()->view();
  Array* list = Array::create();
  for (const CustomSection& section : module.customSections) {
    if (!equal(String::fromUtf8(module.text(section.name)), args[1].asString())) continue;
    ArrayBuffer* buffer = TRY(ArrayBuffer::create(section.contents.size));
    std::ranges::copy(module.text(section.contents), buffer->bytes().begin());
    appendElement(list, buffer);
  }
  return list;
}

/// A Uint8Array with a copy of the module's bytes.
NATIVE(bytesOfModule, "bytesOf", 1, kPure) { return createUint8Array(args[0].as<ModuleRecord>()->bytes->span()); }

}  // namespace jsnap::wasm

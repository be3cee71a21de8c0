#include "runtime/bytecode/precompiled.h"

#include <xxhash.h>

#include <cstring>

#include "runtime/objects/array.h"
#include "runtime/objects/errors.h"

namespace jsnap {
namespace {

/// A program that makes more is making them from its input.
constexpr size_t kMaxRecorded = 16384;
constexpr size_t kMaxRecordedUnits = 96 << 20;

/// A recipe is this, then the parameters as UTF-8, each ended by a byte that UTF-8 never has, then the text.
struct RecipeHeader {
  uint32_t sourceFlags;
  uint32_t goal;
  uint32_t parametersEnd;
  uint32_t parameterCount;
};
constexpr char kEndOfParameter = '\xff';

constexpr uint32_t kRecipeFlags = Source::kWide | Source::kHidden;

struct Recipe {
  RecipeHeader header{};
  ValueList parameters;
  String* text = nullptr;

  bool read(std::string_view bytes) {
    if (bytes.size() < sizeof header || bytes.size() > String::kMaxLength) return false;
    std::memcpy(&header, bytes.data(), sizeof header);
    bytes.remove_prefix(sizeof header);
    for (uint32_t index = 0; index < header.parameterCount; index++) {
      const size_t end = bytes.find(kEndOfParameter);
      if (end == std::string_view::npos) return false;
      parameters.push(String::fromUtf8(bytes.substr(0, end)));
      bytes.remove_prefix(end + 1);
    }
    const bool isWide = (header.sourceFlags & Source::kWide) != 0;
    text = String::createUninitialized(bytes.size() >> isWide, isWide);
    bytes.copy(text->mutableChars<char>(), size_t{text->length} << isWide);
    return header.goal <= static_cast<uint32_t>(TopLevel::Goal::Module);
  }
};

struct Recording {
  std::vector<RecordedCompile> compiles;
  size_t units = 0;
};
constinit thread_local Recording* recording = nullptr;

bool isEligible(const Source* source) {
  return !source->has(Source::kSelfHosted) && realm() == roots().mainRealm.get();
}

std::string recipeWithoutText(const Source* source, const TopLevel& how) {
  const RecipeHeader header{source->header & kRecipeFlags, static_cast<uint32_t>(how.goal), how.parametersEnd,
                            static_cast<uint32_t>(how.parameters.size())};
  std::string recipe(reinterpret_cast<const char*>(&header), sizeof header);
  for (const Value parameter : how.parameters) recipe += parameter.asString()->toUtf8() + kEndOfParameter;
  return recipe;
}

PropertyKey keyOf(const Source* source, const TopLevel& how) {
  const std::string prefix = recipeWithoutText(source, how);
  Bytes* text = source->text.load();
  const XXH128_hash_t hash =
      XXH3_128bits_withSeed(text->data(), text->length, XXH3_64bits(prefix.data(), prefix.size()));
  return atomize(Latin1Span(reinterpret_cast<const uint8_t*>(&hash), sizeof hash));
}

/// Makes what `holder` lacks.
Object* objectAt(Object* holder, PropertyKey key) {
  if (peekOwn(holder, key).isUndefined()) {
    Array* made = Array::create();
    makeDictionary(made);
    defineDirectly(holder, key, made);
  }
  return peekOwn(holder, key).asObject();
}

}  // namespace

void startRecordingCompiles() { recording = new Recording; }

std::span<const RecordedCompile> recordedCompiles() { return recording->compiles; }

std::string recipeOf(const RecordedCompile& compiled) {
  const std::span<char> text = compiled.topLevel->source->text.load()->span<char>();
  return std::string(compiled.how).append(text.data(), text.size());
}

void noteCompiled(FunctionCode* topLevel, const TopLevel& how) {
  const Source* source = topLevel->source.get();
  if (recording == nullptr || !isEligible(source)) return;
  if (recording->compiles.size() == kMaxRecorded || recording->units + source->length > kMaxRecordedUnits) return;
  recording->units += source->length;
  const bool isModule = how.goal == TopLevel::Goal::FunctionBody || how.goal == TopLevel::Goal::Module;
  const std::string name = isModule && source->name.isString() ? source->name.asString()->toUtf8() : "";
  const bool isFile = name.starts_with('/') || name.starts_with("file:") || (isModule && source->name.isObject());
  const bool isInPackage = isFile && name.find("/node_modules/") != std::string::npos;
  recording->compiles.push_back({recipeWithoutText(source, how), topLevel, isFile, isInPackage});
  appendElement(objectAt(roots().registry.get(), atom("recordedCompiles")), Value::internal(topLevel));
}

std::optional<std::u16string> textOfRecipe(std::string_view recipe) {
  Recipe parts;
  if (!parts.read(recipe)) return std::nullopt;
  std::u16string text;
  for (const Value parameter : parts.parameters.span()) text += parameter.asString()->toUtf16() + u',';
  return text + parts.text->toUtf16();
}

FunctionCode* precompile(std::string_view recipe) {
  Recipe parts;
  if (!parts.read(recipe)) return nullptr;
  const TopLevel how{static_cast<TopLevel::Goal>(parts.header.goal), parts.parameters.span(),
                     parts.header.parametersEnd};
  Source* source = createSource(parts.text, parts.header.sourceFlags & kRecipeFlags);

  // The list is hidden meanwhile, or this compile would claim an earlier copy.
  Object* table = objectAt(roots().registry.get(), atom("precompiled"));
  const PropertyKey key = keyOf(source, how);
  Object* copies = objectAt(table, key);
  defineDirectly(table, key, Value::undefined());
  const Result<FunctionCode*> code = compileTopLevel(source, how);
  defineDirectly(table, key, copies);
  if (code.threw()) {
    takeException();
    return nullptr;
  }
  appendElement(copies, Value::internal(*code));
  return *code;
}

FunctionCode* claimPrecompiled(Source* source, const TopLevel& how) {
  const Value table = peekOwn(roots().registry.get(), atom("precompiled"));
  if (table.isUndefined() || !isEligible(source)) return nullptr;
  const Value copies = peekOwn(table.asObject(), keyOf(source, how));
  if (copies.isUndefined() || copies.asObject()->elements->length == 0) return nullptr;
  // In the order of the training run, whose feedback each copy has.
  auto* code = copies.asObject()->elements->data()[0].as<FunctionCode>();
  removeFrontElements(copies.asObject(), 1);
  Source& own = *code->source;
  own.text = source->text;
  own.name = source->name;
  own.host = source->host;
  own.lineOffset = source->lineOffset;
  own.columnOffset = source->columnOffset;
  noteCompiled(code, how);
  return code;
}

}  // namespace jsnap

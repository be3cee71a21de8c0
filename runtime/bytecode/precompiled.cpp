#include "runtime/bytecode/precompiled.h"

#include <xxhash.h>

#include <cstring>

#include "runtime/objects/array.h"
#include "runtime/objects/errors.h"

namespace jsnap {
namespace {

/// A program that makes more is making them from its input.
constexpr size_t kMaxRecorded = 8192;

/// A recipe is this, then the parameters as UTF-8, each ended by a byte that UTF-8 never has, then the text.
struct RecipeHeader {
  uint32_t sourceFlags;
  uint32_t goal;
  uint32_t parametersEnd;
  uint32_t parameterCount;
};
constexpr char kEndOfParameter = '\xff';

constinit std::vector<RecordedCompile>* recorded = nullptr;

bool isEligible(const Source* source) {
  return !source->has(Source::kSelfHosted) && !source->has(kTimedSource) && realm() == roots().mainRealm.get();
}

std::string recipeWithoutText(const Source* source, const TopLevel& how) {
  const RecipeHeader header{source->header & (Source::kWide | Source::kHidden), static_cast<uint32_t>(how.goal),
                            how.parametersEnd, static_cast<uint32_t>(how.parameters.size())};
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

void startRecordingCompiles() { recorded = new std::vector<RecordedCompile>; }

std::vector<RecordedCompile> recordedCompiles() { return *recorded; }

void noteCompiled(FunctionCode* topLevel, const TopLevel& how) {
  const Source* source = topLevel->source.get();
  if (recorded == nullptr || recorded->size() == kMaxRecorded || !isEligible(source)) return;
  const std::span<char> text = source->text.load()->span<char>();
  recorded->push_back({recipeWithoutText(source, how).append(text.data(), text.size()), topLevel});
  appendElement(objectAt(roots().registry.get(), atom("recordedCompiles")), Value::internal(topLevel));
}

FunctionCode* precompile(std::string_view recipe) {
  RecipeHeader header{};
  std::memcpy(&header, recipe.data(), sizeof header);
  recipe.remove_prefix(sizeof header);
  ValueList parameters;
  for (uint32_t index = 0; index < header.parameterCount; index++) {
    const size_t end = recipe.find(kEndOfParameter);
    parameters.push(String::fromUtf8(recipe.substr(0, end)));
    recipe.remove_prefix(end + 1);
  }
  const bool isWide = (header.sourceFlags & Source::kWide) != 0;
  String* text = String::createUninitialized(recipe.size() >> isWide, isWide);
  recipe.copy(text->mutableChars<char>(), recipe.size());
  const TopLevel how{static_cast<TopLevel::Goal>(header.goal), parameters.span(), header.parametersEnd};
  Source* source = createSource(text, header.sourceFlags);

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
  return code;
}

}  // namespace jsnap

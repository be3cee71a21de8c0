#include "runtime/regexp/pattern.h"

#include <bit>

#include "runtime/base/keyed-hash.h"
#include "runtime/code/code-space.h"
#include "runtime/code/jit.h"
#include "runtime/regexp/generator.h"

namespace jsnap::regexp {
namespace {

/// A pattern weighs its source's length and this much more. The limit bounds what the cache alone keeps alive.
constexpr uint32_t kPatternWeight = 64;
constexpr uint32_t kMaxRecentWeight = 1 << 20;
constexpr uint32_t kMinTableSize = 64;

Value keyOf(String* source, Flags flags) {
  const uint32_t hash = source->isAtom() ? source->hash : source->contentHash();
  return Value::int32(static_cast<int32_t>(hash << 8 | flags));
}

/// The pattern's place in an open-addressed table, or the empty one where it belongs.
[[gnu::always_inline]] inline HeapValue& placeIn(ValueArray* table, Value key, String* source) {
  for (uint32_t i = key.payload() >> 8;; i++) {
    HeapValue& place = table->at(i & (table->length - 1));
    if (place.isUndefined()) return place;
    if (place.as<Pattern>()->key == key && equal(place.as<Pattern>()->source(), source)) return place;
  }
}

[[gnu::always_inline]] inline Pattern* findIn(Value table, Value key, String* source) {
  const Value found = table.isUndefined() ? table : placeIn(table.as<ValueArray>(), key, source);
  return found.isUndefined() ? nullptr : found.as<Pattern>();
}

void insertAll(ValueArray* table, std::span<const Value> patterns) {
  for (const Value value : patterns) {
    if (!value.isUndefined()) placeIn(table, value.as<Pattern>()->key, value.as<Pattern>()->source()) = value;
  }
}

void resetRecent(State& shared) {
  shared.recent = Value::undefined();
  shared.recentCount = shared.recentWeight = Value::int32(0);
}

std::span<const Value> entriesOf(Value table) {
  return table.isUndefined() ? std::span<const Value>() : table.as<ValueArray>()->span();
}

[[gnu::noinline]] Pattern* createAndRemember(String* source, Flags flags) {
  auto* pattern = createRecord<Pattern>();
  pattern->sourceValue = source;
  pattern->key = keyOf(source, flags);
  State& shared = state();
  if (shared.recentWeight.payload() > kMaxRecentWeight) resetRecent(shared);
  shared.recentCount = Value::int32(shared.recentCount.asInt32() + 1);
  shared.recentWeight = Value::number(shared.recentWeight.payload() + source->length + kPatternWeight);
  const auto old = entriesOf(shared.recent);
  if (size_t{2} * shared.recentCount.payload() > old.size()) {
    ValueArray* larger = ValueArray::create(std::max<uint32_t>(kMinTableSize, 2 * old.size()));
    insertAll(larger, old);
    shared.recent = Value::internal(larger);
  }
  auto* table = shared.recent.as<ValueArray>();
  HeapValue& place = placeIn(table, pattern->key, source);
  place = Value::internal(pattern);
  // It is only a cache, so sources that were chosen to collide just empty it.
  if (isInLongRun(&place - table->data(), table->length, [&](uint32_t at) { return !table->at(at).isUndefined(); }))
    resetRecent(shared);
  return pattern;
}

}  // namespace

Pattern* Pattern::find(String* source, Flags flags) {
  const Value key = keyOf(source, flags);
  Pattern* pinned = findIn(state().pinned, key, source);
  return pinned ? pinned : findIn(state().recent, key, source);
}

Pattern* Pattern::findOrCreate(String* source, Flags flags) {
  Pattern* pattern = find(source, flags);
  if (!pattern) [[unlikely]]
    pattern = createAndRemember(source, flags);
  if (useHook) [[unlikely]]
    useHook(pattern, std::nullopt);
  return pattern;
}

bool Pattern::generate() {
  const std::vector<uint8_t> bytes = generateProgram(source()->toUtf16(), flags());
  if (bytes.empty()) return false;
  programBytes = Value::internal(Bytes::copyOf(bytes.data(), bytes.size()));
  const auto named = program().namedGroups();
  if (named.empty()) return true;
  ValueArray* names = ValueArray::create(named.size());
  for (uint32_t i = 0; i < names->length; i++) names->at(i) = atomize(WideSpan(program().nameOf(named[i])));
  groupNames = Value::internal(names);
  return true;
}

void Pattern::compileToMachineCode(bool wide) {
  heat[wide] = Value::null();
  const Compiler* compiler = loadCompiler();
  if (!compiler) return;
  const std::vector<uint8_t> bytes = compiler->compileRegExp(programBytes.as<Bytes>()->span(), wide);
  if (bytes.empty()) return;
  constexpr uint32_t kShownLength = 60;
  const std::string name = "/" + substring(source(), 0, std::min(source()->length, kShownLength))->toUtf8() + "/";
  const uint32_t start = installCode(bytes, name.c_str());
  if (start == 0) return;
  code[wide] = Value::number(start);
  registerOwnedCode(this, start, bytes.size());
}

State* State::create() {
  auto* shared = createRecord<State>();
  shared->regExpMap = Value::internal(RegExpBase::mapFor(sizeof(RegExp)));
  Map* result = roots().arrayMap.get();
  for (String* name : {atom("index"), atom("input"), atom("groups")}) result = result->transition(name, attr::kDefault);
  shared->resultMap = Value::internal(result);
  shared->lastInput = roots().emptyString.get();
  resetRecent(*shared);
  return shared;
}

ValueArray* pinPatterns(std::span<const Value> patterns) {
  State& shared = state();
  ValueList all;
  for (const auto entries : {patterns, entriesOf(shared.pinned), entriesOf(shared.recent)}) {
    for (const Value entry : entries) {
      if (!entry.isUndefined()) all.push(entry);
    }
  }
  // Sparse, since each collision reads a cell that is likely to be cold.
  ValueArray* table = ValueArray::create(std::bit_ceil(all.size() * 4 + 1));
  insertAll(table, all.span());
  shared.pinned = Value::internal(table);
  resetRecent(shared);
  return all.toArray();
}

}  // namespace jsnap::regexp

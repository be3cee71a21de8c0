// Each test fills a table with keys whose plain hashes agree in the bits that it uses, and measures its longest search.
#include <gtest/gtest.h>

#include <bit>

#include "runtime/base/options.h"
#include "runtime/bytecode/scope-info.h"
#include "runtime/heap/collector.h"
#include "runtime/objects/atom-table.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/ordered-table.h"
#include "runtime/objects/own-properties.h"
#include "runtime/parser/names.h"
#include "runtime/regexp/pattern.h"
#include "snapshot/base-snapshot.h"

namespace jsnap {
namespace {

constexpr uint32_t kKeys = 500;
/// No table of that many keys has more slots.
constexpr uint32_t kMask = 4095;

class CollidingKeys : public testing::Test {
 protected:
  static void SetUpTestSuite() { startFromBaseSnapshot(); }

 private:
  CollectionPause pause_;
};

/// Numbers whose hashes all end alike; or, for a `step` of one, follow each other, which makes one run with no
/// collision.
template <class Hash>
std::vector<uint32_t> numbersByHash(Hash hash, uint32_t step = 0) {
  std::vector<uint32_t> numbers;
  for (uint32_t number = 0; numbers.size() < kKeys; number++) {
    if ((hash(number) & kMask) == numbers.size() * step) numbers.push_back(number);
  }
  return numbers;
}

std::string textOf(uint32_t number) { return "k" + std::to_string(number); }

std::vector<Value> collidingAtoms(uint32_t step = 0) {
  const auto hash = [](uint32_t number) {
    const std::string text = textOf(number);
    return hashChars(text.data(), text.size());
  };
  std::vector<Value> atoms;
  for (const uint32_t number : numbersByHash(hash, step))
    atoms.emplace_back(atomize(String::fromLatin1(textOf(number))));
  return atoms;
}

/// No search goes further than this.
template <class IsUsed>
uint32_t longestRun(size_t slotCount, IsUsed isUsed) {
  uint32_t longest = 0;
  uint32_t run = 0;
  for (size_t slot = 0; slot < 2 * slotCount; slot++) {
    run = isUsed(slot % slotCount) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest;
}

TEST_F(CollidingKeys, Atoms) {
  const std::vector<Value> atoms = collidingAtoms();
  const auto entries = roots().newAtoms->entries();
  ASSERT_LE(entries.size(), kMask + 1);
  EXPECT_LT(longestRun(entries.size(), [&](size_t slot) { return entries[slot].hash != 0; }), kLongestProbe);
  for (const Value atom : atoms) {
    const std::u16string wide = atom.asString()->toUtf16();
    EXPECT_EQ(atomize(WideSpan(wide)), atom.asString());
  }
}

TEST_F(CollidingKeys, Dictionary) {
  const std::vector<Value> atoms = collidingAtoms();
  Dictionary* dictionary = Dictionary::create(1);
  for (const Value atom : atoms) dictionary = dictionary->add(atom.asString(), atom, 0);
  for (const Dictionary::Bucket bucket : std::span(dictionary->buckets(), dictionary->capacity)) {
    uint32_t length = 0;
    for (uint32_t link = bucket.first; link != 0; link = dictionary->entries()[link - 1].next) length++;
    EXPECT_LE(length, 16);
  }
  for (const Value atom : atoms) {
    Dictionary::Entry* entry = dictionary->find(atom.asString());
    ASSERT_TRUE(entry != nullptr && entry->value == atom);
    dictionary->remove(entry);
    EXPECT_EQ(dictionary->find(atom.asString()), nullptr);
  }
}

uint32_t longestRunOfElements(Object* object) {
  ValueArray& table = *static_cast<SparseElements&>(*object->elements).table;
  return longestRun(table.length / 2, [&](size_t pair) { return !table.at(2 * pair).isUndefined(); });
}

TEST_F(CollidingKeys, SparseElements) {
  constexpr uint32_t kFar = 1 << 30;
  for (const uint32_t step : {0, 1}) {
    Object* object = createPlainObject();
    const auto numbers = numbersByHash([](uint32_t number) { return keyedHash(kFar + number, 0); }, step);
    for (const uint32_t number : numbers) putElement(object, kFar + number, Value::number(number), attr::kDefault);
    EXPECT_LE(longestRunOfElements(object), kLongestProbe);
    for (const uint32_t number : numbers) EXPECT_EQ(findElement(object, kFar + number).value(), Value::number(number));
  }
}

TEST_F(CollidingKeys, OneSparseElementThatComesAndGoes) {
  Object* object = createPlainObject();
  for (uint32_t i = 1; i <= kKeys; i++) putElement(object, i << 20, Value::null(), attr::kDefault);
  const Elements* before = &*object->elements;
  for (uint32_t i = 0; i < 10 * kKeys; i++) {
    putElement(object, 7, Value::null(), attr::kDefault);
    removeElement(object, 7);
  }
  EXPECT_EQ(&*object->elements, before);
}

void expectSetSpreads(const std::vector<Value>& keys) {
  auto* set = static_cast<OrderedTable*>(Object::create(rootMap({ObjectClass::Set, 0, sizeof(OrderedTable)}), nullptr));
  for (const Value key : keys) ASSERT_FALSE(set->findOrAdd<1>(key).threw());
  // Keys that follow each other are noticed only by a search that runs along them.
  ASSERT_TRUE(set->remove<1>(keys[0]));
  ASSERT_EQ(set->find<1>(keys[0]), nullptr);
  auto* index = set->indexBytes.as<Bytes>()->data<OrderedTable::Index>();
  EXPECT_LT(longestRun(index->mask + 1, [&](size_t slot) { return index->slots()[slot] != 0; }), kLongestProbe);
  EXPECT_EQ(set->count(), kKeys - 1);
  for (const Value key : std::span(keys).subspan(1)) {
    const HeapValue* entry = set->find<1>(key);
    ASSERT_TRUE(entry != nullptr && *entry == key);
  }
}

template <class Hash, class MakeKey>
void expectSetSpreads(Hash hash, MakeKey makeKey) {
  for (const uint32_t step : {0, 1}) {
    std::vector<Value> keys;
    for (const uint32_t number : numbersByHash(hash, step)) keys.push_back(makeKey(number));
    expectSetSpreads(keys);
  }
}

TEST_F(CollidingKeys, SetOfStrings) {
  for (const uint32_t step : {0, 1}) expectSetSpreads(collidingAtoms(step));
}

TEST_F(CollidingKeys, SetOfIntegers) {
  const auto key = [](uint32_t number) { return Value::number(number); };
  expectSetSpreads([&](uint32_t number) { return hashBits(key(number).bits()); }, key);
}

TEST_F(CollidingKeys, SetOfDoubles) {
  const auto key = [](uint32_t number) { return Value::number(number + 0.1); };
  expectSetSpreads([&](uint32_t number) { return hashKeySlowly(key(number), 0); }, key);
}

TEST_F(CollidingKeys, SetOfBigInts) {
  const auto hash = [](uint32_t number) {
    const uint64_t limb = number + 1;
    return hashChars(&limb, 1);
  };
  const auto key = [](uint32_t number) { return Value(BigInt::fromInt64(number + 1)); };
  ASSERT_EQ(hash(5), hashKeySlowly(key(5), 0));
  expectSetSpreads(hash, key);
}

TEST_F(CollidingKeys, VariablesOfAScope) {
  for (const uint32_t step : {0, 1}) {
    const std::vector<Value> names = collidingAtoms(step);
    ScopeInfo* scope = ScopeInfo::create(kKeys, kKeys, nullptr);
    bytecode::describeSlots(scope, names, std::vector<bytecode::SlotBinding>(kKeys));
    const auto index = scope->bindings->span<uint32_t>().last(std::bit_ceil(kKeys * 3 / 2));
    EXPECT_LE(longestRun(index.size(), [&](size_t slot) { return index[slot] != 0; }), kLongestProbe);
    for (uint32_t slot = 0; slot < kKeys; slot++) EXPECT_EQ(bytecode::findSlot(scope, names[slot].asString()), slot);
    EXPECT_EQ(bytecode::findSlot(scope, atom("absent")), std::nullopt);
  }
}

TEST_F(CollidingKeys, RegExpSources) {
  for (const Value source : collidingAtoms()) {
    EXPECT_EQ(regexp::Pattern::findOrCreate(source.asString(), {})->source(), source.asString());
    if (regexp::state().recent.isUndefined()) continue;
    auto* table = regexp::state().recent.as<ValueArray>();
    ASSERT_LE(longestRun(table->length, [&](size_t slot) { return !table->at(slot).isUndefined(); }), kLongestProbe);
  }
}

TEST_F(CollidingKeys, NamesInTheParser) {
  using parser::NameTable;
  const auto numbers = numbersByHash([](uint32_t number) {
    NameTable::Chunk chunk{};
    textOf(number).copy(reinterpret_cast<char*>(&chunk), sizeof chunk);
    return NameTable::hashChunks(&chunk, 1);
  });
  NameTable table;
  std::vector<parser::Name*> names;
  names.reserve(kKeys);
  for (const uint32_t number : numbers) names.push_back(table.intern(textOf(number)));
  const auto entries = table.entries();
  EXPECT_LT(longestRun(entries.size(), [&](size_t slot) { return entries[slot].name != nullptr; }), kLongestProbe);
  for (uint32_t i = 0; i < kKeys; i++) EXPECT_EQ(table.intern(textOf(numbers[i])), names[i]);
  EXPECT_EQ(table.intern("while")->token, parser::Token::While);
}

// tests/js/snapshot/colliding-keys.js has the same function, and checks it against the same value.
TEST_F(CollidingKeys, ThePlainHashIsTheOneThatScriptsAimAt) { EXPECT_EQ(hashChars("k123456", 7), 0x9593ef47); }

TEST(Seeds, AreRandomExceptInABuild) {
  EXPECT_FALSE(nextSeed(0) == nextSeed(0) && nextSeed(0) == nextSeed(0));
  options.isBuilding = true;
  EXPECT_EQ(nextSeed(0), nextSeed(0));
  EXPECT_NE(nextSeed(nextSeed(0)), nextSeed(0));
  options.isBuilding = false;
}

}  // namespace
}  // namespace jsnap

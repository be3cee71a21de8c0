#include "runtime/heap/collector.h"

#include <gtest/gtest.h>

#include <random>

#include "runtime/base/options.h"
#include "runtime/base/poison.h"
#include "runtime/heap/allocator.h"
#include "runtime/heap/old-marking.h"
#include "runtime/objects/array.h"
#include "runtime/objects/vm.h"
#include "runtime/parser/arena.h"
#include "snapshot/base-snapshot.h"

namespace jsnap {
namespace {

class Collector : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    startFromBaseSnapshot();
    options.verify = true;
  }
};

constexpr uint32_t kMany = 1000;
// A stale word on the stack may keep a few cells.
constexpr uint32_t kStrays = 20;

ValueArray* box(int32_t number, uint32_t length = 1) {
  ValueArray* array = ValueArray::create(length);
  array->at(0) = Value::int32(number);
  return array;
}

int32_t unbox(Value boxed) { return boxed.as<ValueArray>()->at(0).asInt32(); }

WeakPairs* createWeakPairs(uint32_t count) {
  const uint32_t length = WeakPairs::kPrefix + 2 * count;
  auto* pairs = allocateCell<WeakPairs>(length * sizeof(Value));
  pairs->length = length;
  return pairs;
}

HeapValue& keyAt(WeakPairs* pairs, uint32_t index) { return pairs->at(WeakPairs::kPrefix + 2 * index); }
HeapValue& valueAt(WeakPairs* pairs, uint32_t index) { return pairs->at(WeakPairs::kPrefix + 2 * index + 1); }

uint32_t livePairs(WeakPairs* pairs) {
  uint32_t live = 0;
  for (uint32_t index = 0; index < pairs->length / 2 - 1; index++) live += keyAt(pairs, index).isHole() ? 0 : 1;
  return live;
}

TEST_F(Collector, KeepsWhatAModelKeepsThroughRandomStoresAndCollections) {
  std::mt19937 random(1);
  ValueArray* table = ValueArray::create(5000);
  std::vector<int32_t> expected(table->length, -1);
  for (int32_t step = 0; step < 60000; step++) {
    const uint32_t index = random() % table->length;
    const uint32_t length = 2 + (random() % 50 == 0 ? random() % 5000 : random() % 40);
    if (expected[index] < 0 || random() % 2 == 0) table->at(index) = Value::internal(box(0, length));
    ValueArray* inner = box(step, length);
    ASSERT_TRUE(inner->at(length - 1).isUndefined()) << "fresh memory is zero";
    auto* outer = table->at(index).as<ValueArray>();
    outer->at(outer->length - 1) = Value::internal(inner);
    expected[index] = step;
    if (step % 5000 == 0) collect(step % 20000 == 0 ? Generation::All : Generation::Young, heapUsage().usedBytes, 0);
  }
  for (uint32_t index = 0; index < table->length; index++) {
    if (expected[index] >= 0) ASSERT_EQ(unbox(table->at(index).as<ValueArray>()->span().back()), expected[index]);
  }
}

TEST_F(Collector, ClearsPairsWhoseKeyOnlyTheirValueNames) {
  WeakPairs* pairs = createWeakPairs(kMany);
  for (uint32_t index = 0; index < kMany; index++) {
    keyAt(pairs, index) = Value::internal(box(0));
    ValueArray* value = box(0);
    value->at(0) = keyAt(pairs, index);
    valueAt(pairs, index) = Value::internal(value);
  }
  collectGarbage();
  EXPECT_LE(livePairs(pairs), kStrays);
}

TEST_F(Collector, FollowsAChainOfEphemeronsAgainstTheirOrder) {
  WeakPairs* pairs = createWeakPairs(kMany);
  ValueArray* head = box(0);
  for (uint32_t index = 0; index < kMany; index++) {
    valueAt(pairs, index) = Value::internal(head);
    head = box(0);
    keyAt(pairs, index) = Value::internal(head);
  }
  collectGarbage();
  EXPECT_EQ(livePairs(pairs), kMany);
  EXPECT_EQ(keyAt(pairs, kMany - 1), Value::internal(head));
}

TEST_F(Collector, KeepsAYoungCellThatOnlyTheSnapshotNames) {
  WeakPairs* witness = createWeakPairs(kMany);
  for (uint32_t index = 0; index < kMany; index++) {
    keyAt(witness, index) = Value::internal(box(static_cast<int32_t>(index)));
    defineDirectly(roots().registry.get(), PropertyKey::index(index), keyAt(witness, index));
  }
  collect(Generation::Young, heapUsage().usedBytes, 0);
  collect(Generation::Young, heapUsage().usedBytes, 0);
  collect(Generation::All, 0, 0);
  EXPECT_EQ(livePairs(witness), kMany);
}

TEST_F(Collector, KeepsElementsThatWereTrimmedAtTheFront) {
  Array* array = Array::create();
  for (uint32_t index = 0; index < kMany; index++)
    appendElement(array, Value::internal(box(static_cast<int32_t>(index))));
  removeFrontElements(array, 3);
  collectGarbage();
  for (uint32_t index = 0; index < 10 * kMany; index++) box(-1);
  EXPECT_EQ(unbox(array->elements->data()[0]), 3);
  EXPECT_EQ(unbox(array->elements->span().back()), kMany - 1);
}

TEST_F(Collector, ForgetsUnusedAtomsAndKeepsUsedOnes) {
  const auto atomFor = [](uint32_t number) { return atomize(String::fromLatin1("atom " + std::to_string(number))); };
  String* kept = atomFor(kMany);
  WeakPairs* witness = createWeakPairs(kMany);
  for (uint32_t index = 0; index < kMany; index++) keyAt(witness, index) = atomFor(index);
  collectGarbage();
  EXPECT_LE(livePairs(witness), kStrays);
  EXPECT_EQ(atomFor(kMany), kept);
  EXPECT_EQ(atomFor(7)->toUtf8(), "atom 7");
}

TEST_F(Collector, ReusesTheSpaceOfDeadLargeCells) {
  const size_t before = heapUsage().reservedBytes;
  options.verify = false;
  for (uint32_t index = 0; index < 500; index++) Bytes::create((1 << 20) + index * 1000);
  options.verify = true;
  EXPECT_LT(heapUsage().reservedBytes - before, 150U << 20);
}

[[gnu::noinline, gnu::no_sanitize_address]] void clearStack() {
  volatile char bytes[16384];
  for (volatile char& byte : bytes) byte = 0;
}

constexpr uint32_t kHugeBuffers = 8;

/// Its frame has no red zones, where earlier tests' pointers would linger.
[[gnu::noinline, gnu::no_sanitize_address]] uint64_t collectBesideHalfPointers(WeakPairs* witness) {
  volatile uint64_t noise[kHugeBuffers] = {};
  [&]() __attribute__((noinline)) {
    for (uint32_t index = 0; index < kHugeBuffers; index++) {
      keyAt(witness, index) = Value::internal(Bytes::create(8 << 20));
      noise[index] = uint64_t{keyAt(witness, index).payload() + (4 << 20)} << 32;
    }
  }();
  clearStack();
  collectGarbage();
  return noise[0];
}

TEST_F(Collector, FreesHugeBuffersThatOnlyHalfOfSomeWordPointsInto) {
  WeakPairs* witness = createWeakPairs(kHugeBuffers);
  const uint64_t noise = collectBesideHalfPointers(witness);
  // What is left of a randomised address may be a whole word that falls inside one of them.
  EXPECT_LE(livePairs(witness), kHugeBuffers / 2) << noise;
}

#if __has_feature(address_sanitizer)
TEST_F(Collector, PoisonsRedZonesAndDeadCells) {
  for (const uint32_t length : {0, 5, 16, 600, 100000}) {
    uint8_t* data = Bytes::create(length)->data();
    EXPECT_EQ(__asan_region_is_poisoned(data, length + 1), data + length);
  }
  std::vector<uint32_t> unreachable;
  for (uint32_t index = 0; index < kMany; index++) unreachable.push_back(offsetOf(box(0)));
  collectGarbage();
  const auto isUsable = [](uint32_t cell) { return !__asan_address_is_poisoned(atOffset<void>(cell)); };
  EXPECT_LE(std::ranges::count_if(unreachable, isUsable), kStrays);

  parser::Arena arena;
  char* first = arena.makeArray<char>(24).data();
  arena.makeArray<char>(24);
  EXPECT_EQ(__asan_region_is_poisoned(first, 25), first + 24);
}
#endif

TEST_F(Collector, RefusesWhatPassesTheLimit) {
  options.maxHeapBytes = 256 << 20;
  EXPECT_EQ(tryAllocate(257 << 20), nullptr);
  options.maxHeapBytes = 0;
  EXPECT_EQ(tryAllocate(size_t{1} << 32), nullptr);
}

TEST_F(Collector, VerifierFindsAStoreWithoutTheBarrier) {
  const auto storeWithoutBarrier = [] {
    ValueArray* old = ValueArray::create(kMany);
    collectGarbage();
    for (uint32_t index = 0; index < kMany; index++) old->at(index).init(Value::internal(box(0)));
    collect(Generation::Young, heapUsage().usedBytes, 0);
    return old->length;
  };
  EXPECT_DEATH(storeWithoutBarrier(), "names a dead cell");
}

TEST_F(Collector, MarkingInStepsKeepsWhatMovesBetweenThem) {
  std::mt19937 random(2);
  constexpr uint32_t kCount = 20000;
  ValueArray* table = ValueArray::create(kCount);
  std::vector<int32_t> expected(kCount);
  const auto inner = [&](uint32_t index) -> HeapValue& { return table->at(index).as<ValueArray>()->at(1); };
  for (uint32_t index = 0; index < kCount; index++) {
    table->at(index) = Value::internal(box(0, 2));
    inner(index) = Value::internal(box(expected[index] = static_cast<int32_t>(index)));
  }
  collect(Generation::Young, heapUsage().usedBytes, 0);
  unsigned steps = 0;
  do {
    collect(Generation::Young, heapUsage().usedBytes, 2000);
    // A swap can hide a cell that is not yet marked behind one that has been scanned.
    for (int swaps = 0; swaps < 50; swaps++) {
      const uint32_t one = random() % kCount;
      const uint32_t other = random() % kCount;
      const Value moved = inner(one);
      inner(one) = Value(inner(other));
      inner(other) = moved;
      std::swap(expected[one], expected[other]);
    }
  } while (++steps < 1000 && isMarkingOld());
  EXPECT_GT(steps, 2U);
  EXPECT_FALSE(isMarkingOld());
  for (uint32_t index = 0; index < 2 * kCount; index++) box(-1);
  for (uint32_t index = 0; index < kCount; index++) ASSERT_EQ(unbox(inner(index)), expected[index]);
}

}  // namespace
}  // namespace jsnap

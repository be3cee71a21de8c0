#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "runtime/code/code-space.h"
#include "runtime/objects/vm.h"
#include "snapshot/base-snapshot.h"

namespace jsnap {
namespace {

class CodeSpace : public testing::Test {
 protected:
  static void SetUpTestSuite() { startFromBaseSnapshot(); }
};

/// Gives an owner that holds the code's start, size and only byte.
Value install(uint32_t size, uint8_t byte) {
  const uint32_t start = installCode(std::vector<uint8_t>(size, byte), "filler");
  EXPECT_NE(start, 0);
  const Value fields[] = {Value::number(start), Value::number(size), Value::int32(byte)};
  ValueArray* owner = ValueArray::copyOf(fields);
  registerOwnedCode(owner, start, size);
  return Value::internal(owner);
}

bool isIntact(Value owner) {
  const auto field = [&](uint32_t index) { return owner.as<ValueArray>()->at(index).payload(); };
  return std::ranges::all_of(std::span(atOffset<uint8_t>(field(0)), field(1)),
                             [&](uint8_t byte) { return byte == field(2); });
}

TEST_F(CodeSpace, StaysNearTheSizeOfTheLiveCodeAndLeavesThatIntact) {
  constexpr uint32_t kLive = 200;
  constexpr uint32_t kLargest = 8000;
  std::mt19937 random(1);
  ValueArray* live = ValueArray::create(kLive);
  const uint32_t before = vm().saved.codeSize;
  for (uint32_t step = 0; step < 50 * kLive; step++) {
    HeapValue& owner = live->at(random() % kLive);
    ASSERT_TRUE(owner.isUndefined() || isIntact(owner)) << step;
    owner = install(1 + random() % kLargest, 1 + step % 255);
    if (step % 100 == 0) collectGarbage();
  }
  EXPECT_LT(vm().saved.codeSize - before, 2 * kLive * kLargest);
}

TEST_F(CodeSpace, CollectsBeforeItGivesUp) {
  constexpr uint32_t kSize = 4 << 20;
  for (uint32_t total = 0; total < cage::kCodeEnd + 4 * kSize; total += kSize) ASSERT_TRUE(isIntact(install(kSize, 7)));
}

}  // namespace
}  // namespace jsnap

// What --allow-natives-syntax reaches: `%Name(x)` calls `$Name(x)`. The names and results are V8's.
#include <cstdio>

#include "runtime/base/options.h"
#include "runtime/builtins/realm/core-operations.h"
#include "runtime/code/code-space.h"
#include "runtime/code/machine-frames.h"
#include "runtime/interpreter/calls.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/tiering.h"

namespace jsnap {
namespace {

/// As in the V8 of Node 26.
enum OptimizationStatus : uint32_t {
  kIsFunction = 1 << 0,
  kOptimizerIsOff = 1 << 1,
  kOptimized = 1 << 3,
  kTurboFanned = 1 << 5,
  kInterpreted = 1 << 6,
  kIsLazy = 1 << 17,
};

Result<FunctionCode*> interpretableCode(Args args) {
  if (isCallable(args[0]) && !args[0].as<Function>()->code->isNative()) return &*args[0].as<Function>()->code;
  return throwTypeError("% takes a function that is written in JavaScript", {args.callee()->code->name.get()});
}

void discardAllCode(FunctionCode* function) {
  for (MachineCode* code = function->machineCode.get(); code != nullptr; code = code->next.get()) {
    if (!code->has(MachineCode::kInvalid)) discardMachineCode(code);
  }
  redirectInvalidFrames();
}

std::string textOf(Value value) { return describeValue(value)->toUtf8(); }

void printDescriptors(Object* object) {
  const Map* map = object->map();
  for (uint32_t slot = 0; slot < map->propertyCount; slot++) {
    const Attributes attributes = map->attributesAt(slot);
    const auto letter = [&](Attributes bit, char set) { return (attributes & bit) != 0 ? set : '_'; };
    const std::string content = (attributes & attr::kAccessor) != 0  ? "accessor"
                                : (attributes & attr::kVirtual) != 0 ? "kept by the engine"
                                                                     : textOf(object->slot(slot));
    std::printf("    [%u] %s: %s (%s, %c%c%c)\n", slot, textOf(map->keyAt(slot)->toValue()).c_str(), content.c_str(),
                slot < map->inlineSlots ? "in-object" : "out of line", letter(attr::kWritable, 'W'),
                letter(attr::kEnumerable, 'E'), letter(attr::kConfigurable, 'C'));
  }
}

void printEnumCache(const Enumeration* cache) {
  if (cache == nullptr) return void(std::puts(" - enum cache: empty"));
  std::printf(" - enum cache: 0x%x, enum length %u\n", cache->keys.offset, cache->count);
  for (uint32_t i = 0; i < cache->count; i++)
    std::printf("    %s: slot %u\n", cache->key(i)->toUtf8().c_str(), cache->slot(i));
}

void printLayout(Object* object) {
  const Map* map = object->map();
  std::printf(" - map: 0x%x, %u bytes, %u in-object slots\n - prototype: 0x%x\n", offsetOf(map), map->instanceSize,
              map->inlineSlots, object->prototype.offset);
  if (object->elements->isSparse()) {
    std::puts(" - elements: sparse");
  } else {
    std::printf(" - elements: %u, with room for %u\n", object->elements->length, object->elements->capacity);
  }
  if (map->isDictionary()) return void(std::printf(" - dictionary: %u\n", object->dictionary()->count));
  std::printf(" - descriptors: %u\n", map->propertyCount);
  printDescriptors(object);
  printEnumCache(map->enumeration.get());
}

}  // namespace

NATIVE(prepareForOptimization, "$PrepareFunctionForOptimization", 1, kLooks) {
  TRY(prepare(TRY(interpretableCode(args))));
  return Value::undefined();
}

// Feedback changes only in a call, so compiling now gives the code that the next call would get.
NATIVE(optimizeOnNextCall, "$OptimizeFunctionOnNextCall", 1, kLooks) {
  TRY(compileAtOnce(TRY(interpretableCode(args))));
  return Value::undefined();
}

NATIVE(deoptimize, "$DeoptimizeFunction", 1, kLooks) {
  discardAllCode(TRY(interpretableCode(args)));
  return Value::undefined();
}

NATIVE(neverOptimize, "$NeverOptimizeFunction", 1, kLooks) {
  FunctionCode* code = TRY(interpretableCode(args));
  code->header |= FunctionCode::kNeverOptimize;
  discardAllCode(code);
  return Value::undefined();
}

NATIVE(optimizationStatus, "$GetOptimizationStatus", 1, kLooks) {
  const uint32_t engine = options.jit ? 0U : kOptimizerIsOff;
  if (!isCallable(args[0])) return Value::number(engine);
  const FunctionCode& code = *args[0].as<Function>()->code;
  const uint32_t tier = code.isNative()                      ? 0U
                        : code.dispatch == Dispatch::Machine ? kOptimized | kTurboFanned
                        : code.caches                        ? kInterpreted
                                                             : kIsLazy;
  return Value::number(engine | kIsFunction | tier);
}

// A map leaves the prototype to the object, where V8's holds it.
NATIVE(haveSameMap, "$HaveSameMap", 2, kLooks) {
  if (!args[0].isObject() || !args[1].isObject()) return throwTypeError("HaveSameMap takes two objects");
  const Object* one = args[0].asObject();
  const Object* other = args[1].asObject();
  return Value::boolean(one->map() == other->map() && one->prototype.offset == other->prototype.offset);
}

NATIVE(debugPrint, "$DebugPrint", 1, kLooks) {
  std::printf("DebugPrint: %s\n", textOf(args[0]).c_str());
  if (args[0].isObject()) printLayout(args[0].asObject());
  std::fflush(stdout);
  return args[0];
}

}  // namespace jsnap

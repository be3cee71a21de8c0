// What calls of natives give, and when they run no JavaScript, so that what is known of memory holds across them.
#include "compiler/builder/function-builder.h"
#include "runtime/interpreter/native.h"

namespace jsnap::compiler {
namespace {

/// Which operands it may convert, and so run JavaScript for if they are objects.
enum class Converts : uint8_t { Nothing, Arguments, ThisAndArguments, Anything };

struct NativeFacts {
  std::string_view path;
  Type result;
  Converts converts;
};

constexpr Type kPosition = Type::range(-1, String::kMaxLength);  // An empty string is found at the very end too.
constexpr Type kIndex = Type::range(-1, INT32_MAX) | Type::kPlainDouble;
constexpr Type kCount = Type::range(0, INT32_MAX);

constexpr NativeFacts kNativeFacts[] = {
    {"Array.prototype.includes", Type::kBoolean, Converts::Anything},
    {"Array.prototype.indexOf", kIndex, Converts::Anything},
    {"Array.prototype.join", Type::kString, Converts::Anything},
    {"Array.prototype.lastIndexOf", kIndex, Converts::Anything},
    {"Date.now", Type::kPlainNumber, Converts::Anything},
    {"Map.prototype.delete", Type::kBoolean, Converts::Nothing},
    {"Map.prototype.get", fields::kProgramValue, Converts::Nothing},
    {"Map.prototype.has", Type::kBoolean, Converts::Nothing},
    {"Map.prototype.set", Type::kOtherObject, Converts::Nothing},
    {"Math.atan2", Type::kNumber, Converts::Arguments},
    {"Math.hypot", Type::kPlainNumber | Type::kNaN, Converts::Arguments},
    {"Math.max", Type::kNumber, Converts::Arguments},
    {"Math.min", Type::kNumber, Converts::Arguments},
    {"Math.random", Type::kPlainDouble, Converts::Nothing},
    {"Number.prototype.toFixed", Type::kString, Converts::Arguments},
    {"Number.prototype.toString", Type::kString, Converts::Arguments},
    {"Object.entries", Type::kArray, Converts::Anything},
    {"Object.is", Type::kBoolean, Converts::Nothing},
    {"Object.keys", Type::kArray, Converts::Anything},
    {"Object.values", Type::kArray, Converts::Anything},
    {"Set.prototype.add", Type::kOtherObject, Converts::Nothing},
    {"Set.prototype.delete", Type::kBoolean, Converts::Nothing},
    {"Set.prototype.has", Type::kBoolean, Converts::Nothing},
    {"String.prototype.charAt", Type::kString, Converts::ThisAndArguments},
    {"String.prototype.charCodeAt", Type::range(0, UINT16_MAX) | Type::kNaN, Converts::ThisAndArguments},
    {"String.prototype.endsWith", Type::kBoolean, Converts::ThisAndArguments},
    {"String.prototype.includes", Type::kBoolean, Converts::ThisAndArguments},
    {"String.prototype.indexOf", kPosition, Converts::ThisAndArguments},
    {"String.prototype.lastIndexOf", kPosition, Converts::ThisAndArguments},
    {"String.prototype.slice", Type::kString, Converts::ThisAndArguments},
    {"String.prototype.startsWith", Type::kBoolean, Converts::ThisAndArguments},
    {"String.prototype.substr", Type::kString, Converts::ThisAndArguments},
    {"String.prototype.substring", Type::kString, Converts::ThisAndArguments},
    {"String.prototype.toLowerCase", Type::kString, Converts::ThisAndArguments},
    {"String.prototype.toUpperCase", Type::kString, Converts::ThisAndArguments},
    {"String.prototype.trim", Type::kString, Converts::ThisAndArguments},
    {"WeakMap.prototype.get", fields::kProgramValue, Converts::Nothing},
    {"WeakMap.prototype.has", Type::kBoolean, Converts::Nothing},
    {"WeakSet.prototype.has", Type::kBoolean, Converts::Nothing},
    {"get Map.prototype.size", kCount, Converts::Nothing},
    {"get Set.prototype.size", kCount, Converts::Nothing},
    {"parseFloat", Type::kNumber, Converts::Arguments},
    {"parseInt", Type::kNumber, Converts::Arguments},
};
static_assert(std::ranges::is_sorted(kNativeFacts, {}, &NativeFacts::path));

}  // namespace

Node* FunctionBuilder::callNative(const CallSite& site, const FunctionCode* native) {
  // No machine code runs before a checkpoint, so a look need not be noted.
  CallInfo info{CallInfo::Target::Native, Helper::invoke, native->nativeIndex};
  const std::string_view path = allNatives()[native->nativeIndex].info->path;
  const NativeFacts* facts = std::ranges::lower_bound(kNativeFacts, path, {}, &NativeFacts::path);
  if (facts == std::end(kNativeFacts) || facts->path != path) return emitCall(site, info);
  const auto isPrimitive = [&](const Node* value) { return !g_.typeOf(value).maybe(Type::kObject); };
  const bool isQuiet = facts->converts == Converts::Nothing ||
                       (facts->converts != Converts::Anything && std::ranges::all_of(site.arguments, isPrimitive) &&
                        (facts->converts == Converts::Arguments || isPrimitive(site.receiver)));
  if (isQuiet) info.writes = 0;
  return emitCall(site, info, facts->result);
}

}  // namespace jsnap::compiler

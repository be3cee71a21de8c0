#include "runtime/builtins/language/eval-cache.h"

#include <algorithm>
#include <array>

#include "runtime/interpreter/interpreter.h"
#include "runtime/objects/array.h"
#include "runtime/objects/errors.h"

namespace jsnap {
namespace {

constexpr uint32_t kEntries = 256;
/// Bounds what the cache keeps alive.
constexpr uint32_t kLongestText = 8192;

enum Place : uint8_t { kText, kForm, kCode, kPlacesPerEntry };

/// Each evaluation of a tagged template must make its own template object.
bool mayHaveTemplate(String* text) {
  return text->visitChars([](auto chars) { return std::find(chars.begin(), chars.end(), '`') != chars.end(); });
}

ValueArray* cache() {
  if (realm()->internal("$evalCache").isUndefined())
    realm()->setInternal("$evalCache", Value::internal(ValueArray::create(kEntries * kPlacesPerEntry)));
  return realm()->internal("$evalCache").as<ValueArray>();
}

Result<FunctionCode*> compile(String* text, const EvalRequest& request, EvalOrigin origin) {
  Source* source = createSource(text);
  source->name = atom("<anonymous>");
  if (origin.caller != nullptr) {
    const Source& referrer = *origin.caller->source;
    source->host = referrer.host;
    const std::array place{Value::internal(origin.caller), Value::number(origin.bytecodeOffset)};
    source->name = Value::internal(ValueArray::copyOf(place));
  }
  return request.isDirect ? compileDirectEval(source, request.scope, request.permissions)
                          : compileTopLevel(source, request.how);
}

}  // namespace

EvalOrigin EvalOrigin::ofStack() {
  EvalOrigin origin;
  walkStack(
      [](const StackFrame& frame, void* state) {
        if (frame.function->code->source->has(Source::kSelfHosted)) return true;
        *static_cast<EvalOrigin*>(state) = {&*frame.function->code, frame.bytecodeOffset};
        return false;
      },
      &origin);
  return origin;
}

EvalOrigin EvalOrigin::of(const Source& source) {
  if (!source.name.isInternal()) return {};
  const std::span<const Value> place = source.name.as<ValueArray>()->span();
  return {place[0].as<FunctionCode>(), static_cast<uint32_t>(place[1].asNumber())};
}

Result<FunctionCode*> compileEvalText(String* text, const EvalRequest& request) {
  if (realm()->internal("$forbidsEval").isTrue())
    return throwError(ErrorType::EvalError, "Code generation from strings disallowed for this context");
  const EvalOrigin origin = EvalOrigin::ofStack();
  if (text->length > kLongestText || origin.caller == nullptr) return compile(text, request, origin);
  // The instruction of a direct eval fixes its scope and permissions.
  const Value form = Value::number(request.how.parametersEnd * 8 + static_cast<uint32_t>(request.how.goal));
  HeapValue* entry = &cache()->at((text->contentHash() + origin.bytecodeOffset) % kEntries * kPlacesPerEntry);
  if (entry[kForm] == form && equal(entry[kText].asString(), text)) {
    auto* code = entry[kCode].as<FunctionCode>();
    if (EvalOrigin::of(*code->source) == origin) return code;
  }
  FunctionCode* code = TRY(compile(text, request, origin));
  if (!mayHaveTemplate(text)) {
    entry[kText] = sourceText(&*code->source, 0, text->length);
    entry[kForm] = form;
    entry[kCode] = Value::internal(code);
  }
  return code;
}

}  // namespace jsnap

#include "snapshot/embedded-program.h"

#include <err.h>

#include <algorithm>

#include "runtime/node/node.h"
#include "runtime/objects/conversions.h"
#include "snapshot/snapshot-file.h"

namespace jsnap {
namespace {

std::string labelOfName(Value name) {
  if (name.isObject()) name = peekOwn(name.asObject(), atom("relativePath"));
  return name.isString() ? name.asString()->toUtf8() : "<anonymous>";
}

/// A minified line is cut to the part around the mistake.
[[noreturn]] void failWithSyntaxError(Value error, std::span<const Value> location) {
  constexpr uint32_t kContext = 60;
  const uint32_t column = location[2].asInt32();
  String* line = location[3].asString();
  const uint32_t place = std::min(column - 1, line->length);
  const uint32_t start = place - std::min(place, kContext);
  std::string shown = substring(line, start, std::min(line->length, place + kContext))->toUtf8();
  std::replace(shown.begin(), shown.end(), '\t', ' ');
  errx(1, "%s:%d:%u: %s\n%s\n%*s^", labelOfName(location[0]).c_str(), location[1].asInt32(), column,
       (*toString(error))->toUtf8().c_str(), shown.c_str(), static_cast<int>(place - start), "");
}

}  // namespace

EmbeddedProgram readEmbeddedProgram(const SnapshotFile& file) {
  EmbeddedProgram program{file.read(*file.directory().manifest())};
  for (const format::Blob* blob : *file.directory().files()) program.files.push_back(file.read(*blob));
  return program;
}

void installProgram(const EmbeddedProgram& program) {
  const std::vector<std::string_view> contents(program.files.begin(), program.files.end());
  if (embedProgram(String::fromUtf8(program.manifest), contents).threw()) failWithException();
}

std::string sourceLabel(Source* source) { return labelOfName(source->name); }

void failWithException() {
  const Value exception = takeException();
  Value shown = exception;
  if (exception.isObject()) {
    const Value location = peekOwn(exception.asObject(), privateSlot(atom("$syntaxLocation")));
    if (location.isObject()) failWithSyntaxError(exception, location.asObject()->elements->span());
    const Result<Value> stack = get(exception.asObject(), COMMON_ATOM(stack));
    if (!stack.threw() && (*stack).isString()) shown = *stack;
  }
  const Result<String*> text = toString(shown);
  errx(1, "%s", (text.threw() ? describeValue(exception) : *text)->toUtf8().c_str());
}

}  // namespace jsnap

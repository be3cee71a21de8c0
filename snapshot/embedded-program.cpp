#include "snapshot/embedded-program.h"

#include <err.h>

#include "runtime/node/node.h"
#include "runtime/objects/conversions.h"
#include "snapshot/snapshot-file.h"

namespace jsnap {

EmbeddedProgram readEmbeddedProgram(const SnapshotFile& file) {
  EmbeddedProgram program{file.read(*file.directory().manifest())};
  for (const format::Blob* blob : *file.directory().files()) program.files.push_back(file.read(*blob));
  return program;
}

void installProgram(const EmbeddedProgram& program) {
  const std::vector<std::string_view> contents(program.files.begin(), program.files.end());
  if (embedProgram(String::fromUtf8(program.manifest), contents).threw()) failWithException();
}

std::string sourceLabel(Source* source) {
  const Value name = source->name.isObject() ? peekOwn(source->name.asObject(), atom("relativePath")) : source->name;
  return name.isString() ? name.asString()->toUtf8() : "<anonymous>";
}

void failWithException() {
  const Value exception = takeException();
  Value shown = exception;
  if (exception.isObject()) {
    const Result<Value> stack = get(exception.asObject(), COMMON_ATOM(stack));
    if (!stack.threw() && (*stack).isString()) shown = *stack;
  }
  const Result<String*> text = toString(shown);
  errx(1, "%s", (text.threw() ? describeValue(exception) : *text)->toUtf8().c_str());
}

}  // namespace jsnap

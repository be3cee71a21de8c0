// The two steps by which a program's modules get into a snapshot; internal/embedding.js does the work.
#include <err.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/node/base/system-calls.h"
#include "runtime/node/node.h"

namespace jsnap {
namespace {

Array* namesOf(std::span<const char* const> texts) {
  Array* names = Array::create();
  for (const char* text : texts) appendElement(names, String::fromUtf8(text));
  return names;
}

/// Writes the manifest, or else the error's message, and tells which by its status.
[[noreturn]] void scanInChild(const EmbedOptions& options, int output) {
  const Result<Value> manifest =
      call(realm()->internal("$scanProgram"), {},
           {String::fromUtf8(options.entry), String::fromUtf8(options.rootFolder), namesOf(options.includes),
            namesOf(options.externals), namesOf(options.requirePreloads), namesOf(options.importPreloads),
            Value::boolean(options.sourceMaps), String::fromUtf8(options.earlier), namesOf(options.fileUses),
            BigInt::fromInt64(options.trainingStart), Value::boolean(options.embedsAddons)});
  Value answer = *manifest;
  if (manifest.threw()) {
    const Value error = takeException();
    answer = error.isObject() ? peekOwn(error.asObject(), atom("message")) : error;
  }
  const std::string text = describeValue(answer)->toUtf8();
  writeFully(output, {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
  _exit(manifest.threw() ? 1 : 0);
}

}  // namespace

std::string scanProgram(const EmbedOptions& options) {
  int ends[2];
  const pid_t child = pipe(ends) == 0 ? fork() : -1;
  if (child < 0) err(1, "cannot start a process to find the program's modules");
  if (child == 0) scanInChild(options, ends[1]);
  close(ends[1]);
  std::string answer;
  const int error = readToEnd(ends[0], answer);
  close(ends[0]);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status))
    errx(1, "the search for the program's modules crashed");
  if (WEXITSTATUS(status) != 0) errx(1, "%s", answer.c_str());
  return answer;
}

Result<> embedProgram(String* manifest, std::span<const std::string_view> contents) {
  Array* files = Array::create();
  for (const std::string_view bytes : contents)
    appendElement(files, TRY(createUint8Array({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()})));
  TRY(call(realm()->internal("$embedProgram"), {}, {manifest, files}));
  return {};
}

}  // namespace jsnap

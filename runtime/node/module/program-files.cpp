// The natives by which the loaders see files.
#include "runtime/node/module/program-files.h"

#include <fcntl.h>
#include <unistd.h>

#include "runtime/node/base/system-calls.h"
#include "runtime/node/fs/file-layer.h"
#include "runtime/node/node.h"
#include "runtime/node/process/run-hooks.h"

namespace jsnap {

void recordFileUse(FileUse use, const std::string& path) {
  if (fileUseHook != nullptr && path[0] == '/') fileUseHook(use, path);
  std::string folder;
  if (fileUseLog < 0 || (path[0] != '/' && files::workingFolder(folder) != 0)) return;
  if (use == FileUse::Read && (folder + '/' + path).find("/node_modules/") == std::string::npos) return;
  const std::string line = static_cast<char>(use) + (path[0] == '/' ? path : folder + '/' + path);
  writeFully(fileUseLog, {reinterpret_cast<const uint8_t*>(line.c_str()), line.size() + 1});
}

/// (path, followsLink): the S_IFMT bits, or an error.
SYSTEM_NATIVE(moduleFileType) {
  const std::string path = textOf(args[0]);
  const int type = path.find('\0') == std::string::npos ? files::type(path, args[1].isTrue()) : -ENOENT;
  if (type == S_IFREG) recordFileUse(FileUse::Module, path);
  return Value::int32(type);
}

SYSTEM_NATIVE(moduleRealPath) {
  std::string real;
  const int error = files::realPath(textOf(args[0]), real);
  return error != 0 ? Value::int32(error) : Value(String::fromUtf8(real));
}

/// Its text, or undefined.
SYSTEM_NATIVE(readPackageFile) {
  const std::string path = textOf(args[0]);
  const int descriptor = path.find('\0') == std::string::npos ? files::open(path, O_RDONLY) : -ENOENT;
  if (descriptor < 0) return Value::undefined();
  std::string text;
  const int error = readToEnd(descriptor, text);
  close(descriptor);
  if (error != 0 || text.size() > String::kMaxLength) return Value::undefined();
  recordFileUse(FileUse::Package, path);
  return String::fromUtf8(text);
}

PURE_SYSTEM_NATIVE(embeddedPath) {
  if (vm().lookHook != nullptr && runHooks.fixedPath != nullptr)
    return String::fromUtf8(runHooks.fixedPath(textOf(args[0])));
  noteLook("the absolute path of a module");
  return String::fromUtf8(programFiles->absolutePath(textOf(args[0])));
}

PURE_SYSTEM_NATIVE(scriptArgument) {
  noteLook("the arguments (process.argv)");
  return String::fromUtf8(programFiles->scriptArgument());
}

/// (entries of the tree, a file's own entry or undefined): whether the disk is as they say. Only the last is
/// examined anew each time. Before the checkpoint they hold, and become guards.
PURE_SYSTEM_NATIVE(groundsHold) {
  const bool assumes = vm().lookHook != nullptr && guardHooks.assumeEntryHolds != nullptr;
  if (!assumes) noteLook("a module's file");
  if (!assumes && programFiles->isSealed()) return Value::boolean(true);
  const auto holds = [assumes](Value entry, bool anew) {
    if (assumes) guardHooks.assumeEntryHolds(intOf(entry));
    return assumes || programFiles->holds(intOf(entry), anew);
  };
  if (!args[0].isObject()) return Value::boolean(false);
  for (const Value entry : args[0].asObject()->elements->span()) {
    if (!holds(entry, false)) return Value::boolean(false);
  }
  return Value::boolean(!args[1].isNumber() || holds(args[1], true));
}

/// (an entry of the tree, a text).
SYSTEM_NATIVE(isEmbeddedText) {
  // Most are told apart without encoding the text, of which a unit takes one to three bytes.
  const size_t size = programFiles->sizeOf(intOf(args[0]));
  const size_t length = args[1].asString()->length;
  return Value::boolean(size >= length && size <= 3 * length &&
                        programFiles->hasContent(intOf(args[0]), textOf(args[1])));
}

/// (an embedded module's path, a specifier): whether a guard now says that it leads nowhere.
PURE_SYSTEM_NATIVE(assumeModuleMissing) {
  return Value::boolean(vm().lookHook != nullptr && guardHooks.assumeModuleMissing != nullptr &&
                        guardHooks.assumeModuleMissing(textOf(args[0]).c_str(), textOf(args[1]).c_str()));
}

}  // namespace jsnap

// What libFuzzer calls. JSNAP_FUZZ_TARGET names the parser.
#include <cstdint>
#include <cstdlib>
#include <map>

#include "runtime/base/check.h"
#include "snapshot/base-snapshot.h"
#include "tests/parser-fuzz/targets.h"

namespace jsnap::fuzz {
namespace {

using Target = bool (*)(std::string_view);

Target chooseTarget() {
  const std::map<std::string_view, Target> targets{
      {"javascript", javaScript}, {"typescript", typeScript}, {"regexp", regExp},        {"json", json},
      {"wasm", webAssembly},      {"snapshot", snapshot},     {"profile", storedProfile}};
  const char* name = std::getenv("JSNAP_FUZZ_TARGET");
  if (name == nullptr || !targets.contains(name))
    fatal("set JSNAP_FUZZ_TARGET to javascript, typescript, regexp, json, wasm, snapshot or profile");
  startFromBaseSnapshot();
  return targets.at(name);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  static const Target target = chooseTarget();
  target({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

}  // namespace jsnap::fuzz

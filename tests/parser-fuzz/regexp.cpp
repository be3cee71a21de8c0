// Parses and compiles a pattern. If the specification's algorithm finishes a search within its budget of steps, the
// engine searches too, and must find the same.
#include "compiler/regexp/compile-regexp.h"
#include "runtime/base/check.h"
#include "runtime/regexp/generator.h"
#include "runtime/regexp/parser.h"
#include "tests/parser-fuzz/targets.h"
#include "tests/unit/regexp/engine-search.h"

namespace jsnap::fuzz {
namespace {

using namespace regexp;

/// One byte for each unit, where those from 0x80 up stand for units that patterns find hard.
std::u16string decode(std::string_view bytes) {
  constexpr std::u16string_view kHardUnits =
      u"\u00a0\u00b5\u00c9\u00df\u00e9\u00ff\u0100\u0101\u0130\u0131\u0178\u017f\u01c5\u0390\u039c\u03a3\u03c2\u03c3"
      u"\u1e9e\u1fd3\u200d\u2028\u212a\ufeff\uffff\u3042\U00010400\U00010428\U0001F600";
  std::u16string units;
  for (const uint8_t byte : bytes) units.push_back(byte < 0x80 ? byte : kHardUnits[byte % kHardUnits.size()]);
  return units;
}

}  // namespace

bool regExp(std::string_view input) {
  constexpr size_t kMaxSubject = 48;
  if (input.size() < 2) return false;
  auto flags = static_cast<Flags>(input[0]);
  if (flags & kUnicodeSets) flags &= ~kUnicode;
  const char mode = input[1];
  input.remove_prefix(2);
  const size_t split = std::min(input.find('\0'), input.size());
  const std::u16string pattern = decode(input.substr(0, split));
  const std::u16string subject = decode(input.substr(std::min(split + 1, input.size()), kMaxSubject));

  Tree tree;
  const char* error = parse(pattern, flags, &tree);
  CHECK(error == parse(pattern, flags, nullptr));
  if (error != nullptr) return false;
  const std::vector<uint8_t> bytes = generateProgram(pattern, flags);
  if (bytes.empty()) return false;

  const uint32_t start = std::min<uint32_t>(mode & 7, subject.size());
  const std::optional<Groups> expected = referenceSearch(tree, flags, subject, static_cast<int32_t>(start));
  if (!expected) return true;
  const auto& program = *reinterpret_cast<const Program*>(bytes.data());
  const bool wide = (mode & kWide) || std::ranges::any_of(subject, [](char16_t unit) { return unit > 0xFF; });
  CHECK(engineSearch(program, interpreterFor(wide), subject, wide, start) == *expected);
  if ((mode & kMachineCode) != kMachineCode) return true;
  if (const std::vector<uint8_t> code = compileRegExp(bytes, wide); !code.empty())
    CHECK(engineSearch(program, MappedMatcher(code).matcher(), subject, wide, start) == *expected);
  return true;
}

}  // namespace jsnap::fuzz

// One function for each parser that libFuzzer feeds. Each ends the process on a fault, and tells whether the parser
// accepted the input. They need a started engine.
#pragma once

#include <string_view>

namespace jsnap::fuzz {

/// A mode byte, then UTF-8.
bool javaScript(std::string_view input);
/// UTF-8.
bool typeScript(std::string_view input);
/// A byte of flags, a mode byte, the pattern, a zero, and the subject.
bool regExp(std::string_view input);
/// UTF-8.
bool json(std::string_view input);
/// A .jsnap file, whose checksums are made right first if it starts with `#`. After a `{`, a manifest and the
/// program's files, with a zero between each two.
bool snapshot(std::string_view input);
/// The flatbuffer of a profile, which is also tried as if it were compressed.
bool storedProfile(std::string_view input);
/// A module in the binary format.
bool webAssembly(std::string_view input);

enum Goal : char { kScript, kEval, kCommonJs, kModule, kDynamicFunction, kDirectEval, kGoalCount };
inline constexpr char kGoalMask = 7;
/// For JavaScript and regexps: the text is UTF-16 in memory, even if Latin-1 would hold it.
inline constexpr char kWide = 8;
/// For regexps: if all of these bits are set, the search runs as machine code too. Compiling is slow.
inline constexpr char kMachineCode = 0x70;

}  // namespace jsnap::fuzz

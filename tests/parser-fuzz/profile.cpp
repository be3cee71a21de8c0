// Reads and merges profiles, as the jsnap command does with what it finds in its cache.
#include "snapshot/profile.h"

#include "tests/parser-fuzz/targets.h"

namespace jsnap::fuzz {

bool storedProfile(std::string_view input) {
  parseProfiles(input, 0);
  const std::vector<uint8_t> bytes(input.begin(), input.end());
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  const uint64_t build = profile::VerifyProfileBuffer(verifier) ? profile::GetProfile(bytes.data())->build_id() : 0;
  const std::string frame = frameProfile(bytes);
  const std::optional<Profile> merged = parseProfiles(frame + frame, build);
  if (!merged) return false;
  const std::string written = serializeProfile(*merged);
  const std::optional<Profile> again = parseProfiles(written, build);
  CHECK(again && serializeProfile(*again) == written);
  return true;
}

}  // namespace jsnap::fuzz

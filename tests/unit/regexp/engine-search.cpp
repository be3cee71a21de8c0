#include "tests/unit/regexp/engine-search.h"

#include <sys/mman.h>

#include <cstring>

namespace jsnap::regexp {

MappedMatcher::MappedMatcher(const std::vector<uint8_t>& bytes)
    : size_(bytes.size()), memory_(mmap(nullptr, size_, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  std::memcpy(memory_, bytes.data(), size_);
  mprotect(memory_, size_, PROT_READ | PROT_EXEC);
}

MappedMatcher::~MappedMatcher() { munmap(memory_, size_); }

Groups engineSearch(const Program& program, Matcher matcher, const std::u16string& subject, bool wide, uint32_t start) {
  const std::u16string padded = u"abababababababab" + subject + std::u16string(32, 'a');
  const std::string narrow(padded.begin(), padded.end());
  const void* units = wide ? static_cast<const void*>(&padded[16]) : &narrow[16];
  Groups registers(program.registerCount + kMinRegisters, 12345);
  if (search(program, matcher, {units, static_cast<uint32_t>(subject.size()), wide}, start, registers.data()) !=
      Outcome::Match) {
    return {};
  }
  registers.resize(2UL * program.groupCount);
  for (size_t i = 0; i < registers.size(); i += 2) {
    if (registers[i] < 0 || registers[i + 1] < 0) registers[i] = registers[i + 1] = -1;
  }
  return registers;
}

}  // namespace jsnap::regexp

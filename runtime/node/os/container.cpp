#include "runtime/node/os/container.h"

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

namespace jsnap {
namespace {

/// Empty if it cannot be read.
std::string readSmallFile(const std::string& path) {
  std::string text(8192, '\0');
  FILE* file = std::fopen(path.c_str(), "re");
  if (file == nullptr) return {};
  text.resize(std::fread(text.data(), 1, text.size(), file));
  std::fclose(file);
  return text;
}

/// The numbers that a file starts with. "max" and -1, which stand for no limit, are none.
std::vector<uint64_t> numbersIn(const std::string& path) {
  const std::string text = readSmallFile(path);
  long long numbers[2] = {};
  const int count = std::sscanf(text.c_str(), "%lld %lld", &numbers[0], &numbers[1]);
  if (count <= 0 || numbers[0] < 0) return {};
  return {numbers, numbers + count};
}

/// The folders of the process's group and of those above it, whose limits hold too, in either version of cgroups.
/// In a container the deeper ones may be absent.
std::vector<std::string> groupFolders(const std::string& controller) {
  const std::string groups = readSmallFile("/proc/self/cgroup");
  std::vector<std::string> folders;
  for (size_t start = 0, end = 0; (end = groups.find('\n', start)) != std::string::npos; start = end + 1) {
    const size_t names = groups.find(':', start) + 1;
    const size_t path = groups.find(':', names) + 1;
    const std::string controllers = groups.substr(names, path - 1 - names);
    if (!controllers.empty() && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) continue;
    const std::string root = "/sys/fs/cgroup/" + (controllers.empty() ? "" : controller);
    for (std::string group = groups.substr(path, end - path) + '/'; group.find('/') != std::string::npos;) {
      group.resize(group.rfind('/'));
      folders.push_back(root + group + '/');
    }
  }
  return folders;
}

}  // namespace

std::optional<double> processorQuota() {
  std::optional<double> least;
  for (const std::string& folder : groupFolders("cpu")) {
    std::vector<uint64_t> timeAndPeriod;
    for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"})
      std::ranges::copy(numbersIn(folder + file), std::back_inserter(timeAndPeriod));
    if (timeAndPeriod.size() != 2 || timeAndPeriod[1] == 0) continue;
    const double quota = static_cast<double>(timeAndPeriod[0]) / static_cast<double>(timeAndPeriod[1]);
    least = std::min(quota, least.value_or(quota));
  }
  return least;
}

std::optional<MemoryLimit> memoryLimit() {
  constexpr uint64_t kUnlimited = uint64_t{1} << 62;  // Version 1 writes nearly 2^63 for that.
  constexpr const char* kLimitAndUse[][2] = {{"memory.max", "memory.current"},
                                             {"memory.high", "memory.current"},
                                             {"memory.limit_in_bytes", "memory.usage_in_bytes"},
                                             {"memory.soft_limit_in_bytes", "memory.usage_in_bytes"}};
  std::optional<MemoryLimit> least;
  for (const std::string& folder : groupFolders("memory")) {
    for (const auto& [limitFile, useFile] : kLimitAndUse) {
      const std::vector<uint64_t> limit = numbersIn(folder + limitFile);
      if (limit.empty() || limit[0] >= (least ? least->limit : kUnlimited)) continue;
      const std::vector<uint64_t> used = numbersIn(folder + useFile);
      least = {limit[0], used.empty() ? 0 : used[0]};
    }
  }
  return least;
}

}  // namespace jsnap

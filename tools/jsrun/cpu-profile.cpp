#include "tools/jsrun/cpu-profile.h"

#include <unistd.h>

#include <ctime>
#include <map>

#include "runtime/bytecode/compile.h"
#include "runtime/code/code-space.h"
#include "runtime/heap/collector.h"
#include "runtime/interpreter/sampler.h"
#include "snapshot/embedded-program.h"
#include "snapshot/files.h"
#include "tools/jsrun/json-text.h"

namespace jsnap {
namespace {

constinit int outputFile = -1;
constinit uint64_t startMicroseconds = 0;

void addToList(std::string& list, const std::string& item) { list.append(list.empty() ? "" : ",").append(item); }

/// Lines and columns count from zero here.
std::string callFrame(std::string_view name, std::string_view url = {}, uint32_t script = 0, LineAndColumn place = {}) {
  return R"({"functionName":)" + quoted(name) + R"(,"scriptId":")" + std::to_string(script) + R"(","url":)" +
         quoted(url) + R"(,"lineNumber":)" + std::to_string(int64_t{place.line} - 1) + R"(,"columnNumber":)" +
         std::to_string(int64_t{place.column} - 1) + '}';
}

std::string callFrameOf(FunctionCode* code) {
  Source* source = code->source.get();
  const std::string label = sourceLabel(source);
  return callFrame(code->name ? code->name->toUtf8() : "", source->has(Source::kSelfHosted) ? "jsnap:" + label : label,
                   offsetOf(source), locate(source, code->start));
}

/// The tree of calls. A node's id is its index plus one.
class Profile {
 public:
  void add(const StackSample& sample) {
    size_t node = kRoot;
    for (auto code = sample.functions.rbegin(); code != sample.functions.rend(); ++code) node = childFor(node, *code);
    if (node == kRoot) node = sample.isIdle ? kIdle : kProgram;
    nodes_[node].hits++;
    addToList(samples_, std::to_string(node + 1));
    addToList(deltas_, std::to_string(sample.microseconds - lastMicroseconds_));
    lastMicroseconds_ = sample.microseconds;
  }

  std::string toJson(uint64_t endMicroseconds) const {
    std::map<FunctionCode*, std::string> frames;
    std::string nodes;
    for (size_t index = 0; index < nodes_.size(); index++) {
      const Node& node = nodes_[index];
      std::string& frame = frames[node.code];
      if (node.code == nullptr) frame = callFrame(kFixedNames[index]);
      if (frame.empty()) frame = callFrameOf(node.code);
      addToList(nodes, R"({"id":)" + std::to_string(index + 1) + R"(,"callFrame":)" + frame + R"(,"hitCount":)" +
                           std::to_string(node.hits) + R"(,"children":[)" + node.children + "]}");
    }
    return R"({"nodes":[)" + nodes + R"(],"startTime":)" + std::to_string(startMicroseconds) + R"(,"endTime":)" +
           std::to_string(std::max(endMicroseconds, lastMicroseconds_)) + R"(,"samples":[)" + samples_ +
           R"(],"timeDeltas":[)" + deltas_ + "]}\n";
  }

 private:
  enum : uint8_t { kRoot, kProgram, kIdle };
  static constexpr char kFixedNames[][10] = {"(root)", "(program)", "(idle)"};

  struct Node {
    FunctionCode* code = nullptr;
    std::string children;
    uint32_t hits = 0;
  };

  size_t childFor(size_t parent, FunctionCode* code) {
    const auto [entry, isNew] = edges_.try_emplace({parent, code}, nodes_.size());
    if (isNew) {
      nodes_.push_back({code});
      addToList(nodes_[parent].children, std::to_string(nodes_.size()));
    }
    return entry->second;
  }

  std::vector<Node> nodes_{{nullptr, "2,3"}, {}, {}};
  std::map<std::pair<size_t, FunctionCode*>, size_t> edges_;
  std::string samples_;
  std::string deltas_;
  uint64_t lastMicroseconds_ = startMicroseconds;
};

std::string defaultName() {
  const time_t now = time(nullptr);
  char stamp[32];
  std::strftime(stamp, sizeof stamp, "%Y%m%d.%H%M%S", std::gmtime(&now));
  return std::string("CPU.") + stamp + '.' + std::to_string(getpid()) + ".cpuprofile";
}

}  // namespace

void startCpuProfile(const std::string& path, uint32_t intervalMicroseconds) {
  // Now, since the program may change folder, and a bad path should not cost a whole run.
  outputFile = openForWriting(path.empty() ? defaultName() : path);
  startMicroseconds = samplerMicroseconds();
  stopReusingCodeSpace();
  startSampling(intervalMicroseconds);
}

void writeCpuProfile() {
  const CollectionPause pause;
  const uint64_t end = samplerMicroseconds();
  Profile profile;
  finishSampling([](const StackSample& sample, void* state) { static_cast<Profile*>(state)->add(sample); }, &profile);
  writeAll(outputFile, profile.toJson(end), "the profile");
}

}  // namespace jsnap

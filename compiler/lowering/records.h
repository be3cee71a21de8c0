// Writes the records that runtime/code/deopt-records.h describes.
#pragma once

#include <unordered_map>

#include "compiler/compilation.h"

namespace jsnap::compiler {

class RecordWriter {
 public:
  explicit RecordWriter(Compilation& compilation);

  /// The nodes whose locations a site with this state lists.
  const NodeList& inputsOf(const Node* state) { return encode(state).inputs; }
  uint32_t addSite(ExitReason reason, Origin origin, const Node* state);
  std::vector<uint8_t> finish(const lir::Code& code);

 private:
  struct Frame {
    std::vector<uint8_t> bytes;  // All but the caller's offset.
    NodeList inputs;             // With its callers'.
    const Node* caller = nullptr;
    uint32_t offset = 0;  // Once written.
  };
  struct Site {
    ExitReason reason;
    Origin origin;
    const Node* state;
  };

  Frame& encode(const Node* state);
  void encodeValue(Frame& frame, const Node* user, Node* value, bool isNarrow = false);
  uint32_t constantIndex(Value value);
  uint32_t writeFrame(std::vector<uint8_t>& out, const Node* state);

  Compilation& compilation_;
  std::unordered_map<const Node*, Frame> frames_;
  std::unordered_map<uint64_t, uint32_t> constants_;
  std::vector<Site> sites_;
};

}  // namespace jsnap::compiler

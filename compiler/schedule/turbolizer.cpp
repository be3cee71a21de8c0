#include "compiler/schedule/turbolizer.h"

#include <atomic>
#include <cstdio>

#include "compiler/schedule/printer.h"

namespace jsnap::compiler {
namespace {

using std::to_string;

template <class Char>
std::string quoted(const std::basic_string<Char>& text) {
  std::string json = "\"";
  for (const std::make_unsigned_t<Char> unit : text) {
    char escape[sizeof "\\uffff"];
    std::snprintf(escape, sizeof escape, "\\u%04x", unit);
    // Bytes above ASCII are UTF-8 already.
    const bool isPlain = unit >= ' ' && unit != '"' && unit != '\\' && (sizeof unit == 1 || unit <= '~');
    json += isPlain ? std::string(1, static_cast<char>(unit)) : escape;
  }
  return json + "\"";
}

void append(std::string& list, const std::string& item) { list += (list.empty() ? "" : ",\n") + item; }

std::string describeSource(const ListedFunction& function, int id) {
  return R"({"sourceId":)" + to_string(id) + R"(,"functionName":)" + quoted(function.name) +
         R"(,"sourceName":"","sourceText":)" + quoted(function.text) + R"(,"startPosition":)" +
         to_string(function.start) + R"(,"endPosition":)" + to_string(function.start + function.text.size()) + "}";
}

std::string_view kindOfInputs(const Node* node) {
  return node->is(Op::EffectPhi) ? "effect" : node->has(kHead) || node->is(Op::End) ? "control" : "value";
}

std::string countEdges(const Node* node) {
  const auto inputs = [&](std::string_view kind, const Node* other) {
    return to_string((kindOfInputs(node) == kind ? node->inputs.size() : 0) + (other != nullptr ? 1 : 0));
  };
  const auto output = [](bool exists) { return exists ? "1" : "0"; };
  return inputs("value", nullptr) + " v " + inputs("effect", node->effect) + " eff " +
         inputs("control", node->control) + " ctrl in, " + output(node->rep != Rep::None) + " v " +
         output(node->has(kEffect) || node->is(Op::EffectPhi) || node->is(Op::Start)) + " eff " +
         output(node->has(kHead | kTerminator)) + " ctrl out";
}

void appendEdges(std::string& edges, const Node* node) {
  size_t index = 0;
  const auto add = [&](const Node* source, std::string_view kind) {
    if (source == nullptr) return;
    append(edges, R"({"source":)" + to_string(source->id) + R"(,"target":)" + to_string(node->id) + R"(,"index":)" +
                      to_string(index++) + R"(,"type":)" + quoted(std::string(kind)) + "}");
  };
  for (const Node* input : node->inputs) add(input, kindOfInputs(node));
  add(node->state, "frame-state");
  add(node->effect, "effect");
  add(node->control, "control");
}

}  // namespace

int TurbolizerFile::sourceIdOf(Origin origin) const {
  const auto& functions = compilation_.functions;
  return static_cast<int>(std::ranges::find(functions, origin.function, &ListedFunction::code) - functions.begin()) - 1;
}

std::string TurbolizerFile::positionOf(Origin origin) const {
  const int id = sourceIdOf(origin);
  return R"({"scriptOffset":)" + to_string(compilation_.functions[id + 1].places.at(origin.offset).position) +
         R"(,"inliningId":)" + to_string(id) + "}";
}

std::string TurbolizerFile::describe(const Node* node) const {
  const std::string title = quoted(titleOf(node));
  std::string json = R"({"id":)" + to_string(node->id) + R"(,"label":)" + title + R"(,"title":)" + title +
                     R"(,"live":true,"properties":"","opcode":")" + operatorNameOf(node) + R"(","control":)" +
                     (node->has(kHead | kTerminator) || node->is(Op::End) ? "true" : "false") + R"(,"opinfo":)" +
                     quoted(countEdges(node));
  if (node->rep != Rep::None) json += R"(,"type":)" + quoted(node->type.describe());
  if (node->origin.function != 0 && (sourceIdOf(node->origin) < 0 || inlinedAt_.contains(sourceIdOf(node->origin))))
    json += R"(,"sourcePosition":)" + positionOf(node->origin);
  return json + "}";
}

void TurbolizerFile::addPhase(std::string_view name, const Schedule& schedule) {
  for (const Node* node : schedule.nodes()) {
    if (!node->is(Op::FrameState) || sourceIdOf(node->origin) < 0) continue;
    const Node* outermost = node;
    while (outermost->state != nullptr) outermost = outermost->state;
    inlinedAt_.try_emplace(sourceIdOf(node->origin), outermost->origin);
  }
  std::string nodes;
  std::string edges;
  for (const Node* node : schedule.nodes()) {
    append(nodes, describe(node));
    appendEdges(edges, node);
  }
  append(phases_, R"({"name":)" + quoted(std::string(name)) + R"(,"type":"graph","data":{"nodes":[)" + nodes +
                      R"(],"edges":[)" + edges + "]}}");
}

void TurbolizerFile::write() const {
  const std::string compiled = describeSource(compilation_.functions[0], -1);
  std::string sources = R"("-1":)" + compiled;
  std::string inlinings;
  for (const auto& [id, call] : inlinedAt_) {
    const std::string key = quoted(to_string(id)) + ":";
    append(sources, key + describeSource(compilation_.functions[id + 1], id));
    append(inlinings, key + R"({"inliningId":)" + to_string(id) + R"(,"sourceId":)" + to_string(id) +
                          R"(,"inliningPosition":)" + positionOf(call) + "}");
  }

  static std::atomic<unsigned> count = 0;
  constexpr size_t kLongestName = 100;
  std::string name = compilation_.name.substr(0, kLongestName);
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  const std::string path = "turbo-" + name + "-" + to_string(count++) + ".json";
  FILE* file = std::fopen(path.c_str(), "w");
  if (file == nullptr) return std::perror(path.c_str());
  std::fprintf(
      file, R"({"function":%s,"phases":[%s],"nodePositions":{},"sources":{%s},"inlinings":{%s},"bytecodeSources":{}})",
      compiled.c_str(), phases_.c_str(), sources.c_str(), inlinings.c_str());
  std::fclose(file);
}

}  // namespace jsnap::compiler

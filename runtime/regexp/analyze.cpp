// Lengths and first symbols. Every fact errs towards "it might match".
#include <algorithm>

#include "runtime/base/unicode.h"
#include "runtime/regexp/tree.h"

namespace jsnap::regexp {
namespace {

uint32_t bounded(uint64_t length) { return static_cast<uint32_t>(std::min<uint64_t>(length, kUnbounded)); }

void analyzeSequence(const Node& node, Facts& facts) {
  facts.passes = Filter::all();
  facts.alwaysMatches = true;
  for (const Node* child : node.children) {
    facts.consumes = facts.consumes | (facts.passes & child->facts.consumes);
    facts.passes = facts.passes & child->facts.passes;
    facts.minLength = bounded(uint64_t{facts.minLength} + child->facts.minLength);
    facts.maxLength = bounded(uint64_t{facts.maxLength} + child->facts.maxLength);
    facts.alwaysMatches &= child->facts.alwaysMatches;
  }
}

void analyzeAlternation(const Node& node, Facts& facts) {
  facts.minLength = kUnbounded;
  for (const Node* child : node.children) {
    facts.consumes = facts.consumes | child->facts.consumes;
    facts.passes = facts.passes | child->facts.passes;
    facts.minLength = std::min(facts.minLength, child->facts.minLength);
    facts.maxLength = std::max(facts.maxLength, child->facts.maxLength);
    facts.alwaysMatches |= child->facts.alwaysMatches;
  }
}

void analyzeRepeat(const Node& node, Facts& facts) {
  const Facts& body = node.body().facts;
  facts.consumes = body.consumes;
  facts.passes = node.min == 0 ? Filter::all() : body.passes;
  facts.minLength = bounded(uint64_t{body.minLength} * node.min);
  facts.maxLength = bounded(uint64_t{body.maxLength} * node.max);
  facts.alwaysMatches = node.min == 0;
}

Filter lookaheadFilter(const Node& node) {
  const Node& body = node.body();
  if (!node.negated) return body.facts.first(Filter::all());
  if (body.kind != NodeKind::Unit && body.kind != NodeKind::Set) return Filter::all();
  Filter others = ~body.facts.consumes;
  others.add(kWideSymbol);
  return others;
}

}  // namespace

Filter filterOf(const CharSet& set) {
  Filter filter;
  for (const Range range : set.ranges()) {
    filter.add(std::min<unsigned>(range.first, kWideSymbol), std::min<unsigned>(range.last, kWideSymbol));
    if (range.last >= kWideSymbol) break;
  }
  return filter;
}

void analyze(Node& node) {
  Facts& facts = node.facts;
  facts = {.size = 1, .hasCaptures = node.kind == NodeKind::Capture};
  for (Node* child : node.children) {
    analyze(*child);
    facts.size += child->facts.size;
    facts.hasCaptures |= child->facts.hasCaptures;
  }
  switch (node.kind) {
    case NodeKind::Unit:
      facts.consumes.add(std::min(node.value, kWideSymbol));
      facts.minLength = facts.maxLength = 1;
      break;
    case NodeKind::Set:
      facts.consumes = filterOf(node.set);
      facts.minLength = 1;
      facts.maxLength = node.readsCodePoints() ? 2 : 1;
      break;
    case NodeKind::Sequence:
    case NodeKind::Capture: analyzeSequence(node, facts); break;
    case NodeKind::Alternation: analyzeAlternation(node, facts); break;
    case NodeKind::Repeat: analyzeRepeat(node, facts); break;
    case NodeKind::Lookahead: facts.passes = lookaheadFilter(node); break;
    case NodeKind::Backreference:
      facts.consumes.add(0, kWideSymbol);
      facts.passes = Filter::all();
      facts.maxLength = kUnbounded;
      break;
    case NodeKind::InputEnd: facts.passes.add(kEndSymbol); break;
    case NodeKind::LineEnd:
      for (const unsigned symbol : {unsigned{'\n'}, unsigned{'\r'}, kWideSymbol, kEndSymbol}) facts.passes.add(symbol);
      break;
    case NodeKind::Lookbehind:
    case NodeKind::InputStart:
    case NodeKind::LineStart:
    case NodeKind::WordBoundary: facts.passes = Filter::all(); break;
  }
}

}  // namespace jsnap::regexp

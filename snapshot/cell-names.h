// Stable names: hashes that stand for the same cell in any process that runs the same sources.
//
//   an atom                   its text
//   a map                     its parent, last key and attributes
//   a function                its source's hash and its position there
//   a scope                   its function, and its place among the constants
//   a closure or a context    its function or scope, while it is their only one
//   any other cell            the nearest cell that has a name, and the key or field that leads from there
//
// The last two rules can mistake one cell for another, so a name is a guess that its user must check.
#pragma once

#include <functional>
#include <vector>

#include "schema/profile_generated.h"
#include "snapshot/heap-walk.h"

namespace jsnap {

/// Zero is no name.
using CellName = uint64_t;

CellName nameOfAtom(const profile::TextT& text);
CellName nameOfShape(const profile::Shape& shape);
/// Copies of one text share their names. Other realms' functions have none.
CellName nameOfFunction(FunctionCode* code);

profile::Shape shapeOfRoot(const Map* root);
/// Null if there can be no such map.
Map* rootOfShape(const profile::Shape& shape);

/// The names of all that the roots reach, but for atoms and maps. It allocates no cell.
class HeapNames {
 public:
  /// Is told each name that a cell has. Which of them another heap prefers, this one cannot know.
  using Observer = std::function<void(CellName, uint32_t cell)>;

  /// Objects and contexts from the offset `dataEnd` up are left out.
  HeapNames(uint32_t dataEnd, std::span<FunctionCode* const> furtherFunctions, Observer observer = {});

  CellName operator[](uint32_t cell) const { return found_[indices_[cell]].name; }
  std::span<FunctionCode* const> functions() const { return functions_; }
  std::span<ScopeInfo* const> scopes() const { return scopes_; }

 private:
  struct Found {
    CellName name = 0;
    uint32_t cell = 0;
    uint32_t depth = 0;
  };

  void findCells(uint32_t dataEnd, std::span<FunctionCode* const> furtherFunctions);
  void nameFunctionsAndScopes();
  void nameOnlyInstances();
  void nameByPaths();
  /// Of a cell's names at the least depth the lowest wins, so the order of the walk does not matter.
  void offer(uint32_t cell, CellName name, uint32_t depth, bool isLeaf = false);

  Observer observer_;
  CellTable indices_;
  std::vector<Found> found_{Found{}};
  std::vector<FunctionCode*> functions_;
  std::vector<ScopeInfo*> scopes_;
  /// Named, and still to be followed.
  std::vector<uint32_t> frontier_;
};

}  // namespace jsnap

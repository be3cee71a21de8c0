// Loads and stores of one ElementType, for typed arrays and DataView. The caller has checked the bounds.
#pragma once

#include "compiler/builder/function-builder.h"

namespace jsnap::compiler {

class BufferAccess {
 public:
  BufferAccess(GraphBuilder& builder, ElementType type) : g_(builder), type_(type) {}
  /// x86-64-v2 has no instruction for halves.
  static bool supports(ElementType type) { return type != ElementType::Float16; }

  /// What a store takes: an int32, a float or a word.
  Node* convert(Node* value, FastPath& path, bool mayExit) const;
  Node* load(Node* data, Node* index) const;
  void store(Node* data, Node* index, Node* converted) const;
  Node* loadBigEndian(Node* place) const;
  void storeBigEndian(Node* place, Node* converted) const;

 private:
  Field field() const;
  Field rawField() const;
  Node* unusedBits() const { return g_.int32(64 - (8 << elementSizeLog2(type_))); }
  Node* valueOf(Node* element) const;

  GraphBuilder& g_;
  ElementType type_;
};

}  // namespace jsnap::compiler

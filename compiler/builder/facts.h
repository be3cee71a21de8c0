// What is known at one point of the program: types that checks and branches have shown, the outcome
// of conditions, values in memory, and checks already made. With these the builder never makes a
// redundant check, branch or load. Each list forgets its oldest entry when it is full.
#pragma once

#include <optional>

#include "compiler/graph/graph.h"

namespace jsnap::compiler {

class Facts {
 public:
  Type typeOf(const Node* node) const;
  void narrow(Node* node, unsigned kinds);

  std::optional<bool> outcomeOf(const Node* condition) const;
  void learn(Node* condition, bool outcome);
  /// Whether the int32 is known to be less than some other, so that adding one cannot overflow.
  bool isBounded(const Node* node) const;

  Node* valueAt(const Node* base, const Field& field, const Node* index = nullptr) const;
  void remember(Node* base, const Field& field, Node* value, const Node* index = nullptr);
  /// Forgets what a store to this place may change.
  void overwrite(const Node* base, const Field& field);
  void forget(uint16_t regions);
  /// The same for these effects, whatever cells they act on. Gives whether it forgot anything.
  bool forgetWrites(std::span<Node* const> writes);

  /// An earlier repeatable node like this one.
  Node* twinOf(const Node* node) const;
  void rememberCheck(Node* node);

  /// Keeps what holds in both.
  void intersect(const Facts& other);

 private:
  struct Typed {
    const Node* node;
    uint16_t kinds;
  };
  struct Outcome {
    const Node* condition;
    bool holds;
    bool operator==(const Outcome&) const = default;
  };
  struct Stored {
    const Node* base;
    const Field* field;
    const Node* index;  // Of an indexed access.
    Node* value;

    bool isAt(const Node* otherBase, const Field& otherField, const Node* otherIndex) const {
      return base == otherBase && index == otherIndex && field->sameAs(otherField);
    }
  };

  std::vector<Typed> types_;
  std::vector<Outcome> outcomes_;
  std::vector<Stored> memory_;
  std::vector<Node*> checks_;
};

}  // namespace jsnap::compiler

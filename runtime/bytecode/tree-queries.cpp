#include "runtime/bytecode/tree-queries.h"

#include <algorithm>

namespace jsnap::bytecode {
namespace {

using namespace parser;  // NOLINT(google-build-using-namespace)

template <class Predicate>
class Search {
 public:
  explicit Search(Predicate matches) : matches_(matches) {}

  bool in(NodeList nodes) {
    return std::any_of(nodes.begin(), nodes.end(), [this](Node* node) { return in(node); });
  }

  bool in(Node* node) {
    if (!node) return false;
    if (--budget_ < 0 || matches_(node)) return true;
    switch (node->kind) {
      case NodeKind::Template:
      case NodeKind::Array:
      case NodeKind::Sequence:
      case NodeKind::Object: return in(node->as<ListNode>()->items);
      case NodeKind::Property: return in(node->as<Property>()->key) || in(node->as<Property>()->value);
      case NodeKind::Class: return true;
      case NodeKind::Unary... NodeKind::OptionalChain: return in(node->as<Unary>()->operand);
      case NodeKind::Binary... NodeKind::ImportCall:
        return in(node->as<Binary>()->left) || in(node->as<Binary>()->right);
      case NodeKind::Member:
      case NodeKind::PrivateMember: return in(node->as<Member>()->object);
      case NodeKind::Call... NodeKind::TaggedTemplate:
        return in(node->as<Call>()->callee) || in(node->as<Call>()->arguments);
      case NodeKind::Conditional: {
        auto* conditional = node->as<Conditional>();
        return in(conditional->test) || in(conditional->consequent) || in(conditional->alternate);
      }
      default: return false;
    }
  }

 private:
  Predicate matches_;
  int budget_ = 64;
};

}  // namespace

bool mayAssignRegister(NodeList nodes, uint32_t index) {
  return Search([index](Node* node) {
           if (!node->is(NodeKind::Assign) && !node->is(NodeKind::Update)) return false;
           Node* target = node->is(NodeKind::Assign) ? node->as<Binary>()->left : node->as<Unary>()->operand;
           if (!target->is(NodeKind::Identifier)) return target->isPattern();
           const Variable* variable = target->as<Identifier>()->name->binding;
           return variable && variable->home == Variable::Home::Register && variable->index == index;
         })
      .in(nodes);
}

bool mayMention(Node* node, const Name* name) {
  return Search(
             [name](Node* inner) { return inner->is(NodeKind::Identifier) && inner->as<Identifier>()->name == name; })
      .in(node);
}

bool mayCaptureScope(Node* node) {
  return Search([](Node* inner) { return inner->is(NodeKind::Function) || inner->isDirectEval; }).in(node);
}

}  // namespace jsnap::bytecode

// A phi whose inputs are all boxes of one kind becomes a box of a phi. Folding does the rest.
#include <optional>

#include "compiler/passes/passes.h"

namespace jsnap::compiler {
namespace {

Rep join(Rep one, Rep other) {
  if (one == Rep::None || one == other) return other;
  if (other == Rep::None) return one;
  const auto isNumber = [](Rep rep) { return rep == Rep::Int32 || rep == Rep::Float64; };
  return isNumber(one) && isNumber(other) ? Rep::Float64 : Rep::Tagged;
}

class RepresentationSelector {
 public:
  explicit RepresentationSelector(Graph& graph) : graph_(graph), nodes_(graph.sweep()), notes_(graph.nodeCount()) {}

  bool run() {
    survey();
    for (bool changed = true; changed;) {
      changed = false;
      for (Node* phi : phis_) changed |= update(phi);
    }
    std::erase_if(
        phis_, [&](const Node* phi) { return notes_[phi->id].rep == Rep::Tagged || notes_[phi->id].rep == Rep::None; });
    for (Node* phi : phis_) replace(phi);
    for (Node* phi : phis_) {
      Node* unboxed = (*phi->replacement)[0];
      for (size_t i = 0; i < unboxed->inputs.size(); i++) unboxed->inputs[i] = convert(phi, i, unboxed->rep);
    }
    return !phis_.empty();
  }

 private:
  struct Notes {
    Rep rep = Rep::None;
    Rep checkedAs = Rep::None;  // How its users expect it.
    bool narrows = false;       // It may be an int32.
    bool isFraction = false;    // It may be a double that was not narrowed, so its users expect those.
    bool mustBeInt32 = false;   // A use exits otherwise, so a whole float has to be boxed as one.
    Node* entry = nullptr;      // Of a loop: where its phis' first values may be checked.
  };

  void survey() {
    for (Node* node : nodes_) {
      if (node->is(Op::Phi) && node->rep == Rep::Tagged) phis_.push_back(node);
      if (node->is(Op::EffectPhi) && node->control->is(Op::Loop) && (*node)[0]->is(Op::LoopEntry) &&
          (*node)[0]->payload != 0)
        notes_[node->control->id].entry = (*node)[0];
      if (node->is(Op::CheckedNumber) && node->payload == 0) notes_[(*node)[0]->id].checkedAs = Rep::Float64;
      if (node->is(Op::Check) && (*node)[0]->is(Op::IsType) && (*node)[0]->payload == Type::kInt32) {
        Notes& checked = notes_[(*(*node)[0])[0]->id];
        checked.checkedAs = join(checked.checkedAs, Rep::Int32);
        checked.mustBeInt32 = true;
      }
    }
    // What is expected of a loop's phi is expected of those of the loops around it.
    for (auto phi = phis_.rbegin(); phi != phis_.rend(); ++phi) {
      if (!(*phi)->control->is(Op::Loop) || !(**phi)[0]->is(Op::Phi)) continue;
      Rep& outer = notes_[(**phi)[0]->id].checkedAs;
      outer = join(outer, notes_[(*phi)->id].checkedAs);
    }
  }

  Rep offered(const Node* input) const {
    if (input->is(Op::Phi) && notes_[input->id].rep != Rep::Tagged) return notes_[input->id].rep;
    if (input->is(Op::BoxFloat64) || (input->isConstant() && input->type.is(Type::kDouble))) return Rep::Float64;
    if (input->is(Op::BoxBit) || (input->isConstant() && input->type.is(Type::kBoolean))) return Rep::Bit;
    return input->type.is(Type::kInt32) ? Rep::Int32 : Rep::Tagged;
  }

  bool update(const Node* phi) {
    Notes& notes = notes_[phi->id];
    const Notes before = notes;
    for (size_t i = 0; i < phi->inputs.size(); i++) {
      const Node* input = (*phi)[i];
      Rep rep = offered(input);
      if (rep == Rep::Tagged && Type(phi->bound).is(Type::kInt32)) rep = Rep::Int32;
      const bool mayCheck = i == 0 && notes_[phi->control->id].entry != nullptr && notes.checkedAs != Rep::None &&
                            input->type.maybe(Type::kNumber) && !input->is(Op::Phi);
      if (rep == Rep::Tagged && mayCheck) rep = notes.checkedAs;
      notes.rep = join(notes.rep, rep);
      notes.narrows |= input->is(Op::Phi) ? notes_[input->id].narrows : input->type.maybe(Type::kInt32);
      notes.isFraction |=
          input->is(Op::Phi) ? notes_[input->id].isFraction : input->is(Op::BoxFloat64) && input->payload == 0;
    }
    return notes.isFraction != before.isFraction || notes.rep != before.rep || notes.narrows != before.narrows;
  }

  void replace(Node* phi) {
    const Notes& notes = notes_[phi->id];
    const Rep rep = notes.rep;
    Node* unboxed = graph_.create(Op::Phi, phi->inputs, 0, rep);
    unboxed->control = phi->control;
    phi->replaceWith(graph_.pure(rep == Rep::Int32 ? Op::BoxInt32
                                 : rep == Rep::Bit ? Op::BoxBit
                                                   : Op::BoxFloat64,
                                 {unboxed},
                                 rep == Rep::Float64 && notes.narrows && (!notes.isFraction || notes.mustBeInt32)));
  }

  Node* checkOnEntry(const Node* phi, Op op, Node* input) {
    Node* entry = notes_[phi->control->id].entry;
    Node* check = graph_.create(op, {input});
    check->reason = ExitReason::NotNumber;
    check->state = entry->state;
    check->origin = entry->origin;
    check->control = entry->control;
    check->effect = std::exchange(entry->effect, check);
    return check;
  }

  Node* convert(const Node* phi, size_t index, Rep rep) {
    Node* input = resolve((*phi)[index]);
    if (rep == Rep::Bit) return graph_.pure(Op::WordEqual, {input, graph_.constant(Value::boolean(true))});
    if (input->is(Op::BoxFloat64) && rep == Rep::Float64) return (*input)[0];
    if (input->isConstant() && input->type.is(Type::kDouble)) return graph_.float64(input->value().asNumber());
    if (!input->type.is(Type::kInt32) && !Type(phi->bound).is(Type::kInt32)) {
      if (rep == Rep::Float64) return checkOnEntry(phi, Op::CheckedNumber, input);
      checkOnEntry(phi, Op::Check, graph_.pure(Op::IsType, {input}, Type::kInt32));
    }
    Node* integer = graph_.pure(Op::UnboxInt32, {input});
    return rep == Rep::Int32 ? integer : graph_.pure(Op::Int32ToFloat64, {integer});
  }

  Graph& graph_;
  NodeList nodes_;
  NodeList phis_;
  std::vector<Notes> notes_;
};

}  // namespace

void selectRepresentations(Graph& graph) {
  if (RepresentationSelector(graph).run()) reduce(graph);
}

}  // namespace jsnap::compiler

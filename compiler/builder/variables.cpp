// Captured variables and globals. Their constness is observed: code relies on it until it ends.
#include "compiler/builder/function-builder.h"
#include "runtime/objects/own-properties.h"
#include "runtime/objects/property-cells.h"

namespace jsnap::compiler {
namespace {

using State = PropertyCell::State;

bool isAssigned(Value value) { return !value.isUndefined() && !value.isHole(); }

Context* constantContext(const Node* node) {
  return node->isConstant() && node->payload != 0 ? atOffset<Context>(node->payload) : nullptr;
}

/// The cell of a global that is there already, as a plain value.
PropertyCell* globalCell(Name* name, bool isInternal) {
  for (Object* holder : {isInternal ? &*realm()->internals : &*realm()->lexicals, &*realm()->global}) {
    if (!findNamed(holder, name)) continue;
    PropertyCell* cell = findPropertyCell(holder, name);
    return cell != nullptr && cell->state <= State::ReadOnly && !cell->value.isHole() ? cell : nullptr;
  }
  return nullptr;
}

}  // namespace

/// The context in an operand, with its scope among the facts.
Node* FunctionBuilder::localContext(unsigned index) {
  Node* context = g_.payload(input(index));
  if (g_.known<ScopeInfo>(context, fields::kContextScope) != nullptr) return context;
  const int32_t scope = analysis_.scopeIn(operand(index), offset_);
  if (scope >= 0) g_.remember(context, fields::kContextScope, g_.cell(code_->constants->at(scope).as<ScopeInfo>()));
  return context;
}

Node* FunctionBuilder::outerContext(uint32_t depth) {
  ScopeInfo* scope = &*code_->outerScope;
  for (uint32_t i = 0; i < depth; i++) scope = &*scope->parent;
  Node* closure = registers_[kCalleeRegister];
  if (!closure->isConstant() && scope->only) {
    g_.assume(scope, Assumption::kOnlyInstance);
    return g_.cell(&*scope->only);
  }
  Node* context = g_.load(closure, fields::kFunctionContext);
  for (uint32_t i = 0; i < depth; i++) context = g_.load(context, fields::kContextParent);
  if (!context->isConstant() && instruction_.opcode() == Opcode::StoreOuterSlot)
    g_.remember(context, fields::kContextScope, g_.cell(scope));
  return context;
}

Node* FunctionBuilder::loadSlot(Node* context, uint32_t slot) {
  Context* constant = g_.isReachable() ? constantContext(context) : nullptr;
  Field field = fields::contextSlot(slot);
  if (constant != nullptr && isAssigned(constant->slots()[slot]) && !constant->scope->mutated()[slot]) {
    g_.assume(&*constant->scope, slot);
    return g_.constant(constant->slots()[slot]);
  }
  if (constant != nullptr && !constant->slots()[slot].isHole()) field.type = fields::kProgramValue;
  return g_.load(context, field);
}

void FunctionBuilder::storeSlot(Node* context, uint32_t slot, Node* value) {
  auto* scope = constantContext(context) != nullptr ? &*constantContext(context)->scope
                                                    : g_.known<ScopeInfo>(context, fields::kContextScope);
  if (scope == nullptr || !scope->mutated()[slot]) {
    // The interpreter notes a slot's first change.
    Label stores;
    g_.jumpUnless(g_.hasBits(g_.load(context, fields::contextSlot(slot)), ~int64_t{Value::kHole}), stores,
                  scope != nullptr ? Likelihood::Usual : Likelihood::Even);
    g_.check(g_.hasBits(g_.load(g_.load(context, fields::kContextScope), fields::slotMutated(slot)), 1),
             ExitReason::FirstMutation);
    g_.jump(stores);
    g_.bind(stores);
  }
  g_.store(context, fields::contextSlot(slot), value);
}

Node* FunctionBuilder::createContext(ScopeInfo* scope, Node* parent, Node* original) {
  const size_t size = sizeof(Context) + scope->slotCount * sizeof(Value);
  if (scope->instances != ScopeInfo::Instances::Many || size > kMaxInlineAllocation) {
    Node* created =
        callHelper(Helper::newContext, {g_.cell(scope), parent, original != nullptr ? original : g_.graph().word(0)});
    g_.remember(g_.payload(created), fields::kContextScope, g_.cell(scope));
    return created;
  }
  NodeList values;
  for (uint32_t slot = 0; slot < scope->slotCount; slot++) {
    values.push_back(original != nullptr ? g_.load(original, fields::contextSlot(slot))
                                         : g_.constant(slot < scope->firstHole ? Value::undefined() : Value::hole()));
  }
  Node* context = g_.allocate(size, Type::kAny);
  g_.initialize(context, fields::kHeader, g_.int32(Cell::headerFor(CellKind::Context)));
  g_.initialize(context, fields::kContextSlotCount, g_.int32(scope->slotCount));
  for (uint32_t slot = 0; slot < scope->slotCount; slot++)
    g_.initialize(context, fields::contextSlot(slot), values[slot]);
  g_.initialize(context, fields::kContextScope, g_.cell(scope));
  g_.initialize(context, fields::kContextParent, parent);
  return g_.tagInternal(context);
}

Node* FunctionBuilder::cloneContext(Node* original) {
  if (auto* scope = g_.known<ScopeInfo>(original, fields::kContextScope))
    return createContext(scope, g_.load(original, fields::kContextParent), original);
  return callHelper(Helper::newContext, {g_.graph().word(0), g_.graph().word(0), original});
}

void FunctionBuilder::checkInitialized() {
  FastPath path(g_, hint() == 0 && g_.compilation.speculates);
  path.require(g_.negate(g_.isHole(input(0))), ExitReason::Hole);
  path.finish();
  if (path.enterSlowPath())
    throwBy(Helper::unary, {g_.constant(constantAt(1)), g_.int32(static_cast<int>(Opcode::CheckInitialized))});
  path.result();
}

Node* FunctionBuilder::readCell(PropertyCell* cell, Name* name) {
  g_.assume(cell, Assumption::kState);
  if (cell->state == State::Absent) return g_.undefined();
  const bool isFixed = cell->state == State::ReadOnly || (!cell->mutated && isAssigned(cell->value));
  if (!isFixed) {
    Field field = fields::cellValue(offsetOf(name));
    field.type = fields::kProgramValue;
    return g_.load(g_.cell(cell), field);
  }
  if (cell->state != State::ReadOnly) g_.assume(cell, Assumption::kValue);
  return g_.constant(cell->value);
}

Node* FunctionBuilder::getGlobal() {
  auto* name = constantAt(1).as<Name>();
  Cache& cache = cacheAt(2);
  const bool isInternal = instruction_.opcode() == Opcode::GetInternal;
  auto* cached = static_cast<PropertyCell*>(cache.target.get());
  if (cached != nullptr && cached->state <= State::Absent && g_.compilation.speculates) return readCell(cached, name);
  // Programs change their own globals, which are enumerable; without feedback only the engine's are trusted.
  const bool isBuiltIn = isInternal || (findNamed(&*realm()->global, name).attributes & attr::kEnumerable) == 0;
  if (PropertyCell* cell = isBuiltIn && g_.compilation.speculates ? globalCell(name, isInternal) : nullptr)
    return readCell(cell, name);

  FastPath path(g_, false);
  Node* cell = g_.load(g_.address(&cache), fields::kCacheTarget);
  path.require(g_.hasBits(cell, -1), ExitReason::WrongValue);
  path.require(g_.pure(Op::Int32Less, {g_.load(cell, fields::kCellState), g_.int32(static_cast<int>(State::Accessor))}),
               ExitReason::WrongValue);
  path.finish(g_.load(cell, fields::cellValue(offsetOf(name))));
  path.enterSlowPath();
  path.finish(isInternal ? callHelper(Helper::getInternal, {g_.cell(name), g_.address(&cache)})
                         : callHelper(Helper::getGlobal, {g_.cell(name), g_.address(&cache), g_.int32(operand(3))}));
  return path.result();
}

void FunctionBuilder::setGlobal() {
  auto* name = constantAt(0).as<Name>();
  auto* cell = static_cast<PropertyCell*>(cacheAt(1).target.get());
  if (cell != nullptr && cell->state == State::Data && cell->mutated && cell->protectors == 0) {
    g_.assume(cell, Assumption::kState);
    return g_.store(g_.cell(cell), fields::cellValue(offsetOf(name)), input(2));
  }
  callHelper(Helper::setGlobal, {g_.cell(name), g_.address(&cacheAt(1)), input(2), g_.int32(code_->isStrict())});
}

}  // namespace jsnap::compiler

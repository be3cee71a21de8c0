// Scripts, evals and modules: how their declarations reach the world outside.
#include "runtime/bytecode/generator.h"
#include "runtime/bytecode/scope-info.h"

namespace jsnap::bytecode {
namespace {

using Home = Variable::Home;

constexpr std::string_view kModuleVariable = ".module";

ScopeKind kindOf(const ScopeInfo* scope) { return static_cast<ScopeKind>(scope->scopeKind); }

}  // namespace

void Generator::generateScript() {
  Scope* scope = function_->scope;
  const bool isEval = function_->form == FunctionForm::Eval;
  for (const PrivateNameUse& use : unit_.parse.freePrivateNames) {
    if (unit_.resolve(use.name)->home != Home::Global) continue;
    return unit_.fail(use.position, "Private field '%' must be declared in an enclosing class", use.name->text);
  }
  for (Variable* variable = scope->firstVariable; variable; variable = variable->next) {
    if (!isEval || (!isStrict_ && !isLexical(variable->kind))) variable->home = Home::Global;
  }
  completion_ = {temporary().index, true};
  const OpenScope open = bindScope(scope);
  if (isEval && !isStrict_) declareEvalVars();
  if (varDepth_ == 0) declareGlobals();
  initializeScope(scope);
  emitStatements(function_->body);
  emit(Op::Return, {completion_});
  leaveScope(open);
}

void Generator::declareGlobals() {
  std::vector<Value> declarations;
  for (const Variable* variable = function_->scope->firstVariable; variable; variable = variable->next) {
    if (variable->home != Home::Global ||
        (variable->kind == VariableKind::HoistedVar && !reachesVarScope(variable->name)))
      continue;
    declarations.emplace_back(unit_.atomOf(variable->name));
    declarations.push_back(Value::int32(static_cast<int32_t>(variable->kind)));
  }
  if (declarations.empty()) return;
  const uint32_t mark = top_;
  const bool isEval = function_->form == FunctionForm::Eval;
  callInternal("$declareGlobals",
               {load(Value::internal(ValueArray::copyOf(declarations))), load(Value::boolean(isEval))});
  top_ = mark;
}

/// False if a var of this name would pass a lexical declaration on its way out of the eval.
bool Generator::reachesVarScope(Name* name) const {
  for (uint32_t depth = outerContexts_; depth > 0 && depth >= varDepth_; depth--) {
    ScopeInfo* scope = unit_.contexts[depth - 1].scope;
    const std::optional<uint32_t> slot = findSlot(scope, unit_.atomOf(name));
    if (!slot) continue;
    const VariableKind kind = bindingOf(scope, *slot).kind;
    if (isLexical(kind) || ((scope->scopeFlags & scope_flag::kParametersOnly) && kind != VariableKind::SelfName))
      return false;
  }
  return true;
}

void Generator::declareEvalVars() {
  for (varDepth_ = outerContexts_; varDepth_ > 0; varDepth_--) {
    const ScopeInfo* scope = unit_.contexts[varDepth_ - 1].scope;
    if ((scope->scopeFlags & scope_flag::kHasObject) && kindOf(scope) != ScopeKind::With) break;
  }
  const uint32_t mark = top_;
  for (const Variable* variable = function_->scope->firstVariable; variable; variable = variable->next) {
    if (variable->home != Home::Global) continue;
    if (!reachesVarScope(variable->name)) {
      if (variable->kind == VariableKind::HoistedVar) continue;
      return unit_.fail(variable->position, "Identifier '%' has already been declared", variable->name->text);
    }
    if (varDepth_ > 0 && !declaredSlot(variable->name)) {
      callInternal("$declareEvalVar", {loadScopeObject(varDepth_), loadName(variable->name)});
    }
    top_ = mark;
  }
}

/// The slot of a var that the function around the eval declares itself.
std::optional<uint32_t> Generator::declaredSlot(Name* name) {
  ScopeInfo* scope = unit_.contexts[varDepth_ - 1].scope;
  const std::optional<uint32_t> slot = findSlot(scope, unit_.atomOf(name));
  return slot && bindingOf(scope, *slot).kind != VariableKind::SelfName ? slot : std::nullopt;
}

/// Stores a function that a script or a sloppy eval declares, at its top or hoisted from a block.
void Generator::storeInVarScope(Name* name, Register value, bool isHoisted) {
  if (isHoisted && !reachesVarScope(name)) return;
  if (varDepth_ == 0) {
    const Register isEval = load(Value::boolean(function_->form == FunctionForm::Eval));
    callInternal(isHoisted ? "$assignHoistedGlobal" : "$defineGlobalFunction", {loadName(name), value, isEval});
  } else if (const std::optional<uint32_t> slot = declaredSlot(name)) {
    storeSlot(varDepth_, *slot, value, Binding::Assign);
  } else {
    emit(Op::SetNamed, {loadScopeObject(varDepth_), constantFor(name), value});
  }
}

Register Generator::loadModule() { return loadVariable(unit_.resolve(unit_.nameOf(kModuleVariable))); }

/// A module is two functions. This one runs first: it takes the module record, makes the context and the hoisted
/// functions, and returns the other, the body, with the tables that linking needs.
/// An import is a slot of the importer's own, which the exporter keeps up to date; so reading one costs nothing extra.
void Generator::generateModule() {
  code_->parameterCount = 1;
  const Register record = temporary();
  Scope* scope = function_->scope;
  Variable* module = addHiddenVariable(scope, unit_.nameOf(kModuleVariable));
  uint32_t registers = 0;
  for (Variable* variable = scope->firstVariable; variable; variable = variable->next) {
    const bool isHoisted = variable->kind == VariableKind::LexicalFunction;
    variable->isCaptured |= variable->isExported || isHoisted || variable->kind == VariableKind::Import;
    if (!variable->isCaptured) variable->isCaptured = ++registers > kMostVariableRegisters;
  }
  const OpenScope open = bindScope(scope);
  for (Variable* variable = scope->firstVariable; variable; variable = variable->next) {
    if (variable->kind == VariableKind::Import) variable->state = Variable::State::Unknown;
  }
  writeVariable(module, record, Binding::Initialize);
  initializeScope(scope);

  Function body = *function_;
  body.form = FunctionForm::Method;
  FunctionCode* code = createFunctionCode(unit_, &body);
  code->ordinal = kModuleBodyOrdinal;
  Generator(unit_, &body, code).generateModuleBody();
  emitModuleTables(createClosureOf(code, {}));
  leaveScope(open);
}

void Generator::generateModuleBody() {
  auto prologue = [&] {
    for (Variable* variable = function_->scope->firstVariable; variable; variable = variable->next) {
      if (variable->home == Home::Unallocated) allocateRegister(variable);
    }
  };
  auto body = [&] { emitWithDisposal(function_->scope, [&] { emitStatements(function_->body); }); };
  if (function_->isAsync) {
    generateCoroutine(prologue, body);
  } else {
    prologue();
    body();
  }
  finish();
}

/// Returns [body, has top-level await, requests, imports, exports]; modules.js reads the three flat lists.
void Generator::emitModuleTables(Register body) {
  auto text = [&](Name* name) { return name ? Value(unit_.atomOf(name)) : Value::undefined(); };
  auto number = [](size_t value) { return Value::int32(static_cast<int32_t>(value)); };
  std::vector<Value> requests;
  for (const ModuleRequest& request : unit_.parse.requests) {
    requests.insert(requests.end(), {text(request.specifier), number(request.attributes.size())});
    for (const ImportAttribute& entry : request.attributes)
      requests.insert(requests.end(), {text(entry.key), text(entry.value)});
  }
  std::vector<Value> imports;
  for (const ImportEntry& entry : unit_.parse.imports) {
    imports.insert(imports.end(), {number(entry.request), text(entry.importName),
                                   number(entry.localName->binding->index), number(entry.position)});
  }
  std::vector<Value> exports;
  for (const ExportEntry& entry : unit_.parse.exports) {
    const Value slot = entry.localName ? number(entry.localName->binding->index) : Value::undefined();
    exports.insert(exports.end(), {text(entry.exportName), slot, number(entry.request), text(entry.importName),
                                   number(entry.position)});
  }
  const Register parts[] = {body, load(Value::boolean(function_->isAsync)), createArrayFrom(requests),
                            createArrayFrom(imports), createArrayFrom(exports)};
  out_.emit(Op::CreateArray, {body}, parts);
  emit(Op::Return, {body});
}

}  // namespace jsnap::bytecode

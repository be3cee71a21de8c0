// The entry points: parse, generate, and turn a failure into an exception.
#include "runtime/bytecode/compile.h"

#include "runtime/base/options.h"
#include "runtime/bytecode/compile-source.h"
#include "runtime/bytecode/generator.h"
#include "runtime/bytecode/precompiled.h"
#include "runtime/bytecode/source.h"
#include "runtime/objects/upcalls.h"

namespace jsnap {
namespace {

using bytecode::Compilation;
using bytecode::Generator;

parser::ParseOptions optionsFor(parser::Goal goal) {
  return {.goal = goal, .stackLimit = vm().stackLimit, .allowsNativesSyntax = options.allowNativesSyntax};
}

/// What a UTF-16 file turns into when it is read as UTF-8: a byte-order mark that is invalid, or every other unit zero.
bool looksLikeUtf16(Source* source) {
  if (source->length < 4) return false;
  const parser::Text text = bytecode::loadText(source, 0, 4);
  return (text[0] == u'\uFFFD' && text[1] == u'\uFFFD') || (text[0] | text[2]) == 0 || (text[1] | text[3]) == 0;
}

Thrown throwParseError(const parser::ParseError& error, Source* source) {
  if (error.isStackOverflow) return throwStackOverflow();
  String* message = looksLikeUtf16(source) ? String::fromUtf8("This file seems to be UTF-16; save it as UTF-8")
                                           : String::create(WideSpan(error.message));
  Object* exception = createError(ErrorType::SyntaxError, message);
  setSyntaxLocation(exception, source, error.position);
  return throwValue(exception);
}

Result<FunctionCode*> compileWhole(Source* source, const parser::ParseOptions& parseOptions, ScopeInfo* outerScope) {
  parser::Parse parse{.source = bytecode::loadText(source, 0, source->length)};
  if (!parser::parseSource(parse, parseOptions)) return throwParseError(parse.error, source);
  Bytes* records = parse.records.empty() ? nullptr : Bytes::copyOf(parse.records.data(), parse.records.size());
  Compilation compilation(parse, source, records, outerScope, realm());
  FunctionCode* code = bytecode::createFunctionCode(compilation, parse.function);
  code->ordinal = bytecode::kWholeSourceOrdinal;
  Generator(compilation, parse.function, code).generate();
  if (compilation.hasFailed) return throwParseError(parse.error, source);
  return code;
}

parser::Goal parserGoal(TopLevel::Goal goal) {
  switch (goal) {
    case TopLevel::Goal::Script: return parser::Goal::Script;
    case TopLevel::Goal::IndirectEval: return parser::Goal::Eval;
    case TopLevel::Goal::DynamicFunction: return parser::Goal::DynamicFunction;
    case TopLevel::Goal::FunctionBody: return parser::Goal::FunctionBody;
    case TopLevel::Goal::Module: return parser::Goal::Module;
  }
  UNREACHABLE();
}

void noteHowCompiled(Source* source, uint32_t digest) {
  source->header |= (digest << bytecode::kHowCompiledShift) & bytecode::kCompilationBits;
  source->hash = 0;
}

}  // namespace

Result<FunctionCode*> compileTopLevel(Source* source, const TopLevel& how) {
  if (FunctionCode* ready = claimPrecompiled(source, how)) return ready;
  parser::ParseOptions parseOptions = optionsFor(parserGoal(how.goal));
  std::vector<parser::Text> parameters;
  uint32_t digest = how.parametersEnd;
  for (Value parameter : how.parameters) {
    parameters.push_back(bytecode::textOf(parameter.asString()));
    digest = digest * 31 + parameter.asString()->contentHash();
  }
  noteHowCompiled(source, digest * 8 + static_cast<uint32_t>(how.goal));
  parseOptions.parameters = parameters;
  parseOptions.parametersEnd = how.parametersEnd;
  if (source->has(Source::kSelfHosted)) parseOptions.permissions = parser::kStrictCode;
  FunctionCode* code = TRY(compileWhole(source, parseOptions, nullptr));
  noteCompiled(code, how);
  return code;
}

Result<FunctionCode*> compileDirectEval(Source* source, ScopeInfo* outerScope, uint8_t permissions) {
  parser::ParseOptions parseOptions = optionsFor(parser::Goal::Eval);
  parseOptions.permissions = permissions;
  // The same text means something else in another scope.
  uint32_t digest = permissions;
  for (ScopeInfo* scope = outerScope; scope != nullptr; scope = scope->parent.get()) {
    digest = digest * 31 + scope->slotCount;
  }
  noteHowCompiled(source, digest * 8 + 7);
  return compileWhole(source, parseOptions, outerScope);
}

Result<Function*> compileSelfHosted(std::string_view utf8, std::string_view name,
                                    std::span<const std::string_view> parameters, uint32_t flags) {
  Source* source = createSource(String::fromUtf8(utf8), Source::kSelfHosted | Source::kHidden | flags);
  source->name = String::fromUtf8(name);
  ValueList names;
  for (std::string_view parameter : parameters) names.push(String::fromUtf8(parameter));
  return Function::create(TRY(compileTopLevel(source, {TopLevel::Goal::FunctionBody, names.span()})), nullptr);
}

Result<> ensureBytecode(FunctionCode* code) {
  if (code->bytecode || code->isNative()) return {};
  Source* source = &*code->source;
  parser::Parse parse{.source = bytecode::loadText(source, code->start, code->end)};
  // The syntax was accepted once, whatever the options are now.
  parser::ParseOptions parseOptions = optionsFor(parser::Goal::Script);
  parseOptions.allowsNativesSyntax = true;
  Bytes* records = code->parserData.load();
  if (!parser::parseRecordedFunction(parse, parseOptions, records->data(), code->cacheCount)) {
    return throwParseError(parse.error, source);
  }
  Compilation compilation(parse, source, records, code->outerScope.get(), &*code->realm);
  Generator(compilation, parse.function, code).generate();
  if (compilation.hasFailed) return throwParseError(parse.error, source);
  return {};
}

}  // namespace jsnap

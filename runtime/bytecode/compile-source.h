// Compiling a whole source: a script, a module, the body of a function, or the text of an eval.
#pragma once

#include <span>
#include <string_view>

#include "runtime/objects/function.h"

namespace jsnap {

/// A Source flag: one of Node's modules, which gets the built-ins as they were before the program ran.
inline constexpr uint32_t kHostSource = Source::kHidden << 2;
/// A Source flag: it has no `//# sourceURL`.
inline constexpr uint32_t kLacksUrl = Source::kHidden << 3;
/// A Source flag: one of Node's modules that programs can require.
inline constexpr uint32_t kPublicModule = Source::kHidden << 4;

/// With a copy of the text. `flags` are a Source's.
Source* createSource(String* text, uint32_t flags = 0);
String* sourceText(Source* source, uint32_t start, uint32_t end);

struct TopLevel {
  enum class Goal : uint8_t {
    /// Calling the result runs the code and gives its completion value.
    Script,
    IndirectEval,
    /// Calling the result gives the function.
    DynamicFunction,
    /// The result is the function.
    FunctionBody,
    /// Calling the result with a module record gives the module's body and tables; see generator-top-level.cpp.
    Module,
  };
  Goal goal = Goal::Script;
  /// Of a FunctionBody: strings.
  std::span<const Value> parameters;
  /// Of a DynamicFunction: where the `)` after its parameters is.
  uint32_t parametersEnd = 0;
};

/// In the current realm. The result depends on nothing but the source's text and flags, and `how`.
/// A SyntaxError has the private slot `$syntaxLocation`: the source's name, line, column and the line's text.
Result<FunctionCode*> compileTopLevel(Source* source, const TopLevel& how);

/// `permissions` are those that the generator passed at the call.
Result<FunctionCode*> compileDirectEval(Source* source, ScopeInfo* outerScope, uint8_t permissions);

/// A strict function, hidden from stack traces, whose body is the text.
Result<Function*> compileSelfHosted(std::string_view utf8, std::string_view name,
                                    std::span<const std::string_view> parameters = {}, uint32_t flags = 0);

/// Gives the error its `$syntaxLocation`.
void setSyntaxLocation(Object* error, Source* source, uint32_t position);

void printBytecode(FunctionCode* code);

}  // namespace jsnap

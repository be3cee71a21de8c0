// The parser's interface. It checks a whole source at once, but keeps a tree only for the top level and for
// functions that look as if they run at once. Of the others it keeps a record, by which each is parsed again later.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/parser/ast.h"
#include "runtime/parser/failure.h"

namespace jsnap::parser {

enum class Goal : uint8_t {
  Script,
  Module,
  Eval,
  /// The source is the body of a function with the given `parameters`, as a CommonJS module is.
  FunctionBody,
  /// The source is one function, put together by a Function constructor.
  DynamicFunction,
};

struct ParseOptions {
  Goal goal = Goal::Script;
  /// Parsing stops with a RangeError when the stack gets below this address.
  uintptr_t stackLimit = 0;
  Permissions permissions = 0;
  bool allowsNativesSyntax = false;
  std::span<const Text> parameters;
  /// For a DynamicFunction: where its `)` must be, so that neither part can close the other.
  uint32_t parametersEnd = 0;
};

struct ImportAttribute {
  Name* key;
  Name* value;
};

struct ModuleRequest {
  Name* specifier;
  std::span<ImportAttribute> attributes;
};

/// A null `importName` stands for the module's namespace.
struct ImportEntry {
  uint32_t request;
  Name* importName;
  Name* localName;
  uint32_t position;
};

/// Local if it has a `localName`. Otherwise it passes on `importName` of the request; or if that is null, the
/// namespace; or if `exportName` is null too, all names.
struct ExportEntry {
  Name* exportName;
  Name* localName;
  uint32_t request;
  Name* importName;
  uint32_t position;
};

struct PrivateNameUse {
  Name* name;
  uint32_t position;
};

/// Owns the tree, and everything that it points to but the source.
struct Parse {
  Text source;
  Arena arena;
  NameTable names;
  ImplicitNames implicit{names};

  /// Null after an error.
  Function* function = nullptr;
  ParseError error;
  std::vector<uint8_t> records;

  std::vector<ModuleRequest> requests;
  std::vector<ImportEntry> imports;
  std::vector<ExportEntry> exports;
  /// In an eval: the private names that the code around it must declare.
  std::vector<PrivateNameUse> freePrivateNames;
};

/// These return whether they succeeded.
bool parseSource(Parse& parse, const ParseOptions& options);
/// Only a lack of stack can make this fail.
bool parseRecordedFunction(Parse& parse, const ParseOptions& options, const uint8_t* records, uint32_t record);

}  // namespace jsnap::parser

// What the generators of one parse's functions share: the names as atoms, and the chain of contexts around the
// code being generated. Nothing is collected while it lives.
#pragma once

#include <string>
#include <vector>

#include "runtime/bytecode/writer.h"
#include "runtime/heap/collector.h"
#include "runtime/parser/parse.h"

namespace jsnap::bytecode {

using namespace parser;  // NOLINT(google-build-using-namespace): the generator is written in terms of the tree.
using parser::Function;
using parser::Name;

struct ContextLink {
  ScopeInfo* scope;
  /// In the function that made it.
  Register holder;
};

class Compilation {
 public:
  Compilation(Parse& parse, Source* source, Bytes* records, ScopeInfo* outerScope, Realm* realm);

  String* atomOf(Name* name);
  Name* nameOf(std::string_view ascii) { return parse.names.intern(ascii); }
  Name* concatenate(std::string_view prefix, Text text);
  /// The innermost declaration. A name that has none gives a variable whose home is Global.
  Variable* resolve(Name* name) { return name->binding ? name->binding : resolveOutside(name); }
  /// Of a String, or of a span of a template.
  Text cookedText(const Literal* literal);
  Value stringValue(Text text);
  bool isSelfHosted() const { return source->has(Source::kSelfHosted); }
  void fail(uint32_t position, std::string_view message, Text detail = {});
  /// Too deep or too large. Generation goes on, but its result is not used.
  void failOverflow() { parse.error.isStackOverflow = hasFailed = true; }

  Parse& parse;
  Source* const source;
  Bytes* const records;
  Realm* const realm;
  /// Outermost first.
  std::vector<ContextLink> contexts;
  /// How many of them have an object whose properties are variables.
  uint32_t objectContexts = 0;
  uint32_t functionCount = 0;
  bool hasFailed = false;

 private:
  Variable* resolveOutside(Name* name);

  CollectionPause pause_;
  uint32_t outerContexts_ = 0;
  std::u16string buffer_;
};

}  // namespace jsnap::bytecode

// Finds, without running a module, the literal specifiers that it loads and the names that Node lets
// an ES module import from it if it is CommonJS.
#include <map>
#include <set>

#include "runtime/node/base/system-calls.h"
#include "runtime/node/module/source-tokens.h"

namespace jsnap {
namespace {

using Kind = RoughToken::Kind;

class ModuleScanner {
 public:
  explicit ModuleScanner(std::string_view text) : text_(text), tokens_(roughTokens(text)) {}

  Array* scan() {
    for (size_t index = 0; index < tokens_.size(); index++) {
      at_ = index;
      if (tokens_[index].kind != Kind::Word) continue;
      const bool isMember = index > 0 && tokens_[index - 1].kind == Kind::Punctuation && spelling(index - 1) == ".";
      scanHelperCall();
      at_ = index;
      scanStartedModule();
      at_ = index;
      if (!isMember) scanWord();
    }
    return arrayOf({requires_, imports_, exports_, reexports_});
  }

 private:
  std::string_view spelling(size_t index) const {
    return text_.substr(tokens_[index].start, tokens_[index].end - tokens_[index].start);
  }
  bool isAt(Kind kind) const { return at_ < tokens_.size() && tokens_[at_].kind == kind; }

  /// Consumes the whole pattern or nothing. "%w" takes a word and "%t" a string, into `captured_`.
  bool accept(std::initializer_list<std::string_view> pattern) {
    const size_t start = at_;
    for (const std::string_view part : pattern) {
      const bool captures = part[0] == '%';
      const bool matches = captures ? isAt(part[1] == 'w' ? Kind::Word : Kind::Text)
                                    : at_ < tokens_.size() && !isAt(Kind::Text) && spelling(at_) == part;
      if (!matches) return at_ = start, false;
      if (captures) captured_ = spelling(at_);
      at_++;
    }
    return true;
  }
  bool acceptRequire() { return accept({"require", "(", "%t", ")"}); }
  bool acceptExports() { return accept({"exports"}) || accept({"module", ".", "exports"}); }
  bool acceptMember() { return accept({".", "%w"}) || accept({"[", "%t", "]"}); }
  bool acceptName() { return isAt(Kind::Word) && (spelling(at_)[0] < '0' || spelling(at_)[0] > '9') && accept({"%w"}); }
  static void add(Array* list, std::string_view name) { appendElement(list, String::fromUtf8(name)); }

  /// TypeScript's `export *`.
  void scanHelperCall() {
    if ((accept({"__exportStar", "("}) || accept({"__export", "("})) && acceptRequire()) add(reexports_, captured_);
  }

  /// The file of a worker or a forked child, named from this one's folder.
  void scanStartedModule() {
    if (!accept({"Worker", "("}) && !accept({"fork", "("})) return;
    while (accept({"%w", "."})) {
    }
    if (accept({"__dirname", "+", "%t"})) return add(requires_, '.' + std::string(captured_));
    if (accept({"new", "URL", "(", "%t", ",", "import"}) || accept({"join", "(", "__dirname", ",", "%t", ")"}) ||
        accept({"resolve", "(", "__dirname", ",", "%t", ")"}))
      add(requires_, (captured_.starts_with('.') ? "" : "./") + std::string(captured_));
  }

  void scanWord() {
    const size_t start = at_;
    if (acceptRequire() || accept({"__require", "(", "%t", ")"})) {
      add(requires_, captured_);
      noteRequiredVariable(start);
    } else if (acceptOtherRequire()) {
      add(requires_, captured_);
    } else if (accept({"import", ".", "meta", ".", "resolve", "(", "%t", ")"}) || accept({"import", "(", "%t", ")"}) ||
               accept({"import", "(", "%t", ","}) || accept({"import", "%t"}) || accept({"from", "%t"})) {
      add(imports_, captured_);
    } else if (accept({"module", ".", "exports", "="})) {
      scanReplacedExports();
    } else if (acceptExports()) {
      if (acceptMember() && accept({"="})) add(exports_, captured_);
    } else if (accept({"Object", ".", "defineProperty", "("})) {
      scanDefinedExport();
    } else if (accept({"Object", ".", "keys", "(", "%w", ")", ".", "forEach", "(", "function"})) {
      scanCopyingLoop();
    }
  }

  /// createRequire for this file, by whatever name it or its module was imported.
  bool acceptCreateRequire() {
    const size_t start = at_;
    while (accept({"%w", "."})) {
    }
    if (accept({"%w", "("}) && captured_.find("reateRequire") != std::string_view::npos &&
        (accept({"import", ".", "meta", ".", "%w", ")"}) || accept({"__filename", ")"})))
      return true;
    return at_ = start, false;
  }

  /// require.resolve, and a call of what createRequire gives or of its `resolve`.
  bool acceptOtherRequire() {
    const size_t start = at_;
    const std::string_view name = spelling(start);
    if (accept({"%w", "="}) && acceptCreateRequire()) requireNames_.insert(name);
    at_ = start;
    if (requireNames_.contains(name) ? accept({"%w"}) : acceptCreateRequire()) {
      accept({".", "resolve"});
      if (accept({"(", "%t", ")"})) return true;
    }
    return at_ = start, false;
  }

  void noteRequiredVariable(size_t call) {
    if (call >= 2 && spelling(call - 2) == "_interopRequireWildcard") call -= 2;
    if (call >= 2 && spelling(call - 1) == "=") requiredVariables_[spelling(call - 2)] = captured_;
  }

  /// Babel's `export *`.
  void scanCopyingLoop() {
    const auto found = requiredVariables_.find(captured_);
    if (found == requiredVariables_.end() || !accept({"(", "%w", ")", "{", "if", "(", "%w"})) return;
    if (accept({"===", "%t"}) || accept({"!", "==", "%t"})) {
      if (captured_ == "default") add(reexports_, found->second);
    }
  }

  void scanReplacedExports() {
    reexports_ = Array::create();
    if (acceptRequire()) return add(reexports_, captured_);
    if (!accept({"{"})) return;
    // Only as far as the values are plain names.
    do {
      if (accept({"..."})) {
        if (acceptRequire()) {
          add(reexports_, captured_);
        } else {
          acceptName();
        }
        continue;
      }
      const bool isQuoted = accept({"%t"});
      if (!isQuoted && !acceptName()) return;
      const std::string_view name = captured_;
      if (accept({":"}) ? !acceptName() : isQuoted) return;
      add(exports_, name);
    } while (accept({","}));
  }

  /// Only values, and getters so plain that calling them is safe.
  void scanDefinedExport() {
    if (!acceptExports() || !accept({",", "%t", ",", "{"})) return;
    const std::string_view name = captured_;
    if (!accept({"enumerable", ":", "true", ","})) accept({"enumerable", ":", "!", "0", ","});
    if (accept({"value", ":"})) return add(exports_, name);
    if (!accept({"get"})) return;
    if (accept({":", "function"})) acceptName();
    if (!accept({"(", ")", "{", "return", "%w"})) return;
    acceptMember();
    accept({";"});
    if (accept({"}"})) add(exports_, name);
  }

  std::string_view text_;
  std::vector<RoughToken> tokens_;
  size_t at_ = 0;
  std::string_view captured_;
  std::map<std::string_view, std::string_view> requiredVariables_;
  std::set<std::string_view> requireNames_{"require", "__require"};
  Array* requires_ = Array::create();
  Array* imports_ = Array::create();
  Array* exports_ = Array::create();
  Array* reexports_ = Array::create();
};

}  // namespace

/// Gives what a text requires, imports, exports and re-exports.
PURE_SYSTEM_NATIVE(scanModule) {
  const std::string text = textOf(args[0]);
  return ModuleScanner(text).scan();
}

}  // namespace jsnap

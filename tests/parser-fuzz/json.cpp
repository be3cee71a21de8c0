// Parses JSON in each of the engine's ways, and with nlohmann's library. All must agree.
#include "runtime/builtins/json/json.h"

#include <nlohmann/json.hpp>
#include <optional>

#include "runtime/objects/errors.h"
#include "runtime/objects/upcalls.h"
#include "tests/parser-fuzz/targets.h"
#include "tests/parser-fuzz/widen.h"

namespace jsnap::fuzz {
namespace {

/// Nothing for an error.
std::optional<std::string> stringify(Result<Value> parsed) {
  if (parsed.threw()) {
    CHECK(takeException().isObject());
    return std::nullopt;
  }
  Object* builtin = (*get(&*realm()->global, atom("JSON"))).asObject();
  const Result<Value> text = call(*get(builtin, atom("stringify")), Value::undefined(), {*parsed});
  CHECK(!text.threw());
  return (*text).asString()->toUtf8();
}

Result<Value> parseWithRecords(String* text) {
  return Value(TRY(parseJsonWithRecords(text)).as<ValueArray>()->at(json_record::kValue));
}

void compareWithLibrary(const std::string& text, const std::optional<std::string>& ours) {
  // The library skips a byte-order mark and stops at a zero.
  if (text.starts_with("\uFEFF") || text.find('\0') != std::string::npos) return;
  try {
    const std::string theirs = nlohmann::ordered_json::parse(text).dump();
    CHECK(ours && ours == stringify(parseJson(String::fromUtf8(theirs))));
  } catch (const nlohmann::json::parse_error& error) {
    CHECK(!ours || std::string_view(error.what()).find("surrogate") != std::string_view::npos);
  } catch (const nlohmann::json::out_of_range&) {
    // It refuses a number that JavaScript reads as infinite.
  }
}

}  // namespace

bool json(std::string_view input) {
  String* text = String::fromUtf8(input);
  const std::optional<std::string> result = stringify(parseJson(text));
  CHECK(result == stringify(parseJson(widen(text))));
  CHECK(result == stringify(parseWithRecords(text)));
  compareWithLibrary(text->toUtf8(), result);
  return result.has_value();
}

}  // namespace jsnap::fuzz

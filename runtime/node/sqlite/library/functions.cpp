// SQL functions, aggregates and the authorizer that a program defines.
#include "runtime/node/sqlite/library/connection.h"

namespace jsnap::sqlite {
namespace {

/// Its callbacks lie side by side: one for a function, and these four for an aggregate.
enum Part : uint32_t { kStep, kStart, kResult, kInverse };

struct Definition {
  Connection& connection;
  uint32_t firstSlot;
  bool wantsBigInts;

  static Definition& of(sqlite3_context* context) { return *static_cast<Definition*>(sqlite3_user_data(context)); }
  static void destroy(void* self) { delete static_cast<Definition*>(self); }

  Result<Value> apply(Part part, Array* arguments, std::span<sqlite3_value*> more = {}) const {
    for (sqlite3_value* value : more) appendElement(arguments, TRY(connection.toValue(value, wantsBigInts)));
    return call(connection.callback(firstSlot + part), Value::undefined(), arguments->elements->span());
  }
};

template <class Body>
void answer(sqlite3_context* context, Body body) {
  const Definition& definition = Definition::of(context);
  if (!definition.connection.callBack([&] { return body(definition); })) sqlite3_result_error(context, "", 0);
}

void callFunction(sqlite3_context* context, int count, sqlite3_value** values) {
  const ForeignEntry entry;
  answer(context, [&](const Definition& definition) -> Result<> {
    return definition.connection.setResult(context,
                                           TRY(definition.apply(kStep, Array::create(), {values, values + count})));
  });
}

struct State : Persistent {
  using Persistent::Persistent;
  /// If so, the last call is only for cleaning up.
  bool hasServedWindow = false;
};

/// SQLite zeroes it at first.
State** placeOfState(sqlite3_context* context, bool creates) {
  return static_cast<State**>(sqlite3_aggregate_context(context, creates ? sizeof(void*) : 0));
}

Result<State*> stateOf(sqlite3_context* context, const Definition& definition) {
  State** place = placeOfState(context, true);
  if (place == nullptr) return definition.connection.failWithStatus(SQLITE_NOMEM, sqlite3_errstr(SQLITE_NOMEM));
  if (*place == nullptr) *place = new State(TRY(definition.apply(kStart, Array::create())));
  return *place;
}

template <Part kPart>
void accumulate(sqlite3_context* context, int count, sqlite3_value** values) {
  const ForeignEntry entry;
  answer(context, [&](const Definition& definition) -> Result<> {
    State* state = TRY(stateOf(context, definition));
    state->set(TRY(definition.apply(kPart, arrayOf({state->get()}), {values, values + count})));
    return {};
  });
}

template <bool kIsLast>
void giveAggregate(sqlite3_context* context) {
  const ForeignEntry entry;
  answer(context, [&](const Definition& definition) -> Result<> {
    State* state = TRY(stateOf(context, definition));
    if (std::exchange(state->hasServedWindow, true) && kIsLast) return {};
    return definition.connection.setResult(context, TRY(definition.apply(kResult, arrayOf({state->get()}))));
  });
  if (State** place = kIsLast ? placeOfState(context, false) : nullptr) delete *place;
}

int authorize(void* data, int action, const char* first, const char* second, const char* schema, const char* trigger) {
  const ForeignEntry entry;
  auto& connection = *static_cast<Connection*>(data);
  int verdict = SQLITE_DENY;
  connection.callBack([&]() -> Result<> {
    verdict = intOf(TRY(call(connection.callback(Connection::kAuthorizer), Value::undefined(),
                             {Value::int32(action), stringOrNull(first), stringOrNull(second), stringOrNull(schema),
                              stringOrNull(trigger)})));
    return {};
  });
  return verdict;
}

}  // namespace

/// (connection, name, arity, flags, firstSlot, wantsBigInts, slotCount)
SQLITE_NATIVE(defineFunction) {
  Connection& connection = *Connection::of(args[0]);
  const std::string name = textOf(args[1]);
  const int flags = SQLITE_UTF8 | intOf(args[3]);
  auto* definition = new Definition{connection, static_cast<uint32_t>(intOf(args[4])), args[5].isTrue()};
  const bool isWindow = intOf(args[6]) > int{kInverse};
  TRY(connection.check(intOf(args[6]) == 1
                           ? sqlite3_create_function_v2(connection.database, name.c_str(), intOf(args[2]), flags,
                                                        definition, callFunction, nullptr, nullptr, Definition::destroy)
                           : sqlite3_create_window_function(
                                 connection.database, name.c_str(), intOf(args[2]), flags, definition,
                                 accumulate<kStep>, giveAggregate<true>, isWindow ? giveAggregate<false> : nullptr,
                                 isWindow ? accumulate<kInverse> : nullptr, Definition::destroy)));
  return Value::undefined();
}

/// (connection, enabled)
SQLITE_NATIVE(useAuthorizer) {
  Connection& connection = *Connection::of(args[0]);
  TRY(connection.check(
      sqlite3_set_authorizer(connection.database, args[1].isTrue() ? authorize : nullptr, &connection)));
  return Value::undefined();
}

}  // namespace jsnap::sqlite

// Node-API: errors and exceptions.
#include <cstdio>

#include "runtime/node/addon/library/environment.h"

using namespace jsnap;
using namespace jsnap::addon;

namespace {

Result<Object*> createCoded(ErrorType type, Value code, String* message) {
  Object* error = createError(type, message);
  if (!code.isUndefined()) TRY(set(error, atom("code"), code, error, OnRefusal::ReturnFalse));
  return error;
}

napi_status create(napi_env env, ErrorType type, napi_value code, napi_value message, napi_value* result) {
  return plainly(env, {message, result}, [&]() -> Status {
    if (!valueOf(message).isString() || (code != nullptr && !valueOf(code).isString())) return napi_string_expected;
    return give(result, TRY(createCoded(type, code != nullptr ? valueOf(code) : Value(), valueOf(message).asString())));
  });
}

napi_status throwNew(napi_env env, ErrorType type, const char* code, const char* message) {
  return running(env, {message}, [&] {
    throwCoded(type, code, message);
    return Status::threwFor(napi_ok);
  });
}

}  // namespace

Status jsnap::addon::throwCoded(ErrorType type, const char* code, std::string_view message) {
  return throwValue(TRY(createCoded(type, stringOrUndefined(code), String::fromUtf8(message))));
}

napi_status napi_create_error(napi_env env, napi_value code, napi_value message, napi_value* result) {
  return create(env, ErrorType::Error, code, message, result);
}
napi_status napi_create_type_error(napi_env env, napi_value code, napi_value message, napi_value* result) {
  return create(env, ErrorType::TypeError, code, message, result);
}
napi_status napi_create_range_error(napi_env env, napi_value code, napi_value message, napi_value* result) {
  return create(env, ErrorType::RangeError, code, message, result);
}
napi_status node_api_create_syntax_error(napi_env env, napi_value code, napi_value message, napi_value* result) {
  return create(env, ErrorType::SyntaxError, code, message, result);
}

napi_status napi_throw_error(napi_env env, const char* code, const char* message) {
  return throwNew(env, ErrorType::Error, code, message);
}
napi_status napi_throw_type_error(napi_env env, const char* code, const char* message) {
  return throwNew(env, ErrorType::TypeError, code, message);
}
napi_status napi_throw_range_error(napi_env env, const char* code, const char* message) {
  return throwNew(env, ErrorType::RangeError, code, message);
}
napi_status node_api_throw_syntax_error(napi_env env, const char* code, const char* message) {
  return throwNew(env, ErrorType::SyntaxError, code, message);
}

napi_status napi_throw(napi_env env, napi_value error) {
  return running(env, {error}, [&] {
    env->setException(valueOf(error));
    return napi_ok;
  });
}

napi_status napi_is_exception_pending(napi_env env, bool* result) {
  return plainly(env, {result}, [&] { return give(result, env->hasException); });
}

napi_status napi_get_and_clear_last_exception(napi_env env, napi_value* result) {
  return plainly(env, {result}, [&] { return give(result, env->takeException()); });
}

napi_status napi_fatal_exception(napi_env env, napi_value error) {
  return running(env, {error}, [&]() -> Status {
    TRY(callHook("reportUncaught", {valueOf(error)}));
    return napi_ok;
  });
}

void napi_fatal_error(const char* location, size_t locationLength, const char* message, size_t messageLength) {
  const auto text = [](const char* chars, size_t length) { return std::string(textAt(chars, length).value_or("")); };
  std::fprintf(stderr, "FATAL ERROR: %s %s\n", text(location, locationLength).c_str(),
               text(message, messageLength).c_str());
  std::abort();
}

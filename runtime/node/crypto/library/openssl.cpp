#include "runtime/node/crypto/library/openssl.h"

#include <algorithm>
#include <cstring>

namespace jsnap {
namespace {

/// The machine's configuration file is never read, so no result depends on it, or on a module that it names.
[[gnu::constructor]] void startOpenSsl() {
  OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ATEXIT, nullptr);
}

/// What stands between "ERR_" and the reason in an error's code.
const char* codePrefix(int library) {
  switch (library) {
#define PREFIX(NAME) \
  case ERR_LIB_##NAME: return "OSSL_" #NAME "_"
    PREFIX(SYS);
    PREFIX(BN);
    PREFIX(RSA);
    PREFIX(DH);
    PREFIX(EVP);
    PREFIX(OBJ);
    PREFIX(PEM);
    PREFIX(DSA);
    PREFIX(X509);
    PREFIX(ASN1);
    PREFIX(CRYPTO);
    PREFIX(EC);
    PREFIX(BIO);
    PREFIX(X509V3);
    PREFIX(PKCS12);
    PREFIX(RAND);
    PREFIX(OCSP);
    PREFIX(UI);
    case ERR_LIB_SSL: return "SSL_";
    default: return "OSSL_";
  }
}

void setText(Object* object, AtomLiteral key, const char* text) {
  if (text != nullptr) defineDirectly(object, atom(key), String::fromUtf8(text));
}

void describe(Object* error, unsigned long number) {
  const char* reason = ERR_reason_error_string(number);
  setText(error, "library", ERR_lib_error_string(number));
  setText(error, "reason", reason);
  if (reason == nullptr) return;
  std::string code = std::string("ERR_") + codePrefix(ERR_GET_LIB(number)) + reason;
  for (char& letter : code) letter = letter == ' ' ? '_' : static_cast<char>(std::toupper(letter));
  setText(error, "code", code.c_str());
}

}  // namespace

Input::Input(Value source, Value request) : bytes_(bytesIn(source)) {
  if (bytes_.empty()) {
    bytes_ = {reinterpret_cast<const uint8_t*>(""), 0};
  } else if (!request.isUndefined()) {
    copy_ = Octets(bytes_);
    bytes_ = copy_;
  }
}

Failure::Failure(const char* message, const char* code, ErrorType type) : message_(message), code_(code), type_(type) {
  if (ERR_peek_error() != 0)
    OPENSSL_init_ssl(OPENSSL_INIT_LOAD_SSL_STRINGS | OPENSSL_INIT_LOAD_CRYPTO_STRINGS, nullptr);
  while (const unsigned long number = ERR_get_error()) {
    char text[256];
    ERR_error_string_n(number, text, sizeof text);
    if (code == nullptr) entries_.push_back({number, text});
  }
}

Value Failure::toError() const {
  (void)throwError(type_, "%", {entries_.empty() ? message_ : entries_[0].text.c_str()});
  Object* error = takeException().asObject();
  setText(error, "code", code_);
  if (entries_.size() > 1) {
    Array* stack = Array::create();
    for (size_t i = entries_.size() - 1; i > 0; i--) appendElement(stack, String::fromUtf8(entries_[i].text));
    defineDirectly(error, atom("opensslErrorStack"), stack);
  }
  if (!entries_.empty()) describe(error, entries_[0].number);
  return error;
}

Result<Value> toValue(std::span<const uint8_t> bytes) {
  ArrayBuffer* buffer = TRY(ArrayBuffer::create(bytes.size()));
  std::ranges::copy(bytes, buffer->bytes().data());
  return buffer;
}

void appendName(const char* name, void* list) { appendElement(static_cast<Array*>(list), String::fromUtf8(name)); }

Result<Value> toValue(const std::pair<Octets, Octets>& pair) {
  return arrayOf({TRY(toValue(pair.first)), TRY(toValue(pair.second))});
}

Object* record(std::initializer_list<NamedValue> fields) {
  Object* object = Object::create(intrinsic(Intrinsic::ObjectPrototype));
  for (const auto& [name, value] : fields) defineDirectly(object, atom(name), value);
  return object;
}

Octets bytesOfNumber(const BIGNUM* number, int width) {
  Octets bytes(std::max(width, BN_num_bytes(number)));
  BN_bn2binpad(number, bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

std::span<const uint8_t> contentsOf(BIO* writer) {
  uint8_t* bytes = nullptr;
  const size_t size = BIO_get_mem_data(writer, &bytes);
  return {bytes, size};
}

Value textIn(BIO* writer) {
  const auto bytes = contentsOf(writer);
  return String::fromUtf8({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void* Parameters::keep(const void* bytes, size_t size) {
  Octets& copy = storage_.emplace_back(size + 1);
  if (size > 0) std::memcpy(copy.data(), bytes, size);
  return copy.data();
}

Parameters::Parameters(Value object) {
  ValueArray* keys = object.isObject() ? *ownKeys(object.asObject()) : nullptr;
  for (uint32_t i = 0; keys != nullptr && i < keys->length; i++) {
    const Value key = keys->span()[i];
    const Value value = peekOwn(object.asObject(), PropertyKey::fromPrimitive(key));
    if (value.isUndefined()) continue;
    const std::string name = textOf(key);
    const auto add = [&](unsigned type, const void* bytes, size_t size) {
      list_.push_back(
          {static_cast<char*>(keep(name.data(), name.size())), type, keep(bytes, size), size, OSSL_PARAM_UNMODIFIED});
    };
    if (value.isNumber()) {
      const int64_t number = int64Of(value);
      add(OSSL_PARAM_INTEGER, &number, sizeof number);
    } else if (value.isString()) {
      const std::string text = textOf(value);
      add(OSSL_PARAM_UTF8_STRING, text.data(), text.size());
    } else if (const auto bytes = bytesOf(value)) {
      add(OSSL_PARAM_OCTET_STRING, bytes->data(), bytes->size());
    } else {
      const ByteSpan digits = bytesIn(value.asObject()->elements->span()[0]);
      const Octets littleEndian(digits.rbegin(), digits.rend());
      add(OSSL_PARAM_UNSIGNED_INTEGER, littleEndian.data(), littleEndian.size());
    }
  }
  list_.push_back(OSSL_PARAM_END);
}

int givePassphrase(char* out, int room, int /*isWriting*/, void* passphrase) {
  const auto* input = static_cast<const Input*>(passphrase);
  if (input == nullptr || input->length() > room) return -1;
  std::memcpy(out, input->data(), input->size());
  return input->length();
}

}  // namespace jsnap

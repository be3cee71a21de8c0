// X.509 certificates, PKCS #12 bundles and signed public keys (SPKAC).
#include "runtime/node/crypto/library/certificates.h"

#include <openssl/pem.h>

namespace jsnap {

RELEASED_BY(AUTHORITY_INFO_ACCESS, AUTHORITY_INFO_ACCESS_free);
RELEASED_BY(EXTENDED_KEY_USAGE, EXTENDED_KEY_USAGE_free);
RELEASED_BY(GENERAL_NAMES, GENERAL_NAMES_free);
RELEASED_BY(NETSCAPE_SPKI, NETSCAPE_SPKI_free);
RELEASED_BY(PKCS12, PKCS12_free);

std::optional<Pkcs12Bundle> readPkcs12(const Input& data, const std::string& passphrase) {
  const Owned<PKCS12> bundle(d2i_PKCS12_bio(data.reader().get(), nullptr));
  EVP_PKEY* key = nullptr;
  X509* certificate = nullptr;
  STACK_OF(X509)* others = nullptr;
  if (!bundle || PKCS12_parse(bundle.get(), passphrase.c_str(), &key, &certificate, &others) != 1) return std::nullopt;
  ERR_clear_error();
  return Pkcs12Bundle{Owned<EVP_PKEY>(key), Owned<X509>(certificate), Owned<STACK_OF(X509)>(others)};
}

Array* wrapCertificates(const STACK_OF(X509) * certificates) {
  Array* list = Array::create();
  for (int i = 0; i < sk_X509_num(certificates); i++) appendElement(list, wrap(share(sk_X509_value(certificates, i))));
  return list;
}

namespace {

constexpr unsigned long kLineByLine =
    ASN1_STRFLGS_ESC_2253 | ASN1_STRFLGS_ESC_CTRL | ASN1_STRFLGS_UTF8_CONVERT | XN_FLAG_SEP_MULTILINE | XN_FLAG_FN_SN;
constexpr unsigned long kRfc2253InUtf8 = XN_FLAG_RFC2253 & ~ASN1_STRFLGS_ESC_MSB & ~ASN1_STRFLGS_ESC_CTRL;

std::span<const uint8_t> spanOf(const ASN1_STRING* text) {
  return {ASN1_STRING_get0_data(text), static_cast<size_t>(ASN1_STRING_length(text))};
}

Value identifierOf(const ASN1_OBJECT* object, bool isNumeric = true) {
  std::string text(std::max(OBJ_obj2txt(nullptr, 0, object, isNumeric), 0), '\0');
  OBJ_obj2txt(text.data(), static_cast<int>(text.size()) + 1, object, isNumeric);
  return String::fromUtf8(text);
}

Value printName(const X509_NAME* name, unsigned long flags) {
  const Owned<BIO> out = memoryWriter();
  return X509_NAME_print_ex(out.get(), name, 0, flags) > 0 ? textIn(out.get()) : Value::undefined();
}

Value utf8Of(const ASN1_STRING* text) {
  unsigned char* bytes = nullptr;
  const int size = ASN1_STRING_to_UTF8(&bytes, text);
  if (size < 0) return Value::undefined();
  String* string = String::fromUtf8({reinterpret_cast<char*>(bytes), static_cast<size_t>(size)});
  OPENSSL_free(bytes);
  return string;
}

Result<Value> describeName(const X509_NAME* name) {
  Array* entries = Array::create();
  for (int i = 0; i < X509_NAME_entry_count(name); i++) {
    const X509_NAME_ENTRY* entry = X509_NAME_get_entry(name, i);
    const ASN1_OBJECT* type = X509_NAME_ENTRY_get_object(entry);
    const int nid = OBJ_obj2nid(type);
    appendElement(entries, record({{"oid", identifierOf(type)},
                                   {"name", nid == NID_undef ? identifierOf(type) : stringOrUndefined(OBJ_nid2sn(nid))},
                                   {"value", utf8Of(X509_NAME_ENTRY_get_data(entry))},
                                   {"set", Value::int32(X509_NAME_ENTRY_set(entry))}}));
  }
  return record(
      {{"text", printName(name, kLineByLine)}, {"entries", entries}, {"raw", TRY(encoded(i2d_X509_NAME, name))}});
}

/// [kind, value, for an `othername` its type, whether the value may hold any Unicode]. An address is its bytes.
Result<Value> describeGeneralName(const GENERAL_NAME* name) {
  const auto named = [](const char* kind, Value value = {}, Value type = {}, bool isUnicode = false) {
    return arrayOf({String::fromLatin1(kind), value, type, Value::boolean(isUnicode)});
  };
  switch (name->type) {
    case GEN_DNS: return named("DNS", String::create(spanOf(name->d.dNSName)));
    case GEN_EMAIL: return named("email", String::create(spanOf(name->d.rfc822Name)));
    case GEN_URI: return named("URI", String::create(spanOf(name->d.uniformResourceIdentifier)));
    case GEN_IPADD: return named("IP Address", TRY(toValue(spanOf(name->d.iPAddress))));
    case GEN_DIRNAME: return named("DirName", printName(name->d.directoryName, kRfc2253InUtf8), {}, true);
    case GEN_RID: return named("Registered ID", identifierOf(name->d.registeredID));
    case GEN_OTHERNAME: {
      const ASN1_TYPE* value = name->d.otherName->value;
      const bool isUnicode = value->type == V_ASN1_UTF8STRING;
      if (!isUnicode && value->type != V_ASN1_IA5STRING) return named("othername");
      const Value text = isUnicode ? utf8Of(value->value.utf8string) : String::create(spanOf(value->value.ia5string));
      return named("othername", text, identifierOf(name->d.otherName->type_id), isUnicode);
    }
    default: return named(name->type == GEN_X400 ? "X400Name" : "EdiPartyName");
  }
}

/// An array made of the list in one extension; undefined if the certificate lacks it.
template <class List, class Item>
Result<Value> describeList(const X509* certificate, int nid, Result<Value> (*describe)(const Item*)) {
  const Owned<List> list(static_cast<List*>(X509_get_ext_d2i(certificate, nid, nullptr, nullptr)));
  if (!list) return Value::undefined();
  const auto* stack = reinterpret_cast<const OPENSSL_STACK*>(list.get());
  Array* items = Array::create();
  for (int i = 0; i < OPENSSL_sk_num(stack); i++) {
    appendElement(items, TRY(describe(static_cast<const Item*>(OPENSSL_sk_value(stack, i)))));
  }
  return items;
}

Result<Value> describeAccess(const ACCESS_DESCRIPTION* access) {
  return arrayOf({identifierOf(access->method, false), TRY(describeGeneralName(access->location))});
}
Result<Value> describeUsage(const ASN1_OBJECT* usage) { return identifierOf(usage); }

Result<Value> describeExtensions(const X509* certificate) {
  Array* list = Array::create();
  for (int i = 0; i < X509_get_ext_count(certificate); i++) {
    X509_EXTENSION* extension = X509_get_ext(certificate, i);
    appendElement(list, record({{"oid", identifierOf(X509_EXTENSION_get_object(extension))},
                                {"critical", Value::boolean(X509_EXTENSION_get_critical(extension) == 1)},
                                {"value", TRY(toValue(spanOf(X509_EXTENSION_get_data(extension))))}}));
  }
  return list;
}

/// [as text, in seconds].
Value describeTime(const ASN1_TIME* time) {
  const Owned<BIO> out = memoryWriter();
  ASN1_TIME_print(out.get(), time);
  tm fields{};
  const bool isValid = ASN1_TIME_to_tm(time, &fields) == 1;
  return arrayOf({textIn(out.get()), isValid ? Value::number(timegm(&fields)) : Value::undefined()});
}

Value serialNumberOf(const X509* certificate) {
  char* digits = BN_bn2hex(Owned<BIGNUM>(ASN1_INTEGER_to_BN(X509_get0_serialNumber(certificate), nullptr)).get());
  const Value text = stringOrUndefined(digits);
  OPENSSL_free(digits);
  return text;
}

}  // namespace

/// (PEM or DER)
CRYPTO_NATIVE(readCertificate) {
  const Input data(args[0]);
  Owned<X509> certificate(PEM_read_bio_X509_AUX(data.reader().get(), nullptr, givePassphrase, nullptr));
  if (certificate) return wrap(std::move(certificate));
  const Failure asPem("Failed to parse certificate");
  const uint8_t* bytes = data.data();
  certificate.reset(d2i_X509(nullptr, &bytes, data.length()));
  ERR_clear_error();
  if (!certificate) return asPem.raise();
  return wrap(std::move(certificate));
}

CRYPTO_NATIVE(certificateBytes) { return encoded(i2d_X509, unwrap<X509>(args[0])); }

CRYPTO_NATIVE(describeCertificate) {
  const ErrorScope scope;
  auto* certificate = unwrap<X509>(args[0]);
  const X509_ALGOR* algorithm = nullptr;
  X509_get0_signature(nullptr, &algorithm, certificate);
  const int nid = X509_get_signature_nid(certificate);
  return record({
      {"subject", TRY(describeName(X509_get_subject_name(certificate)))},
      {"issuer", TRY(describeName(X509_get_issuer_name(certificate)))},
      {"altNames", TRY(describeList<GENERAL_NAMES>(certificate, NID_subject_alt_name, describeGeneralName))},
      {"access", TRY(describeList<AUTHORITY_INFO_ACCESS>(certificate, NID_info_access, describeAccess))},
      {"usages", TRY(describeList<EXTENDED_KEY_USAGE>(certificate, NID_ext_key_usage, describeUsage))},
      {"extensions", TRY(describeExtensions(certificate))},
      {"from", describeTime(X509_get0_notBefore(certificate))},
      {"to", describeTime(X509_get0_notAfter(certificate))},
      {"serialNumber", serialNumberOf(certificate)},
      {"version", Value::number(X509_get_version(certificate) + 1)},
      {"algorithm", stringOrUndefined(nid != NID_undef ? OBJ_nid2ln(nid) : nullptr)},
      {"algorithmOid", identifierOf(algorithm->algorithm)},
      {"isAuthority", Value::boolean(X509_check_ca(certificate) == 1)},
      {"keyInfo", TRY(encoded(i2d_X509_PUBKEY, X509_get_X509_PUBKEY(certificate)))},
  });
}

CRYPTO_NATIVE(certificateKey) {
  Owned<EVP_PKEY> key(X509_get_pubkey(unwrap<X509>(args[0])));
  if (!key) return fail("Failed to get public key");
  return wrap(std::move(key));
}

/// (certificate, "host", "email" or "ip", name, X509_CHECK flags): what matched, or undefined; null for a malformed
/// name.
CRYPTO_NATIVE(matchCertificate) {
  const ErrorScope scope;
  auto* certificate = unwrap<X509>(args[0]);
  const std::string kind = textOf(args[1]);
  const std::string name = textOf(args[2]);
  const int flags = intOf(args[3]);
  if (name.find('\0') != std::string::npos) return Value::null();
  char* matched = nullptr;
  const int answer = kind == "host"    ? X509_check_host(certificate, name.data(), name.size(), flags, &matched)
                     : kind == "email" ? X509_check_email(certificate, name.data(), name.size(), flags)
                                       : X509_check_ip_asc(certificate, name.c_str(), flags);
  const Value found = matched != nullptr ? stringOrUndefined(matched) : args[2];
  OPENSSL_free(matched);
  return answer == 1 ? found : answer == 0 ? Value::undefined() : Value::null();
}

/// (certificate, issuer)
CRYPTO_NATIVE(isIssuedBy) {
  const ErrorScope scope;
  return toValue(X509_check_issued(unwrap<X509>(args[1]), unwrap<X509>(args[0])) == X509_V_OK);
}

/// (certificate, key)
CRYPTO_NATIVE(isSignedBy) {
  const ErrorScope scope;
  return toValue(X509_verify(unwrap<X509>(args[0]), unwrap<EVP_PKEY>(args[1])) == 1);
}

/// (bytes, passphrase): [key, certificate, the other certificates].
CRYPTO_NATIVE(readBundle) {
  std::optional<Pkcs12Bundle> bundle = readPkcs12(Input(args[0]), textOf(args[1]));
  if (!bundle) return fail("Unable to load PFX certificate");
  return arrayOf(
      {wrap(std::move(bundle->key)), wrap(std::move(bundle->certificate)), wrapCertificates(bundle->others.get())});
}

/// (base64): [key, challenge, whether the signature is right], or undefined.
CRYPTO_NATIVE(readSpkac) {
  const ErrorScope scope;
  const Input text(args[0]);
  const Owned<NETSCAPE_SPKI> spkac(text.size() > 0 ? NETSCAPE_SPKI_b64_decode(text.chars(), text.length()) : nullptr);
  Owned<EVP_PKEY> key(spkac ? NETSCAPE_SPKI_get_pubkey(spkac.get()) : nullptr);
  if (!key) return Value::undefined();
  const bool isSigned = NETSCAPE_SPKI_verify(spkac.get(), key.get()) == 1;
  return arrayOf({wrap(std::move(key)), utf8Of(spkac->spkac->challenge), Value::boolean(isSigned)});
}

}  // namespace jsnap

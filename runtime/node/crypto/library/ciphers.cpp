// Symmetric ciphers. The rules of their modes, such as which tags are long enough, are in cipher.js.
#include "runtime/node/crypto/library/openssl.h"

namespace jsnap {

RELEASED_BY(EVP_CIPHER_CTX, EVP_CIPHER_CTX_free);

const EVP_CIPHER* findCipher(const std::string& name) {
  return findAlgorithm(name, EVP_CIPHER_fetch, EVP_get_cipherbyname, EVP_CIPHER_get0_name);
}

namespace {

/// Key wrapping adds up to two blocks.
constexpr size_t kMostGrowth = 2 * EVP_MAX_BLOCK_LENGTH;

const char* modeOf(const EVP_CIPHER* cipher) {
  switch (EVP_CIPHER_get_mode(cipher)) {
    case EVP_CIPH_CBC_MODE: return "cbc";
    case EVP_CIPH_CCM_MODE: return "ccm";
    case EVP_CIPH_CFB_MODE: return "cfb";
    case EVP_CIPH_CTR_MODE: return "ctr";
    case EVP_CIPH_ECB_MODE: return "ecb";
    case EVP_CIPH_GCM_MODE: return "gcm";
    case EVP_CIPH_OCB_MODE: return "ocb";
    case EVP_CIPH_OFB_MODE: return "ofb";
    case EVP_CIPH_SIV_MODE: return "siv";
    case EVP_CIPH_WRAP_MODE: return "wrap";
    case EVP_CIPH_XTS_MODE: return "xts";
    default: return "stream";
  }
}

bool control(EVP_CIPHER_CTX* context, int request, int size, const uint8_t* bytes) {
  return EVP_CIPHER_CTX_ctrl(context, request, size, const_cast<uint8_t*>(bytes)) > 0;
}

/// The arguments (name, isEncrypting, key, iv, the length of a tag or zero).
struct Setup {
  Setup(Args args, Value request)
      : cipher(findCipher(textOf(args[0]))),
        isEncrypting(args[1].isTrue()),
        key(args[2], request),
        iv(args[3], request),
        tagLength(intOf(args[4])) {}

  Outcome<Owned<EVP_CIPHER_CTX>> start(const OSSL_PARAM* parameters) const {
    Owned<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new());
    EVP_CIPHER_CTX_set_flags(context.get(), EVP_CIPHER_CTX_FLAG_WRAP_ALLOW);
    if (EVP_CipherInit_ex2(context.get(), cipher, nullptr, nullptr, isEncrypting, nullptr) != 1) {
      return Failure("Failed to initialize cipher");
    }
    const int mode = EVP_CIPHER_get_mode(cipher);
    // The length that OpenSSL reports for a CCM nonce is not the one that it uses unless told.
    const bool isUsualLength = iv.length() == EVP_CIPHER_get_iv_length(cipher) && mode != EVP_CIPH_CCM_MODE;
    if (!isUsualLength && !(tagLength > 0 && control(context.get(), EVP_CTRL_AEAD_SET_IVLEN, iv.length(), nullptr))) {
      return Failure("Invalid initialization vector", "ERR_CRYPTO_INVALID_IV", ErrorType::TypeError);
    }
    if ((mode == EVP_CIPH_CCM_MODE || mode == EVP_CIPH_OCB_MODE) &&
        !control(context.get(), EVP_CTRL_AEAD_SET_TAG, tagLength, nullptr)) {
      return Failure("Invalid authentication tag length", "ERR_CRYPTO_INVALID_AUTH_TAG", ErrorType::TypeError);
    }
    if (key.length() != EVP_CIPHER_get_key_length(cipher) &&
        EVP_CIPHER_CTX_set_key_length(context.get(), key.length()) != 1) {
      return Failure("Invalid key length", "ERR_CRYPTO_INVALID_KEYLEN", ErrorType::RangeError);
    }
    if (EVP_CipherInit_ex2(context.get(), nullptr, key.data(), iv.data(), isEncrypting, parameters) != 1) {
      return Failure("Failed to initialize cipher");
    }
    return context;
  }

  const EVP_CIPHER* cipher;
  bool isEncrypting;
  Input key;
  Input iv;
  int tagLength;
};

bool addAssociatedData(EVP_CIPHER_CTX* context, const Input& data) {
  int size = 0;
  return EVP_CipherUpdate(context, nullptr, &size, data.data(), data.length()) == 1;
}

/// A whole message, whose tag follows the ciphertext.
Outcome<Octets> transform(const Setup& setup, const Input& data, const Input& associated) {
  auto started = setup.start(nullptr);
  if (auto* failure = std::get_if<Failure>(&started)) return std::move(*failure);
  EVP_CIPHER_CTX* context = std::get_if<0>(&started)->get();
  const int tagLength = setup.tagLength;
  const int length = data.length() - (setup.isEncrypting ? 0 : tagLength);
  Octets out(data.size() + kMostGrowth);
  int body = 0;
  int tail = 0;
  const bool isDone = (tagLength == 0 || setup.isEncrypting ||
                       control(context, EVP_CTRL_AEAD_SET_TAG, tagLength, data.data() + length)) &&
                      (associated.size() == 0 || addAssociatedData(context, associated)) &&
                      EVP_CipherUpdate(context, out.data(), &body, data.data(), length) == 1 &&
                      EVP_CipherFinal_ex(context, out.data() + body, &tail) == 1 &&
                      (tagLength == 0 || !setup.isEncrypting ||
                       control(context, EVP_CTRL_AEAD_GET_TAG, tagLength, out.data() + body + tail));
  if (!isDone) return Failure("Cipher job failed");
  out.resize(size_t{0} + body + tail + (setup.isEncrypting ? tagLength : 0));
  return out;
}

}  // namespace

PURE_CRYPTO_NATIVE(cipherNames) {
  Array* names = Array::create();
  EVP_CIPHER_do_all_sorted([](const EVP_CIPHER*, const char* name, const char*, void* list) { appendName(name, list); },
                           names);
  EVP_CIPHER_do_all_provided(
      nullptr, [](EVP_CIPHER* cipher, void* list) { EVP_CIPHER_names_do_all(cipher, appendName, list); }, names);
  return names;
}

/// (a name or a NID)
PURE_CRYPTO_NATIVE(describeCipher) {
  const ErrorScope scope;
  const char* shortName = args[0].isNumber() ? OBJ_nid2sn(intOf(args[0])) : nullptr;
  const EVP_CIPHER* cipher = findCipher(shortName != nullptr ? shortName : textOf(args[0]));
  if (cipher == nullptr || EVP_CIPHER_get_key_length(cipher) == 0) return Value::undefined();
  const int nid = EVP_CIPHER_get_nid(cipher);
  return record({{"mode", String::fromLatin1(modeOf(cipher))},
                 {"name", String::fromUtf8(nid != NID_undef ? OBJ_nid2sn(nid) : EVP_CIPHER_get0_name(cipher))},
                 {"nid", Value::int32(nid)},
                 {"keyLength", Value::int32(EVP_CIPHER_get_key_length(cipher))},
                 {"blockSize", Value::int32(EVP_CIPHER_get_block_size(cipher))},
                 {"ivLength", Value::int32(EVP_CIPHER_get_iv_length(cipher))}});
}

/// (a Setup, parameters)
CRYPTO_NATIVE(cipherOpen) {
  auto started = Setup(args, Value::undefined()).start(Parameters(args[5]).get());
  if (const auto* failure = std::get_if<Failure>(&started)) return failure->raise();
  return wrap(std::move(*std::get_if<0>(&started)));
}

/// (a Setup, data, associated data, request)
CRYPTO_NATIVE(cipherOnce) {
  return compute(args[7], [setup = Setup(args, args[7]), data = Input(args[5], args[7]),
                           associated = Input(args[6], args[7])] { return transform(setup, data, associated); });
}

CRYPTO_NATIVE(cipherUpdate) {
  auto* context = unwrap<EVP_CIPHER_CTX>(args[0]);
  const Input data(args[1]);
  const bool keepsSize = EVP_CIPHER_CTX_get_block_size(context) == 1;
  // Where the size is known, the result is written in place.
  ArrayBuffer* exact = keepsSize && data.size() > 0 ? TRY(ArrayBuffer::create(data.size())) : nullptr;
  Octets spare(exact != nullptr ? 0 : data.size() + kMostGrowth);
  uint8_t* out = exact != nullptr ? exact->bytes().data() : spare.data();
  int size = 0;
  if (data.size() > INT_MAX - kMostGrowth || EVP_CipherUpdate(context, out, &size, data.data(), data.length()) != 1) {
    return fail("Trying to add data in unsupported state");
  }
  if (exact != nullptr && size == data.length()) return exact;
  return toValue(std::span(out, size));
}

/// (cipher, the length of the tag to get or zero, the message of a failure): [the last bytes, the tag]. It ends the
/// cipher.
CRYPTO_NATIVE(cipherFinish) {
  const auto context = NativeObject<Owned<EVP_CIPHER_CTX>>::take(args[0]);
  std::pair<Octets, Octets> out(kMostGrowth, intOf(args[1]));
  int size = 0;
  if (EVP_CipherFinal_ex(context->get(), out.first.data(), &size) != 1 ||
      (!out.second.empty() && !control(context->get(), EVP_CTRL_AEAD_GET_TAG, intOf(args[1]), out.second.data()))) {
    return fail(textOf(args[2]).c_str());
  }
  out.first.resize(size);
  return toValue(out);
}

/// (cipher, associated data, for CCM the length of the message). This and the next say whether it was taken.
CRYPTO_NATIVE(cipherAssociate) {
  const ErrorScope scope;
  auto* context = unwrap<EVP_CIPHER_CTX>(args[0]);
  int size = 0;
  if (args[2].isNumber() && EVP_CipherUpdate(context, nullptr, &size, nullptr, intOf(args[2])) != 1)
    return toValue(false);
  return toValue(addAssociatedData(context, Input(args[1])));
}

CRYPTO_NATIVE(cipherSetTag) {
  const ErrorScope scope;
  const Input tag(args[1]);
  return toValue(control(unwrap<EVP_CIPHER_CTX>(args[0]), EVP_CTRL_AEAD_SET_TAG, tag.length(), tag.data()));
}

CRYPTO_NATIVE(cipherSetPadding) {
  const ErrorScope scope;
  EVP_CIPHER_CTX_set_padding(unwrap<EVP_CIPHER_CTX>(args[0]), args[1].isTrue());
  return Value::undefined();
}

}  // namespace jsnap

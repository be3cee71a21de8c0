// Primes, Diffie-Hellman groups and points of curves, as big-endian bytes.
// Only OpenSSL's older interface takes any group, however small, as the DiffieHellman class does.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/dh.h>
#include <openssl/ec.h>

#include "runtime/node/crypto/library/openssl.h"

namespace jsnap {

RELEASED_BY(DH, DH_free);
RELEASED_BY(EC_GROUP, EC_GROUP_free);
RELEASED_BY(EC_POINT, EC_POINT_free);

int findCurve(const std::string& name) {
  const int nid = EC_curve_nist2nid(name.c_str());
  return nid != NID_undef ? nid : OBJ_sn2nid(name.c_str());
}

namespace {

Owned<BIGNUM> numberOrNull(Value bytes) { return bytes.isUndefined() ? nullptr : Input(bytes).number(); }

/// Of the arguments (prime, generator, private key or undefined).
Owned<DH> groupOf(Args args) {
  Owned<DH> group(DH_new());
  DH_set0_pqg(group.get(), Input(args[0]).number().release(), nullptr, Input(args[1]).number().release());
  DH_set0_key(group.get(), nullptr, numberOrNull(args[2]).release());
  return group;
}

Thrown refusePublicKey(const DH* group, const BIGNUM* key) {
  int faults = 0;
  const Failure other("Failed to compute shared secret", "ERR_CRYPTO_OPERATION_FAILED");
  DH_check_pub_key(group, key, &faults);
  ERR_clear_error();
  if ((faults & (DH_CHECK_PUBKEY_TOO_SMALL | DH_CHECK_PUBKEY_TOO_LARGE)) == 0) return other.raise();
  return fail((faults & DH_CHECK_PUBKEY_TOO_SMALL) != 0 ? "Supplied key is too small" : "Supplied key is too large",
              "ERR_CRYPTO_INVALID_KEYLEN", ErrorType::RangeError);
}

}  // namespace

/// (bits, isSafe, add or undefined, rem or undefined, request)
CRYPTO_NATIVE(generatePrime) {
  return compute(args[4],
                 [bits = intOf(args[0]), isSafe = args[1].isTrue(), add = numberOrNull(args[2]),
                  rem = numberOrNull(args[3])]() -> Outcome<Octets> {
                   const Owned<BIGNUM> prime(BN_new());
                   if (BN_generate_prime_ex(prime.get(), bits, isSafe, add.get(), rem.get(), nullptr) != 1)
                     return Failure("could not generate prime");
                   return bytesOfNumber(prime.get());
                 });
}

/// (candidate, request)
CRYPTO_NATIVE(isPrime) {
  Owned<BIGNUM> candidate = Input(args[0]).number();
  if (!candidate) return fail("BignumPointer");
  return compute(args[1], [candidate = std::move(candidate)]() -> Outcome<bool> {
    const int answer = BN_check_prime(candidate.get(), nullptr, nullptr);
    if (answer < 0) return Failure("The test of primality failed");
    return answer == 1;
  });
}

/// (the bits of one of the primes of RFC 2409 and RFC 3526)
PURE_CRYPTO_NATIVE(knownPrime) {
  for (const auto make :
       {BN_get_rfc2409_prime_768, BN_get_rfc2409_prime_1024, BN_get_rfc3526_prime_1536, BN_get_rfc3526_prime_2048,
        BN_get_rfc3526_prime_3072, BN_get_rfc3526_prime_4096, BN_get_rfc3526_prime_6144, BN_get_rfc3526_prime_8192}) {
    const Owned<BIGNUM> prime(make(nullptr));
    if (BN_num_bits(prime.get()) == intOf(args[0])) return toValue(bytesOfNumber(prime.get()));
  }
  return Value::undefined();
}

/// (bits, generator): a prime.
CRYPTO_NATIVE(generateGroup) {
  const Owned<DH> group(DH_new());
  if (DH_generate_parameters_ex(group.get(), intOf(args[0]), intOf(args[1]), nullptr) != 1)
    return fail("Invalid DH parameters");
  return toValue(bytesOfNumber(DH_get0_p(group.get())));
}

/// (prime, generator): the DH_CHECK flags.
CRYPTO_NATIVE(checkGroup) {
  const ErrorScope scope;
  int faults = 0;
  return Value::int32(DH_check(groupOf(args).get(), &faults) == 1 || faults != 0 ? faults
                                                                                 : DH_UNABLE_TO_CHECK_GENERATOR);
}

/// (prime, generator, private key or undefined): [private key, public key].
CRYPTO_NATIVE(generateInGroup) {
  const Owned<DH> group = groupOf(args);
  if (DH_generate_key(group.get()) != 1) return fail("Key generation failed", "ERR_CRYPTO_OPERATION_FAILED");
  return toValue({bytesOfNumber(DH_get0_priv_key(group.get())),
                  bytesOfNumber(DH_get0_pub_key(group.get()), DH_size(group.get()))});
}

/// (prime, generator, private key, the other party's public key)
CRYPTO_NATIVE(agreeInGroup) {
  const ErrorScope scope;
  const Owned<DH> group = groupOf(args);
  const Owned<BIGNUM> peer = Input(args[3]).number();
  Octets secret(DH_size(group.get()));
  int faults = 0;
  if (DH_check_pub_key(group.get(), peer.get(), &faults) != 1 || faults != 0 ||
      DH_compute_key_padded(secret.data(), peer.get(), group.get()) < 0) {
    return refusePublicKey(group.get(), peer.get());
  }
  return toValue(secret);
}

PURE_CRYPTO_NATIVE(curveNames) {
  std::vector<EC_builtin_curve> curves(EC_get_builtin_curves(nullptr, 0));
  EC_get_builtin_curves(curves.data(), curves.size());
  Array* names = Array::create();
  for (const EC_builtin_curve& curve : curves) appendName(OBJ_nid2sn(curve.nid), names);
  return names;
}

/// (name): undefined if there is no such curve.
PURE_CRYPTO_NATIVE(describeCurve) {
  const ErrorScope scope;
  const int nid = findCurve(textOf(args[0]));
  const Owned<EC_GROUP> group(EC_GROUP_new_by_curve_name(nid));
  if (!group) return Value::undefined();
  return record({{"name", String::fromUtf8(OBJ_nid2sn(nid))},
                 {"nistName", stringOrUndefined(EC_curve_nid2nist(nid))},
                 {"fieldSize", Value::int32((EC_GROUP_get_degree(group.get()) + 7) / 8)},
                 {"orderSize", Value::int32((EC_GROUP_order_bits(group.get()) + 7) / 8)}});
}

/// (curve, a point or with `true` a private key, that flag, the form to write): undefined if it is not of the curve.
PURE_CRYPTO_NATIVE(curvePoint) {
  const ErrorScope scope;
  const Owned<EC_GROUP> group(EC_GROUP_new_by_curve_name(findCurve(textOf(args[0]))));
  const Owned<EC_POINT> point(EC_POINT_new(group.get()));
  const Input given(args[1]);
  if (args[2].isTrue()) {
    const Owned<BIGNUM> scalar = given.number();
    if (!scalar || BN_is_zero(scalar.get()) || BN_cmp(scalar.get(), EC_GROUP_get0_order(group.get())) >= 0 ||
        EC_POINT_mul(group.get(), point.get(), scalar.get(), nullptr, nullptr, nullptr) != 1) {
      return Value::undefined();
    }
  } else if (EC_POINT_oct2point(group.get(), point.get(), given.data(), given.size(), nullptr) != 1) {
    return Value::undefined();
  }
  const auto form = static_cast<point_conversion_form_t>(intOf(args[3]));
  Octets bytes(EC_POINT_point2oct(group.get(), point.get(), form, nullptr, 0, nullptr));
  EC_POINT_point2oct(group.get(), point.get(), form, bytes.data(), bytes.size(), nullptr);
  return toValue(bytes);
}

}  // namespace jsnap

// The parts of node:crypto that need no library: randomness from the kernel, and comparison in constant time.
#include <openssl/opensslv.h>
#include <sys/mman.h>
#include <sys/random.h>

#include <cstring>
#include <memory>
#include <vector>

#include "runtime/node/base/native-state.h"
#include "runtime/node/loop/loop.h"

namespace jsnap {
namespace {

void fillFromKernel(ByteSpan rest) {
  while (!rest.empty()) {
    const ssize_t count = getrandom(rest.data(), rest.size(), 0);
    CHECK(count >= 0 || errno == EINTR);
    if (count > 0) rest = rest.subspan(count);
  }
}

/// Bytes drawn ahead, which spare small requests a system call. They lie outside the heap, so no snapshot has them, in
/// a page that a forked child finds zeroed.
class Reserve {
 public:
  static constexpr size_t kLargestRequest = 256;

  ~Reserve() {
    if (page_ != nullptr) munmap(page_, sizeof(Page));
  }

  void take(ByteSpan out) {
    if (page_ == nullptr && !mapPage()) return fillFromKernel(out);
    if (page_->left < out.size()) {
      fillFromKernel(page_->bytes);
      page_->left = sizeof page_->bytes;
    }
    page_->left -= out.size();
    std::memcpy(out.data(), page_->bytes + page_->left, out.size());
    explicit_bzero(page_->bytes + page_->left, out.size());
  }

 private:
  struct Page {
    size_t left;
    uint8_t bytes[4096 - 64];
  };

  bool mapPage() {
    void* page = mmap(nullptr, sizeof(Page), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) return false;
    if (madvise(page, sizeof(Page), MADV_WIPEONFORK) == 0) page_ = static_cast<Page*>(page);
    if (page_ == nullptr) munmap(page, sizeof(Page));
    return page_ != nullptr;
  }

  Page* page_ = nullptr;
};

void fillRandomly(ByteSpan out) {
  static thread_local Reserve reserve;
  out.size() <= Reserve::kLargestRequest ? reserve.take(out) : fillFromKernel(out);
}

}  // namespace

// (bytes, a request or undefined). The pool fills bytes of its own, since the program may detach these meanwhile.
NATIVE(fillRandom, "$fillRandom", 2, kLooks) {
  if (args[1].isUndefined()) {
    fillRandomly(bytesIn(args[0]));
    return args[0];
  }
  const auto draw = [size = bytesIn(args[0]).size()] {
    std::vector<uint8_t> bytes(size);
    fillFromKernel(bytes);
    return bytes;
  };
  return perform(args[1], draw, [target = std::make_unique<Persistent>(args[0])](const std::vector<uint8_t>& bytes) {
    const ByteSpan out = bytesIn(target->get());
    std::copy_n(bytes.begin(), std::min(bytes.size(), out.size()), out.begin());
    return Result<Value>(target->get());
  });
}

// (undefined for version 4, or the time in milliseconds for version 7), by RFC 9562.
NATIVE(randomUuid, "$randomUuid", 1, kLooks) {
  static constexpr char kHexDigits[] = "0123456789abcdef";
  uint8_t bytes[16];
  fillRandomly(bytes);
  for (int i = 0; i < 6 && args[0].isNumber(); i++) bytes[i] = int64Of(args[0]) >> (40 - 8 * i);
  bytes[6] = (bytes[6] & 0x0f) | (args[0].isNumber() ? 0x70 : 0x40);
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  String* text = String::createUninitialized(36, false);
  char* out = text->mutableChars<char>();
#pragma clang loop unroll(full)
  for (int i = 0; i < 16; i++) {
    if (i == 4 || i == 6 || i == 8 || i == 10) *out++ = '-';
    *out++ = kHexDigits[bytes[i] >> 4];
    *out++ = kHexDigits[bytes[i] & 15];
  }
  return text;
}

// The two have the same length.
NATIVE(equalInConstantTime, "$equalInConstantTime", 2, kPure) {
  const ByteSpan left = bytesIn(args[0]);
  const volatile uint8_t* right = bytesIn(args[1]).data();
  uint8_t difference = 0;
  for (size_t i = 0; i < left.size(); i++) difference |= left[i] ^ right[i];
  return Value::boolean(difference == 0);
}

// The look before a job goes to the thread pool, for natives whose synchronous form is none.
NATIVE(usePool, "$usePool", 0, kLooks) { return Value::undefined(); }

NATIVE(opensslVersion, "$opensslVersion", 0, kPure) { return String::fromLatin1(OPENSSL_VERSION_STR); }

}  // namespace jsnap

// The legacy encodings of TextDecoder.
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include "runtime/builtins/binary/array-buffer.h"
#include "runtime/builtins/intl/library/icu-support.h"

namespace jsnap {
namespace {

/// ICU's own substitute is U+001A for a single byte in some encodings.
void replaceBadBytes(const void* /*context*/, UConverterToUnicodeArgs* conversion, const char* /*bytes*/,
                     int32_t /*length*/, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(conversion, u"\ufffd", 1, 0, status);
}

}  // namespace

/// (bytes, encoding, more, fatal) gives the text, or undefined if it is refused, and how many bytes are left over.
NATIVE(decodeText, "decodeText", 4, kPure) {
  const ByteSpan bytes = bytesOf(args[0].as<TypedArray>());
  if (bytes.size() > String::kMaxLength) return throwRangeError("Invalid string length");
  UErrorCode status = U_ZERO_ERROR;
  UConverter* converter = ucnv_open(args[1].asString()->toUtf8().c_str(), &status);
  if (U_FAILURE(status)) return throwRangeError("The \"%\" encoding is not supported", {args[1]});
  if (args[3].isTrue()) {
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  } else {
    ucnv_setToUCallBack(converter, replaceBadBytes, nullptr, nullptr, nullptr, &status);
  }
  // None of these encodings makes more code units than it has bytes.
  std::u16string text(bytes.size(), u'\0');
  char16_t* out = text.data();
  const auto* in = reinterpret_cast<const char*>(bytes.data());
  const auto flush = static_cast<UBool>(!args[2].isTrue());
  ucnv_toUnicode(converter, &out, out + text.size(), &in, in + bytes.size(), nullptr, flush, &status);
  const int32_t pending = ucnv_toUCountPending(converter, &status);
  ucnv_close(converter);
  const Value result[] = {U_FAILURE(status) ? Value::undefined() : String::create(WideSpan(text.data(), out)),
                          Value::int32(pending)};
  return Array::create(result);
}

}  // namespace jsnap

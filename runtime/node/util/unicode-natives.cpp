// What Node's modules ask of ICU: character widths, international domain names and legacy encodings.
#include "runtime/base/icu.h"
// ICU's own headers come after ours.
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/uidna.h>

#include "runtime/builtins/binary/array-buffer.h"
#include "runtime/interpreter/native.h"
#include "runtime/objects/array.h"

namespace jsnap {
namespace {

int columnsOf(UChar32 c) {
  constexpr UChar32 kSoftHyphen = 0xAD;
  constexpr UChar32 kFirstCombiningMark = 0x300;
  if (c < kFirstCombiningMark) return c >= ' ' && (c < 0x7F || c > 0x9F);
  const auto width = ICU(u_getIntPropertyValue)(c, UCHAR_EAST_ASIAN_WIDTH);
  if (width == U_EA_FULLWIDTH || width == U_EA_WIDE) return 2;
  if (ICU(u_hasBinaryProperty)(c, UCHAR_EMOJI_PRESENTATION) != 0) return 2;
  constexpr uint32_t kInvisible = U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK;
  return c == kSoftHyphen || (U_MASK(ICU(u_charType)(c)) & kInvisible) == 0;
}

}  // namespace

NATIVE(columnsOfCodePoint, "$columnsOf", 1, kPure) {
  return Value::int32(columnsOf(static_cast<UChar32>(args[0].asNumber())));
}

/// The URL Standard's "domain to ASCII"; undefined for a failure.
NATIVE(domainToAscii, "$domainToAscii", 1, kPure) {
  constexpr uint32_t kOptions = UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII;
  constexpr uint32_t kTolerated = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                  UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                  UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  const std::u16string domain = args[0].asString()->toUtf16();
  UErrorCode status = U_ZERO_ERROR;
  UIDNA* idna = ICU(uidna_openUTS46)(kOptions, &status);
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  std::u16string ascii;
  const auto convert = [&] {
    status = U_ZERO_ERROR;
    return ICU(uidna_nameToASCII)(idna, domain.data(), static_cast<int32_t>(domain.size()), ascii.data(),
                                  static_cast<int32_t>(ascii.size()), &info, &status);
  };
  ascii.resize(convert());
  convert();
  ICU(uidna_close)(idna);
  if (U_FAILURE(status) || (info.errors & ~kTolerated) != 0) return Value::undefined();
  return String::create(WideSpan(ascii));
}

/// (bytes, encoding, more, fatal) gives the text, or undefined if it is refused, and how many bytes are left over.
NATIVE(decodeWithIcu, "$decodeWithIcu", 4, kPure) {
  const ByteSpan bytes = bytesOf(args[0].as<TypedArray>());
  if (bytes.size() > String::kMaxLength) return throwRangeError("Invalid string length");
  UErrorCode status = U_ZERO_ERROR;
  UConverter* converter = ICU(ucnv_open)(args[1].asString()->toUtf8().c_str(), &status);
  if (U_FAILURE(status)) return throwRangeError("The \"%\" encoding is not supported", {args[1]});
  if (args[3].isTrue()) {
    ICU(ucnv_setToUCallBack)(converter, ICU(UCNV_TO_U_CALLBACK_STOP), nullptr, nullptr, nullptr, &status);
  }
  // None of these encodings makes more code units than it has bytes.
  std::u16string text(bytes.size(), u'\0');
  char16_t* out = text.data();
  const auto* in = reinterpret_cast<const char*>(bytes.data());
  const auto flush = static_cast<UBool>(!args[2].isTrue());
  ICU(ucnv_toUnicode)(converter, &out, out + text.size(), &in, in + bytes.size(), nullptr, flush, &status);
  const int32_t pending = ICU(ucnv_toUCountPending)(converter, &status);
  ICU(ucnv_close)(converter);
  const Value result[] = {U_FAILURE(status) ? Value::undefined() : String::create(WideSpan(text.data(), out)),
                          Value::int32(pending)};
  return Array::create(result);
}

}  // namespace jsnap

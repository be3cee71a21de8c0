// HTTP/1 messages, by llhttp. One call reads up to the end of a message and tells all that it found; see parser.js.
#include <llhttp.h>
#include <strings.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/node/base/system-calls.h"
#include "runtime/node/http/library/line-guard.h"
#include "runtime/objects/native-object.h"

#define HTTP_NATIVE(name) NATIVE(name##Native, #name, 0, ::jsnap::kLooks)

namespace jsnap {
namespace {

// Both are as in parser.js.
enum Slot : uint8_t { kEnd, kFlags, kMethodOrStatus, kTarget, kHeaders, kTrailers, kCode, kReason, kBodies };
enum Flag : uint16_t {
  kBegan = 1,
  kHead = 2,
  kComplete = 4,
  kKeepAlive = 8,
  kUpgrade = 16,
  kHasHost = 32,
  kHasExpect = 64,
  kHasLength = 128,
  kHasCoding = 256,
};
constexpr int kMinorShift = 12;
constexpr int kMajorShift = 16;

constexpr size_t kMaxChunkExtensions = 16 << 10;
/// Newer than this llhttp, which is given a method of the same grammar in its place.
constexpr std::string_view kQuery = "QUERY";
constexpr std::string_view kLikeQuery = "SEARCH";

bool isNamed(std::string_view name, std::string_view lower) {
  return name.size() == lower.size() && strncasecmp(name.data(), lower.data(), name.size()) == 0;
}

String* atomOf(std::string_view text) {
  return atomize(Latin1Span(reinterpret_cast<const uint8_t*>(text.data()), text.size()));
}

class Parser {
 public:
  Parser(bool readsResponses, size_t maxHeadSize, bool isLenient) : maxHeadSize_(maxHeadSize), isLenient_(isLenient) {
    llhttp_init(&llhttp_, readsResponses ? HTTP_RESPONSE : HTTP_REQUEST, &kSettings);
    llhttp_.data = this;
    if (isLenient) llhttp_.lenient_flags = UINT8_MAX;
  }

  /// With no input, the stream has ended.
  Array* parse(std::optional<std::string_view> input, size_t offset, bool skipsBody) {
    const Value blank[kBodies] = {};
    Array* found = found_ = Array::create(blank);
    start_ = input ? input->data() : nullptr;
    flags_ = 0;
    if (std::exchange(waitsAfterHead_, false)) {
      llhttp_.upgrade = 0;
      if (skipsBody) llhttp_.flags |= F_SKIPBODY;
    }
    const char* stop = nullptr;
    const bool hasBeenTold = failure_ && !input;
    if (input && !failure_) {
      stop = read(start_ + offset, start_ + input->size());
    } else if (!failure_ && isInMessage_) {
      noteOutcome(llhttp_finish(&llhttp_));
    }
    if (failure_ && !hasBeenTold) {
      set(kCode, String::fromLatin1(failure_->code));
      set(kReason, String::fromLatin1(failure_->reason));
      flags_ &= ~kComplete;
      stop = std::exchange(failure_->position, nullptr);
    }
    set(kEnd, Value::number(input && stop != nullptr ? std::clamp<ptrdiff_t>(stop - start_, 0, input->size()) : 0));
    set(kFlags, Value::int32(flags_));
    return found;
  }

 private:
  const char* read(const char* at, const char* end) {
    if (!isInMessage_) {
      while (at < end && queryLetters_ == 0 && (*at == '\r' || *at == '\n')) at++;
      if (at < end && isClosed_) fail("HPE_CLOSED_CONNECTION", "Data after `Connection: close`", at);
      if (llhttp_.type == HTTP_REQUEST && !failure_) at = readQuery(at, end);
      if (at == end || failure_) return at;
    }
    checked_ = lastSpanEnd_ = at;
    const llhttp_errno outcome = llhttp_execute(&llhttp_, at, end - at);
    const char* stop = outcome == HPE_OK ? end : llhttp_get_error_pos(&llhttp_);
    if (!failure_) guard(stop);
    noteOutcome(outcome);
    return stop;
  }

  const char* readQuery(const char* at, const char* end) {
    for (; at < end && queryLetters_ < kQuery.size() && *at == kQuery[queryLetters_]; at++) queryLetters_++;
    if (queryLetters_ == kQuery.size()) {
      llhttp_execute(&llhttp_, kLikeQuery.data(), kLikeQuery.size());
    } else if (queryLetters_ > 0 && at < end) {
      fail("HPE_INVALID_METHOD", "Invalid method encountered", at);
    }
    return at;
  }

  void noteOutcome(llhttp_errno outcome) {
    if (outcome == HPE_PAUSED) {
      llhttp_resume(&llhttp_);
    } else if (outcome != HPE_OK && !failure_) {
      fail(llhttp_errno_name(outcome), llhttp_get_error_reason(&llhttp_), llhttp_get_error_pos(&llhttp_));
    }
  }

  int fail(const char* code, const char* reason, const char* position) {
    failure_ = {code, reason, position};
    return HPE_USER;
  }

  void guard(const char* to) {
    if (!isLenient_) failure_ = lines_.check(checked_, to);
    checked_ = to;
    constexpr int kEmptyLine = 4;
    if (failure_ && (flags_ & kHead) != 0 && failure_->position < headEnd_ + kEmptyLine) flags_ &= ~kHead;
  }

  void set(Slot slot, Value value) { found_->elements->data()[slot] = value; }

  int onBegin() {
    isInMessage_ = true;
    flags_ |= kBegan;
    facts_ = 0;
    lines_.beginMessage();
    return 0;
  }

  int onText(const char* at, size_t size) {
    if (text_.size() + size >= maxHeadSize_) return fail("HPE_HEADER_OVERFLOW", "Header overflow", at + size);
    text_.append(at, size);
    return onSpan(at, size);
  }

  int onUrl(const char* at, size_t size) {
    const char* stray = std::find_if(at, at + size, [](uint8_t byte) { return byte < ' ' || byte > '~'; });
    return stray == at + size ? onText(at, size) : fail("HPE_INVALID_URL", "Invalid char in url path", stray);
  }

  int onSpan(const char* at, size_t size) {
    lastSpanEnd_ = at + size;
    return 0;
  }

  int onTargetEnd() {
    targetSize_ = text_.size();
    return 0;
  }

  int onNameEnd() {
    const std::string_view name = std::string_view(text_).substr(ends_.empty() ? targetSize_ : ends_.back());
    ends_.push_back(text_.size());
    if (isNamed(name, "host")) facts_ |= kHasHost;
    if (isNamed(name, "expect")) facts_ |= kHasExpect;
    const bool isLength = isNamed(name, "content-length");
    const bool isCoding = isNamed(name, "transfer-encoding");
    facts_ |= (isLength ? kHasLength : 0) | (isCoding ? kHasCoding : 0);
    if (isLenient_) return 0;
    if (name.empty() || name.find(' ') != std::string_view::npos) {
      return fail("HPE_INVALID_HEADER_TOKEN", "Invalid header token", lastSpanEnd_);
    }
    if (isLength && (facts_ & kHasCoding) != 0) {
      return fail("HPE_INVALID_CONTENT_LENGTH", "Content-Length can't be present with Transfer-Encoding", lastSpanEnd_);
    }
    if (isCoding && (facts_ & kHasLength) != 0) {
      return fail("HPE_INVALID_TRANSFER_ENCODING", "Transfer-Encoding can't be present with Content-Length",
                  lastSpanEnd_);
    }
    return 0;
  }

  int onValueEnd() {
    if (ends_.size() % 2 != 0) ends_.push_back(text_.size());
    return 0;
  }

  /// Names are atoms, so that they find their lower case by address.
  Array* takeFields() {
    onValueEnd();
    Array* fields = Array::create(ends_.size());
    size_t from = targetSize_;
    for (const uint32_t to : ends_) {
      std::string_view text = std::string_view(text_).substr(from, to - from);
      text = text.substr(0, text.find_last_not_of(" \t") + 1);
      appendElement(fields, fields->length() % 2 == 0 ? atomOf(text) : String::fromLatin1(text));
      from = to;
    }
    text_.clear();
    ends_.clear();
    targetSize_ = 0;
    return fields;
  }

  int onHead() {
    const bool isRequest = llhttp_.type == HTTP_REQUEST;
    const int status = llhttp_.status_code;
    if (!isRequest && (status / 100 == 1 || status == 204 || status == 304)) llhttp_.flags |= F_SKIPBODY;
    const bool isQuery = std::exchange(queryLetters_, 0) > 0;
    const std::string_view method = isQuery ? kQuery : llhttp_method_name(static_cast<llhttp_method>(llhttp_.method));
    set(kMethodOrStatus, isRequest ? Value(atomOf(method)) : Value::int32(status));
    set(kTarget, String::fromLatin1(std::string_view(text_).substr(0, targetSize_)));
    set(kHeaders, takeFields());
    flags_ |= kHead | facts_ | (llhttp_should_keep_alive(&llhttp_) != 0 ? kKeepAlive : 0) |
              (llhttp_.upgrade != 0 ? kUpgrade : 0) | llhttp_.http_major << kMajorShift |
              llhttp_.http_minor << kMinorShift;
    headEnd_ = lastSpanEnd_;
    // JavaScript decides whether a body or another protocol follows.
    waitsAfterHead_ = !isRequest || llhttp_.upgrade != 0;
    return waitsAfterHead_ ? HPE_PAUSED : HPE_OK;
  }

  int onExtension(const char* at, size_t size) {
    extensionsSize_ += size;
    if (extensionsSize_ <= kMaxChunkExtensions) return 0;
    return fail("HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow", at);
  }

  int onChunk() {
    extensionsSize_ = 0;
    return 0;
  }

  int onBody(const char* at, size_t size) {
    guard(at);
    if (failure_) return HPE_USER;
    if ((llhttp_.flags & F_CHUNKED) != 0) lines_.passChunk();
    checked_ = at + size;
    if (size == 0) return 0;
    appendElement(found_, Value::number(at - start_));
    appendElement(found_, Value::number(checked_ - start_));
    return 0;
  }

  int onComplete() {
    if (!ends_.empty()) set(kTrailers, takeFields());
    flags_ |= kComplete;
    isInMessage_ = false;
    const bool isInterim = llhttp_.type == HTTP_RESPONSE && llhttp_.status_code / 100 == 1;
    isClosed_ = !isLenient_ && !isInterim && llhttp_should_keep_alive(&llhttp_) == 0;
    return HPE_PAUSED;
  }

  template <auto kMethod, class... Spanned>
  static int call(llhttp_t* llhttp, Spanned... span) {
    return (static_cast<Parser*>(llhttp->data)->*kMethod)(span...);
  }
  static const llhttp_settings_t kSettings;

  llhttp_t llhttp_{};
  const size_t maxHeadSize_;
  const bool isLenient_;
  bool isInMessage_ = false;
  bool isClosed_ = false;
  bool waitsAfterHead_ = false;
  size_t queryLetters_ = 0;
  size_t extensionsSize_ = 0;
  int facts_ = 0;
  LineGuard lines_;
  std::optional<ParseFailure> failure_;
  /// The target or the reason, and then each name and value.
  std::string text_;
  size_t targetSize_ = 0;
  std::vector<uint32_t> ends_;

  // Of the present call.
  Array* found_ = nullptr;
  int flags_ = 0;
  const char* start_ = nullptr;
  const char* checked_ = nullptr;
  const char* lastSpanEnd_ = nullptr;
  const char* headEnd_ = nullptr;
};

constinit const llhttp_settings_t Parser::kSettings = [] {
  llhttp_settings_t settings{};
  settings.on_message_begin = call<&Parser::onBegin>;
  settings.on_url = call<&Parser::onUrl>;
  settings.on_status = settings.on_header_field = settings.on_header_value = call<&Parser::onText>;
  settings.on_version = call<&Parser::onSpan>;
  settings.on_url_complete = settings.on_status_complete = call<&Parser::onTargetEnd>;
  settings.on_header_field_complete = call<&Parser::onNameEnd>;
  settings.on_header_value_complete = call<&Parser::onValueEnd>;
  settings.on_headers_complete = call<&Parser::onHead>;
  settings.on_chunk_extension_name = settings.on_chunk_extension_value = call<&Parser::onExtension>;
  settings.on_chunk_header = call<&Parser::onChunk>;
  settings.on_body = call<&Parser::onBody>;
  settings.on_message_complete = call<&Parser::onComplete>;
  return settings;
}();

}  // namespace

/// (readsResponses, maxHeadSize, isLenient)
HTTP_NATIVE(createParser) {
  return NativeObject<Parser>::wrap(std::make_unique<Parser>(args[0].isTrue(), int64Of(args[1]), args[2].isTrue()));
}

/// (parser, bytes or undefined, offset, skipsBody)
HTTP_NATIVE(parse) {
  std::optional<std::string_view> input;
  if (const auto bytes = bytesOf(args[1])) input.emplace(reinterpret_cast<char*>(bytes->data()), bytes->size());
  const size_t offset = std::min<size_t>(int64Of(args[2]), input ? input->size() : 0);
  return NativeObject<Parser>::of(args[0])->parse(input, offset, args[3].isTrue());
}

HTTP_NATIVE(freeParser) {
  NativeObject<Parser>::take(args[0]);
  return Value::undefined();
}

}  // namespace jsnap

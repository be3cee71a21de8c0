// Submitting frames to an HTTP/2 session, and asking after its state. A negative result is one of nghttp2's errors.
#include <deque>

#include "runtime/node/buffer/encodings.h"
#include "runtime/node/http2/library/session.h"

namespace jsnap {
namespace {

nghttp2_session* sessionOf(Args args) { return Http2Session::of(args[0]).session; }
std::span<const Value> itemsOf(Value array) {
  return array.asObject()->elements->span().first(array.as<Array>()->length());
}

/// The bytes of strings, which nghttp2 copies.
class Texts {
 public:
  ByteSpan add(Value text) {
    std::vector<uint8_t>& bytes = all_.emplace_back(text.asString()->length + 1);
    return {bytes.data(), encodeInto(text.asString(), Encoding::Latin1, bytes)};
  }

 private:
  std::deque<std::vector<uint8_t>> all_;
};

/// Of [name, value, whether it is sensitive, ...].
struct Fields {
  explicit Fields(Value array) {
    const std::span<const Value> items = itemsOf(array);
    for (size_t i = 0; i < items.size(); i += 3) {
      const ByteSpan name = texts.add(items[i]);
      const ByteSpan value = texts.add(items[i + 1]);
      const uint8_t flags = items[i + 2].isTrue() ? NGHTTP2_NV_FLAG_NO_INDEX : NGHTTP2_NV_FLAG_NONE;
      list.push_back({name.data(), value.data(), name.size(), value.size(), flags});
    }
  }

  Texts texts;
  std::vector<nghttp2_nv> list;
};

Value numbers(std::initializer_list<int64_t> values) {
  Array* list = Array::create();
  for (const int64_t value : values) appendElement(list, Value::number(value));
  return list;
}

}  // namespace

/// (session, stream, kind, fields, whether a body follows, whether trailers follow that): for a request or a promise,
/// the new stream.
HTTP2_NATIVE(submitHeaders) {
  Http2Session& self = Http2Session::of(args[0]);
  int32_t id = intOf(args[1]);
  const std::string kind = textOf(args[2]);
  const Fields fields(args[3]);
  const nghttp2_nv* list = fields.list.data();
  const size_t count = fields.list.size();
  const nghttp2_data_provider provider = Http2Session::provider();
  const nghttp2_data_provider* body = args[4].isTrue() ? &provider : nullptr;
  int result = 0;
  if (kind == "request") {
    result = id = nghttp2_submit_request(self.session, nullptr, list, count, body, nullptr);
    if (id > 0) self.fieldLimits[id] = self.fieldLimit();
  } else if (nghttp2_session_find_stream(self.session, id) == nullptr && kind != "pushed response") {
    return Value::int32(NGHTTP2_ERR_STREAM_CLOSED);
  } else if (kind.ends_with("response")) {
    result = nghttp2_submit_response(self.session, id, list, count, body);
  } else if (kind == "promise") {
    result = nghttp2_submit_push_promise(self.session, NGHTTP2_FLAG_NONE, id, list, count, nullptr);
  } else if (kind == "information") {
    result = nghttp2_submit_headers(self.session, NGHTTP2_FLAG_NONE, id, nullptr, list, count, nullptr);
  } else {
    // Browsers refuse empty trailers, so an empty DATA frame ends the stream then.
    result = count > 0 ? nghttp2_submit_trailer(self.session, id, list, count)
                       : nghttp2_submit_data(self.session, NGHTTP2_FLAG_END_STREAM, id, &provider);
  }
  if (result >= 0 && body != nullptr) self.bodies[id].hasTrailers = args[5].isTrue();
  return Value::int32(result);
}

/// (session, stream, parts as a Transport takes them, or undefined at the end): their size, or -1 if the stream has no
/// body.
HTTP2_NATIVE(submitData) {
  Http2Session& self = Http2Session::of(args[0]);
  const auto found = self.bodies.find(intOf(args[1]));
  if (found == self.bodies.end()) return Value::int32(-1);
  Http2Session::Body& body = found->second;
  const size_t before = body.bytes.size();
  const std::span<const Value> parts = args[2].isObject() ? itemsOf(args[2]) : std::span<const Value>();
  for (size_t i = 0; i < parts.size(); i += 2) {
    const size_t start = body.bytes.size();
    if (const std::optional<ByteSpan> bytes = bytesOf(parts[i])) {
      body.bytes.insert(body.bytes.end(), bytes->begin(), bytes->end());
    } else {
      const auto encoding = static_cast<Encoding>(intOf(parts[i + 1]));
      body.bytes.resize(start + encodedLength(parts[i].asString(), encoding));
      body.bytes.resize(start + encodeInto(parts[i].asString(), encoding, std::span(body.bytes).subspan(start)));
    }
  }
  (args[2].isObject() ? body.isWaitedFor : body.hasEnded) = true;
  nghttp2_session_resume_data(self.session, found->first);
  return Value::number(body.bytes.size() - before);
}

/// (session, stream, code)
HTTP2_NATIVE(submitReset) {
  return Value::int32(nghttp2_submit_rst_stream(sessionOf(args), NGHTTP2_FLAG_NONE, intOf(args[1]), int64Of(args[2])));
}

HTTP2_NATIVE(submitPing) {
  return Value::int32(nghttp2_submit_ping(sessionOf(args), NGHTTP2_FLAG_NONE, bytesIn(args[1]).data()));
}

/// (session, [identifier, value, ...])
HTTP2_NATIVE(submitSettings) {
  const std::span<const Value> items = itemsOf(args[1]);
  std::vector<nghttp2_settings_entry> entries;
  for (size_t i = 0; i < items.size(); i += 2)
    entries.push_back({intOf(items[i]), static_cast<uint32_t>(int64Of(items[i + 1]))});
  return Value::int32(nghttp2_submit_settings(sessionOf(args), NGHTTP2_FLAG_NONE, entries.data(), entries.size()));
}

/// (session, code, the last stream or zero for the last that was seen, bytes)
HTTP2_NATIVE(submitGoaway) {
  const int32_t last = intOf(args[2]) > 0 ? intOf(args[2]) : nghttp2_session_get_last_proc_stream_id(sessionOf(args));
  const ByteSpan bytes = bytesIn(args[3]);
  return Value::int32(
      nghttp2_submit_goaway(sessionOf(args), NGHTTP2_FLAG_NONE, last, int64Of(args[1]), bytes.data(), bytes.size()));
}

/// (session, code): a GOAWAY after which nothing more is sent.
HTTP2_NATIVE(terminate) { return Value::int32(nghttp2_session_terminate_session(sessionOf(args), int64Of(args[1]))); }

/// (session, stream, origin, value)
HTTP2_NATIVE(submitAlternative) {
  Texts texts;
  const ByteSpan origin = texts.add(args[2]);
  const ByteSpan value = texts.add(args[3]);
  return Value::int32(nghttp2_submit_altsvc(sessionOf(args), NGHTTP2_FLAG_NONE, intOf(args[1]), origin.data(),
                                            origin.size(), value.data(), value.size()));
}

HTTP2_NATIVE(submitOrigins) {
  Texts texts;
  std::vector<nghttp2_origin_entry> entries;
  for (const Value origin : itemsOf(args[1])) {
    const ByteSpan bytes = texts.add(origin);
    entries.push_back({bytes.data(), bytes.size()});
  }
  return Value::int32(nghttp2_submit_origin(sessionOf(args), NGHTTP2_FLAG_NONE, entries.data(), entries.size()));
}

/// (session, stream, how many of its bytes the program has read)
HTTP2_NATIVE(consume) {
  return Value::int32(nghttp2_session_consume_stream(sessionOf(args), intOf(args[1]), int64Of(args[2])));
}

HTTP2_NATIVE(setWindowSize) {
  return Value::int32(nghttp2_session_set_local_window_size(sessionOf(args), NGHTTP2_FLAG_NONE, 0, intOf(args[1])));
}

HTTP2_NATIVE(setNextStream) {
  return Value::int32(nghttp2_session_set_next_stream_id(sessionOf(args), intOf(args[1])));
}

HTTP2_NATIVE(traffic) {
  const auto& [received, sent] = Http2Session::of(args[0]).traffic;
  return numbers({received.frames, sent.frames, received.bytes, sent.bytes});
}

/// Whether nghttp2 has ended the session.
HTTP2_NATIVE(isOver) {
  return Value::boolean(nghttp2_session_want_read(sessionOf(args)) == 0 &&
                        nghttp2_session_want_write(sessionOf(args)) == 0);
}

/// In the order of `session.state`.
HTTP2_NATIVE(sessionState) {
  nghttp2_session* session = sessionOf(args);
  return numbers({nghttp2_session_get_effective_local_window_size(session),
                  nghttp2_session_get_effective_recv_data_length(session), nghttp2_session_get_next_stream_id(session),
                  nghttp2_session_get_local_window_size(session), nghttp2_session_get_last_proc_stream_id(session),
                  nghttp2_session_get_remote_window_size(session),
                  static_cast<int64_t>(nghttp2_session_get_outbound_queue_size(session)),
                  static_cast<int64_t>(nghttp2_session_get_hd_deflate_dynamic_table_size(session)),
                  static_cast<int64_t>(nghttp2_session_get_hd_inflate_dynamic_table_size(session))});
}

/// In the order of `stream.state`.
HTTP2_NATIVE(streamState) {
  nghttp2_session* session = sessionOf(args);
  const int32_t id = intOf(args[1]);
  nghttp2_stream* stream = nghttp2_session_find_stream(session, id);
  if (stream == nullptr) return numbers({NGHTTP2_STREAM_STATE_IDLE, 0, 0, 0, 0, 0});
  return numbers({nghttp2_stream_get_state(stream), nghttp2_stream_get_weight(stream),
                  nghttp2_stream_get_sum_dependency_weight(stream), nghttp2_session_get_stream_local_close(session, id),
                  nghttp2_session_get_stream_remote_close(session, id),
                  nghttp2_session_get_stream_local_window_size(session, id)});
}

HTTP2_NATIVE(describeError) { return String::fromUtf8(nghttp2_strerror(intOf(args[0]))); }

}  // namespace jsnap

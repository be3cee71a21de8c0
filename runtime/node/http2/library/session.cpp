#include "runtime/node/http2/library/session.h"

#include <algorithm>
#include <cstring>

#include "runtime/code/foreign-frames.h"

namespace jsnap {
namespace {

/// RFC 9113 counts this much beside each name and value.
constexpr size_t kFieldOverhead = 32;
constexpr size_t kLargestFieldList = 65535;
constexpr size_t kFrameHeaderSize = 9;
/// Of one write to the socket.
constexpr size_t kBurstSize = 256 * 1024;
enum PaddingStrategy : uint8_t { kNoPadding, kAligned, kMost };

Http2Session& selfOf(void* data) { return *static_cast<Http2Session*>(data); }

Value bytesValue(const uint8_t* bytes, size_t size) {
  const Result<TypedArray*> array = createUint8Array({bytes, size});
  if (!array.threw()) return *array;
  takeException();
  return Value::undefined();
}

int32_t streamOf(const nghttp2_frame* frame) {
  return frame->hd.type == NGHTTP2_PUSH_PROMISE ? frame->push_promise.promised_stream_id : frame->hd.stream_id;
}

int onBeginHeaders(nghttp2_session* /*session*/, const nghttp2_frame* /*frame*/, void* data) {
  Http2Session& self = selfOf(data);
  self.fields.clear();
  self.fieldsSize = 0;
  return 0;
}

int onHeader(nghttp2_session* session, const nghttp2_frame* frame, const uint8_t* name, size_t nameSize,
             const uint8_t* value, size_t valueSize, uint8_t flags, void* data) {
  Http2Session& self = selfOf(data);
  const auto request = self.fieldLimits.find(streamOf(frame));
  const uint32_t setting = request != self.fieldLimits.end() ? request->second : self.fieldLimit();
  self.fieldsSize += nameSize + valueSize + kFieldOverhead;
  if (self.fields.size() >= self.mostFields ||
      self.fieldsSize > (setting == UINT32_MAX ? kLargestFieldList : setting)) {
    nghttp2_submit_rst_stream(session, NGHTTP2_FLAG_NONE, streamOf(frame), NGHTTP2_ENHANCE_YOUR_CALM);
    return NGHTTP2_ERR_TEMPORAL_CALLBACK_FAILURE;
  }
  self.fields.push_back({{name, name + nameSize}, {value, value + valueSize}, (flags & NGHTTP2_NV_FLAG_NO_INDEX) != 0});
  return 0;
}

/// [name, value, whether it is sensitive, ...]
Value takeFields(Http2Session& self) {
  Array* list = Array::create();
  for (const auto& [name, value, isSensitive] : std::exchange(self.fields, {})) {
    appendElement(list, atomize(String::fromLatin1(name)));
    appendElement(list, String::fromLatin1(value));
    appendElement(list, Value::boolean(isSensitive));
  }
  return list;
}

/// [identifier, value, ...]
Value settingsOf(const nghttp2_settings& settings) {
  Array* list = Array::create();
  for (const nghttp2_settings_entry& entry : std::span(settings.iv, settings.niv)) {
    appendElement(list, Value::int32(entry.settings_id));
    appendElement(list, Value::number(entry.value));
  }
  return list;
}

Value originsOf(const nghttp2_ext_origin& origins) {
  Array* list = Array::create();
  for (const nghttp2_origin_entry& entry : std::span(origins.ov, origins.nov)) {
    appendElement(list, String::create(Latin1Span(entry.origin, entry.origin_len)));
  }
  return list;
}

int countInvalidFrame(Http2Session& self) {
  if (self.invalidFramesLeft-- > 0) return 0;
  self.invalidFramesLeft = 0;
  self.report("abuse", 0);
  return NGHTTP2_ERR_CALLBACK_FAILURE;
}

int onFrame(nghttp2_session* /*session*/, const nghttp2_frame* frame, void* data) {
  const ForeignEntry entry;
  Http2Session& self = selfOf(data);
  const int32_t id = streamOf(frame);
  const Value flags = Value::int32(frame->hd.flags);
  const bool isAck = (frame->hd.flags & NGHTTP2_FLAG_ACK) != 0;
  self.traffic.received.frames++;
  switch (frame->hd.type) {
    case NGHTTP2_DATA:
      if ((frame->hd.flags & NGHTTP2_FLAG_END_STREAM) != 0)
        self.report("end", id);
      else if (frame->hd.length == 0)
        return countInvalidFrame(self);
      break;
    case NGHTTP2_HEADERS: self.report("headers", id, takeFields(self), flags); break;
    case NGHTTP2_PUSH_PROMISE: self.report("promise", id, takeFields(self), flags); break;
    case NGHTTP2_SETTINGS: self.report("settings", id, Value::boolean(isAck), settingsOf(frame->settings)); break;
    case NGHTTP2_PING: self.report("ping", id, Value::boolean(isAck), bytesValue(frame->ping.opaque_data, 8)); break;
    case NGHTTP2_GOAWAY:
      self.report("goaway", frame->goaway.last_stream_id, Value::number(frame->goaway.error_code),
                  bytesValue(frame->goaway.opaque_data, frame->goaway.opaque_data_len));
      break;
    case NGHTTP2_ALTSVC: {
      const auto* service = static_cast<const nghttp2_ext_altsvc*>(frame->ext.payload);
      self.report("altsvc", id, String::create(Latin1Span(service->field_value, service->field_value_len)),
                  String::create(Latin1Span(service->origin, service->origin_len)));
      break;
    }
    case NGHTTP2_ORIGIN:
      self.report("origin", id, originsOf(*static_cast<const nghttp2_ext_origin*>(frame->ext.payload)));
      break;
    default: break;
  }
  return 0;
}

int onData(nghttp2_session* session, uint8_t /*flags*/, int32_t id, const uint8_t* bytes, size_t size, void* data) {
  const ForeignEntry entry;
  // A stream's window opens when the program reads; the connection's at once, so that one stream holds up no other.
  nghttp2_session_consume_connection(session, size);
  selfOf(data).report("data", id, bytesValue(bytes, size));
  return 0;
}

int onClose(nghttp2_session* /*session*/, int32_t id, uint32_t code, void* data) {
  const ForeignEntry entry;
  selfOf(data).bodies.erase(id);
  selfOf(data).fieldLimits.erase(id);
  selfOf(data).report("close", id, Value::number(code));
  return 0;
}

int onInvalidFrame(nghttp2_session* /*session*/, const nghttp2_frame* /*frame*/, int error, void* data) {
  const ForeignEntry entry;
  if (const int failure = countInvalidFrame(selfOf(data))) return failure;
  if (nghttp2_is_fatal(error) != 0 || error == NGHTTP2_ERR_STREAM_CLOSED || error == NGHTTP2_ERR_PROTO) {
    selfOf(data).report("failure", 0, Value::int32(error));
  }
  return 0;
}

int onUnsentFrame(nghttp2_session* /*session*/, const nghttp2_frame* frame, int error, void* data) {
  const ForeignEntry entry;
  if (error == NGHTTP2_ERR_SESSION_CLOSING || error == NGHTTP2_ERR_STREAM_CLOSED || error == NGHTTP2_ERR_STREAM_CLOSING)
    return 0;
  const int code = error == NGHTTP2_ERR_FRAME_SIZE_ERROR           ? NGHTTP2_FRAME_SIZE_ERROR
                   : error == NGHTTP2_ERR_START_STREAM_NOT_ALLOWED ? NGHTTP2_REFUSED_STREAM
                                                                   : NGHTTP2_INTERNAL_ERROR;
  selfOf(data).report("unsent", frame->hd.stream_id, Value::int32(frame->hd.type), Value::int32(code));
  return 0;
}

int onError(nghttp2_session* /*session*/, int error, const char* /*message*/, size_t /*size*/, void* data) {
  const ForeignEntry entry;
  if (error == NGHTTP2_ERR_SETTINGS_EXPECTED) selfOf(data).report("failure", 0, Value::int32(NGHTTP2_ERR_PROTO));
  return 0;
}

ssize_t choosePadding(nghttp2_session* /*session*/, const nghttp2_frame* frame, size_t most, void* data) {
  const size_t size = frame->hd.length;
  const int strategy = selfOf(data).paddingStrategy;
  const size_t aligned = std::min(most, size + (-(size + kFrameHeaderSize) & 7));
  return static_cast<ssize_t>(strategy == kMost ? most : strategy == kAligned ? aligned : size);
}

ssize_t readBody(nghttp2_session* /*session*/, int32_t id, uint8_t* out, size_t room, uint32_t* flags,
                 nghttp2_data_source* /*source*/, void* data) {
  const ForeignEntry entry;
  Http2Session& self = selfOf(data);
  Http2Session::Body& body = self.bodies[id];
  const size_t size = std::min(room, body.bytes.size() - body.sent);
  std::copy_n(body.bytes.data() + body.sent, size, out);
  body.sent += size;
  if (body.sent < body.bytes.size()) return static_cast<ssize_t>(size);
  body.bytes = std::vector<uint8_t>();
  body.sent = 0;
  if (std::exchange(body.isWaitedFor, false)) self.report("drained", id);
  if (!body.hasEnded) return size > 0 ? static_cast<ssize_t>(size) : NGHTTP2_ERR_DEFERRED;
  *flags |= NGHTTP2_DATA_FLAG_EOF;
  if (std::exchange(body.hasTrailers, false)) {
    *flags |= NGHTTP2_DATA_FLAG_NO_END_STREAM;
    self.report("wantTrailers", id);
  }
  return static_cast<ssize_t>(size);
}

const nghttp2_session_callbacks* callbacks() {
  static const nghttp2_session_callbacks* const all = [] {
    nghttp2_session_callbacks* made = nullptr;
    CHECK(nghttp2_session_callbacks_new(&made) == 0);
    nghttp2_session_callbacks_set_on_begin_headers_callback(made, onBeginHeaders);
    nghttp2_session_callbacks_set_on_header_callback(made, onHeader);
    // A field that is malformed is left out.
    nghttp2_session_callbacks_set_on_invalid_header_callback2(
        made, [](nghttp2_session*, const nghttp2_frame*, nghttp2_rcbuf*, nghttp2_rcbuf*, uint8_t, void*) { return 0; });
    nghttp2_session_callbacks_set_on_frame_recv_callback(made, onFrame);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(made, onData);
    nghttp2_session_callbacks_set_on_stream_close_callback(made, onClose);
    nghttp2_session_callbacks_set_on_invalid_frame_recv_callback(made, onInvalidFrame);
    nghttp2_session_callbacks_set_on_frame_not_send_callback(made, onUnsentFrame);
    nghttp2_session_callbacks_set_error_callback2(made, onError);
    nghttp2_session_callbacks_set_select_padding_callback(made, choosePadding);
    return made;
  }();
  return all;
}

}  // namespace

void Http2Session::report(AtomLiteral event, int32_t stream, Value first, Value second) const {
  if (events == nullptr) return;
  for (const Value value : {Value(atom(event)), Value::int32(stream), first, second}) appendElement(events, value);
}

nghttp2_data_provider Http2Session::provider() { return {{}, readBody}; }

/// (isServer, the limits of Http2Natives.open)
HTTP2_NATIVE(open) {
  auto self = std::make_unique<Http2Session>();
  nghttp2_option* options = nullptr;
  CHECK(nghttp2_option_new(&options) == 0);
  nghttp2_option_set_no_auto_window_update(options, 1);
  nghttp2_option_set_no_closed_streams(options, 1);
  nghttp2_option_set_builtin_recv_extension_type(options, NGHTTP2_ALTSVC);
  nghttp2_option_set_builtin_recv_extension_type(options, NGHTTP2_ORIGIN);
  self->mostFields = int64Of(args[1]);
  self->invalidFramesLeft = int64Of(args[2]) + 1;
  self->paddingStrategy = intOf(args[3]);
  nghttp2_option_set_peer_max_concurrent_streams(options, int64Of(args[4]));
  if (args[5].isNumber()) nghttp2_option_set_max_deflate_dynamic_table_size(options, int64Of(args[5]));
  if (args[6].isNumber()) nghttp2_option_set_max_reserved_remote_streams(options, int64Of(args[6]));
  if (args[7].isNumber()) nghttp2_option_set_max_send_header_block_length(options, int64Of(args[7]));
  if (args[8].isNumber()) nghttp2_option_set_max_settings(options, int64Of(args[8]));
  nghttp2_option_set_no_rfc9113_leading_and_trailing_ws_validation(options, args[9].isTrue() ? 0 : 1);
  CHECK((args[0].isTrue() ? nghttp2_session_server_new2 : nghttp2_session_client_new2)(&self->session, callbacks(),
                                                                                       self.get(), options) == 0);
  nghttp2_option_del(options);
  return NativeObject<Http2Session>::wrap(std::move(self), 32768);
}

HTTP2_NATIVE(close) {
  NativeObject<Http2Session>::take(args[0]);
  return Value::undefined();
}

/// (session, bytes, the array that gets four values for each event)
HTTP2_NATIVE(receive) {
  Http2Session& self = Http2Session::of(args[0]);
  const ByteSpan input = bytesIn(args[1]);
  const ForeignCall call;
  self.events = args[2].as<Array>();
  const ssize_t result = nghttp2_session_mem_recv(self.session, input.data(), input.size());
  self.traffic.received.bytes += static_cast<int64_t>(input.size());
  if (result < 0) self.report("failure", 0, Value::number(result));
  self.events = nullptr;
  return Value::undefined();
}

/// (session, the array of events): the next bytes for the peer, or undefined.
HTTP2_NATIVE(send) {
  Http2Session& self = Http2Session::of(args[0]);
  const ForeignCall call;
  self.events = args[1].as<Array>();
  std::vector<uint8_t> output;
  const uint8_t* bytes = nullptr;
  ssize_t size = 0;
  while (output.size() < kBurstSize && (size = nghttp2_session_mem_send(self.session, &bytes)) > 0) {
    output.insert(output.end(), bytes, bytes + size);
    self.traffic.sent.frames++;
    self.traffic.sent.bytes += size;
  }
  if (size < 0) self.report("failure", 0, Value::number(size));
  self.events = nullptr;
  if (output.empty()) return Value::undefined();
  return createUint8Array(output);
}

}  // namespace jsnap

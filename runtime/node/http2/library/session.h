// An HTTP/2 session on nghttp2, as a machine with no socket: bytes go in, and events and bytes come out.
#pragma once

#include <nghttp2/nghttp2.h>

#include <unordered_map>
#include <vector>

#include "runtime/node/base/native-state.h"
#include "runtime/node/base/system-calls.h"
#include "runtime/objects/native-object.h"

#define HTTP2_NATIVE(name) NATIVE(name##Native, "http2." #name, 0, ::jsnap::kLooks)

namespace jsnap {

struct Http2Session {
  /// What a stream has yet to send.
  struct Body {
    std::vector<uint8_t> bytes;
    size_t sent = 0;
    bool isWaitedFor = false;
    bool hasEnded = false;
    bool hasTrailers = false;
  };
  struct Count {
    int64_t frames = 0;
    int64_t bytes = 0;
  };
  struct Field {
    std::string name;
    std::string value;
    bool isSensitive;
  };

  ~Http2Session() { nghttp2_session_del(session); }
  static Http2Session& of(Value owner) { return *NativeObject<Http2Session>::of(owner); }
  /// Adds to what the native in progress returns.
  void report(AtomLiteral event, int32_t stream, Value first = {}, Value second = {}) const;
  uint32_t fieldLimit() const {
    return nghttp2_session_get_local_settings(session, NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE);
  }
  /// Of a stream's Body.
  static nghttp2_data_provider provider();

  nghttp2_session* session = nullptr;
  /// On the stack of the native in progress.
  Array* events = nullptr;
  std::unordered_map<int32_t, Body> bodies;
  /// An answer is held to the limit that stood when it was asked for.
  std::unordered_map<int32_t, uint32_t> fieldLimits;
  /// The block of headers that is being read.
  std::vector<Field> fields;
  size_t fieldsSize = 0;
  size_t mostFields = 0;
  size_t invalidFramesLeft = 0;
  int paddingStrategy = 0;
  struct {
    Count received;
    Count sent;
  } traffic;
};

}  // namespace jsnap

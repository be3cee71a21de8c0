// The compressor of deflate, zlib and gzip streams. Node's is Chromium's fork of zlib, which no system packages and
// which finds other matches than zlib does. Tools hash compressed bytes and put them in their output, so this one
// chooses as it does.
#pragma once

#include "runtime/node/zlib/codecs.h"

namespace jsnap::flate {

std::unique_ptr<Codec> createDeflater(CodecMode mode, DeflateSettings settings, ByteSpan dictionary);

}  // namespace jsnap::flate

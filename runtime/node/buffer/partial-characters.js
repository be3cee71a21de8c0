// Where a chunk of bytes ends in the middle of a character.
'use strict';

/** How many of the last bytes begin a UTF-8 sequence that they do not finish. @param {Uint8Array} bytes */
function unfinishedUtf8(bytes) {
  for (let count = 1; count <= Math.min(3, bytes.length); count++) {
    const byte = bytes[bytes.length - count];
    if ((byte & 0xc0) === 0x80) continue;
    const size = Math.clz32(~(byte << 24));
    return size <= 4 && size > count ? count : 0;
  }
  return 0;
}

/** An odd byte, and a lead surrogate before it. @param {Uint8Array} bytes */
function unfinishedUtf16(bytes, littleEndian = true) {
  const odd = bytes.length % 2;
  const highByte = bytes[bytes.length - odd - (littleEndian ? 1 : 2)];
  return (highByte & 0xfc) === 0xd8 ? odd + 2 : odd;
}

/** The held bytes and then the view's. @param {Uint8Array | undefined} held @param {ArrayBufferView} view */
function joinBytes(held, view) {
  if (held === undefined) return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  const joined = new Uint8Array(held.length + view.byteLength);
  joined.set(held);
  $copyBytes(view, 0, joined, held.length, view.byteLength);
  return joined;
}

module.exports = { joinBytes, unfinishedUtf16, unfinishedUtf8 };

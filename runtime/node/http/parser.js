// Reads HTTP/1 messages, and tells a subclass of their parts. library/parser.cpp is its native half.
'use strict';

// Both are as in parser.cpp. After the slots come the start and end of each piece of the body.
const [END, FLAGS, METHOD_OR_STATUS, TARGET, HEADERS, TRAILERS, CODE, REASON, BODIES] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const Flag = { BEGAN: 1, HEAD: 2, COMPLETE: 4, KEEP_ALIVE: 8, UPGRADE: 16, HOST: 32, EXPECT: 64, FRAMING: 128 | 256 };
/** What follows a head. */
const Next = { BODY: 0, NO_BODY: 1, OTHER_PROTOCOL: 2 };
const limits = { maxHeaderSize: 16384, isInsecure: false };

/** @type {NativeLibraries['http']} */
let natives;

/** @param {number} flags */
const majorVersion = (flags) => flags >> 16;
/** @param {number} flags */
const minorVersion = (flags) => (flags >> 12) & 15;

/** @param {any[]} found @param {Uint8Array | undefined} rawPacket */
function parseError(found, rawPacket) {
  const reason = found[REASON];
  return Object.assign(new Error(`Parse Error: ${reason}`), { bytesParsed: found[END], code: found[CODE], reason, rawPacket });
}

class Parser {
  /** @type {object | undefined} */
  #state = undefined;
  #skipsBody = false;

  /** @param {boolean} readsResponses @param {number | undefined} maxHeaderSize @param {boolean | undefined} isLenient */
  open(readsResponses, maxHeaderSize, isLenient) {
    natives ??= $nativeLibrary('http');
    this.close();
    this.#state = natives.createParser(readsResponses, maxHeaderSize || limits.maxHeaderSize, isLenient ?? limits.isInsecure);
  }

  /** Nothing more is told, even of bytes that are being read. */
  close() {
    if (this.#state !== undefined) natives.freeParser(this.#state);
    this.#state = undefined;
  }

  /** Gives how many bytes it used, or an error. With none, the stream has ended. @param {Uint8Array} [bytes] */
  feed(bytes) {
    let offset = 0;
    for (const state = this.#state; state !== undefined && state === this.#state; ) {
      const found = natives.parse(state, bytes, offset, this.#skipsBody);
      const flags = found[FLAGS];
      offset = found[END];
      if (flags & Flag.BEGAN) this.onBegin();
      if (flags & Flag.HEAD) {
        const next = this.onHead(flags, found[METHOD_OR_STATUS], found[TARGET], found[HEADERS]);
        if (next === Next.OTHER_PROTOCOL) {
          this.onComplete(undefined);
          break;
        }
        this.#skipsBody = next === Next.NO_BODY;
      }
      for (let i = BODIES; i < found.length && state === this.#state; i += 2) {
        this.onBody(/** @type {Uint8Array} */ (bytes).subarray(found[i], found[i + 1]));
      }
      if (state !== this.#state) break;
      if (found[CODE] !== undefined) return parseError(found, bytes);
      if (flags & Flag.COMPLETE) this.onComplete(found[TRAILERS]);
      const waitsAfterHead = (flags & (Flag.HEAD | Flag.COMPLETE)) === Flag.HEAD;
      if (bytes === undefined || (offset === bytes.length && !waitsAfterHead)) break;
    }
    return offset;
  }

  onBegin() {}

  /**
   * @param {number} _flags @param {any} _methodOrStatus @param {string} _target Or the reason. @param {string[]} _fields
   * @returns {number} One of Next.
   */
  onHead(_flags, _methodOrStatus, _target, _fields) {
    return Next.BODY;
  }

  /** @param {Uint8Array} _chunk */
  onBody(_chunk) {}

  /** @param {string[] | undefined} _trailers */
  onComplete(_trailers) {}
}

/** One that makes IncomingMessages of a socket's input. Programs see it as `socket.parser`. */
class MessageParser extends Parser {
  /** @type {any} */
  incoming = null;
  maxHeaderPairs = 2000;

  /** @param {any} socket @param {{maxHeadersCount?: unknown, joinDuplicateHeaders?: boolean}} settings */
  constructor(socket, { maxHeadersCount, joinDuplicateHeaders }) {
    super();
    this.socket = socket;
    this.joinDuplicateHeaders = joinDuplicateHeaders;
    if (typeof maxHeadersCount === 'number') this.maxHeaderPairs = maxHeadersCount * 2;
    socket.parser = this;
  }

  /** @param {any} Message @param {number} flags @param {string[]} fields */
  beginMessage(Message, flags, fields) {
    const message = (this.incoming = new Message(this.socket));
    const major = (message.httpVersionMajor = majorVersion(flags));
    const minor = (message.httpVersionMinor = minorVersion(flags));
    message.httpVersion = major === 1 && minor === 1 ? '1.1' : `${major}.${minor}`;
    message.joinDuplicateHeaders = this.joinDuplicateHeaders;
    message.upgrade = (flags & Flag.UPGRADE) !== 0;
    if (this.maxHeaderPairs > 0 && fields.length > this.maxHeaderPairs) fields.length = this.maxHeaderPairs;
    message._addHeaderLines(fields, fields.length);
    return message;
  }

  /** @param {Uint8Array} chunk */
  onBody(chunk) {
    const message = this.incoming;
    if (message !== null && !message._dumped && !message.push(chunk)) this.socket.pause();
  }

  /** @param {string[] | undefined} trailers */
  onComplete(trailers) {
    const message = this.incoming;
    if (message === null) return;
    message.complete = true;
    if (trailers !== undefined) message._addHeaderLines(trailers, trailers.length);
    const state = message._readableState;
    // An empty body that nobody reads yet needs no tick to say that it is readable.
    if (state.flowing === null && state.length === 0 && !state.needReadable && !state.decoder) state.ended = true;
    else message.push(null);
    if (!message.upgrade) resumeInput(this.socket);
  }

  free() {
    this.close();
    if (this.socket.parser === this) this.socket.parser = null;
    this.incoming = null;
  }
}

/** Unless the server holds it back. @param {any} socket */
function resumeInput(socket) {
  if (socket && !socket._paused && socket._readableState?.flowing !== true && socket.readable) socket.resume();
}

module.exports = { Flag, MessageParser, Next, Parser, limits, majorVersion, minorVersion, resumeInput };

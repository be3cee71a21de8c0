// The natives of library/. A negative result is one of nghttp2's errors.

type NativeHttp2 = { readonly native: 'http2' };
/** A name, a value and whether it is sensitive, for each field. */
type Http2Fields = (string | boolean)[];

interface NativeLibraries {
  http2: Http2Natives;
}

interface Http2Natives {
  // session.cpp
  open(
    isServer: boolean,
    mostFields: number,
    mostInvalidFrames: number,
    paddingStrategy: number,
    peerStreams: number,
    deflateTableSize: number | undefined,
    reservedStreams: number | undefined,
    headerBlockSize: number | undefined,
    mostSettings: number | undefined,
    refusesOuterSpace: boolean,
  ): NativeHttp2;
  close(session: NativeHttp2): void;
  receive(session: NativeHttp2, bytes: Uint8Array, events: unknown[]): void;
  send(session: NativeHttp2, events: unknown[]): Uint8Array | undefined;

  // frames.cpp
  submitHeaders(
    session: NativeHttp2,
    id: number,
    kind: string,
    fields: Http2Fields,
    hasBody?: boolean,
    hasTrailers?: boolean,
  ): number;
  submitData(session: NativeHttp2, id: number, parts?: unknown[]): number;
  submitReset(session: NativeHttp2, id: number, code: number): number;
  submitPing(session: NativeHttp2, payload: Uint8Array): number;
  submitSettings(session: NativeHttp2, entries: number[]): number;
  submitGoaway(session: NativeHttp2, code: number, lastId: number, bytes?: ArrayBufferView): number;
  submitAlternative(session: NativeHttp2, id: number, origin: string, value: string): number;
  submitOrigins(session: NativeHttp2, origins: string[]): number;
  terminate(session: NativeHttp2, code: number): number;
  consume(session: NativeHttp2, id: number, size: number): number;
  setWindowSize(session: NativeHttp2, size: number): number;
  setNextStream(session: NativeHttp2, id: number): number;
  /** Frames received and sent, and then bytes. */
  traffic(session: NativeHttp2): number[];
  isOver(session: NativeHttp2): boolean;
  sessionState(session: NativeHttp2): number[];
  streamState(session: NativeHttp2, id: number): number[];
  describeError(error: number): string;
}

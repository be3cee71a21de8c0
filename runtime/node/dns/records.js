// Reads the records of a DNS answer (RFC 1035) into the forms that node:dns gives.
'use strict';

const HEADER_SIZE = 12;
const MAX_NAME_LENGTH = 255;
const POINTER = 0xc0;

/** Throws a RangeError where the message is malformed. */
class Reader {
  /** @param {any} message A Buffer. @param {number} at @param {number} end */
  constructor(message, at, end) {
    this.message = message;
    this.at = at;
    this.end = end;
  }

  /** @returns {any} */
  bytes(count = this.end - this.at) {
    if (this.at + count > this.end) throw new RangeError('A DNS record is cut short');
    return this.message.subarray(this.at, (this.at += count));
  }

  /** @param {number} size @returns {number} */
  number(size) {
    return this.bytes(size).readUIntBE(0, size);
  }

  /** @returns {string} */
  text() {
    return this.bytes(this.number(1)).toString('latin1');
  }

  texts() {
    const texts = [];
    while (this.at < this.end) texts.push(this.text());
    return texts;
  }

  name() {
    const labels = [];
    /** @type {Reader} */
    let reader = this;
    for (let length = 0; length <= MAX_NAME_LENGTH; length++) {
      const size = reader.number(1);
      if (size === 0) return labels.join('.');
      if (size >= POINTER) {
        reader = new Reader(this.message, ((size - POINTER) << 8) | reader.number(1), this.message.length);
      } else {
        length += size;
        // A name may go into a log or a command, so it is printable, and a dot in it always divides labels.
        labels.push(reader.bytes(size).toString('latin1').replace(/[^!-~]|[.\\"();@$]/g, escapeCharacter));
      }
    }
    throw new RangeError('A DNS name is too long');
  }
}

/** @param {string} character */
const escapeCharacter = (character) => `\\${/[!-~]/.test(character) ? character : `${character.charCodeAt(0)}`.padStart(3, '0')}`;

/** @param {number} size @returns {(data: Reader, ttl: number) => object} */
const addressOf = (size) => (data, ttl) => ({ address: $system.formatAddress(data.bytes(size)), ttl });
/** @param {Reader} data */
const valueOf = (data) => ({ value: data.name() });

/** The number of each type, and how its data is read. @type {Record<string, [number, (data: Reader, ttl: number) => object]>} */
const TYPES = {
  A: [1, addressOf(4)],
  CNAME: [5, valueOf],
  AAAA: [28, addressOf(16)],
  MX: [15, (data) => ({ priority: data.number(2), exchange: data.name() })],
  NS: [2, valueOf],
  TXT: [16, (data) => ({ entries: data.texts() })],
  SRV: [33, (data) => ({ priority: data.number(2), weight: data.number(2), port: data.number(2), name: data.name() })],
  NAPTR: [
    35,
    (data) => ({
      order: data.number(2),
      preference: data.number(2),
      flags: data.text(),
      service: data.text(),
      regexp: data.text(),
      replacement: data.name(),
    }),
  ],
  PTR: [12, valueOf],
  SOA: [
    6,
    (data) => ({
      nsname: data.name(),
      hostmaster: data.name(),
      ...Object.fromEntries(['serial', 'refresh', 'retry', 'expire', 'minttl'].map((key) => [key, data.number(4)])),
    }),
  ],
  TLSA: [
    52,
    (data) => ({
      certUsage: data.number(1),
      selector: data.number(1),
      match: data.number(1),
      data: new Uint8Array(data.bytes()).buffer,
    }),
  ],
  CAA: [257, (data) => ({ critical: data.number(1), [data.text()]: data.bytes().toString('latin1') })],
};
const ANY = 255;

/** @param {any} message @returns {Record<string, any>[]} By type, and then in their order. */
function readRecords(message) {
  const reader = new Reader(message, HEADER_SIZE, message.length);
  for (let count = message.readUInt16BE(4); count > 0; count--) {
    reader.name();
    reader.bytes(4);
  }
  /** @type {{number: number, ttl: number, data: Reader}[]} */
  const answers = [];
  for (let count = message.readUInt16BE(6); count > 0; count--) {
    reader.name();
    const [number, , ttl, size] = [2, 2, 4, 2].map((width) => reader.number(width));
    answers.push({ number, ttl, data: new Reader(message, reader.at, reader.at + size) });
    reader.bytes(size);
  }
  return Object.entries(TYPES).flatMap(([type, [wanted, read]]) =>
    answers.filter(({ number }) => number === wanted).map(({ data, ttl }) => ({ ...read(data, ttl), type })),
  );
}

/** Undefined if it has none of that type. @param {unknown} message @param {string} type @param {boolean} withTtl */
function readAnswer(message, type, withTtl) {
  const records = readRecords(message).filter((record) => type === 'ANY' || record.type === type);
  if (records.length === 0 || type === 'ANY') return records.length === 0 ? undefined : records;
  if (type === 'SOA') delete records[0].type;
  if (type === 'SOA') return records[0];
  if (withTtl) return records.map(({ address, ttl }) => ({ address, ttl }));
  return records.map((record) => (type === 'CAA' ? record : (record.address ?? record.value ?? record.entries ?? record)));
}

/** @param {string} type */
const numberOfType = (type) => (type === 'ANY' ? ANY : TYPES[type][0]);

module.exports = { TYPE_NAMES: ['ANY', ...Object.keys(TYPES)], numberOfType, readAnswer };

// TextEncoder and TextDecoder. UTF-8 and UTF-16 are decoded here, and other encodings by ICU.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { UTF16LE, UTF8 } = require('internal/buffer/encodings');
const { codedError, invalidArgType } = require('internal/base/errors');
const { joinBytes, unfinishedUtf16, unfinishedUtf8 } = require('internal/buffer/partial-characters');
const { validateString } = require('internal/base/validators');
const { isAnyArrayBuffer, isUint8Array } = require('util/types');

/** Also stands for a detached buffer. */
const NO_BYTES = new Uint8Array();

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return new Uint8Array($encodeString(`${text}`, UTF8));
  }

  /** @param {string} text @param {Uint8Array} target */
  encodeInto(text, target) {
    validateString(text, 'src');
    if (!isUint8Array(target)) throw invalidArgType('dest', 'Uint8Array', target);
    const written = $writeString(target, text, 0, target.length, UTF8);
    return { read: $decodeBytes(target, 0, written, UTF8).length, written };
  }
}
defineInterface(TextEncoder, pick('encoding'));

/** The Encoding Standard's names, each with a pattern for its other labels. @type {[string, RegExp][]} */
const LABELS = [
  ['utf-8', /^(utf8|unicode-1-1-utf-8|(x-)?unicode20utf8|unicode11utf8)$/],
  ['utf-16le', /^(utf-16|ucs-2|unicode(feff)?|csunicode|iso-10646-ucs-2)$/],
  ['utf-16be', /^unicodefffe$/],
  [
    'windows-1252',
    /^((us-)?ascii|l(atin)?1|iso[-_]?8859-?1(:1987)?|(cp|ibm)819|iso-ir-100|csisolatin1|ansi_x3\.4-1968)$/,
  ],
  ['windows-1254', /^(l(atin)?5|iso[-_]?8859-?9)$/],
  ['windows-874', /^(dos-874|tis-620|iso-?8859-?11)$/],
  ['iso-8859-2', /^l(atin)?2$/],
  ['iso-8859-3', /^l(atin)?3$/],
  ['iso-8859-4', /^l(atin)?4$/],
  ['iso-8859-5', /^cyrillic$/],
  ['iso-8859-6', /^arabic$/],
  ['iso-8859-7', /^greek8?$/],
  ['iso-8859-8', /^(hebrew|visual)$/],
  ['iso-8859-8-i', /^(logical|csiso88598i)$/],
  ['x-user-defined', /^x-user-defined$/],
  ['iso-8859-10', /^l(atin)?6$/],
  ['iso-8859-15', /^l9$/],
  ['ibm866', /^(cp|csibm)?866$/],
  ['koi8-r', /^(cs)?koi8?_?r?$/],
  ['koi8-u', /^koi8-ru$/],
  ['macintosh', /^(mac|csmacintosh|x-mac-roman)$/],
  ['x-mac-cyrillic', /^x-mac-ukrainian$/],
  ['gbk', /^(chinese|(cs)?gb_?2312(-80)?|x-gbk)$/],
  ['gb18030', /^gb18030$/],
  ['big5', /^(big5-hkscs|cn-big5|csbig5|x-x-big5)$/],
  ['euc-jp', /^x-euc-jp$/],
  ['iso-2022-jp', /^csiso2022jp$/],
  ['shift_jis', /^(shift-jis|(x-)?sjis|ms932|ms_kanji|windows-31j|csshiftjis)$/],
  ['euc-kr', /^(korean|ksc_?5601|ks_c_5601-198[79]|windows-949|cseuckr)$/],
];

/** @param {string} label @returns {string | undefined} */
function encodingOf(label) {
  const key = /^[\t\n\f\r ]*([!-~]*)[\t\n\f\r ]*$/.exec(label)?.[1].toLowerCase() ?? '';
  const known = LABELS.find(([name, others]) => key === name || others.test(key));
  if (known) return known[0];
  const windows = /^(?:windows-|cp|x-cp)(125[0-8])$/.exec(key);
  if (windows) return `windows-${windows[1]}`;
  const iso = /^iso[-_]?8859-?([2-8]|1[03-6])$/.exec(key);
  return iso ? `iso-8859-${iso[1]}` : undefined;
}

/** @typedef {[text: string | undefined, unfinished: number]} Decoded The text is undefined if `fatal` refuses it. */

/** @param {Uint8Array} bytes @param {boolean} more @param {boolean} fatal @returns {Decoded} */
function decodeUtf8(bytes, more, fatal) {
  let unfinished = more ? unfinishedUtf8(bytes) : 0;
  // A start that nothing could complete is reported at once.
  if (unfinished > 0 && !canComplete(bytes.subarray(-unfinished))) unfinished = 0;
  const end = bytes.length - unfinished;
  return [fatal && !$isUtf8(bytes.subarray(0, end)) ? undefined : $decodeBytes(bytes, 0, end, UTF8), unfinished];
}

/** @param {Uint8Array} start */
const canComplete = (start) =>
  start[0] >= 0xc2 && start[0] <= 0xf4 && $decodeBytes(start, 0, start.length, UTF8).length === 1;

/** @param {Uint8Array} bytes @param {boolean} more @param {boolean} fatal @param {boolean} little @returns {Decoded} */
function decodeUtf16(bytes, more, fatal, little) {
  const unfinished = unfinishedUtf16(bytes, little);
  const end = bytes.length - unfinished;
  const units = little ? bytes : require('buffer').Buffer.from(bytes.subarray(0, end)).swap16();
  const text = $decodeBytes(units, 0, end, UTF16LE) + (unfinished > 0 && !more ? '\ud800' : '');
  return [fatal && !text.isWellFormed() ? undefined : text.toWellFormed(), more ? unfinished : 0];
}

/** @param {number} byte */
const userDefinedCharacter = (byte) => String.fromCharCode(byte < 0x80 ? byte : 0xf700 + byte);

const ESCAPE = 0x1b;
const ESCAPE_LENGTH = 3;

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  #started = false;
  /** @type {Uint8Array | undefined} */
  #held;
  /** ISO-2022-JP's last escape sequence, with which the next chunk starts again. @type {Uint8Array | undefined} */
  #shift;

  /** @param {{fatal?: boolean, ignoreBOM?: boolean} | null} options */
  constructor(label = 'utf-8', options = null) {
    if (options !== null && !$isObject(options)) throw invalidArgType('options', 'Object', options);
    const encoding = encodingOf(`${label}`);
    if (encoding === undefined) {
      throw codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${label}" encoding is not supported`);
    }
    this.#encoding = encoding;
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return this.#encoding;
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /** @param {Uint8Array} bytes @param {boolean} more @returns {Decoded} */
  #convert(bytes, more) {
    const encoding = this.#encoding;
    if (encoding === 'utf-8') return decodeUtf8(bytes, more, this.#fatal);
    if (encoding.startsWith('utf-16')) return decodeUtf16(bytes, more, this.#fatal, encoding === 'utf-16le');
    if (encoding === 'x-user-defined') return [Array.from(bytes, userDefinedCharacter).join(''), 0];
    if (encoding === 'iso-2022-jp') return this.#convertShifted(bytes, more);
    return $icu().decodeText(bytes, encoding === 'iso-8859-8-i' ? 'iso-8859-8' : encoding, more, this.#fatal);
  }

  /** @param {Uint8Array} given @param {boolean} more @returns {Decoded} */
  #convertShifted(given, more) {
    const bytes = given[0] === ESCAPE ? given : joinBytes(this.#shift, given);
    /** @type {Decoded} */
    const decoded = $icu().decodeText(bytes, this.#encoding, more, this.#fatal);
    const at = bytes.subarray(0, bytes.length - decoded[1]).lastIndexOf(ESCAPE);
    this.#shift = more && at >= 0 ? bytes.slice(at, at + ESCAPE_LENGTH) : undefined;
    return decoded;
  }

  /** @param {any} input @param {{stream?: boolean} | null} options */
  decode(input = NO_BYTES, options = null) {
    const view = isAnyArrayBuffer(input) ? (input.byteLength === 0 ? NO_BYTES : new Uint8Array(input)) : input;
    if (!ArrayBuffer.isView(view))
      throw invalidArgType('input', ['SharedArrayBuffer', 'ArrayBuffer', 'ArrayBufferView'], input);
    if (options !== null && !$isObject(options)) throw invalidArgType('options', 'Object', options);
    const more = Boolean(options?.stream);
    const bytes = joinBytes(this.#held, (view.buffer.byteLength === 0 ? NO_BYTES : view));
    const [text, unfinished] = this.#convert(bytes, more);
    this.#held = text !== undefined && unfinished > 0 ? bytes.slice(-unfinished) : undefined;
    const dropsMark = !this.#started && !this.#ignoreBOM && this.#encoding.startsWith('utf-');
    this.#started = more && (this.#started || Boolean(text));
    if (text === undefined) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      throw codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
    }
    return dropsMark && text.startsWith('\ufeff') ? text.slice(1) : text;
  }
}
defineInterface(TextDecoder, pick('encoding', 'fatal', 'ignoreBOM'));

module.exports = { TextDecoder, TextEncoder };

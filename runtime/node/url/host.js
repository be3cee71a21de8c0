// The URL Standard's host parser. Each function gives the serialised host, or undefined for a failure.
'use strict';

const { percentDecode, percentEncode } = require('internal/url/percent');

const FORBIDDEN_IN_HOST = /[\0\t\n\r #/:<>?@[\\\]^|]/;
const FORBIDDEN_IN_DOMAIN = /[\0- #%/:<>?@[\\\]^|\x7f]/;
const IDNA_OPTIONS = { checkBidi: true, checkJoiners: true };

/** @param {string} part */
function ipv4Number(part) {
  if (/^0x[\da-f]*$/i.test(part)) return Number.parseInt(`0${part.slice(2)}`, 16);
  if (/^0[0-7]*$/.test(part)) return Number.parseInt(part, 8);
  return /^[1-9]\d*$/.test(part) ? Number(part) : NaN;
}

/** @param {string[]} parts */
function parseIPv4(parts) {
  if (parts.length > 4) return undefined;
  const numbers = parts.map(ipv4Number);
  let address = /** @type {number} */ (numbers.pop());
  if (!(address < 256 ** (4 - numbers.length)) || !numbers.every((number) => number < 256)) return undefined;
  for (const [i, number] of numbers.entries()) address += number * 256 ** (3 - i);
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join('.');
}

/** @param {string} text Without its brackets. */
function parseIPv6(text) {
  const hex = text.replace(/(?<=:)((?:0|[1-9]\d{0,2})\.){3}(?:0|[1-9]\d{0,2})$/, (dotted) => {
    const [a, b, c, d] = dotted.split('.').map(Number);
    return Math.max(a, b, c, d) > 255 ? dotted : `${(a * 256 + b).toString(16)}:${(c * 256 + d).toString(16)}`;
  });
  const halves = hex.split('::').map((half) => (half === '' ? [] : half.split(':')));
  const given = halves.flat();
  const isComplete = halves.length === 1 ? given.length === 8 : halves.length === 2 && given.length < 8;
  if (!isComplete || !given.every((piece) => /^[\da-f]{1,4}$/i.test(piece))) return undefined;
  const pieces = [...halves[0], ...new Array(8 - given.length).fill('0'), ...(halves[1] ?? [])];
  const full = `:${pieces.map((piece) => Number.parseInt(piece, 16).toString(16)).join(':')}:`;
  const longest = Array.from(full.match(/(:0){2,}(?=:)/g) ?? []).reduce(
    (best, run) => (run.length > best.length ? run : best),
    '',
  );
  const compressed = longest === '' ? full : full.replace(`${longest}:`, '::');
  return `[${compressed.replace(/^:(?!:)|(?<!:):$/g, '')}]`;
}

/** @param {string} domain @returns {string | undefined} */
function domainToASCII(domain, forbidden = FORBIDDEN_IN_DOMAIN) {
  const ascii = /[^\0-\x7f]/.test(domain) ? require('internal/url/idna').toASCII(domain, IDNA_OPTIONS) : domain.toLowerCase();
  return ascii && !forbidden.test(ascii) ? ascii : undefined;
}

/** @param {string} text @param {boolean} isSpecial @returns {string | undefined} */
function parseHost(text, isSpecial) {
  if (text.startsWith('[')) return text.endsWith(']') ? parseIPv6(text.slice(1, -1)) : undefined;
  if (!isSpecial) return FORBIDDEN_IN_HOST.test(text) ? undefined : percentEncode(text, 'control');
  const domain = domainToASCII(percentDecode(text));
  if (domain === undefined) return undefined;
  const labels = domain.split('.');
  if (labels.length > 1 && labels.at(-1) === '') labels.pop();
  return /^(\d+|0x[\da-f]*)$/.test(labels[labels.length - 1]) ? parseIPv4(labels) : domain;
}

module.exports = { domainToASCII, parseHost };

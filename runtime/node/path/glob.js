// Glob patterns: `*`, `?`, `[a-z]`, `[[:alpha:]]`, `{a,b}`, `{1..9}`, `@(a|b)` and its like, and `**` for any folders.
'use strict';

const { setOf } = require('internal/base/collections');

const ANY_FOLDERS = Symbol('**');
/** @typedef {string | RegExp | typeof ANY_FOLDERS} Segment */

/** @type {Record<string, string>} */
const NAMED_CLASSES = {
  alnum: '\\p{L}\\p{Nl}\\p{Nd}',
  alpha: '\\p{L}\\p{Nl}',
  ascii: '\\0-\\x7f',
  blank: '\\p{Zs}\\t',
  cntrl: '\\p{Cc}',
  digit: '\\p{Nd}',
  graph: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
  lower: '\\p{Ll}',
  print: '\\P{C}',
  punct: '\\p{P}',
  space: '\\p{Z}\\t-\\r',
  upper: '\\p{Lu}',
  word: '\\p{L}\\p{Nl}\\p{Nd}\\p{Pc}',
  xdigit: '\\dA-Fa-f',
};
const CLASS = /^\[([!^]|(?![!^]))((?:\[:\w+:\]|[^])(?:\[:\w+:\]|[^\]])*)\]/u;
const CLASS_MEMBER = /\[:(\w+):\]|([^])(?:-([^]))?/gu;
const SEQUENCE = /^(?:(-?\d+)\.\.(-?\d+)|([a-z])\.\.([a-z]))(?:\.\.-?(\d+))?$/i;

/**
 * The choices inside the brackets that open at `start`, and where they end. Undefined if they do not close.
 * @param {string} text @param {number} start @param {string} marks The opener, the separator and the closer.
 */
function groupAt(text, start, [opener, separator, closer]) {
  const choices = [''];
  for (let at = start + 1, depth = 0; at < text.length; at++) {
    if (text[at] === opener) depth++;
    else if (text[at] === closer && depth-- === 0) return { choices, end: at + 1 };
    if (text[at] === separator && depth === 0) choices.push('');
    else choices[choices.length - 1] += text[at];
  }
  return undefined;
}

/** The members of `1..9`, `01..10..3` or `e..a`; undefined for other text. @param {string} text */
function sequenceOf(text) {
  const match = SEQUENCE.exec(text);
  if (match === null) return undefined;
  const [, from, to, fromLetter, toLetter, stride] = match;
  const [first, last] = from === undefined ? [fromLetter.charCodeAt(0), toLetter.charCodeAt(0)] : [+from, +to];
  const step = (+stride || 1) * (first <= last ? 1 : -1);
  const width = /(^|\.)-?0\d/.test(text) ? Math.max(from?.length, to?.length) : 0;
  return Array.from({ length: (last - first) / step + 1 }, (_, index) => {
    const value = first + index * step;
    if (from === undefined) return String.fromCharCode(value);
    return value < 0 ? `-${`${-value}`.padStart(width - 1, '0')}` : `${value}`.padStart(width, '0');
  });
}

/** @param {string} pattern @returns {string[]} */
function expandBraces(pattern) {
  for (let start = pattern.indexOf('{'); start >= 0; start = pattern.indexOf('{', start + 1)) {
    const group = groupAt(pattern, start, '{,}');
    const choices = group?.choices.length === 1 ? sequenceOf(group.choices[0]) : group?.choices;
    if (choices === undefined) continue;
    const [before, after] = [pattern.slice(0, start), pattern.slice(group.end)];
    return choices.flatMap((choice) => expandBraces(before + choice + after));
  }
  return [pattern];
}

/** @param {string} char */
const literal = (char) => `\\u{${char.codePointAt(0).toString(16)}}`;

/** A range that runs backward has no members. @param {string} negation @param {string} members */
function classSource(negation, members) {
  const source = members.replace(CLASS_MEMBER, (whole, name, first, last = first) => {
    if (name !== undefined)
      return Object.hasOwn(NAMED_CLASSES, name) ? NAMED_CLASSES[name] : whole.replace(/./g, literal);
    return first.codePointAt(0) <= last.codePointAt(0) ? `${literal(first)}-${literal(last)}` : '';
  });
  return source === '' ? '[]' : `[${negation && '^'}${source}]`;
}

/**
 * @param {string} text
 * @param {boolean} startsName There, only a dot matches a dot.
 * @param {string} following The pattern after this part of it, which `!(a)` has to look through.
 * @returns {string}
 */
function regExpSource(text, startsName, following = '') {
  let source = '';
  for (let at = 0; at < text.length;) {
    const char = String.fromCodePoint(text.codePointAt(at));
    const isFirst = startsName && at === 0;
    const notDot = isFirst ? '(?!^\\.)' : '';
    const group = '?*+@!'.includes(char) && text[at + 1] === '(' ? groupAt(text, at + 1, '(|)') : undefined;
    const set = char === '[' ? CLASS.exec(text.slice(at)) : null;
    at = group?.end ?? at + (set?.[0] ?? char).length;
    if (group !== undefined) {
      const rest = text.slice(at) + following;
      const choices = `(?:${group.choices.map((choice) => regExpSource(choice, isFirst, rest)).join('|')})`;
      if (char === '!') source += `${notDot}(?!${choices}${regExpSource(rest, false)}$).*`;
      else source += char === '@' ? choices : choices + char;
    } else if (set !== null) {
      source += (set[0] === '[.]' ? '' : notDot) + classSource(set[1], set[2]);
    } else if (char !== '*') {
      source += char === '?' ? `${notDot}.` : literal(char);
    } else if (!source.endsWith('.*')) {
      source += `${notDot}.*`;
    }
  }
  return source;
}

/** @param {string} text @returns {Segment} */
function compileSegment(text) {
  if (text === '**') return ANY_FOLDERS;
  return /[*?[(]/.test(text) ? new RegExp(`^(?!\\.?\\.?$)${regExpSource(text, true)}$`, 'su') : text;
}

/** Without `.` inside it, and without a name that `..` follows. An absolute one starts with "". @param {string} path */
function namesIn(path) {
  /** @type {string[]} */
  const names = [];
  const parts = path.split(/\/+/);
  for (const [index, name] of parts.entries()) {
    if (name === '..' && ![undefined, '', '.', '..', '**'].includes(names.at(-1))) names.pop();
    else if (name !== '.' || index === 0 || index === parts.length - 1) names.push(name);
  }
  return names.length === 0 ? ['.'] : names;
}

/** The alternatives, each as segments. As in Node, a backslash separates and does not escape. @param {string} pattern */
const compileGlob = (pattern) =>
  expandBraces(pattern.replaceAll('\\', '/')).map((alternative) => namesIn(alternative).map(compileSegment));

/** @param {string} path @param {Segment[]} segments */
function matchesSegments(path, segments) {
  const names = namesIn(path);
  // How many names the segments so far can have taken.
  let counts = setOf([0]);
  for (const [index, segment] of segments.entries()) {
    const next = new Set();
    for (let count of counts) {
      if (segment === ANY_FOLDERS) {
        if (index < segments.length - 1) next.add(count);
        while (count < names.length && names[count][0] !== '.') next.add(++count);
      } else if (
        count < names.length &&
        (typeof segment === 'string' ? segment === names[count] : segment.test(names[count]))
      ) {
        next.add(count + 1);
      }
    }
    counts = next;
  }
  return counts.has(names.length) || (names.at(-1) === '' && counts.has(names.length - 1));
}

/** @param {string} path @param {string} pattern */
const matchesGlob = (path, pattern) => compileGlob(pattern).some((segments) => matchesSegments(path, segments));

module.exports = { ANY_FOLDERS, compileGlob, matchesGlob, matchesSegments };

// Glob patterns: `*`, `?`, `[a-z]`, `{a,b}`, `@(a|b)` and its like, and `**` for any folders.
'use strict';

const ANY_FOLDERS = Symbol('**');
/** @typedef {string | RegExp | typeof ANY_FOLDERS} Segment */

/** @param {string} pattern @returns {string[]} */
function expandBraces(pattern) {
  const match = /\{([^{}]*,[^{}]*)\}|\{(\d+)\.\.(\d+)\}/.exec(pattern);
  if (match === null) return [pattern];
  const [whole, list, first, last] = match;
  const choices = list?.split(',') ?? Array.from({ length: +last - +first + 1 }, (_, step) => `${+first + step}`);
  const [before, after] = [pattern.slice(0, match.index), pattern.slice(match.index + whole.length)];
  return [...new Set(choices.flatMap((choice) => expandBraces(before + choice + after)))];
}

/** @param {string} text @returns {string} */
const regExpSource = (text) =>
  text.replace(
    /([?*+@!])\(([^()]*)\)|\[([!^]?)(\]?[^\]]*)\]|\*+|[^]/g,
    (part, kind, choices, negation, members, at) => {
      if (kind !== undefined) {
        const group = `(?:${choices.split('|').map(regExpSource).join('|')})`;
        if (kind === '!') return `(?!${group}${regExpSource(text.slice(at + part.length))}$).*`;
        return kind === '@' ? group : group + kind;
      }
      if (members !== undefined) return `[${negation && '^'}${members.replace(/[\\\]]/g, '\\$&')}]`;
      if (part[0] === '*') return '.*';
      return part === '?' ? '.' : part.replace(/[$()+.[\\\]^{|}]/, '\\$&');
    },
  );

/** Wildcards pass over names that start with a dot. @param {string} text @returns {Segment} */
function compileSegment(text) {
  if (text === '**') return ANY_FOLDERS;
  if (!/[*?[(]/.test(text)) return text;
  return new RegExp(`^${text[0] === '.' ? '' : '(?!\\.)'}(?=.)${regExpSource(text)}$`, 's');
}

/** The alternatives, each as segments. An absolute one starts with "". @param {string} pattern */
const compileGlob = (pattern) =>
  expandBraces(pattern).map((alternative) => alternative.split(/\/+/).map(compileSegment));

/** @param {string[]} names @param {Segment[]} segments */
function matchesSegments(names, segments) {
  // How many names the segments so far can have taken.
  let counts = new Set([0]);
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
const matchesGlob = (path, pattern) =>
  compileGlob(pattern).some((segments) => matchesSegments(path.split(/\/+/), segments));

module.exports = { ANY_FOLDERS, compileGlob, matchesGlob };

// Colours a regexp's parts. A part's colour is the palette's at its depth, plus a step that tells its role.
'use strict';

/** Each pattern's groups are coloured by the steps after it. @typedef {[RegExp, ...number[]]} Rule */

/** @type {Rule[]} */
const ANYWHERE = [[/(\\x[\da-f]{2}|\\[^]|[^])/iy, 2]];
/** @type {Rule[]} */
const IN_CLASS = [
  [/(\\[pPu]\{)([^}]*)(\})/y, 2, 3, 2],
  [/(?<!\[\^?)(-)(?!\])/y, 3],
  ...ANYWHERE,
];
/** @type {Rule[]} */
const OUTSIDE_CLASS = [
  [/(\()(\?<)([^=!][^>]*)(>)/y, 1, 1, 2, 1],
  [/(\()(\?(?:[:=!]|<[=!]))?/y, 1, 1],
  [/(\))/y, 0],
  [/(\[)/y, 1],
  [/(\\[pPu]\{)([^}]*)(\})/y, 1, 2, 1],
  [/(\\k<)([^>]*)(>)/y, 0, 1, 0],
  [/(\{)(\d+)(,)?(\d+)?(\})/y, 1, 3, 2, 3, 1],
  [/(\.)/y, 3],
  [/([*+?|^$])/y, 4],
  ...ANYWHERE,
];
/** @type {Rule} */
const CLASS_END = [/(\])/y, 1];

/** @param {string} text With its slashes and flags. @param {[number, number][]} palette */
function colorRegExp(text, palette) {
  const end = text.lastIndexOf('/');
  if (text[0] !== '/' || end === 0 || palette.length === 0) return text;
  /** @param {string | undefined} part @param {number} index */
  const paint = (part, index) => {
    const [on, off] = palette[index % palette.length];
    return part ? `\x1b[${on}m${part}\x1b[${off}m` : '';
  };
  const source = text.slice(1, end);
  let painted = paint('/', 0);
  let depth = 0;
  let isInClass = false;
  for (let at = 0; at < source.length;) {
    for (const [pattern, ...steps] of isInClass ? [CLASS_END, ...IN_CLASS] : OUTSIDE_CLASS) {
      pattern.lastIndex = at;
      const match = pattern.exec(source);
      if (match === null) continue;
      for (const [i, step] of steps.entries()) painted += paint(match[i + 1], depth + step);
      if (!isInClass) depth += Number(match[1] === '(') - Number(match[1] === ')');
      isInClass = /** @type {boolean} */ (isInClass ? match[1] !== ']' : match[1] === '[');
      at += match[0].length;
      break;
    }
  }
  return painted + paint('/', 0) + paint(text.slice(end + 1), 1);
}

module.exports = { colorRegExp };

// Terminal colours by name, and which of them util.inspect gives each type.
'use strict';

/** The codes that switch each on and off. @type {Record<string, [number, number]>} */
const colors = Object.assign(Object.create(null), {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
});

const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];
const BRIGHT_HUES = ['gray', ...HUES.slice(1).map((hue) => `${hue}Bright`)];

/** @param {string[]} names @param {number} firstCode */
function addHues(names, firstCode) {
  for (const [i, name] of names.entries()) colors[name] = [firstCode + i, 39];
  for (const [i, name] of names.entries())
    colors[`bg${name[0].toUpperCase()}${name.slice(1)}`] = [firstCode + 10 + i, 49];
}
addHues(HUES, 30);
colors.framed = [51, 54];
colors.overlined = [53, 55];
addHues(BRIGHT_HUES, 90);

const ALIASES = {
  gray: ['grey', 'blackBright'],
  bgGray: ['bgGrey', 'bgBlackBright'],
  dim: ['faint'],
  strikethrough: ['crossedout', 'strikeThrough', 'crossedOut'],
  hidden: ['conceal'],
  inverse: ['swapColors', 'swapcolors'],
  doubleunderline: ['doubleUnderline'],
};
for (const [name, aliases] of Object.entries(ALIASES)) {
  for (const alias of aliases) {
    Object.defineProperty(colors, alias, {
      get: () => colors[name],
      set(codes) {
        colors[name] = codes;
      },
      configurable: true,
    });
  }
}

const REGEXP_COLORS = ['green', 'red', 'yellow', 'cyan', 'magenta'];

/** @param {string} text @returns {string} */
function highlightRegExp(text) {
  /** @type {string[] | undefined} */
  const chosen = Reflect.get(highlightRegExp, 'colors');
  const palette = (chosen?.length ? chosen : REGEXP_COLORS).map((name) => colors[name]).filter(Boolean);
  return require('internal/inspect/regexp-colors').colorRegExp(text, palette);
}

/** @type {Record<string, any>} */
const styles = Object.assign(Object.create(null), {
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: Object.assign(highlightRegExp, { colors: REGEXP_COLORS.slice() }),
  module: 'underline',
});

/** @param {string} text @param {string} type */
function stylizeWithColor(text, type) {
  const style = styles[type];
  if (typeof style === 'function') return style(text);
  const codes = colors[style];
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}

/** @param {string} text */
const stylizeNoColor = (text) => text;

/** @param {string} text */
const removeColors = (text) => text.replace(/\x1b\[\d\d?m/g, '');

module.exports = { colors, removeColors, styles, stylizeNoColor, stylizeWithColor };

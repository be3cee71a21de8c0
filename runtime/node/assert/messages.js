// What a failed comparison says.
'use strict';

const { isError } = require('internal/inspect/errors');
const { inspect } = require('internal/inspect/inspect');
const { editScript } = require('internal/util/diff');

const HEADINGS = {
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
  strictEqual: 'Expected values to be strictly equal:',
  strictEqualObject: 'Expected "actual" to be reference-equal to "expected":',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
  notStrictEqualObject: 'Expected "actual" not to be reference-equal to "expected":',
};
const MAX_INLINE_LENGTH = 12;
const MAX_LINES = 50;
const CONTEXT_LINES = 5;

/** One property to a line, in a fixed order. @param {any} value */
function expand(value) {
  const options = {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    sorted: true,
    getters: true,
  };
  return inspect(value, options);
}

/** Stacks always differ, and are not compared. @param {any} error @returns {unknown} */
function withoutStack(error, depth = 0) {
  if (!isError(error) || depth > MAX_LINES) return error;
  const copy = Object.create(Object.getPrototypeOf(error), { ...Object.getOwnPropertyDescriptors(error), stack: {} });
  return Object.hasOwn(error, 'cause') ? Object.defineProperty(copy, 'cause', { value: withoutStack(error.cause, depth + 1) }) : copy;
}

/** @param {string[]} lines @param {boolean} isFull */
const shortened = (lines, isFull) => (!isFull && lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), '...}'] : lines);

/** @param {string} text @param {number} limit */
const truncated = (text, limit) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text);

/** @param {string[]} actual @param {string[]} expected @param {boolean} ignoresCommas */
function lineDifferences(actual, expected, ignoresCommas) {
  const script = editScript(actual, expected, (a, b) => a === b || (ignoresCommas && (a === `${b},` || b === `${a},`)));
  const lines = [];
  let skipped = false;
  /** @type {string[]} */
  let common = [];
  for (const [change, line] of script) {
    if (change === 0) {
      common.push(`  ${line}`);
      continue;
    }
    if (common.length > CONTEXT_LINES + 2) {
      common.splice(CONTEXT_LINES, common.length - CONTEXT_LINES - 1, '...');
      skipped = true;
    }
    lines.push(...common, `${change > 0 ? '+' : '-'} ${line}`);
    common = [];
  }
  lines.push(...common.slice(0, CONTEXT_LINES));
  return `${skipped ? '\n... Skipped lines' : ''}\n\n${lines.join('\n')}`;
}

/** @param {unknown} actual @param {unknown} expected @param {string} left @param {string} right */
function oneLineDifference(actual, expected, left, right) {
  const quotes = (typeof actual === 'string' ? 2 : 0) + (typeof expected === 'string' ? 2 : 0);
  const length = left.length + right.length;
  if (length - quotes <= MAX_INLINE_LENGTH && (actual !== 0 || expected !== 0)) return `\n\n${left} !== ${right}`;
  let same = 0;
  while (same < left.length && left[same] === right[same]) same++;
  const pointer = quotes === 4 && length <= 80 && same >= 3 && same < left.length ? `\n${' '.repeat(same + 2)}^` : '';
  return `\n+ actual - expected\n\n+ ${left}\n- ${right}${pointer}`;
}

/** @param {keyof HEADINGS} operator @param {unknown} actual @param {unknown} expected @param {string | undefined} custom @param {boolean} isFull */
function differenceMessage(operator, actual, expected, custom, isFull) {
  const byReference =
    operator === 'strictEqual' && $isObject(actual) && $isObject(expected) && typeof actual === typeof expected;
  const heading = custom || HEADINGS[byReference ? 'strictEqualObject' : operator];
  const [left, right] = [expand(actual), expand(expected)];
  const [leftLines, rightLines] = [left.split('\n'), right.split('\n')];
  const isObject = (/** @type {unknown} */ value) => typeof value === 'object' && value !== null;
  if (leftLines.length === 1 && rightLines.length === 1 && !(isObject(actual) && isObject(expected))) {
    return `${heading}${oneLineDifference(actual, expected, left, right)}\n`;
  }
  if (left === right) {
    const note = !isFull && leftLines.length > MAX_LINES ? '\n... Skipped lines' : '';
    const title = custom || 'Values have same structure but are not reference-equal:';
    return `${title}\n${note}\n${shortened(leftLines, isFull).join('\n')}\n`;
  }
  return `${heading}\n+ actual - expected${lineDifferences(leftLines, rightLines, isObject(actual))}\n`;
}

/** @param {keyof HEADINGS} operator @param {unknown} actual @param {boolean} isFull */
function samenessMessage(operator, actual, isFull) {
  const heading = HEADINGS[operator === 'notStrictEqual' && $isObject(actual) ? 'notStrictEqualObject' : operator];
  const lines = expand(actual).split('\n');
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  const shown = !isFull && lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES - 4), '...'] : lines;
  return `${heading}\n\n${shown.join('\n')}\n`;
}

/**
 * @param {any} operator
 * @param {unknown} actual
 * @param {unknown} expected
 * @param {string} [custom]
 * @returns {string}
 */
function comparisonMessage(operator, actual, expected, custom, isFull = false) {
  if (isError(actual) && isError(expected)) [actual, expected] = [withoutStack(actual), withoutStack(expected)];
  if (['strictEqual', 'deepStrictEqual', 'partialDeepStrictEqual'].includes(operator)) {
    return differenceMessage(operator, actual, expected, custom, isFull);
  }
  if (custom !== undefined) return custom;
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') return samenessMessage(operator, actual, isFull);
  const [left, right] = [actual, expected].map((value) => truncated(expand(value), isFull ? Infinity : 512));
  if (operator === 'deepEqual') {
    return `Expected values to be loosely deep-equal:\n\n${left}\n\nshould loosely deep-equal\n\n${right}`;
  }
  if (operator !== 'notDeepEqual') return `${left} ${operator} ${right}`;
  if (left === right) return `Expected "actual" not to be loosely deep-equal to:\n\n${left}`;
  return `Expected values not to be loosely deep-equal:\n\n${left}\n\nshould not loosely deep-equal\n\n${right}`;
}

module.exports = { comparisonMessage };

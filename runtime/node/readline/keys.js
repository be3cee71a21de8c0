// Turns a terminal's input into 'keypress' events.
'use strict';

const { StringDecoder } = require('string_decoder');

/** @typedef {{sequence: string, name?: string, ctrl: boolean, meta: boolean, shift: boolean, code?: string}} Key */

const ESCAPE_TIMEOUT = 500;
const CONTROL_SEQUENCE = /\x1b\x1b?(O|\[\[?)(\d*)(?:;(\d*))?([^\d;[])/uy;
const UNFINISHED = /\x1b\x1b?(?:O\d?|\[\[?\d*;?\d*)?$/y;
const CHARACTER = /\x1b{0,2}[^]/uy;

/** By the letter that ends a sequence. @type {Record<string, string>} */
const LETTER_KEYS = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  E: 'clear',
  F: 'end',
  H: 'home',
  P: 'f1',
  Q: 'f2',
  R: 'f3',
  S: 'f4',
  Z: 'tab',
};
/** By the number before a tilde. @type {Record<string, string>} */
const NUMBER_KEYS = {
  1: 'home',
  2: 'insert',
  3: 'delete',
  4: 'end',
  5: 'pageup',
  6: 'pagedown',
  7: 'home',
  8: 'end',
  200: 'paste-start',
  201: 'paste-end',
};
for (const [i, number] of [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24].entries()) NUMBER_KEYS[number] = `f${i + 1}`;
/** @type {Record<string, string>} */
const CHARACTER_KEYS = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
  ' ': 'space',
};

/** @param {string[]} match @returns {Key} */
function sequenceKey([sequence, introducer, number, second, final]) {
  const isNumbered = '~^$'.includes(final);
  // Such as a pasted colour: no key has two digits before a letter.
  const isForeign = !isNumbered && second === undefined && number?.length > 1;
  const modifiers = Number((isNumbered || isForeign ? second : (second ?? number)) || 1) - 1;
  // rxvt marks shift and control with lower-case letters, `$` and `^`; the Linux console has [[A for F1.
  const isLowerCase = /[a-e]/.test(final);
  let name = isNumbered ? NUMBER_KEYS[number] : LETTER_KEYS[isLowerCase ? final.toUpperCase() : final];
  if (introducer === '[[' && /[A-E]/.test(final)) name = `f${final.charCodeAt(0) - 64}`;
  return {
    sequence,
    name: name ?? 'undefined',
    ctrl: Boolean(modifiers & 4) || final === '^' || (isLowerCase && introducer === 'O'),
    meta: Boolean(modifiers & 10),
    shift: Boolean(modifiers & 1) || final === '$' || final === 'Z' || (isLowerCase && introducer === '['),
    code: introducer + (isNumbered || isForeign ? number : '') + final,
  };
}

/** @param {string} sequence A character, perhaps after an escape. @returns {Key} */
function characterKey(sequence) {
  const char = sequence.replace(/^\x1b+(?=[^])/, '');
  const ctrl = !(char in CHARACTER_KEYS) && char <= '\x1a';
  const letter = ctrl ? String.fromCharCode(char.charCodeAt(0) + 96) : /^[a-z\d]$/i.exec(char)?.[0].toLowerCase();
  return {
    sequence,
    name: CHARACTER_KEYS[char] ?? letter,
    ctrl,
    meta: sequence[0] === '\x1b',
    shift: /^[A-Z]$/.test(char),
  };
}

/** @param {RegExp} pattern Sticky. @param {string} text @param {number} index */
function matchAt(pattern, text, index) {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** @param {any} stream @param {any} [owner] The readline interface, if any. */
function emitKeypressEvents(stream, owner = {}) {
  if (stream.$emitsKeys) return;
  stream.$emitsKeys = true;
  /** @type {any} */
  const decoder = new StringDecoder();
  let held = '';
  /** @type {unknown} */
  let timer;

  /** @param {string} text @param {boolean} mayContinue */
  const emitKeys = (text, mayContinue) => {
    let index = 0;
    while (index < text.length && !(mayContinue && matchAt(UNFINISHED, text, index))) {
      const control = matchAt(CONTROL_SEQUENCE, text, index);
      const key = control
        ? sequenceKey(control)
        : characterKey(/** @type {string[]} */ (matchAt(CHARACTER, text, index))[0]);
      index += key.sequence.length;
      // A tab inside pasted text is no request to complete.
      owner.isCompletionEnabled = index === text.length;
      stream.emit('keypress', key.sequence[0] === '\x1b' ? undefined : key.sequence, key);
    }
    held = text.slice(index);
  };
  /** @param {string | Uint8Array} chunk */
  const onData = (chunk) => {
    if (stream.listenerCount('keypress') === 0) {
      stream.removeListener('data', onData).on('newListener', onNewListener);
      return;
    }
    clearTimeout(timer);
    emitKeys(held + decoder.write(chunk), true);
    if (held.endsWith('\x1b'))
      timer = setTimeout(() => emitKeys(held, false), owner.escapeCodeTimeout ?? ESCAPE_TIMEOUT);
  };
  /** @param {string} type */
  const onNewListener = (type) => {
    if (type === 'keypress') stream.removeListener('newListener', onNewListener).on('data', onData);
  };
  if (stream.listenerCount('keypress') > 0) stream.on('data', onData);
  else stream.on('newListener', onNewListener);
}

module.exports = { ESCAPE_TIMEOUT, emitKeypressEvents };

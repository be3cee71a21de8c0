// How util.inspect writes an error's stack.
'use strict';

/** @typedef {import('./inspector.js').Inspector} Inspector */
/** @typedef {import('./shapes.js').Subject} Subject */

const FRAME_START = '\n    at';
const MIN_SHARED_FRAMES = 4;

/** Undefined if a getter throws. @param {any} object @param {string} key */
function tryGet(object, key) {
  try {
    return object[key];
  } catch {
    return undefined;
  }
}

/** @param {any} value */
const isError = (value) => $classOf(value) === 'Error' || value instanceof Error;

/** @param {Inspector} inspector @param {any} error @returns {string} */
function stackOf(inspector, error) {
  const stack = tryGet(error, 'stack');
  if (stack && typeof stack === 'string') return stack;
  let header;
  try {
    header = Error.prototype.toString.call(error);
  } catch {
    return Object.prototype.toString.call(error);
  }
  if (!stack) return header;
  inspector.ancestors.push(error);
  const text = inspector.nested(stack, 0, 4);
  inspector.ancestors.pop();
  return `${header}\n    ${text}`;
}

/**
 * Puts the class's name in the first line, where `name` differs from it.
 * @param {string} stack
 * @param {Subject} subject
 */
function withClassName(stack, { value, className, label }) {
  const ownName = tryGet(value, 'name');
  let name = ownName ?? className ?? '';
  if (typeof name !== 'string') {
    return stack.replace(String(name), () => `${String(name)} [${label('Error')}]`);
  }
  let fallback = 'Error';
  if (className === null) {
    name = (/^([A-Z][\w ()[\]-]+)(?::|\n {4}at)/.exec(stack) ?? /^([\w-]*Error)$/.exec(stack))?.[1] ?? '';
    fallback = name || fallback;
  } else if (!name.endsWith('Error') || !stack.startsWith(name) || !':\n'.includes(stack.charAt(name.length))) {
    return stack;
  }
  const shown = label(fallback);
  const rest = stack.slice(name.length);
  return shown.includes(name) ? shown + rest : `${shown} [${name}]${rest}`;
}

/**
 * Folds the frames that an error shares with its cause.
 * @param {Inspector} inspector
 * @param {any} error
 * @param {string[]} frames
 */
function foldSharedFrames(inspector, error, frames) {
  const cause = tryGet(error, 'cause');
  if (!isError(cause)) return;
  const stack = stackOf(inspector, cause);
  if (!stack.includes(FRAME_START)) return;
  const others = stack.slice(stack.indexOf(FRAME_START) + 1).split('\n');
  for (const [start, frame] of frames.entries()) {
    const otherStart = others.indexOf(frame);
    let run = 0;
    while (otherStart >= 0 && start + run < frames.length && frames[start + run] === others[otherStart + run]) run++;
    if (run < MIN_SHARED_FRAMES) continue;
    const note = `    ... ${run - 2} lines matching cause stack trace ...`;
    frames.splice(start + 1, run - 2, inspector.options.stylize(note, 'undefined'));
    return;
  }
}

/** Greys the runtime's own frames and underlines package names. @param {Inspector} inspector @param {string} frame */
function colorFrame({ options: { stylize } }, frame) {
  if (/^ {4}at (?:[^/\\(]+ \()?node:.+:\d+:\d+\)?$/.test(frame)) return stylize(frame, 'undefined');
  return frame.replace(/(?<=[/\\]node_modules[/\\])(?:@[^/\\]+[/\\])?[^/\\]+/g, (name) => stylize(name, 'module'));
}

/**
 * Drops the keys that the stack already shows, and adds those of the errors inside.
 * @param {Subject} subject
 * @param {string} stack
 */
function adjustKeys({ value, keys, inspector }, stack) {
  for (const key of inspector.options.showHidden ? [] : ['name', 'message', 'stack']) {
    const text = keys.includes(key) ? tryGet(value, key) : undefined;
    if (keys.includes(key) && (key === 'stack' || typeof text !== 'string' || stack.includes(text))) {
      keys.splice(keys.indexOf(key), 1);
    }
  }
  for (const key of value instanceof $SuppressedError ? ['cause', 'error', 'suppressed'] : ['cause']) {
    if (Object.hasOwn(value, key) && !keys.includes(key)) keys.push(key);
  }
  if (Object.hasOwn(value, 'errors') && Array.isArray(tryGet(value, 'errors')) && !keys.includes('errors')) {
    keys.push('errors');
  }
}

/** @param {Subject} subject */
function errorHead(subject) {
  const { inspector, value } = subject;
  let stack = stackOf(inspector, value);
  adjustKeys(subject, stack);
  stack = withClassName(stack, subject);

  const message = tryGet(value, 'message');
  const messageAt = typeof message === 'string' ? stack.indexOf(message) : -1;
  const framesAt = stack.indexOf(FRAME_START, messageAt > 0 ? messageAt + message.length : 0);
  if (framesAt < 0) {
    stack = `[${stack}]`;
  } else {
    const frames = stack.slice(framesAt + 1).split('\n');
    foldSharedFrames(inspector, value, frames);
    const shown = inspector.options.colors ? frames.map((frame) => colorFrame(inspector, frame)) : frames;
    stack = `${stack.slice(0, framesAt)}\n${shown.join('\n')}`;
  }
  return inspector.indented(stack);
}

module.exports = { errorHead, isError };

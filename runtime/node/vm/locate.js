// An error that leaves a script has its place, and that line of the script, at the start of its stack.
'use strict';

/** @param {any} error @param {string} place @param {string} line @param {number} column From one. */
function prefix(error, place, line, column) {
  error.$syntaxLocation = undefined;
  error.$isLocated = true;
  Reflect.set(error, 'stack', `${place}\n${line}\n${' '.repeat(Math.max(column - 1, 0))}^\n\n${error.stack}`);
}

/** @param {any} error */
function locateSyntaxError(error) {
  if (error?.$syntaxLocation === undefined) return;
  const [name, line, column, text] = error.$syntaxLocation;
  prefix(error, `${name}:${line}`, text, column);
}

/** @param {any} error @param {string} code @param {SourceOrigin} origin */
function locateIn(error, code, { name, lineOffset = 0, columnOffset = 0 }) {
  if ($classOf(error) !== 'Error' || error.$isLocated) return;
  const stack = Object.getOwnPropertyDescriptor(error, 'stack')?.value;
  const top = typeof stack === 'string' ? /^ {4}at (?:.* \()?(.*):(\d+):(\d+)\)?$/m.exec(stack) : null;
  if (top === null || top[1] !== name) return;
  const index = Number(top[2]) - lineOffset - 1;
  prefix(error, `${name}:${top[2]}`, code.split('\n')[index] ?? '', Number(top[3]) - (index === 0 ? columnOffset : 0));
}

module.exports = { locateIn, locateSyntaxError };

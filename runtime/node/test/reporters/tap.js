// The Test Anything Protocol, version 13, with details in YAML.
'use strict';

const { CAUSED, inspectAnyway } = require('internal/test/failure');
const { isDate, isNativeError } = require('util/types');

/** @typedef {Record<string, any>} Data */

/** @type {Record<string, string>} */
const ESCAPES = { '\b': '\\b', '\f': '\\f', '\t': '\\t', '\n': '\\n', '\r': '\\r', '\v': '\\v' };

/** @param {unknown} text */
const escape = (text) =>
  String(text)
    .replace(/[\b\f\t\n\r\v]/g, (character) => ESCAPES[character])
    .replace(/[\\#]/g, '\\$&');

/** @param {number} nesting */
const indentOf = (nesting) => '    '.repeat(nesting);

/** @param {string} indent @param {string} key @param {string[]} lines */
const block = (indent, key, lines) => `${indent}${key}: |-\n${lines.map((line) => `${indent}  ${line}\n`).join('')}`;

/** @param {string} indent @param {string} key @param {any} value @param {object[]} around @returns {string} */
function yaml(indent, key, value, around) {
  if (value === undefined) return '';
  if (value === null) return `${indent}${key}: ~\n`;
  if (typeof value === 'string' && value.includes('\n')) return block(indent, key, value.split(/\r?\n/));
  if (typeof value !== 'object') return `${indent}${key}: ${inspectAnyway(value, { breakLength: Infinity })}\n`;
  if (around.includes(value)) return `${indent}${key}: <Circular>\n`;
  if (isDate(value)) return `${indent}${key}: ${inspectAnyway(value)}\n`;
  const members = isNativeError(value) ? errorYaml : membersYaml;
  return `${indent}${key}:\n${members(`${indent}  `, value, [...around, value])}`;
}

/** @param {string} indent @param {Data} object @param {object[]} around */
const membersYaml = (indent, object, around) =>
  Object.entries(object)
    .map(([key, value]) => yaml(indent, key, value, around))
    .join('');

/** @param {string} indent @param {Data} error @param {object[]} around @returns {string} */
function errorYaml(indent, error, around) {
  const { cause, code, ...own } = error;
  const isWrapper = code === 'ERR_TEST_FAILURE' && CAUSED.includes(error.failureType) && $isObject(cause);
  const inner = isWrapper ? cause : error;
  const { expected, actual, operator } = inner;
  const members = {
    ...own,
    error: inner.message ?? error.message,
    code: inner.code ?? code,
    name: inner.name === 'Error' ? undefined : inner.name,
    ...('expected' in inner && 'actual' in inner && { expected, actual, operator }),
  };
  const frames = `${inner.stack}`.split('\n').flatMap((line) => /^ {4}at (.*)/.exec(line)?.slice(1) ?? []);
  return membersYaml(indent, members, around) + (frames.length > 0 ? block(indent, 'stack', frames) : '');
}

/** @param {Data} result */
function resultLine({ nesting, details, testNumber, name, skip, todo, expectFailure }) {
  const [word, reason] = Object.entries({ SKIP: skip, TODO: todo, 'EXPECTED FAILURE': expectFailure }).find(([, value]) => value !== undefined) ?? [];
  const directive = word ? ` # ${word}${typeof reason === 'string' && reason ? ` ${escape(reason)}` : ''}` : '';
  return `${indentOf(nesting)}${details.error ? 'not ' : ''}ok ${testNumber} - ${escape(name)}${directive}\n`;
}

/** @param {Data} result */
function resultDetails({ nesting, details: { duration_ms, type, error }, file, line, column }) {
  const indent = `${indentOf(nesting)}  `;
  const facts = membersYaml(indent, { duration_ms, type, location: error && file && `${file}:${line}:${column}` }, []);
  return `${indent}---\n${facts}${error ? errorYaml(indent, error, [error]) : ''}${indent}...\n`;
}

/** @param {number} nesting @param {unknown} message */
const comment = (nesting, message) => `${indentOf(nesting)}# ${escape(message)}\n`;

/** @param {import('./index').Events} events */
async function* tap(events) {
  yield 'TAP version 13\n';
  for await (const { type, data } of events) {
    if (type === 'test:pass' || type === 'test:fail') yield* [resultLine(data), resultDetails(data)];
    else if (type === 'test:plan') yield `${indentOf(data.nesting)}1..${data.count}\n`;
    else if (type === 'test:start') yield comment(data.nesting, `Subtest: ${data.name}`);
    else if (type === 'test:diagnostic' || type === 'test:log') yield comment(data.nesting, data.message);
    else if (type === 'test:stdout' || type === 'test:stderr') {
      for (const line of data.message.split(/\r?\n/)) if (line !== '') yield comment(0, line);
    } else if (type === 'test:interrupted') {
      for (const { nesting, name, file, line, column } of data.tests) {
        yield comment(nesting, `Interrupted while running: ${name}${file ? ` at ${file}:${line}:${column}` : ''}`);
      }
    }
  }
}

module.exports = { tap };

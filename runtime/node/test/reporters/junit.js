// JUnit's XML.
'use strict';

const { inspectAnyway } = require('internal/test/failure');

/** @typedef {Record<string, any>} Data */
/** A finished test, or else a comment. @typedef {{lines: string[], isTest?: boolean, failed?: boolean, skipped?: boolean}} Item */

/** @param {unknown} text */
const escapeText = (text) => String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** @param {Data} attributes */
const attributesOf = (attributes) =>
  Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escapeText(value).replaceAll('"', '&quot;').replaceAll('\n', '&#10;')}"`)
    .join('');

/** @param {number} nesting */
const indentOf = (nesting) => '\t'.repeat(nesting + 1);

/** @param {number} nesting @param {string} tag @param {Data} attributes @param {string[]} content */
function element(nesting, tag, attributes, content) {
  const start = `${indentOf(nesting)}<${tag}${attributesOf(attributes)}`;
  return content.length === 0 ? [`${start}/>`] : [`${start}>`, ...content, `${indentOf(nesting)}</${tag}>`];
}

/** @param {Data} result @param {Item[]} items */
function suiteLines({ nesting, name, details }, items) {
  const attributes = {
    name,
    time: (details.duration_ms / 1000).toFixed(6),
    disabled: 0,
    errors: 0,
    tests: items.filter((item) => item.isTest).length,
    failures: items.filter((item) => item.failed).length,
    skipped: items.filter((item) => item.skipped).length,
    timestamp: new Date(Date.now() - details.duration_ms).toISOString(),
    hostname: require('os').hostname(),
  };
  return element(nesting, 'testsuite', attributes, items.flatMap((item) => item.lines));
}

/** @param {Data} result */
function caseLines({ nesting, name, details: { duration_ms: duration, error }, classname = 'test', file, skip, todo }) {
  const content = [];
  if (skip || todo) content.push(...element(nesting + 1, 'skipped', { type: skip ? 'skipped' : 'todo', message: skip || todo }, []));
  if (error) {
    const attributes = { type: error.failureType ?? error.code, message: error.message.trim() };
    content.push(...element(nesting + 1, 'failure', attributes, [escapeText(inspectAnyway(error, { breakLength: Infinity }))]));
  }
  return element(nesting, 'testcase', { name, time: (duration / 1000).toFixed(6), classname, file }, content);
}

/** @param {import('./index').Events} events */
async function* junit(events) {
  yield '<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n';
  /** The items of each test that is open, after those of the top level. @type {Item[][]} */
  const open = [[]];
  for await (const { type, data } of events) {
    if (type === 'test:start') open.push([]);
    if (type === 'test:diagnostic' || type === 'test:log') {
      open.at(-1)?.push({ lines: [`${indentOf(data.nesting)}<!-- ${`${data.message}`.replaceAll('--', '&#45;&#45;')} -->`] });
    }
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    const items = open.length > 1 ? /** @type {Item[]} */ (open.pop()) : [];
    const isSuite = items.some((item) => item.isTest);
    const lines = isSuite ? suiteLines(data, items) : caseLines(data);
    open.at(-1)?.push({ lines, isTest: true, failed: type === 'test:fail', skipped: Boolean(data.skip || data.todo) });
  }
  for (const { lines } of open.flat()) yield `${lines.join('\n')}\n`;
  yield '</testsuites>\n';
}

module.exports = { junit };

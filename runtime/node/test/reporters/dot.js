// A character for each test.
'use strict';

const { failureText, paint } = require('internal/test/reporters/lines');

const NARROWEST = 20;

/** @param {import('./index').Events} events */
async function* dot(events) {
  const failures = [];
  let column = 0;
  for await (const { type, data } of events) {
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    if (type === 'test:fail') failures.push(data);
    yield type === 'test:fail' ? paint('red', 'X') : paint('green', '.');
    if (++column < Math.max(process.stdout.columns ?? 0, NARROWEST)) continue;
    column = 0;
    yield '\n';
  }
  yield '\n';
  if (failures.length > 0) yield `\n${paint('red', 'Failed tests:')}\n\n`;
  for (const failure of failures) yield failureText(failure);
}

module.exports = { dot };

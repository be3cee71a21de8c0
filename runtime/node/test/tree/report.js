// Turns the tree into events. Results come in the order in which tests started, however they overlap.
'use strict';

const { CANCELLATIONS } = require('internal/test/failure');

/** @typedef {import('./test').Test} Test */

/** @param {Test} test */
const identityOf = (test) => ({
  name: test.name,
  nesting: test.nesting,
  testId: test.id,
  parentId: test.parent?.id,
  tags: [...test.tags],
  ...test.location,
});

/** @param {Test} test @param {'enqueue' | 'dequeue'} step */
const reportStep = (test, step) =>
  test.root.emit(`test:${step}`, { ...identityOf(test), type: test.isSuite ? 'suite' : 'test' });

/** @param {Test} test */
function directiveOf({ skip, todo, expectation }) {
  if (skip) return { skip };
  if (todo) return { todo };
  return expectation ? { expectFailure: expectation.label || true } : {};
}

/** @param {Test} test @param {object} [more] Details. */
function resultOf(test, more) {
  const classname = test.nesting > 0 ? { classname: test.parent?.path().join('.') } : {};
  const details = {
    __proto__: /** @type {null} */ (null),
    duration_ms: test.duration,
    type: test.isSuite ? 'suite' : 'test',
    ...(test.error && { error: test.error }),
    ...classname,
    ...test.root.reruns?.detailsOf(test),
    ...more,
  };
  return { __proto__: /** @type {null} */ (null), ...identityOf(test), testNumber: test.number, details, ...classname, ...directiveOf(test) };
}

/** @param {Test} test */
const reportCompletion = (test) => test.root.emit('test:complete', resultOf(test, { passed: test.error === null }));

/** @param {Test} test */
function announce(test) {
  if (test.isAnnounced || test.parent === undefined) return;
  test.isAnnounced = true;
  announce(test.parent);
  test.root.emit('test:start', identityOf(test));
}

/** @param {Test} test */
function reportDiagnostics(test) {
  for (const message of test.diagnostics.splice(0)) {
    test.root.emit('test:diagnostic', { nesting: Math.max(test.nesting, 0), message, level: 'info', ...test.location });
  }
}

/** @param {Test} test */
function reportResult(test) {
  const { root } = test;
  announce(test);
  if (test.numbered > 0) root.emit('test:plan', { nesting: test.nesting + 1, count: test.numbered, ...test.location });
  root.emitResult(test.error ? 'test:fail' : 'test:pass', resultOf(test));
  reportDiagnostics(test);
}

/** Reports what has finished under this one, up to the first test that has not. @param {Test} parent */
function reportFinished(parent) {
  for (let test = parent.started[0]; test !== undefined; test = parent.started[0]) {
    test.reportParts();
    if (!test.isFinished) return;
    parent.started.shift();
    if (test.hasOwnResult()) reportResult(test);
  }
}

/** Which of the summary's counts a result adds to. @param {Record<string, any>} result */
function outcomeOf({ skip, todo, details: { error } }) {
  if (skip) return 'skipped';
  if (todo) return 'todo';
  if (!error) return 'passed';
  return CANCELLATIONS.includes(error.failureType) ? 'cancelled' : 'failed';
}

module.exports = { identityOf, outcomeOf, reportCompletion, reportDiagnostics, reportFinished, reportResult, reportStep };

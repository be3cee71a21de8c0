// node:test. Its parts load when they are first used.
'use strict';

const { defineLazy } = require('internal/base/lazy');

const harness = () => require('internal/test/harness');

/** `test` or `suite`, with its shorthands. @param {'test' | 'suite'} type */
function declarer(type) {
  /** @param {object} overrides @param {string} name */
  const variant = (overrides, name) => {
    /** @param {unknown} title @param {unknown} options @param {unknown} body @returns {Promise<void>} */
    const declare = (title, options, body) => harness().declare(type, [title, options, body], overrides, declare);
    return Object.defineProperty(declare, 'name', { value: name });
  };
  const shorthands = ['expectFailure', 'skip', 'todo', 'only'].map((key) => [key, variant({ [key]: true }, key)]);
  return Object.assign(variant({}, type), Object.fromEntries(shorthands));
}

/** @param {import('./tree/hook').HookKind} kind */
function hookDeclarer(kind) {
  /** @param {Function} [body] @param {object} [options] @returns {void} */
  const declare = (body, options) => harness().currentParent().addHook(kind, body, options, declare);
  return declare;
}

const test = declarer('test');
const suite = declarer('suite');

module.exports = Object.assign(test, {
  after: hookDeclarer('after'),
  afterEach: hookDeclarer('afterEach'),
  before: hookDeclarer('before'),
  beforeEach: hookDeclarer('beforeEach'),
  describe: suite,
  getTestContext: () => require('internal/test/tree/runnable').running.getStore()?.owner.context,
  it: test,
  /** @param {object} [options] */
  run: (options) => require('internal/test/runner/run').run(options),
  suite,
  test,
  snapshot: {
    /** @param {Function[]} serializers */
    setDefaultSnapshotSerializers: (serializers) => require('internal/test/snapshots').setSerializers(serializers),
    /** @param {(path: string | undefined) => string} resolve */
    setResolveSnapshotPath: (resolve) => require('internal/test/snapshots').setPathResolver(resolve),
  },
  assert: {
    /** @param {string} name @param {Function} assertion */
    register: (name, assertion) => require('internal/test/assertions').register(name, assertion),
  },
});
defineLazy(test, 'mock', () => new (require('internal/test/mock/tracker').MockTracker)());

// Text that is compiled again and again still gets its own closures, variables and template objects.
const assert = require('node:assert');

const counters = [10, 20, 30].map((start) => eval('let n = start; () => ++n') ?? start);
assert.deepStrictEqual([counters[0](), counters[0](), counters[1](), counters[2]()], [11, 12, 21, 31]);

const made = [0, 1].map(() => new Function('a', 'return a + 1'));
assert.notStrictEqual(made[0], made[1]);
assert.notStrictEqual(made[0].prototype, made[1].prototype);

const templates = [0, 1].map(() => (0, eval)('((strings) => strings)`a`'));
assert.notStrictEqual(templates[0], templates[1]);

const build = (...parts) => new Function(...parts);
assert.strictEqual(build('a', '/*\n) {\n*/ return 1')(), 1);
assert.throws(() => build('a\n) {\n/*', '*/ return 1'), SyntaxError);

globalThis.where = 'global';
// eslint-disable-next-line no-shadow-restricted-names -- one call that is both a direct and an indirect eval
const evaluate = (eval, where) => eval('where') ?? where;
assert.strictEqual(evaluate(globalThis.eval, 'local'), 'local');
assert.strictEqual(
  evaluate((text) => (0, globalThis.eval)(text), 'local'),
  'global',
);

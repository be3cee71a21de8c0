// A function is parsed again when first called, without its inner functions, and must still see what they capture.
const assert = require('node:assert');

function counter() {
  let count = 0;
  const unused = 'register';
  const deeply = () =>
    function () {
      return class {
        static next = () => ++count;
      };
    };
  return [deeply()().next, () => count, unused];
}
const [next, read] = counter();
next();
next();
assert.strictEqual(read(), 2);

function throughArrows() {
  return () => () => [this.name, arguments[0], new.target];
}
assert.deepStrictEqual(throughArrows.call({ name: 'receiver' }, 'first')()(), ['receiver', 'first', undefined]);

// Parameters are first read as an expression of the enclosing function.
function parametersThatLookLikeOuterNames() {
  const a = 'outer';
  const arrow = (a = 'inner', { b = () => a } = {}, c = (d = () => a) => d()) => [a, b(), c()];
  return [...arrow(), a];
}
assert.deepStrictEqual(parametersThatLookLikeOuterNames(), ['inner', 'inner', 'inner', 'outer']);

function regExpAfterSkippedFunction() {
  function skipped() {}
  /a/.test('a');
  const quotient = function () {} / 2 / skipped.length;
  return quotient;
}
assert.ok(Number.isNaN(regExpAfterSkippedFunction()));

function inTemplates(x) {
  return `${() => `}${x}`}|${(() => `{${x}`)()}`;
}
assert.strictEqual(inTemplates(1), '() => `}${x}`|{1');

const base = { who: () => 'base' };
const derived = {
  __proto__: base,
  who() {
    return () => eval('super.who()');
  },
};
assert.strictEqual(derived.who()(), 'base');

const named = function self() {
  return () => self;
};
assert.strictEqual(named()(), named);

// Sources with characters beyond Latin-1 are stored wide.
const wide = new Function('const π = "π"; /*   */ return function () { return () => π + "é"; };');
assert.strictEqual(wide()()(), 'πé');

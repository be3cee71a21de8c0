// Variables in registers are used in place, which must not show when a later operand assigns them.
const assert = require('node:assert');

const run = (body) => new Function('a', 'b', body)(1, 2);

assert.strictEqual(run('return a + (a = 10) + a'), 21);
assert.strictEqual(run('a += (a = 10); return a'), 11);
assert.strictEqual(run('a = a++ + a; return a'), 3);
assert.strictEqual(run('a = 0 || a; return a'), 1);
assert.deepStrictEqual(run('return [a, a++, a, [a] = [7], a]'), [1, 1, 2, [7], 7]);
assert.deepStrictEqual(run('a = [a, ...[a], a]; return a'), [1, 1, 1]);
assert.deepStrictEqual(run('a = { x: a, [a]: a }; return a'), { x: 1, 1: 1 });
assert.strictEqual(run('a = `${b}${a}`; return a'), '21');
assert.deepStrictEqual(run('const o = {}; o[a] = a = 5; return o'), { 1: 5 });
assert.deepStrictEqual(run('let o = {}; const first = o; o.x = o = 5; return first'), { x: 5 });
assert.strictEqual(run('let f = () => 1; return f(f = () => 2)'), 1);
assert.strictEqual(run('let o = { m() { return this.n }, n: 3 }; return o["m"](o = null)'), 3);
assert.strictEqual(run('switch (a) { case (a = 2): return "new"; case 1: return "old" }'), 'old');
assert.deepStrictEqual(run('a = { x: 5, y: 6 }; ({ x: a, y: b } = a); return [a, b]'), [5, 6]);
assert.strictEqual(run('try { a = b && null.x } catch { return a }'), 1);
assert.strictEqual(run(`return a + (${'b + '.repeat(100)}(a = 0))`), 201);

// A pattern that has reached the end of its array stays there, whatever then makes the array longer.
for (const body of [
  'const [x = a.push(5, 6), y] = a; return y',
  'const [, x = a.push(5, 6, 7), y] = a; return y',
  'const [x = a.push(5, 6), ...y] = a; return y[0]',
  'const [[x] = [a.push(5, 6)], y] = a; return y',
  'const o = {}; [, o[a.push(5, 6)]] = a; return o[2]',
  'const o = { set x(value) { a.push(5, 6) } }; [o.x, b] = a; return b',
  'with ({ set x(value) { a.push(5, 6) } }) [x, b] = a; return b',
]) {
  assert.strictEqual(run(`a = []; ${body}`), undefined, body);
}
assert.strictEqual(run('a = [undefined]; const [x = a.push(6), y] = a; return y'), 6);
assert.deepStrictEqual(run('a = []; return [b = a.push(5), b] = a'), [5]);

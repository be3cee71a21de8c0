// Errors that programs and people match on are worded as in Node.
const assert = require('node:assert');

for (const [body, message] of [
  ['a b', "Unexpected identifier 'b'"],
  ['f(1 2)', 'missing ) after argument list'],
  ['"open', 'Invalid or unexpected token'],
  ['let a; var a', "Identifier 'a' has already been declared"],
  ['1 = 2', 'Invalid left-hand side in assignment'],
  ['({ a = 1 })', 'Invalid shorthand property initializer'],
  ['await f()', 'await is only valid in async functions and the top level bodies of modules'],
  ['noawait f()', "Unexpected identifier 'f'"],
  ['import a from "a"', 'Cannot use import statement outside a module'],
  ['export {}', "Unexpected token 'export'"],
  ['function neverCalled() { /(/ }', 'Invalid regular expression: /(/: Unterminated group'],
  ['class A { m() { this.#x } }', "Private field '#x' must be declared in an enclosing class"],
  ['o.a.b()', 'o.a.b is not a function'],
  ['o.f(1)\n  .g()', 'o.f(...).g is not a function'],
  ['(0, o.g)()', '(0 , o.g) is not a function'],
  ['new o.a(1)', 'o.a is not a constructor'],
  ['for (const x of o.a);', 'o.a is not iterable'],
  ['(({ x }) => x)(null)', "Cannot destructure property 'x' of 'object null' as it is null."],
  ['const { x } = o.b', "Cannot destructure property 'x' of 'o.b' as it is undefined."],
  ['const c = 1; c++', 'Assignment to constant variable.'],
  ['class A {} A()', "Class constructor A cannot be invoked without 'new'"],
  ['class A { #m() {} static f() { o.#m() } } A.f()', 'Receiver must be an instance of class A'],
]) {
  assert.throws(() => new Function('o', body)({ a: {}, f: () => ({}) }), { message }, body);
}

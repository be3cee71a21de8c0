// Modes: default
const assert = require('assert');
const { stripTypeScriptTypes: strip } = require('module');

process.removeAllListeners('warning');

// What stands between « and » must become spaces.
const blanked = [
  'let a«: Map<string, Array<() => void>>»= 1, b«!: `a${T}`»;',
  'function f«<const T extends U[] = []>»(«this: A,» a«?: T», { b }«: B» = {}, ...c«: T[]»)«: asserts a is T» {}',
  '«function f(a: 1): void;» function f(a) {}',
  'f«<T>»(a); new A«<T>»; a?.«<T>»(); f«<T>»`a`; x = f«<T>»;',
  'a < b > c; a < b || c > (d); a << b >> (c); f(a < b, c > d); a < b >= c; a < b > +c',
  'a«!».b«!»[c]«!»(); (a «as any») = b «satisfies B» «as const»; a «as number» < b; a «as A<B>»>c',
  'x = «<T,>»(a«?», b«: T» = 1)«: a is T» => async «<U>»(c«: U»)«: Promise<U>» => c',
  'a ? (b) : c => d; a ? (b)«: c» => d : e; a ? (b + 1) : (c) => d; a ? ()«: T» => b : c',
  'switch (a) { case (b): c; default: }',
  '«abstract» class A«<in out T>» extends B«<T>» «implements C<T>, D» { «private» static «readonly» a«?: T» = 1; }',
  '«abstract» class A { «[k: string]: T;» «declare a: T;» «abstract b(): void;» c«?<T>»() {} public; get d()«: T» {} }',
  '«type A<T> = T extends [infer U extends string, ...rest: B[]] ? { -readonly [K in U as `${K}`]+?: T[K] } : never;»',
  '«type E = (<V>() => V extends T ? 1 : 2) extends <V>() => V extends U ? 1 : 2 ? typeof import("a").b : 0»',
  '«interface A extends B<C> { (a): b; new (a): b, get c(): T\n readonly [d]?: unique symbol }»',
  '«declare enum A { b = 1 }» «declare global { var a: T }» «declare module "a" { export = b }»',
  '«namespace A.B { export type C = 1; namespace D {} }»',
  'import { «type A,» b, «type as,» type as as, «type c as d» } from "a"; import type from "b"; «import type C from "c"»',
  'export { «type A,» b }; «export type * as C from "c";» «export default interface D {}» «export declare const e: T»',
  'try {} catch (e«: unknown») {} for (const a of b «as T[]») /[/:]>/.test(`${a «as T»}`);',
  'type = 1; type\nA = 2; declare\nlet a; abstract\nclass B {} namespace.a; module.exports = as « as T»',
  'let a«: "é€😀" /* c */\r\n\t| B» = "@";',
  '@a.b(c«!») class A { @d e«: T» }',
];
for (const marked of blanked) {
  const expected = marked.replace(/«(.*?)»/gs, (_, types) => types.replace(/[^\r\n\t]/g, ' '));
  assert.strictEqual(strip(marked.replace(/[«»]/g, '')), expected);
}

// Spaces alone would change the meaning of these.
const rewritten = [
  ['a\ntype B = 1\n(c)', 'a\n;         \n(c)'],
  ['a as B\n[c]', 'a ;   \n[c]'],
  ['if (a) type B = 1;\nc', 'if (a) ;          \nc'],
  ['(a): {\n} => b', '(a    \n) => b'],
  ['async <A,\nB>(c) => d', 'async (  \n   c) => d'],
  ['class A { a = 1\npublic [b] }', 'class A { a = 1\n;      [b] }'],
  ['class A { get: T\nb() {} }', 'class A { get;  \nb() {} }'],
];
// Node drops this semicolon, and so makes a call.
if (process.versions.jsnap) rewritten.push(['a\ntype B = 1\n;(c)', 'a\n          \n;(c)']);
for (const [source, expected] of rewritten) assert.strictEqual(strip(source), expected);

const unsupported = ['enum A {}', 'namespace A { export const b = 1 }', 'declare module A {}', 'export = a', '<T>a',
  'import a = require("a")', 'class A { constructor(private a) {} }'];
for (const source of unsupported) {
  assert.throws(() => strip(source), { name: 'SyntaxError', code: 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX' }, source);
}
for (const source of ['let a: = 1', 'function f() {', 'let a b', '(a?: T)', '1 + 2 as T * 3', '"a']) {
  assert.throws(() => strip(source), { name: 'SyntaxError', code: 'ERR_INVALID_TYPESCRIPT_SYNTAX' }, source);
}
assert.throws(() => strip('a\nenum B {}', { sourceUrl: 'c.ts' }), { stack: /^c\.ts:2\n/ });
assert.strictEqual(strip('a!', { sourceUrl: 'b.ts' }), 'a \n\n//# sourceURL=b.ts');
assert.throws(() => strip('', { mode: 'transform' }), { code: 'ERR_INVALID_ARG_VALUE' });

// Each of these would not end if a wrong guess were made twice.
for (const source of [`${'(a = '.repeat(60)}1${')'.repeat(60)}`, `[${'a < b, '.repeat(60)}]`]) {
  assert.strictEqual(strip(source), source);
}

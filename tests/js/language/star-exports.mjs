// Names that come through export *: by several ways, hidden, and ambiguous.
import assert from 'node:assert';

const url = (text) => JSON.stringify(`data:text/javascript,${encodeURIComponent(text)}`);
const star = (text) => `export * from ${url(text)};`;
const load = (text) => import(JSON.parse(url(text)));

const shared = 'export const same = 1; export default 0;';
const barrel =
  star(star(shared) + 'export const clash = 1, hidden = 1;') +
  star(`export { same } from ${url(shared)}; export const clash = 2, deep = 3;`) +
  'export const hidden = 4;';
assert.deepStrictEqual({ ...(await load(barrel)) }, { deep: 3, hidden: 4, same: 1 });
await assert.rejects(load(`import { clash } from ${url(barrel)}`), /conflicting star exports/);
await assert.rejects(load(`import { none } from ${url(barrel)}`), /does not provide/);

const many = Array.from({ length: 50 }, (_, index) => star(`export const v${index} = ${index}`)).join('');
assert.deepStrictEqual(Object.values(await load(many)).sort((a, b) => a - b), [...Array(50).keys()]);

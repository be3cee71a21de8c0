// A site that sees many shapes searches the runtime's table itself.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const { optimize, stays } = require('./fixtures/harness.js');

const grandparent = { x: 'far' };
const parent = { __proto__: grandparent, x: 'near' };
const heir = { __proto__: parent };
const outOfLine = Object.assign([], { x: 'apart' });
const objects = [{ x: 0 }, { a: 0, x: 1 }, { a: 0, b: 0, x: 2 }, { a: 0, b: 0, c: 0, x: 3 }, { y: 0 }, heir, outOfLine];
const read = (object) => object.x;
optimize(read, ...objects.map((object) => [object])).has('WordMultiply');
for (let round = 0; round < 2; round++) {
  for (const [i, expected] of [0, 1, 2, 3, undefined, 'near', 'apart'].entries()) stays(read, [objects[i]], expected);
}
parent.x = 'changed';
stays(read, [heir], 'changed');
delete parent.x;
stays(read, [heir], 'far');
stays(read, ['text'], undefined);

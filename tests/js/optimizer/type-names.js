// typeof as a value, and comparisons and methods of primitives.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const { exits, optimize, stays } = require('./fixtures/harness.js');

const samples = [undefined, true, 1, 1.5, 'a', Symbol.iterator, 1n, Math.abs, null, [], {}];

function rank(value) {
  switch (typeof value) {
    case 'number': return 1;
    case 'object': return 2;
    case 'undefined': return 3;
    case 'Number': return 4;
    default: return 5;
  }
}
optimize(rank, ...samples.map((value) => [value])).lacks('TypeOf', 'EqualsAtom');
[3, 5, 1, 1, 5, 5, 5, 5, 2, 2, 2].forEach((expected, i) => stays(rank, [samples[i]], expected));

const alike = (a, b) => typeof a === typeof b;
optimize(alike, [1, 2], [1, 'a']).lacks('StrictEqual');
for (const a of samples) for (const b of samples) stays(alike, [a, b], [typeof a].includes(typeof b));

// eslint-disable-next-line eqeqeq
const loosely = (a, b) => a == b;
optimize(loosely, [Symbol.iterator, Symbol.match], [samples, samples]);
// Symbols leave the hint of objects, and are taken for those at first.
exits(loosely, [Symbol.match, Symbol.match], true, '[deopt] loosely');
optimize(loosely, [Symbol.iterator, Symbol.match], [samples, samples]).lacks('CallHelper');
stays(loosely, [Symbol.match, Symbol.match], true);
stays(loosely, [Symbol.match, Symbol.split], false);
stays(loosely, [samples, []], false);

const show = (value) => value.toString();
optimize(show, [1.5], [true]).lacks('CallPure[loadNamed]', 'CallPure[loadShared]');
stays(show, [12], '12');
stays(show, [false], 'false');

const joined = (object, a, b) => object[a + b];
const table = { onOpen: 1, onClose: 2 };
optimize(joined, [table, 'on', 'Open'], [table, 'on', 'Close']);
for (const [b, expected] of [['Open', 1], ['Close', 2], ['Open', 1], ['Error', undefined]]) stays(joined, [table, 'on', b], expected);

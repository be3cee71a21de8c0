// Machine code joins strings of every length and width as the interpreter does.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const { optimize, stays } = require('./fixtures/harness.js');

const latin = 'abcdefghijklmnopqrstuvwxyz\xe9';
const wide = '\u20acbcdefghijklmnopqrstuvwxyz';
const join = (left, right) => left + right;
optimize(join, [latin.slice(1), latin.slice(2)], ['a', latin.slice(20)]).has('Allocate');
for (const [one, other] of [[latin, latin], [latin, wide], [wide, latin]]) {
  for (let leftLength = 0; leftLength <= 18; leftLength++) {
    for (let rightLength = 0; rightLength <= 18; rightLength++) {
      const parts = [one.slice(0, leftLength), other.slice(0, rightLength)];
      stays(join, parts, parts.join(''));
    }
  }
}

const collect = (count) => {
  const list = [];
  for (let i = 0; i < count; i++) list.push(i);
  return list;
};
optimize(collect, [1], [9]);
for (const count of [0, 1, 4, 5, 20]) stays(collect, [count], Array.from({ length: count }, (_, i) => i));

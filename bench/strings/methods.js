'use strict';
const { measure } = require('../harness.js');

const SIZES = [10_000, 100_000];
const WORDS = ['alpha', 'Beta', ' gamma ', 'delta-epsilon', 'ZETA', 'eta/theta/iota', 'kappa.js'];

/**
 * @param {string} name
 * @param {(word: string, index: number) => number} work
 */
function measureOnWords(name, work) {
  const run = (/** @type {number} */ size) => {
    let total = 0;
    for (let i = 0; i < size; i++) total += work(WORDS[i % WORDS.length], i);
    return total;
  };
  measure(name, run, SIZES);
}

measureOnWords('slice', (word, i) => word.slice(i & 3, -1).length + word.substring(1, 3).length);
measureOnWords('indexOf', (word) => word.indexOf('a') + word.lastIndexOf('ta'));
measureOnWords('startsWith', (word) => Number(word.startsWith('eta')) + Number(word.endsWith('.js')));
measureOnWords('change case', (word) => word.toLowerCase().length + word.toUpperCase().length);
measureOnWords('trim and pad', (word, i) => word.trim().padStart(16).length + ' '.repeat(i & 15).length);
measureOnWords('split', (word) => word.split('/').length);
measureOnWords('replace', (word) => word.replace('a', 'oo').length + word.replaceAll('/', '::').length);

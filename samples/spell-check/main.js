// Usage: main.js FILE
// Lists the misspelt words of a text, with corrections. Like many tools, it spends most of a run getting ready.
'use strict';

const { readFileSync } = require('node:fs');
const { Speller } = require('./speller.js');
const { words } = require('./vocabulary.js');

const speller = new Speller(words);

// The first look at the outside world: a snapshot resumes here, with the speller's index already built.
const file = process.argv[2];
if (file === undefined) {
  console.error('Usage: main.js FILE');
  process.exit(2);
}

readFileSync(file, 'utf8').split('\n').forEach((line, index) => {
  for (const [word] of line.toLowerCase().matchAll(/[a-z]+/g)) {
    if (speller.knows(word)) continue;
    console.log(`line ${index + 1}: ${word} -> ${speller.suggest(word).slice(0, 3).join(', ') || '?'}`);
  }
});

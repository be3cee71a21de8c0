// Two words are close if deleting a few letters from each makes them equal, so the index maps each deletion to its words.
'use strict';

const MAX_EDITS = 2;

/** @param {string} word */
function deletionsOf(word) {
  const found = new Set([word]);
  for (const text of found) {
    if (text.length === word.length - MAX_EDITS) break;
    for (let i = 0; i < text.length; i++) found.add(text.slice(0, i) + text.slice(i + 1));
  }
  return found;
}

/**
 * Counts insertions, deletions, replacements and swaps of neighbours.
 * @param {string} a
 * @param {string} b
 */
function editDistance(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
  }
  return rows[a.length][b.length];
}

class Speller {
  /** @type {Map<string, string[]>} */
  #index = new Map();
  #words;

  /** @param {string[]} words */
  constructor(words) {
    this.#words = new Set(words);
    for (const word of this.#words) {
      for (const deletion of deletionsOf(word)) {
        const neighbours = this.#index.get(deletion);
        if (neighbours) neighbours.push(word);
        else this.#index.set(deletion, [word]);
      }
    }
  }

  /** @param {string} word */
  knows(word) {
    return this.#words.has(word);
  }

  /**
   * The known words that are nearest to `word`.
   * @param {string} word
   */
  suggest(word) {
    const candidates = new Set([...deletionsOf(word)].flatMap((deletion) => this.#index.get(deletion) ?? []));
    const scored = [...candidates].map((text) => ({ text, distance: editDistance(word, text) }));
    const least = Math.min(MAX_EDITS, ...scored.map(({ distance }) => distance));
    return scored.filter(({ distance }) => distance === least).map(({ text }) => text);
  }
}

module.exports = { Speller };

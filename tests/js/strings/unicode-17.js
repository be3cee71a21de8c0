// Each table has characters that came with Unicode 16 or 17.
const assert = require('node:assert');

assert.strictEqual(new Function('const \u{16EA0} = 1; return \u{16EA0};')(), 1);
assert.match('\u{10940}\u{1FAEA}', /^\p{Script=Sidetic}\p{Emoji_Presentation}$/u);
assert.deepStrictEqual(['\u{16EA0}'.toLowerCase(), '\u019B'.toUpperCase()], ['\u{16EBB}', '\uA7DC']);
assert.match('\uA7DC', /\u019B/i);
assert.strictEqual('a\u1ACF\u0323'.normalize('NFD'), 'a\u0323\u1ACF');
assert.deepStrictEqual(['\uA7F1'.normalize('NFKC'), '\u{1611E}\u{16121}'.normalize()], ['S', '\u{16121}\u{1611E}']);
assert.strictEqual('\u1100\u1161\u11A8 \u212B s\u0307\u0323'.normalize(), '\uAC01 \u00C5 \u1E69');

const graphemes = (text) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
const clusters = ['\r\n', 'क्षि', '👩🏽‍🚀', '🇩🇪', '🇫🇷', '\u1100\uAC00\u11A8', 'e\u1ACF', '\ud800'];
assert.deepStrictEqual(graphemes(clusters.join('')), clusters);

let table = '';
new console.Console(new (require('node:stream').Writable)({ write: (chunk) => (table += chunk) })).table(['wide: \u{1FAEA}\u2630']);
assert.strictEqual(table.split('\n')[0], `┌${'─'.repeat(9)}┬${'─'.repeat(14)}┐`);

// The forms are idempotent, and agree with each other, on seeded text that is rich in marks.
const pool = [...'ae\u00C5\u0301\u0323\u0327\u0344\u0958\u0B47\u0B3E\u1100\u1161\u11A8\uAC00\uFB01\u1E9B\u{1D15E}'];
let seed = 3;
for (let round = 0; round < 300; round++) {
  const text = Array.from({ length: 7 }, () => pool[(seed = (seed * 48271) % 2147483647) % pool.length]).join('');
  for (const [composed, decomposed] of [['NFC', 'NFD'], ['NFKC', 'NFKD']]) {
    assert.strictEqual(text.normalize(decomposed).normalize(composed), text.normalize(composed));
    assert.strictEqual(text.normalize(composed).normalize(decomposed), text.normalize(decomposed));
  }
}

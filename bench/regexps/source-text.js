'use strict';
const { measure } = require('../harness.js');

const SIZES = [50_000, 500_000];
const SAMPLE = `/* Finds the <b>user</b> by e-mail, since 2024-03-15. */
function findUser(list, address = "nobody@example.org") {
  for (let i = 0; i < list.length; i++) if (list[i].mail === address) return list[i];  
  throw new Error("no \\"user\\" at https://example.org/users?id=1024"); // Not Found
}
`;

/**
 * @param {string} name
 * @param {(text: string) => unknown} work
 * @param {string} sample
 */
function measureOnText(name, work, sample = SAMPLE) {
  const texts = new Map(SIZES.map((size) => [size, sample.repeat(size / sample.length)]));
  measure(name, (size) => work(texts.get(size)), SIZES);
}

/** @type {(regExp: RegExp) => (text: string) => number} */
const countMatches = (regExp) => (text) => {
  let count = 0;
  while (regExp.exec(text)) count++;
  return count;
};

const TOKEN = /(\s+)|(\/\/.*|\/\*[^]*?\*\/)|([A-Za-z_$][\w$]*)|(\d+)|("(?:[^"\\]|\\.)*")|(.)/y;
const KEYWORD = /\b(?:break|case|catch|const|else|for|function|if|let|new|return|switch|throw|try|var|while)\b/g;
/** @type {Record<string, string>} */
const ENTITIES = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '"': '&quot;' };

measureOnText('tokenize', countMatches(TOKEN));
measureOnText('tokenize UTF-16', countMatches(TOKEN), `// “quoted” — ✓\n${SAMPLE}`);
measureOnText('keywords', countMatches(KEYWORD));
measureOnText('literal, any case', countMatches(/not found/gi));
measureOnText('e-mail', countMatches(/[\w.+-]+@[\w-]+\.[\w.]+/g));
measureOnText('named groups', countMatches(/(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)/g));
measureOnText('lookaround and backreference', countMatches(/(?<=<(\w+)>).*?(?=<\/\1>)/g));
measureOnText('letters, Greek', countMatches(/\p{L}+/gu), 'Γαζέες καὶ μυρτιές δὲν θὰ βρῶ πιά. ');
measureOnText('test lines', (text) => text.split('\n').filter((line) => /^\s*(?:for|throw)\b/.test(line)).length);
measureOnText('match', (text) => text.match(/\w+/g).length);
measureOnText('matchAll', (text) => [...text.matchAll(/(\w+)\(/g)].length);
measureOnText('split', (text) => text.split(/\s*[,;]\s*/).length);
measureOnText('replace', (text) => text.replace(/[ \t]+$/gm, '').replace(/(\w+)\.(\w+)/g, '$2.$1').length);
measureOnText('replace by function', (text) => text.replace(/[<>&"]/g, (character) => ENTITIES[character]).length);

// Usage: node tests/parser-fuzz/seeds.js BIN TARGET FOLDER
// Fills the folder with first inputs for one target, cut from the project's own files, and FOLDER.dict with its words.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const zlib = require('node:zlib');
const ts = require('typescript');

const [bin, target, folder] = process.argv.slice(2);
const LONGEST = 1500;
const MODULE_GOAL = 3;
const WIDE = 8;

const tracked = (...globs) => execFileSync('git', ['ls-files', ...globs], { encoding: 'utf8' }).trim().split('\n');
const read = (file) => fs.readFileSync(file, 'utf8');
const withHead = (head, text) => Buffer.concat([Buffer.from(head), Buffer.from(text)]);

function nodesOf(file, isWanted) {
  const found = [];
  const visit = (node) => void (isWanted(node) ? found.push(node) : ts.forEachChild(node, visit));
  visit(ts.createSourceFile(file, read(file), ts.ScriptTarget.Latest, true));
  return found;
}

const stringsOf = (file) => nodesOf(file, ts.isStringLiteralLike).map((node) => node.text);
const quotedIn = (...globs) => tracked(...globs).flatMap((file) => read(file).match(/(?<=")[^"\s\\]{2,30}(?=")/g) ?? []);

function javascript() {
  const isShortStatement = (node) => ts.isStatement(node) && node.getWidth() <= LONGEST;
  const statements = tracked('tests/js/language', 'tests/js/optimizer', 'tests/js/node/*.mjs', 'samples')
    .filter((file) => /\.[cm]?js$/.test(file))
    .flatMap((file) => nodesOf(file, isShortStatement).map((node) => node.getText()));
  // Tests keep the sources that must be refused in strings.
  const texts = [...statements, ...tracked('tests/js/language/*.js').flatMap(stringsOf)];
  const modeOf = (text, index) => (/^(import|export)\b/.test(text) ? MODULE_GOAL : index % 16);
  return {
    seeds: texts.map((text, index) => withHead([modeOf(text, index)], text)),
    words: [...quotedIn('runtime/parser/token.h', 'runtime/parser/names.*'), '"use strict";', '\\u{61}', '#x', '${', '<!--'],
  };
}

function typescript() {
  const declarations = tracked('runtime/*.d.ts').flatMap((file) => nodesOf(file, ts.isTypeElement));
  return {
    seeds: [...stringsOf('tests/js/node/strip-types.js'), ...declarations.map((node) => `type T = { ${node.getText()} }`)],
    words: quotedIn('runtime/parser/token.h', 'runtime/parser/typescript/*.cpp'),
  };
}

function regexp() {
  const literals = tracked('*.js').flatMap((file) => nodesOf(file, ts.isRegularExpressionLiteral));
  const texts = [...literals.map((node) => node.text), ...tracked('tests/js/regexp/*.js').flatMap(stringsOf).map((text) => `/${text}/v`)];
  const seeds = texts.map((text, index) => {
    const [, pattern, letters] = /^\/(.*)\/(\w*)$/s.exec(text);
    const flags = [...letters].reduce((bits, letter) => bits | (1 << 'dgimsuvy'.indexOf(letter)), 0);
    return withHead([flags, (index * WIDE) & 0x7f], `${pattern}\0${pattern.replace(/\\.|\W/g, '')} ab1`);
  });
  const words = String.raw`(?: (?= (?! (?<= (?<! (?<n> \k<n> (?i: (?-i: (?ms: \1 \b \B {2} {1,3} {2,} *? +? [^ && -- \q{a|bc}
    \p{L} \P{Lu} \p{Script=Greek} \p{RGI_Emoji} \u{1F600} \uD83D \uDE00 \cA \x41 \w \W \s \d`.split(/\s+/);
  return { seeds, words };
}

function json() {
  const tests = tracked('tests/js/*json*.js').flatMap(stringsOf);
  const words = String.raw`true false null "__proto__": "0": "4294967295": \u0041 \ud83d \ude00 \n -0 1e308 1e-324 2147483648`;
  return { seeds: [...tracked('*.json').map(read), ...tests], words: words.split(' ') };
}

function wasm() {
  const { OPCODES } = require('../js/wasm/fixtures/assembler.js');
  const { generateModule } = require('../fuzz/wasm/generator.js');
  return { seeds: Array.from({ length: 200 }, (_, seed) => generateModule(seed)), words: OPCODES.map(({ bytes }) => bytes) };
}

function snapshot() {
  const sources = {
    'app.mjs': "import { a } from './lib.cjs'; import b from './b.json' with { type: 'json' }; console.log(a, b);",
    'lib.cjs': "exports.a = [process.env.UNSET, process.env.SET, process.argv.includes('--help'), require('./b.json')];",
    'b.json': '{"b": [1]}',
  };
  const scratch = fs.mkdtempSync(`${folder}-`);
  for (const [name, text] of Object.entries(sources)) fs.writeFileSync(path.join(scratch, name), text);
  const build = (compression) => {
    const words = ['build', 'app.mjs', '-o', 'app.jsnap', '--quiet', '--env', 'SET=1', '--compress', compression];
    execFileSync(path.resolve(bin, 'jsc-aot'), words, { cwd: scratch });
    return fs.readFileSync(path.join(scratch, 'app.jsnap'));
  };
  const [packed, plain] = [build('all'), build('none')];
  fs.rmSync(scratch, { recursive: true });
  const manifest = /\{"\w+":(?=.{0,2000}"app\.mjs").*?\}(?=[^,\]}])/.exec(plain.toString('latin1'))[0];
  const files = JSON.parse(manifest).files.map((file) => sources[file.path]);
  const snapshots = [packed, plain, ...tracked('*.jsnap').map((file) => fs.readFileSync(file))];
  const asTheyAre = snapshots.map((bytes) => withHead('!', bytes.subarray(1)));
  return { seeds: [...snapshots, ...asTheyAre, [manifest, ...files].join('\0')], words: manifest.match(/"\w+":?/g) };
}

function profile() {
  const SIZE_BYTES = 4;
  const scratch = path.resolve(fs.mkdtempSync(`${folder}-`));
  const jsnap = (word) => execFileSync(path.resolve(bin, 'jsnap'), [word], { env: { ...process.env, JSNAP_CACHE: `${scratch}/cache` } });
  fs.writeFileSync(`${scratch}/app.js`, `const made = new Function('word', 'return { word }');
    for (let i = 0; i < 3e6; i++) new RegExp('word').test(made(i).word);`);
  jsnap(`${scratch}/app.js`);
  jsnap('--wait');
  const stored = fs.readdirSync(scratch, { recursive: true }).find((file) => path.basename(file) === 'profile');
  fs.writeFileSync(`${scratch}/seed.bin`, zlib.inflateSync(fs.readFileSync(path.join(scratch, stored)).subarray(SIZE_BYTES)));
  // A real one is too long to mutate well, so its lists are cut short. Small names also let their entries meet.
  const schema = path.join(__dirname, '../../schema/profile.fbs');
  const flatc = (...words) => execFileSync('flatc', words, { cwd: scratch });
  flatc('--json', '--strict-json', '--raw-binary', schema, '--', 'seed.bin');
  const whole = fs.readFileSync(`${scratch}/seed.json`, 'utf8');
  const seeds = [1, 2, 5].map((most) => {
    const shorten = (_, value) => (Array.isArray(value) ? value.slice(-most) : value > 2 ** 32 ? (value / 2 ** 12) % 7 | 0 : value);
    fs.writeFileSync(`${scratch}/seed.json`, JSON.stringify(JSON.parse(whole, shorten)));
    flatc('--binary', schema, 'seed.json');
    return fs.readFileSync(`${scratch}/seed.bin`);
  });
  fs.rmSync(scratch, { recursive: true });
  return { seeds, words: ['word'] };
}

const { seeds, words } = { javascript, typescript, regexp, json, wasm, snapshot, profile }[target]();
fs.mkdirSync(folder, { recursive: true });
seeds.forEach((seed, index) => fs.writeFileSync(path.join(folder, `seed-${index}`), seed));
const escaped = (word) => Buffer.from(word).toString('hex').replace(/../g, '\\x$&');
fs.writeFileSync(`${folder}.dict`, [...new Set(words)].map((word) => `"${escaped(word)}"\n`).join(''));

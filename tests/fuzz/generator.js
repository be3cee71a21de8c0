// Expands the grammar into programs, with one statement to a line so that the reducer can work on lines.
'use strict';

const { readFileSync } = require('node:fs');
const path = require('node:path');
const { expressions, jumps, leaves, statements, suspensions } = require('./grammar.js');
const { Random } = require('./random.js');

const fixture = (name) => readFileSync(path.join(__dirname, 'fixtures', name), 'utf8');
const driver = fixture('driver.js');
const scope = fixture('scope.js');
const MAX_NESTING = 3;
/** Programs whose seeds have one quotient by this run in one process. */
const BATCH_SIZE = 100;

class Generator {
  constructor(seed) {
    this.random = new Random(seed);
    // Each program leaves out part of the grammar, so that the rest meet each other more often.
    const share = this.random.pick([2, 3, 6]);
    const someOf = (productions) => productions.filter((_, i) => i === 0 || this.random.oneIn(share));
    this.rules = Object.fromEntries(Object.entries(expressions).map(([name, all]) => [name, someOf(all)]));
    this.statements = someOf(statements);
    this.written = 0;
    this.callsLeft = 0;
    this.statementsLeft = 0;
  }

  expand(template, depth) {
    return template.replace(/<([a-z]+)>/g, (whole, name) => {
      if (name in leaves) return this.random.pick(leaves[name]);
      if (name === 'call') return this.call(depth);
      if (!(name in this.rules)) return whole;
      return this.expand(depth > 0 ? this.random.pick(this.rules[name]) : this.rules[name][0], depth - 1);
    });
  }

  /** Only earlier functions are called, so nothing recurses. */
  call(depth) {
    if (this.written === 0 || this.callsLeft-- <= 0) return this.expand('<n>', 0);
    const callee = `f${this.random.below(this.written)}${this.random.pick(['(', '(', '.call(null, '])}`;
    return this.expand(`${callee}<number>, <number>, <s>, <o>, <a>, <any>)`, depth - 1);
  }

  /** `labels` are those of the loops around it, and `kind` is that of the function that it is in. */
  statement({ nesting, labels, kind }) {
    const { random } = this;
    if (labels.length > 0 && random.oneIn(6)) return random.pick(jumps).replace('<target>', random.pick(labels));
    if (kind in suspensions && random.oneIn(3)) return random.pick(suspensions[kind]);
    const mayNest = nesting < MAX_NESTING && this.statementsLeft > 0;
    return mayNest && random.oneIn(2) ? random.pick(this.statements) : '<effect>;';
  }

  block(place) {
    const nesting = place.nesting + 1;
    const indent = '  '.repeat(nesting);
    const label = `loop${nesting}`;
    const placeOf = (hole) => {
      if (hole === 'block') return { ...place, nesting };
      if (hole === 'loop') return { ...place, nesting, labels: [...place.labels, label] };
      return { nesting, labels: [], kind: hole };
    };
    let text = '';
    for (let count = 1 + this.random.below(nesting > 1 ? 2 : 5); count > 0; count--) {
      this.statementsLeft--;
      const statement = this.expand(this.statement(place), 1 + this.random.below(3))
        .replace('<label>', `${label}:`)
        .replace(/<(block|loop|callback|generator|async)>/g, (_, hole) => `\n${this.block(placeOf(hole))}${indent}`);
      text += `${indent}${statement}\n`;
    }
    return text;
  }

  function() {
    this.callsLeft = 2;
    this.statementsLeft = this.random.pick([3, 6, 6, 12]);
    const locals = "let n2 = <small>, n3 = <edge>, s1 = <text>, o1 = <second>, a1 = <list>, v1, i = 1, key = '<key>';";
    const body = this.block({ nesting: 0, labels: [], kind: 'plain' });
    const text = `function f${this.written}(n0, n1, s0, o0, a0, v0) {
  ${this.random.oneIn(2) ? "'use strict'; " : ''}${this.expand(locals, 0)}
${body}  return ${this.expand('[<number>, n0, n1, n2, n3, <s>, <any>]', 1)};
}
subjects.push(f${this.written});
`;
    this.written++;
    return text;
  }
}

function generateProgram(seed) {
  const generator = new Generator(seed);
  const length = generator.random.pick([1, 1, 1, 1, 2, 2, 3]);
  return { seed, functions: Array.from({ length }, () => generator.function()).join('') };
}

/** One script that runs these programs, which are of one batch. */
function scriptOf(programs) {
  const texts = programs.map(
    ({ seed, functions }) => `program(${seed}, () => {
${scope}
const subjects = [];
${functions}return { settings, retune, subjects, Point, Point3, Tagged, Pair, base, kept, sum };
});
`,
  );
  return `${driver}\n${texts.join('\n')}\nmain(${Math.floor(programs[0].seed / BATCH_SIZE)});\n`;
}

module.exports = { BATCH_SIZE, generateProgram, scriptOf };

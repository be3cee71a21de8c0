// Expands the grammar into a program, with one statement to a line so that the reducer can work on lines.
'use strict';

const { readFileSync } = require('node:fs');
const path = require('node:path');
const { expressions, leaves, statements } = require('./grammar.js');
const { Random } = require('./random.js');

const prelude = readFileSync(path.join(__dirname, 'fixtures/prelude.js'), 'utf8');
const FUNCTIONS = 6;
const MAX_NESTING = 2;
const JUMPS = ['if (<condition>) break;', 'if (<condition>) continue;'];

class Generator {
  constructor(seed) {
    this.random = new Random(seed);
    // Each program leaves out part of the grammar, so that the rest meet each other more often.
    const someOf = (productions) => productions.filter((_, i) => i === 0 || !this.random.oneIn(3));
    this.rules = Object.fromEntries(Object.entries(expressions).map(([name, all]) => [name, someOf(all)]));
    this.statements = someOf(statements);
    this.written = 0;
    this.callsLeft = 0;
  }

  expand(template, depth) {
    return template.replace(/<([a-z]+)>/g, (whole, name) => {
      if (name === 'block' || name === 'loop') return whole;
      if (name in leaves) return this.random.pick(leaves[name]);
      if (name === 'call') return this.call(depth);
      return this.expand(depth > 0 ? this.random.pick(this.rules[name]) : this.rules[name][0], depth - 1);
    });
  }

  /** Only earlier functions are called, so nothing recurses. */
  call(depth) {
    if (this.written === 0 || this.callsLeft-- <= 0) return this.expand('<n>', 0);
    const callee = `f${this.random.below(this.written)}${this.random.pick(['(', '(', '.call(null, '])}`;
    return this.expand(`${callee}<number>, <number>, <s>, <o>, <a>, <any>)`, depth - 1);
  }

  block(nesting, inLoop) {
    const indent = '  '.repeat(nesting + 1);
    let text = '';
    for (let count = 1 + this.random.below(nesting ? 3 : 8); count > 0; count--) {
      let template = nesting < MAX_NESTING && this.random.oneIn(2) ? this.random.pick(this.statements) : '<effect>;';
      if (inLoop && this.random.oneIn(6)) template = this.random.pick(JUMPS);
      const statement = this.expand(template, 2 + this.random.below(3));
      const nested = (_, kind) => `\n${this.block(nesting + 1, kind === 'loop')}${indent}`;
      text += `${indent}${statement.replace(/<(block|loop)>/g, nested)}\n`;
    }
    return text;
  }

  function() {
    this.callsLeft = 2;
    const text = `function f${this.written}(n0, n1, s0, o0, a0, v0) {
  ${this.random.oneIn(2) ? "'use strict'; " : ''}${this.expand(
    "let n2 = <small>, n3 = <edge>, s1 = <text>, o1 = new Point(n0, 2), a1 = [n1, 2, 3], v1, i = 1, key = '<key>';",
    0,
  )}
${this.block(0, false)}  note(${this.expand('[<n>, <n>, <s>, <o>, <a>, <v>]', 0)});
  return ${this.expand('<number>', 2)};
}
subjects.push(f${this.written});
`;
    this.written++;
    return text;
  }
}

/** The part of a program that is particular to its seed. */
function generateFunctions(seed) {
  const generator = new Generator(seed);
  return Array.from({ length: FUNCTIONS }, () => generator.function()).join('');
}

function wrapAsProgram(functions) {
  return `${prelude}\n${functions}main(process.argv[2] === 'train');\n`;
}

module.exports = { generateFunctions, wrapAsProgram };

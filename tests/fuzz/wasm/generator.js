// Seeded random modules that are valid, end, and have one right result.
'use strict';

const { OPCODES, encode } = require('../../js/wasm/fixtures/assembler.js');
const { Random } = require('../random.js');

const PREFIXES = { i: 'i32', l: 'i64', f: 'f32', d: 'f64' };
const ANY_TYPE = 'iiiillfdv';
const INTEGERS = [0, 1, -1, 2, 3, 7, 8, 10, 31, 32, 63, 255, 256, 65535, 2 ** 31 - 1, -(2 ** 31), 2 ** 32 - 1, 2n ** 63n, 2n ** 63n - 1n];
const FLOATS = [0, '-0', 1, -1, 0.5, 2.5, -0.9, 1e10, 2 ** 31, -(2 ** 31), 2 ** 32, 2 ** 63, 2 ** 64, 1e-40, Infinity, -Infinity, NaN];
const COMPUTING_FORMS = ['Plain', 'Lane', 'Shuffle', 'Access', 'Atomic', 'LaneAccess'];
const OPERATIONS = OPCODES.filter(({ form, name }) => COMPUTING_FORMS.includes(form) && !/relaxed|wait/.test(name));
/** Most would end a call before it has done much. */
const MAY_TRAP = /\.(div_|rem_|trunc_f)/;
/** Node 20, which may be the reference, allows only one. */
const LAST_MEMORY = Number(WebAssembly.validate(encode({ memories: [{ initial: 0 }, { initial: 0 }] })));
const FUNCTION_COUNT = 5;
const [FUEL, FIRST_GLOBAL] = [0, 1];
const GLOBAL_TYPES = 'ilfdv';
const TAG_TYPES = ['i', 'ldv'];

class FunctionWriter {
  /** Each label is the types that a branch to it takes, or null for a loop. */
  #labels = [];
  #budget = 200;

  constructor(random, callees, [parameters, results]) {
    Object.assign(this, { random, callees, results });
    this.locals = GLOBAL_TYPES + this.some(25, () => random.pick(ANY_TYPE)).join('');
    // The last five are for cleaning NaNs.
    this.variables = parameters + this.locals;
    this.locals += GLOBAL_TYPES;
  }

  some(most, make) {
    return Array.from({ length: this.random.below(most + 1) }, make);
  }

  variable(type) {
    return this.random.pick([...this.variables].flatMap((letter, i) => (letter === type ? i : [])));
  }

  constant(type) {
    const { random } = this;
    if (type === 'v') return `v128.const ${Array.from({ length: 16 }, () => `#${random.pick([0, 0x7f, 0x80, 0xff, random.below(256)])}`).join(' ')}`;
    const edge = random.pick('il'.includes(type) ? INTEGERS : FLOATS);
    return `${PREFIXES[type]}.const ${random.oneIn(2) ? edge : random.below(2 ** random.below(32)) - 100}`;
  }

  values(types) {
    return [...types].map((type) => this.value(type)).join(' ');
  }

  address(alignment) {
    return this.random.oneIn(300) ? this.value('i') : `${this.value('i')} i32.const ${256 - alignment} i32.and`;
  }

  /** The bits of a NaN that arithmetic makes are not specified, so it becomes zero. */
  withoutNaN({ name, result }) {
    if (name[0] !== 'f' || /\.(eq|ne|lt|gt|le|ge|load|store)$/.test(name)) return '';
    const spare = this.variables.length + GLOBAL_TYPES.indexOf(result);
    const same = `local.get ${spare} local.get ${spare} ${result === 'v' ? name.slice(0, 5) : PREFIXES[result]}.eq`;
    return `local.tee ${spare} ${result === 'v' ? `${same} v128.and` : `${PREFIXES[result]}.const 0 ${same} select`}`;
  }

  shuffle() {
    const { random } = this;
    const size = random.pick([1, 2, 4, 8]);
    const [count, start] = [16 / size, random.below(16 / size)];
    const laneAt = random.pick([
      () => random.below(2 * count),
      () => random.below(count),
      (lane) => start + lane,
      (lane) => lane + count * random.below(2),
      (lane) => (lane % 2) * count + (lane >> 1) + ((start % 2) * count) / 2,
    ]);
    const bytesOf = (lane) => Array.from({ length: size }, (_, byte) => lane * size + byte);
    return Array.from({ length: count }, (_, lane) => bytesOf(laneAt(lane))).flat().join(' ');
  }

  operation(type) {
    const { random } = this;
    const wantsVectors = random.oneIn(4);
    const fits = ({ result, operands, form }) =>
      result === type && (type === 'v' || wantsVectors || (!operands.includes('v') && form !== 'Atomic'));
    const opcode = random.pick(OPERATIONS.filter(fits));
    const { name, form, size, operands } = opcode;
    if (MAY_TRAP.test(name) && !random.oneIn(name.includes('trunc') ? 8 : 2)) return this.operation(type);
    const lane = form.startsWith('Lane') ? random.below(16 / size) : '';
    if (!/Access|Atomic/.test(form)) {
      return `${this.values(operands)} ${name} ${form === 'Shuffle' ? this.shuffle() : lane} ${this.withoutNaN(opcode)}`;
    }
    const alignment = form === 'Atomic' ? size : 1;
    const offset = random.oneIn(300) ? random.pick([65533, 2 ** 31, 2 ** 32 - 1]) : alignment * random.below(8);
    const memory = LAST_MEMORY && random.oneIn(5) ? `${64 + Math.log2(size)} 1` : Math.log2(size);
    return `${this.address(alignment)} ${this.values(operands.slice(1))} ${name} ${memory} ${offset} ${lane}`;
  }

  inLabel(types, write) {
    this.#labels.unshift(types);
    const code = write();
    this.#labels.shift();
    return code;
  }

  /** Statements, and then a value if a type is given. */
  sequence(type) {
    return `${this.some(3, () => this.statement()).join(' ')} ${this.values(type)}`;
  }

  structured(type) {
    const [blockType, part] = [type ? `:${type}` : 'void', () => this.inLabel(type, () => this.sequence(type))];
    const again = `global.get ${FUEL} i32.const 1 i32.sub global.set ${FUEL} global.get ${FUEL} i32.const 0 i32.gt_s`;
    return this.random.pick([
      () => `block ${blockType} ${part()} end`,
      () => `${this.value('i')} if ${blockType} ${part()} else ${part()} end`,
      () => this.inLabel(null, () => `loop ${blockType} ${this.sequence('i')} if void ${again} br_if 1 end ${this.values(type)} end`),
      () => `try ${blockType} ${part()} catch 0 local.set ${this.variable('i')} ${part()} ${this.random.oneIn(2) ? `catch_all ${part()}` : ''} end`,
    ])();
  }

  /** Only an earlier function, so there is no recursion. Gives the code and the types that it leaves. */
  call(isTail) {
    const candidates = [...this.callees.entries()].filter(([, [, results]]) => !isTail || results === this.results);
    if (candidates.length === 0) return ['', ''];
    const [index, [parameters, results]] = this.random.pick(candidates);
    const how = this.random.oneIn(3) ? `i32.const ${index} #call_indirect ${index} 0` : `#call ${index}`;
    return [`${this.values(parameters)} ${how.replace('#', isTail ? 'return_' : '')}`, results];
  }

  value(type) {
    const { random } = this;
    const choice = this.#budget-- <= 0 ? random.below(7) : random.below(20);
    if (choice < 5) return `local.get ${this.variable(type)}`;
    if (choice < 7) return this.constant(type);
    if (choice === 7) return `${this.value(type)} local.tee ${this.variable(type)}`;
    if (choice === 8) return `${this.values(`${type + type}i`)} select`;
    if (choice === 9) return this.structured(type);
    if (choice === 10) return `global.get ${FIRST_GLOBAL + GLOBAL_TYPES.indexOf(type)}`;
    return this.operation(type);
  }

  branch() {
    const targets = [...this.#labels.entries()].filter(([, types]) => types !== null);
    const [depth, types] = this.random.pick(targets);
    if (!this.random.oneIn(4)) return `${this.values(`${types}i`)} br_if ${depth} ${'drop '.repeat(types.length)}`;
    const alike = targets.filter(([, others]) => others === types);
    const table = this.some(8, () => this.random.pick(alike)[0]);
    return `${this.values(`${types}i`)} i32.const 15 i32.and br_table ${table.length} ${table.join(' ')} ${depth}`;
  }

  rarely(write) {
    return `${this.value('i')} i32.const 7 i32.and i32.eqz if void ${this.inLabel('', write)} end`;
  }

  statement() {
    const { random } = this;
    const type = random.pick(ANY_TYPE);
    const assign = (letter) => `local.set ${this.variable(letter)}`;
    const choice = this.#budget-- <= 0 ? 0 : random.below(16);
    if (choice < 5) return `${this.value(type)} ${assign(type)}`;
    if (choice < 7) return this.operation('');
    if (choice < 10) return this.structured('');
    if (choice === 10) return `${this.value(type)} global.set ${FIRST_GLOBAL + GLOBAL_TYPES.indexOf(type)}`;
    if (choice === 11) return this.branch();
    if (choice === 12) return `${this.address(1)} ${this.address(1)} ${this.address(1)} ${random.pick(['memory.fill 0', `memory.copy 0 ${LAST_MEMORY}`, `memory.copy ${LAST_MEMORY} 0`])}`;
    if (choice === 13) {
      const tag = random.below(TAG_TYPES.length);
      return this.rarely(() => (random.oneIn(2) ? `${this.values(TAG_TYPES[tag])} throw ${tag}` : this.call(true)[0]));
    }
    const [code, results] = this.call(false);
    return `${code} ${[...results].reverse().map(assign).join(' ')}`;
  }

  /** The locals go to memory at the end, so that none is dead. */
  write() {
    const stores = [...this.variables].map((type, i) => `i32.const ${1024 + 16 * i} local.get ${i} ${PREFIXES[type] ?? 'v128'}.store 0 0`);
    return this.inLabel(this.results, () => `${this.some(20, () => this.statement()).join(' ')} ${stores.join(' ')} ${this.values(this.results)}`);
  }
}

/** It exports its memories, and `run`, which takes an i32, an i64 and an f64. */
function generateModule(seed) {
  const random = new Random(seed);
  const typeList = (most) => Array.from({ length: random.below(most + 1) }, () => random.pick(ANY_TYPE)).join('');
  const signatures = [];
  const functions = [];
  while (functions.length < FUNCTION_COUNT) {
    const isLast = functions.length === FUNCTION_COUNT - 1;
    const signature = isLast ? ['ild', 'il'] : [typeList(random.pick([3, 30])), random.oneIn(3) ? 'il' : typeList(3)];
    // A function's type has its index.
    if (functions.some(({ type }) => type === signature.join(':')) || (!isLast && signature[0] === 'ild')) continue;
    const writer = new FunctionWriter(random, signatures, signature);
    functions.push({ name: isLast ? 'run' : undefined, type: signature.join(':'), locals: writer.locals, code: writer.write() });
    signatures.push(signature);
  }
  const constants = new FunctionWriter(random, [], ['', '']);
  return encode({
    functions,
    tables: [{ initial: FUNCTION_COUNT }],
    elements: [{ at: 'i32.const 0', functions: [...functions.keys()] }],
    memories: ['first', 'second'].slice(0, LAST_MEMORY + 1).map((name) => ({ name, initial: 1 })),
    tags: TAG_TYPES.map((types) => ({ type: `${types}:` })),
    globals: [{ type: 'i', value: 'i32.const 200' }, ...[...GLOBAL_TYPES].map((type) => ({ type, value: constants.constant(type) }))].map((global) => ({ ...global, mutable: true })),
    data: [{ at: 'i32.const 0', bytes: Array.from({ length: 300 }, () => random.below(256)) }],
  });
}

module.exports = { generateModule };

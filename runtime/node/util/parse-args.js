// util.parseArgs.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateArray, validateBoolean, validateObject, validateString } = require('internal/base/validators');

/** @typedef {Record<string, {type: string, short?: string, multiple?: boolean, default?: any}>} Options */
/** @typedef {Record<string, any>} Token */

/** @param {any} object @param {string} key @returns {any} */
const own = (object, key) => (object !== undefined && Object.hasOwn(object, key) ? object[key] : undefined);

/** @param {Options} options */
function validateOptions(options) {
  validateObject(options, 'options');
  for (const [name, option] of Object.entries(options)) {
    const path = `options.${name}`;
    validateObject(option, path);
    const type = own(option, 'type');
    if (type !== 'string' && type !== 'boolean') throw invalidArgType(`${path}.type`, "('string|boolean')", type);
    if (Object.hasOwn(option, 'short')) {
      validateString(option.short, `${path}.short`);
      if (option.short?.length !== 1)
        throw invalidArgValue(`${path}.short`, option.short, 'must be a single character');
    }
    if (Object.hasOwn(option, 'multiple')) validateBoolean(option.multiple, `${path}.multiple`);
    const fallback = own(option, 'default');
    if (fallback === undefined) continue;
    const validate = type === 'string' ? validateString : validateBoolean;
    if (own(option, 'multiple')) {
      validateArray(fallback, `${path}.default`);
      for (const [i, item] of fallback.entries()) validate(item, `${path}.default[${i}]`);
    } else {
      validate(fallback, `${path}.default`);
    }
  }
}

/** @param {string[]} args @param {Options} options @returns {Token[]} */
function tokenize(args, options) {
  /** @type {Token[]} */
  const tokens = [];
  let next = 0;
  /** @param {string} name */
  const takesValue = (name) => own(own(options, name), 'type') === 'string';
  /** @param {number} index @param {string} name @param {string} rawName @param {string} [inline] */
  const addOption = (index, name, rawName, inline) => {
    const value = inline ?? (takesValue(name) && next < args.length ? args[next++] : undefined);
    tokens.push({
      kind: 'option',
      name,
      rawName,
      index,
      value,
      inlineValue: value === undefined ? undefined : inline !== undefined,
    });
  };

  let terminated = false;
  while (next < args.length) {
    const index = next++;
    const arg = args[index];
    if (terminated || arg.length < 2 || arg[0] !== '-') {
      tokens.push({ kind: 'positional', index, value: arg });
    } else if (arg === '--') {
      terminated = true;
      tokens.push({ kind: 'option-terminator', index });
    } else if (arg[1] === '-') {
      const equals = arg.includes('=', 3) ? arg.indexOf('=') : arg.length;
      addOption(
        index,
        arg.slice(2, equals),
        arg.slice(0, equals),
        equals < arg.length ? arg.slice(equals + 1) : undefined,
      );
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = Object.keys(options).find((long) => own(options[long], 'short') === arg[at]) ?? arg[at];
        const inline = takesValue(name) && at + 1 < arg.length ? arg.slice(at + 1) : undefined;
        addOption(index, name, `-${arg[at]}`, inline);
        if (inline !== undefined) break;
      }
    }
  }
  return tokens;
}

/** @param {Token} token @param {Options} options @param {boolean} negated @param {boolean} allowPositionals */
function checkUsage({ name, rawName, value, inlineValue }, options, negated, allowPositionals) {
  const option = own(options, name) ?? (negated ? own(options, name.slice(3)) : undefined);
  if (option === undefined || (!Object.hasOwn(options, name) && option.type !== 'boolean')) {
    const advice =
      ". To specify a positional argument starting with a '-', place it at the end of the command after '--', " +
      `as in '-- ${JSON.stringify(rawName)}`;
    throw codedError(
      TypeError,
      'ERR_PARSE_ARGS_UNKNOWN_OPTION',
      `Unknown option '${rawName}'${allowPositionals ? advice : ''}`,
    );
  }
  /** @param {string} message */
  const misuse = (message) => codedError(TypeError, 'ERR_PARSE_ARGS_INVALID_OPTION_VALUE', message);
  const spelled = `${option.short ? `-${option.short}, ` : ''}--${Object.hasOwn(options, name) ? name : name.slice(3)}`;
  if (option.type === 'string' && value === undefined) throw misuse(`Option '${spelled} <value>' argument missing`);
  if (option.type === 'boolean' && value !== undefined) throw misuse(`Option '${spelled}' does not take an argument`);
  if (inlineValue !== false || value.length < 2 || value[0] !== '-') return;
  const example = rawName.startsWith('--') ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`;
  throw misuse(
    `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${example}.`,
  );
}

function mainArguments() {
  const hasNoScript = process.execArgv.some((/** @type {string} */ flag) => /^(-e|-p|-pe|--eval(=[^]*)?|--print)$/.test(flag));
  return process.argv.slice(hasNoScript ? 1 : 2);
}

/** @param {object} config */
function parseArgs(config = {}) {
  const args = own(config, 'args') ?? mainArguments();
  const strict = own(config, 'strict') ?? true;
  const allowPositionals = own(config, 'allowPositionals') ?? !strict;
  const wantsTokens = own(config, 'tokens') ?? false;
  const allowNegative = own(config, 'allowNegative') ?? false;
  /** @type {Options} */
  const options = own(config, 'options') ?? {};
  validateArray(args, 'args');
  for (const [name, flag] of Object.entries({ strict, allowPositionals, tokens: wantsTokens, allowNegative })) {
    validateBoolean(flag, name);
  }
  validateOptions(options);

  const tokens = tokenize(args, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      positionals.push(token.value);
      if (allowPositionals) continue;
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      throw codedError(TypeError, 'ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL', message);
    }
    if (token.kind !== 'option') continue;
    const negated = allowNegative && token.name.startsWith('no-');
    if (strict) checkUsage(token, options, negated, allowPositionals);
    if (negated && token.value === undefined) token.name = token.name.slice(3);
    const value = token.value ?? !negated;
    if (token.name === '__proto__') continue;
    if (own(own(options, token.name), 'multiple')) (values[token.name] ??= []).push(value);
    else values[token.name] = value;
  }
  for (const [name, option] of Object.entries(options)) {
    if (name !== '__proto__' && own(option, 'default') !== undefined) values[name] ??= option.default;
  }
  return wantsTokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = parseArgs;

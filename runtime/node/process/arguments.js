// process.argv. Holding it is no look, so while a checkpoint is sought a proxy stands in for it,
// which turns into the real array when it is first used.
'use strict';

const { process } = require('internal/process/object');

const { includes, indexOf } = Array.prototype;
const reflection = Object.fromEntries(
  Object.getOwnPropertyNames(Reflect).map((name) => [name, Reflect.get(Reflect, name)]),
);

/** Gives argv[1], if there is one. @type {() => string | undefined} */
let scriptArgument = () => undefined;

/** @param {() => string | undefined} source */
function setScriptArgument(source) {
  scriptArgument = source;
}

function readArguments() {
  const given = $system.arguments();
  const script = scriptArgument();
  const argv = [$system.executablePath()];
  if (script !== undefined) $append(argv, script);
  for (let i = 0; i < given.length; i++) $append(argv, given[i]);
  return argv;
}

function createStandIn() {
  let isReal = false;
  const realize = () => {
    if (!isReal) $system.becomeArray(standIn, readArguments());
    isReal = true;
    return standIn;
  };
  /** The first two arguments are absolute paths, which a guard knows nothing of. @param {unknown} wanted */
  const isAbsent = (wanted) =>
    !isReal && typeof wanted === 'string' && wanted[0] !== '/' && $system.assumeArgumentAbsent(wanted);
  /** @param {Function} search @param {unknown} notFound */
  const guarded = (search, notFound) =>
    /** @this {unknown} @param {...unknown} args */
    function (...args) {
      if (this === standIn && args.length === 1 && isAbsent(args[0])) return notFound;
      return $apply(search, this === standIn ? realize() : this, args);
    };

  /** @type {any} */
  const handler = { __proto__: null };
  for (const [trap, operation] of Object.entries(reflection)) {
    /** @param {unknown} _ @param {...unknown} args */
    handler[trap] = (_, ...args) => operation(realize(), ...args);
  }
  /** @param {unknown} _ @param {PropertyKey} key @param {unknown} receiver */
  handler.get = (_, key, receiver) => {
    if (key === 'includes' && $ArrayPrototype.includes === includes) return guarded(includes, false);
    if (key === 'indexOf' && $ArrayPrototype.indexOf === indexOf) return guarded(indexOf, -1);
    return reflection.get(realize(), key, receiver);
  };
  /** @type {any} */
  const standIn = new Proxy([], handler);
  standIn.$plainValue = realize;
  return standIn;
}

require('internal/base/lazy').defineLazy(process, 'argv', () =>
  $system.isSeekingCheckpoint() ? createStandIn() : readArguments(),
);

module.exports = { setScriptArgument };

// The records through which ES modules import what is no ES module: CommonJS, JSON and Node's own.
'use strict';

const { loadBuiltin } = require('internal/module/builtins');

const { hasOwn, keys } = Object;

/** @type {Map<string, any>} */
const builtins = new Map();

/** @param {() => unknown} load */
const defaultOnly = (load) =>
  $createSyntheticModule(['default'], (record) => $setSyntheticExport(record, 'default', load()));

/** @param {string[]} names @param {() => any} load */
function commonJsRecord(names, load) {
  const named = names.filter((name) => name !== 'default' && name !== 'module.exports');
  /** @type {any} */
  const record = $createSyntheticModule([...named, 'default', 'module.exports'], () => {
    const exports = load();
    for (const name of named) $setSyntheticExport(record, name, ownValue(exports, name));
    $setSyntheticExport(record, 'default', exports);
    $setSyntheticExport(record, 'module.exports', exports);
  });
  record.$isCommonJs = true;
  return record;
}

/** @param {any} exports @param {string} name */
function ownValue(exports, name) {
  try {
    return hasOwn(exports, name) ? exports[name] : undefined;
  } catch {
    return undefined;
  }
}

/** Its exports get their values from `expose`: reading some of them loads more, or is a look. @param {string} name */
function builtinRecord(name) {
  let record = builtins.get(name);
  if (record !== undefined) return record;
  const exports = loadBuiltin(name);
  record = $createSyntheticModule([...keys(exports).filter((key) => key !== 'default'), 'default'], () => {});
  record.$builtin = exports;
  record.$exposed = $create(null);
  builtins.set(name, record);
  return record;
}

/** @param {any} record @param {string} name */
const publish = (record, name) =>
  $setSyntheticExport(record, name, name === 'default' ? record.$builtin : record.$builtin[name]);

/**
 * Makes one export ready, or all of them, if the record is of a built-in module.
 * @param {any} record
 * @param {string} [name]
 */
function expose(record, name) {
  if (record.$builtin === undefined) return;
  if (name === undefined) {
    for (const each in record.exports) expose(record, each);
  } else if (record.exports[name] !== undefined && record.$exposed[name] === undefined) {
    record.$exposed[name] = true;
    publish(record, name);
  }
}

function refreshBuiltins() {
  for (const record of builtins.values()) for (const name in record.$exposed) publish(record, name);
}

/** Its next import sees the names that it has then. @param {string} name */
const forgetBuiltin = (name) => builtins.delete(name);

module.exports = { builtinRecord, forgetBuiltin, commonJsRecord, defaultOnly, expose, refreshBuiltins };

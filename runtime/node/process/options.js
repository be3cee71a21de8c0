// Node's command-line options that jsrun accepts, beside the preloads.
'use strict';

const { process } = require('internal/process/object');

/** EntryKind, in node.h; and a worker's `eval` and `data:` URL. */
const ENTRY_KINDS = { file: 0, standardInput: 1, evaluate: 2, print: 3, embedded: 4, workerCode: 5, workerUrl: 6, workerModule: 7 };

const INVALID_OPTION = 9;
const TLS_OPTION = /^--(tls-|trace-tls|(no-)?use-\w+-ca)/;

const options = {
  /** @type {string[]} */
  conditions: [],
  /** @type {string[]} */
  disabledWarnings: [],
  exposesCollector: false,
  /** @type {string | undefined} */
  inputType: undefined,
  importMetaTakesParent: false,
  /** @type {string[]} */
  loaders: [],
  pendingDeprecation: false,
  preserveSymlinks: false,
  preserveSymlinksMain: false,
  requiresModules: true,
  stripsTypes: true,
  usesProxies: false,
  vmModules: false,
  /** @type {string | undefined} */
  warningsFile: undefined,
  /** The test runner's, as they were given. @type {string[]} */
  test: [],
  /** Those of TLS, by name. @type {Record<string, string | undefined>} */
  tls: {},
  unhandledRejections: 'throw',
};

const forbidRequiringModules = () => (options.requiresModules = process.features.require_module = false);
const forbidTypeScript = () => (options.stripsTypes = process.features.typescript = false);

/** Gives `gc` to a realm, if it has been asked for. @param {object} global */
function exposeCollector(global) {
  if (options.exposesCollector) $defineMethods(global, { gc: () => $system.collectGarbage() });
}

/** @type {Record<string, (value: string) => unknown>} */
const EFFECTS = {
  '--conditions': (name) => options.conditions.push(name),
  '--disable-warning': (name) => options.disabledWarnings.push(name),
  '--dns-result-order': (order) => require('dns').setDefaultResultOrder(order),
  '--experimental-eventsource': () => $defineMethods($global, { EventSource: require('internal/web/undici').EventSource }),
  '--insecure-http-parser'() {
    require('internal/http/parser').limits.isInsecure = true;
    process.emitWarning('Using insecure HTTP parsing');
  },
  '--max-http-header-size': (size) => (require('internal/http/parser').limits.maxHeaderSize = Number(size)),
  '--network-family-autoselection-attempt-timeout': (time) => require('net').setDefaultAutoSelectFamilyAttemptTimeout(+time),
  '--no-network-family-autoselection': () => require('net').setDefaultAutoSelectFamily(false),
  '--use-env-proxy': () => (options.usesProxies = true),
  '--no-use-env-proxy': () => (options.usesProxies = false),
  '--env-file': (path) => process.loadEnvFile(path),
  '--env-file-if-exists'(path) {
    if (require('fs').existsSync(path)) process.loadEnvFile(path);
    else process.stderr.write(`${path} not found. Continuing without it.\n`);
  },
  '--experimental-import-meta-resolve': () => (options.importMetaTakesParent = true),
  '--experimental-loader': (specifier) => options.loaders.push(specifier),
  '--experimental-vm-modules': () => require('internal/vm/modules/install').installModuleClasses(),
  '--loader': (specifier) => options.loaders.push(specifier),
  '--no-experimental-require-module': forbidRequiringModules,
  '--no-experimental-strip-types': forbidTypeScript,
  '--no-require-module': forbidRequiringModules,
  '--no-strip-types': forbidTypeScript,
  '--preserve-symlinks-main': () => (options.preserveSymlinksMain = true),
  '--expose-gc'() {
    options.exposesCollector = true;
    exposeCollector($global);
  },
  '--input-type': (type) => (options.inputType = type),
  '--no-deprecation': () => (process.noDeprecation = true),
  '--no-warnings': () => (process.noProcessWarnings = true),
  '--pending-deprecation': () => (options.pendingDeprecation = true),
  '--redirect-warnings': (path) => (options.warningsFile = path),
  '--title': (title) => (process.title = title),
  '--preserve-symlinks': () => (options.preserveSymlinks = true),
  '--stack-trace-limit': (count) => (Error.stackTraceLimit = Number(count)),
  '--throw-deprecation': () => (process.throwDeprecation = true),
  '--trace-deprecation': () => (process.traceDeprecation = true),
  '--trace-warnings': () => (process.traceProcessWarnings = true),
  '--unhandled-rejections'(mode) {
    const modes = ['throw', 'strict', 'warn', 'warn-with-error-code', 'none'];
    if (!modes.includes(mode)) {
      $system.writeAll(2, `jsrun: invalid value for --unhandled-rejections: it is one of ${modes.join(', ')}\n`);
      $system.exit(INVALID_OPTION);
    }
    options.unhandledRejections = mode;
  },
};

/** @param {string[]} given Each is "--name" or "--name=value". */
function applyOptions(given) {
  for (const option of given) {
    const [name] = option.split('=');
    if (/^--(test|experimental-test|watch)/.test(name)) options.test.push(option);
    else if (TLS_OPTION.test(name)) options.tls[name] = option.slice(name.length + 1);
    else EFFECTS[name](option.slice(name.length + 1));
  }
  // Last, since a file may give the variables.
  if (options.usesProxies) require('http').setGlobalProxyFromEnv();
  const { tls } = options;
  if (tls['--tls-cipher-list']) require('internal/crypto/constants').defaultCipherList = tls['--tls-cipher-list'];
  if ('--tls-min-v1.3' in tls && '--tls-max-v1.2' in tls) {
    process.stderr.write('jsrun: either --tls-min-v1.3 or --tls-max-v1.2 can be used, not both\n');
    process.exit(INVALID_OPTION);
  }
}

/** @param {string} name */
const isApplied = (name) => Object.hasOwn(EFFECTS, name) || TLS_OPTION.test(name);

module.exports = { ENTRY_KINDS, applyOptions, exposeCollector, isApplied, options };

// `process`. Whatever depends on the machine is read when it is first asked for.
'use strict';

const { setOf } = require('internal/base/collections');
const { defineMembers } = require('internal/base/define');
const { toMode } = require('internal/fs/arguments');
const { defineLazy } = require('internal/base/lazy');
const { process } = require('internal/process/object');
const { drainQueues, nextTick } = require('internal/loop/tasks');
const { checked, describeErrno } = require('internal/base/system-errors');
const { validateString } = require('internal/base/validators');

/** The release of Node whose behaviour is followed. Programs choose their features by these. */
const [uv, icu, sqlite, zlib] = $system.libraryVersions();
const VERSIONS = {
  node: '26.15.1',
  v8: '14.6.202.34',
  uv,
  modules: '147',
  napi: '10',
  openssl: $opensslVersion(),
  icu,
  cldr: '42.0',
  tz: $zoneDatabaseVersion(),
  unicode: '17.0',
  sqlite,
  zlib,
  jsnap: '0.2.0',
};

/** @type {string | undefined} */
let workingFolder;
let title = 'node';

function findWorkingFolder() {
  const folder = $system.cwd();
  if (typeof folder === 'string') return folder;
  const [code, description] = describeErrno(folder);
  const hint = code === 'ENOENT' ? ', the current working directory was likely removed without changing the working directory' : '';
  const message = `${code}: process.cwd failed with error ${description}${hint}, uv_cwd`;
  throw Object.assign(new Error(message), { errno: folder, code, syscall: 'uv_cwd' });
}

function showTitle() {
  // It is about to be overwritten.
  void process.argv0;
  $system.setTitle(title);
}

Object.assign(process, {
  version: `v${VERSIONS.node}`,
  versions: VERSIONS,
  dlopen: require('internal/addon/dlopen'),
  arch: 'x64',
  platform: 'linux',
  release: { name: 'node' },
  config: { target_defaults: { default_configuration: 'Release' }, variables: { host_arch: 'x64', target_arch: 'x64', node_module_version: Number(VERSIONS.modules),
    // Node's name for being built with type stripping.
    node_use_amaro: true,
 v8_enable_i18n_support: 1 } },
  features: {
    inspector: false,
    debug: false,
    uv: true,
    ipv6: false,
    tls_alpn: true,
    tls_sni: true,
    tls_ocsp: true,
    tls: true,
    openssl_is_boringssl: false,
    require_module: true,
    typescript: 'strip',
  },
  domain: null,
  debugPort: 9229,
  env: require('internal/process/environment').env,
  nextTick,
  _tickCallback: drainQueues,
  getActiveResourcesInfo: () => require('internal/loop/event-loop').activeResources(),
  _getActiveHandles: () => require('internal/loop/event-loop').activeHandles(),
  _getActiveRequests: () => require('internal/loop/event-loop').activeRequests(),
  ...require('internal/process/usage'),
  getuid: () => $system.getuid(),
  geteuid: () => $system.geteuid(),
  getgid: () => $system.getgid(),
  getegid: () => $system.getegid(),
  getgroups: () => [...setOf([...$system.getgroups(), $system.getegid()])],
  abort: () => $system.abort(),
  cwd: () => (workingFolder ??= findWorkingFolder()),
  /** @param {string} directory */
  chdir(directory) {
    validateString(directory, 'directory');
    const result = directory.includes('\0')
      ? require('internal/base/system-errors').errnoOf('ENOENT')
      : $system.chdir(directory);
    if (result < 0) checked(result, 'chdir', process.cwd(), directory);
    workingFolder = undefined;
  },
  /** @param {string | number} [mask] */
  umask(mask) {
    const previous = $system.umask(mask === undefined ? 0 : toMode(mask, 0, 'mask'));
    if (mask === undefined) $system.umask(previous);
    return previous;
  },
  /** Of Node's private bindings, only those that well-known packages use. @param {string} name */
  binding(name) {
    if (name === 'constants') return { fs: require('fs').constants, os: require('os').constants };
    if (name === 'spawn_sync') return require('internal/child_process/synchronous').binding;
    if (name === 'util') return { ...require('util/types') };
    if (name !== 'natives') throw require('internal/base/errors').notImplemented(`process.binding('${name}')`);
    return Object.fromEntries(require('internal/module/builtins').builtinModules.map((id) => [id, '']));
  },
  openStdin: () => process.stdin.resume(),
  /** @param {any} handle @returns {void} */
  ref: (handle) => void (handle?.[Symbol.for('nodejs.ref')] ?? handle?.ref)?.call(handle),
  /** @param {any} handle @returns {void} */
  unref: (handle) => void (handle?.[Symbol.for('nodejs.unref')] ?? handle?.unref)?.call(handle),
  /** @param {...unknown} args @returns {void} */
  _rawDebug: (...args) => void $system.writeAll(2, `${require('internal/inspect/format').format(...args)}\n`),
  /** @param {string} id */
  getBuiltinModule(id) {
    validateString(id, 'id');
    const { builtinName, loadBuiltin } = require('internal/module/builtins');
    const name = builtinName(id);
    return name === undefined ? undefined : loadBuiltin(name);
  },
  /** @param {string | URL} path */
  loadEnvFile(path = '.env') {
    const variables = require('util').parseEnv(require('fs').readFileSync(path, 'utf8'));
    for (const name of Object.keys(variables)) process.env[name] ??= variables[name];
  },
  /** @param {boolean} enabled */
  setSourceMapsEnabled: (enabled) => require('internal/module/source-maps').setEnabled(enabled),
});

const { standardStream } = require('internal/process/stdio');
defineMembers(process, {
  get stdin() {
    return standardStream(0);
  },
  get stdout() {
    return standardStream(1);
  },
  get stderr() {
    return standardStream(2);
  },
  get title() {
    return title;
  },
  set title(value) {
    title = `${value}`;
    // Tools set it on their first line, which is too early for a look.
    if ($system.isSeekingCheckpoint()) setImmediate(showTitle).unref();
    else showTitle();
  },
  get ppid() {
    return $system.getppid();
  },
  get sourceMapsEnabled() {
    return require('internal/module/source-maps').isEnabled();
  },
});

defineLazy(process, 'pid', () => $system.getpid());
defineLazy(process, 'execPath', () => $system.executablePath());
defineLazy(process, 'execArgv', () => $system.engineOptions());
defineLazy(process, 'argv0', () => $system.invokedName());
for (const name of /** @type {const} */ (['initgroups', 'setegid', 'seteuid', 'setgid', 'setgroups', 'setuid'])) {
  defineLazy(process, name, () => require('internal/process/credentials')[name]);
}
defineLazy(process, 'allowedNodeEnvironmentFlags', () => require('internal/process/allowed-flags'));
defineLazy(process, 'execve', () => require('internal/process/execve').execve);
defineLazy(process, 'finalization', () => require('internal/process/finalization'));
defineLazy(process, 'report', () => require('internal/process/report'));
for (const name of ['send', 'disconnect', 'connected', 'channel']) {
  defineLazy(process, name, () => require('internal/process/parent-channel').connectToParent()?.[name], false);
}

require('internal/process/arguments');
require('internal/process/signals');
require('internal/process/warnings');

module.exports = process;

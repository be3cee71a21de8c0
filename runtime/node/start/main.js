// A program's whole life: its preloads and entry, the event loop, and its exit.
'use strict';

const { codedError } = require('internal/base/errors');
const { pathToFileHref } = require('internal/url/file-url');
const { Module, createEmbeddedModule, hasOwnLoaders, loadModule, moduleAt } = require('internal/module/commonjs');
const { isModuleFile } = require('internal/module/compile');
const { customization, isCustomized } = require('internal/module/customization');
const { entryRecord, importPreload, runAsMain, runThroughHooks } = require('internal/module/ecmascript');
const { declaredFormat, packageAround } = require('internal/module/packages');
const { program, storedTarget } = require('internal/module/program');
const { setScriptArgument } = require('internal/process/arguments');
const { hasWork, runEventLoop } = require('internal/loop/event-loop');
const { announceExit, exitNow, handleUncaught } = require('internal/process/exit');
const { process } = require('internal/process/object');
const { ENTRY_KINDS, applyOptions, options } = require('internal/process/options');
const { finishBuilding } = require('internal/v8/startup-snapshot');
const { tearDown } = require('internal/start/teardown');
const { ENTRY } = require('internal/loop/scopes');
const { runCallback, runInScope } = require('internal/loop/tasks');
const { resolve } = require('path');

const UNSETTLED_AWAIT = 13;

/** @param {unknown} entry */
const runModule = (entry) => runAsMain(entryRecord(entry));
let isEntryPending = false;

/** @param {() => Promise<unknown>} start */
function runAsynchronously(start) {
  const run = async () => {
    // Node evaluates ES modules inside a job, so their own jobs come before their ticks.
    await undefined;
    try {
      for (const preload of program.importPreloads) await importPreload(preload);
      await start();
    } catch (error) {
      handleUncaught(error, 'uncaughtException');
    }
    isEntryPending = false;
  };
  isEntryPending = true;
  run();
}

/** `start` is told whether the entry must go through the hooks of `import`. @param {boolean} isModule @param {(isHooked: boolean) => any} start */
function runEntry(isModule, start) {
  if (options.loaders.length > 0) require('internal/module/hooks/register').registerLoaders(options.loaders.splice(0));
  if (isModule || program.importPreloads.length > 0 || customization.runner !== undefined) runAsynchronously(() => start(isCustomized()));
  else start(false);
}

function runPreloads() {
  if (program.sourceMaps) process.setSourceMapsEnabled(true);
  program.isPreloading = true;
  for (let i = 0; i < program.requirePreloads.length; i++) {
    const preload = program.requirePreloads[i];
    if (typeof preload === 'string') moduleAt(resolve(typeof $system.cwd() === 'string' ? '.' : '/', 'internal-preload')).require(preload);
    else createEmbeddedModule(preload.from, undefined).require(preload.specifier);
  }
  program.isPreloading = false;
}

/** A file that cannot be compiled may still be one that the program's hooks can load. @param {string} filename */
function isModuleEntry(filename) {
  try {
    const format = declaredFormat(filename);
    const hasLoader = $system.extname(filename) in Module._extensions;
    if (filename.endsWith('.wasm')) return true;
    if (format === undefined && !hasLoader && packageAround(filename)?.type === 'module') return true;
    // Where only the text can tell, it is the text that the program's loader makes of it.
    return isModuleFile(filename) && (format?.startsWith('module') || hasOwnLoaders());
  } catch {
    return false;
  }
}

/** @param {string} path Absolute. */
function findEntry(path) {
  const { preserveSymlinks } = options;
  options.preserveSymlinks = options.preserveSymlinksMain;
  try {
    return Module._findPath(path, undefined, true) || undefined;
  } finally {
    options.preserveSymlinks = preserveSymlinks;
  }
}

/** @param {string} path Absolute. */
function runFile(path) {
  const filename = findEntry(path);
  const isModule = filename !== undefined && isModuleEntry(filename);
  runEntry(isModule, (isHooked) => {
    if (isHooked) return runThroughHooks(filename ?? path);
    if (isModule && options.inputType !== undefined) {
      throw codedError(Error, 'ERR_INPUT_TYPE_NOT_ALLOWED', '--input-type can only be used with string input via --eval, --print, or STDIN');
    }
    return isModule ? runModule(pathToFileHref(filename)) : void Module._load(filename ?? path, null, true);
  });
}

/** Gives what it names as the program. */
function readCommandLine() {
  const { 0: kind, 1: entry, 2: required, 3: imported, 4: sourceMaps, 5: nodeOptions } = $system.commandLine();
  // A child that starts from its parent's snapshot runs a program of its own.
  if (kind !== ENTRY_KINDS.embedded) Object.assign(program, { requirePreloads: [], importPreloads: [] });
  if (required.length > 0) program.requirePreloads = [...required, ...program.requirePreloads];
  if (imported.length > 0) program.importPreloads = [...imported, ...program.importPreloads];
  program.sourceMaps ||= sourceMaps;
  if (nodeOptions.length > 0) applyOptions(nodeOptions);
  return { kind, entry };
}

function startEmbedded() {
  program.runsEntry = true;
  setScriptArgument(() => $system.scriptArgument());
  runPreloads();
  const entry = storedTarget(program.entry, '.');
  if (!entry?.isCurrent() || entry.prepared === undefined) return runFile($system.embeddedPath(program.entryArgument));
  const isModule = entry.format === 'module';
  return runEntry(isModule, (isHooked) => {
    if (isHooked) return runThroughHooks(entry);
    if (isModule) return runModule(entry);
    return void (isCustomized() ? Module._load(entry.path, null, true) : loadModule(entry, null, true));
  });
}

function startProgram() {
  // A run with options that matter here does not resume the checkpoint.
  if ($system.isSeekingCheckpoint()) return startEmbedded();
  const { kind, entry } = readCommandLine();
  if (kind === ENTRY_KINDS.embedded) return startEmbedded();
  if (options.test.includes('--test')) return require('internal/test/runner/command').runTestCommand(kind, entry, runPreloads);
  if (kind === ENTRY_KINDS.workerModule) return require(entry).start(runPreloads);
  const path = kind === ENTRY_KINDS.file ? resolve(entry) : undefined;
  setScriptArgument(() => path ?? (kind === ENTRY_KINDS.standardInput && entry === '-' ? entry : undefined));
  if (path !== undefined && $system.wantsForesight()) require('internal/process/missing-parts').foreseeNeeds(path);
  runPreloads();
  if (kind === ENTRY_KINDS.workerUrl) return runEntry(true, (isHooked) => (isHooked ? runThroughHooks(entry) : runModule(entry)));
  return path !== undefined ? Module.runMain(path) : require('internal/module/evaluate').evaluateText(kind, entry, runEntry);
}

const announceIdle = () => process.emit('beforeExit', process.exitCode ?? 0);

function finish() {
  if (isEntryPending && process.exitCode === undefined) {
    process.exitCode = UNSETTLED_AWAIT;
    if (!process.noProcessWarnings) $system.writeAll(2, 'Warning: Detected unsettled top-level await\n');
  }
  announceExit();
}

function main() {
  runInScope(ENTRY, startProgram, [], false);
  runEventLoop();
  finishBuilding();
  do {
    runEventLoop();
    runCallback(announceIdle, undefined, [], undefined);
  } while (hasWork());
  runCallback(finish, undefined, [], undefined);
  tearDown();
  return exitNow();
}

module.exports = { main, runFile };

// A program's whole life: its preloads and entry, the event loop, and its exit.
'use strict';

const { pathToFileHref } = require('internal/url/file-url');
const { Module, createEmbeddedModule, loadModule, moduleAt } = require('internal/module/commonjs');
const { isModuleFile } = require('internal/module/compile');
const { entryRecord, importPreload, runAsMain, runThroughHooks } = require('internal/module/ecmascript');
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
const { thisThread } = require('internal/worker_threads/this-thread');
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

/** @param {boolean} isModule @param {() => any} start */
function runEntry(isModule, start) {
  if (isModule || program.importPreloads.length > 0) runAsynchronously(start);
  else start();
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

/** @param {string} path Absolute. */
function runFile(path) {
  const filename = Module._findPath(path, undefined, true);
  if (!filename) {
    // A worker's parent gets the loader's error.
    if (thisThread.id !== 0) Module._load(path, null, true);
    $system.writeAll(2, `jsrun: cannot find ${path}\n`);
    $system.exit(1);
  }
  const isModule = isModuleFile(filename);
  runEntry(
    isModule,
    () =>
      runThroughHooks(filename) ??
      (isModule ? runModule(pathToFileHref(filename)) : void Module._load(filename, null, true)),
  );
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
  return runEntry(
    isModule,
    () => runThroughHooks(entry) ?? (isModule ? runModule(entry) : void loadModule(entry, null, true)),
  );
}

function startProgram() {
  // A run with options that matter here does not resume the checkpoint.
  if ($system.isSeekingCheckpoint()) return startEmbedded();
  const { kind, entry } = readCommandLine();
  if (kind === ENTRY_KINDS.embedded) return startEmbedded();
  if (options.test.includes('--test')) return require('internal/test/runner/command').runTestCommand(kind, entry, runPreloads);
  const path = kind === ENTRY_KINDS.file ? resolve(entry) : undefined;
  setScriptArgument(() => path ?? (kind === ENTRY_KINDS.standardInput && entry === '-' ? entry : undefined));
  if (path !== undefined && $system.wantsForesight()) require('internal/process/missing-parts').foreseeNeeds(path);
  runPreloads();
  if (kind === ENTRY_KINDS.workerUrl) return runEntry(true, () => runModule(entry));
  return path !== undefined ? runFile(path) : require('internal/module/evaluate').evaluateText(kind, entry, runEntry);
}

const announceIdle = () => process.emit('beforeExit', process.exitCode ?? 0);

function finish() {
  if (isEntryPending && process.exitCode === undefined) {
    process.exitCode = UNSETTLED_AWAIT;
    $system.writeAll(2, 'Warning: Detected unsettled top-level await\n');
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

// A worker's side: it makes `process` the thread's own, and then runs its program as the main thread would.
'use strict';

const { codedError } = require('internal/base/errors');
const { shareEnvironment } = require('internal/process/environment');
const { ENTRY_KINDS } = require('internal/process/options');
const { useStreams } = require('internal/process/stdio');
const { Endpoint } = require('internal/worker_threads/endpoint');
const { PortReader, PortWriter, handleStreamMessage, resumeWriting } = require('internal/worker_threads/standard-streams');
const { thisThread } = require('internal/worker_threads/this-thread');

/** They would change what all threads share. */
const MAIN_THREAD_ONLY = ['abort', 'chdir', 'initgroups', 'setegid', 'seteuid', 'setgid', 'setgroups', 'setuid'];

/** @param {string} what */
const unsupported = (what) => codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', `${what} is not supported in workers`);

/** @type {Record<string, () => unknown>} */
const ANSWERS = {
  heap: () => require('v8').getHeapStatistics(),
  processor: () => process.threadCpuUsage(),
};

/** The natives behind `process` answer for this thread. @param {any} start @param {any[]} streams */
function replaceNatives({ entry, env, argv, execArgv, commandLine }, streams) {
  const variables = Object.setPrototypeOf(env, null);
  Object.assign($system, {
    arguments: () => [...(entry.kind === 'workerCode' ? ['[worker eval]'] : []), ...argv],
    commandLine: () => [ENTRY_KINDS[/** @type {'file'} */ (entry.kind)], entry.text, ...commandLine.slice(2)],
    engineOptions: () => execArgv,
    exit(/** @type {number} */ status) {
      // What the streams still hold is sent without waiting.
      process._exiting = true;
      streams.slice(1).forEach(resumeWriting);
      $system.exitThread(status);
    },
    variable: (/** @type {string} */ name) => variables[name],
    variableNames: () => Object.keys(variables),
  });
}

function restrictProcess() {
  for (const name of ['send', 'disconnect', 'connected', 'channel']) delete process[name];
  for (const name of [...MAIN_THREAD_ONLY, ...(process.env.NODE_CHANNEL_FD ? ['send', 'disconnect'] : [])]) {
    const refuse = () => {
      throw unsupported(`process.${name}()`);
    };
    process[name] = Object.assign(refuse, { disabled: true });
  }
  for (const name of process.env.NODE_CHANNEL_FD ? ['channel', 'connected'] : []) {
    const get = () => {
      throw unsupported(`process.${name}`);
    };
    Object.defineProperty(process, name, { get, configurable: true });
  }
  const { umask } = process;
  process.umask = (/** @type {unknown} */ mask) => {
    if (mask !== undefined) throw unsupported('Setting process.umask()');
    return umask();
  };
  // The main thread may change it at any time.
  process.cwd = () => require('internal/base/system-errors').checked($system.cwd(), 'uv_cwd');
}

/** @param {number} controlPort */
function runWorker(controlPort) {
  const control = new Endpoint(controlPort, {
    message(message) {
      if (message.type !== 'question') return handleStreamMessage(streams, message);
      return control.post({ type: 'answer', question: message.question, answer: ANSWERS[message.subject]() });
    },
  });
  const start = /** @type {any} */ (control.poll()).message;
  control.start();
  const streams = [new PortReader(control, 0, start.hasInput), new PortWriter(control, 1), new PortWriter(control, 2)];
  if (!start.hasInput) streams[0].push(null);
  useStreams(streams);
  Object.assign(thisThread, { id: start.id, environmentData: start.environmentData, timeOrigin: start.timeOrigin, toParent: control });
  thisThread.reportUncaught = (error) => control.post({ type: 'error', error: require('internal/worker_threads/errors').pack(error) });
  replaceNatives(start, streams);
  if (start.sharedEnvironment !== undefined) shareEnvironment(start.sharedEnvironment);
  restrictProcess();
  const { id: threadId, name: threadName, parentPort, workerData, resourceLimits } = start;
  Object.assign(require('worker_threads'), { isMainThread: false, threadId, threadName, parentPort, workerData, resourceLimits });
  require('module').syncBuiltinESMExports();
  control.post({ type: 'online' });
  $main();
}

module.exports = { runWorker };

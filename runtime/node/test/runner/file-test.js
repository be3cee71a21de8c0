// A test file that runs in a process of its own. Its tests take its place in the report, unless it has none or fails
// for a reason that they do not show.
'use strict';

const { spawn } = require('child_process');
const { bareFailure } = require('internal/test/failure');
const { decodeLine } = require('internal/test/runner/wire');
const { Test } = require('internal/test/tree/test');

/** @typedef {{args: string[], env: Record<string, string | undefined>, busyWorkers: Set<number>}} Launch */

/** These say what happens when it happens, so they do not wait for the file's turn. */
const UNORDERED = ['test:enqueue', 'test:dequeue', 'test:complete', 'test:log'];

/** @param {any} stream @param {(line: string) => void} take */
function forEachLine(stream, take) {
  let rest = '';
  stream.setEncoding('utf8');
  stream.on('data', (/** @type {string} */ chunk) => {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = /** @type {string} */ (lines.pop());
    for (const line of lines) take(`${line}\n`);
  });
  stream.on('end', () => rest && take(rest));
}

class FileTest extends Test {
  /** @type {{type: string, data: any}[]} */
  #events = [];
  #hasResults = false;
  #hasFailures = false;

  /** @param {Test} parent @param {import('../tree/options').TestOptions} options @param {Launch} launch */
  constructor(parent, options, launch) {
    super(parent, options);
    this.launch = launch;
  }

  isSelected() {
    return true;
  }

  /** @param {{type: string, data: any}} event */
  #receive({ type, data }) {
    const { file } = this.location;
    const event = { type, data: { __proto__: null, file, ...data, entryFile: file } };
    this.#hasResults ||= type === 'test:pass' || type === 'test:fail';
    this.#hasFailures ||= type === 'test:fail' && !data.todo;
    if (UNORDERED.includes(type)) this.root.emit(type, event.data);
    else this.#events.push(event);
    if (this.root.started[0] === this) this.reportParts();
  }

  reportParts() {
    for (const { type, data } of this.#events.splice(0)) {
      if (type === 'test:pass' || type === 'test:fail') this.root.emitResult(type, data);
      else this.root.emit(type, data);
    }
  }

  hasOwnResult() {
    return !this.#hasResults || (this.error !== null && this.error.failureType !== 'subtestsFailed');
  }

  async execute() {
    const { args, env, busyWorkers } = this.launch;
    let worker = 1;
    while (busyWorkers.has(worker)) worker++;
    busyWorkers.add(worker);
    const child = spawn(process.execPath, args, {
      cwd: this.root.settings.cwd,
      env: { ...env, NODE_TEST_CONTEXT: 'child-v8', NODE_TEST_WORKER_ID: `${worker}` },
      stdio: ['pipe', 'pipe', 'pipe'],
    });
    this.signal.addEventListener('abort', () => child.kill());
    forEachLine(child.stdout, (line) => decodeLine(line).forEach((event) => this.#receive(event)));
    forEachLine(child.stderr, (message) => this.#receive({ type: 'test:stderr', data: { message } }));
    const closed = new Promise((resolve, reject) => {
      child.once('error', reject).once('close', (/** @type {unknown[]} */ ...outcome) => resolve(outcome));
    });
    const [exitCode, signal] = await closed.finally(() => busyWorkers.delete(worker));
    if (exitCode === 0) return;
    const failure = bareFailure('test failed', this.#hasFailures && exitCode === 1 ? 'subtestsFailed' : 'testCodeFailure');
    throw Object.assign(failure, { exitCode, signal });
  }
}

module.exports = { FileTest };

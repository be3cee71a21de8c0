// readline's Interface: lines from a stream, prompts and questions.
'use strict';

const EventEmitter = require('events');
const { on } = require('internal/events/await-events');
const { defineMembers, extend } = require('internal/base/define');
const { AbortError, codedError, invalidArgValue } = require('internal/base/errors');
const { ESCAPE_TIMEOUT, emitKeypressEvents } = require('internal/readline/keys');
const { validateAbortSignal, validateArray, validateNumber, validateString, validateUint32 } = require('internal/base/validators');
const { StringDecoder } = require('string_decoder');

const MIN_CRLF_DELAY = 100;
const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const UNREAD_LINES_LIMIT = 1024;

/** @param {any} reader @param {any} source @param {string} type @param {Function} listener */
function listenUntilClose(reader, source, type, listener) {
  source.on(type, listener);
  reader.$detachers.push(() => source.removeListener(type, listener));
}

/** @param {any} reader @param {any} signal */
function attach(reader, signal) {
  const { input, output } = reader;
  listenUntilClose(reader, input, 'error', (/** @type {unknown} */ error) => reader.emit('error', error));
  listenUntilClose(reader, input, 'end', () => {
    const rest = reader.terminal ? reader.line : reader.$partial;
    if (rest !== '') reader.emit('line', rest);
    reader.close();
  });
  if (reader.terminal) {
    emitKeypressEvents(input, reader);
    listenUntilClose(reader, input, 'keypress', (/** @type {string} */ text, /** @type {unknown} */ key) =>
      reader._ttyWrite(text, key),
    );
    if (output?.on) listenUntilClose(reader, output, 'resize', () => reader._refreshLine());
    reader._setRawMode(true);
  } else {
    listenUntilClose(reader, input, 'data', (/** @type {unknown} */ chunk) => reader._normalWrite(chunk));
  }
  if (signal?.aborted) process.nextTick(() => reader.close());
  else signal?.addEventListener('abort', () => reader.close(), { once: true });
  input.resume();
}

/** @this {any} @param {any} first Options, or the input. @param {...any} positional @returns {any} */
function Interface(first, ...positional) {
  if (!(this instanceof Interface)) return Reflect.construct(Interface, [first, ...positional]);
  const options = first?.input
    ? first
    : { input: first, output: positional[0], completer: positional[1], terminal: positional[2] };
  const { input, output, completer, signal, history = [], historySize = 30, prompt = '> ', tabSize = 8 } = options;
  if (completer !== undefined && typeof completer !== 'function') throw invalidArgValue('completer', completer);
  const { escapeCodeTimeout = ESCAPE_TIMEOUT } = options;
  if (!Number.isFinite(escapeCodeTimeout)) throw invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  validateUint32(tabSize, 'tabSize', true);
  validateArray(history, 'history');
  validateNumber(historySize, 'historySize', 0);
  validateAbortSignal(signal, 'options.signal');

  EventEmitter.call(this);
  Object.assign(this, {
    input,
    output,
    completer,
    history,
    historySize,
    tabSize,
    historyIndex: -1,
    line: '',
    cursor: 0,
  });
  this.terminal = Boolean(options.terminal ?? output?.isTTY);
  this.crlfDelay = Math.max(options.crlfDelay || 0, MIN_CRLF_DELAY);
  this.escapeCodeTimeout = escapeCodeTimeout;
  this.removeHistoryDuplicates = Boolean(options.removeHistoryDuplicates);
  this.isCompletionEnabled = true;
  this._prompt = prompt;
  this.$decoder = new StringDecoder();
  this.$partial = '';
  this.$detachers = [];
  attach(this, signal);
  return this;
}
extend(Interface, EventEmitter);

/** @param {any} reader */
function requireOpen(reader) {
  if (reader.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

/**
 * @param {any} reader @param {string} query @param {any} signal
 * @param {(answer: string) => void} onAnswer @param {(error: Error) => void} onAbort
 */
function ask(reader, query, signal, onAnswer, onAbort) {
  requireOpen(reader);
  validateAbortSignal(signal, 'options.signal');
  const aborted = () => onAbort(new AbortError(undefined, { cause: signal.reason }));
  if (signal?.aborted) {
    aborted();
    return;
  }
  if (reader.$question === undefined) {
    const cancel = () => {
      reader._prompt = reader.$question.prompt;
      reader.$question = undefined;
      reader.clearLine();
      aborted();
    };
    signal?.addEventListener('abort', cancel, { once: true });
    /** @param {string} line */
    const answer = (line) => {
      signal?.removeEventListener('abort', cancel);
      onAnswer(line);
    };
    reader.$question = { prompt: reader._prompt, answer };
    reader.setPrompt(query);
  }
  reader.prompt();
}

/** @this {any} @param {string} query @param {{signal?: unknown}} [options] @returns {Promise<string>} */
function promiseAnswer(query, options) {
  return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
}

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const methods = {
  get columns() {
    return this.output?.columns || Infinity;
  },

  /** @param {string} prompt */
  setPrompt(prompt) {
    this._prompt = prompt;
  },

  getPrompt() {
    return this._prompt;
  },

  /** @param {boolean} [preserveCursor] */
  prompt(preserveCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || process.env.TERM === 'dumb') {
      this._writeToOutput(this._prompt);
      return;
    }
    if (!preserveCursor) this.cursor = 0;
    this._refreshLine();
  },

  /** @param {string} query @param {any} options @param {any} [callback] */
  question(query, options, callback) {
    const onAnswer = typeof options === 'function' ? options : callback;
    if (typeof onAnswer === 'function') ask(this, query, options?.signal, onAnswer, () => {});
  },

  pause() {
    requireOpen(this);
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    requireOpen(this);
    if (!this.paused) return this;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    for (const detach of this.$detachers.splice(0)) detach();
    this.emit('close');
  },

  /** @param {unknown} data @param {unknown} [key] */
  write(data, key) {
    this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else if (data !== undefined) this._normalWrite(data);
  },

  /** @param {boolean} raw */
  _setRawMode(raw) {
    const wasRaw = this.input.isRaw;
    this.input.setRawMode?.(raw);
    return wasRaw;
  },

  /** @param {string} text */
  _writeToOutput(text) {
    validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  /** @param {string} line */
  _onLine(line) {
    const question = this.$question;
    if (question === undefined) {
      this.emit('line', line);
      return;
    }
    this.$question = undefined;
    this.setPrompt(question.prompt);
    question.answer(line);
  },

  /** @param {unknown} chunk */
  _normalWrite(chunk) {
    let text = this.$decoder.write(chunk);
    if (text === '') return;
    if (text[0] === '\n' && Date.now() - this.$returnAt <= this.crlfDelay) text = text.slice(1);
    this.$returnAt = text.endsWith('\r') ? Date.now() : undefined;
    const lines = text.split(/[\r\u2028\u2029]/.test(text) ? LINE_BREAK : '\n');
    lines[0] = this.$partial + lines[0];
    this.$partial = lines.pop();
    for (const line of lines) this._onLine(line);
  },

  [Symbol.asyncIterator]() {
    return (this.$lines ??= on(this, 'line', {
      close: ['close'],
      highWaterMark: UNREAD_LINES_LIMIT,
      $firstArgumentOnly: true,
    }));
  },

  [Symbol.dispose]() {
    this.close();
  },
};
methods.question[Symbol.for('nodejs.util.promisify.custom')] = promiseAnswer;
Object.defineProperty(promiseAnswer, 'name', { value: 'question' });
defineMembers(Interface.prototype, methods);
Object.assign(Interface.prototype, require('internal/readline/editing'));

module.exports = { Interface, promiseAnswer };

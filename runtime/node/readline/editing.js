// Line editing on a terminal. These become methods of Interface; prompt libraries call and replace them by these names.
'use strict';

const { mapOf } = require('internal/base/collections');
const { clearScreenDown, cursorTo, moveCursor } = require('internal/readline/cursor');
const { stripVTControlCharacters, textWidth } = require('internal/util/text-width');

/** @typedef {any} Editor An Interface. */
/** @typedef {{name?: string, ctrl?: boolean, meta?: boolean}} Key */

const KILL_RING_SIZE = 32;
const UNDO_LIMIT = 2048;

/** @param {Editor} editor */
const stepLeft = ({ line, cursor }) =>
  Math.max(cursor - (cursor > 1 && line.codePointAt(cursor - 2) > 0xffff ? 2 : 1), 0);
/** @param {Editor} editor */
const stepRight = ({ line, cursor }) => Math.min(cursor + (line.codePointAt(cursor) > 0xffff ? 2 : 1), line.length);
/** @param {Editor} editor */
const wordLeft = ({ line, cursor }) => line.slice(0, cursor).search(/(?:[^\w\s]+|\w+)?\s*$/);
/** @param {Editor} editor */
const wordRight = ({ line, cursor }) => cursor + (/^(?:\s+|[^\w\s]+|\w+)\s*/.exec(line.slice(cursor))?.[0].length ?? 0);
const lineStart = () => 0;
/** @param {Editor} editor */
const lineEnd = ({ line }) => line.length;

/** @param {(editor: Editor) => number} destination */
const moveTo = (destination) => (/** @type {Editor} */ editor) =>
  editor._moveCursor(destination(editor) - editor.cursor);

/** @param {(editor: Editor) => number} destination */
const deleteTo =
  (destination, remembers = false) =>
  (/** @type {Editor} */ editor) => {
    const [start, end] = [editor.cursor, destination(editor)].sort((a, b) => a - b);
    if (start === end) return;
    if (remembers) remember(editor, editor.line.slice(start, end));
    noteForUndo(editor);
    show(editor, editor.line.slice(0, start) + editor.line.slice(end), start);
  };

/** Puts it first in the kill ring. @param {Editor} editor @param {string} text */
function remember(editor, text) {
  const ring = (editor.$killRing ??= []);
  if (ring[0] !== text && ring.unshift(text) > KILL_RING_SIZE) ring.pop();
  editor.$killIndex = 0;
}

/** @param {Editor} editor */
function yank(editor) {
  if (editor.$killRing === undefined) return;
  editor._insertString(editor.$killRing[editor.$killIndex]);
}

/** Replaces what was just yanked by the next older entry. @param {Editor} editor @param {Key} [previous] */
function yankOlder(editor, previous) {
  const { $killRing: ring, line, cursor } = editor;
  if (previous?.name !== 'y' || !(previous.ctrl || previous.meta) || !(ring?.length > 1)) return;
  const start = line.slice(0, cursor - ring[editor.$killIndex].length);
  editor.$killIndex = (editor.$killIndex + 1) % ring.length;
  show(editor, start + ring[editor.$killIndex] + line.slice(cursor), start.length + ring[editor.$killIndex].length);
}

/** @param {Editor} editor */
function noteForUndo(editor) {
  const states = (editor.$undo ??= []);
  if (states.push([editor.line, editor.cursor]) > UNDO_LIMIT) states.shift();
}

/** @param {Editor} editor @param {[string, number][] | undefined} from @param {[string, number][]} to */
function restore(editor, from, to) {
  const state = from?.pop();
  if (state === undefined) return;
  to.push([editor.line, editor.cursor]);
  show(editor, state[0], state[1]);
}

/** @param {Editor} editor @param {string} line */
function show(editor, line, cursor = line.length) {
  Object.assign(editor, { line, cursor });
  editor._refreshLine();
}

/** Steps through the entries that start with what was typed. @param {number} step */
const recall = (step) => (/** @type {Editor} */ editor) => {
  const { history, line, historyIndex, $typed: typed = '' } = editor;
  if (history.length === 0 || historyIndex === (step > 0 ? history.length : -1)) return;
  let index = historyIndex + step;
  while (index in history && (history[index] === line || !history[index].startsWith(typed))) index += step;
  editor.historyIndex = index;
  show(editor, history[index] ?? typed);
};

/** @param {Editor} editor @param {string} signal @param {() => void} fallback */
const signalOr = (editor, signal, fallback) => (editor.listenerCount(signal) > 0 ? editor.emit(signal) : fallback());

/** @param {Editor} editor */
function suspend(editor) {
  process.once('SIGCONT', () => {
    editor.pause().emit('SIGCONT');
    editor._setRawMode(true);
    editor._refreshLine();
  });
  editor._setRawMode(false);
  process.kill(process.pid, 'SIGTSTP');
}

/** @type {[keys: string, action: (editor: Editor, previous?: Key) => unknown][]} */
const BINDINGS = [
  ['left C-b', moveTo(stepLeft)],
  ['right C-f', moveTo(stepRight)],
  ['home C-a', moveTo(lineStart)],
  ['end C-e', moveTo(lineEnd)],
  ['C-left M-b', moveTo(wordLeft)],
  ['C-right M-f', moveTo(wordRight)],
  ['backspace C-h', deleteTo(stepLeft)],
  ['delete', deleteTo(stepRight)],
  ['C-w C-backspace M-backspace', deleteTo(wordLeft)],
  ['C-delete M-d M-delete', deleteTo(wordRight)],
  ['C-u', deleteTo(lineStart, true)],
  ['C-k', deleteTo(lineEnd, true)],
  ['C-y', yank],
  ['M-y', yankOlder],
  ['\x1f', (editor) => restore(editor, editor.$undo, (editor.$redo ??= []))],
  ['\x1e', (editor) => restore(editor, editor.$redo, (editor.$undo ??= []))],
  ['up C-p', recall(1)],
  ['down C-n', recall(-1)],
  ['C-c', (editor) => signalOr(editor, 'SIGINT', () => editor.close())],
  ['C-z', (editor) => signalOr(editor, 'SIGTSTP', () => suspend(editor))],
  ['C-d', (editor) => (editor.line === '' ? editor.close() : deleteTo(stepRight)(editor))],
  ['C-l', (editor) => [cursorTo(editor.output, 0, 0), clearScreenDown(editor.output), editor._refreshLine()]],
];
const ACTIONS = mapOf(BINDINGS.flatMap(([keys, action]) => keys.split(' ').map((key) => [key, action])));

/** @param {Editor} editor @param {string[]} choices */
function listChoices(editor, choices) {
  const width = choices.reduce((widest, choice) => Math.max(widest, textWidth(choice)), 0) + 2;
  const perRow = editor.columns === Infinity ? 1 : Math.floor(editor.columns / width) || 1;
  const cells = choices.map((choice, i) =>
    (i + 1) % perRow === 0 || i === choices.length - 1
      ? `${choice}\r\n`
      : choice + ' '.repeat(width - textWidth(choice)),
  );
  editor._writeToOutput(`\r\n${cells.join('')}\r\n`);
  editor._refreshLine();
}

/** @param {Editor} editor @param {[string[], string]} completion @param {boolean} isSecondTab */
function applyCompletion(editor, [candidates, stem], isSecondTab) {
  const choices = (candidates ?? []).filter(Boolean);
  if (choices.length === 0) return;
  let [common] = choices;
  for (const choice of choices) while (!choice.startsWith(common)) common = common.slice(0, -1);
  if (common.startsWith(stem) && common !== stem) {
    editor._insertString(common.slice(stem.length));
  } else if (!stem.startsWith(common)) {
    const start = editor.line.slice(0, editor.cursor - stem.length) + common;
    show(editor, start + editor.line.slice(editor.cursor), start.length);
  } else if (isSecondTab) {
    listChoices(editor, choices);
  }
}

/** @type {ThisType<Editor> & Record<string, Function>} */
const editingMethods = {
  /** @param {string} text */
  _getDisplayPos(text) {
    const { columns, tabSize } = this;
    let [rows, offset] = [0, 0];
    for (const char of stripVTControlCharacters(text)) {
      if (char === '\n') {
        [rows, offset] = [rows + (Math.ceil(offset / columns) || 1), 0];
      } else {
        const width = char === '\t' ? tabSize - (offset % tabSize) : textWidth(char);
        // A wide character does not start in the last column.
        offset += char !== '\t' && width === 2 && (offset + 1) % columns === 0 ? 3 : width;
      }
    }
    return { cols: offset % columns, rows: rows + Math.floor(offset / columns) };
  },

  getCursorPos() {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  },

  _refreshLine() {
    const text = this._prompt + this.line;
    const [end, cursor] = [this._getDisplayPos(text), this.getCursorPos()];
    moveCursor(this.output, 0, -(this.prevRows ?? 0));
    cursorTo(this.output, 0);
    clearScreenDown(this.output);
    this._writeToOutput(text);
    // The space makes the terminal start the next row.
    if (end.cols === 0) this._writeToOutput(' ');
    cursorTo(this.output, cursor.cols);
    moveCursor(this.output, 0, cursor.rows - end.rows);
    this.prevRows = cursor.rows;
  },

  /** @param {number} distance */
  _moveCursor(distance) {
    if (distance === 0) return;
    const before = this.getCursorPos();
    this.cursor = Math.min(Math.max(this.cursor + distance, 0), this.line.length);
    const after = this.getCursorPos();
    if (after.rows === before.rows) moveCursor(this.output, after.cols - before.cols, 0);
    else this._refreshLine();
  },

  /** @param {string} text */
  _insertString(text) {
    const { line, cursor } = this;
    noteForUndo(this);
    const rowBefore = this.getCursorPos().rows;
    Object.assign(this, { line: line.slice(0, cursor) + text + line.slice(cursor), cursor: cursor + text.length });
    if (cursor < line.length || this.getCursorPos().rows > rowBefore) this._refreshLine();
    else this._writeToOutput(text);
  },

  clearLine() {
    this._moveCursor(Infinity);
    this._writeToOutput('\r\n');
    Object.assign(this, { line: '', cursor: 0, prevRows: 0 });
  },

  _addHistory() {
    const { history, line } = this;
    this.historyIndex = -1;
    if (this.historySize === 0 || line.trim() === '') return line;
    if (history[0] !== line) {
      if (this.removeHistoryDuplicates && history.includes(line)) history.splice(history.indexOf(line), 1);
      if (history.unshift(line) > this.historySize) history.pop();
    }
    this.emit('history', history);
    return line;
  },

  _line() {
    const line = this._addHistory();
    this.$undo = this.$redo = undefined;
    this.clearLine();
    this._onLine(line);
  },

  /** @param {boolean} isSecondTab */
  _tabComplete(isSecondTab) {
    this.pause();
    /** @param {unknown} error @param {any} [completion] */
    const done = (error, completion) => {
      this.resume();
      if (error) this._writeToOutput(`Tab completion error: ${require('internal/inspect/inspect').inspect(error)}`);
      else applyCompletion(this, completion, isSecondTab);
    };
    const result = this.completer(this.line.slice(0, this.cursor), done);
    if (this.completer.length === 2) return;
    if (typeof result?.then === 'function') result.then((/** @type {unknown} */ value) => done(null, value), done);
    else done(null, result);
  },

  /** @param {string | undefined} text @param {any} [key] */
  _ttyWrite(text, key) {
    const previous = this._previousKey;
    const { name, ctrl, meta } = (this._previousKey = key ?? {});
    const isBrowsing = (name === 'up' || name === 'down') && !ctrl && !meta;
    if (!isBrowsing) this.$typed = '';
    else if (previous?.name !== 'up' && previous?.name !== 'down') this.$typed = this.line;

    const action = ACTIONS.get(`${ctrl ? 'C-' : meta ? 'M-' : ''}${name}`) ?? (name ? undefined : ACTIONS.get(key?.sequence));
    if (action) {
      action(this, previous);
    } else if (name === 'return' || name === 'enter') {
      if (name === 'return' || previous?.name !== 'return') this._line();
    } else if (name === 'tab' && this.completer && this.isCompletionEnabled) {
      this._tabComplete(previous?.name === 'tab');
    } else if (!ctrl && !meta && typeof text === 'string') {
      for (const [index, part] of text.split(/\r\n|[\n\r\u2028\u2029]/).entries()) {
        if (index > 0) this._line();
        if (part !== '') this._insertString(part);
      }
    }
  },
};
editingMethods._getCursorPos = editingMethods.getCursorPos;
const OLD_NAMES = {
  _deleteLeft: 'backspace', _deleteRight: 'delete', _deleteWordLeft: 'C-w', _deleteWordRight: 'M-d',
  _deleteLineLeft: 'C-u', _deleteLineRight: 'C-k', _wordLeft: 'M-b', _wordRight: 'M-f', _historyPrev: 'up',
  _historyNext: 'down',
};
for (const [name, key] of Object.entries(OLD_NAMES)) {
  editingMethods[name] = function () {
    ACTIONS.get(key)?.(this);
  };
}

module.exports = editingMethods;

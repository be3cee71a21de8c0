// `--test-rerun-failures`: a file that lists, for each attempt, the tests that have passed and need not run again.
'use strict';

const fs = require('fs');
const { invalidArgValue } = require('internal/base/errors');
const { relative, resolve } = require('path');

/** @typedef {import('./test').Test} Test */
/** @typedef {{name: string, passed_on_attempt: number, children: Passed[]} & import('./runnable').Location} Passed */

class Reruns {
  /** @type {Record<string, Passed>[]} */
  #attempts;
  /** @type {Record<string, Passed>} */
  #passed = {};
  /** How often each place has been started, and reported. @type {Map<string, number>[]} */
  #uses = [new Map(), new Map()];
  /** The results that wait for their parent's, by nesting. @type {Passed[][]} */
  #children = [];
  /** @type {WeakMap<Test, number>} */
  #passedOn = new WeakMap();

  /** @param {import('../settings').Settings} settings */
  constructor(settings) {
    this.settings = settings;
    this.path = resolve(settings.cwd, `${settings.rerunPath}`);
    this.#attempts = fs.existsSync(this.path) ? JSON.parse(fs.readFileSync(this.path, 'utf8')) : [];
    if (!Array.isArray(this.#attempts)) throw invalidArgValue('--test-rerun-failures', this.path, 'is not a rerun file');
    this.attempt = this.#attempts.length;
  }

  /** @param {import('./runnable').Location} location @param {Map<string, number>} uses */
  #keyOf({ file = '', line, column }, uses) {
    const place = `${relative(this.settings.cwd, file)}:${line}:${column}`;
    const earlier = uses.get(place) ?? 0;
    uses.set(place, earlier + 1);
    return earlier > 0 ? `${place}:(${earlier})` : place;
  }

  /** If it has passed before, declares its subtests in place of its function. @param {Test} test */
  replay(test) {
    const passed = this.#attempts.at(-1)?.[this.#keyOf(test.location, this.#uses[0])];
    if (passed?.name !== test.name) return false;
    this.#passedOn.set(test, passed.passed_on_attempt);
    for (const { name, file, line, column } of passed.children ?? []) {
      test.add(require('internal/test/tree/test').Test, { name, location: { file, line, column } });
    }
    return true;
  }

  /** @param {Test} test */
  detailsOf(test) {
    return { attempt: this.attempt, ...(this.#passedOn.has(test) && { passed_on_attempt: this.#passedOn.get(test) }) };
  }

  /** @param {Record<string, any>} result */
  record({ name, file, line, column, nesting, details }) {
    const key = this.#keyOf({ file, line, column }, this.#uses[1]);
    const children = this.#children.splice(nesting + 1)[0] ?? [];
    if (details.error) return;
    const passedOn = details.passed_on_attempt ?? this.#attempts.at(-1)?.[key]?.passed_on_attempt ?? this.attempt;
    this.#passed[key] = { name, passed_on_attempt: passedOn, children };
    (this.#children[nesting] ??= []).push({ ...this.#passed[key], file, line, column });
  }

  save() {
    if (!this.settings.isIsolated) fs.writeFileSync(this.path, JSON.stringify([...this.#attempts, this.#passed], null, 2));
  }
}

module.exports = { Reruns };

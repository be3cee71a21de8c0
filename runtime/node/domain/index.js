// Domains, which task runners still use to catch the errors of a task. The stack of entered ones is part
// of the asynchronous context.
'use strict';

const { AsyncLocalStorage } = require('async_hooks');
const EventEmitter = require('events');

const entered = new AsyncLocalStorage({ defaultValue: [] });
const active = () => entered.getStore().at(-1);

/** @param {any} error @param {Domain} domain @param {object} facts */
function annotate(error, domain, facts) {
  if (!$isObject(error)) return;
  Reflect.defineProperty(error, 'domain', { value: domain, writable: true, configurable: true });
  Object.assign(error, facts);
}

class Domain extends /** @type {any} */ (EventEmitter) {
  /** With the listener that passes on its errors. @type {Map<any, Function>} */
  #members = new Map();

  get members() {
    return [...this.#members.keys()];
  }

  enter() {
    entered.enterWith([...entered.getStore(), this]);
  }

  exit() {
    const stack = entered.getStore();
    if (stack.includes(this)) entered.enterWith(stack.slice(0, stack.lastIndexOf(this)));
  }

  /**
   * A throw leaves the domain entered, so that it gets the error.
   * @param {Function} callback
   * @param {...unknown} args
   */
  run(callback, ...args) {
    return $apply(this.bind(callback), this, args);
  }

  /** @param {Function} callback */
  bind(callback) {
    const domain = this;
    return /** @this {unknown} */ function (/** @type {unknown[]} */ ...args) {
      domain.enter();
      const result = $apply(callback, this, args);
      domain.exit();
      return result;
    };
  }

  /** @param {Function} callback */
  intercept(callback) {
    const bound = this.bind(callback);
    return (/** @type {unknown} */ error, /** @type {unknown[]} */ ...args) => {
      if (!(error instanceof Error)) return bound(...args);
      annotate(error, this, { domainBound: callback, domainThrown: false });
      return void this.emit('error', error);
    };
  }

  /** @param {any} emitter */
  add(emitter) {
    if (this.#members.has(emitter) || typeof emitter.on !== 'function') return;
    const forward = (/** @type {unknown} */ error) => {
      if (emitter.listenerCount('error') > 1) return;
      annotate(error, this, { domainEmitter: emitter, domainThrown: false });
      this.emit('error', error);
    };
    this.#members.set(emitter, forward);
    emitter.on('error', forward);
  }

  /** @param {any} emitter */
  remove(emitter) {
    if (this.#members.has(emitter)) emitter.removeListener('error', this.#members.get(emitter));
    this.#members.delete(emitter);
  }

  /** Whether this domain, or one around it, takes an uncaught error. @param {unknown} error @returns {boolean} */
  _errorHandler(error) {
    annotate(error, this, { domainThrown: true });
    while (active() === this) this.exit();
    try {
      return this.listenerCount('error') > 0 ? this.emit('error', error) : Boolean(active()?._errorHandler(error));
    } catch (secondError) {
      if (active() === undefined) throw secondError;
      return active()._errorHandler(secondError);
    }
  }
}

const create = () => new Domain();

module.exports = { Domain, create, createDomain: create };
for (const [holder, name] of [
  [process, 'domain'],
  [module.exports, 'active'],
]) {
  Object.defineProperty(holder, name, { get: active, set() {}, enumerable: true, configurable: true });
}

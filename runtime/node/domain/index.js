// Domains, which task runners still use to catch the errors of a task. The stack of entered ones is part of the
// asynchronous context, so that promises need no hooks; a later callback inherits only its top.
'use strict';

const { AsyncLocalStorage } = require('async_hooks');
const EventEmitter = /** @type {any} */ (require('events'));
const { defineHidden } = require('internal/base/define');
const { scopes } = require('internal/loop/scopes');

/** Of `{stack, turn}`. */
const entered = new AsyncLocalStorage();

/** What tells this callback from any other. */
const currentTurn = () => $jobs.running ?? scopes.current;

/** @returns {Domain[]} */
function stack() {
  const store = entered.getStore();
  if (store === undefined) return [];
  return store.turn === currentTurn() ? store.stack : store.stack.slice(-1);
}

/** @param {Domain[]} domains */
const setStack = (domains) => entered.enterWith({ stack: domains, turn: currentTurn() });
const active = () => stack().at(-1);

/** @param {unknown} error @param {Domain} domain @param {object} facts */
function annotate(error, domain, facts) {
  if (!$isObject(error)) return;
  Reflect.defineProperty(/** @type {object} */ (error), 'domain', { value: domain, writable: true, configurable: true });
  for (const [key, value] of Object.entries(facts)) Reflect.set(/** @type {object} */ (error), key, value);
}

/** Takes the domain off the top of the stack, however often it is there. @param {Domain} domain */
const without = (domain) => stack().slice(0, stack().findLastIndex((other) => other !== domain) + 1);

class Domain extends EventEmitter {
  /** @type {any[]} */
  members = [];

  enter() {
    setStack([...stack(), this]);
  }

  exit() {
    if (stack().includes(this)) setStack(stack().slice(0, stack().lastIndexOf(this)));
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
    /** @this {unknown} @param {...unknown} args */
    function bound(...args) {
      domain.enter();
      const result = $apply(callback, this, args);
      domain.exit();
      return result;
    }
    defineHidden(bound, 'domain', this);
    return bound;
  }

  /** @param {Function} callback */
  intercept(callback) {
    const domain = this;
    return /** @this {unknown} */ function (/** @type {unknown} */ error, /** @type {unknown[]} */ ...args) {
      if (!(error instanceof Error)) return $apply(domain.bind(callback), this, args);
      annotate(error, domain, { domainBound: callback, domainThrown: false });
      return void domain.emit('error', error);
    };
  }

  /** @param {any} member An emitter or a timer. */
  add(member) {
    if (member.domain === this) return;
    member.domain?.remove(member);
    for (let outer = this.domain; outer; outer = outer.domain) if (outer === member) return;
    defineHidden(member, 'domain', this);
    this.members.push(member);
    if (member.$scope !== undefined) member.$scope.context = entered.run({ stack: [this] }, () => $jobs.context);
  }

  /** @param {any} member */
  remove(member) {
    member.domain = null;
    this.members = this.members.filter((other) => other !== member);
  }

  /** Whether this domain, or one around it, takes an uncaught error. @param {unknown} error @returns {boolean} */
  _errorHandler(error) {
    annotate(error, this, { domainThrown: true });
    setStack(without(this));
    try {
      if (this.listenerCount('error') === 0) return Boolean(active()?._errorHandler(error));
      return this.emit('error', error);
    } catch (secondError) {
      const outer = active();
      if (outer === undefined) throw secondError;
      return outer._errorHandler(secondError);
    } finally {
      entered.enterWith(undefined);
    }
  }
}

// From now on an emitter belongs to the domain in which it is made.
const { init } = EventEmitter;
const { emit } = EventEmitter.prototype;
EventEmitter.usingDomains = true;

/** @this {object} @param {unknown} options */
EventEmitter.init = function (options) {
  defineHidden(this, 'domain', this instanceof Domain ? null : (active() ?? null));
  return $call(init, this, options);
};

/** @this {any} @param {...unknown} args */
EventEmitter.prototype.emit = function (...args) {
  const { domain } = this;
  if (!(domain instanceof Domain) || this === process) return $apply(emit, this, args);
  if (args[0] !== 'error' || this.listenerCount('error') > 0) return $apply(domain.bind(emit), this, args);
  const error = args[1] || require('internal/base/errors').codedError(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  annotate(error, domain, { domainEmitter: this, domainThrown: false });
  const whole = stack();
  setStack(without(domain));
  domain.emit('error', error);
  setStack(whole);
  return false;
};

function create() {
  return new Domain();
}

module.exports = { Domain, create, createDomain: create };
const activeOrNothing = () => active() ?? (entered.getStore()?.turn === currentTurn() ? undefined : null);
for (const [holder, name, get] of [
  [process, 'domain', activeOrNothing],
  [module.exports, 'active', activeOrNothing],
  [module.exports, '_stack', stack],
]) {
  Object.defineProperty(holder, name, { get, set() {}, enumerable: true, configurable: true });
}

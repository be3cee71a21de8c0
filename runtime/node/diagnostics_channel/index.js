// node:diagnostics_channel.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { rethrowLater } = require('internal/base/rethrow');
const { validateFunction } = require('internal/base/validators');

const BUILT_IN = /^(?:(console)\.|tracing:(module\.(?:require|import)):)/;

/** @type {Map<string | symbol, WeakRef<Channel>>} */
const channels = new Map();
/** Those with subscribers, which must live on though the program keeps only their names. @type {Set<Channel>} */
const active = new Set();

/** @param {string | symbol} name */
const existing = (name) => channels.get(name)?.deref();
const deadChannels = new FinalizationRegistry((/** @type {string | symbol} */ name) => {
  if (existing(name) === undefined) channels.delete(name);
});

class Channel {
  /** Replaced, never changed, so that a subscriber may unsubscribe while it is called. @type {Function[]} */
  #subscribers = [];
  /** @type {Map<any, Function>} */
  #stores = new Map();

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    channels.set(name, new WeakRef(this));
    deadChannels.register(this, name);
  }

  #noteActivity() {
    if (this.hasSubscribers) active.add(this);
    else active.delete(this);
    const source = typeof this.name === 'string' && BUILT_IN.exec(this.name);
    if (source) require('internal/diagnostics_channel/built-in').connect(source[1] ?? source[2]);
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  /** @param {Function} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, 'subscription');
    this.#subscribers = [...this.#subscribers, subscriber];
    this.#noteActivity();
  }

  /** @param {Function} subscriber */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    this.#noteActivity();
    return index >= 0;
  }

  /** @param {unknown} store */
  bindStore(store, transform = (/** @type {unknown} */ message) => message) {
    this.#stores.set(store, transform);
    this.#noteActivity();
  }

  /** @param {unknown} store */
  unbindStore(store) {
    const wasBound = this.#stores.delete(store);
    this.#noteActivity();
    return wasBound;
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        rethrowLater(error);
      }
    }
  }

  /** @param {unknown} message @param {Function} action @param {unknown} [thisValue] @param {...unknown} args */
  runStores(message, action, thisValue, ...args) {
    let run = () => {
      this.publish(message);
      return action.apply(thisValue, args);
    };
    for (const [store, transform] of this.#stores) {
      const inner = run;
      try {
        const context = transform(message);
        run = () => store.run(context, inner);
      } catch (error) {
        rethrowLater(error);
      }
    }
    return run();
  }

  /** @param {unknown} message @returns {Disposable} */
  withStoreScope(message) {
    const entered = new DisposableStack();
    for (const [store, transform] of this.#stores) {
      try {
        entered.use(store.withScope(transform(message)));
      } catch (error) {
        rethrowLater(error);
      }
    }
    this.publish(message);
    return { [Symbol.dispose]: () => entered.dispose() };
  }
}

/** @param {string | symbol} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidArgType('channel', ['string', 'symbol'], name);
  return existing(name) ?? new Channel(name);
}

/** One channel for each phase of an operation. */
class ChannelGroup {
  /** @param {string | Record<string, Channel>} source @param {string[]} phases */
  constructor(source, phases) {
    if (typeof source !== 'string' && !$isObject(source)) {
      throw invalidArgType('nameOrChannels', ['string', 'object', 'TracingChannel'], source);
    }
    /** @type {Record<string, Channel>} */
    this.$phases = {};
    for (const phase of phases) {
      const value = typeof source === 'string' ? channel(`tracing:${source}:${phase}`) : source[phase];
      if (Object.getPrototypeOf(value) !== Channel.prototype) throw invalidArgType(`nameOrChannels.${phase}`, ['Channel'], value);
      this.$phases[phase] = value;
      Object.defineProperty(this, phase, { value });
    }
    this.$channels = Object.values(this.$phases);
  }

  get hasSubscribers() {
    return this.$channels.some((each) => each.hasSubscribers);
  }

  /** @param {Record<string, Function>} handlers */
  subscribe(handlers) {
    for (const [phase, each] of Object.entries(this.$phases)) if (handlers[phase]) each.subscribe(handlers[phase]);
  }

  /** @param {Record<string, Function>} handlers */
  unsubscribe(handlers) {
    const phases = Object.entries(this.$phases);
    return phases.map(([phase, each]) => !handlers[phase] || each.unsubscribe(handlers[phase])).every(Boolean);
  }
}

class BoundedChannel extends ChannelGroup {
  /** @param {string | Record<string, Channel>} source */
  constructor(source) {
    super(source, ['start', 'end']);
  }

  /** @param {object} context @returns {Disposable} */
  withScope(context = {}) {
    const scope = new DisposableStack();
    if (this.hasSubscribers) {
      scope.use(this.$phases.start.withStoreScope(context));
      scope.defer(() => this.$phases.end.publish(context));
    }
    return { [Symbol.dispose]: () => scope.dispose() };
  }

  /** @param {object} context @param {Function} action @param {unknown} [thisValue] @param {...unknown} args */
  run(context, action, thisValue, ...args) {
    const scope = this.withScope(context);
    try {
      return $apply(action, thisValue, args);
    } finally {
      scope[Symbol.dispose]();
    }
  }
}

class TracingChannel extends ChannelGroup {
  /** @param {string | Record<string, Channel>} source */
  constructor(source) {
    super(source, ['start', 'end', 'asyncStart', 'asyncEnd', 'error']);
  }

  /** @param {any} context @param {unknown} error */
  #failed(context, error) {
    context.error = error;
    this.$phases.error.publish(context);
  }

  /** @param {object} context @param {() => unknown} action */
  #trace(context, action) {
    return this.$phases.start.runStores(context, () => {
      try {
        return action();
      } catch (error) {
        this.#failed(context, error);
        throw error;
      } finally {
        this.$phases.end.publish(context);
      }
    });
  }

  /** @param {Function} action @param {any} context @param {unknown} [thisValue] @param {...unknown} args */
  traceSync(action, context = {}, thisValue = undefined, ...args) {
    if (!this.hasSubscribers) return action.apply(thisValue, args);
    return this.#trace(context, () => (context.result = action.apply(thisValue, args)));
  }

  /** @param {Function} action @param {any} context @param {unknown} [thisValue] @param {...unknown} args */
  tracePromise(action, context = {}, thisValue = undefined, ...args) {
    if (!this.hasSubscribers) return action.apply(thisValue, args);
    /** @param {unknown} promise */
    const follow = async (promise) => {
      try {
        return (context.result = await promise);
      } catch (error) {
        this.#failed(context, error);
        throw error;
      } finally {
        this.$phases.asyncStart.publish(context);
        this.$phases.asyncEnd.publish(context);
      }
    };
    return this.#trace(context, () => follow(action.apply(thisValue, args)));
  }

  /** @param {Function} action @param {any} context @param {unknown} [thisValue] @param {...any} args */
  traceCallback(action, position = -1, context = {}, thisValue = undefined, ...args) {
    if (!this.hasSubscribers) return action.apply(thisValue, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    /** @param {...unknown} results */
    const traced = (...results) => {
      if (results[0]) this.#failed(context, results[0]);
      else context.result = results[1];
      return this.$phases.asyncStart.runStores(context, () => {
        try {
          return callback(...results);
        } finally {
          this.$phases.asyncEnd.publish(context);
        }
      });
    };
    return this.#trace(context, () => action.apply(thisValue, args.with(position, traced)));
  }
}

module.exports = {
  channel,
  hasSubscribers: (/** @type {string} */ name) => existing(name)?.hasSubscribers ?? false,
  subscribe: (/** @type {string} */ name, /** @type {Function} */ subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (/** @type {string} */ name, /** @type {Function} */ subscriber) =>
    channel(name).unsubscribe(subscriber),
  tracingChannel: (/** @type {string} */ source) => new TracingChannel(source),
  Channel,
  boundedChannel: (/** @type {string} */ source) => new BoundedChannel(source),
  BoundedChannel,
};

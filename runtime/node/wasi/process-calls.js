// Arguments, environment, clocks, waiting and ending.
'use strict';

const { Buffer } = require('buffer');
const { ERRNO, Exit, RIGHTS, errnoOf, failure } = require('internal/wasi/abi');

const SIGNALS = `NONE HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM CHLD CONT STOP TSTP TTIN TTOU
  URG XCPU XFSZ VTALRM PROF WINCH POLL PWR SYS`.split(/\s+/);
const [REAL_TIME, MONOTONIC, LAST_CLOCK] = [0, 1, 3];

/** @param {number} clock */
function nanosecondsOf(clock) {
  if (clock > LAST_CLOCK) throw failure('EINVAL');
  if (clock === MONOTONIC) return process.hrtime.bigint();
  if (clock === REAL_TIME) return BigInt(Date.now()) * 1000000n;
  const { user, system } = process.cpuUsage();
  return BigInt(user + system) * 1000n;
}

/** @param {'args' | 'environment'} list @returns {WasiCalls[string][]} Those that give the strings, and their sizes. */
const stringCalls = (list) => [
  [
    'uu',
    ({ [list]: strings, memory }, pointers, start) =>
      strings.forEach((text, i) => {
        const bytes = Buffer.from(`${text}\0`);
        memory.at(pointers + 4 * i, 4).writeUInt32LE(start);
        start += bytes.copy(memory.at(start, bytes.length));
      }),
  ],
  [
    'uu',
    ({ [list]: strings, memory }, count, size) => {
      memory.at(count, 4).writeUInt32LE(strings.length);
      memory.at(size, 4).writeUInt32LE(strings.reduce((total, text) => total + Buffer.byteLength(text) + 1, 0));
    },
  ],
];
const [getArguments, measureArguments] = stringCalls('args');
const [getEnvironment, measureEnvironment] = stringCalls('environment');

/** @typedef {{ subscription: Buffer, errno?: number, nanoseconds?: bigint, fd?: number }} Wait */
const [CLOCK, READABLE, WRITABLE] = [0, 1, 2];
const [TYPE_OFFSET, SUBSCRIPTION_SIZE, EVENT_SIZE] = [8, 48, 32];

/** @param {WasiGuest} guest @param {Buffer} subscription @returns {Wait} */
function waitOf({ descriptors }, subscription) {
  const subject = subscription.readUInt32LE(16);
  const type = subscription[TYPE_OFFSET];
  if (type > WRITABLE) throw failure('EINVAL');
  try {
    if (type !== CLOCK) return { subscription, fd: descriptors.get(subject, RIGHTS.poll).fd };
    const isAbsolute = subscription[40] & 1;
    return { subscription, nanoseconds: BigInt(subscription.readBigUInt64LE(24)) - (isAbsolute ? nanosecondsOf(subject) : 0n) };
  } catch (error) {
    return { subscription, errno: errnoOf(error) };
  }
}

/** @type {(guest: WasiGuest, subscriptions: number, events: number, count: number, done: number) => void} */
function poll(guest, subscriptions, events, count, done) {
  const [HUNG_UP, FAILED] = [2, 4];
  const { memory } = guest;
  if (count === 0) throw failure('EINVAL');
  const [input, output, result] = [memory.at(subscriptions, SUBSCRIPTION_SIZE * count), memory.at(events, EVENT_SIZE * count), memory.at(done, 4)];
  const copy = Buffer.from(input);
  const waits = Array.from({ length: count }, (_, i) => waitOf(guest, copy.subarray(SUBSCRIPTION_SIZE * i)));
  const timeout = waits.reduce((least, { errno, nanoseconds }) => Math.min(least, errno ? 0 : Number(nanoseconds ?? Infinity)), Infinity);
  const streams = Int32Array.from(waits.flatMap(({ fd = -1, subscription }) => [fd, Number(subscription[TYPE_OFFSET] === READABLE)]));
  const isAnyReady = $nativeLibrary('wasm').pollDescriptors(streams, Math.max(timeout, 0));
  let used = 0;
  waits.forEach(({ subscription, errno, nanoseconds }, i) => {
    const state = streams[2 * i + 1];
    if (!errno && (nanoseconds === undefined ? state === 0 : isAnyReady || Number(nanoseconds) > Math.max(timeout, 0))) return;
    const event = output.subarray(EVENT_SIZE * used++).fill(0, 0, EVENT_SIZE);
    subscription.copy(event, 0, 0, 8);
    event.writeUInt16LE(errno ?? (state & FAILED ? ERRNO.EIO : 0), 8);
    event[10] = subscription[TYPE_OFFSET];
    event[24] = Number((state & HUNG_UP) !== 0);
  });
  result.writeUInt32LE(used);
}

/** @type {WasiCalls} */
module.exports = {
  args_get: getArguments,
  args_sizes_get: measureArguments,
  environ_get: getEnvironment,
  environ_sizes_get: measureEnvironment,
  clock_res_get: [
    'uu',
    ({ memory }, clock, place) => {
      if (clock > LAST_CLOCK) throw failure('EINVAL');
      memory.at(place, 8).writeBigUInt64LE(clock === MONOTONIC ? 1n : clock === REAL_TIME ? 1000000n : 1000n);
    },
  ],
  clock_time_get: ['uUu', ({ memory }, clock, _precision, place) => memory.at(place, 8).writeBigUInt64LE(nanosecondsOf(clock))],
  poll_oneoff: ['uuuu', poll],
  proc_exit: [
    'u',
    ({ returnOnExit }, status) => {
      if (returnOnExit) throw new Exit(status | 0);
      process.reallyExit(status | 0);
    },
  ],
  proc_raise: [
    'u',
    (_guest, signal) => {
      if (signal === 0 || signal >= SIGNALS.length) throw failure('ENOSYS');
      process.kill(process.pid, `SIG${SIGNALS[signal]}`);
    },
  ],
  random_get: ['uu', ({ memory }, start, length) => require('crypto').randomFillSync(memory.at(start, length))],
  sched_yield: ['', () => {}],
};

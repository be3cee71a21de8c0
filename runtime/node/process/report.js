// process.report. Installers of native packages read the C library's version from it.
'use strict';

const { validateBoolean, validateObject, validateString } = require('internal/base/validators');
const { activeResources } = require('internal/loop/event-loop');
const { signalNumber } = require('internal/process/signals');
const os = require('os');

const REPORT_VERSION = 5;
/** Linux's numbers of the resources. */
const LIMITS = {
  core_file_size_blocks: 4, data_seg_size_bytes: 2, file_size_blocks: 1, max_locked_memory_bytes: 8,
  max_memory_size_bytes: 5, open_files: 7, stack_size_bytes: 3, cpu_time_seconds: 0, max_user_processes: 6,
  virtual_memory_bytes: 9,
};

/** @typedef {{event: string, trigger: string, filename: string | null}} Occasion */

const settings = {
  directory: '', filename: '', compact: false, excludeNetwork: false, excludeEnv: false, signal: 'SIGUSR2',
  reportOnFatalError: false, reportOnSignal: false, reportOnUncaughtException: false,
};
let reportsWritten = 0;

const networkInterfaces = () =>
  Object.entries(os.networkInterfaces()).flatMap(([name, addresses]) => addresses.map((each) => ({ name, ...each })));

/** @param {Occasion} occasion */
function header(occasion) {
  const now = new Date();
  const [glibcVersionRuntime, glibcVersionCompiler] = $system.glibcVersions();
  return {
    reportVersion: REPORT_VERSION,
    ...occasion,
    dumpEventTime: now.toISOString().replace(/\.\d+/, ''),
    dumpEventTimeStamp: `${now.getTime()}`,
    processId: process.pid,
    threadId: require('worker_threads').threadId,
    cwd: process.cwd(),
    commandLine: [process.argv0, ...process.execArgv, ...process.argv.slice(1)],
    nodejsVersion: process.version,
    glibcVersionRuntime,
    glibcVersionCompiler,
    wordSize: 64,
    arch: process.arch,
    platform: process.platform,
    componentVersions: { ...process.versions },
    release: { ...process.release },
    osName: os.type(),
    osRelease: os.release(),
    osVersion: os.version(),
    osMachine: os.machine(),
    cpus: os.cpus().map(({ model, speed, times }) => ({ model, speed, ...times })),
    ...(!settings.excludeNetwork && { networkInterfaces: networkInterfaces() }),
    host: os.hostname(),
  };
}

function resourceUsage() {
  const used = process.resourceUsage();
  const percentOf = (/** @type {number} */ microseconds) => microseconds / 1e4 / process.uptime();
  return {
    free_memory: os.freemem(),
    total_memory: os.totalmem(),
    rss: process.memoryUsage.rss(),
    available_memory: process.availableMemory(),
    userCpuSeconds: used.userCPUTime / 1e6,
    kernelCpuSeconds: used.systemCPUTime / 1e6,
    cpuConsumptionPercent: percentOf(used.userCPUTime + used.systemCPUTime),
    userCpuConsumptionPercent: percentOf(used.userCPUTime),
    kernelCpuConsumptionPercent: percentOf(used.systemCPUTime),
    maxRss: used.maxRSS * 1024,
    pageFaults: { IORequired: used.majorPageFault, IONotRequired: used.minorPageFault },
    fsActivity: { reads: used.fsRead, writes: used.fsWrite },
  };
}

function javascriptHeap() {
  const heap = require('v8').getHeapStatistics();
  return {
    totalMemory: heap.total_heap_size,
    executableMemory: heap.total_heap_size_executable,
    totalCommittedMemory: heap.total_physical_size,
    availableMemory: heap.total_available_size,
    usedMemory: heap.used_heap_size,
    memoryLimit: heap.heap_size_limit,
    mallocedMemory: heap.malloced_memory,
    externalMemory: heap.external_memory,
    nativeContextCount: heap.number_of_native_contexts,
  };
}

/** @param {Error} error */
function javascriptStack(error) {
  const [message, ...frames] = `${error.stack ?? 'No stack.'}`.split('\n');
  const errorProperties = Object.fromEntries(Object.entries(error).map(([key, value]) => [key, String(value)]));
  return { message, stack: frames.map((frame) => frame.trim()), errorProperties };
}

/** @param {Occasion} occasion @param {Error} error */
function describe(occasion, error = new Error('JavaScript Callstack')) {
  validateObject(error, 'err');
  const limits = Object.entries(LIMITS).map(([name, resource]) => {
    const [soft, hard] = $system.resourceLimit(resource);
    return [name, { soft, hard }];
  });
  return {
    header: header(occasion),
    javascriptStack: javascriptStack(error),
    javascriptHeap: javascriptHeap(),
    resourceUsage: resourceUsage(),
    libuv: activeResources().map((type) => ({ type, is_active: true, is_referenced: true })),
    ...(!settings.excludeEnv && { environmentVariables: { ...process.env } }),
    userLimits: Object.fromEntries(limits),
    sharedObjects: $system.sharedObjects(),
  };
}

/** @param {string} event @param {string} trigger @param {string} [given] @param {Error} [error] */
function write(event, trigger, given, error) {
  const stamp = new Date().toISOString().replace(/[-:]|\..*/g, '').replace('T', '.');
  const count = `${++reportsWritten}`.padStart(3, '0');
  const filename = given || settings.filename || `report.${stamp}.${process.pid}.0.${count}.json`;
  const text = `${JSON.stringify(describe({ event, trigger, filename }, error), null, settings.compact ? 0 : 2)}\n`;
  if (filename === 'stdout' || filename === 'stderr') process[filename].write(text);
  else require('fs').writeFileSync(require('path').resolve(settings.directory, filename), text);
  return filename;
}

const onSignal = (/** @type {string} */ name) => write(name, 'Signal');
/** @param {Error} error */
function onUncaught(error) {
  if (process.listenerCount('uncaughtException') > 0 || process.hasUncaughtExceptionCaptureCallback()) return;
  write('Exception', 'Exception', undefined, $isObject(error) ? error : undefined);
}

const report = {
  /** @param {string | Error} [file] @param {Error} [error] */
  writeReport(file, error) {
    if ($isObject(file)) return write('JavaScript API', 'API', undefined, /** @type {Error} */ (file));
    if (file !== undefined) validateString(file, 'file');
    return write('JavaScript API', 'API', /** @type {string} */ (file), error);
  },
  /** @param {Error} [error] */
  getReport: (error) => describe({ event: 'JavaScript API', trigger: 'GetReport', filename: null }, error),
};

for (const [name, initial] of Object.entries(settings)) {
  Object.defineProperty(report, name, {
    get: () => Reflect.get(settings, name),
    set(value) {
      (typeof initial === 'string' ? validateString : validateBoolean)(value, name);
      if (name === 'signal') signalNumber(value);
      process.off(settings.signal, onSignal).off('uncaughtExceptionMonitor', onUncaught);
      Reflect.set(settings, name, value);
      if (settings.reportOnSignal) process.on(settings.signal, onSignal);
      if (settings.reportOnUncaughtException) process.on('uncaughtExceptionMonitor', onUncaught);
    },
    enumerable: true,
  });
}

module.exports = report;

// Formats a captured trace as V8 does, through Error.prepareStackTrace and call sites.

/**
 * @typedef {object} Frame
 * @property {Callable} callee
 * @property {any} receiver
 * @property {boolean} constructing
 * @property {string} name
 * @property {boolean} hidesValues Whether it or a frame that it called is strict.
 * @property {number} position
 * @property {number} line
 * @property {number} column
 * @property {number} enclosingLine
 * @property {number} enclosingColumn
 */

const VALUES_PER_FRAME = 4;
const { toString: errorToString } = Error.prototype;
const { toStringTag } = Symbol;

/** @param {Frame} frame */
function fileNameOf({ callee }) {
  const name = $sourceNameOf(callee);
  return $isObject(name) ? $shared.sourceFileName(name) : name;
}

/** @param {Frame} frame */
const isTopLevel = ({ receiver }) => receiver === undefined || receiver === null || receiver === $global;

/** @param {Frame} frame */
const isMethodCall = (frame) => !frame.constructing && !isTopLevel(frame);

/** @param {Frame} frame */
function typeNameOf(frame) {
  if (!isMethodCall(frame)) return null;
  const object = $toObject(frame.receiver);
  if ($proxyDetails(object) !== undefined) return 'Proxy';
  // A static method is shown with its class.
  const constructor = $isCallable(object) ? object : $peekProperty(object, 'constructor');
  const name = $isCallable(constructor) ? $peekProperty(constructor, 'name') : undefined;
  if (typeof name === 'string' && name !== '' && name !== 'Object') return name;
  const tag = $peekProperty(object, toStringTag);
  if (typeof tag === 'string') return tag;
  return $isCallable(object) ? 'Function' : 'Object';
}

/** @param {Frame} frame */
function methodNameOf(frame) {
  if (frame.receiver === undefined || frame.receiver === null) return null;
  const object = $toObject(frame.receiver);
  if (frame.name !== '' && $peekProperty(object, frame.name) === frame.callee) return frame.name;
  return $methodNameOf(object, frame.callee) ?? null;
}

/** @param {string} name */
function isPlainName(name) {
  for (let i = 0; i < name.length; i++) {
    if (name[i] === ' ' || name[i] === '.' || name[i] === '[' || name[i] === '<') return false;
  }
  return true;
}

/** @param {Frame} frame */
function describeCall(frame) {
  const { name } = frame;
  if (frame.constructing) return `new ${name || '<anonymous>'}`;
  if (isTopLevel(frame)) return name;
  const typeName = typeNameOf(frame);
  const methodName = methodNameOf(frame);
  if (name === '') return `${typeName}.${methodName ?? '<anonymous>'}`;
  const qualified = isPlainName(name) && name !== typeName ? `${typeName}.${name}` : name;
  return methodName === null || methodName === name ? qualified : `${qualified} [as ${methodName}]`;
}

/** @param {Frame} frame */
function describeFrame(frame) {
  const place = frame.line === null ? '' : `:${frame.line}:${frame.column}`;
  const location = `${fileNameOf(frame) || '<anonymous>'}${place}`;
  const call = describeCall(frame);
  return call === '' ? location : `${call} (${location})`;
}

/**
 * @param {any} site
 * @returns {Frame}
 */
function frameOf(site) {
  if (site?.$frame === undefined) throw $typeError('CallSite method expects CallSite as receiver');
  return site.$frame;
}

class CallSite {
  constructor() {
    throw $typeError('Not supported');
  }
  getColumnNumber() {
    return frameOf(this).column;
  }
  getEnclosingColumnNumber() {
    return frameOf(this).enclosingColumn;
  }
  getEnclosingLineNumber() {
    return frameOf(this).enclosingLine;
  }
  getEvalOrigin() {
    return fileNameOf(frameOf(this)) === undefined ? 'eval at <anonymous>' : undefined;
  }
  getFileName() {
    return fileNameOf(frameOf(this));
  }
  getFunction() {
    return frameOf(this).hidesValues ? undefined : frameOf(this).callee;
  }
  getFunctionName() {
    return frameOf(this).name || null;
  }
  getLineNumber() {
    return frameOf(this).line;
  }
  getMethodName() {
    return methodNameOf(frameOf(this));
  }
  getPosition() {
    return frameOf(this).position;
  }
  getScriptNameOrSourceURL() {
    return fileNameOf(frameOf(this));
  }
  getThis() {
    return frameOf(this).hidesValues ? undefined : (frameOf(this).receiver ?? $global);
  }
  getTypeName() {
    return typeNameOf(frameOf(this));
  }
  isConstructor() {
    return frameOf(this).constructing;
  }
  isEval() {
    return fileNameOf(frameOf(this)) === undefined;
  }
  isToplevel() {
    return isTopLevel(frameOf(this));
  }
  toString() {
    return describeFrame(frameOf(this));
  }

  // A trace holds only synchronous frames, and none of C++.
  /** @returns {null} */
  getPromiseIndex() {
    return null;
  }
  isAsync() {
    return false;
  }
  isNative() {
    return false;
  }
  isPromiseAll() {
    return false;
  }
}

/** @param {any[]} trace */
function callSitesOf(trace) {
  /** @type {CallSite[]} */
  const sites = [];
  let hidesValues = false;
  for (let i = 0; i < trace.length; i += VALUES_PER_FRAME) {
    const callee = trace[i];
    const details = $describeFrame(callee, trace[i + 2]);
    const ownName = $peekProperty(callee, 'name');
    hidesValues ||= details[1];
    const name = typeof ownName === 'string' && ownName !== '' ? ownName : details[0];
    const site = $create(CallSite.prototype);
    site.$frame = {
      callee,
      receiver: trace[i + 1],
      constructing: trace[i + 3],
      name: (name === '' || name === 'anonymous') && $sourceNameOf(callee) === undefined ? 'eval' : name,
      hidesValues,
      position: details[2],
      line: details[3],
      column: details[4],
      enclosingLine: details[5],
      enclosingColumn: details[6],
    };
    $append(sites, site);
  }
  return sites;
}

const { ErrorPrepareStackTrace: defaultFormat } = {
  /**
   * @param {any} error
   * @param {CallSite[]} sites
   */
  ErrorPrepareStackTrace(error, sites) {
    // The host's errors may word their own first line.
    let text = $call(error?.$stackHeader ?? errorToString, error);
    for (let i = 0; i < sites.length; i++) text += `\n    at ${sites[i]}`;
    return text;
  },
};
$defineMethods(Error, { prepareStackTrace: defaultFormat });

/** A stack that is read while another is being formatted gets the default format, which ends any recursion. */
let formatting = false;

$formatStack = (error, trace) => {
  const sites = callSitesOf(trace);
  if (formatting) return defaultFormat(error, sites);
  formatting = true;
  try {
    const format = $Error.prepareStackTrace;
    return $call($isCallable(format) ? format : defaultFormat, $Error, error, sites);
  } finally {
    formatting = false;
  }
};

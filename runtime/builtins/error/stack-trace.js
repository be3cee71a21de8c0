// Formats a captured trace as V8 does, through Error.prepareStackTrace and call sites.

/**
 * @typedef {object} Frame
 * @property {Callable} callee
 * @property {any} receiver
 * @property {boolean} constructing
 * @property {boolean} awaits
 * @property {number} offset In the bytecode, or a resume point if it awaits; for Promise.all, the element's index.
 * @property {string} name
 * @property {boolean} hidesValues Whether it or a frame that it called is strict.
 * @property {any[] | undefined} place What $locateFrame gives, once that is needed.
 */

const VALUES_PER_FRAME = 4;
const POSITION = 0;
const LINE = 1;
const COLUMN = 2;
const ENCLOSING_LINE = 3;
const ENCLOSING_COLUMN = 4;
const { toString: errorToString } = Error.prototype;
const { toStringTag } = Symbol;

/** @param {any} sourceName */
const toFileName = (sourceName) => ($isObject(sourceName) ? $shared.sourceFileName(sourceName) : sourceName);

/** @param {Frame} frame */
const fileNameOf = ({ callee }) => toFileName($sourceNameOf(callee));

/** @param {Frame} frame */
const placeOf = (frame) => (frame.place ??= $locateFrame(frame.callee, frame.offset, frame.awaits));

/** @param {Frame} frame */
const isPromiseAll = (frame) => frame.awaits && $sourceNameOf(frame.callee) === null;

/** @param {Frame} frame */
function evalOriginOf({ callee }) {
  if (!$isEvalFunction(callee)) return undefined;
  const origins = $evalOriginsOf(callee);
  let text = '';
  for (let i = origins.length - 1; i >= 0; i--) {
    const { 0: caller, 1: source, 2: line, 3: column } = origins[i];
    text = `eval at ${caller || '<anonymous>'} (${text || `${toFileName(source)}:${line}:${column}`})`;
  }
  return $sourceUrlOf(callee) ?? (text || 'eval at <anonymous>');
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

/** @param {string} name @param {string} method */
function endsWithName(name, method) {
  const start = name.length - method.length;
  for (let i = 0; i < method.length; i++) {
    if (name[start + i] !== method[i]) return false;
  }
  return start === 0 || name[start - 1] === '.' || name[start - 1] === ' ';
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
  return methodName === null || endsWithName(name, methodName) ? qualified : `${qualified} [as ${methodName}]`;
}

/** @param {Frame} frame */
function describeFrame(frame) {
  if (isPromiseAll(frame)) return `async Promise.all (index ${frame.offset})`;
  const { [LINE]: line, [COLUMN]: column } = placeOf(frame);
  const file = $sourceUrlOf(frame.callee) ?? fileNameOf(frame);
  const origin = file === undefined ? `${evalOriginOf(frame)}, ` : '';
  const location = `${origin}${file || '<anonymous>'}${line === null ? '' : `:${line}:${column}`}`;
  const call = describeCall(frame);
  return `${frame.awaits ? 'async ' : ''}${call === '' ? location : `${call} (${location})`}`;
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
    return placeOf(frameOf(this))[COLUMN];
  }
  getEnclosingColumnNumber() {
    return placeOf(frameOf(this))[ENCLOSING_COLUMN];
  }
  getEnclosingLineNumber() {
    return placeOf(frameOf(this))[ENCLOSING_LINE];
  }
  getEvalOrigin() {
    return evalOriginOf(frameOf(this));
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
    return placeOf(frameOf(this))[LINE];
  }
  getMethodName() {
    return methodNameOf(frameOf(this));
  }
  getPosition() {
    return placeOf(frameOf(this))[POSITION];
  }
  getScriptNameOrSourceURL() {
    return $sourceUrlOf(frameOf(this).callee) ?? fileNameOf(frameOf(this));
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
    return $isEvalFunction(frameOf(this).callee);
  }
  isToplevel() {
    return isTopLevel(frameOf(this));
  }
  toString() {
    return describeFrame(frameOf(this));
  }
  getPromiseIndex() {
    return isPromiseAll(frameOf(this)) ? frameOf(this).offset : null;
  }
  isAsync() {
    return frameOf(this).awaits;
  }
  isPromiseAll() {
    return isPromiseAll(frameOf(this));
  }
  isNative() {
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
    if (typeof callee === 'number') {
      $append(sites, $createWasmCallSite(CallSite.prototype, trace[i + 1], callee, trace[i + 2]));
      continue;
    }
    const details = $describeCode(callee);
    const ownName = $peekProperty(callee, 'name');
    hidesValues ||= details[1];
    const name = typeof ownName === 'string' && ownName !== '' ? ownName : details[0];
    const site = $create(CallSite.prototype);
    site.$frame = {
      callee,
      receiver: trace[i + 1],
      offset: trace[i + 2],
      constructing: trace[i + 3] === true,
      awaits: trace[i + 3] === null,
      name: (name === '' || name === 'anonymous') && $isEvalFunction(callee) ? 'eval' : name,
      hidesValues,
      place: undefined,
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
    if (error?.$syntaxLocation !== undefined) text = ($shared.quoteSyntaxError?.(error.$syntaxLocation) ?? '') + text;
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
    const own = $Error.prepareStackTrace;
    // A context that has chosen no format gets that of the program which made it.
    const owner = $isCallable(own) && own !== defaultFormat ? $Error : ($shared.outerError ?? $Error);
    const format = owner === $Error ? own : owner.prepareStackTrace;
    return $call($isCallable(format) ? format : defaultFormat, owner, error, sites);
  } finally {
    formatting = false;
  }
};

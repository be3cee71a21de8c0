// Memories, tables, globals, tags and exceptions. Each keeps its record in a private slot.

const { namespace, natives, defineInterface, branded, toUnsigned, requireDescriptor, toTypeName } = $wasmBase;

const MAX_PAGES = 65536;
const MAX_TAG_PARAMETERS = 1000;

/**
 * @param {any} descriptor
 * @param {string} caller
 */
const readLimits = (descriptor, caller) => {
  const { initial: least } = descriptor;
  if (least === undefined) throw $typeError("WebAssembly.%: Property 'initial': required", caller);
  const initial = toUnsigned(least, caller, "Property 'initial'");
  const { maximum: most } = descriptor;
  const maximum = most === undefined ? undefined : toUnsigned(most, caller, "Property 'maximum'");
  if (maximum !== undefined && maximum < initial) {
    throw $rangeError("WebAssembly.%: Property 'maximum': value % is below the lower bound %", caller, maximum, initial);
  }
  return { initial, maximum };
};

/** @type {(object: any, caller: string) => WasmRecord} */
const memoryOf = (object, caller) => branded(object?.$wasmMemory, caller, 'Memory');
/** @type {(object: any, caller: string) => WasmRecord} */
const tableOf = (object, caller) => branded(object?.$wasmTable, caller, 'Table');
/** @type {(object: any, caller: string) => WasmRecord} */
const globalOf = (object, caller) => branded(object?.$wasmGlobal, caller, 'Global');
/** @type {(object: any, caller: string) => WasmRecord} */
const exceptionOf = (object, caller) => branded(object?.$wasmException, caller, 'Exception');

class Memory extends null {
  /** @param {any} descriptor */
  constructor(descriptor) {
    requireDescriptor(descriptor, 'Memory()');
    const { initial, maximum } = readLimits(descriptor, 'Memory()');
    if ((maximum ?? initial) > MAX_PAGES) throw $rangeError('WebAssembly.Memory(): a memory has at most % pages', MAX_PAGES);
    const isShared = !!descriptor.shared;
    if (isShared && maximum === undefined) {
      throw $typeError('WebAssembly.Memory(): If shared is true, maximum property should be defined.');
    }
    return natives().initializeMemory($createFromConstructor(new.target, '$WasmMemoryPrototype'), initial, maximum, isShared);
  }
  /** @param {any} pages */
  grow(pages) {
    return natives().growMemory(memoryOf(this, 'Memory.grow()'), toUnsigned(pages, 'Memory.grow()', 'Argument 0'));
  }
  get buffer() {
    return natives().bufferOf(memoryOf(this, 'Memory.buffer'));
  }
  toFixedLengthBuffer() {
    return natives().bufferOf(memoryOf(this, 'Memory.toFixedLengthBuffer()'), false);
  }
  toResizableBuffer() {
    return natives().bufferOf(memoryOf(this, 'Memory.toResizableBuffer()'), true);
  }
}

class Table extends null {
  /**
   * @param {any} descriptor
   * @param {any} [value]
   */
  constructor(descriptor, value = undefined) {
    requireDescriptor(descriptor, 'Table()');
    const type = toTypeName(descriptor.element, 'Table()', false);
    const { initial, maximum } = readLimits(descriptor, 'Table()');
    const table = $createFromConstructor(new.target, '$WasmTablePrototype');
    return natives().initializeTable(table, type, initial, maximum, type === 'anyfunc' ? (value ?? null) : value);
  }
  get length() {
    return natives().sizeOfTable(tableOf(this, 'Table.length()'));
  }
  /**
   * @param {any} count
   * @param {any} [value]
   */
  grow(count, value = undefined) {
    const table = tableOf(this, 'Table.grow()');
    const added = toUnsigned(count, 'Table.grow()', 'Argument 0');
    return $argumentCount() > 1 ? natives().growTable(table, added, value) : natives().growTable(table, added);
  }
  /**
   * @param {any} index
   * @param {any} [value]
   */
  set(index, value = undefined) {
    const table = tableOf(this, 'Table.set()');
    const place = toUnsigned(index, 'Table.set()', 'Argument 0');
    return $argumentCount() > 1 ? natives().setElement(table, place, value) : natives().setElement(table, place);
  }
  /** @param {any} index */
  get(index) {
    return natives().getElement(tableOf(this, 'Table.get()'), toUnsigned(index, 'Table.get()', 'Argument 0'));
  }
}

class Global extends null {
  /**
   * @param {any} descriptor
   * @param {any} [value]
   */
  constructor(descriptor, value = undefined) {
    requireDescriptor(descriptor, 'Global()');
    const isMutable = !!descriptor.mutable;
    const type = toTypeName(descriptor.value, 'Global()');
    const global = $createFromConstructor(new.target, '$WasmGlobalPrototype');
    return natives().initializeGlobal(global, type, isMutable, type === 'anyfunc' && $argumentCount() < 2 ? null : value);
  }
  valueOf() {
    return natives().getGlobal(globalOf(this, 'Global.valueOf()'));
  }
  get value() {
    return natives().getGlobal(globalOf(this, 'Global.value'));
  }
  set value(value) {
    natives().setGlobal(globalOf(this, 'Global.value'), value);
  }
}

/**
 * @template T
 * @param {any} list
 * @param {string} caller
 * @param {(item: any) => T} convert
 */
const readList = (list, caller, convert) => {
  const length = $isObject(list) ? list.length : undefined;
  if (!(length >= 0 && length <= MAX_TAG_PARAMETERS)) {
    throw $typeError('WebAssembly.%: expected an array of at most % items', caller, MAX_TAG_PARAMETERS);
  }
  /** @type {T[]} */
  const items = [];
  for (let i = 0; i < length; i++) $append(items, convert(list[i]));
  return items;
};

class Tag extends null {
  /** @param {any} type */
  constructor(type) {
    requireDescriptor(type, 'Tag()');
    const types = readList(type.parameters, 'Tag()', (name) => toTypeName(name, 'Tag()'));
    return natives().initializeTag($createFromConstructor(new.target, '$WasmTagPrototype'), types);
  }
}

/**
 * @param {any} tag
 * @param {string} caller
 */
const requireTag = (tag, caller) => {
  if (tag?.$wasmTag === undefined) throw $typeError('WebAssembly.%: Argument 0 must be a WebAssembly tag', caller);
  return tag;
};

class Exception extends null {
  /**
   * @param {any} tag
   * @param {any} values
   * @param {any} [options]
   */
  constructor(tag, values, options = undefined) {
    const contents = natives().createException(requireTag(tag, 'Exception()'), readList(values, 'Exception()', (value) => value));
    if (options !== undefined && options !== null && !$isObject(options)) {
      throw $typeError('WebAssembly.Exception(): Third argument is not a WebAssembly ExceptionOptions');
    }
    const exception = $createFromConstructor(new.target, '$WasmExceptionPrototype');
    exception.$wasmException = contents;
    if (options?.traceStack) exception.$wasmTrace = $captureTrace(new.target, undefined);
    return exception;
  }
  /**
   * @param {any} tag
   * @param {any} index
   */
  getArg(tag, index) {
    const contents = exceptionOf(this, 'Exception.getArg()');
    const isOwnTag = natives().hasTag(contents, requireTag(tag, 'Exception.getArg()'));
    const place = toUnsigned(index, 'Exception.getArg()', 'Index');
    if (!isOwnTag) throw $typeError('WebAssembly.Exception.getArg(): First argument does not match exception tag');
    return natives().exceptionValue(contents, place);
  }
  /** @param {any} tag */
  is(tag) {
    return natives().hasTag(exceptionOf(this, 'Exception.is()'), requireTag(tag, 'Exception.is()'));
  }
  /** @returns {string | undefined} */
  get stack() {
    exceptionOf(this, 'Exception.stack');
    const trace = /** @type {any} */ (this).$wasmTrace;
    return trace && $formatStack(this, trace);
  }
}

[Table, Memory, Global, Tag, Exception].forEach((constructor) => defineInterface(constructor));

const jsTag = $create(Tag.prototype);
// The library gives it a record when it first meets it.
jsTag.$wasmTag = true;
$defineProperty(namespace, 'JSTag', jsTag, $CONFIGURABLE);

// The Intl object, and what its classes have in common. An instance keeps its checked options as
// `settings`, and finds its locale on first use: making one at start-up neither looks nor loads ICU.

const { coerceOptions, stringOptionReader } = $intlOptions;
const { bestAvailable, localeList, resolveLocale } = $intlTags;

const intl = {};
$defineMethods($global, { Intl: intl });
$defineTag(intl, 'Intl');

const MATCHERS = ['lookup', 'best fit'];

/**
 * @param {string} name
 * @param {(locales: any, options: any) => any} readSettings
 * @param {{ callable?: boolean, length?: number }} how
 * @param {object & ThisType<any>} methods
 */
const defineService = (name, readSettings, { callable = false, length = 0 }, methods) => {
  const prototypeName = `$Intl${name}Prototype`;
  const { [name]: Service } = {
    /** @type {(locales?: any, options?: any) => any} */
    [name]: function (locales, options) {
      if (new.target === undefined && !callable) throw $typeError("Constructor Intl.% requires 'new'", name);
      const instance = $createFromConstructor(new.target ?? Service, prototypeName);
      instance.$intlSettings = readSettings(locales, options);
      instance.$intlService = name;
      return instance;
    },
  };
  const { prototype } = Service;
  $defineInternal(prototypeName, prototype);
  $defineProperty(Service, 'length', length, $CONFIGURABLE);
  $Object.defineProperty(Service, 'prototype', { writable: false });
  $defineMethods(Service, {
    /** @type {(locales: any, options?: any) => string[]} */
    supportedLocalesOf(locales, options = undefined) {
      const requested = localeList(locales);
      stringOptionReader(name)(coerceOptions(options), 'localeMatcher', MATCHERS);
      return requested.filter((/** @type {string} */ tag) => bestAvailable(tag) !== undefined);
    },
  });
  $defineMethods(prototype, methods);
  $defineTag(prototype, `Intl.${name}`);
  $defineMethods(intl, { [name]: Service });
};

/**
 * @param {string} name
 * @returns {(instance: any, method: string) => any}
 */
const settingsReader = (name) => (instance, method) => {
  if ($isObject(instance) && instance.$intlService === name) return instance.$intlSettings;
  throw $incompatibleReceiver(`Intl.${name}.prototype.${method}`, instance);
};

/**
 * Reads `localeMatcher`, and starts the settings. `chosen` takes what options say of the tag's keywords.
 * @param {string} name
 * @param {string[]} requested
 * @param {any} options
 * @returns {any}
 */
const startSettings = (name, requested, options) => {
  stringOptionReader(name)(options, 'localeMatcher', MATCHERS);
  return { __proto__: null, requested, chosen: {} };
};

/**
 * @param {any} settings
 * @returns {ResolvedLocale}
 */
const localeOf = (settings) => (settings.resolved ??= resolveLocale(settings.requested, settings.chosen));

/** @param {Callable} callable The nameless function of a `format` or `compare` getter. */
const unnamed = (callable) => callable;

/**
 * For methods that are called many times with one tag, or none, and no options: reading those has no effect.
 * @param {(locales: any, options: any) => any} readSettings
 * @returns {(locales: any, options: any) => any}
 */
const keepingLast = (readSettings) => {
  /** @type {{ locales?: string, settings: any } | undefined} */
  let last;
  return (locales, options) => {
    if (options !== undefined || $isObject(locales)) return readSettings(locales, options);
    if (last === undefined || last.locales !== locales) last = { locales, settings: readSettings(locales, options) };
    return last.settings;
  };
};

// UFieldCategory's spans, which say which end of a range some text is from.
const FIRST_SPAN_CATEGORY = 0x1000;
const LIST_SPAN_CATEGORY = 0x1003;

const LIST_CATEGORY = 3;
const ELEMENT_FIELD = 1;

/** @type {(category: number, field: number) => string | undefined} */
const listPartType = (category, field) =>
  category === LIST_CATEGORY && field === ELEMENT_FIELD ? 'element' : undefined;

/**
 * Cuts formatted text into parts. Where fields nest, the innermost gives the type.
 * @param {IcuFields} fields
 * @param {(category: number, field: number, source: string) => string | undefined} typeOf
 * @param {boolean} isRange
 * @returns {FormatPart[]}
 */
const toParts = (fields, typeOf, isRange = false) => {
  const text = fields[0];
  const owners = new Int32Array(text.length);
  const sources = new $Array(text.length).fill('shared');
  for (let at = 1; at < fields.length; at += 4) {
    const [category, field, start, end] = fields.slice(at, at + 4);
    if (category >= FIRST_SPAN_CATEGORY && category !== LIST_SPAN_CATEGORY) {
      sources.fill(field === 0 ? 'startRange' : 'endRange', start, end);
    } else if (typeOf(category, field, 'shared') !== undefined) {
      for (let i = start; i < end; i++) {
        if (owners[i] === 0 || fields[owners[i] + 3] - fields[owners[i] + 2] >= end - start) owners[i] = at;
      }
    }
  }
  /** @type {FormatPart[]} */
  const parts = [];
  for (let start = 0, end = 1; start < text.length; end++) {
    const owner = owners[start];
    const source = sources[start];
    if (end < text.length && owners[end] === owner && sources[end] === source) continue;
    const type = owner === 0 ? 'literal' : typeOf(fields[owner], fields[owner + 1], source);
    const value = text.slice(start, end);
    $append(parts, isRange ? { type, value, source } : { type, value });
    start = end;
  }
  return parts;
};

/** @type {Record<string, () => string[]>} */
const supportedValues = {
  __proto__: null,
  calendar: () => $icu().calendarsOf('und', false),
  collation: () => $icu().collationsOf().filter((name) => name !== 'standard' && name !== 'search'),
  currency: () => $icu().currencies(),
  numberingSystem: () => $icu().numberingSystems(),
  timeZone: () => $timeZones(),
  unit: () => $intlNumbers.UNITS,
};

$defineMethods(intl, {
  /** @param {any} locales */
  getCanonicalLocales(locales) {
    return localeList(locales);
  },
  /** @param {any} key */
  supportedValuesOf(key) {
    const name = $toString(key);
    if (!(name in supportedValues)) throw $rangeError('Invalid key : %', name);
    return supportedValues[name]()
      .toSorted()
      .filter((value, at, sorted) => value !== sorted[at - 1]);
  },
});

$intlServices = { defineService, settingsReader, startSettings, keepingLast, localeOf, unnamed, toParts, listPartType };
$intlTemporal = $create(null);
$intlTemporal.parseDuration = () => {
  throw $rangeError('Only the main realm reads a duration from text');
};

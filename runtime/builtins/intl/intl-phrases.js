// The classes of Intl that choose words: PluralRules, RelativeTimeFormat, ListFormat and DisplayNames.

const { coerceOptions, requireOptions, stringOptionReader, withoutUndefined } = $intlOptions;
const { baseName, canonicalize, isKeywordValue, isLetters, isRegion, isScript, keywordOption, localeList, parseTag } =
  $intlTags;
const { defineService, listPartType, localeOf, settingsReader, startSettings, toParts } = $intlServices;
const { NOTATIONS, digitSkeleton, numberPartType, readDigits } = $intlNumbers;

// In the order of ICU's enums of widths.
const STYLES = ['long', 'short', 'narrow'];

/**
 * Defines a class whose options, but for the locale's matcher, `read` puts into `settings`.
 * @param {string} name
 * @param {{ toOptions: Callable, length?: number }} how
 * @param {(settings: any, options: any, option: Callable) => void} read
 * @param {object & ThisType<any>} methods
 */
const define = (name, { toOptions, length }, read, methods) => {
  /** @type {(locales: any, given: any) => any} */
  const readSettings = (locales, given) => {
    const requested = localeList(locales);
    const options = toOptions(given);
    const settings = startSettings(name, requested, options);
    read(settings, options, stringOptionReader(name));
    return settings;
  };
  defineService(name, readSettings, { length }, methods);
};

const rulesOf = settingsReader('PluralRules');
const PLURAL_CATEGORIES = ['zero', 'one', 'two', 'few', 'many', 'other'];

/** @type {(settings: any, first: number, last?: number) => string} */
const selectPlural = (settings, first, last) =>
  $icu().selectPlural(localeOf(settings).tag, settings.skeleton, first, last, settings.type === 'ordinal');

define(
  'PluralRules',
  { toOptions: coerceOptions },
  (settings, options, option) => {
    settings.type = option(options, 'type', ['cardinal', 'ordinal'], 'cardinal');
    settings.notation = option(options, 'notation', NOTATIONS, 'standard');
    const compactDisplay = option(options, 'compactDisplay', ['short', 'long'], 'short');
    if (settings.notation === 'compact') settings.compactDisplay = compactDisplay;
    $Object.assign(settings, readDigits(options, option, 0, 3, settings.notation));
    settings.skeleton = digitSkeleton(settings);
  },
  {
    resolvedOptions() {
      const settings = rulesOf(this, 'resolvedOptions');
      const { type, notation, compactDisplay, digits, rounding } = settings;
      const { locale, tag } = localeOf(settings);
      const used = $icu().pluralCategories(tag, type === 'ordinal');
      const pluralCategories = PLURAL_CATEGORIES.filter((category) => used.includes(category));
      return withoutUndefined({ locale, type, notation, compactDisplay, ...digits, pluralCategories, ...rounding });
    },
    /** @param {any} value */
    select(value) {
      return selectPlural(rulesOf(this, 'select'), $toNumber(value));
    },
    /** @type {(first: any, last: any) => string} */
    selectRange(first, last) {
      const settings = rulesOf(this, 'selectRange');
      if (first === undefined || last === undefined) throw $typeError('A range needs both a start and an end');
      const ends = [$toNumber(first), $toNumber(last)];
      if (ends.includes(NaN)) throw $rangeError('A range cannot start or end at NaN');
      return selectPlural(settings, ends[0], ends[1]);
    },
  },
);

const relativeOf = settingsReader('RelativeTimeFormat');
// By URelativeDateTimeUnit.
const TIME_UNITS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second'];
const NUMBER_CATEGORY = 2;

/** @type {(settings: any, givenValue: any, givenUnit: any, inParts: boolean) => any} */
const formatRelative = (settings, givenValue, givenUnit, inParts) => {
  const value = $toNumber(givenValue);
  const name = $toString(givenUnit);
  const unit = name.endsWith('s') ? name.slice(0, -1) : name;
  const method = `Intl.RelativeTimeFormat.prototype.${inParts ? 'formatToParts' : 'format'}`;
  if (value - value !== 0) throw $rangeError('Value need to be finite number for %()', method);
  if (!TIME_UNITS.includes(unit)) throw $rangeError("Invalid unit argument for %() '%'", method, name);
  const { tag } = localeOf(settings);
  const width = STYLES.indexOf(settings.style);
  const result = $icu().formatRelativeTime(
    tag,
    width,
    settings.numeric === 'always',
    value,
    TIME_UNITS.indexOf(unit),
    inParts,
  );
  if (!inParts) return result;
  /** @type {(category: number, field: number) => string | undefined} */
  const typeOf = (category, field) => (category === NUMBER_CATEGORY ? numberPartType(field, value) : undefined);
  return toParts(result, typeOf).map((/** @type {FormatPart} */ part) =>
    part.type === 'literal' ? part : { ...part, unit },
  );
};

define(
  'RelativeTimeFormat',
  { toOptions: coerceOptions },
  (settings, options, option) => {
    settings.chosen.nu = keywordOption(options, 'numberingSystem');
    settings.style = option(options, 'style', STYLES, 'long');
    settings.numeric = option(options, 'numeric', ['always', 'auto'], 'always');
  },
  {
    resolvedOptions() {
      const settings = relativeOf(this, 'resolvedOptions');
      const { locale, tag } = localeOf(settings);
      return { locale, style: settings.style, numeric: settings.numeric, numberingSystem: $icu().numberingSystemOf(tag) };
    },
    /** @type {(value: any, unit: any) => string} */
    format(value, unit) {
      return formatRelative(relativeOf(this, 'format'), value, unit, false);
    },
    /** @type {(value: any, unit: any) => FormatPart[]} */
    formatToParts(value, unit) {
      return formatRelative(relativeOf(this, 'formatToParts'), value, unit, true);
    },
  },
);

const listOf = settingsReader('ListFormat');
// By UListFormatterType.
const LIST_TYPES = ['conjunction', 'disjunction', 'unit'];

/** @type {(settings: any, iterable: any, withFields: boolean) => any} */
const formatList = (settings, iterable, withFields) => {
  /** @type {string[]} */
  const items = [];
  for (const item of iterable === undefined ? [] : iterable) {
    if (typeof item !== 'string') throw $typeError('Iterable yielded % which is not a string', item);
    $append(items, item);
  }
  const { type, style } = settings;
  return $icu().formatList(localeOf(settings).tag, LIST_TYPES.indexOf(type), STYLES.indexOf(style), items, withFields);
};

define(
  'ListFormat',
  { toOptions: requireOptions },
  (settings, options, option) => {
    settings.type = option(options, 'type', LIST_TYPES, 'conjunction');
    settings.style = option(options, 'style', STYLES, 'long');
  },
  {
    resolvedOptions() {
      const settings = listOf(this, 'resolvedOptions');
      return { locale: localeOf(settings).locale, type: settings.type, style: settings.style };
    },
    /** @param {any} items */
    format(items) {
      return formatList(listOf(this, 'format'), items, false);
    },
    /** @param {any} items */
    formatToParts(items) {
      return toParts(formatList(listOf(this, 'formatToParts'), items, true), listPartType);
    },
  },
);

const namesOf = settingsReader('DisplayNames');
// The first four are NameKind in library/locales.cpp.
const NAME_TYPES = ['language', 'region', 'script', 'calendar', 'currency', 'dateTimeField'];
/** @type {Record<string, number>} UDateTimePatternField. */
const DATE_FIELDS = {
  __proto__: null,
  era: 0, year: 1, quarter: 2, month: 3, weekOfYear: 4, weekday: 6, day: 9, dayPeriod: 10, hour: 11, minute: 12,
  second: 13, timeZoneName: 15,
};

/** @type {Record<string, (code: string) => string | false>} Each gives the canonical code, if it is one. */
const canonicalCode = {
  language(code) {
    const tag = parseTag(code);
    return tag !== undefined && baseName(tag).length === code.length && canonicalize(code);
  },
  region: (code) => isRegion(code) && code.toUpperCase(),
  script: (code) => isScript(code) && code[0].toUpperCase() + code.slice(1).toLowerCase(),
  calendar: (code) => isKeywordValue(code) && code.toLowerCase(),
  currency: (code) => isLetters(code, 3, 3) && code.toUpperCase(),
  dateTimeField: (code) => code in DATE_FIELDS && code,
};

/** @type {(settings: any, code: string) => string} */
const findName = (settings, code) => {
  const { type, style, languageDisplay } = settings;
  const { tag } = localeOf(settings);
  if (type === 'currency') return $icu().currencyName(tag, STYLES.indexOf(style), code);
  if (type === 'dateTimeField') return $icu().dateFieldName(tag, STYLES.indexOf(style), DATE_FIELDS[code]);
  return $icu().displayName(tag, style !== 'long', languageDisplay === 'dialect', NAME_TYPES.indexOf(type), code);
};

define(
  'DisplayNames',
  { toOptions: requireOptions, length: 2 },
  (settings, options, option) => {
    settings.style = option(options, 'style', STYLES, 'long');
    settings.type = option(options, 'type', NAME_TYPES);
    if (settings.type === undefined) throw $typeError('Intl.DisplayNames needs the option "type"');
    settings.fallback = option(options, 'fallback', ['code', 'none'], 'code');
    const languageDisplay = option(options, 'languageDisplay', ['dialect', 'standard'], 'dialect');
    if (settings.type === 'language') settings.languageDisplay = languageDisplay;
  },
  {
    resolvedOptions() {
      const settings = namesOf(this, 'resolvedOptions');
      const { style, type, fallback, languageDisplay } = settings;
      return withoutUndefined({ locale: localeOf(settings).locale, style, type, fallback, languageDisplay });
    },
    /** @param {any} given */
    of(given) {
      const settings = namesOf(this, 'of');
      const text = $toString(given);
      const code = canonicalCode[settings.type](text);
      if (code === false) throw $rangeError('Invalid % code : %', settings.type, text);
      return findName(settings, code) || (settings.fallback === 'code' ? code : undefined);
    },
  },
);

// Intl.NumberFormat, and toLocaleString of numbers and BigInts.

const { coerceOptions, stringOptionReader, withoutUndefined } = $intlOptions;
const { isLetters, isPlainEnglish, keywordOption, localeList } = $intlTags;
const { defineService, keepingLast, localeOf, settingsReader, startSettings, toParts, unnamed } = $intlServices;
const { NOTATIONS, UNITS, digitSkeleton, numberPartType, readDigits } = $intlNumbers;

const option = stringOptionReader('NumberFormat');
const settingsOf = settingsReader('NumberFormat');
const { abs } = Math;

/** @type {Record<string, string>} */
const WIDTHS = { code: 'iso-code', symbol: 'short', narrowSymbol: 'narrow', name: 'full-name', long: 'full-name' };
/** @type {Record<string, string>} */
const GROUPINGS = { min2: 'min2', auto: 'auto', always: 'on-aligned', false: 'off' };

/** @param {any} options SetNumberFormatUnitOptions. */
const readStyle = (options) => {
  const style = option(options, 'style', ['decimal', 'percent', 'currency', 'unit'], 'decimal');
  const currency = option(options, 'currency');
  if (currency !== undefined && !isLetters(currency, 3, 3)) throw $rangeError('Invalid currency code : %', currency);
  if (currency === undefined && style === 'currency')
    throw $typeError('Currency code is required with currency style.');
  const currencyDisplay = option(options, 'currencyDisplay', ['code', 'symbol', 'narrowSymbol', 'name'], 'symbol');
  const currencySign = option(options, 'currencySign', ['standard', 'accounting'], 'standard');
  const unit = option(options, 'unit');
  const factors = unit?.split('-per-') ?? [];
  if (factors.length > 2 || !factors.every((/** @type {string} */ factor) => UNITS.includes(factor))) {
    throw $rangeError("Invalid unit argument for Intl.NumberFormat '%'", unit);
  }
  if (unit === undefined && style === 'unit') throw $typeError('Unit is required with unit style.');
  const unitDisplay = option(options, 'unitDisplay', ['short', 'narrow', 'long'], 'short');
  if (style === 'currency') return { style, currency: currency.toUpperCase(), currencyDisplay, currencySign };
  return style === 'unit' ? { style, unit, unitDisplay } : { style };
};

/**
 * @param {any} value
 * @param {string} fallback
 */
const readGrouping = (value, fallback) => {
  if (value === undefined) return fallback;
  if (value === true || !value) return value ? 'always' : false;
  const text = option({ useGrouping: value }, 'useGrouping', ['min2', 'auto', 'always', 'true', 'false']);
  return text === 'true' || text === 'false' ? fallback : text;
};

/**
 * @param {any} locales
 * @param {any} given
 */
const readSettings = (locales, given) => {
  const requested = localeList(locales);
  const options = coerceOptions(given);
  const settings = startSettings('NumberFormat', requested, options);
  settings.chosen.nu = keywordOption(options, 'numberingSystem');
  const { style, currency } = (settings.styling = readStyle(options));
  const notation = (settings.notation = option(options, 'notation', NOTATIONS, 'standard'));
  const fixed = currency !== undefined && notation === 'standard' ? $icu().currencyDigits(currency) : undefined;
  const { digits, rounding } = readDigits(
    options,
    option,
    fixed ?? 0,
    fixed ?? (style === 'percent' ? 0 : 3),
    notation,
  );
  settings.digits = digits;
  settings.rounding = rounding;
  const compactDisplay = option(options, 'compactDisplay', ['short', 'long'], 'short');
  if (notation === 'compact') settings.compactDisplay = compactDisplay;
  settings.useGrouping = readGrouping(options.useGrouping, notation === 'compact' ? 'min2' : 'auto');
  settings.signDisplay = option(options, 'signDisplay', ['auto', 'never', 'always', 'exceptZero', 'negative'], 'auto');
  settings.hasDefaults = given === undefined;
  return settings;
};

/** @param {any} settings */
const buildSkeleton = (settings) => {
  const { style, currency, currencyDisplay, currencySign, unit, unitDisplay } = settings.styling;
  let sign = settings.signDisplay === 'exceptZero' ? 'except-zero' : settings.signDisplay;
  if (currencySign === 'accounting' && sign !== 'never') sign = sign === 'auto' ? 'accounting' : `accounting-${sign}`;
  const skeleton = `${digitSkeleton(settings)} group-${GROUPINGS[settings.useGrouping]} sign-${sign}`;
  if (style === 'decimal') return skeleton;
  if (style === 'percent') return `${skeleton} percent scale/100`;
  const width = WIDTHS[currencyDisplay ?? unitDisplay] ?? unitDisplay;
  return `${skeleton} ${style}/${currency ?? unit} unit-width-${width}`;
};

/** @param {any} settings */
const skeletonOf = (settings) => (settings.skeleton ??= buildSkeleton(settings));

/** @param {any} value ToIntlMathematicalValue: what a double cannot hold stays decimal text. */
const toMathematical = (value) => {
  const primitive = $isObject(value) ? $icu().toNumberPrimitive(value) : value;
  if (typeof primitive === 'bigint') return `${primitive}`;
  const number = $toNumber(primitive);
  if (typeof primitive !== 'string' || number === 0 || number - number !== 0) return number;
  const text = primitive.trim();
  return text[0] === '0' && isLetters(text[1], 1, 1) ? `${BigInt(text)}` : text;
};

/** @param {number} integer Counts are what tools mostly format, and ICU takes milliseconds to load. */
const groupInEnglish = (integer) => {
  const digits = `${abs(integer)}`;
  let text = digits.slice(0, ((digits.length - 1) % 3) + 1);
  for (let i = text.length; i < digits.length; i += 3) text += `,${digits.slice(i, i + 3)}`;
  return 1 / integer < 0 ? `-${text}` : text;
};

/** @param {any} value */
const isSafeInteger = (value) => typeof value === 'number' && value % 1 === 0 && abs(value) <= $MAX_LENGTH;

/**
 * @param {any} settings
 * @param {number | string} value
 */
const format = (settings, value) => {
  const { tag } = localeOf(settings);
  if (settings.hasDefaults && isPlainEnglish(tag) && isSafeInteger(value)) return groupInEnglish(+value);
  return $icu().formatNumber(tag, skeletonOf(settings), value, false);
};

/** @type {(settings: any, field: number, value: number | string) => string} */
const partType = (settings, field, value) => {
  const type = numberPartType(field, value);
  return type === 'percentSign' && settings.styling.style === 'unit' ? 'unit' : type;
};

/**
 * @param {any} first
 * @param {any} last
 */
const readRange = (first, last) => {
  if (first === undefined || last === undefined) throw $typeError('A range needs both a start and an end');
  const ends = [toMathematical(first), toMathematical(last)];
  if (ends.includes(NaN)) throw $rangeError('A range cannot start or end at NaN');
  return ends;
};

defineService(
  'NumberFormat',
  readSettings,
  { callable: true },
  {
    resolvedOptions() {
      const settings = settingsOf(this, 'resolvedOptions');
      const { locale, tag } = localeOf(settings);
      const { styling, digits, useGrouping, notation, compactDisplay, signDisplay, rounding } = settings;
      const numberingSystem = $icu().numberingSystemOf(tag);
      const display = { useGrouping, notation, compactDisplay, signDisplay };
      return withoutUndefined({ locale, numberingSystem, ...styling, ...digits, ...display, ...rounding });
    },
    get format() {
      const settings = settingsOf(this, 'format');
      return (settings.format ??= unnamed((/** @type {any} */ value) => format(settings, toMathematical(value))));
    },
    /** @param {any} given */
    formatToParts(given) {
      const settings = settingsOf(this, 'formatToParts');
      const value = toMathematical(given);
      const fields = $icu().formatNumber(localeOf(settings).tag, skeletonOf(settings), value, true);
      return toParts(fields, (/** @type {number} */ _, /** @type {number} */ field) =>
        partType(settings, field, value),
      );
    },
    /** @type {(first: any, last: any) => string} */
    formatRange(first, last) {
      const settings = settingsOf(this, 'formatRange');
      const [start, end] = readRange(first, last);
      return $icu().formatNumberRange(localeOf(settings).tag, skeletonOf(settings), start, end, false);
    },
    /** @type {(first: any, last: any) => FormatPart[]} */
    formatRangeToParts(first, last) {
      const settings = settingsOf(this, 'formatRangeToParts');
      const [start, end] = readRange(first, last);
      /** @type {(category: number, field: number, source: string) => string} */
      const typeOf = (_, field, source) => partType(settings, field, source === 'endRange' ? end : start);
      return toParts($icu().formatNumberRange(localeOf(settings).tag, skeletonOf(settings), start, end, true), typeOf, true);
    },
  },
);

const settingsFor = keepingLast(readSettings);

for (const prototype of [$NumberPrototype, $BigIntPrototype]) {
  const { valueOf } = prototype;
  $defineMethods(prototype, {
    /** @type {(this: any, locales?: any, options?: any) => string} */
    toLocaleString(locales = undefined, options = undefined) {
      const value = toMathematical($call(valueOf, this));
      return format(settingsFor(locales, options), value);
    },
  });
}

// Intl.DurationFormat: each unit is formatted as a number, and the results are joined as a list.

const { integerInRange, requireOptions, stringOptionReader, withoutUndefined } = $intlOptions;
const { keywordOption, localeList } = $intlTags;
const { defineService, listPartType, localeOf, settingsReader, startSettings, toParts } = $intlServices;
const { numberPartType } = $intlNumbers;

const option = stringOptionReader('DurationFormat');
const settingsOf = settingsReader('DurationFormat');
const { abs } = Math;

const UNITS = 'years months weeks days hours minutes seconds milliseconds microseconds nanoseconds'.split(' ');
const [DAYS, HOURS, MINUTES, SECONDS] = [3, 4, 5, 6];
/** Of each unit from days down. */
const NANOSECONDS = [86_400_000_000_000n, 3_600_000_000_000n, 60_000_000_000n, 1_000_000_000n, 1_000_000n, 1000n, 1n];
// In the order of ICU's enums of widths.
const WORD_STYLES = ['long', 'short', 'narrow'];
const LIST_OF_UNITS = 2;

/** @param {string | undefined} style */
const isNumeric = (style) => style !== undefined && !WORD_STYLES.includes(style);

/**
 * GetDurationUnitOptions.
 * @type {(options: any, index: number, base: string, previous?: string) => {style: string, display: string}}
 */
const readUnit = (options, index, base, previous) => {
  const unit = UNITS[index];
  const numeric = index < HOURS ? [] : index <= SECONDS ? ['numeric', '2-digit'] : ['numeric'];
  const followsDigits = isNumeric(previous) && (index === MINUTES || index === SECONDS);
  let style = option(options, unit, [...WORD_STYLES, ...numeric]);
  let isShown = style !== undefined || followsDigits || (base === 'digital' && index >= HOURS);
  if (base === 'digital') style ??= index < HOURS ? 'short' : 'numeric';
  style ??= isNumeric(previous) ? 'numeric' : base;
  if (style === 'numeric' && index > SECONDS) {
    style = 'fractional';
    isShown = false;
  }
  const display = option(options, `${unit}Display`, ['auto', 'always'], isShown ? 'always' : 'auto');
  if (display === 'always' && style === 'fractional') throw $rangeError('Invalid %Display : always', unit);
  if (isNumeric(previous) && !isNumeric(style)) throw $rangeError('Invalid % : %', unit, style);
  return { style: followsDigits ? '2-digit' : style, display };
};

/** @type {(locales: any, given: any) => any} */
const readSettings = (locales, given) => {
  const requested = localeList(locales);
  const options = requireOptions(given);
  const settings = startSettings('DurationFormat', requested, options);
  settings.chosen.nu = keywordOption(options, 'numberingSystem');
  settings.style = option(options, 'style', [...WORD_STYLES, 'digital'], 'short');
  settings.units = [];
  for (let index = 0; index < UNITS.length; index++) {
    $append(settings.units, readUnit(options, index, settings.style, settings.units.at(-1)?.style));
  }
  settings.fractionalDigits = integerInRange(options.fractionalDigits, 'fractionalDigits', 0, 9);
  return settings;
};

/** @type {(amounts: number[], first: number) => bigint} The length of that unit and the smaller ones. */
const nanosecondsFrom = (amounts, first) =>
  amounts.slice(first).reduce((sum, amount, i) => sum + BigInt(abs(amount)) * NANOSECONDS[first - DAYS + i], 0n);

/** ToDurationRecord. @param {any} given @returns {number[]} */
const readAmounts = (given) => {
  const duration = typeof given === 'string' ? $intlTemporal.parseDuration(given) : given;
  if (!$isObject(duration)) throw $typeError('A duration must be an object or a string');
  const read = $create(null);
  for (const unit of UNITS.toSorted()) {
    const value = duration[unit];
    if (value === undefined) continue;
    read[unit] = $toNumber(value) + 0;
    if (read[unit] % 1 !== 0) throw $rangeError('The % of a duration must be an integer', unit);
  }
  if ($Object.keys(read).length === 0) throw $typeError('A duration needs at least one unit');
  const amounts = UNITS.map((unit) => read[unit] ?? 0);
  if (amounts.some((amount) => amount < 0) && amounts.some((amount) => amount > 0)) {
    throw $rangeError('The units of a duration must have one sign');
  }
  const isTooLong = amounts.slice(0, DAYS).some((amount) => abs(amount) >= 2 ** 32);
  if (isTooLong || nanosecondsFrom(amounts, DAYS) >= 2n ** 53n * 1_000_000_000n) {
    throw $rangeError('The duration is too long');
  }
  return amounts;
};

/** @param {string} tag What stands between hours and minutes. */
const timeSeparator = (tag) => ($icu().patternForSkeleton(tag, 'Hms').includes('H.') ? '.' : ':');

/** @type {(settings: any, index: number, hasFraction: boolean) => string} */
const skeletonOf = ({ units, fractionalDigits }, index, hasFraction) => {
  const { style } = units[index];
  const digits = fractionalDigits === undefined ? '#########' : '0'.repeat(fractionalDigits);
  const precision = hasFraction ? `${digits ? `.${digits}` : 'precision-integer'} rounding-mode-down ` : '';
  if (isNumeric(style)) return `${precision}group-off integer-width/*${style === '2-digit' ? '00' : '0'}`;
  return `${precision}unit/${UNITS[index].slice(0, -1)} unit-width-${style === 'long' ? 'full-name' : style}`;
};

/**
 * PartitionDurationFormatPattern, up to the list: the parts of each of its items.
 * @type {(settings: any, amounts: number[]) => FormatPart[][]}
 */
const formatUnits = (settings, amounts) => {
  const { units } = settings;
  const { tag } = localeOf(settings);
  const firstFraction = units.findIndex((/** @type {any} */ unit) => unit.style === 'fractional');
  const last = (firstFraction < 0 ? UNITS.length : firstFraction) - 1;
  /** @param {number} index */
  const isShown = (index) =>
    units[index].display === 'always' || (index === last ? nanosecondsFrom(amounts, last) !== 0n : amounts[index] !== 0);
  /** @type {FormatPart[][]} */
  const items = [];
  let inClock = false;
  for (let index = 0; index <= last; index++) {
    if (!isShown(index) && !(inClock && index === MINUTES && isShown(SECONDS))) continue;
    const hasFraction = index === last && firstFraction >= 0;
    const size = hasFraction ? `${nanosecondsFrom(amounts, last)}e-${3 * (9 - last)}` : `${BigInt(abs(amounts[index]))}`;
    const value = items.length === 0 && amounts.some((amount) => amount < 0) ? `-${size}` : size;
    const fields = $icu().formatNumber(tag, skeletonOf(settings, index, hasFraction), value, true);
    /** @type {FormatPart[]} */
    const parts = toParts(fields, (/** @type {number} */ _, /** @type {number} */ field) => numberPartType(field, value));
    for (const part of parts) $defineField(part, 'unit', UNITS[index].slice(0, -1));
    if (inClock) items.at(-1).push({ type: 'literal', value: timeSeparator(tag) }, ...parts);
    else $append(items, parts);
    inClock = isNumeric(units[index].style);
  }
  return items;
};

/** @param {FormatPart[]} parts */
const textOf = (parts) => parts.map((part) => part.value).join('');

/** @type {(settings: any, duration: any) => FormatPart[]} */
const formatToParts = (settings, duration) => {
  const items = formatUnits(settings, readAmounts(duration));
  const width = WORD_STYLES.indexOf(settings.style === 'digital' ? 'short' : settings.style);
  const fields = $icu().formatList(localeOf(settings).tag, LIST_OF_UNITS, width, items.map(textOf), true);
  /** @type {FormatPart[]} */
  const list = toParts(fields, listPartType);
  return list.flatMap((part) => (part.type === 'element' ? items.shift() : part));
};

defineService(
  'DurationFormat',
  readSettings,
  {},
  {
    resolvedOptions() {
      const settings = settingsOf(this, 'resolvedOptions');
      const { locale, tag } = localeOf(settings);
      /** @type {Record<string, any>} */
      const resolved = { __proto__: null, locale, numberingSystem: $icu().numberingSystemOf(tag), style: settings.style };
      for (const [index, { style, display }] of settings.units.entries()) {
        resolved[UNITS[index]] = style === 'fractional' ? 'numeric' : style;
        resolved[`${UNITS[index]}Display`] = display;
      }
      return withoutUndefined({ ...resolved, fractionalDigits: settings.fractionalDigits });
    },
    /** @param {any} duration */
    format(duration) {
      return textOf(formatToParts(settingsOf(this, 'format'), duration));
    },
    /** @param {any} duration */
    formatToParts(duration) {
      return formatToParts(settingsOf(this, 'formatToParts'), duration);
    },
  },
);

// Intl.DateTimeFormat, and the toLocale... methods of dates. Options become an ICU skeleton, from
// which the locale gives a pattern; resolvedOptions reads them back from that pattern.

const { booleanOption, coerceOptions, integerInRange, stringOptionReader, withoutUndefined } = $intlOptions;
const { keywordOption, localeList } = $intlTags;
const { defineService, keepingLast, localeOf, settingsReader, startSettings, toParts, unnamed } = $intlServices;

const option = stringOptionReader('DateTimeFormat');
const settingsOf = settingsReader('DateTimeFormat');
const { keys } = Object;
const { now } = Date;
const { getTime } = Date.prototype;

/** @type {Record<string, Record<string, string>>} The skeleton's letters for each value of each option. */
const COMPONENTS = {
  weekday: { narrow: 'EEEEE', short: 'E', long: 'EEEE' },
  era: { narrow: 'GGGGG', short: 'G', long: 'GGGG' },
  year: { '2-digit': 'yy', numeric: 'y' },
  month: { '2-digit': 'MM', numeric: 'M', narrow: 'MMMMM', short: 'MMM', long: 'MMMM' },
  day: { '2-digit': 'dd', numeric: 'd' },
  dayPeriod: { narrow: 'BBBBB', short: 'B', long: 'BBBB' },
  hour: { '2-digit': 'jj', numeric: 'j' },
  minute: { '2-digit': 'mm', numeric: 'm' },
  second: { '2-digit': 'ss', numeric: 's' },
  fractionalSecondDigits: { 1: 'S', 2: 'SS', 3: 'SSS' },
  timeZoneName: {
    short: 'z',
    long: 'zzzz',
    shortOffset: 'O',
    longOffset: 'OOOO',
    shortGeneric: 'v',
    longGeneric: 'vvvv',
  },
};
/** @type {Record<string, string>} Other letters that patterns use for the same fields. */
const SAME_FIELD = { c: 'E', e: 'E', L: 'M', b: 'B', h: 'j', H: 'j', k: 'j', K: 'j' };
/** @type {Record<string, string>} */
const HOUR_LETTERS = { h11: 'K', h12: 'h', h23: 'H', h24: 'k' };
const HOUR_CYCLES = keys(HOUR_LETTERS);
// By UDateFormatStyle.
const STYLES = ['full', 'long', 'medium', 'short'];
const DATE_PARTS = ['weekday', 'year', 'month', 'day'];
const TIME_PARTS = ['dayPeriod', 'hour', 'minute', 'second', 'fractionalSecondDigits'];

/** @type {Record<number, string>} By UDateFormatField. */
const PART_TYPES = {
  0: 'era', 1: 'year', 2: 'month', 3: 'day', 4: 'hour', 5: 'hour', 6: 'minute', 7: 'second', 8: 'fractionalSecond',
  9: 'weekday', 14: 'dayPeriod', 15: 'hour', 16: 'hour', 17: 'timeZoneName', 19: 'weekday', 20: 'year',
  24: 'timeZoneName', 25: 'weekday', 26: 'month', 30: 'yearName', 31: 'timeZoneName', 34: 'relatedYear',
  35: 'dayPeriod', 36: 'dayPeriod',
};

/** @param {string} text "+01", "+0100" or "+01:00" as the last, or undefined. */
const canonicalOffset = (text) => {
  const digits = text[3] === ':' && text.length === 6 ? text.slice(1, 3) + text.slice(4) : text.slice(1);
  if ((digits.length !== 2 && digits.length !== 4) || ![...digits].every((c) => c >= '0' && c <= '9')) return undefined;
  const hours = digits.slice(0, 2);
  const minutes = digits.slice(2) || '00';
  if (hours > '23' || minutes > '59') return undefined;
  return `${+digits === 0 ? '+' : text[0]}${hours}:${minutes}`;
};

/** @param {string} name */
const isOffset = (name) => name[0] === '+' || name[0] === '-';

/** @param {string} name Gives undefined if there is no such zone. */
const canonicalZone = (name) => (isOffset(name) ? canonicalOffset(name) : $canonicalTimeZone(name, true));

/** @param {any} options */
const readZone = (options) => {
  const name = option(options, 'timeZone');
  const zone = name === undefined ? undefined : canonicalZone(name);
  if (name !== undefined && zone === undefined) throw $rangeError('Invalid time zone specified: %', name);
  return zone;
};

/** @param {any} options */
const readComponents = (options) => {
  const components = $create(null);
  for (const name of keys(COMPONENTS)) {
    const value =
      name === 'fractionalSecondDigits'
        ? integerInRange(options[name], name, 1, 3)
        : option(options, name, keys(COMPONENTS[name]));
    if (value !== undefined) components[name] = value;
  }
  return components;
};

/**
 * CreateDateTimeFormat.
 * @param {any} locales
 * @param {any} given
 * @param {string} required "date", "time" or "any".
 * @param {string} defaults "date", "time" or "all".
 */
const readSettings = (locales, given, required = 'any', defaults = 'date') => {
  const requested = localeList(locales);
  const options = coerceOptions(given);
  const settings = startSettings('DateTimeFormat', requested, options);
  settings.chosen.ca = keywordOption(options, 'calendar');
  settings.chosen.nu = keywordOption(options, 'numberingSystem');
  settings.hour12 = booleanOption(options, 'hour12');
  const hourCycle = option(options, 'hourCycle', HOUR_CYCLES);
  settings.chosen.hc = settings.hour12 === undefined ? hourCycle : null;
  settings.timeZone = readZone(options);
  const components = (settings.components = readComponents(options));
  option(options, 'formatMatcher', ['basic', 'best fit']);
  const dateStyle = (settings.dateStyle = option(options, 'dateStyle', STYLES));
  const timeStyle = (settings.timeStyle = option(options, 'timeStyle', STYLES));
  if (dateStyle !== undefined || timeStyle !== undefined) {
    const [conflict] = keys(components);
    if (conflict)
      throw $typeError("Can't set option % when % is used", conflict, dateStyle ? 'dateStyle' : 'timeStyle');
    if (required === 'date' && timeStyle !== undefined) throw $typeError('Invalid option : timeStyle');
    if (required === 'time' && dateStyle !== undefined) throw $typeError('Invalid option : dateStyle');
    return settings;
  }
  /** @param {string[]} names */
  const hasAny = (names) => names.some((name) => name in components);
  if ((required !== 'time' && hasAny(DATE_PARTS)) || (required !== 'date' && hasAny(TIME_PARTS))) return settings;
  settings.askedComponents = { ...components };
  if (defaults !== 'time') components.year = components.month = components.day = 'numeric';
  if (defaults !== 'date') components.hour = components.minute = components.second = 'numeric';
  return settings;
};

/** @type {(pattern: string, change: (letter: string) => string) => string} Leaves quoted text as it is. */
const mapLetters = (pattern, change) =>
  pattern
    .split("'")
    .map((piece, i) => (i % 2 === 0 ? [...piece].map(change).join('') : piece))
    .join("'");

/** @param {string} skeleton */
const hourCycleIn = (skeleton) => HOUR_CYCLES.find((cycle) => skeleton.includes(HOUR_LETTERS[cycle]));
/** @param {string} cycle */
const hasTwelveHours = (cycle) => cycle === 'h11' || cycle === 'h12';
/** @type {(pattern: string, cycle: string) => string} */
const withHourCycle = (pattern, cycle) => mapLetters(pattern, (c) => (SAME_FIELD[c] === 'j' ? HOUR_LETTERS[cycle] : c));

/** @type {(tag: string, settings: any, cycle?: string) => string} */
const patternForStyles = (tag, { dateStyle, timeStyle }, cycle) => {
  const date = STYLES.indexOf(dateStyle);
  const time = STYLES.indexOf(timeStyle);
  const pattern = $plainStylePattern(tag, date, time) ?? $icu().patternForStyles(tag, date, time);
  if (cycle === undefined || timeStyle === undefined) return pattern;
  const skeleton = $icu().skeletonOfPattern(pattern);
  if (hasTwelveHours(hourCycleIn(skeleton)) === hasTwelveHours(cycle)) return pattern;
  const withoutPeriod = mapLetters(skeleton, (c) => ('abB'.includes(c) ? '' : c));
  return $icu().patternForSkeleton(tag, withHourCycle(withoutPeriod, cycle));
};

/** @type {(tag: string, components: Record<string, string>, cycle?: string) => string} */
const patternForComponents = (tag, components, cycle) => {
  const skeleton = keys(COMPONENTS)
    .filter((name) => name in components)
    .map((name) => COMPONENTS[name][components[name]])
    .join('');
  // With `j`, ICU puts the locale's usual day period in place of one that is asked for.
  if (components.dayPeriod !== undefined) cycle ??= hourCycleIn($icu().skeletonOfPattern($icu().patternForSkeleton(tag, 'j')));
  const wanted = cycle === undefined ? skeleton : skeleton.replaceAll('j', HOUR_LETTERS[cycle]);
  return $plainSkeletonPattern(tag, wanted) ?? $icu().patternForSkeleton(tag, wanted);
};

/**
 * Programs use en-CA to get ISO dates. The locale data of ICU 72 has American ones there, unlike Node's.
 * @type {(pattern: string, fullYear: boolean) => string}
 */
const withCanadianDate = (pattern, fullYear) =>
  ['MM/dd/', 'M/dd/', 'MM/d/', 'M/d/'].reduce(
    (text, start) => text.replace(`${start}yy`, `${fullYear ? 'y' : 'yy'}-MM-dd`).replace(`${start}y`, 'y-MM-dd'),
    pattern,
  );

/** @param {any} settings Gets the `tag` and `pattern` for ICU. */
const choosePattern = (settings) => {
  const { components, hour12 } = settings;
  const { tag, keywords } = localeOf(settings);
  const cycle = hour12 === undefined ? keywords.hc : hour12 ? 'h12' : 'h23';
  let pattern =
    keys(components).length === 0
      ? patternForStyles(tag, settings, cycle)
      : patternForComponents(tag, components, cycle);
  if (cycle !== undefined && hour12 !== true) pattern = withHourCycle(pattern, cycle);
  settings.tag = tag;
  settings.pattern = tag.startsWith('en-CA') ? withCanadianDate(pattern, components.year !== '2-digit') : pattern;
};

/** @param {any} settings Gives the zone's name. */
const prepare = (settings) => {
  if (settings.pattern === undefined) choosePattern(settings);
  return settings.timeZone ?? (settings.localZone ??= $localTimeZone());
};

/** @param {string} skeleton */
const componentsOfSkeleton = (skeleton) => {
  const letters = [...skeleton].map((letter) => SAME_FIELD[letter] ?? letter);
  /** @type {Record<string, any>} */
  const components = {};
  for (const name of keys(COMPONENTS)) {
    const runs = COMPONENTS[name];
    // The longest run that the skeleton has: three letters are the same as one, but for months.
    const present = keys(runs).filter((value) => letters.join('').includes(runs[value]));
    const [value] = present.sort((a, b) => runs[b].length - runs[a].length);
    components[name] = name === 'fractionalSecondDigits' && value !== undefined ? +value : value;
  }
  return components;
};

/** @param {any} value */
const toTime = (value) => {
  const time = value === undefined ? now() : $toNumber(value);
  if (!(time >= -8.64e15 && time <= 8.64e15)) throw $rangeError('Invalid time value');
  return $toIntegerOrInfinity(time);
};

/** @type {(settings: any, time: number) => string} */
const format = (settings, time) => {
  const zone = prepare(settings);
  const { tag, pattern } = settings;
  return $formatPlainDate(tag, pattern, zone, time, false) ?? $icu().formatDate(tag, pattern, zone, time, false);
};

/** @type {(category: number, field: number) => string} */
const partType = (_, field) => PART_TYPES[field] ?? 'unknown';

/** @type {(settings: any, time: number) => FormatPart[]} */
const formatToParts = (settings, time) => {
  const zone = prepare(settings);
  const { tag, pattern } = settings;
  const plain = $formatPlainDate(tag, pattern, zone, time, true);
  if (plain === undefined) return toParts($icu().formatDate(tag, pattern, zone, time, true), partType);
  /** @type {FormatPart[]} */
  const parts = [];
  for (let at = 0; at < plain.length; at += 2)
    $append(parts, { type: plain[at] < 0 ? 'literal' : PART_TYPES[plain[at]], value: plain[at + 1] });
  return parts;
};

/** @type {(settings: any, first: any, last: any) => FormatPart[]} */
const formatRange = (settings, first, last) => {
  if (first === undefined || last === undefined) throw $typeError('A range needs both a start and an end');
  const temporal = temporalFormatter(settings, first, last);
  if (temporal !== undefined) return temporal.formatRangeToParts(first, last);
  const start = toTime(first);
  const end = toTime(last);
  const zone = prepare(settings);
  const fields = $icu().formatDateRange(settings.tag, $icu().skeletonOfPattern(settings.pattern), zone, start, end);
  fields[0] = fields[0].replaceAll('\u202f', ' ');
  /** @type {FormatPart[]} */
  const parts = toParts(fields, partType, true);
  return parts.some((part) => part.source !== 'shared')
    ? parts
    : formatToParts(settings, start).map((part) => ({ ...part, source: 'shared' }));
};

/**
 * A formatter with the same options that takes Temporal's objects, if either value is one.
 * @type {(settings: any, first: unknown, last?: unknown) => any}
 */
const temporalFormatter = (settings, first, last) => {
  const { isDateOrTime, DateTimeFormat } = $intlTemporal;
  if (isDateOrTime === undefined || !(isDateOrTime(first) || isDateOrTime(last))) return undefined;
  const { askedComponents, components, dateStyle, timeStyle, hour12 } = settings;
  const options = { ...(askedComponents ?? components), dateStyle, timeStyle, hour12, timeZone: prepare(settings) };
  return (settings.temporal ??= new DateTimeFormat([settings.tag], options));
};

defineService(
  'DateTimeFormat',
  readSettings,
  { callable: true },
  {
    resolvedOptions() {
      const settings = settingsOf(this, 'resolvedOptions');
      const zone = prepare(settings);
      const { tag, dateStyle, timeStyle } = settings;
      const { locale, keywords } = localeOf(settings);
      const pieces = settings.pattern.split("'");
      const skeleton = pieces.filter((/** @type {string} */ _, /** @type {number} */ i) => i % 2 === 0).join(' ');
      const hourCycle = hourCycleIn(skeleton);
      return withoutUndefined({
        locale,
        calendar: keywords.ca ?? $plainCalendar(tag) ?? $icu().calendarsOf(tag, true)[0],
        numberingSystem: $plainNumberingSystem(tag) ?? $icu().numberingSystemOf(tag),
        timeZone: zone,
        hourCycle,
        hour12: hourCycle && hasTwelveHours(hourCycle),
        ...(dateStyle || timeStyle ? { dateStyle, timeStyle } : componentsOfSkeleton(skeleton)),
      });
    },
    get format() {
      const settings = settingsOf(this, 'format');
      return (settings.format ??= unnamed(
        (/** @type {any} */ date) =>
          temporalFormatter(settings, date)?.format(date) ?? format(settings, toTime(date)),
      ));
    },
    /** @param {any} date */
    formatToParts(date) {
      const settings = settingsOf(this, 'formatToParts');
      const temporal = temporalFormatter(settings, date);
      return temporal?.formatToParts(date) ?? formatToParts(settings, toTime(date));
    },
    /** @type {(first: any, last: any) => string} */
    formatRange(first, last) {
      return formatRange(settingsOf(this, 'formatRange'), first, last)
        .map((part) => part.value)
        .join('');
    },
    /** @type {(first: any, last: any) => FormatPart[]} */
    formatRangeToParts(first, last) {
      return formatRange(settingsOf(this, 'formatRangeToParts'), first, last);
    },
  },
);

/** @type {(name: string, required: string, defaults: string) => void} */
const defineDateMethod = (name, required, defaults) => {
  const settingsFor = keepingLast((/** @type {any} */ locales, /** @type {any} */ options) =>
    readSettings(locales, options, required, defaults),
  );
  $defineMethods(Date.prototype, {
    /** @type {(this: any, locales?: any, options?: any) => string} */
    [name](locales = undefined, options = undefined) {
      const time = $call(getTime, this);
      if (time !== time) return 'Invalid Date';
      const settings = settingsFor(locales, options);
      settings.localZone = undefined; // The process's zone can change.
      return format(settings, time);
    },
  });
};
defineDateMethod('toLocaleString', 'any', 'all');
defineDateMethod('toLocaleDateString', 'date', 'date');
defineDateMethod('toLocaleTimeString', 'time', 'time');

// Intl.Collator, and the methods of strings that depend on a locale.

const { booleanOption, coerceOptions, stringOptionReader } = $intlOptions;
const { keywordOption, localeList } = $intlTags;
const { defineService, keepingLast, localeOf, settingsReader, startSettings, unnamed } = $intlServices;

const option = stringOptionReader('Collator');
const settingsOf = settingsReader('Collator');

// The CollationFlags of intl/collation.cpp.
/** @type {Record<string, number>} */
const SENSITIVITY_FLAGS = { base: 3, accent: 1, case: 2, variant: 0 };
/** @type {Record<string, number>} */
const CASE_FIRST_FLAGS = { upper: 8, lower: 16, false: 32 };
const NUMERIC = 4;
const IGNORES_PUNCTUATION = 64;
const KEEPS_PUNCTUATION = 128;

const USAGES = ['sort', 'search'];
const CASE_ORDERS = Object.keys(CASE_FIRST_FLAGS);
const SENSITIVITIES = Object.keys(SENSITIVITY_FLAGS);

/**
 * @param {any} locales
 * @param {any} given
 */
const readSettings = (locales, given) => {
  const requested = localeList(locales);
  const options = coerceOptions(given);
  const usage = option(options, 'usage', USAGES, 'sort');
  const settings = startSettings('Collator', requested, options);
  const collation = keywordOption(options, 'collation');
  const numeric = booleanOption(options, 'numeric');
  settings.usage = usage;
  settings.chosen = {
    co: usage === 'search' ? null : collation,
    kn: numeric === undefined ? undefined : `${numeric}`,
    kf: option(options, 'caseFirst', CASE_ORDERS),
  };
  settings.sensitivity = option(options, 'sensitivity', SENSITIVITIES, 'variant');
  settings.ignorePunctuation = booleanOption(options, 'ignorePunctuation');
  return settings;
};

/** @type {(tag: string | undefined, flags: number, left: string, right: string) => number} */
const collate = (tag, flags, left, right) => $collateAscii(tag, flags, left, right) ?? $icu().collate(tag, flags, left, right);

/** @param {any} settings Gets the `tag` and `flags` that `collate` takes. */
const prepare = (settings) => {
  const { locale, keywords } = localeOf(settings);
  const collation = settings.usage === 'search' ? 'search' : keywords.co;
  const base = locale.split('-u-')[0];
  settings.tag = collation === undefined ? base : `${base}-u-co-${collation}`;
  settings.flags = SENSITIVITY_FLAGS[settings.sensitivity] | CASE_FIRST_FLAGS[keywords.kf];
  if (keywords.kn === 'true') settings.flags |= NUMERIC;
  if (settings.ignorePunctuation !== undefined) {
    settings.flags |= settings.ignorePunctuation ? IGNORES_PUNCTUATION : KEEPS_PUNCTUATION;
  }
};

/** @type {(settings: any, left: string, right: string) => number} */
const compareStrings = (settings, left, right) => {
  if (settings.tag === undefined) prepare(settings);
  return collate(settings.tag, settings.flags, left, right);
};

defineService(
  'Collator',
  readSettings,
  { callable: true },
  {
    resolvedOptions() {
      const settings = settingsOf(this, 'resolvedOptions');
      prepare(settings);
      const { locale, keywords } = localeOf(settings);
      const flags = $icu().effectiveCollation(settings.tag, settings.flags);
      return {
        locale,
        usage: settings.usage,
        sensitivity: settings.sensitivity,
        ignorePunctuation: (flags & IGNORES_PUNCTUATION) !== 0,
        collation: keywords.co ?? 'default',
        numeric: keywords.kn === 'true',
        caseFirst: CASE_ORDERS.find((order) => flags & CASE_FIRST_FLAGS[order]) ?? 'false',
      };
    },
    get compare() {
      const settings = settingsOf(this, 'compare');
      return (settings.compare ??= unnamed((/** @type {any} */ left, /** @type {any} */ right) =>
        compareStrings(settings, $toString(left), $toString(right)),
      ));
    },
  },
);

// localeCompare is called in a sort's every step, with the same arguments. Options are read each
// time, as they must be, but the locale is resolved again only when something differs.
/** @type {any} */
let latest;

/** @param {any} settings */
const reuseIfSame = (settings) => {
  const same =
    latest !== undefined &&
    settings.requested.length === latest.requested.length &&
    settings.requested.every((/** @type {string} */ tag, /** @type {number} */ i) => tag === latest.requested[i]) &&
    settings.usage === latest.usage &&
    settings.sensitivity === latest.sensitivity &&
    settings.ignorePunctuation === latest.ignorePunctuation &&
    settings.chosen.co === latest.chosen.co &&
    settings.chosen.kn === latest.chosen.kn &&
    settings.chosen.kf === latest.chosen.kf;
  return same ? latest : (latest = settings);
};

const settingsFor = keepingLast((/** @type {any} */ locales, /** @type {any} */ options) =>
  reuseIfSame(readSettings(locales, options)),
);

const OWN_CASE_RULES = ['az', 'el', 'hy', 'lt', 'tr'];

/** @type {(string: any, locales: any, upper: boolean) => string} */
const changeCase = (string, locales, upper) => {
  $requireCoercible(string, upper ? 'String.prototype.toLocaleUpperCase' : 'String.prototype.toLocaleLowerCase');
  const text = $toString(string);
  const language = (localeList(locales)[0] ?? $defaultLocale()).split('-')[0];
  if (OWN_CASE_RULES.includes(language)) return $icu().changeCase(language, upper, text);
  return upper ? text.toUpperCase() : text.toLowerCase();
};

$defineMethods($StringPrototype, {
  /** @type {(this: any, other: any, locales?: any, options?: any) => number} */
  localeCompare(other, locales = undefined, options = undefined) {
    $requireCoercible(this, 'String.prototype.localeCompare');
    const left = $toString(this);
    const right = $toString(other);
    if (locales === undefined && options === undefined) return collate(undefined, 0, left, right);
    return compareStrings(settingsFor(locales, options), left, right);
  },
  /** @param {any} [locales] */
  toLocaleLowerCase(locales = undefined) {
    return changeCase(this, locales, false);
  },
  /** @param {any} [locales] */
  toLocaleUpperCase(locales = undefined) {
    return changeCase(this, locales, true);
  },
});

// Intl.Locale. An instance keeps only its canonical tag.

const { booleanOption, coerceOptions, stringOptionReader } = $intlOptions;
const { baseName, canonicalize, isLanguage, isRegion, isScript, isVariant, keywordOption, keywordText, parseTag } =
  $intlTags;

const option = stringOptionReader('Locale');
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

/** @param {LanguageTag} tag */
const tagText = (tag) =>
  canonicalize(baseName(tag) + keywordText(tag.keywords) + tag.others.map((extension) => `-${extension}`).join(''));

/** @type {(options: any, name: string, isValid: (text: string) => boolean) => string | undefined} */
const subtagOption = (options, name, isValid) => {
  const value = option(options, name);
  if (value !== undefined && !isValid(value)) throw $rangeError('Incorrect locale information provided');
  return value;
};

/** @type {(tag: LanguageTag, options: any) => void} */
const applyOptions = (tag, options) => {
  tag.language = subtagOption(options, 'language', isLanguage) ?? tag.language;
  tag.script = subtagOption(options, 'script', isScript) ?? tag.script;
  tag.region = subtagOption(options, 'region', isRegion) ?? tag.region;
  tag.variants =
    subtagOption(options, 'variants', (text) => text.split('-').every(isVariant))?.split('-') ?? tag.variants;
  /** @type {(key: string, value: any) => void} */
  const choose = (key, value) => {
    if (value !== undefined) tag.keywords[key] = `${value}`;
  };
  choose('ca', keywordOption(options, 'calendar'));
  choose('co', keywordOption(options, 'collation'));
  const day = option(options, 'firstDayOfWeek');
  choose('fw', keywordOption({ firstDayOfWeek: (day?.length === 1 && WEEKDAYS[day]) || day }, 'firstDayOfWeek'));
  choose('hc', option(options, 'hourCycle', ['h11', 'h12', 'h23', 'h24']));
  choose('kf', option(options, 'caseFirst', ['upper', 'lower', 'false']));
  choose('kn', booleanOption(options, 'numeric'));
  choose('nu', keywordOption(options, 'numberingSystem'));
};

/** @type {(locale: any, method: string) => string} */
const textOf = (locale, method) => {
  if ($isObject(locale) && locale.$localeTag !== undefined) return locale.$localeTag;
  throw $incompatibleReceiver(`Intl.Locale.prototype.${method}`, locale);
};

/** @type {(locale: any, method: string) => LanguageTag} */
const tagOf = (locale, method) => parseTag(textOf(locale, method));

/** @type {(tag: LanguageTag, maximize: boolean) => Locale} */
const withLikelySubtags = (tag, maximize) => {
  const full = $icu().likelySubtags(baseName(tag), true);
  const { language, script, region } = parseTag(maximize ? full : $icu().likelySubtags(full, false));
  return new Locale(tagText({ ...tag, language, script, region }));
};

/** @type {(tag: LanguageTag, key: string, list: (name: string) => string[]) => string[]} */
const chosenOr = (tag, key, list) => (key in tag.keywords ? [tag.keywords[key]] : list(baseName(tag)));

class Locale extends null {
  /**
   * @param {any} source
   * @param {any} [options]
   */
  constructor(source, options = undefined) {
    const locale = $createFromConstructor(new.target, '$LocalePrototype');
    if (typeof source !== 'string' && !$isObject(source)) {
      throw $typeError("First argument to Intl.Locale constructor can't be empty or missing");
    }
    const tag = parseTag(canonicalize($toObject(source).$localeTag ?? $toString(source)));
    applyOptions(tag, coerceOptions(options));
    locale.$localeTag = tagText(tag);
    return locale;
  }

  toString() {
    return textOf(this, 'toString');
  }

  maximize() {
    return withLikelySubtags(tagOf(this, 'maximize'), true);
  }

  minimize() {
    return withLikelySubtags(tagOf(this, 'minimize'), false);
  }

  getCalendars() {
    return chosenOr(tagOf(this, 'getCalendars'), 'ca', (name) => $icu().calendarsOf(name, true));
  }

  getCollations() {
    const isSpecific = (/** @type {string} */ collation) => collation !== 'standard' && collation !== 'search';
    return chosenOr(tagOf(this, 'getCollations'), 'co', (name) => $icu().collationsOf(name).filter(isSpecific).sort());
  }

  getHourCycles() {
    return chosenOr(tagOf(this, 'getHourCycles'), 'hc', (name) => [
      $icu().patternForSkeleton(name, 'j').includes('H') ? 'h23' : 'h12',
    ]);
  }

  getNumberingSystems() {
    return chosenOr(tagOf(this, 'getNumberingSystems'), 'nu', (name) => [$icu().numberingSystemOf(name)]);
  }

  getTextInfo() {
    return { direction: $icu().isRightToLeft(textOf(this, 'getTextInfo')) ? 'rtl' : 'ltr' };
  }

  getTimeZones() {
    const { region } = tagOf(this, 'getTimeZones');
    return region === undefined ? undefined : $icu().timeZonesOf(region).sort();
  }

  getWeekInfo() {
    const [usualFirst, ...weekend] = $icu().weekOf(textOf(this, 'getWeekInfo'));
    const chosenFirst = WEEKDAYS.lastIndexOf(tagOf(this, 'getWeekInfo').keywords.fw);
    return { firstDay: chosenFirst > 0 ? chosenFirst : usualFirst, weekend };
  }
}
$defineConstructor(Locale, $global.Intl);
$defineTag(Locale.prototype, 'Intl.Locale');

/** @type {Record<string, (tag: LanguageTag) => any>} */
const GETTERS = {
  language: (tag) => tag.language,
  script: (tag) => tag.script,
  region: (tag) => tag.region,
  variants: (tag) => tag.variants.join('-') || undefined,
  baseName,
  calendar: (tag) => tag.keywords.ca,
  caseFirst: (tag) => tag.keywords.kf,
  collation: (tag) => tag.keywords.co,
  firstDayOfWeek: (tag) => tag.keywords.fw,
  hourCycle: (tag) => tag.keywords.hc,
  numeric: (tag) => tag.keywords.kn === '',
  numberingSystem: (tag) => tag.keywords.nu,
};
for (const name of Object.keys(GETTERS)) {
  $defineMethods(Locale.prototype, {
    get [name]() {
      return GETTERS[name](tagOf(this, name));
    },
  });
}

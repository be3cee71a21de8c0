// Language tags: reading them, and choosing a locale from those asked for. A plain tag needs no ICU.

const { keys } = Object;

/** @type {(text: string | undefined, least: number, most: number, letters: boolean, digits: boolean) => boolean} */
const consistsOf = (text, least, most, letters, digits) => {
  if (text === undefined || text.length < least || text.length > most) return false;
  for (let i = 0; i < text.length; i++) {
    const c = text[i];
    if (!((letters && ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'))) || (digits && c >= '0' && c <= '9'))) {
      return false;
    }
  }
  return true;
};

/** @type {(text: string, least: number, most: number) => boolean} */
const isAlphanumeric = (text, least, most) => consistsOf(text, least, most, true, true);
/** @type {(text: string, least: number, most: number) => boolean} */
const isLetters = (text, least, most) => consistsOf(text, least, most, true, false);
/** @param {string} text */
const isLanguage = (text) => isLetters(text, 2, 8) && text.length !== 4;
/** @param {string} text */
const isScript = (text) => isLetters(text, 4, 4);
/** @param {string} text */
const isRegion = (text) => isLetters(text, 2, 2) || consistsOf(text, 3, 3, false, true);
/** @param {string} text */
const isVariant = (text) => isAlphanumeric(text, 5, 8) || (isAlphanumeric(text, 4, 4) && text[0] <= '9');
/** @param {string} text The value of a keyword, such as a calendar's name. */
const isKeywordValue = (text) => text.split('-').every((part) => isAlphanumeric(part, 3, 8));

/** @param {string[]} subtags Those of a `u` extension. */
const readKeywords = (subtags) => {
  const keywords = $create(null);
  for (let i = 0; i < subtags.length;) {
    const key = subtags[i++];
    const start = i;
    if (key.length !== 2) continue;
    while (subtags[i]?.length > 2) i++;
    keywords[key] ??= subtags.slice(start, i).join('-');
  }
  return keywords;
};

/**
 * @param {string} text
 * @returns {LanguageTag | undefined} Undefined if it is not well formed.
 */
const parseTag = (text) => {
  if (!text.split('-').every((part) => isAlphanumeric(part, 1, 8))) return undefined;
  const subtags = text.toLowerCase().split('-');
  /** @param {(subtag: string) => boolean} fits */
  const take = (fits) => (subtags.length > 0 && fits(subtags[0]) ? subtags.shift() : undefined);
  /** @param {(subtag: string) => boolean} fits */
  const takeAll = (fits) => {
    const end = subtags.findIndex((subtag) => !fits(subtag));
    return subtags.splice(0, end < 0 ? subtags.length : end);
  };
  const language = take(isLanguage);
  const script = take(isScript);
  const region = take(isRegion);
  const variants = takeAll(isVariant);
  if (language === undefined || variants.some((variant, at) => variants.indexOf(variant) !== at)) return undefined;
  const tag = { language, script, region, variants, keywords: $create(null), others: /** @type {string[]} */ ([]) };
  for (let seen = ''; subtags.length > 0;) {
    const singleton = take((subtag) => subtag.length === 1 && !seen.includes(subtag));
    const body = takeAll((subtag) => subtag.length > 1 || singleton === 'x');
    if (singleton === undefined || body.length === 0) return undefined;
    seen += singleton;
    if (singleton === 'u') tag.keywords = readKeywords(body);
    else $append(tag.others, `${singleton}-${body.join('-')}`);
  }
  if (script !== undefined) tag.script = script[0].toUpperCase() + script.slice(1);
  tag.region = region?.toUpperCase();
  return tag;
};

/** @param {LanguageTag} tag */
const baseName = (tag) => [tag.language, tag.script, tag.region, ...tag.variants].filter((part) => part).join('-');

/** @param {Record<string, string>} keywords */
const keywordText = (keywords) => {
  let text = '';
  for (const key of keys(keywords).sort()) {
    const value = keywords[key];
    text += value === '' || value === 'true' ? `-${key}` : `-${key}-${value}`;
  }
  return text === '' ? '' : `-u${text}`;
};

/** @param {string} text */
const isPlainEnglish = (text) => text === 'en' || text === 'en-US';

/** @param {string} text */
const canonicalize = (text) => {
  if ($isAvailableLocale(text, true)) return text;
  if (parseTag(text) === undefined) throw $rangeError('Invalid language tag: %', text);
  return $icu().canonicalTag(text);
};

/** @param {any} locales CanonicalizeLocaleList. */
const localeList = (locales) => {
  if (locales === undefined) return [];
  if (typeof locales === 'string') return [canonicalize(locales)];
  const list = $toObject(locales).$localeTag === undefined ? $toObject(locales) : [locales];
  /** @type {string[]} */
  const tags = [];
  const length = $lengthOfArrayLike(list);
  for (let i = 0; i < length; i++) {
    if (!(i in list)) continue;
    const item = list[i];
    if (typeof item !== 'string' && !$isObject(item)) throw $typeError('Language ID should be string or object.');
    const tag = $toObject(item).$localeTag ?? canonicalize($toString(item));
    if (!tags.includes(tag)) $append(tags, tag);
  }
  return tags;
};

/** @param {string} text BestAvailableLocale. */
const bestAvailable = (text) => {
  if ($isAvailableLocale(text, true)) return text;
  for (let name = baseName(parseTag(text)); ; name = name.slice(0, name.lastIndexOf('-'))) {
    if ($isAvailableLocale(name, false)) return name;
    if (!name.includes('-')) return undefined;
  }
};

/** @type {Record<string, (value: string, locale: string) => boolean>} */
const supportsKeyword = {
  ca: (value, locale) => $icu().calendarsOf(locale, false).includes(value),
  co: (value, locale) => value !== 'standard' && value !== 'search' && $icu().collationsOf(locale).includes(value),
  hc: (value) => ['h11', 'h12', 'h23', 'h24'].includes(value),
  kf: (value) => ['upper', 'lower', 'false'].includes(value),
  kn: (value) => value === 'true' || value === 'false',
  nu: (value) => $icu().numberingSystems().includes(value),
};

/**
 * ResolveLocale. Where nothing requested is available it reads the default locale, which is a look.
 * @param {string[]} requested
 * @param {Record<string, string | null | undefined>} chosen What the options say of each relevant keyword.
 * @returns {ResolvedLocale}
 */
const resolveLocale = (requested, chosen) => {
  const match = requested.find((tag) => bestAvailable(tag) !== undefined);
  const plain = match === undefined || $isAvailableLocale(match, true);
  const base = plain ? (match ?? $defaultLocale()) : bestAvailable(match);
  const shown = $create(null);
  const keywords = $create(null);
  for (const key of keys(chosen)) {
    const written = plain ? undefined : parseTag(match).keywords[key];
    const inTag = written === '' ? 'true' : written;
    const option = chosen[key]?.toLowerCase();
    if (option !== undefined && supportsKeyword[key](option, base)) keywords[key] = option;
    else if (inTag !== undefined && chosen[key] !== null && supportsKeyword[key](inTag, base)) keywords[key] = inTag;
    if (inTag !== undefined && keywords[key] === inTag) shown[key] = inTag;
  }
  return { locale: base + keywordText(shown), tag: base + keywordText(keywords), keywords };
};

/**
 * An option that names a calendar, a collation or a numbering system.
 * @param {any} options
 * @param {string} name
 */
const keywordOption = (options, name) => {
  const value = options[name];
  if (value === undefined) return undefined;
  const text = $toString(value);
  if (!isKeywordValue(text)) throw $rangeError('Invalid % : %', name, text);
  return text;
};

$intlTags = {
  isLetters,
  isLanguage,
  isScript,
  isRegion,
  isVariant,
  isKeywordValue,
  isPlainEnglish,
  parseTag,
  baseName,
  keywordText,
  canonicalize,
  localeList,
  bestAvailable,
  resolveLocale,
  keywordOption,
};

// Reading the options of Intl's constructors.

/** @param {any} options CoerceOptionsToObject, which the older constructors use. */
const coerceOptions = (options) => (options === undefined ? $create(null) : $toObject(options));

/** @param {any} options GetOptionsObject. */
const requireOptions = (options) => {
  if (options !== undefined && !$isObject(options)) throw $typeError('Incorrect options information provided');
  return options ?? $create(null);
};

/**
 * Gives the reader of string options for one constructor, whose name its errors show.
 * @param {string} service
 * @returns {(options: any, name: string, choices?: string[], fallback?: string) => any}
 */
const stringOptionReader = (service) => (options, name, choices, fallback) => {
  const value = options[name];
  if (value === undefined) return fallback;
  const text = $toString(value);
  if (choices === undefined || choices.includes(text)) return text;
  throw $rangeError('Value % out of range for Intl.% options property %', text, service, name);
};

/**
 * @param {any} options
 * @param {string} name
 */
const booleanOption = (options, name) => {
  const value = options[name];
  return value === undefined ? undefined : !!value;
};

/** @type {(value: any, name: string, least: number, most: number, fallback?: number) => number | undefined} */
const integerInRange = (value, name, least, most, fallback) => {
  if (value === undefined) return fallback;
  const number = $toNumber(value);
  if (!(number >= least && number <= most)) throw $rangeError('% value is out of range.', name);
  return number | 0;
};

/** @param {Record<string, any>} properties */
const withoutUndefined = (properties) => {
  const kept = {};
  for (const name of $Object.keys(properties)) {
    if (properties[name] !== undefined) $defineField(kept, name, properties[name]);
  }
  return kept;
};

$intlOptions = { coerceOptions, requireOptions, stringOptionReader, booleanOption, integerInRange, withoutUndefined };

// The options that NumberFormat and PluralRules share, and their form as ICU number skeletons.

const { integerInRange } = $intlOptions;
const { max, min } = Math;

/** @type {Record<string, string>} */
const ROUNDING_MODES = {
  ceil: 'ceiling', floor: 'floor', expand: 'up', trunc: 'down', halfCeil: 'half-ceiling', halfFloor: 'half-floor',
  halfExpand: 'half-up', halfTrunc: 'half-down', halfEven: 'half-even',
};
const MODE_NAMES = Object.keys(ROUNDING_MODES);
const INCREMENTS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000];
const NOTATIONS = ['standard', 'scientific', 'engineering', 'compact'];

/**
 * SetNumberFormatDigitOptions: gives two groups of resolved options, in the order that they are shown.
 * @type {(options: any, option: Callable, leastFraction: number, mostFraction: number, notation: string) => any}
 */
const readDigits = (options, option, leastFraction, mostFraction, notation) => {
  /** @type {any} */
  const digits = {
    minimumIntegerDigits: integerInRange(options.minimumIntegerDigits, 'minimumIntegerDigits', 1, 21, 1),
  };
  const { minimumFractionDigits, maximumFractionDigits, minimumSignificantDigits, maximumSignificantDigits } = options;
  const roundingIncrement = integerInRange(options.roundingIncrement, 'roundingIncrement', 1, 5000, 1);
  if (!INCREMENTS.includes(roundingIncrement)) throw $rangeError('roundingIncrement value is out of range.');
  const rounding = {
    roundingIncrement,
    roundingMode: option(options, 'roundingMode', MODE_NAMES, 'halfExpand'),
    roundingPriority: option(options, 'roundingPriority', ['auto', 'morePrecision', 'lessPrecision'], 'auto'),
    trailingZeroDisplay: option(options, 'trailingZeroDisplay', ['auto', 'stripIfInteger'], 'auto'),
  };
  if (roundingIncrement !== 1) mostFraction = leastFraction;
  const hasFraction = minimumFractionDigits !== undefined || maximumFractionDigits !== undefined;
  const hasSignificant = minimumSignificantDigits !== undefined || maximumSignificantDigits !== undefined;
  let needsBoth = rounding.roundingPriority !== 'auto';
  let mostSignificant = 21;
  if (!needsBoth && !hasFraction && !hasSignificant && notation === 'compact') {
    needsBoth = true;
    rounding.roundingPriority = 'morePrecision';
    leastFraction = mostFraction = 0;
    mostSignificant = 2;
  }
  if (needsBoth || !hasSignificant) {
    const least = integerInRange(minimumFractionDigits, 'minimumFractionDigits', 0, 100);
    const most = integerInRange(maximumFractionDigits, 'maximumFractionDigits', least ?? 0, 100);
    digits.minimumFractionDigits = least ?? min(leastFraction, most ?? leastFraction);
    digits.maximumFractionDigits = most ?? max(mostFraction, digits.minimumFractionDigits);
  }
  if (needsBoth || hasSignificant) {
    const least = integerInRange(minimumSignificantDigits, 'minimumSignificantDigits', 1, 21, 1);
    const most = integerInRange(maximumSignificantDigits, 'maximumSignificantDigits', least, 21, mostSignificant);
    digits.minimumSignificantDigits = least;
    digits.maximumSignificantDigits = most;
    if (roundingIncrement !== 1) throw $typeError('RoundingType is not fractionDigits');
  }
  if (roundingIncrement !== 1 && digits.minimumFractionDigits !== digits.maximumFractionDigits) {
    throw $rangeError('maximumFractionDigits value is out of range.');
  }
  return { digits, rounding };
};

/** @type {(required: string, least?: number, most?: number) => string} */
const digitRun = (required, least, most) => (least === undefined ? '' : required.repeat(least).padEnd(most, '#'));

/** @param {any} settings */
const precisionStem = ({ digits, rounding }) => {
  const places = digits.maximumFractionDigits;
  if (rounding.roundingIncrement !== 1) {
    const text = `${rounding.roundingIncrement}`.padStart(places + 1, '0');
    return `precision-increment/${places === 0 ? text : `${text.slice(0, -places)}.${text.slice(-places)}`}`;
  }
  const significant = digitRun('@', digits.minimumSignificantDigits, digits.maximumSignificantDigits);
  if (places === undefined) return significant;
  const fraction = `.${digitRun('0', digits.minimumFractionDigits, places)}`;
  if (significant === '') return fraction;
  return `${fraction}/${significant}${rounding.roundingPriority === 'morePrecision' ? 'r' : 's'}`;
};

/** @param {any} settings With `digits`, `rounding`, `notation` and `compactDisplay`. */
const digitSkeleton = (settings) => {
  const { digits, rounding, notation, compactDisplay } = settings;
  let skeleton = precisionStem(settings) + (rounding.trailingZeroDisplay === 'auto' ? '' : '/w');
  skeleton += ` rounding-mode-${ROUNDING_MODES[rounding.roundingMode]}`;
  skeleton += ` integer-width/*${'0'.repeat(digits.minimumIntegerDigits)}`;
  if (notation === 'standard') return skeleton;
  return `${skeleton} ${notation === 'compact' ? `compact-${compactDisplay}` : notation}`;
};

// By UNumberFormatFields.
const FIELD_TYPES = [
  'integer', 'fraction', 'decimal', 'exponentSeparator', 'exponentMinusSign', 'exponentInteger', 'group', 'currency',
  'percentSign', 'literal', 'sign', 'unit', 'compact', 'approximatelySign',
];

/**
 * @param {number} field
 * @param {number | string} value
 */
const numberPartType = (field, value) => {
  const type = FIELD_TYPES[field];
  if (type === 'sign') return +value < 0 || 1 / +value < 0 ? 'minusSign' : 'plusSign';
  if (type !== 'integer' || typeof value === 'string' || value - value === 0) return type;
  return value === value ? 'infinity' : 'nan';
};

const UNITS = [
  'acre', 'bit', 'byte', 'celsius', 'centimeter', 'day', 'degree', 'fahrenheit', 'fluid-ounce', 'foot', 'gallon',
  'gigabit', 'gigabyte', 'gram', 'hectare', 'hour', 'inch', 'kilobit', 'kilobyte', 'kilogram', 'kilometer', 'liter',
  'megabit', 'megabyte', 'meter', 'microsecond', 'mile', 'mile-scandinavian', 'milliliter', 'millimeter', 'millisecond',
  'minute', 'month', 'nanosecond', 'ounce', 'percent', 'petabyte', 'pound', 'second', 'stone', 'terabit', 'terabyte',
  'week', 'yard', 'year',
];

$intlNumbers = { NOTATIONS, UNITS, readDigits, digitSkeleton, numberPartType };

// The constants and predicates of Number and Math, which fold and inline as JavaScript.

const { abs, trunc } = Math;

$defineMethods(Number, {
  /** @param {any} value */
  isFinite(value) {
    return typeof value === 'number' && value - value === 0;
  },
  /** @param {any} value */
  isInteger(value) {
    return typeof value === 'number' && value - trunc(value) === 0;
  },
  /** @param {any} value */
  isNaN(value) {
    return value !== value;
  },
  /** @param {any} value */
  isSafeInteger(value) {
    return typeof value === 'number' && trunc(value) === value && abs(value) <= $MAX_LENGTH;
  },
  parseFloat,
  parseInt,
});

$defineConstants(Number, {
  MAX_VALUE: 1.7976931348623157e308,
  MIN_VALUE: 5e-324,
  NaN: 0 / 0,
  NEGATIVE_INFINITY: -1 / 0,
  POSITIVE_INFINITY: 1 / 0,
  MAX_SAFE_INTEGER: $MAX_LENGTH,
  MIN_SAFE_INTEGER: -$MAX_LENGTH,
  EPSILON: 2 ** -52,
});

$defineMethods($global, {
  /** @param {any} value */
  isFinite(value) {
    const number = $toNumber(value);
    return number - number === 0;
  },
  /** @param {any} value */
  isNaN(value) {
    const number = $toNumber(value);
    return number !== number;
  },
});

$defineConstants(Math, {
  E: 2.718281828459045,
  LN10: 2.302585092994046,
  LN2: 0.6931471805599453,
  LOG10E: 0.4342944819032518,
  LOG2E: 1.4426950408889634,
  PI: 3.141592653589793,
  SQRT1_2: 0.7071067811865476,
  SQRT2: 1.4142135623730951,
});

$defineTag(Math, 'Math');
$defineTag($BigIntPrototype, 'BigInt');

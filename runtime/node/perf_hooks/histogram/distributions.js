// The distribution functions behind a histogram's confidence intervals and tests.
'use strict';

const TINY = 1e-300;

/** By Stirling's series, after moving up to where that is exact. @param {number} x @returns {number} */
function logGamma(x) {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const series = [1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12].reduce((sum, term) => sum / (x * x) + term) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

/** 1 / (1 + a(1) / (1 + a(2) / …)), from the front. @param {(index: number) => number} numerator */
function continuedFraction(numerator) {
  let [value, above, below] = [1, 1, 0];
  for (let index = 1, step = 0; Math.abs(step - 1) > 1e-15 && index < 1e6; index++) {
    below = 1 / (1 + numerator(index) * below || TINY);
    above = 1 + numerator(index) / above || TINY;
    value *= step = above * below;
  }
  return 1 / value;
}

/** The regularised incomplete beta function. @param {number} x @param {number} a @param {number} b @returns {number} */
function beta(x, a, b) {
  if (x <= 0 || x >= 1) return x <= 0 ? 0 : 1;
  if (x > (a + 1) / (a + b + 2)) return 1 - beta(1 - x, b, a);
  const factor = Math.exp(logGamma(a + b) - logGamma(a) - logGamma(b) + a * Math.log(x) + b * Math.log1p(-x)) / a;
  return (
    factor *
    continuedFraction((index) => {
      const m = index >> 1;
      return (x * (index % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m))) / ((a + index - 1) * (a + index));
    })
  );
}

/** The chance of lying further from zero than `t`. @param {number} t @param {number} freedom */
const studentTails = (t, freedom) => beta(freedom / (freedom + t * t), freedom / 2, 0.5);

/** @param {number} z */
function normalTails(z) {
  const density = 2 * Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  if (Math.abs(z) > 2) return (density / Math.abs(z)) * continuedFraction((index) => index / (z * z));
  let sum = 0;
  for (let term = Math.abs(z), odd = 3; sum + term > sum; term *= (z * z) / odd, odd += 2) sum += term;
  return 1 - density * sum;
}

/** The least number in the range that passes, given that all greater ones do. @param {number} low @param {number} high @param {(x: number) => boolean} passes */
function bisect(low, high, passes) {
  for (let middle = (low + high) / 2; middle > low && middle < high; middle = (low + high) / 2) {
    if (passes(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** @param {number} confidence @param {number} freedom */
const studentCritical = (confidence, freedom) => bisect(0, 1e18, (t) => studentTails(t, freedom) <= 1 - confidence);

/** The least count of successes whose cumulative chance exceeds `level`. @param {number} level @param {number} trials @param {number} chance */
const binomialQuantile = (level, trials, chance) =>
  Math.floor(bisect(0, trials, (count) => 1 - beta(chance, Math.floor(count) + 1, trials - Math.floor(count)) > level));

module.exports = { binomialQuantile, normalTails, studentCritical, studentTails };

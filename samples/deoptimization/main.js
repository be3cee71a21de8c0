// A function is compiled for integers, meets a fraction, and is compiled again.
// Run: jsrun --allow-natives-syntax --trace-opt --trace-deopt samples/deoptimization/main.js
'use strict';

/** @param {number[]} prices */
function total(prices) {
  let sum = 0;
  for (let i = 0; i < prices.length; i++) sum += prices[i];
  return sum;
}

%PrepareFunctionForOptimization(total);
console.log('interpreted:', total([1, 2, 3]));

%OptimizeFunctionOnNextCall(total);
console.log('compiled for integers:', total([4, 5, 6]));
console.log('finished by the interpreter:', total([1, 2.5, 3]));

%OptimizeFunctionOnNextCall(total);
console.log('compiled for all numbers:', total([1.5, 2, 3]));

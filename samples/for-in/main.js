// Which objects for-in serves from the enum cache.
// Run: jsrun --allow-natives-syntax --trace-for-in samples/for-in/main.js
'use strict';

/**
 * @param {string} title
 * @param {Record<string, number>} prices
 */
function printTotal(title, prices) {
  let sum = 0;
  for (const item in prices) sum += prices[item];
  console.log(`${title}: ${sum}`);
}

const breakfast = { tea: 3, toast: 2 };
printTotal('The first object of its shape fills the cache', breakfast);
printTotal('Another of that shape hits it', { tea: 4, toast: 5 });
%DebugPrint(breakfast);

printTotal('An index is not in the map', Object.assign({ tea: 3 }, [10]));
printTotal('Nor are inherited keys', Object.create({ coffee: 6 }));

const lunch = { soup: 7, bread: 1, water: 2 };
delete lunch.soup;
printTotal('Deleting makes a dictionary', lunch);

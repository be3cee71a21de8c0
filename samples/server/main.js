// A small JSON service. All but the last line runs at build time.
'use strict';

const { createServer } = require('node:http');

const LIMIT = 1_000_000;

/** The least prime factor of each number. */
const leastFactor = new Uint32Array(LIMIT + 1);
for (let number = 2; number <= LIMIT; number++) {
  if (leastFactor[number] !== 0) continue;
  for (let multiple = number; multiple <= LIMIT; multiple += number) leastFactor[multiple] ||= number;
}

/** @param {number} number */
function factorsOf(number) {
  const factors = [];
  for (let rest = number; rest > 1; rest /= leastFactor[rest]) factors.push(leastFactor[rest]);
  return factors;
}

const server = createServer((request, response) => {
  const number = Number(/^\/factors\/(\d+)$/.exec(request.url ?? '')?.[1]);
  const isKnown = number >= 1 && number <= LIMIT;
  response.writeHead(isKnown ? 200 : 404, { 'content-type': 'application/json' });
  response.end(JSON.stringify(isKnown ? factorsOf(number) : { error: `Ask for /factors/N, with N from 1 to ${LIMIT}` }));
});

server.listen(Number(process.argv[2] ?? 8080), '127.0.0.1', () => console.log(JSON.stringify(server.address())));

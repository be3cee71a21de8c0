// Keeps making functions, regexps, shapes, atoms and garbage, with a steady live set, and prints its memory
// each minute. Usage: jsrun tests/long-run.js [MINUTES]
const { codeSpaceBytes } = require('./js/product/fixtures/code-space.js');

const minutes = Number(process.argv[2] ?? 10);
const live = new Array(500);
const table = new Map();
const subject = 'abc '.repeat(20_000);

class Account {
  rate() {
    return 1;
  }
}

// It lives for good, and each change of `rate` ends its machine code.
function total(account) {
  let sum = 0;
  for (let i = 0; i < 3000; i++) sum += account.rate();
  return sum;
}

function round(n) {
  const make = new Function('count', `
    let last;
    for (let i = 0; i < count; i++) last = { first${n}: i, second${n}: [i], third: last?.absent${n} };
    return last;`);
  const Shape = (0, eval)(`(class { constructor(x) { this.field${n} = x; } method${n}() { return this.field${n}; } })`);
  const pattern = new RegExp(`(a|b)+x${n}`);
  const object = make(6000);
  make(10);
  delete Account.prototype.rate;
  Account.prototype.rate = () => 1;
  const isRight =
    object[`first${n}`] === 5999 &&
    new Shape(n)[`method${n}`]() === n &&
    pattern.exec(`${subject}bx${n}`).index === subject.length &&
    total(new Account()) === 3000;
  if (!isRight) throw new Error(`a wrong result in round ${n}`);
  live[n % live.length] = [make, pattern, object, Shape, JSON.parse(`{"key${n}": 1}`)];
  table.set(`key${n}`, Symbol(n)).delete(`key${n - live.length}`);
}

const mebibytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

for (let minute = 1, n = 0; minute <= minutes; minute++) {
  let resident = 0;
  while (process.uptime() < 60 * minute) {
    for (let i = 0; i < 100; i++) round(n++);
    resident = Math.max(resident, process.memoryUsage().rss);
  }
  console.log(`minute ${minute}: ${n} rounds, at most ${mebibytes(resident)}, code space ${mebibytes(codeSpaceBytes())}`);
}

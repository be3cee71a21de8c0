// Modes: default
// A server is trained by a driver, and timed to its first answer.
const assert = require('node:assert');
const net = require('node:net');
const { assertRefused, createProject } = require('./fixtures/project.js');

const project = createProject({
  'app.js': `const answer = (n) => { let s = 0; while (n > 0) s += n--; return s; };
    if (process.argv[2] === 'once') console.log(answer(9000));
    else require('node:http').createServer((request, response) => response.end(\`\${answer(9000)}\`)).listen(+process.argv[2], '127.0.0.1');`,
  'ask.js': `const ask = () => require('node:http').get(process.argv[2], (response) => response.resume()).on('error', () => setTimeout(ask, 10));
    ask();`,
});

const holder = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = holder.address();
  const url = `http://127.0.0.1:${port}/sum`;
  const compare = (...words) => project.aot(['compare', 'app.jsnap', '--runs', '2', '--json', 'times.json', '--request', ...words]);
  project.build();
  assertRefused(compare(url, '--', port), /another program listens on port/);
  holder.close(() => {
    project.build(['--train', port, '--drive', `jsrun ask.js ${url}`]);
    assert.ok(project.run(['once']).interpreted_bytecodes < 9000);
    assert.match(compare(url, '--', port).stdout, /to its first answer[^]*snapshot .* ms[^]*source .* ms/);
    for (const result of JSON.parse(project.read('times.json')).results) {
      assert.deepStrictEqual([result.same_output, result.times_ms.length], [true, 2]);
    }
    assertRefused(compare(url, '--', 'once'), /gave no answer/);
    assertRefused(compare('ftp://localhost:1/'), /--request takes a URL/);
  });
});

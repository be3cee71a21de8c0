// Modes: default
// Opens compare's page in Chromium, and reads back what it drew.
const assert = require('node:assert');
const { createProject } = require('../snapshot/fixtures/project.js');
const { run } = require('./fixtures/checkout.js');

const name = '<img src=x onerror="document.title=1">&amp;é.js';
const words = ['</title><script>document.title=2</script>', '%s%n', "'\""];
const project = createProject({
  [name]: 'console.log(process.argv.length);',
  'probe.html': `<!doctype html><iframe src="page.html" width="1000" onload="probe(this.contentDocument)"></iframe><script>
    function probe(page) {
      const rows = [...page.querySelector('table').rows].slice(1).map((row) => ({
        cells: [...row.cells].map((cell) => cell.textContent.trim()),
        width: row.querySelector('rect').getBoundingClientRect().width,
        dots: row.querySelectorAll('circle').length,
      }));
      const seen = { title: page.title, heading: page.querySelector('h1').textContent, rows,
        foreign: page.querySelectorAll('script, img, link, [src], [href]').length,
        phases: [...page.querySelectorAll('table')[1].rows].map((row) => row.cells[1].textContent) };
      document.body.textContent = 'seen=' + encodeURIComponent(JSON.stringify(seen));
    }</script>`,
});
const compared = project.aot(['compare', name, '--runs', '4', '--html', 'page.html', '--json', 'page.json', '--', ...words]);
assert.strictEqual(compared.status, 0, compared.stderr);
const { results } = JSON.parse(project.read('page.json'));

const { stdout } = run([
  'chromium', '--headless', '--disable-gpu', '--no-first-run', '--disable-background-networking', '--disable-component-update',
  '--allow-file-access-from-files', `--user-data-dir=${project.path('browser')}`,
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []), '--dump-dom', `file://${project.path('probe.html')}`,
]);
const seen = JSON.parse(decodeURIComponent(stdout.match(/<body>seen=([^<\s]*)/)[1]));

const title = [name, ...words].join(' ');
assert.deepStrictEqual([seen.title, seen.heading, seen.foreign], [title, title, 0]);
assert.deepStrictEqual(seen.rows.map((row) => [row.cells[0], row.dots]), results.map((result) => [result.name, 4]));
const slowest = results.indexOf(results.toSorted((a, b) => b.median_ms - a.median_ms)[0]);
const pixelsPerMillisecond = seen.rows[slowest].width / results[slowest].median_ms;
assert.ok(seen.rows[slowest].width > 1);
results.forEach((result, index) => {
  assert.ok(Math.abs(parseFloat(seen.rows[index].cells[2]) - result.median_ms) <= 0.051);
  assert.ok(Math.abs(seen.rows[index].width - result.median_ms * pixelsPerMillisecond) < 1);
});
assert.deepStrictEqual(seen.phases.slice(0, 4), ['loading', 'running', 'compiling', 'collecting']);

// A function of Node's that jsrun lacks can be imported, and names itself when called.
const assert = require('assert');

const missing = [
  ['perf_hooks', 'importHistogram'],
  ['v8', 'writeHeapSnapshot'],
  ['zlib', 'createZipArchive'],
];
for (const [module, name] of missing) {
  assert.throws(() => require(module)[name](), { code: 'ERR_NOT_IMPLEMENTED', message: RegExp(`${module}\\.${name}`) });
}

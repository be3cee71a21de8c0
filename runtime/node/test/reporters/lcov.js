// Coverage events in the format of lcov's trace files.
'use strict';

const { relative } = require('path');
const { Transform } = require('stream');

/** @typedef {{name: string, line: number, count: number}} Counter */

/** @param {Record<string, any> & Record<'functions' | 'branches' | 'lines', Counter[]>} file @param {string} folder */
function recordOf(file, folder) {
  const names = file.functions.map(({ name }, index) => name || `anonymous_${index}`);
  return [
    `SF:${relative(folder, file.path)}`,
    ...file.functions.map(({ line }, index) => `FN:${line},${names[index]}`),
    ...file.functions.map(({ count }, index) => `FNDA:${count},${names[index]}`),
    `FNF:${file.totalFunctionCount}`,
    `FNH:${file.coveredFunctionCount}`,
    ...file.branches.map(({ line, count }, index) => `BRDA:${line},${index},0,${count}`),
    `BRF:${file.totalBranchCount}`,
    `BRH:${file.coveredBranchCount}`,
    ...file.lines.map(({ line, count }) => `DA:${line},${count}`),
    `LH:${file.coveredLineCount}`,
    `LF:${file.totalLineCount}`,
    'end_of_record\n',
  ].join('\n');
}

const createLcovReporter = () =>
  new Transform({
    writableObjectMode: true,
    /** @param {{type: string, data: any}} event @param {unknown} _encoding @param {Function} done */
    transform({ type, data }, _encoding, done) {
      if (type !== 'test:coverage') return done(null);
      const { files, workingDirectory } = data.summary;
      return done(null, `TN:\n${files.map((/** @type {any} */ file) => recordOf(file, workingDirectory)).join('')}`);
    },
  });

module.exports = { createLcovReporter };

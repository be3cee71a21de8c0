// An esbuild plug-in that makes a snapshot of each entry point's bundle.
const { execFile } = require('node:child_process');
const path = require('node:path');

const JSC_AOT = path.join(__dirname, 'bin', 'jsc-aot');

/**
 * @typedef {object} Options
 * @property {string[]} [train] The arguments of each training run, as for `--train`.
 * @property {string[]} [args] Further words for `jsc-aot build`, such as `--exe` or `--config=jsnap.json`.
 */

/**
 * The bundles that can be run. esbuild calls a chunk that `import()` loads an entry point too.
 * @param {import('esbuild').Metafile} metafile
 */
function programsIn({ outputs }) {
  const imported = new Set(Object.values(outputs).flatMap((output) => output.imports.map((chunk) => chunk.path)));
  return Object.keys(outputs).filter((file) => outputs[file].entryPoint && /\.[cm]?js$/.test(file) && !imported.has(file));
}

/**
 * @param {string[]} words
 * @param {string | undefined} cwd
 * @returns {Promise<{failed: boolean, text: string}>}
 */
function runBuild(words, cwd) {
  return new Promise((resolve) => {
    execFile(JSC_AOT, ['build', '--quiet', ...words], { cwd, maxBuffer: Infinity }, (error, _stdout, stderr) =>
      resolve({ failed: error !== null, text: stderr.trimEnd() || (error?.message ?? '') }),
    );
  });
}

/**
 * @param {Options} [options]
 * @returns {import('esbuild').Plugin}
 */
function jsnap({ train = [], args = [], ...unknown } = {}) {
  const [stray] = Object.keys(unknown);
  if (stray !== undefined) throw new TypeError(`jsnap has no option "${stray}"; it takes "train" and "args"`);
  const words = [...train.flatMap((run) => ['--train', run]), ...args];
  return {
    name: 'jsnap',
    setup({ initialOptions, onEnd }) {
      if (initialOptions.write === false || !(initialOptions.outfile || initialOptions.outdir))
        throw new Error('jsnap needs the bundle on disk: set outfile or outdir, and leave write on');
      initialOptions.metafile = true;
      onEnd(async ({ errors, metafile }) => {
        if (errors.length > 0 || metafile === undefined) return {};
        /** @type {{errors: {text: string}[], warnings: {text: string}[]}} */
        const messages = { errors: [], warnings: [] };
        // One after another, since training runs may write the same files.
        for (const bundle of programsIn(metafile)) {
          const { failed, text } = await runBuild([`./${bundle}`, ...words], initialOptions.absWorkingDir);
          if (text !== '') messages[failed ? 'errors' : 'warnings'].push({ text });
        }
        return messages;
      });
    },
  };
}

module.exports = { jsnap };

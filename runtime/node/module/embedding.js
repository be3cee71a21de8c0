// Fills the table of embedded files from the manifest that program-scan.js made.
'use strict';

const { compileByFormat } = require('internal/module/compile');
const { readIfPresent, withoutByteOrderMark } = require('internal/module/files');
const { UTF8 } = require('internal/buffer/encodings');
const { EmbeddedFile, program } = require('internal/module/program');

/** @typedef {InstanceType<typeof EmbeddedFile>} File */
/** @typedef {import('internal/module/program-scan').ManifestFile} ManifestFile */

/**
 * A module that fails to compile fails again when it is loaded, if it ever is.
 * @param {File} file
 * @param {string} text
 * @param {boolean} mustCompile
 */
function prepare(file, text, mustCompile) {
  try {
    file.prepared =
      file.format === 'json' ? JSON.parse(withoutByteOrderMark(text)) : compileByFormat(text, file, file.format);
  } catch (error) {
    if (mustCompile) throw error;
    return;
  }
  if (file.format === 'json') return;
  // Evaluated now, it is in the snapshot, wherever the checkpoint falls.
  if (text.includes('Temporal.')) require('internal/temporal/temporal');
  file.format = typeof file.prepared === 'function' ? 'commonjs' : 'module';
  file.needsPaths = file.format === 'commonjs' && $system.readsArguments(file.prepared);
}

/** @param {File} file */
function readAndPrepare(file) {
  file.prepareLate = undefined;
  const text = readIfPresent(file.path);
  if (text !== undefined) prepare(file, text, false);
}

/** @param {File} file @param {Pick<ManifestFile, 'requires' | 'imports'>} described @param {File[]} files */
function storeResolutions(file, described, files) {
  for (const table of /** @type {const} */ (['requires', 'imports'])) {
    for (const [specifier, target, grounds] of described[table])
      file[table].set(specifier, { file: files[target], grounds });
  }
  return file;
}

/** @param {any} manifest @param {File[]} files @param {'requires' | 'imports'} table */
function preloadsOf(manifest, files, table) {
  const { preloader = { path: '[preload]', requires: [], imports: [] } } = manifest;
  const from = storeResolutions(new EmbeddedFile(preloader.path), preloader, files);
  /** @type {(string | number)[]} */
  const listed = table === 'requires' ? manifest.requirePreloads : manifest.importPreloads;
  return listed.map((preload) => {
    if (typeof preload === 'string') return from[table].has(preload) ? { specifier: preload, from } : preload;
    // Format 1 names the file.
    const specifier = `./${files[preload].relativePath}`;
    from[table].set(specifier, { file: files[preload], grounds: undefined });
    return { specifier, from };
  });
}

/** @param {string} manifestText @param {Uint8Array[]} contents None, if each file is to be read when it is needed. */
function embedProgram(manifestText, contents) {
  const manifest = JSON.parse(manifestText);
  /** @type {ManifestFile[]} */
  const descriptions = manifest.files;
  const files = descriptions.map(({ path }) => new EmbeddedFile(path));
  Object.assign(program, {
    entry: { file: files[0], grounds: manifest.entryGrounds },
    entryArgument: manifest.entryArgument,
    requirePreloads: preloadsOf(manifest, files, 'requires'),
    importPreloads: preloadsOf(manifest, files, 'imports'),
    sourceMaps: manifest.sourceMaps,
  });
  for (const [index, described] of descriptions.entries()) {
    if (!described.isModule) continue;
    const { format, entry, grounds, missing, exportNames, exportGrounds } = described;
    const file = Object.assign(files[index], { format, entry, grounds, missing, exportNames, exportGrounds });
    storeResolutions(file, described, files);
    const name = $system.basename(file.relativePath);
    if (!program.filesByName.has(name)) program.filesByName.set(name, []);
    program.filesByName.get(name)?.push(file);
    if (contents.length === 0) file.prepareLate = readAndPrepare;
    else prepare(file, $decodeBytes(contents[index], 0, contents[index].length, UTF8), index === 0);
  }
}

module.exports = { embedProgram };

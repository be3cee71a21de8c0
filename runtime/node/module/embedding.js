// Fills the table of embedded files from the manifest that program-scan.js made.
'use strict';

const { UTF8 } = require('internal/buffer/encodings');
const { compileByFormat } = require('internal/module/compile');
const { withoutByteOrderMark } = require('internal/module/files');
const { EmbeddedFile, program } = require('internal/module/program');

/** @typedef {InstanceType<typeof EmbeddedFile>} File */

// These closures outlive the build, so each is made where it can hold nothing but what it needs.
/** @param {string} text */
const constantText = (text) => () => text;
/** @param {Function} compiled */
const compiledText = (compiled) => () => $system.sourceOf(compiled);
/** @param {Uint8Array} bytes */
const decodedText = (bytes) => () => $decodeBytes(bytes, 0, bytes.length, UTF8);

/**
 * A module that fails to compile fails again when it is loaded, if it ever is.
 * @param {File} file
 * @param {string} text
 */
function prepare(file, text) {
  file.readText = constantText(text);
  try {
    file.prepared =
      file.format === 'json' ? JSON.parse(withoutByteOrderMark(text)) : compileByFormat(text, file, file.format);
  } catch (error) {
    if (file === program.entry) throw error;
    return;
  }
  if (file.format === 'json') return;
  file.format = typeof file.prepared === 'function' ? 'commonjs' : 'module';
  file.needsPaths = file.format === 'commonjs' && $system.readsArguments(file.prepared);
  file.readText = compiledText(file.format === 'commonjs' ? file.prepared : file.prepared.body);
}

/** @param {string} manifestText @param {Uint8Array[]} contents */
function embedProgram(manifestText, contents) {
  const manifest = JSON.parse(manifestText);
  /** @type {import('internal/module/program-scan').ManifestFile[]} */
  const descriptions = manifest.files;
  const files = descriptions.map(({ path }) => new EmbeddedFile(path));
  /** @param {(string | number)[]} preloads */
  const link = (preloads) => preloads.map((preload) => (typeof preload === 'number' ? files[preload] : preload));
  Object.assign(program, {
    files,
    entry: files[0],
    entryArgument: manifest.entryArgument,
    requirePreloads: link(manifest.requirePreloads),
    importPreloads: link(manifest.importPreloads),
    sourceMaps: manifest.sourceMaps,
    hasData: descriptions.some(({ isData }) => isData),
  });
  for (const [index, { format, isModule, isData, requires, imports, exportNames }] of descriptions.entries()) {
    const file = Object.assign(files[index], { format, exportNames, readText: decodedText(contents[index]) });
    if (isData) file.bytes = contents[index];
    for (const [specifier, target] of requires) file.requires.set(specifier, files[target]);
    for (const [specifier, target] of imports) file.imports.set(specifier, files[target]);
    if (isModule) prepare(file, file.readText());
  }
}

module.exports = { embedProgram };

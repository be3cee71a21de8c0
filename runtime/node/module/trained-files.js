// Which of the files that training used may be embedded: those of installed packages, as they were installed.
'use strict';

const fs = require('fs');
const { realFile } = require('internal/module/files');
const { relative, resolve } = require('path');

/** FileUse, in program-files.h. */
const [MODULE, READ] = ['m', 'r'];

/** Its package's folder; undefined in a cache such as node_modules/.vite. @param {string} path Real. */
function installedPackageOf(path) {
  const [, folder, rest] = /^(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)(.*)$/s.exec(path) ?? [];
  const isCache = folder === undefined || /\/node_modules\/\.[^/]*$/.test(folder) || rest.includes('/.cache/');
  return isCache ? undefined : folder;
}

/** @param {string} path Real. @param {bigint} trainingStart In nanoseconds. */
const isAsInstalled = (path, trainingStart) =>
  installedPackageOf(path) !== undefined && fs.statSync(path, { bigint: true }).ctimeNs < trainingStart;

/** Of the files that are still there. @param {string[]} log Each a use and a path. */
const readUses = (log) =>
  log
    .map((line) => ({ isResolved: line[0] !== READ, isModule: line[0] === MODULE, path: resolve(line.slice(1)) }))
    .map((use) => ({ ...use, real: realFile(use.path) ?? '' }))
    .filter(({ real }) => real !== '');

/**
 * The modules that are not embedded, and such files of embedded packages as were read in another way.
 * @param {ReturnType<typeof readUses>} uses
 * @param {Set<string>} embedded
 */
function findNotHeld(uses, embedded) {
  const packages = new Set();
  for (const path of embedded) packages.add(installedPackageOf(path) ?? null);
  const resolved = new Set();
  for (const { isResolved, real } of uses) if (isResolved) resolved.add(real);
  const outside = uses.filter(({ real }) => !embedded.has(real));
  /** @param {typeof uses} list */
  const shown = (list) => list.map(({ real }) => relative('.', real));
  return {
    modules: shown(outside.filter(({ isModule }) => isModule)),
    data: shown(outside.filter(({ real }) => !resolved.has(real) && packages.has(installedPackageOf(real)))),
  };
}

module.exports = { findNotHeld, isAsInstalled, readUses };

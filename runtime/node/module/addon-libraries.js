// The shared libraries that come with an add-on: those that the loader finds by a path relative to it.
'use strict';

const fs = require('fs');
const { realFile } = require('internal/module/files');
const { dirname, resolve } = require('path');

const [PT_LOAD, PT_DYNAMIC] = [1, 2];
const [DT_NEEDED, DT_STRTAB, DT_RPATH, DT_RUNPATH] = [1, 5, 15, 29];
const DYNAMIC_ENTRY_SIZE = 16;

/** Of a 64-bit ELF file. @param {any} bytes A Buffer. @returns {{needed: string[], folders: string[]}} */
function readDynamicSection(bytes) {
  /** @param {number} at */
  const word = (at) => Number(bytes.readBigUInt64LE(at));
  const segments = Array.from({ length: bytes.readUInt16LE(56) }, (_, index) => {
    const at = word(32) + index * bytes.readUInt16LE(54);
    return { type: bytes.readUInt32LE(at), offset: word(at + 8), address: word(at + 16), size: word(at + 32) };
  });
  const { offset = 0, size = 0 } = segments.find(({ type }) => type === PT_DYNAMIC) ?? {};
  /** @type {[tag: number, value: number][]} */
  const entries = [];
  for (let at = offset; at < offset + size && word(at) !== 0; at += DYNAMIC_ENTRY_SIZE)
    entries.push([word(at), word(at + 8)]);
  const table = entries.find(([tag]) => tag === DT_STRTAB)?.[1] ?? 0;
  const holder = segments.findLast(({ type, address }) => type === PT_LOAD && address <= table);
  const start = table - (holder?.address ?? 0) + (holder?.offset ?? 0);
  /** @param {number[]} tags @returns {string[]} */
  const texts = (...tags) =>
    entries
      .filter(([tag]) => tags.includes(tag))
      .map(([, at]) => bytes.toString('utf8', start + at, bytes.indexOf(0, start + at)));
  return { needed: texts(DT_NEEDED), folders: texts(DT_RPATH, DT_RUNPATH).flatMap((list) => list.split(':')) };
}

/** Nothing for another system's file, which packages ship beside this one's. @param {string} path */
function neededBy(path) {
  const bytes = fs.readFileSync(path);
  try {
    if (bytes.toString('latin1', 0, 5) === '\x7fELF\x02') return readDynamicSection(bytes);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return { needed: [], folders: [] };
}

/** @param {string} addon @returns {string[]} Absolute, as the loader spells them. */
function librariesBeside(addon) {
  const found = new Set().add(addon);
  /** A library is also looked for where those that led to it look. @type {string[]} */
  const places = [];
  for (const path of found) {
    const { needed, folders } = neededBy(path);
    for (const folder of folders) {
      const [, rest] = /^\$(?:ORIGIN|\{ORIGIN\})(.*)/s.exec(folder) ?? [];
      if (rest !== undefined) places.push(dirname(path) + rest);
    }
    for (const name of needed) found.add(places.map((place) => resolve(place, name)).find(realFile) ?? addon);
  }
  return [...found];
}

module.exports = { librariesBeside };

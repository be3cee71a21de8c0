// --enable-source-maps: stack traces that name the original files.
'use strict';

const { fileURLToPath } = require('internal/url/file-url');
const { customization } = require('internal/module/customization');
const { parseDataURL } = require('internal/module/data-url');
const { readIfPresent, withoutByteOrderMark } = require('internal/module/files');
const { dirname, resolve } = require('path');

const MARK = 'sourceMappingURL=';
const defaultFormat = Error.prepareStackTrace;
/** By the generated file's path. @type {Map<string, any>} */
const maps = new Map();
/** Of the texts that were compiled, which hooks may have made. @type {Map<string, string | undefined>} */
const locations = new Map();
let enabled = false;

/** A data: URL or a path. @param {string} text @param {string} path Of the text. */
function mapLocation(text, path) {
  const start = text.lastIndexOf(MARK);
  if (start < 0 || !/\/[/*][#@]\s+$/.test(text.slice(Math.max(0, start - 8), start))) return undefined;
  // One that an unmatched quote follows stands in a string.
  const rest = text.slice(start);
  if (/^.*['"]/.test(rest) || rest.split('`').length % 2 === 0) return undefined;
  const url = /^\S*?(?=\*\/|\s|$)/.exec(text.slice(start + MARK.length))?.[0] ?? '';
  try {
    return url.startsWith('data:') ? url : toPath(url, dirname(path));
  } catch {
    // A comment that names no file must not keep the module from loading.
    return undefined;
  }
}

/** Other URLs stay as they are. @param {string} url @param {string} folder */
function toPath(url, folder) {
  if (url.startsWith('file:')) return fileURLToPath(url);
  return /^[a-z][\w+.-]*:/i.test(url) ? url : resolve(folder, require('querystring').unescape(url));
}

/** @param {string} path */
function loadMap(path) {
  try {
    const location = locations.has(path) ? locations.get(path) : mapLocation(readIfPresent(path) ?? '', path);
    locations.delete(path);
    if (location === undefined) return undefined;
    const isInline = location.startsWith('data:');
    const payload = JSON.parse(
      withoutByteOrderMark(isInline ? parseDataURL(location).text : (readIfPresent(location) ?? '')),
    );
    const prefix = (payload.sourceRoot ?? '').replace(/[^/]$/, '$&/');
    const sources = payload.sources?.map((/** @type {string} */ source) => {
      const original = toPath(prefix + source, dirname(isInline ? path : location));
      return original[0] === '/' ? require('internal/url/file-url').pathToFileHref(original) : original;
    });
    return new (require('internal/module/source-map').SourceMap)({ ...payload, sources, sourceRoot: '' });
  } catch {
    // A broken map must not hide the error whose stack is wanted.
    return undefined;
  }
}

/** @param {string} name @param {string} text */
function noteSource(name, text) {
  const path = name.startsWith('file:') ? fileURLToPath(name) : name;
  locations.set(path, mapLocation(text, path));
  maps.delete(path);
}

/** @param {string} name A path or a file: URL. */
function findSourceMap(name) {
  if (!enabled || !/^(\/|file:)/.test(name)) return undefined;
  const path = name[0] === '/' ? name : fileURLToPath(name);
  if (!maps.has(path)) maps.set(path, loadMap(path));
  return maps.get(path);
}

/** @param {any} site */
function describeSite(site) {
  const [file, line, column] = [site.getFileName(), site.getLineNumber(), site.getColumnNumber()];
  const map = findSourceMap(file ?? '');
  const entry = map?.findEntry(line - 1, column - 1);
  if (entry?.originalSource === undefined) return `${site}`;
  const source = entry.originalSource.startsWith('file:') ? fileURLToPath(entry.originalSource) : entry.originalSource;
  const name = map.findEntry(site.getEnclosingLineNumber() - 1, site.getEnclosingColumnNumber() - 1).name;
  const type = site.getTypeName();
  const prefix = site.isConstructor() ? 'new ' : type && type !== 'global' ? `${type}.` : '';
  const place = `${source}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  return `${prefix}${name ?? site.getFunctionName() ?? '<anonymous>'} (${place})`;
}

/** @param {unknown} error @param {unknown[]} sites */
const formatMapped = (error, sites) => defaultFormat?.(error, sites.map(describeSite));

/** @param {boolean} wanted */
function setEnabled(wanted) {
  require('internal/base/validators').validateBoolean(wanted, 'enabled');
  enabled = wanted;
  customization.noteSource = wanted ? noteSource : undefined;
  if (wanted && Error.prepareStackTrace === defaultFormat) Error.prepareStackTrace = formatMapped;
}

module.exports = { findSourceMap, isEnabled: () => enabled, mapLocation, setEnabled };

// import.meta.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { defineLazy, settleProperties } = require('internal/base/lazy');
const { isCustomized } = require('internal/module/customization');
const { isMainHost, urlOf } = require('internal/module/ecmascript');
const { pathOfURL, resolveSpecifier } = require('internal/module/resolve-import');
const { options } = require('internal/process/options');
const { isURL } = require('internal/url/file-url');

/** Also to a file that does not exist. @param {string} specifier @param {any} host */
function resolveFrom(specifier, host) {
  try {
    if (isCustomized()) return require('internal/module/hooks/import').resolveNow(specifier, host);
    return resolveSpecifier(specifier, urlOf(host));
  } catch (error) {
    if (/** @type {any} */ (error)?.url === undefined) throw error;
    return /** @type {any} */ (error).url;
  }
}

/** @param {any} meta @param {any} host @param {any} record @returns {void} */
$shared.initializeImportMeta = (meta, host, record) => {
  if (record.$initializeMeta) return void record.$initializeMeta(meta);
  /** Holding import.meta is no look. @param {string} name @param {() => string} make */
  const define = (name, make) => ($system.isSeekingCheckpoint() ? defineLazy(meta, name, make) : (meta[name] = make()));
  if ($isObject(host) || host.startsWith('file:')) {
    const path = () => ($isObject(host) ? host.path : pathOfURL(host));
    define('dirname', () => $system.dirname(path()));
    define('filename', path);
  }
  meta.$plainValue = settleProperties;
  meta.main = isMainHost(host);
  /** @param {unknown} specifier @param {unknown} [parent] */
  meta.resolve = function resolve(specifier, parent = undefined) {
    if (parent === undefined || !options.importMetaTakesParent) return resolveFrom(`${specifier}`, host);
    if (typeof parent !== 'string' && !isURL(parent)) throw invalidArgType('parentURL', ['string', 'URL'], parent);
    return resolveFrom(`${specifier}`, `${parent}`);
  };
  return void define('url', () => urlOf(host));
};

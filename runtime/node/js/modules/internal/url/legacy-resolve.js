// url.resolve: RFC 3986's merging, which here also works from a base that is only a path.
'use strict';

const { Url, isSlashed } = require('internal/url/legacy');

/**
 * @param {string} path
 * @param {boolean} isRooted Whether `..` stops at the top, or is kept.
 * @param {boolean} hasHost
 */
function removeDotSegments(path, isRooted, hasHost) {
  const parts = path.split('/');
  /** @type {string[]} */
  const kept = [];
  let above = 0;
  for (const part of parts) {
    if (part === '..' && kept.pop() === undefined) above++;
    else if (part !== '.' && part !== '..') kept.push(part);
  }
  let result = [...new Array(isRooted ? 0 : above).fill('..'), ...kept].join('/');
  const last = parts[parts.length - 1];
  const namesFolder = last === '' || ((last === '.' || last === '..') && (hasHost || parts.length > 1));
  if (namesFolder && !result.endsWith('/') && (result !== '' || last === '' || kept.length > 0)) result += '/';
  return isRooted && !result.startsWith('/') ? `/${result}` : result;
}

/** @param {any} result A copy of the base. @param {any} relative */
function switchProtocol(result, relative) {
  if (!isSlashed(relative.protocol)) {
    Object.assign(result, relative);
    return;
  }
  let { host, pathname } = relative;
  if (!host && relative.protocol !== 'file:') {
    const [, first, rest] = /** @type {string[]} */ (/^\/*([^/]*)([^]*)$/.exec(pathname ?? ''));
    [host, pathname] = [first, rest || '/'];
  }
  Object.assign(result, relative, {
    host: host || '',
    hostname: relative.hostname || host,
    pathname,
    slashes: result.slashes || relative.slashes,
  });
}

/** @param {any} result A copy of the base. @param {any} relative */
function mergePaths(result, relative) {
  const { search, query } = relative;
  // Without slashes, as in mailto:, the host is only the first segment of the path.
  const hostIsSegment = Boolean(result.protocol) && !isSlashed(result.protocol) && !result.slashes;
  /** @param {any} url @returns {string} */
  const pathOf = (url) =>
    (hostIsSegment && url.host ? `${url.auth ? `${url.auth}@` : ''}${url.host}` : '') + (url.pathname ?? '');
  const [from, to] = [pathOf(result), pathOf(relative)];
  const replacesHost = !hostIsSegment && relative.host !== null && (relative.host !== '' || to.startsWith('/'));
  if (replacesHost) {
    const auth = relative.auth ?? (relative.host === result.host ? result.auth : null);
    Object.assign(result, { auth, host: relative.host, hostname: relative.hostname, port: relative.port });
  } else if (to === '') {
    if (search !== null) Object.assign(result, { search, query });
    return;
  }
  const isAbsolute = replacesHost || to.startsWith('/') || Boolean(relative.host);
  const joined = isAbsolute ? to : from.slice(0, from.lastIndexOf('/') + 1) + to;
  const isRooted = joined.startsWith('/') || (!hostIsSegment && Boolean(result.host));
  Object.assign(result, {
    search,
    query,
    pathname: (joined && removeDotSegments(joined, isRooted, Boolean(result.host))) || null,
  });
  if (hostIsSegment) Object.assign(result, { auth: null, host: null, hostname: null, port: null });
}

/** @param {any} base @param {any} relative @returns {any} */
function resolveAgainst(base, relative) {
  const result = Object.assign(new Url(), base, { hash: relative.hash });
  if (relative.slashes && !relative.protocol) {
    Object.assign(result, relative, { protocol: base.protocol });
    if (isSlashed(result.protocol) && result.hostname) result.pathname ??= '/';
  } else if (relative.protocol && relative.protocol !== base.protocol) {
    switchProtocol(result, relative);
  } else {
    mergePaths(result, relative);
    result.slashes ||= relative.slashes;
  }
  result.path = (result.pathname ?? '') + (result.search ?? '') || null;
  result.href = result.format();
  return result;
}

module.exports = { resolveAgainst };

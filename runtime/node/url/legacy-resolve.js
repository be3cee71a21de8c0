// url.resolve: RFC 3986's merging, which here also works from a base that is only a path.
'use strict';

const { Url, isSlashed } = require('internal/url/legacy');

/** @param {any} url @param {boolean} startsWithHost @returns {string[]} The first is empty if the path is rooted. */
function segmentsOf({ host, pathname }, startsWithHost) {
  const segments = pathname ? pathname.split('/') : [];
  return startsWithHost && host ? [host, ...segments.slice(segments[0] === '' ? 1 : 0)] : segments;
}

/** @param {string[]} segments @param {boolean} stopsAtTop Otherwise a `..` that is left over is kept. */
function removeDotSegments(segments, stopsAtTop) {
  /** @type {string[]} */
  const kept = [];
  let above = 0;
  for (const segment of segments) {
    if (segment === '..' && kept.pop() === undefined) above++;
    else if (segment !== '.' && segment !== '..') kept.push(segment);
  }
  return stopsAtTop ? kept : [...new Array(above).fill('..'), ...kept];
}

/** @param {any} url @param {string | undefined} segment A host, perhaps after a user's name. */
function takeHostFrom(url, segment) {
  const [auth, host] = segment?.indexOf('@') > 0 ? segment.split('@') : [url.auth, segment];
  Object.assign(url, { auth, host, hostname: host });
}

/** @param {any} result A copy of the base. @param {any} relative */
function switchProtocol(result, relative) {
  if (!isSlashed(relative.protocol)) {
    Object.assign(result, relative);
    return;
  }
  let { host, pathname } = relative;
  if (!host && relative.protocol !== 'file:') {
    const [, first, rest] = /** @type {string[]} */ (/^\/*([^/]*)\/?([^]*)$/.exec(pathname ?? ''));
    [host, pathname] = [first, rest.startsWith('/') ? rest : `/${rest}`];
  }
  Object.assign(result, relative, {
    host: host || '',
    hostname: relative.hostname || host,
    pathname,
    slashes: result.slashes || relative.slashes,
  });
}

/** @param {any} result A copy of the base. @param {any} relative It has the same protocol, or none. */
function mergePaths(result, relative) {
  const { auth, host, hostname, port, pathname, search, query } = relative;
  // Outside the protocols of the web, as in mailto:, the host is only the first segment of the path.
  const hostIsSegment = Boolean(result.protocol) && !isSlashed(result.protocol);
  const keepsOwnHost = !hostIsSegment || !relative.protocol;
  const from = segmentsOf(result, hostIsSegment);
  const to = segmentsOf(relative, !keepsOwnHost);
  const isAbsolute = Boolean(host || pathname?.startsWith('/'));
  const stopsAtTop = Boolean(isAbsolute || result.pathname?.startsWith('/') || (result.host && pathname));

  if (hostIsSegment) Object.assign(result, { host: '', hostname: '', port: null });
  if (!keepsOwnHost) result.auth = null;
  if (isAbsolute && keepsOwnHost && host !== null) {
    Object.assign(result, { auth: host === result.host ? result.auth : null, host, hostname, port });
  }
  if (to.length > 0 || isAbsolute || search !== null) Object.assign(result, { search, query });
  if (to.length === 0 && !isAbsolute && search !== null) {
    if (hostIsSegment) takeHostFrom(result, from[0]);
    return;
  }

  const joined = isAbsolute ? to : to.length > 0 ? [...from.slice(0, -1), ...to] : from;
  result.pathname = null;
  if (joined.length === 0) return;
  const last = joined.at(-1);
  const namesFolder =
    last === '' || ((last === '.' || last === '..') && (result.host || (keepsOwnHost && host) || joined.length > 1));
  const mustBeRooted = stopsAtTop && (!hostIsSegment || from[0] === '' || to[0] === '');
  const segments = removeDotSegments(joined, stopsAtTop);
  if (mustBeRooted && segments[0] !== '') segments.unshift('');
  if (namesFolder && (segments.length < 2 || segments.at(-1) !== '')) segments.push('');
  const isRooted = segments[0] === '';
  if (hostIsSegment) takeHostFrom(result, isRooted ? '' : (segments.shift() ?? ''));
  if (segments.length > 0) result.pathname = (result.host && !isRooted ? '/' : '') + segments.join('/');
  result.auth = auth || result.auth;
  result.slashes ||= relative.slashes;
}

/** @param {any} base @param {any} relative @returns {any} */
function resolveAgainst(base, relative) {
  const result = Object.assign(new Url(), base, { hash: relative.hash });
  if (relative.slashes && !relative.protocol) {
    Object.assign(result, relative, { protocol: base.protocol });
    if (isSlashed(result.protocol) && result.hostname) result.pathname ??= '/';
  } else if (relative.protocol && relative.protocol !== base.protocol) {
    switchProtocol(result, relative);
  } else if (relative.href !== '') {
    mergePaths(result, relative);
  }
  result.path = (result.pathname ?? '') + (result.search ?? '') || null;
  result.href = result.format();
  return result;
}

module.exports = { resolveAgainst };

// util.debuglog: logging that NODE_DEBUG switches on.
'use strict';

const { wantsColor } = require('internal/console/color-support');
const { formatList } = require('internal/inspect/format');

/** @param {string} section In capitals. */
function isSelected(section) {
  const patterns = process.env.NODE_DEBUG?.toUpperCase().split(',') ?? [];
  return patterns.some((/** @type {string} */ pattern) =>
    new RegExp(
      `^${pattern
        .split('*')
        .map(/** @type {any} */ (RegExp).escape)
        .join('.*')}$`,
    ).test(section),
  );
}

/** @param {string} name @param {(log: Function) => void} [onFirstUse] */
function debuglog(name, onFirstUse) {
  const section = name.toUpperCase();
  /** @type {boolean | undefined} */
  let enabled;
  const isEnabled = () => {
    if (enabled !== undefined) return enabled;
    enabled = isSelected(section);
    if (enabled && /^HTTP2?$/.test(section)) {
      const risk = 'can expose sensitive data (such as passwords, tokens and authentication headers) in the resulting log.';
      process.emitWarning(`Setting the NODE_DEBUG environment variable to '${section.toLowerCase()}' ${risk}`);
    }
    return enabled;
  };
  /** @param {...unknown} args */
  const logger = (...args) => {
    const notify = onFirstUse;
    onFirstUse = undefined;
    if (typeof notify === 'function') notify(logger);
    if (!isEnabled()) return;
    const options = { colors: wantsColor(process.stderr) };
    process.stderr.write(`${section} ${formatList(options, [process.pid])}: ${formatList(options, args)}\n`);
  };
  return Object.defineProperty(logger, 'enabled', { get: isEnabled, enumerable: true, configurable: true });
}

module.exports = debuglog;

// process.dlopen.
'use strict';

const { codedError } = require('internal/base/errors');

const RTLD_LAZY = 1;

/** @param {{exports: unknown}} module @param {string} filename @param {number} flags @returns {void} */
function dlopen(module, filename, flags = RTLD_LAZY) {
  if (module === undefined || filename === undefined) {
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'process.dlopen needs at least 2 arguments');
  }
  const path = `${filename}`;
  const exports = $toObject(module.exports);
  const { hooks, natives } = require('internal/addon/hooks');
  const made = natives.load(hooks, path, path, require('internal/url/file-url').pathToFileHref(path), flags | 0, exports);
  if (made !== exports) module.exports = made;
}

module.exports = dlopen;

// The source text of the call that failed, for assert.ok's message.
'use strict';

const { callSitesBelow } = require('internal/util/call-sites');

/** Up to the parenthesis that closes the first one, or the whole line. @param {string} line */
function upToCallEnd(line) {
  let depth = 0;
  for (const { 0: token, index } of line.matchAll(/(["'`])(?:\\.|(?!\1).)*\1|[()]/g)) {
    if (token === '(') depth++;
    else if (token === ')' && --depth === 0) return line.slice(0, index + 1);
  }
  return line;
}

/** @param {Function} callee @returns {string | undefined} */
function callText(callee) {
  const [site] = callSitesBelow(callee, 1);
  const file = site?.getFileName();
  const fs = require('fs');
  const path = file?.startsWith('file:') ? require('internal/url/file-url').fileURLToPath(file) : file;
  if (!path?.startsWith('/') || !fs.existsSync(path)) return undefined;
  const line = fs.readFileSync(path, 'utf8').split(/\r?\n/)[site.getLineNumber() - 1] ?? '';
  // The position is that of the method's name; the object comes before it.
  let start = site.getColumnNumber() - 1;
  while (start > 0 && /[\w$.\x80-\uffff]/.test(line[start - 1] ?? '')) start--;
  return upToCallEnd(line.slice(start)) || undefined;
}

module.exports = { callText };

// Telling the jsnap command that a program needs what jsrun lacks, so that it can give the program to Node.
'use strict';

const MAX_CAUSES = 8;

/** An error that the program caught never gets here. @param {any} error */
function noteFatalError(error) {
  // Reading the descriptors runs none of the program's getters.
  /** @param {string} key */
  const field = (key) => Object.getOwnPropertyDescriptor(error, key)?.value;
  for (let depth = 0; depth < MAX_CAUSES && Error.isError(error); depth++, error = field('cause')) {
    if (field('code') === 'ERR_NOT_IMPLEMENTED') return $system.noteDeathOfMissing(`${field('message')}`);
  }
  return undefined;
}

/**
 * An import at the start of a line, with no indentation, is taken for one that the program cannot do without.
 * @param {string} filename The entry's.
 */
function foreseeNeeds(filename) {
  const { builtinName, isUnsupported } = require('internal/module/builtins');
  const text = require('internal/module/files').readIfPresent(filename) ?? '';
  const imports = /^(?:import (?:[^'"\n]{1,200} from )?|(?:const|let|var) [^=\n]{1,200}= require\()['"]([\w:/]+)['"]/gm;
  for (let found = imports.exec(text); found !== null; found = imports.exec(text)) {
    const name = builtinName(found[1]);
    if (name !== undefined && isUnsupported(name)) $system.foreseeMissing(`node:${name} is not implemented in jsrun`);
  }
}

module.exports = { foreseeNeeds, noteFatalError };

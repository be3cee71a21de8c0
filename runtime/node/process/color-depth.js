// How many bits of colour a terminal shows, judged by the environment.
'use strict';

const [NONE, BASIC, PALETTE, FULL] = [1, 4, 8, 24];
/** @type {Record<string, number>} */
const FORCED = { '': BASIC, true: BASIC, 1: BASIC, 2: PALETTE, 3: FULL };
const BASIC_TERMINALS = /ansi|color|linux|direct|^(con\d*x\d|rxvt|screen|xterm|vt100|vt220)/;
const BASIC_NAMES = 'cons25 console cygwin dtterm eterm gnome hurd jfbterm konsole kterm mlterm putty st'.split(' ');

/** @param {Record<string, string | undefined>} env @returns {number} */
function colorDepth(env = process.env) {
  const { FORCE_COLOR: forced, TERM: term = '' } = env;
  if (forced !== undefined) return Object.hasOwn(FORCED, forced) ? FORCED[forced] : NONE;
  if (env.NODE_DISABLE_COLORS || env.NO_COLOR || term === 'dumb') return NONE;
  if (env.TMUX) return FULL;
  if ('TF_BUILD' in env && 'AGENT_NAME' in env) return BASIC;
  if ('CI' in env) {
    if (['GITHUB_ACTIONS', 'GITEA_ACTIONS', 'CIRCLECI'].some((name) => name in env)) return FULL;
    return ['APPVEYOR', 'BUILDKITE', 'DRONE', 'GITLAB_CI', 'TRAVIS'].some((name) => name in env) ? PALETTE : NONE;
  }
  if (['iTerm.app', 'HyperTerm', 'MacTerm'].includes(env.TERM_PROGRAM ?? '')) return FULL;
  if (env.TERM_PROGRAM === 'Apple_Terminal') return PALETTE;
  if (env.COLORTERM === 'truecolor' || env.COLORTERM === '24bit' || /truecolor/.test(term)) return FULL;
  if (term.startsWith('xterm-256')) return PALETTE;
  if (['mosh', 'rxvt-unicode-24bit', 'terminator', 'xterm-kitty'].includes(term)) return FULL;
  const name = term.toLowerCase();
  return BASIC_TERMINALS.test(name) || BASIC_NAMES.includes(name) || env.COLORTERM ? BASIC : NONE;
}

module.exports = { colorDepth };

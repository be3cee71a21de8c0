// Normalisation, graphemes and the widths of characters.
import { CodePointMapData8, EastAsianWidth } from 'icu';
import { CodePointMap, derived, rangesOf, table } from './data.mjs';

/** As GraphemeClass in runtime/base/text-tables.h. A later one overrides an earlier one. */
const GRAPHEME_CLASSES = [
  ...'CR LF Control Prepend SpacingMark Regional_Indicator L V T LV LVT Extend'
    .split(' ')
    .map((name) => `Grapheme_Cluster_Break/${name}`),
  'Indic_Conjunct_Break/Extend',
  'Indic_Conjunct_Break/Linker',
  'Grapheme_Cluster_Break/ZWJ',
  'Indic_Conjunct_Break/Consonant',
  'Binary_Property/Extended_Pictographic',
];

const COMPATIBILITY_TYPES = `Circle Compat Final Font Fraction Initial Isolated Medial Narrow Nobreak Small Square Sub
  Super Vertical Wide`.split(/\s+/);

/** @param {number} c */
const isSyllable = (c) => c >= 0xac00 && c <= 0xd7a3;

async function normalizationTables() {
  // The other package has neither these classes nor the widths; ICU4X has them.
  const classData = CodePointMapData8.createCanonicalCombiningClass();
  const classes = CodePointMap.of((c) => classData.get(c));
  /** @type {Map<number, number[]>} */
  const canonical = await derived('Decomposition_Mapping/Canonical/code-points');
  const all = new Map(canonical);
  for (const type of COMPATIBILITY_TYPES) {
    for (const [c, parts] of await derived(`Decomposition_Mapping/${type}/code-points`)) all.set(c, parts);
  }
  /** @type {number[]} */
  const pool = [];
  const rows = [...all]
    .filter(([c]) => !isSyllable(c))
    .sort(([a], [b]) => a - b)
    .map(([c, parts]) => [c, pool.push(...parts) - parts.length, parts.length, canonical.has(c)]);
  const excluded = new Set(await derived('Binary_Property/Full_Composition_Exclusion/code-points'));
  const compositions = [...canonical]
    .filter(([c]) => !excluded.has(c))
    .map(([c, parts]) => [...parts, c])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);

  const seconds = new Set(compositions.map(([, second]) => second));
  /** @param {number} c @returns {boolean} */
  const joinsBackward = (c) => seconds.has(c) || (canonical.get(c)?.slice(0, 1).some(joinsBackward) ?? false);
  /** @param {number} c @returns {boolean} */
  const hasCompatibleForm = (c) => canonical.get(c)?.some(hasCompatibleForm) ?? all.has(c);
  const candidates = [...all.keys(), ...seconds];
  /** @param {string} form @param {(c: number) => boolean} fails */
  const unstable = (form, fails) => {
    const map = CodePointMap.of((c) => classes.values[c] !== 0);
    for (const c of candidates.filter(fails)) map.values[c] = 1;
    return table('Range', `unstableIn${form}`, map.ranges());
  };
  return [
    table('ValueRange', 'combiningClasses', classes.runs()),
    table('Decomposition', 'decompositions', rows),
    table('char32_t', 'decompositionParts', pool),
    table('Composition', 'compositions', compositions.filter(([, , c]) => !isSyllable(c))),
    unstable('NFC', (c) => excluded.has(c) || joinsBackward(c)),
    unstable('NFD', (c) => canonical.has(c)),
    unstable('NFKC', (c) => excluded.has(c) || joinsBackward(c) || hasCompatibleForm(c)),
    unstable('NFKD', (c) => all.has(c)),
  ];
}

/** As Node counts them: what is wide is so even if it is a mark. */
async function columns() {
  const widths = new CodePointMap().set([[0, 0x10ffff]], 1);
  for (const category of ['Control', 'Format', 'Enclosing_Mark', 'Nonspacing_Mark']) {
    widths.set(await rangesOf(`General_Category/${category}`), 0);
  }
  const softHyphen = 0xad;
  widths.values[softHyphen] = 1;
  const widthData = CodePointMapData8.createEastAsianWidth();
  const wide = [EastAsianWidth.Wide, EastAsianWidth.Fullwidth].map((width) => width.toIntegerValue());
  widths.values = widths.values.map((width, c) => (wide.includes(widthData.get(c)) ? 2 : width));
  return widths.set(await rangesOf('Binary_Property/Emoji_Presentation'), 2).runs(1);
}

export async function textTables() {
  const graphemes = new CodePointMap();
  for (const [index, path] of GRAPHEME_CLASSES.entries()) graphemes.set(await rangesOf(path), index + 1);
  return [
    ...(await normalizationTables()),
    table('ValueRange', 'graphemeClasses', graphemes.runs()),
    table('ValueRange', 'unusualWidths', await columns()),
  ];
}

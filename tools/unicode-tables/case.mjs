// Upper and lower case, and which characters are equal when case is ignored.
import { derived, rangesOf, table } from './data.mjs';

/** @param {Map<number, number>} map */
const sortedRows = (map) => [...map].sort(([a], [b]) => a - b);

/** Each code point that changes, with the code units that it becomes. @param {string} name */
async function fullMappings(name) {
  /** @type {Map<number, number | number[]>} */
  const mappings = new Map([
    ...(await derived(`Simple_Case_Mapping/${name}/code-points`)),
    ...(await derived(`Special_Casing/${name}/code-points`)),
  ]);
  return [...mappings]
    .map(([from, to]) => ({ from, text: String.fromCodePoint(...[to].flat()) }))
    .filter(({ from, text }) => text !== String.fromCodePoint(from))
    .sort((a, b) => a.from - b.from)
    .map(({ from, text }) => ({ from, units: text.split('').map((unit) => unit.charCodeAt(0)) }));
}

/** Joins the characters that have one canonical form in a ring. @param {number[][]} pairs */
function links(pairs) {
  const next = new Map();
  for (const [c, canonical] of pairs) {
    next.set(c, next.get(canonical) ?? canonical);
    next.set(canonical, c);
  }
  return sortedRows(next);
}

export async function caseTables() {
  const lower = await fullMappings('Lowercase');
  const upper = await fullMappings('Uppercase');
  const folding = [...(await derived('Case_Folding/C/code-points')), ...(await derived('Case_Folding/S/code-points'))];
  // The specification's Canonicalize for a regexp without the u or v flag.
  const upperCasing = upper.filter(({ from, units }) => units.length === 1 && (from < 0x80 || units[0] >= 0x80));
  return [
    table('Range', 'casedRanges', await rangesOf('Binary_Property/Cased')),
    table('Range', 'caseIgnorableRanges', await rangesOf('Binary_Property/Case_Ignorable')),
    table('CaseLink', 'foldingLinks', links(folding)),
    table('CaseLink', 'upperCasingLinks', links(upperCasing.map(({ from, units }) => [from, units[0]]))),
    table('CaseMapping', 'lowerCaseMappings', lower.map(({ from, units }) => [from, units])),
    table('CaseMapping', 'upperCaseMappings', upper.map(({ from, units }) => [from, units])),
  ];
}

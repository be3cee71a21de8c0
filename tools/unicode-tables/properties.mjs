// The properties of \p{...}, under each of their names, and those of identifiers.
import { createRequire } from 'node:module';
import { CodePointMap, derived, rangesOf, table } from './data.mjs';

const require = createRequire(import.meta.url);
/** From each alias that ECMAScript allows to the long name. @type {Map<string, string>} */
const PROPERTY_ALIASES = require('unicode-property-aliases-ecmascript');
/** @type {Map<string, Map<string, string>>} */
const VALUE_ALIASES = require('unicode-property-value-aliases-ecmascript');
const OF_STRINGS = `Basic_Emoji Emoji_Keycap_Sequence RGI_Emoji_Modifier_Sequence RGI_Emoji_Flag_Sequence
  RGI_Emoji_Tag_Sequence RGI_Emoji_ZWJ_Sequence RGI_Emoji`.split(/\s+/);

export async function propertyTables() {
  /** @type {Map<string, number[]>} */
  const rows = new Map();
  /** @type {number[][]} */
  const allRanges = [];
  /** @type {number[]} */
  const allStrings = [];
  /** Many scripts are the same as their extensions. */
  const places = new Map();
  /** @param {string[]} names @param {number[][]} ranges @param {number[]} strings */
  const add = (names, ranges, strings = []) => {
    const key = `${ranges};${strings}`;
    if (!places.has(key)) {
      places.set(key, [allRanges.push(...ranges) - ranges.length, ranges.length, allStrings.push(...strings) - strings.length, strings.length]);
    }
    for (const name of names) rows.set(name, places.get(key));
  };

  for (const name of ['ASCII', 'Any', 'Assigned']) add([name], await rangesOf(`Binary_Property/${name}`));
  for (const [alias, name] of PROPERTY_ALIASES) {
    const values = VALUE_ALIASES.get(name);
    if (values === undefined) add([alias, name], await rangesOf(`Binary_Property/${name}`));
    for (const [valueAlias, value] of values ?? []) {
      // No character has this script, and ECMAScript leaves it out.
      if (value === 'Katakana_Or_Hiragana') continue;
      add([`${alias}=${valueAlias}`, `${alias}=${value}`], await rangesOf(`${name}/${value}`));
    }
  }
  for (const name of OF_STRINGS) {
    /** @type {string[]} */
    const texts = await derived(`Sequence_Property/${name}/index`);
    const members = texts.map((text) => Array.from(text, (char) => Number(char.codePointAt(0))));
    const single = new CodePointMap().set(members.flatMap(([c, next]) => (next === undefined ? [[c, c]] : [])), 1);
    add([name], single.ranges(), members.flatMap((member) => (member.length > 1 ? [...member, 0] : [])));
  }

  const sorted = [...rows].sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    table('PropertyRow', 'propertyRows', sorted.map(([name, fields]) => [name, ...fields])),
    table('Range', 'propertyRanges', allRanges),
    table('char32_t', 'propertyStrings', allStrings),
    table('Range', 'idStartRanges', await rangesOf('Binary_Property/ID_Start')),
    table('Range', 'idContinueRanges', await rangesOf('Binary_Property/ID_Continue')),
  ];
}

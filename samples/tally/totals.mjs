/** @typedef {{group: string, rows: number, sum: number}} Total */

/** @param {string[]} header @param {string} name */
function columnOf(header, name) {
  if (!header.includes(name)) throw new Error(`no column is named ${name}; there are ${header.join(', ')}`);
  return header.indexOf(name);
}

/**
 * The largest sum comes first.
 * @param {string[][]} records The header, then the rows.
 * @param {string} groupName
 * @param {string} valueName
 */
export function totalsBy([header = [], ...rows], groupName, valueName) {
  const groupColumn = columnOf(header, groupName);
  const valueColumn = columnOf(header, valueName);
  /** @type {Map<string, Total>} */
  const totals = new Map();
  for (const row of rows) {
    const value = Number(row[valueColumn]);
    if (Number.isNaN(value)) throw new Error(`${valueName} holds "${row[valueColumn]}", which is not a number`);
    const total = totals.get(row[groupColumn]) ?? { group: row[groupColumn], rows: 0, sum: 0 };
    total.rows++;
    total.sum += value;
    totals.set(total.group, total);
  }
  return [...totals.values()].sort((left, right) => right.sum - left.sum);
}

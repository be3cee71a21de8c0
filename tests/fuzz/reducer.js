// Shrinks generated functions while they still show a fault.
'use strict';

const indentOf = (line) => line.search(/\S|$/);

/** The end of the statement that starts at `start`: its deeper lines, and those that continue or close it. */
function statementEnd(lines, start) {
  const indent = indentOf(lines[start]);
  let end = start + 1;
  while (end < lines.length && (indentOf(lines[end]) > indent || indentOf(lines[end - 1]) > indent)) end++;
  return end;
}

function* simplerLines(lines, start) {
  const end = statementEnd(lines, start);
  const replacedBy = (middle) => [...lines.slice(0, start), ...middle, ...lines.slice(end)];
  yield replacedBy([]);
  const body = lines.slice(start, end).filter((line) => indentOf(line) > indentOf(lines[start]));
  if (body.length > 0) yield replacedBy(body.map((line) => line.slice(2)));
  for (const { 0: group, index } of lines[start].matchAll(/(?<![\w\])])\([^()]*\)/g)) {
    const simpler = `${lines[start].slice(0, index)}n0${lines[start].slice(index + group.length)}`;
    yield replacedBy([simpler, ...lines.slice(start + 1, end)]);
  }
}

/** `stillFails` must be false for text that is no valid program. */
async function reduce(text, stillFails) {
  let lines = text.split('\n');
  for (let shrank = true; shrank; ) {
    shrank = false;
    for (let start = lines.length - 2; start >= 0; start--) {
      for (const candidate of simplerLines(lines, start)) {
        if (!(await stillFails(candidate.join('\n')))) continue;
        lines = candidate;
        shrank = true;
        break;
      }
    }
  }
  return lines.join('\n');
}

module.exports = { reduce };

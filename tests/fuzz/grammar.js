// The programs that the fuzzer writes. `<name>` stands for any production of that rule. The first production of a rule
// is the one taken at the depth limit. Variables mostly hold what their names say, so that the optimizer speculates,
// until the wild inputs of fixtures/prelude.js prove it wrong. Nothing here may depend on what the language leaves open.
'use strict';

const words = (text) => text.trim().split(/\s+/);
const lines = (text) => text.trim().split(/\s*\n\s*/);

const leaves = {
  n: words('n0 n1 n2 n3'),
  s: words('s0 s1'),
  o: words('o0 o1'),
  a: words('a0 a1'),
  v: words('v0 v1'),
  key: words('x y z w'),
  small: words('0 1 2 3 4 7'),
  edge: words(`0 (-0) 1 (-1) 2 31 32 33 255 256 65535 65536 0.5 (-1.5) 1073741823 1073741824 2147483647 2147483648
    (-2147483648) 4294967295 4294967296 9007199254740991 (-9007199254740992) 1e21 5e-324 NaN Infinity (-Infinity)`),
  text: ["''", "'a'", "'x'", "'abc'", "'0'", "'-0'", "'12'", "'1e3'", "' '", "'length'", "'\\u00e9'", "'\\u{1f600}'"],
  arithmetic: words('+ + - - * * / %'),
  bitwise: words('& | ^ << >> >>>'),
  relation: words('< <= > >= === !== == !='),
  rounding: words('abs floor ceil round trunc sign sqrt fround clz32'),
  typed: words('int8 uint8Clamped int32 uint32 float32 float64'),
  type: words("'number' 'string' 'object' 'undefined' 'function' 'boolean'"),
  class: words('Point Point3 Array Object'),
  regexp: words('/a+/ /(\\d)(\\d)?/ /^x|c$/i /\\s*/g /[^a-c]/gu'),
};

const expressions = {
  number: lines(`
    <n>
    <n>
    <n>
    <n>
    i
    <small>
    <edge>
    (<number> <arithmetic> <number>)
    (<number> <arithmetic> <number>)
    (<number> <arithmetic> <edge>)
    (<number> <bitwise> <number>)
    (<number> <bitwise> <edge>)
    ((<number> <arithmetic> <number>) | 0)
    (- <number>)
    (~<number>)
    (+<any>)
    (<n>++)
    (--<n>)
    (<condition> ? <number> : <number>)
    Math.<rounding>(<number>)
    Math.min(<number>, <number>)
    Math.max(<number>, <number>)
    Math.max(...<a>)
    Math.imul(<number>, <number>)
    Math.expm1(<number> * 0)
    (1 / <number>)
    <o>.<key>
    <o>.x
    <o>.sum()
    <a>[<index>]
    <a>.length
    <a>.indexOf(<number>)
    <a>.lastIndexOf(<number>)
    <a>.reduce((sum, n3) => sum + <number>, 0)
    <a>.findIndex((n3) => <condition>)
    <typed>[<index>]
    <string>.length
    <string>.charCodeAt(<index>)
    <string>.indexOf(<string>, <index>)
    <string>.lastIndexOf(<string>)
    parseInt(<string>)
    shared
    last(<number>, ...<a>)
    argumentAt(<index>, <number>, <number>)
    ((n3) => <number>)(<number>)
    <call>`),
  index: lines(`
    i
    <small>
    (<number> & 3)
    (<number> % 5)
    (i - 1)
    (i + 1)
    (<a>.length - 1)
    Math.min(<number>, 9)
    Math.min(<number> >>> 0, 4)
    (+<condition>)`),
  condition: lines(`
    (<n> <relation> <n>)
    (<number> <relation> <number>)
    (<number> <relation> <edge>)
    (<string> <relation> <string>)
    (<any> <relation> <any>)
    (<any> == null)
    (!<any>)
    (!<number>)
    (<condition> && <condition>)
    (<condition> || <condition>)
    (typeof <any> === <type>)
    (<any> instanceof <class>)
    ('<key>' in <o>)
    (<index> in <a>)
    Object.is(<number>, <edge>)
    Object.is(<number>, -0)
    Object.hasOwn(<o>, <string>)
    Number.isInteger(<number>)
    Number.isNaN(<number>)
    Array.isArray(<any>)
    <a>.includes(<number>)
    <a>.some((n3) => <condition>)
    <string>.startsWith(<string>)
    <regexp>.test(<string>)
    table.has(<any>)`),
  string: lines(`
    <s>
    <s>
    <text>
    key
    (<string> + <text>)
    (<s> + <small>)
    ('' + <number>).slice(0, 30)
    \`\${<any>}:\${<n>}\`.slice(0, 30)
    (typeof <any>)
    <string>.charAt(<index>)
    <string>[<index>]
    <string>.slice(<index>, <number>)
    <string>.substring(<number>, <index>)
    <string>.toUpperCase()
    <string>.replace(<regexp>, '-').slice(0, 30)
    String.fromCharCode(<number>)
    <a>.join().slice(0, 30)`),
  object: lines(`
    <o>
    <o>
    ({ x: <number>, y: <number>, sum })
    ({ y: <number>, x: <any>, sum })
    ({ ...<o>, <key>: <number> })
    ({ __proto__: <o>, <key>: <number> })
    ({ get x() { return <number>; }, set x(n3) { <n> = n3; }, sum })
    new Point(<number>, <number>)
    new Point3(<number>, <number>, <any>)
    Object.assign(new Point(1, 2), <o>)`),
  array: lines(`
    <a>
    <a>
    [<number>, <number>, <number>]
    [<number>, , <number>]
    [...<a>, <number>].slice(-6)
    new Array(<small>)
    <a>.slice(<index>)
    <a>.map((n3) => <number>)
    <a>.filter((n3) => <condition>)
    Object.keys(<o>)
    Object.values(<o>)`),
  any: lines(`
    <v>
    <v>
    <number>
    <number>
    <string>
    <condition>
    <object>
    <array>
    null
    undefined
    <o>[<string>]
    <v>?.<key>
    (<any> ?? <any>)
    (<any> || <any>)
    (<any> && <any>)
    (<condition> ? <any> : <any>)
    table.get(<any>)
    ({ valueOf() { <effect>; return <number>; } })`),
  effect: lines(`
    <n> = <number>
    <n> = <number>
    <n> = <number>
    <n> <arithmetic>= <number>
    <n> <bitwise>= <number>
    <s> = <string>
    <o> = <object>
    <a> = <array>
    <v> = <any>
    <o>.<key> = <number>
    <o>.<key> = <any>
    <o>.x += <number>
    <o>[key] = <number>
    delete <o>.<key>
    <a>[<index>] = <number>
    <a>[<index>] = <any>
    <a>.length < 12 && <a>.push(<number>)
    <v> = <a>.pop()
    <a>.length = <small>
    <typed>[<index>] = <number>
    [<n>, <n> = <number>] = <array>
    ({ x: <n>, <key>: <v> = <any> } = <object>)
    shared = <number>
    table.set(<any>, <number>)
    note(<any>)
    note(<number>)
    note(<condition>)
    disturb(<o>, <a>)`),
};

// `<block>` is a few statements. In `<loop>`, they may also break or continue.
const statements = [
  '<effect>;',
  'if (<condition>) {<block>}',
  'if (<condition>) {<block>} else {<block>}',
  'if (<condition>) return <any>;',
  'if (<condition> && <condition>) throw <number>;',
  'for (let i = 0; i < <small>; i++) {<loop>}',
  'for (let i = 0; i < <a>.length && i < 6; i++) {<loop>}',
  'for (let i = <small>; i >= -1; i -= 2) {<loop>}',
  'for (let big = 2147483645; big < 2147483649; big++) { <n> = big;<loop>}',
  'for (const key in <o>) { note(<o>[key]);<loop>}',
  'for (const key in <a>) { note(key);<loop>}',
  'for (n3 of <array>) {<loop>}',
  'for (n3 of steps(<number>)) {<loop>}',
  'for (<v> of (function* () { <n> = yield <number>; try { yield <any>; } finally { <effect>; } })()) {<loop>}',
  '<a>.forEach((n3, i) => {<block>});',
  'try {<block>} catch (error) { note(error);<block>}',
  'try {<block>} finally {<block>}',
  'switch (<index>) { case 0:<block>case 1: case <small>:<block>break; default:<block>}',
  'later(async () => { <n> = await <number>; note(<any>); });',
];

module.exports = { leaves, expressions, statements };

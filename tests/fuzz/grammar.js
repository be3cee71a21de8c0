// The programs that the fuzzer writes. `<name>` stands for any production of that rule. The first production of a rule
// is the one taken at the depth limit. Variables mostly hold what their names say, so that the optimizer speculates,
// until the wild inputs of fixtures/driver.js prove it wrong. Nothing here may depend on what the language leaves open.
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
  second: ['new Point(n0, 2)', '{ x: n1, y: 1, sum }', 'twin.object', 'twin.object'],
  list: ['[n1, 2, 3]', 'twin.array'],
  divisor: words('2 3 4 5'),
  wide: words('0 (-1) 2147483647 4294967295 1099511627777 281474976710656 (-281474976710655) 9007199254740991'),
  factor: words('3 65537 4194304 1103515245 2147483647'),
  shift: words('0 1 28 29 30 31'),
  nearlimit: words('2147483640 2147483644 2147483645 2147483646 2147483647 (-2147483647) (-2147483648)'),
  text: ["''", "'a'", "'x'", "'abc'", "'0'", "'-0'", "'12'", "'1e3'", "' '", "'length'", "'\\u00e9'", "'\\u{1f600}'"],
  arithmetic: words('+ + - - * * / %'),
  bitwise: words('& | ^ << >> >>>'),
  relation: words('< <= > >= === !== == !='),
  rounding: words('abs floor ceil round trunc sign sqrt fround clz32'),
  zero: words('0 (-0) NaN 1 (-1) Infinity'),
  typed: words('int8 uint8Clamped int32 uint32 float32 float64'),
  type: words("'number' 'string' 'object' 'undefined' 'function' 'boolean'"),
  class: words('Point Point3 Tagged Pair Array Object'),
  big: words(`0n 1n (-1n) 7n 255n 0x7fffffffffffffffn 0x8000000000000000n 0xffffffffffffffffn 0x10000000000000000n
    (-0x8000000000000000n) (-0x10000000000000001n) 0x9e3779b97f4a7c15n`),
  bigshift: words('0n 1n 13n 63n 64n (-1n)'),
  width: words('1 8 32 63 64 64 65'),
  viewed: words('Int8 Uint8 Int16 Uint16 Int32 Uint32'),
  recursion: words('0 1 2 3 4 5 6 7 8 9 10 11'),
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
    ((<term> + <term> - <term>) <bitwise> <small>)
    ((<bounded> <arithmetic> <bounded>) <bitwise> <small>)
    (((<n> | 0) * <factor>) | 0)
    ((sum) => (sum | 0) + sum)(<bounded> + <nearlimit>)
    relatives[<index> & 7].x
    relatives[<index> & 7].scale(<n>).y
    ((one) => one.x + one.y)(relatives[(i + <n>) & 7])
    crowd[(i + <n>) & 7].x
    crowd[<index> & 7].<key>
    crowd.reduce((sum, one) => sum + (one.x ?? 0), <n>)
    tuning[knob]
    heir.rank()
    Number(BigInt(<bounded> | 0) >> <bigshift>)
    Number(BigInt.asIntN(<width>, <bigint>) & BigInt(<bounded> | 0))
    fixed.<key>
    sealed.<key>
    ((flag) => (flag ? <o> : kept).x + (flag ? <n> : <small>))(<condition>)
    ((one, other) => (one < other ? <n> : <edge>) - (one < other ? 1 : <n>))(<bounded>, <bounded>)
    ((pattern) => (pattern.test(<string>), pattern.lastIndex))(<regexp>)
    (- <number>)
    <merged>.x
    ((point) => point.x + (point.y = <n>) + point.y)(<merged>)
    (<condition> ? twice : halve)(<number>)
    (<condition> ? sum : <o>.sum).call(<o>)
    (<condition> ? twice : <condition> ? last : halve).bind(<o>)(<number>)
    halve.bind(null, <n>)(<number>)
    sum.bind(<o>)()
    ((bound) => (<effect>, bound(<n>)))(last.bind(<o>, <number>))
    Reflect.apply(<condition> ? last : halve, <o>, [<number>, <n>])
    <o>['s' + (<condition> ? 'um' : 'cale')](1).x
    <signed>
    <signed>
    <bounded>
    (<bounded> <arithmetic> <bounded>)
    <object>.sum()
    <o>.scale(<number>).x
    operations[<index> & 3](<number>, <n>)
    (<condition> ? Math.min : last)(<number>, <n>)
    kept.<key>
    settings.gain
    base.<key>
    (~<number>)
    (+<any>)
    (<n>++)
    (--<n>)
    (<condition> ? <number> : <number>)
    Math.<rounding>(<number>)
    Math.min(<number>, <number>)
    Math.max(<number>, <number>)
    Math.max(...<a>)
    Math.min(<number>, <signed>, <number>)
    Math.max(<bounded>, <number>, <small>, <n>)
    Number(<bigint>)
    (view.set<viewed>(<small>, <number>, <order>), view.get<viewed>(<index>, <order>))
    (view.setFloat64(<small>, <signed> || 0.1, <order>), view.getFloat32(<index>, <order>))
    (view.setFloat32(<index>, <signed> || -0, <order>), view.getFloat64(<small>, <order>))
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
    ['x', 'abc', '12'].indexOf(<string>)
    <a>.indexOf(<any>)
    <a>.reduce((sum, n3) => sum + <number>, 0)
    <a>.findIndex((n3) => <condition>)
    <typed>[<index>]
    <typed>.byteLength
    <typed>.subarray(<small>).byteOffset
    ((list) => (list.length = <bounded> & 3, list.length + list[1]))([<n>, 2, 3])
    ((map, it = map.values()) => (it.next(), map.set(9, 0).set(2, <n>), it.next().value))(new Map([[1, 1], [2, 2], [3, 3], [4, 4]]))
    ((set, it = set.values()) => (it.next(), <condition> ? set.add(<n>) : set.delete(2), it.next().value ?? -1))(new Set(<condition> ? [1] : [1, 2]))
    <string>.length
    <string>.charCodeAt(<index>)
    <string>.indexOf(<string>, <index>)
    <string>.lastIndexOf(<string>)
    parseInt(<string>)
    shared
    last(<number>, ...<a>)
    argumentAt(<index>, <number>, <number>)
    (function (first, at) { first += 1; return arguments[at]; })(<n>, <index>, <number>)
    ((n3) => <number>)(<number>)
    <call>`),
  // Mostly integers, and often too wide for an int32.
  term: lines(`
    <n>
    wides[i & 3]
    wides[<n> & 3]
    (wides[i & 3] = <wide> + <n>, wides[i & 3])
    (<term> + <term>)
    (<n> >>> 0)`),
  // Allocations that meet.
  merged: lines(`
    (<condition> ? { x: <n>, y: 1 } : { x: <number>, y: <n> })
    (<condition> ? { x: <n>, y: 1 } : { y: <n>, x: 2 })
    (<condition> ? new Point(<n>, 1) : <merged>)
    ((one) => { const either = <condition> ? one : { x: 1, y: 2 }; either.x = <n>; note(one.x); return either; })({ x: 0, y: <n> })`),
  // Often -0 or NaN.
  signed: lines(`
    <n>
    (- <n>)
    (<n> * <zero>)
    (<bounded> * <bounded>)
    (<bounded> % <bounded>)
    (<bounded> / <bounded>)
    (<signed> <arithmetic> <signed>)
    (<condition> ? <zero> : <signed>)
    Math.<rounding>(<signed>)
    Math.<rounding>(<n> / -4)
    Math.min(<signed>, <zero>)
    Math.max(<zero>, <signed>)
    (float64[i & 3] = <signed>, float64[i & 3])
    (float32[1] = <signed>, float32[1])`),
  // Integers whose range the optimizer can tell, and which reach the ends of it.
  bounded: lines(`
    (<n> | 0)
    i
    (- i)
    (<n> & <small>)
    ((<n> & 3) - <small>)
    (<n> >> <shift>)
    (<n> >>> <shift>)
    (<bounded> % <small>)
    (<n> % <divisor>)
    (<bounded> <arithmetic> <bounded>)
    (<bounded> <bitwise> <bounded>)
    (<bounded> + <nearlimit>)
    (<condition> ? <bounded> : <small>)
    Math.abs(<bounded>)
    Math.clz32(<n>)
    Math.min(<bounded>, <small>)
    Math.max(<bounded>, <bounded>)
    <a>.length
    <typed>[i & 3]`),
  order: words('true false <condition>'),
  bigint: lines(`
    <big>
    BigInt(<bounded> | 0)
    bigInt64[i & 3]
    bigUint64[i & 3]
    (bigInt64[i & 3] = <bigint>, bigInt64[i & 3])
    (bigUint64[i & 3] = <bigint>, bigUint64[i & 3])
    (view.setBigInt64(<small>, <bigint>, <order>), view.getBigUint64(<small>, <order>))
    (<bigint> <arithmetic> <bigint>)
    (<bigint> & <big>)
    (<bigint> | <bigint>)
    (<bigint> ^ <bigint>)
    (<bigint> << <bigshift>)
    (<bigint> >> <bigshift>)
    BigInt.asIntN(<width>, <bigint>)
    BigInt.asUintN(<width>, <bigint>)
    (<condition> ? <bigint> : <big>)`),
  index: lines(`
    i
    (<bounded> & 7)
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
    (<bigint> <relation> <bigint>)
    (<bounded> <relation> <small>)
    (<bounded> <relation> <bounded>)
    (<signed> <relation> <zero>)
    (1 / <signed> < 0)
    ((value) => value === value)(<signed>)
    Object.is(<signed>, <zero>)
    (!<signed>)
    (<object> instanceof <class>)
    (<any> == null)
    (<o> == <object>)
    ((<condition> ? null : <o>) == (<condition> ? undefined : <o>))
    (!<any>)
    (!<number>)
    (<condition> && <condition>)
    (<condition> || <condition>)
    (typeof <any> === <type>)
    (typeof <any> <relation> typeof <v>)
    ((name) => name === <type>)(typeof <v>)
    ((<condition> ? Symbol.iterator : <v>) == (<condition> ? Symbol.match : Symbol.iterator))
    (<string> in <o>)
    (<any> instanceof <class>)
    ('<key>' in <o>)
    ('<key>' in crowd[(i + <n>) & 7])
    ('<key>' in <object>)
    ('late' in <o>)
    Object.is(<n> * 0, <signed> * 0)
    ((isBare, item) => (isBare ? item === undefined : item.x > 1))(<n> < <n>, pair[<n> & 1])
    ('<key>' in relatives[<index> & 7])
    (<index> in <a>)
    Object.is(<number>, <edge>)
    Object.is(<number>, -0)
    Object.is(<any>, <any>)
    Object.is(<signed>, <signed>)
    (Object.getPrototypeOf(<object>) === <class>.prototype)
    Object.isFrozen(<object>)
    ArrayBuffer.isView(<condition> ? <typed> : <any>)
    Object.hasOwn(<o>, <string>)
    Number.isInteger(<number>)
    Number.isNaN(<number>)
    Array.isArray(<any>)
    <a>.includes(<number>)
    ['x', 'abc', '12'].includes(<any>)
    <a>.some((n3) => <condition>)
    <string>.startsWith(<string>)
    <regexp>.test(<string>)
    table.has(<any>)
    new Set([<n>, <string>, <o>]).has(<any>)`),
  string: lines(`
    <s>
    <s>
    <text>
    key
    (<string> + <text>)
    (<s> + <small>)
    (<string> + <string> + 'fourteen units' + <s>).slice(-24)
    ((<s> + '0123456789abcdef').slice(<index>) + <string>).slice(<index>, 40)
    ('' + <number>).slice(0, 30)
    \`\${<any>}:\${<n>}\`.slice(0, 30)
    (typeof <any>)
    <n>.toString()
    <o>.constructor.name
    <string>.charAt(<index>)
    <string>[<index>]
    <string>.slice(<index>, <number>)
    <string>.slice(-2)
    <string>.substring(-1)
    <string>.slice(<index>, -1)
    <string>.at(<bounded> % 5)
    String.fromCodePoint(<bounded> & 0x1ffff)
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
    ({ <key>: <number>, ...<object>, ...<merged> })
    Object.assign({ __proto__: trapped }, <merged>)
    Object.assign({ __proto__: guarded }, { x: <n>, gate: <n> })
    ((made) => (made.gate = <n>, made))(Object.create(parents[0]))
    ({ __proto__: base, <key>: <number> })
    ({ __proto__: trapped, <key>: <number> })
    <merged>
    ({ get x() { spend(); return <number>; }, set x(n3) { <n> = n3; }, sum })
    new Point(<number>, <number>)
    new Point3(<number>, <number>, <any>)
    new Tagged(<number>, <number>)
    new Pair(<number>, <any>)
    new (<condition> ? Point : Pair)(<number>, <n>)
    (<condition> ? <o> : <object>)
    <o>.scale(<number>)
    ({ x: <n>, y: <n>, z: <cluster>, sum })
    Object.seal({ x: <number>, y: <n>, sum })
    Object.freeze(new Point(<number>, <n>))
    Object.assign(new Point(1, 2), <o>)`),
  array: lines(`
    <a>
    <a>
    [<number>, <number>, <number>]
    [<number>, , <number>]
    [...<a>, <number>].slice(-6)
    new Array(<small>)
    Array(<bounded> % 6)
    <a>.slice(<index>)
    <a>.map((n3) => <number>)
    <a>.filter((n3) => <condition>)
    Object.keys(<o>)
    Object.freeze([<number>, <n>])
    Object.seal([<n>, 2, <n>])
    ((list) => (list.push(<number>), <condition> && list.push(<n>, <n>), list))([])
    Object.values(<o>)`),
  // Several allocations in a row.
  cluster: lines(`
    [<n>, { x: <n> }]
    [<cluster>, <cluster>, <n>]
    ({ x: <cluster>, y: <cluster> })
    ({ x: [<number>], y: () => <n>, z: <object> })
    new Point(<cluster>, [<any>, <cluster>])
    [{ x: <n> }, \`\${<n>}\`, { y: <risk> }]`),
  // These may throw.
  risk: lines(`
    throwIf(<condition>, <number>)
    throwIf(<condition>, <any>)
    throwApartIf(<condition>, <number>)
    throwApartIf(<condition>, <cluster>)
    (<condition> ? null : <o>).x
    (<condition> ? <v> : last)(<n>)
    'ab'.repeat(<bounded> % 3)
    new Array(<bounded> % 3).length
    JSON.parse(<string>)
    sometimesOverflow(<recursion>, <n>)
    <a>.map((n3) => throwIf(<condition>, n3))
    (+{ valueOf: () => throwIf(<condition>, <n>) })
    <call>`),
  any: lines(`
    <v>
    <v>
    <number>
    <number>
    <string>
    <condition>
    <object>
    <array>
    <cluster>
    keptValue
    keptList[<index>]
    null
    undefined
    <o>[<string>]
    <v>?.<key>
    (<any> ?? <any>)
    (<any> || <any>)
    (<any> && <any>)
    (<condition> ? <any> : <any>)
    table.get(<any>)
    ({ valueOf() { spend(); <effect>; return <number>; } })`),
  effect: lines(`
    <n> = <number>
    <n> = <number>
    <n> = <number>
    <n> = <signed>
    <n> = <bounded>
    <n> = o0.x, <o>.x = <number>, note(o0.x)
    o1.y = <n>, <o>.<key> = <number>, note(o1.y)
    <n> = a0.length, <a>.pop(), note(a0.length)
    <n> = a0[i], <a>[<index>] = <number>, note(a0[i])
    <n> = int32[i & 3], int32[<index>] = <number>, note(int32[i & 3])
    <n> = shared, <effect>, note(shared)
    note(kept.x), kept.x = <cluster>
    note(kept.y), kept.y = <any>
    note(keptList[i & 3]), keptList[i & 3] = <cluster>
    note(keptValue), keptValue = <cluster>
    base.<key> = <number>
    note(sealed.x), sealed.x = <number>, note(sealed.x)
    Reflect.set(<condition> ? fixed : sealed, '<key>', <n>)
    crowd[<index> & 7].y = <number>
    <condition> ? delete elder.x : (elder.x = <number>)
    note(<cluster>)
    note(<bounded> <relation> <small>)
    note(<bounded> <relation> (- <small>))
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
    <a>.length < 12 && (a0[a0.length] = <any>)
    <o>.more = <n>, <o>.most = <any>, <o>.last = <n>
    <v> = <a>.pop()
    <a>.length = <small>
    <typed>[<index>] = <number>
    [<n>, <n> = <number>] = <array>
    ({ x: <n>, <key>: <v> = <any> } = <object>)
    shared = <number>
    table.size < 9 && table.set(<any>, <number>)
    note(<any>)
    note(<number>)
    note(<condition>)
    note(<bigint>)
    disturb(<o>, <a>)
    <n> = <o>.sum() + <a>[1], disturb(<o>, <a>), note(<o>.sum() + <a>[1])`),
};

// `<block>` is a few statements, and `<loop>` the body of the loop that has `<label>`. `<callback>`, `<generator>` and
// `<async>` are the bodies of such functions.
const statements = lines(`
  if (<condition>) {<block>}
  if (<condition>) {<block>} else {<block>}
  if (<condition>) return <any>;
  if (<condition> && <condition>) throw <number>;
  switch (<index>) { case 0:<block>case 1: case <small>:<block>break; default:<block>}
  { const made = { x: <n>, y: <any> }; if (<condition>) kept.y = made; else note(made.x); }
  { const made = { x: <n>, y: 0 }; if (<condition>) kept.y = made; made.y = <n>; note(kept.y); }
  { const one = { x: 0, y: <n> }; const either = (<n> & 1) ? one : { x: 1, y: 2 }; either.x = either.y; note(one.x); }
  { let at = { x: <n>, y: 1 }; for (let i = 0; i < (<n> & 7); i++) { <effect>; at = { x: at.y, y: at.x + i }; } note(at.x); }
  { const before = o0.x + a0[1]; <effect>; note(before - o0.x - a0[1]); }
  <label> for (let i = 0; i < <small>; i++) {<loop>}
  <label> for (let i = 0; i <= (<n> & 3); i++) {<loop>}
  <label> for (let i = 0; i < <a>.length && i < 6; i++) {<loop>}
  <label> for (let i = <small>; i >= -1; i -= 2) {<loop>}
  <label> for (let big = 2147483645; big < 2147483649; big++) { <n> = big;<loop>}
  <label> for (let i = 0; i < 3; i++) { <v> = () => i + <n>;<loop>note(<n>); } note(typeof v1 === 'function' && v1());
  { let i = -1; <label> while (++i < 4 && <condition>) {<loop>} <n> = i; }
  { let i = 0, before = <n>; <label> do { before = <n>;<loop>} while (++i < 3); note(before); note(i); }
  <label> for (const key in <o>) { note(<o>[key]);<loop>}
  <label> for (const key in <object>) { if (Object.hasOwn(<o>, key)) note(key);<loop>}
  <label> for (const key in <a>) { note(key);<loop>}
  <label> for (n3 of <array>) { spend();<loop>}
  <label> for (n3 of steps(<number>)) {<loop>}
  <label> for (n3 of <typed>) {<loop>}
  { const set = new Set([<n>, 1]); <label> for (n3 of set) { if (set.size < 4) set.add(<number>);<loop>} }
  <label> for (<v> of (function* () {<generator>yield <any>; })()) {<loop>}
  { const it = (function* () { try {<generator>yield 1; } catch (error) { yield caught(error); } })(); note(it.next().value); note(it.throw(<n>).value); }
  <a>.forEach((n3, i) => {<callback>});
  later(async () => {<async>return <any>; });
  try {<block>} catch (error) { note(error);<block>}
  try {<block><v> = <risk>; <effect>; } catch (error) { <v> = caught(error);<block>}
  try { <effect>; note(<risk>); <effect>; note(<risk>); } catch { note([n0, n1, n2, n3, <o>.x]); }
  try {<block>} finally {<block>}
  try { try { <effect>; note(<risk>);<block>} finally {<block>} } catch (error) { note(error); }
  try { try { note(<risk>); } catch (error) { <effect>; throwIf(<condition>, caught(error)); } } catch {<block>} finally { <effect>; }`);

const jumps = lines(`
  if (<condition>) break;
  if (<condition>) continue;
  if (<condition>) break <target>;
  if (<condition>) continue <target>;`);

const suspensions = {
  generator: lines(`
    <v> = yield <number>;
    yield <any>;
    yield* steps(<n>);
    try { yield <risk>; } catch (error) { note(error); } finally { <effect>; }`),
  async: lines(`
    <n> = await <number>;
    note(await <any>);
    try { <n> = await <risk>; } catch (error) { note(error); }
    try { await Promise.reject(<n>); } catch (error) { <n> = error; } finally { <effect>; }`),
};

module.exports = { leaves, expressions, statements, jumps, suspensions };

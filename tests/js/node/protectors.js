// Flags: --allow-natives-syntax
// Skip: snapshot
// Nothing that jsrun itself sets up may cost a program one of its fast paths.
const assert = require('node:assert');
const { builtinModules } = require('node:module');

for (const name of builtinModules) require(name);
require('node:vm').createContext({});
const PROTECTOR_COUNT = 10;
// The linter knows only the intrinsics that start with a capital.
const holds = new Function('protector', 'return %holds(protector)');
for (let protector = 0; protector < PROTECTOR_COUNT; protector++) assert.ok(holds(protector), `protector ${protector}`);

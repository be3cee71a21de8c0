// Modes: default
// The default locale changes what is formatted for people, and not what is written for programs.
const assert = require('node:assert');
const { execFileSync } = require('node:child_process');

const code = '`${Temporal.Duration.from("P12DT3.5S")} ${Temporal.PlainDate.from("2024-02-29")} ${(12).toLocaleString()}`';
const printed = execFileSync(process.execPath, ['-p', code], { env: { LANG: 'ar_EG.UTF-8' }, encoding: 'utf8' });
assert.strictEqual(printed, 'P12DT3.5S 2024-02-29 ١٢\n');

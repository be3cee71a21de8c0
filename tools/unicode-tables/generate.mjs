// Usage: node generate.mjs OUTPUT
// Writes the C++ file that defines runtime/base/unicode-tables.h and text-tables.h.
import { writeFileSync } from 'node:fs';
import { caseTables } from './case.mjs';
import { propertyTables } from './properties.mjs';
import { textTables } from './text.mjs';

const tables = [...(await propertyTables()), ...(await caseTables()), ...(await textTables())];
const includes = ['large-table', 'text-tables'].map((name) => `#include "runtime/base/${name}.h"\n`);
writeFileSync(process.argv[2], `${includes.join('')}namespace jsnap::unicode {\n${tables.join('')}}\n`);

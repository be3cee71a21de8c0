// Usage: node generate.mjs OUTPUT
// Writes the C++ file that defines runtime/base/unicode-tables.h and text-tables.h.
import { writeFileSync } from 'node:fs';
import { caseTables } from './case.mjs';
import { propertyTables } from './properties.mjs';
import { textTables } from './text.mjs';

const tables = [...(await propertyTables()), ...(await caseTables()), ...(await textTables())];
writeFileSync(process.argv[2], `#include "runtime/base/text-tables.h"\nnamespace jsnap::unicode {\n${tables.join('')}}\n`);

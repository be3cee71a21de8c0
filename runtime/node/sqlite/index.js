// node:sqlite.
'use strict';

const { backup } = require('internal/sqlite/backup');
const { Database } = require('internal/sqlite/database');
const { Session } = require('internal/sqlite/session');
const { Statement } = require('internal/sqlite/statement');

/** Each list counts up from its first value, as in sqlite3.h. @type {[first: number, names: string][]} */
const CONSTANTS = [
  [0, 'CHANGESET_OMIT CHANGESET_REPLACE CHANGESET_ABORT'],
  [1, 'CHANGESET_DATA CHANGESET_NOTFOUND CHANGESET_CONFLICT CHANGESET_CONSTRAINT CHANGESET_FOREIGN_KEY'],
  [0, 'OK DENY IGNORE'],
  [
    0,
    `COPY CREATE_INDEX CREATE_TABLE CREATE_TEMP_INDEX CREATE_TEMP_TABLE CREATE_TEMP_TRIGGER CREATE_TEMP_VIEW
    CREATE_TRIGGER CREATE_VIEW DELETE DROP_INDEX DROP_TABLE DROP_TEMP_INDEX DROP_TEMP_TABLE DROP_TEMP_TRIGGER
    DROP_TEMP_VIEW DROP_TRIGGER DROP_VIEW INSERT PRAGMA READ SELECT TRANSACTION UPDATE ATTACH DETACH ALTER_TABLE REINDEX
    ANALYZE CREATE_VTABLE DROP_VTABLE FUNCTION SAVEPOINT RECURSIVE`,
  ],
];
const constants = Object.fromEntries(
  CONSTANTS.flatMap(([first, names]) => names.split(/\s+/).map((name, index) => [`SQLITE_${name}`, first + index])),
);

module.exports = { Database, DatabaseSync: Database, Statement, StatementSync: Statement, Session, constants, backup };

const assert = require('assert');
const fs = require('fs');
const { DatabaseSync, backup, constants } = require('node:sqlite');

const plain = (rows) => rows.map((row) => ({ ...row }));
const open = (path = ':memory:') => new DatabaseSync(path);
const schema = 'CREATE TABLE t(id INTEGER PRIMARY KEY, v)';
const db = open();
db.exec(schema);
const session = db.createSession();

const values = [null, 1.5, 'é\0😀', new Uint8Array([1, 2]), new Uint8Array(0)];
const insert = db.prepare('INSERT INTO t(v) VALUES (?)');
values.forEach((value, index) => assert.deepStrictEqual(insert.run(value), { changes: 1, lastInsertRowid: index + 1 }));
assert.deepStrictEqual(db.prepare('SELECT v FROM t').all().map((row) => row.v), values);
assert.deepStrictEqual(db.prepare('SELECT ?, $a, ?', { returnArrays: true }).get({ a: 2 }, 1, 3), [1, 2, 3]);
assert.strictEqual(db.prepare('SELECT ? AS n', { readBigInts: true }).get(-(2n ** 63n)).n, -(2n ** 63n));
assert.throws(() => insert.run(2n ** 63n), { code: 'ERR_INVALID_ARG_VALUE' });
assert.throws(() => db.prepare('SELECT 9007199254740992').get(), { code: 'ERR_OUT_OF_RANGE' });
assert.throws(() => db.exec('INSERT INTO t VALUES (1, 1)'), { code: 'ERR_SQLITE_ERROR', errcode: 1555 });
assert.deepStrictEqual(plain(db.createTagStore().all`SELECT id FROM t WHERE v = ${1.5}`), [{ id: 2 }]);

const ids = db.prepare('SELECT id FROM t');
const iterator = ids.iterate();
assert.strictEqual(iterator.next().value.id, 1);
ids.get();
assert.throws(() => iterator.next(), /iterator was invalidated/);

// Callbacks, with enough garbage in them to be collected around.
db.function('twice', (text) => Array.from({ length: 200 }, () => db.prepare('SELECT 1') && text).slice(-2).join(''));
db.aggregate('list', { start: () => [], step: (all, id) => [...all, id], inverse: (all, _) => all.slice(1), result: String });
db.function('fails', () => { throw new EvalError(); });
db.function('closes', () => db.close());
assert.strictEqual(db.prepare("SELECT twice('a') AS a").get().a, 'aa');
assert.deepStrictEqual(db.prepare('SELECT list(id) OVER (ROWS 1 PRECEDING) AS a FROM t LIMIT 3').all().map((row) => row.a), ['1', '1,2', '2,3']);
assert.throws(() => db.exec('SELECT fails()'), EvalError);
assert.throws(() => db.exec('SELECT closes()'), { code: 'ERR_INVALID_STATE' });
const columns = [{ name: 'n', type: 'INTEGER' }, { name: 'last', type: 'INTEGER', hidden: true }];
db.createModule('upto', { columns, *rows(last) { for (let n = 1; n <= last; n++) yield [n]; } });
assert.strictEqual(db.prepare('SELECT count(*) AS c FROM t, upto(t.id)').get().c, 15);
db.setAuthorizer((action) => (action === constants.SQLITE_DELETE ? constants.SQLITE_DENY : constants.SQLITE_OK));
assert.throws(() => db.exec('DELETE FROM t'), /not authorized/);

const count = (database) => database.prepare('SELECT count(*) AS c FROM t').get().c;
const follower = open();
follower.exec(schema);
assert.deepStrictEqual([follower.applyChangeset(session.changeset()), follower.applyChangeset(session.changeset())], [true, false]);
const twin = open();
const stale = twin.prepare('SELECT 1');
twin.deserialize(follower.serialize());
assert.throws(() => stale.get(), /finalized/);
assert.strictEqual(count(twin), values.length);
db.close();
assert.throws(() => insert.run(1), /finalized/);

const folder = fs.mkdtempSync(`${require('os').tmpdir()}/sqlite-`);
process.exitCode = 1;
backup(twin, `${folder}/copy.db`, { rate: 1 }).then(() => {
  assert.strictEqual(count(open(`${folder}/copy.db`)), values.length);
  fs.rmSync(folder, { recursive: true });
  process.exitCode = 0;
});

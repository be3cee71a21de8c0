const assert = require('assert');
const { Deserializer, Serializer } = require('v8');

const [buffer, moved] = [new Uint8Array([1, 2, 3, 4]).buffer, new ArrayBuffer(1)];
const serializer = new Serializer();
serializer.transferArrayBuffer(7, moved);
serializer.writeHeader();
serializer.writeValue([new Uint16Array(buffer, 2), new DataView(buffer), moved]);
serializer.writeUint64(1, 2);
serializer.writeDouble(-0.25);
const bytes = serializer.releaseBuffer();
assert.strictEqual(bytes.toString('hex'), 'ff0f410342040102030456570202005e01563f000400740724000382808080100000000000' + '00d0bf');

const deserializer = new Deserializer(bytes);
deserializer.transferArrayBuffer(7, moved);
deserializer.readHeader();
const [halves, view, arrived] = deserializer.readValue();
assert.deepStrictEqual([halves[0], halves.buffer === view.buffer, arrived === moved], [0x403, true, true]);
assert.deepStrictEqual([deserializer.readUint64(), deserializer.readDouble()], [[1, 2], -0.25]);
assert.throws(() => deserializer.readUint32(), /ReadUint32\(\) failed/);

serializer._getDataCloneError = (message) => new EvalError(message);
assert.throws(() => serializer.writeValue(Symbol()), EvalError);

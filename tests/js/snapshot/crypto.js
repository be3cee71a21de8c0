// Modes: default
// Loading the modules and hashing pass the checkpoint. Whatever is random, or is a key pair, comes after it.
const assert = require('node:assert');
const { createProject } = require('./fixtures/project.js');

for (const secret of [
  'crypto.randomUUID()',
  'crypto.randomBytes(16).toString("hex")',
  'crypto.generateKeySync("aes", { length: 128 }).export().toString("hex")',
  'crypto.generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" }).d',
  'crypto.createECDH("prime256v1").generateKeys("hex")',
  'tls.createServer().getTicketKeys().toString("hex")',
]) {
  const project = createProject({
    'app.js': `const [crypto, tls] = [require('crypto'), require('tls'), require('https'), require('http2')];
      const hashes = ['sha1', 'sha3-224'].map((name) => crypto.createHash(name).update('a'));
      const secret = ${secret};
      console.log(hashes.map((hash) => hash.update('bc').digest('hex').slice(0, 8)).join(), secret);`,
  });
  project.build();
  assert.strictEqual(project.inspect().checkpoint.stack.find((frame) => frame.line > 0).line, 3, secret);
  const [first, second] = [1, 2].map(() => project.jsrun(['--require-snapshot', 'app.jsnap']).stdout);
  assert.match(first, /^a9993e36,e642824c \S{32}/);
  assert.notStrictEqual(first, second);
}

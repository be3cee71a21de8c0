// Modes: default
// The server sample answers from its snapshot, and the Lambda sample serves a mock of the Runtime API from its own.
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { createServer } = require('node:http');
const path = require('node:path');
const { json } = require('node:stream/consumers');
const { bin, createProject } = require('../snapshot/fixtures/project.js');
const { root, run } = require('./fixtures/checkout.js');

const project = createProject({});
const env = { PATH: `${bin}:${process.env.PATH}`, JSRUN_OPTIONS: '--require-snapshot' };
const children = [];
process.on('exit', () => children.forEach((child) => child.kill()));

async function checkServer() {
  run(['jsc-aot', 'build', 'main.js', '-o', project.path('server.jsnap')], path.join(root, 'samples/server'), env);
  const server = spawn(path.join(bin, 'jsrun'), [project.path('server.jsnap'), '0'], { env });
  children.push(server);
  const { port } = JSON.parse(await once(server.stdout, 'data'));
  const answer = await fetch(`http://127.0.0.1:${port}/factors/360`);
  assert.deepStrictEqual(await answer.json(), [2, 2, 2, 3, 3, 5]);
  assert.strictEqual((await fetch(`http://127.0.0.1:${port}/factors/0`)).status, 404);
}

async function checkLambda() {
  const bootstrap = project.path('bootstrap');
  run(['jsc-aot', 'build', 'bootstrap.mjs', '--exe', '--sealed', '-o', bootstrap], path.join(root, 'samples/lambda'), env);
  const events = [{}, { prices: [1, 2.5] }];
  const posted = [];
  const api = createServer(async (request, response) => {
    if (request.method === 'POST') {
      posted.push([request.url.replace('/2018-06-01/runtime/invocation/', ''), await json(request)]);
      response.writeHead(202).end('{"status":"OK"}');
    } else if (events.length > 0) {
      response.setHeader('Lambda-Runtime-Aws-Request-Id', `id${posted.length}`).end(JSON.stringify(events.pop()));
    } else {
      api.emit('idle');
    }
  });
  await once(api.listen(0, '127.0.0.1'), 'listening');
  const lambdaVariables = {
    AWS_LAMBDA_RUNTIME_API: `127.0.0.1:${api.address().port}`,
    AWS_REGION: 'eu-west-1',
    AWS_LAMBDA_FUNCTION_NAME: 'totals',
    LAMBDA_TASK_ROOT: '/var/task',
    _HANDLER: 'handler.handler',
    TZ: ':UTC',
  };
  const child = spawn(bootstrap, { env: { ...env, ...lambdaVariables }, stdio: 'inherit' });
  children.push(child.on('exit', () => assert.fail('bootstrap ended')));
  await once(api, 'idle');
  assert.deepStrictEqual(posted[0], ['id0/response', { total: 3.5, region: 'eu-west-1', request: 'id0' }]);
  assert.deepStrictEqual([posted[1][0], posted[1][1].errorType], ['id1/error', 'TypeError']);
}

checkServer()
  .then(checkLambda)
  .then(() => process.exit(0));

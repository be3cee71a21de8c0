// A custom runtime for AWS Lambda: it takes each event from the Runtime API, and posts what the handler makes of it.
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { handler } from './handler.mjs';

/**
 * @param {string} path @param {string} [body] With one, this is a POST.
 * @returns {Promise<import('node:http').IncomingMessage>}
 */
function call(path, body) {
  const url = `http://${process.env.AWS_LAMBDA_RUNTIME_API}/2018-06-01/runtime/invocation/${path}`;
  return new Promise((resolve, reject) => {
    request(url, { method: body === undefined ? 'GET' : 'POST' }, resolve)
      .on('error', reject)
      .end(body);
  });
}

/** @param {import('node:http').IncomingHttpHeaders} headers */
function contextOf(headers) {
  /** @param {string} name */
  const parsed = (name) => (headers[name] === undefined ? undefined : JSON.parse(`${headers[name]}`));
  return {
    awsRequestId: `${headers['lambda-runtime-aws-request-id']}`,
    invokedFunctionArn: headers['lambda-runtime-invoked-function-arn'],
    clientContext: parsed('lambda-runtime-client-context'),
    identity: parsed('lambda-runtime-cognito-identity'),
    functionName: process.env.AWS_LAMBDA_FUNCTION_NAME,
    functionVersion: process.env.AWS_LAMBDA_FUNCTION_VERSION,
    memoryLimitInMB: process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE,
    logGroupName: process.env.AWS_LAMBDA_LOG_GROUP_NAME,
    logStreamName: process.env.AWS_LAMBDA_LOG_STREAM_NAME,
    getRemainingTimeInMillis: () => Number(headers['lambda-runtime-deadline-ms']) - Date.now(),
  };
}

/** @param {string} event @param {ReturnType<typeof contextOf>} context @returns {Promise<[kind: string, body: string]>} */
async function invoke(event, context) {
  try {
    return ['response', JSON.stringify((await handler(JSON.parse(event), context)) ?? null)];
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    return ['error', JSON.stringify({ errorType: error.name, errorMessage: error.message, stackTrace: error.stack?.split('\n') })];
  }
}

for (;;) {
  const next = await call('next');
  if (next.statusCode !== 200) throw new Error(`The Runtime API answered ${next.statusCode}: ${await text(next)}`);
  process.env._X_AMZN_TRACE_ID = `${next.headers['lambda-runtime-trace-id'] ?? ''}`;
  const context = contextOf(next.headers);
  const [kind, body] = await invoke(await text(next), context);
  await text(await call(`${context.awsRequestId}/${kind}`, body));
}

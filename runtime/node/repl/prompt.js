// What jsrun opens on a terminal when it is given no program.
'use strict';

const { inspect } = require('internal/inspect/inspect');
const { createInterface } = require('readline');

/** An object literal wins over a block, and `await` gets a function. @param {string} text @param {string} host */
function compileInput(text, host) {
  const forms = [...(/^\s*\{/.test(text) ? [`(${text})`] : []), text];
  if (/\bawait\b/.test(text)) forms.push(`(async () => (${text}))()`);
  let failure;
  for (const form of forms) {
    try {
      return { run: $compileScript(form, { name: '[repl]', host }), awaits: form.startsWith('(async () => (') };
    } catch (error) {
      if (form === text) failure = error;
    }
  }
  throw failure;
}

/** @param {any} error */
const isIncomplete = (error) => /end of input|Unterminated template/i.test(error.message);

/** @param {string} host The file that `import()` resolves from. */
async function startRepl(host) {
  const lines = createInterface({ input: process.stdin, output: process.stdout });
  /** @param {unknown} value */
  const show = (value) => inspect(value, { colors: process.stdout.isTTY && process.stdout.hasColors() });
  /** @param {unknown} error */
  const report = (error) => console.log('Uncaught', error instanceof Error ? String(error) : show(error));
  let pending = '';
  const prompt = () => {
    lines.setPrompt(pending === '' ? '> ' : '... ');
    lines.prompt();
  };
  process.on('uncaughtException', report);
  lines.on('SIGINT', () => {
    pending = '';
    lines.write('', { ctrl: true, name: 'u' });
    console.log('\n(To leave, press Ctrl+D or type .exit)');
    prompt();
  });
  prompt();
  for await (const line of lines) {
    if (line.trim() === '.exit') break;
    const text = `${pending}${line}\n`;
    let input;
    pending = '';
    try {
      input = compileInput(text, host);
      const result = input.awaits ? await input.run() : input.run();
      if (text.trim() !== '') console.log(show(result));
    } catch (error) {
      if (input === undefined && isIncomplete(error)) pending = text;
      else report(error);
    }
    prompt();
  }
  process.exit();
}

module.exports = { startRepl };

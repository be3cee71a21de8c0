// `--test-global-setup`: a module whose `globalSetup` and `globalTeardown` run around all tests.
'use strict';

const { validateFunction } = require('internal/base/validators');
const { valuesOf } = require('internal/test/settings');

/** Imports what the command line names, as a module in the working folder would. @param {unknown} specifier */
const importFromFolder = async (specifier) =>
  $moduleNamespace(await require('internal/module/ecmascript').importPreload(specifier));

/**
 * @param {import('./tree/root').Root} root
 * @param {string | undefined} path
 * @returns {Promise<void> | undefined}
 */
function startGlobalSetup(root, path = valuesOf('--test-global-setup').at(-1)) {
  if (path === undefined) return undefined;
  const start = async () => {
    const url = require('url').pathToFileURL(require('path').resolve(root.settings.cwd, path));
    const exported = await importFromFolder(url.href);
    const { globalSetup, globalTeardown } = { ...exported.default, ...exported };
    if (globalSetup !== undefined) validateFunction(globalSetup, 'globalSetupModule.globalSetup');
    if (globalTeardown !== undefined) validateFunction(globalTeardown, 'globalSetupModule.globalTeardown');
    await globalSetup?.();
    root.tearDown = globalTeardown;
  };
  return start().catch(failToStart);
}

/** @param {unknown} error @returns {void} */
function failToStart(error) {
  $system.writeAll(2, require('internal/process/error-report').describeUncaught(error));
  return process.exit(7);
}

module.exports = { failToStart, importFromFolder, startGlobalSetup };

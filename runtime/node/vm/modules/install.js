// --experimental-vm-modules. Programs test for these classes to learn whether it was given.
'use strict';

const { defineLazy } = require('internal/base/lazy');
const { options } = require('internal/process/options');
const vm = require('vm');

function installModuleClasses() {
  options.vmModules = true;
  defineLazy(vm, 'Module', () => require('internal/vm/modules/module').Module);
  defineLazy(vm, 'SourceTextModule', () => require('internal/vm/modules/source-text').SourceTextModule);
  defineLazy(vm, 'SyntheticModule', () => require('internal/vm/modules/synthetic').SyntheticModule);
  require('internal/module/synthetic').forgetBuiltin('vm');
}

module.exports = { installModuleClasses };

'use strict';

const { defineInterface } = require('internal/base/define');
const { illegalConstructor } = require('internal/base/errors');

class Navigator {
  constructor() {
    throw illegalConstructor();
  }

  get hardwareConcurrency() {
    return $system.parallelism();
  }

  get language() {
    return $defaultLocale();
  }

  get languages() {
    return Object.freeze([this.language]);
  }

  get platform() {
    return 'Linux x86_64';
  }

  get userAgent() {
    return `Node.js/${parseInt(process.versions.node, 10)}`;
  }
}
defineInterface(Navigator);

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };

// The bare `process` object, for the modules that fill it in.
'use strict';

const EventEmitter = require('events');
const { extend } = require('internal/base/define');

/** @type {any} */
const Process = function process() {};
extend(Process, EventEmitter);

/** @type {any} */
const process = new Process();
$call(EventEmitter, process);
$makeDictionary(process);
$defineProperty(process, Symbol.toStringTag, 'process', $WRITABLE | $CONFIGURABLE);
process._exiting = false;

module.exports = { process };

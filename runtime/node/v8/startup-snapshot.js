// v8.startupSnapshot. A program written for Node's snapshots counts as being built until its entry and
// event loop have run dry, wherever the checkpoint fell; then its callbacks and its main function run.
'use strict';

const { codedError } = require('internal/base/errors');
const { program } = require('internal/module/program');
const { runCallback } = require('internal/loop/tasks');
const { validateFunction } = require('internal/base/validators');

/** @typedef {[callback: Function, data: unknown]} Step */

/** @type {Step[]} */
const serializers = [];
/** @type {Step[]} */
const deserializers = [];
/** @type {Step[]} */
const mains = [];
let isBuilt = false;

const isBuildingSnapshot = () => program.runsEntry && !isBuilt;

/** @param {Step[]} steps */
const adderTo = (steps) => (/** @type {Function} */ callback, /** @type {unknown} */ data) => {
  if (!isBuildingSnapshot()) {
    throw codedError(
      Error,
      'ERR_NOT_BUILDING_SNAPSHOT',
      'Operation cannot be invoked when not building startup snapshot',
    );
  }
  validateFunction(callback, 'callback');
  if (steps === mains && mains.length > 0) {
    throw codedError(
      Error,
      'ERR_DUPLICATE_STARTUP_SNAPSHOT_MAIN_FUNCTION',
      'Deserialize main function is already configured.',
    );
  }
  steps.push([callback, data]);
};

/** @param {Step[]} steps */
function runSteps(steps) {
  for (let i = 0; i < steps.length; i++) runCallback(steps[i][0], undefined, [steps[i][1]], undefined);
}

function finishBuilding() {
  runSteps(serializers);
  isBuilt = true;
  runSteps(deserializers);
  runSteps(mains);
}

const startupSnapshot = {
  addDeserializeCallback: adderTo(deserializers),
  addSerializeCallback: adderTo(serializers),
  setDeserializeMainFunction: adderTo(mains),
  isBuildingSnapshot,
};

module.exports = { finishBuilding, startupSnapshot };

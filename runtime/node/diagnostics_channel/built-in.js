// The channels of the console and the module loaders. They are connected when one first gets a subscriber, so that
// other programs pay nothing for them.
'use strict';

const { channel, tracingChannel } = require('diagnostics_channel');

/** @type {Record<string, () => void>} */
const CONNECTIONS = {
  console() {
    require('internal/console/methods').observer.notify = (method, args) => channel(`console.${method}`).publish(args);
  },
  'module.require'() {
    const Module = require('module');
    const load = Module._load;
    const trace = tracingChannel('module.require');
    /** @param {string} id @param {{filename: string} | null} parent @param {...unknown} rest */
    Module._load = function (id, parent, ...rest) {
      return trace.traceSync(load, { parentFilename: parent?.filename, id }, this, id, parent, ...rest);
    };
  },
  'module.import'() {
    const { urlOf } = require('internal/module/ecmascript');
    const { importModule } = $shared;
    const trace = tracingChannel('module.import');
    /** @param {string} url @param {unknown} attributes @param {unknown} host */
    $shared.importModule = async (url, attributes, host) => {
      let record;
      const load = async () => $moduleNamespace((record = await importModule(url, attributes, host)));
      await trace.tracePromise(load, { parentURL: urlOf(host), url });
      return record;
    };
  },
};

/** @param {string} source */
function connect(source) {
  CONNECTIONS[source]?.();
  delete CONNECTIONS[source];
}

module.exports = { connect };

// The ways to Temporal, none of which evaluates it before it is used.
'use strict';

const { defineLazy } = require('internal/base/lazy');
// It keeps the built-ins as they are now.
require('internal/temporal/host');

const load = () => require('internal/temporal/temporal');

defineLazy($global, 'Temporal', () => load().Temporal, false);
$defineMethods(Date.prototype, {
  toTemporalInstant() {
    return $call(load().toTemporalInstant, this);
  },
});
$intlTemporal.parseDuration = (text) => load().Temporal.Duration.from(text);

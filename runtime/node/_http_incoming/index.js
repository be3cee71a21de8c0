// node:_http_incoming, an old name for a part of node:http.
'use strict';

module.exports = { IncomingMessage: require('http').IncomingMessage };

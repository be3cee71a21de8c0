// node:_http_outgoing, an old name for a part of node:http.
'use strict';

module.exports = { OutgoingMessage: require('http').OutgoingMessage, ...require('internal/http/fields').fieldChecks };

// node:_http_server, an old name for a part of node:http.
'use strict';

const { STATUS_CODES, Server, ServerResponse, _connectionListener } = require('http');
const { kConnectionsCheckingInterval, prepareToClose } = require('internal/http/server');

module.exports = { STATUS_CODES, Server, ServerResponse, _connectionListener, httpServerPreClose: prepareToClose, kConnectionsCheckingInterval };

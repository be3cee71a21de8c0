// node:_http_server, an old name for a part of node:http.
'use strict';

const { STATUS_CODES } = require('internal/http/facts');
const { ServerResponse } = require('internal/http/response');
const { Server, connectionListener, kConnectionsCheckingInterval, prepareToClose } = require('internal/http/server');

module.exports = { STATUS_CODES, Server, ServerResponse, _connectionListener: connectionListener, httpServerPreClose: prepareToClose, kConnectionsCheckingInterval };

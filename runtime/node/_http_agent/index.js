// node:_http_agent, an old name for a part of node:http.
'use strict';

module.exports = require('internal/http/agent');

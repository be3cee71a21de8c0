// node:_http_client, an old name for a part of node:http.
'use strict';

module.exports = { ClientRequest: require('http').ClientRequest };

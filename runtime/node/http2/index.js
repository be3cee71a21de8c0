// node:http2.
'use strict';

const { connect } = require('internal/http2/client');
const { Http2ServerRequest } = require('internal/http2/compatible-request');
const { Http2ServerResponse } = require('internal/http2/compatible-response');
const { constants } = require('internal/http2/constants');
const { sensitiveHeaders } = require('internal/http2/headers');
const { getDefaultSettings, getPackedSettings, getUnpackedSettings } = require('internal/http2/settings');

module.exports = {
  ...require('internal/http2/server'),
  Http2ServerRequest,
  Http2ServerResponse,
  connect,
  constants,
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
  sensitiveHeaders,
};

'use strict';

const { dlopen, errno, fs, priority, signals } = require('internal/constants/table');

module.exports = Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...fs });

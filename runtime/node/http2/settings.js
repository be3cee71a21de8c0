// Settings: as objects, as lists of identifiers and values, and packed.
'use strict';

const { Buffer } = require('buffer');
const { mapOf } = require('internal/base/collections');
const { codedError, invalidArgType } = require('internal/base/errors');
const { validateArray, validateBoolean, validateUint32 } = require('internal/base/validators');
const { http2Error } = require('internal/http2/errors');
const { validateOptional } = require('internal/http2/headers');
const { isTypedArray } = require('util/types');

/** @typedef {Record<string, any>} Settings */

const MAX_UINT32 = 2 ** 32 - 1;
const MAX_CUSTOM = 10;
const ENTRY_SIZE = 6;
/**
 * The identifier, the default, and the range of each.
 * @type {Record<string, [number, number | boolean, number?, number?]>}
 */
const KNOWN = {
  headerTableSize: [1, 4096],
  enablePush: [2, true],
  maxConcurrentStreams: [3, MAX_UINT32],
  initialWindowSize: [4, 65535, 0, 2 ** 31 - 1],
  maxFrameSize: [5, 16384, 16384, 2 ** 24 - 1],
  maxHeaderListSize: [6, 65535],
  maxHeaderSize: [6, 65535],
  enableConnectProtocol: [8, false],
};

/** @param {ErrorConstructor} Base @param {string} name @param {unknown} actual */
const invalidSetting = (Base, name, actual) =>
  codedError(Base, 'ERR_HTTP2_INVALID_SETTING_VALUE', `Invalid value for setting "${name}": ${actual}`, { actual });

/** @param {string} name @param {any} value */
function checkRange(name, value, min = 0, max = MAX_UINT32) {
  if (typeof value !== 'number' || !(value >= min && value <= max)) throw invalidSetting(RangeError, name, value);
  return value;
}

/** Checks them too. @param {Settings | undefined} settings @returns {number[]} */
function toEntries(settings = {}) {
  validateOptional(settings, 'settings');
  validateOptional(settings.customSettings, 'customSettings', 'Number');
  /** @type {Map<number, number>} */
  const entries = new Map();
  for (const [name, [identifier, usual, min, max]] of Object.entries(KNOWN)) {
    const value = settings[name];
    if (value === undefined) continue;
    if (typeof usual === 'boolean' && typeof value !== 'boolean') throw invalidSetting(TypeError, name, value);
    if (entries.has(identifier) && entries.get(identifier) !== value) {
      process.emitWarning('settings.maxHeaderSize overwrite settings.maxHeaderListSize');
    }
    entries.set(identifier, typeof usual === 'boolean' ? Number(value) : checkRange(name, value, min, max));
  }
  const custom = Object.entries(settings.customSettings ?? {});
  if (custom.length > MAX_CUSTOM) throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  for (const [key, value] of custom) {
    entries.set(checkRange('customSettings:id', Number(key), 0, 0xffff), checkRange('customSettings:value', value));
  }
  return [...entries].flat();
}

/** @param {number} identifier */
const isCustom = (identifier) => !Object.values(KNOWN).some(([known]) => known === identifier);

/** @param {Map<number, number>} entries @param {Settings} settings Gets them. */
function toSettings(entries, settings) {
  for (const [name, [identifier, usual]] of Object.entries(KNOWN)) {
    const value = entries.get(identifier);
    if (value !== undefined) settings[name] = typeof usual === 'boolean' ? Boolean(value) : value;
  }
  const custom = [...entries].filter(([identifier]) => isCustom(identifier));
  if (custom.length > 0) settings.customSettings = Object.fromEntries(custom);
  return settings;
}

/** @returns {Map<number, number>} */
const defaultEntries = () => mapOf(Object.values(KNOWN).map(([identifier, usual]) => [identifier, Number(usual)]));

/** What holds before a SETTINGS frame says otherwise, where a list of headers has no limit. */
const initialEntries = () => defaultEntries().set(KNOWN.maxHeaderListSize[0], MAX_UINT32);

const getDefaultSettings = () => toSettings(defaultEntries(), Object.create(null));

/** @param {Settings} [settings] */
function getPackedSettings(settings) {
  const entries = toEntries(settings);
  const packed = Buffer.alloc((entries.length / 2) * ENTRY_SIZE);
  for (let i = 0; i < entries.length; i += 2)
    packed.writeUInt32BE(entries[i + 1], packed.writeUInt16BE(entries[i], (i / 2) * ENTRY_SIZE));
  return packed;
}

/** @param {any} given @param {{validate?: boolean}} [options] */
function getUnpackedSettings(given, options) {
  if (!isTypedArray(given)) throw invalidArgType('buf', ['Buffer', 'TypedArray'], given);
  if (given.length % ENTRY_SIZE !== 0) throw http2Error('INVALID_PACKED_SETTINGS_LENGTH');
  const packed = Buffer.from(given);
  /** @type {Map<number, number>} */
  const entries = new Map();
  for (let at = 0; at < packed.length; at += ENTRY_SIZE)
    entries.set(packed.readUInt16BE(at), packed.readUInt32BE(at + 2));
  const settings = toSettings(entries, {});
  if (options?.validate) toEntries(settings);
  return settings;
}

/** Gives a copy. @param {Record<string, any> | undefined} given */
function validateSessionOptions(given) {
  validateOptional(given, 'options');
  const options = { ...given };
  validateOptional(options.settings, 'options.settings');
  for (const name of ['maxSessionInvalidFrames', 'maxSessionRejectedStreams']) {
    if (options[name] !== undefined) validateUint32(options[name], `options.${name}`);
  }
  if (options.unknownProtocolTimeout !== undefined)
    validateUint32(options.unknownProtocolTimeout, 'options.unknownProtocolTimeout');
  if (options.strictSingleValueFields !== undefined)
    validateBoolean(options.strictSingleValueFields, 'options.strictSingleValueFields');
  if (options.remoteCustomSettings !== undefined)
    validateArray(options.remoteCustomSettings, 'options.remoteCustomSettings');
  if (options.remoteCustomSettings?.length > MAX_CUSTOM) throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  return options;
}

module.exports = {
  getDefaultSettings,
  getPackedSettings,
  getUnpackedSettings,
  initialEntries,
  isCustom,
  toEntries,
  toSettings,
  validateSessionOptions,
};

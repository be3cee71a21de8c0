// Proxies as HTTP_PROXY, HTTPS_PROXY and NO_PROXY name them, for an agent that has been given `proxyEnv`.
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/base/errors');
const { validateObject } = require('internal/base/validators');
const net = require('net');

/** @typedef {Record<string, string | undefined>} Variables */

/** @param {Variables} variables @param {string} name */
const setting = (variables, name) => variables[name] || variables[name.toUpperCase()] || '';
/** @param {string} host */
const bare = (host) => host.replace(/^\[|\]$/g, '');
/** @param {string} host */
const bracketed = (host) => (net.isIPv6(host) ? `[${host}]` : host);

/** @param {string} rule One of NO_PROXY's. @param {string} host @param {unknown} port */
function exempts(rule, host, port) {
  if (rule === '*' || rule === `${bracketed(host)}:${port}` || bare(rule) === host) return true;
  const ends = rule.split('-').map((end) => end.trim());
  if (ends.length !== 2 || ![host, ...ends].every(net.isIPv4)) {
    return !net.isIP(host) && (host.endsWith(`.${rule.replace(/^\*?\./, '')}`) || rule === `.${host}`);
  }
  const [first, last, own] = [...ends, host].map((address) => /** @type {Uint8Array} */ ($system.parseAddress(address)));
  return $compareBytes(first, own) <= 0 && $compareBytes(own, last) <= 0;
}

/** @param {string} message @param {object} [details] */
const tunnelError = (message, details) => codedError(Error, 'ERR_PROXY_TUNNEL', message, details);

class ProxyRoute {
  /** @param {string} text @param {string} exemptions */
  constructor(text, exemptions) {
    this.url = /[\r\n]/.test(text) ? null : URL.parse(text);
    // The text may hold a password.
    if (this.url === null) throw codedError(Error, 'ERR_PROXY_INVALID_CONFIG', `Invalid proxy URL: ${text.replace(/\/\/[^]*@/, '//')}`);
    const { username, password, hostname, port, protocol } = this.url;
    const credentials = username || password ? `${decodeURIComponent(username)}:${decodeURIComponent(password)}` : undefined;
    this.authorization = credentials && `Basic ${Buffer.from(credentials).toString('base64')}`;
    this.isSecure = protocol === 'https:';
    this.place = { host: bare(hostname), port: +port || (this.isSecure ? 443 : 80) };
    this.rules = exemptions.toLowerCase().split(',').map((rule) => rule.trim()).filter(Boolean);
  }

  /** @param {{host?: string, port?: unknown, socketPath?: string}} options */
  serves({ host = 'localhost', port, socketPath }) {
    return !socketPath && !this.rules.some((rule) => exempts(rule, bare(host).toLowerCase(), port));
  }

  /** Those that only the proxy reads. @param {any} agent @returns {Record<string, string>} */
  fieldsFor(agent) {
    /** @type {Record<string, string>} */
    const fields = agent.keepAlive || Number.isFinite(agent.maxSockets) ? { 'proxy-connection': 'keep-alive' } : {};
    return this.authorization ? { 'proxy-authorization': this.authorization, ...fields } : fields;
  }

  /** A plain request goes to the proxy, and names its whole URL. @param {any} request @param {any} options */
  redirect(request, { host, port, headers }) {
    const { origin } = new URL(`http://${bracketed(host)}:${port}`);
    if (request.path[0] === '/') request.path = origin + request.path;
    const fields = Object.entries(this.fieldsFor(request.agent));
    if (Array.isArray(headers)) return Array.isArray(headers[0]) ? [...headers, ...fields] : [...headers, ...fields.flat()];
    return { ...headers, ...Object.fromEntries(fields) };
  }

  connect() {
    if (!this.isSecure) return net.connect(this.place);
    return require('tls').connect({ ...this.place, servername: net.isIP(this.place.host) ? undefined : this.place.host });
  }

  /** @param {any} agent @param {any} request @param {any} options @param {(error: unknown, socket?: any) => void} done */
  tunnel(agent, request, { host, port, timeout }, done) {
    const path = `${bracketed(host)}:${port}`;
    const headers = { ...this.fieldsFor(agent), host: path };
    const createConnection = () => this.connect();
    const asking = require('http').request({ method: 'CONNECT', path, headers, setDefaultHeaders: false, createConnection });
    const failure = `Failed to establish tunnel to ${path} via ${this.url.origin}`;
    asking.on('connect', (/** @type {any} */ answer, /** @type {any} */ socket, /** @type {Uint8Array} */ head) => {
      const { httpVersion, statusCode, statusMessage } = answer;
      socket.setTimeout(0).unshift(head);
      if (statusCode === 200) return done(null, socket);
      socket.destroy();
      return done(tunnelError(`${failure}: HTTP/${httpVersion} ${statusCode} ${statusMessage}`, { statusCode }));
    });
    asking.on('error', (/** @type {any} */ error) => {
      if (error.rawPacket) done(tunnelError(`${failure}: ${error.rawPacket.toString('latin1').split('\r\n')[0]}`));
      else if (error.code === 'ECONNRESET') done(tunnelError('Connection to establish proxy tunnel ended unexpectedly'));
      else done(error);
    });
    asking.once('socket', (/** @type {any} */ socket) =>
      socket.setTimeout(timeout ?? 0).once('timeout', () => {
        if (asking.destroyed) return;
        request.emit('timeout');
        asking.destroy(tunnelError(`Connection to establish proxy tunnel timed out after ${timeout}ms`));
      }),
    );
    asking.end();
  }
}

/** Undefined if the variables name none. @param {Variables} variables @param {string} protocol */
function routeFor(variables, protocol) {
  const text = setting(variables, `${protocol.slice(0, -1)}_proxy`);
  const route = text === '' ? undefined : new ProxyRoute(text, setting(variables, 'no_proxy'));
  return route?.isSecure || route?.url.protocol === 'http:' ? route : undefined;
}

/** Gives a function that undoes it. @param {Variables} variables */
function setGlobalProxyFromEnv(variables = process.env) {
  validateObject(variables, 'proxyEnv');
  const names = ['http', 'https'].filter((name) => routeFor(variables, `${name}:`) !== undefined);
  if (names.length === 0) return () => {};
  const modules = names.map((name) => require(name));
  const undici = require('internal/web/undici');
  const before = { agents: modules.map((module) => module.globalAgent), dispatcher: undici.getGlobalDispatcher() };
  for (const module of modules) {
    module.globalAgent = new module.Agent({ keepAlive: true, scheduling: 'lifo', timeout: 5000, proxyEnv: variables });
  }
  const [httpProxy, httpsProxy, noProxy] = ['http', 'https', 'no'].map((name) => setting(variables, `${name}_proxy`));
  undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy }));
  return () => {
    modules.forEach((module, i) => (module.globalAgent = before.agents[i]));
    undici.setGlobalDispatcher(before.dispatcher);
  };
}

module.exports = { routeFor, setGlobalProxyFromEnv };
